package report

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"schedlint/internal/format/source"
	"schedlint/internal/result"
	"schedlint/internal/result/diag"
)

// Count gives "1 error" or "2 errors".
func Count(n int, noun string) string {
	if n == 1 {
		return "1 " + noun
	}
	return fmt.Sprintf("%d %ss", n, noun)
}

// tally counts findings by level, such as "1 error, 2 notes".
func tally(findings []diag.Finding) string {
	counts := map[diag.Severity]int{}
	for i := range findings {
		counts[findings[i].Severity]++
	}
	var parts []string
	for severity := diag.Error; severity >= diag.Note; severity-- {
		if counts[severity] > 0 {
			parts = append(parts, Count(counts[severity], severity.String()))
		}
	}
	return strings.Join(parts, ", ")
}

func checkedPacks(r *result.Result) int {
	checked := 0
	for _, pack := range r.Packs {
		if pack.Checked {
			checked++
		}
	}
	return checked
}

// verdict is the result in one line.
func verdict(r *result.Result) string {
	checked := checkedPacks(r)
	line := cmp.Or(tally(r.Findings), "No problems found")
	if len(r.NPCs) > 0 {
		line += " for " + Printable(strings.Join(r.NPCs, " and "))
	}
	if checked > 0 {
		line += " in " + Count(checked, "pack")
	}
	if others := len(r.Packs) - checked; others > 0 {
		line += ", merged with " + Count(others, "other")
	}
	if len(r.Unverified) > 0 {
		line += fmt.Sprintf("; %d unverified", len(r.Unverified))
	}
	if r.Accepted > 0 {
		line += fmt.Sprintf("; %d accepted earlier", r.Accepted)
	}
	return line + "."
}

// coverage says how much was looked at, and stands beside the verdict.
func coverage(r *result.Result) string {
	if r.Coverage.Stops == 0 {
		return "No schedule stops to check."
	}
	return fmt.Sprintf("Checked %d of %s.", r.Coverage.Checked, Count(r.Coverage.Stops, "stop"))
}

// GameData names the base data that was used.
func GameData(game result.Game) string {
	from := game.Source
	if from == "builtin" {
		from = "the built-in catalogue"
	}
	return fmt.Sprintf("Game data: Stardew Valley %s, from %s.", game.Version, from)
}

// Place is "file:line:column", or "" for no place.
func Place(span source.Span) string {
	if span.IsZero() {
		return ""
	}
	from := span.From()
	return fmt.Sprintf("%s:%d:%d", span.Path(), from.Line, from.Column)
}

// advice is the labelled lines that follow a finding's message.
func advice(f *diag.Finding) []labelled {
	lines := []labelled{{"effect", f.Effect}, {"when", f.When}, {"help", f.Suggestion}}
	return slices.DeleteFunc(lines, func(line labelled) bool { return line.text == "" })
}

type labelled struct{ label, text string }

// shortList joins the first items, and counts the rest.
func shortList(items []string, limit int, render func(string) string) string {
	shown := make([]string, min(limit, len(items)))
	for i := range shown {
		shown[i] = render(items[i])
	}
	list := strings.Join(shown, ", ")
	if len(items) > limit {
		list += fmt.Sprintf(" and %d more", len(items)-limit)
	}
	return list
}

// shorten cuts text to a number of characters, the ellipsis included.
func shorten(text string, limit int) string {
	if len(firstRunes(text, limit)) == len(text) {
		return text
	}
	return firstRunes(text, limit-1) + ellipsis
}

// packNames maps pack IDs to the names that players know.
type packNames map[string]string

func newPackNames(packs []result.Pack) packNames {
	uses := map[string]int{}
	for _, pack := range packs {
		uses[pack.Name]++
	}
	names := packNames{"": "Base game"}
	for _, pack := range packs {
		if uses[pack.Name] == 1 {
			names[pack.ID] = pack.Name
		}
	}
	return names
}

// of falls back to the ID where the name is blank or shared.
func (names packNames) of(id string) string { return cmp.Or(names[id], id) }

// unverifiedGroup is the items that one remedy would let us check.
type unverifiedGroup struct {
	remedy string
	// names is sorted, without repeats.
	names []string
	items []diag.Unverified
}

func groupUnverified(items []diag.Unverified) []unverifiedGroup {
	var groups []unverifiedGroup
	index := map[string]int{}
	for _, item := range items {
		remedy := cmp.Or(item.Remedy, item.Reason)
		i, ok := index[remedy]
		if !ok {
			i = len(groups)
			index[remedy] = i
			groups = append(groups, unverifiedGroup{remedy: remedy})
		}
		groups[i].names = append(groups[i].names, cmp.Or(item.Name, Place(item.Span), item.Reason))
		groups[i].items = append(groups[i].items, item)
	}
	for i := range groups {
		slices.Sort(groups[i].names)
		groups[i].names = slices.Compact(groups[i].names)
	}
	return groups
}

// fate says what becomes of one of a key's writes.
func fate(writes []result.Write, i int) string {
	write := writes[i]
	discarded := write.Action == result.Base && len(writes) == 1
	switch {
	case write.Survives == result.Always && len(writes) == 1:
		return "used"
	case write.Survives == result.Always:
		return "wins"
	case write.Survives == result.Never && discarded:
		return "discarded by a Load"
	case write.Survives == result.Never:
		return "never used"
	case discarded:
		return "sometimes discarded by a Load"
	}
	return "sometimes loses"
}
