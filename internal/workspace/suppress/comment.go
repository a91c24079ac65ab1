package suppress

import (
	"slices"
	"strings"

	"schedlint/internal/format/source"
	"schedlint/internal/result/diag"
)

// Comment gives the line to put into a file so that a finding is ignored. It fails where no comment would be read.
func Comment(f diag.Finding) (diag.Fix, bool) {
	file := f.Span.File
	root, err := source.ParseJSON(file)
	if err != nil || root.Kind() == source.Missing || f.Rule == UnusedRule {
		return diag.Fix{}, false
	}
	comments := source.Comments(file)
	line := f.Span.From().Line
	for _, long := range slices.Backward(newLayout(file, root, comments).long) {
		if long.first < line && line <= long.last {
			line = long.first
		}
	}
	below := file.Line(line)
	at := source.Span{File: file, Start: below.Start, End: below.Start}
	if slices.ContainsFunc(comments, func(comment source.Span) bool { return comment.Start < at.Start && at.Start < comment.End }) {
		return diag.Fix{}, false
	}
	indent, lineBreak := below.Content()[:len(below.Content())-len(strings.TrimLeft(below.Content(), " \t"))], "\n"
	if strings.Contains(file.Text, "\r\n") {
		lineBreak = "\r\n"
	}
	return diag.Fix{Span: at, Replacement: indent + "// " + marker + " " + f.Rule + lineBreak}, true
}
