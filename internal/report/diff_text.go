package report

import (
	"bytes"
	"fmt"
	"strings"
	"unicode/utf8"

	"schedlint/internal/result"
	"schedlint/internal/result/diag"
)

// maxColumn is the widest text that is set beside another. Wider ones go one above the other.
const maxColumn = 56

func writeDiffText(out *bytes.Buffer, r *result.Result, colors palette) {
	if len(r.Findings) > 0 {
		fmt.Fprintf(out, "%s\n\n", colors.strong("New findings:"))
	}
	for i := range r.Findings {
		writeFinding(out, &r.Findings[i], colors)
	}
	if len(r.Findings) > 0 && len(r.Diff.Differences) > 0 {
		fmt.Fprintf(out, "%s\n\n", colors.strong("Changes:"))
	}
	for i := range r.Diff.Differences {
		writeDifference(out, &r.Diff.Differences[i], colors)
	}
	if len(r.Diff.Fixed) > 0 {
		fmt.Fprintln(out, colors.strong("Mended:"))
		for _, f := range r.Diff.Fixed {
			fmt.Fprintf(out, "  - %s: %s %s\n", f.Severity, Printable(f.Message), colors.faint("["+f.Rule+"]"))
		}
		fmt.Fprintln(out)
	}
	for _, list := range gapLists(r) {
		fmt.Fprintln(out, colors.strong(list.title+":"))
		writeUnverified(out, list.items)
	}
	tone := colors.good
	if len(r.Findings) > 0 {
		tone = colors.level[r.Findings[0].Severity]
	} else if len(r.Diff.Differences) > 0 {
		tone = colors.strong
	}
	fmt.Fprintf(out, "%s\n%s\n", tone(diffVerdict(r)), Printable(diffSubject(r)))
}

func writeDifference(out *bytes.Buffer, d *result.Difference, colors palette) {
	tone := colors.strong
	if d.Harmful {
		tone = colors.level[diag.Error]
	}
	if !d.Span.IsZero() {
		fmt.Fprintf(out, "%s: ", Printable(Place(d.Span)))
	}
	fmt.Fprintf(out, "%s %s\n", tone(Printable(d.NPC+" "+d.Summary)), colors.faint("["+string(d.Kind)+"]"))
	when := whenWords(d)
	if flags := SetFlags(d.Witness); flags != "" {
		when += " (" + flags + ")"
	}
	fmt.Fprintf(out, "  %s %s\n", colors.strong("when:"), Printable(when))

	rows, width := briefRows(d.Rows), len("before")
	for i, row := range rows {
		rows[i] = result.Row{Before: Printable(row.Before), After: Printable(row.After)}
		if length := utf8.RuneCountInString(rows[i].Before); length <= maxColumn {
			width = max(width, length)
		}
	}
	isWide := func(row result.Row) bool {
		return utf8.RuneCountInString(row.Before) > width || len(row.After) > 2*maxColumn
	}
	if len(rows) > 1 || !isWide(rows[0]) {
		fmt.Fprintln(out, colors.faint(fmt.Sprintf("    %-*s | after", width, "before")))
	}
	for _, row := range rows {
		beside := strings.TrimRight(fmt.Sprintf("%-*s | %s", width, row.Before, row.After), " ")
		switch {
		case !row.Changed() && isWide(row):
			fmt.Fprintln(out, colors.faint("    "+row.Before))
		case !row.Changed():
			fmt.Fprintln(out, colors.faint("    "+beside))
		case row.Before == "" && isWide(row):
			fmt.Fprintf(out, "  + %s\n", row.After)
		case row.After == "":
			fmt.Fprintf(out, "  - %s\n", beside)
		case isWide(row):
			fmt.Fprintf(out, "  - %s\n  + %s\n", row.Before, row.After)
		case row.Before == "":
			fmt.Fprintf(out, "  + %s\n", beside)
		default:
			fmt.Fprintf(out, "  * %s\n", beside)
		}
	}
	fmt.Fprintln(out)
}
