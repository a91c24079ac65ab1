package report

import (
	"cmp"
	"fmt"
	"slices"

	"schedlint/internal/result"
	"schedlint/internal/result/diag"
)

// diffVerdict is a diff in one line.
func diffVerdict(r *result.Result) string {
	d, npcs := r.Diff, map[string]bool{}
	for _, difference := range d.Differences {
		npcs[difference.NPC] = true
	}
	line := "No day changes"
	if len(d.Differences) > 0 {
		line = Count(len(d.Differences), "change") + " for " + Count(len(npcs), "NPC")
	}
	line += "; " + cmp.Or(prefixed("new: ", tally(r.Findings)), "no new findings") + prefixed("; mended: ", tally(d.Fixed))
	if len(d.Uncompared) > 0 {
		line += fmt.Sprintf("; %d not compared", len(d.Uncompared))
	}
	if len(r.Unverified) > 0 {
		line += fmt.Sprintf("; %d newly unverified", len(r.Unverified))
	}
	if r.Accepted > 0 {
		line += fmt.Sprintf("; %d accepted earlier", r.Accepted)
	}
	return line + "."
}

func prefixed(prefix, text string) string {
	if text == "" {
		return ""
	}
	return prefix + text
}

func diffSubject(r *result.Result) string {
	return fmt.Sprintf("Compared %s with %s. %s", r.Diff.Old, folderWords(r.Diff.New), GameData(r.Game))
}

func folderWords(path string) string {
	if path == "." {
		return "this folder"
	}
	return path
}

// A gapList is things that a diff could not see into, under a title.
type gapList struct {
	title string
	items []diag.Unverified
}

func gapLists(r *result.Result) (lists []gapList) {
	for _, list := range []gapList{{"Not compared", r.Diff.Uncompared}, {"Newly unverified", r.Unverified}} {
		if len(list.items) > 0 {
			lists = append(lists, list)
		}
	}
	return lists
}

func whenWords(d *result.Difference) string { return cmp.Or(d.When, "always") }

// shownLine is how many characters of a row text and Markdown show. JSON and HTML have it all.
const shownLine = 300

// around shortens a row, keeping the place at which its sides first differ.
func around(row result.Row) result.Row {
	before, after := []rune(row.Before), []rune(row.After)
	same := 0
	for same < min(len(before), len(after)) && before[same] == after[same] {
		same++
	}
	if skip := same - shownLine/3; skip > 0 && max(len(before), len(after)) > shownLine {
		row = result.Row{Before: ellipsis + string(before[skip:]), After: ellipsis + string(after[skip:])}
	}
	return result.Row{Before: shorten(row.Before, shownLine), After: shorten(row.After, shownLine)}
}

// briefRows gives the rows that text and Markdown show. Of a long run that is the same in both, they keep only the ends.
func briefRows(rows []result.Row) (brief []result.Row) {
	const kept = 2
	for len(rows) > 0 {
		same := slices.IndexFunc(rows, result.Row.Changed)
		if same < 0 {
			same = len(rows)
		}
		if hidden := same - 2*kept; hidden > 1 {
			gap := fmt.Sprintf("%s %d more, the same", ellipsis, hidden)
			brief, rows = append(append(brief, rows[:kept]...), result.Row{Before: gap, After: gap}), rows[kept+hidden:]
		}
		brief, rows = append(brief, rows[0]), rows[1:]
	}
	return Each(brief, around)
}
