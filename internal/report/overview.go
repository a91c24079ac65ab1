package report

import (
	"bytes"
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"schedlint/internal/result"
	"schedlint/internal/result/diag"
)

const (
	// largeFolder is the number of packs from which a text report is written for a player.
	largeFolder = 10
	// shownNames is how many mods or villagers one line of the overview names.
	shownNames = 4
)

func isLargeFolder(r *result.Result) bool { return checkedPacks(r) >= largeFolder && len(r.NPCs) == 0 }

// An overviewRow is a villager and the mods that affect them, or a mod and the villagers that it affects.
type overviewRow struct {
	findings []diag.Finding
	others   []string
}

type overviewRows map[string]*overviewRow

func (rows overviewRows) add(name string, f diag.Finding, others ...string) {
	if rows[name] == nil {
		rows[name] = &overviewRow{}
	}
	row := rows[name]
	row.findings = append(row.findings, f)
	for _, other := range others {
		if !slices.Contains(row.others, other) {
			row.others = append(row.others, other)
		}
	}
}

// write gives a line to each row with an error, which is then its first finding, and only names the others.
func (rows overviewRows) write(out *bytes.Buffer, title string, colors palette) {
	if len(rows) == 0 {
		return
	}
	fmt.Fprintln(out, colors.strong(title))
	var warned []string
	for _, name := range slices.Sorted(maps.Keys(rows)) {
		row := rows[name]
		if row.findings[0].Severity < diag.Error {
			warned = append(warned, Printable(name))
			continue
		}
		fmt.Fprintf(out, "  %s: %s", Printable(name), colors.level[diag.Error](tally(row.findings)))
		if len(row.others) > 0 {
			fmt.Fprintf(out, " (%s)", shortList(row.others, shownNames, Printable))
		}
		fmt.Fprintln(out)
	}
	if len(warned) > 0 {
		writeWrapped(out, "  ", "With warnings only: "+strings.Join(warned, ", "))
	}
	fmt.Fprintln(out)
}

// writeOverview says who is affected and which mods are at fault.
func writeOverview(out *bytes.Buffer, r *result.Result, colors palette) {
	names, villagers, mods := newPackNames(r.Packs), overviewRows{}, overviewRows{}
	for _, f := range r.Findings {
		if f.Severity == diag.Note {
			continue
		}
		mod := names.of(cmp.Or(f.Pack, f.Span.Path()))
		for _, npc := range f.NPCs() {
			villagers.add(npc, f, mod)
		}
		mods.add(mod, f, f.NPCs()...)
	}
	villagers.write(out, "Villagers who are affected:", colors)
	mods.write(out, "Mods at fault:", colors)
	if len(villagers) > 0 {
		fmt.Fprint(out, "An error breaks a villager's day, and a warning may. To see one villager alone, add --npc NAME.\n\n")
	}
}
