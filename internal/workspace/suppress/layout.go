package suppress

import (
	"sort"
	"strings"

	"schedlint/internal/format/source"
)

// A layout knows which lines of a file a comment speaks of.
type layout struct {
	// code is the file's text with its comments blanked out.
	code string
	// long holds, in order, the entries that run over several lines. No comment can stand inside them.
	long []lineRange
}

type lineRange struct{ first, last int }

func newLayout(file *source.File, root source.Value, comments []source.Span) *layout {
	l := &layout{code: blank(source.Span{File: file, End: len(file.Text)}, comments)}
	l.findLongEntries(root.Span(), root)
	return l
}

// blank gives a span's text with spaces in place of the comments that lie in it.
func blank(span source.Span, comments []source.Span) string {
	text := []byte(span.Content())
	for _, comment := range comments {
		if span.Contains(comment) {
			copy(text[comment.Start-span.Start:], strings.Repeat(" ", comment.End-comment.Start))
		}
	}
	return string(text)
}

func (l *layout) findLongEntries(entry source.Span, value source.Value) {
	for key, member := range value.Members() {
		l.findLongEntries(key.Span(), member)
	}
	for item := range value.Items() {
		l.findLongEntries(item.Span(), item)
	}
	if value.Kind() == source.String {
		if entry.End = value.Span().End; strings.ContainsAny(entry.Content(), "\r\n") {
			l.long = append(l.long, lineRange{entry.From().Line, entry.To().Line})
		}
	}
}

// linesCoveredBy gives the comment's own line if that holds code, and else the next line that does,
// widened to the whole of any long entry on it.
func (l *layout) linesCoveredBy(comment source.Span) (first, last int) {
	line := comment.From().Line
	if own := comment.File.Line(line); strings.TrimSpace(l.code[own.Start:own.End]) == "" {
		rest := strings.TrimLeft(l.code[comment.End:], " \t\r\n")
		line = comment.File.Position(len(l.code) - len(rest)).Line
	}
	first, last = comment.From().Line, line
	for i := sort.Search(len(l.long), func(i int) bool { return l.long[i].last >= line }); i < len(l.long) && l.long[i].first <= line; i++ {
		first, last = min(first, l.long[i].first), max(last, l.long[i].last)
	}
	return first, last
}
