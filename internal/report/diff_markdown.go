package report

import (
	"bytes"

	"schedlint/internal/result"
)

// writeDiffMarkdown puts what matters most first, so that shortening keeps it.
func writeDiffMarkdown(out *bytes.Buffer, r *result.Result, maxBytes int) {
	m := &mergeReport{Result: r}
	m.block("# What changes in the villagers' days\n\n**%s**\n\n%s\n", diffVerdict(r), prose(diffSubject(r)))
	m.findings("New findings")
	for i := range r.Diff.Differences {
		d := &r.Diff.Differences[i]
		if i == 0 {
			m.section("Changes")
		}
		if i == 0 || d.NPC != r.Diff.Differences[i-1].NPC {
			m.block("\n### %s\n", prose(d.NPC))
		}
		m.block("\n**%s**, %s%s\n", prose(d.NPC+" "+d.Summary), prose(whenWords(d)), prefixed("<br>at ", code(Place(d.Span))))
		m.table("", "Before", "After")
		for _, row := range briefRows(d.Rows) {
			sign := ""
			if row.Changed() {
				sign = "≠"
			}
			m.row(sign, prose(row.Before), prose(row.After))
		}
		if len(d.Witness) > 0 {
			m.block("\nTo see it: %s\n", code(SetFlags(d.Witness)))
		}
	}
	for i, f := range r.Diff.Fixed {
		if i == 0 {
			m.section("Mended")
			m.block("\n")
		}
		m.block("- **%s:** %s (%s)\n", f.Severity, prose(f.Message), code(f.Rule))
	}
	for _, list := range gapLists(r) {
		m.section(list.title)
		m.unverifiedTable(list.items)
	}
	m.writeTo(out, maxBytes)
}
