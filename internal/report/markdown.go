package report

import (
	"bytes"
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"schedlint/internal/result"
	"schedlint/internal/result/diag"
)

// A table cell shows this many keys of a list, and this many characters of a value.
const (
	shownKeys  = 30
	shownValue = 200
)

// mergeReport is the Markdown report. What matters most comes first, so that shortening keeps it.
type mergeReport struct {
	document
	*result.Result
	names packNames
}

func writeMarkdown(out *bytes.Buffer, r *result.Result, maxBytes int) {
	m := &mergeReport{Result: r, names: newPackNames(r.Packs)}
	m.block("# Schedule merge report\n\n**%s**\n\n%s %s\n", prose(verdict(r)), coverage(r), prose(GameData(r.Game)))
	for _, notice := range r.Game.Notices {
		m.block("\nAbout the game data: %s\n", prose(notice))
	}
	m.findings("Findings")
	m.unverified()
	m.glance()
	m.rivalries()
	m.packs()
	m.writes()
	m.writeTo(out, maxBytes)
}

func (m *mergeReport) findings(title string) {
	if len(m.Findings) == 0 {
		return
	}
	m.section(title)
	for i := range m.Findings {
		f := &m.Findings[i]
		var body strings.Builder
		if !f.Span.IsZero() {
			fmt.Fprintf(&body, "%s\n\n%s\n", code(Place(f.Span)), fenced(newExcerpt(f.Span).lines(unpainted, unpainted)))
		}
		for _, line := range advice(f) {
			fmt.Fprintf(&body, "- **%s:** %s\n", line.label, prose(line.text))
		}
		if len(f.Witness) > 0 {
			fmt.Fprintf(&body, "- **to see it:** %s\n", code(SetFlags(f.Witness)))
		}
		for _, related := range f.Related[:min(len(f.Related), shownRelated)] {
			fmt.Fprintf(&body, "- **also:** %s %s\n", code(Place(related.Span)), prose(related.Message))
		}
		if more := len(f.Related) - shownRelated; more > 0 {
			fmt.Fprintf(&body, "- **also:** %s\n", Count(more, "more place"))
		}
		m.block("\n**%d. %s:** %s (%s)\n\n%s", i+1, f.Severity, prose(f.Message), code(f.Rule), body.String())
	}
}

func (m *mergeReport) unverified() {
	if len(m.Unverified) == 0 {
		return
	}
	m.section("Unverified")
	m.block("\nThese are not faults: there was too little data to check them.\n")
	m.unverifiedTable(m.Unverified)
}

func (m *mergeReport) unverifiedTable(items []diag.Unverified) {
	m.table("Not checked", "To check it")
	for _, group := range groupUnverified(items) {
		m.row(shortList(group.names, shownUnverified, code), prose(group.remedy))
	}
}

func (m *mergeReport) glance() {
	m.section("At a glance")
	if len(m.Assets) == 0 {
		m.block("\nNo pack changes a schedule, or anything that a schedule depends on.\n")
	}
	table := func(heading string, schedules bool) {
		opened := false
		for _, asset := range m.Assets {
			if asset.IsSchedule() != schedules {
				continue
			}
			if !opened {
				m.table(heading, "Added", "Replaced", "Removed")
				opened = true
			}
			name := asset.Name
			if schedules {
				name = asset.NPC
			}
			keys := func(change result.Change) string { return shortList(asset.Keys(change), shownKeys, code) }
			m.row(prose(name), keys(result.Added), keys(result.Replaced), keys(result.Removed))
		}
	}
	table("Schedule of", true)
	table("Other data", false)
}

func (m *mergeReport) rivalries() {
	rivalries := m.Rivalries()
	if len(rivalries) == 0 {
		return
	}
	m.section("Mods against mods")
	m.table("Mod", "Against (loads later)", "NPCs", "Conflicts", "Findings")
	for _, rivalry := range rivalries {
		findings := Each(rivalry.Findings, func(i int) diag.Finding { return m.Findings[i] })
		numbers := Each(rivalry.Findings, func(i int) string { return strconv.Itoa(i + 1) })
		m.row(prose(m.names.of(rivalry.First)), prose(m.names.of(rivalry.Second)),
			shortList(rivalry.NPCs, shownKeys, prose), tally(findings), shortList(numbers, shownKeys, prose))
	}
}

func (m *mergeReport) packs() {
	if len(m.Packs) == 0 {
		return
	}
	m.section("Load order")
	m.table("#", "Mod", "ID", "Version", "Folder", "Role")
	for i, pack := range m.Packs {
		role := "merged only"
		if pack.Checked {
			role = "checked"
		}
		m.row(strconv.Itoa(i+1), prose(pack.Name), code(pack.ID), prose(pack.Version), code(pack.Path), role)
	}
}

func (m *mergeReport) writes() {
	if len(m.Assets) == 0 {
		return
	}
	m.section("Writes, key by key")
	m.block("\nEach key's writes are in the order applied. A write that wins is used whenever its conditions hold.\n")
	assets := slices.Clone(m.Assets)
	slices.SortStableFunc(assets, func(a, b result.Asset) int {
		if a.NPC == "" || b.NPC == "" {
			return len(b.NPC) - len(a.NPC) // shared data comes last
		}
		return strings.Compare(a.NPC, b.NPC)
	})
	for i, asset := range assets {
		if i == 0 || asset.NPC != assets[i-1].NPC {
			m.block("\n### %s\n", prose(cmp.Or(asset.NPC, "Shared data")))
		}
		m.block("\n#### %s\n", code(asset.Name))
		m.assetWrites(asset)
	}
}

func (m *mergeReport) assetWrites(asset result.Asset) {
	var untouched []string
	opened := false
	for _, entry := range asset.Entries {
		if isUntouched(entry) {
			untouched = append(untouched, entry.Key)
			continue
		}
		if !opened {
			m.table("Key", "Written by", "When", "Value", "Result")
			opened = true
		}
		key := code(entry.Key)
		for i, write := range entry.Writes {
			outcome := fate(entry.Writes, i)
			if write.Survives == result.Always && len(entry.Writes) > 1 {
				outcome = "**" + outcome + "**"
			}
			m.row(key, m.writer(write), cmp.Or(prose(write.When), "always"), writtenValue(write), outcome)
			key = ""
		}
	}
	if len(untouched) > 0 {
		m.block("\nAs in the base game: %s.\n", shortList(untouched, shownKeys, code))
	}
}

func isUntouched(entry result.Entry) bool {
	return len(entry.Writes) == 1 && entry.Writes[0].Action == result.Base && entry.Writes[0].Survives == result.Always
}

func (m *mergeReport) writer(write result.Write) string {
	name := prose(m.names.of(write.Pack))
	if write.Span.IsZero() {
		return name
	}
	return fmt.Sprintf("%s: %s at %s", name, write.Action, code(write.Span.Path()+":"+strconv.Itoa(write.Span.From().Line)))
}

func writtenValue(write result.Write) string {
	switch {
	case write.Action == result.Delete:
		return "*removed*"
	case write.Value != "":
		return code(shorten(write.Value, shownValue))
	case write.Action == result.Base:
		return "*the game's own*"
	}
	return "*empty*"
}
