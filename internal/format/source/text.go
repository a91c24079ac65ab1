package source

import (
	"slices"
	"sort"
	"strings"
	"unicode"
)

// Text is a string that remembers where each of its bytes was written, through
// escapes, token values, cutting and joining.
type Text struct {
	Value string
	runs  []run
}

// A run covers Value from at up to the next run. A literal run matches its span
// byte for byte; any other (an escape, a token's value) stands for its span as a whole.
type run struct {
	at      int
	span    Span
	literal bool
}

// Plain is text that no file holds.
func Plain(value string) Text { return Text{Value: value} }

// Literal is the text that a span covers.
func Literal(span Span) Text { return Text{span.Content(), []run{{0, span, true}}} }

// StandingFor is text that was computed from what the span covers.
func StandingFor(value string, span Span) Text { return Text{value, []run{{0, span, false}}} }

// Concat joins texts end to end.
func Concat(parts ...Text) Text {
	if len(parts) == 1 {
		return parts[0]
	}
	var value strings.Builder
	length, count := 0, 0
	for _, part := range parts {
		length, count = length+len(part.Value), count+max(1, len(part.runs))
	}
	value.Grow(length)
	runs := make([]run, 0, count)
	for _, part := range parts {
		if part.Value == "" {
			continue
		}
		if len(part.runs) == 0 {
			runs = append(runs, run{at: value.Len()})
		}
		for _, r := range part.runs {
			r.at += value.Len()
			runs = append(runs, r)
		}
		value.WriteString(part.Value)
	}
	if value.Len() == 0 && len(parts) > 0 {
		return parts[0]
	}
	return Text{value.String(), runs}
}

// Size is roughly the bytes that the text takes in memory.
func (t Text) Size() int {
	const runSize = 40
	return len(t.Value) + runSize*len(t.runs)
}

// Slice is the text of Value[start:end].
func (t Text) Slice(start, end int) Text {
	if start == 0 && end == len(t.Value) {
		return t
	}
	out := Text{Value: t.Value[start:end]}
	first := max(0, sort.Search(len(t.runs), func(i int) bool { return t.runs[i].at > start })-1)
	last := min(first+1, len(t.runs))
	for last < len(t.runs) && t.runs[last].at < end {
		last++
	}
	out.runs = slices.Grow(out.runs, last-first)
	for _, r := range t.runs[first:last] {
		if r.literal {
			r.span.End = min(r.span.End, r.span.Start+end-r.at)
			r.span.Start += max(0, start-r.at)
		}
		r.at = max(0, r.at-start)
		out.runs = append(out.runs, r)
	}
	return out
}

// TrimSpace drops white space from both ends.
func (t Text) TrimSpace() Text {
	rest := strings.TrimLeftFunc(t.Value, unicode.IsSpace)
	start := len(t.Value) - len(rest)
	return t.Slice(start, start+len(strings.TrimRightFunc(rest, unicode.IsSpace)))
}

// Split cuts the text at every separator, which must not be empty.
func (t Text) Split(separator string) []Text {
	var pieces []Text
	start := 0
	for piece := range strings.SplitSeq(t.Value, separator) {
		pieces = append(pieces, t.Slice(start, start+len(piece)))
		start += len(piece) + len(separator)
	}
	return pieces
}

// Join puts a separator between texts.
func Join(pieces []Text, separator string) Text {
	parts := make([]Text, 0, 2*len(pieces))
	for i, piece := range pieces {
		if i > 0 {
			parts = append(parts, Plain(separator))
		}
		parts = append(parts, piece)
	}
	return Concat(parts...)
}

// Span is where the text was written. Of text from several places, it is the first.
func (t Text) Span() Span {
	var span Span
	for _, r := range t.runs {
		switch {
		case span.IsZero():
			span = r.span
		case r.span.File == span.File && r.span.Start == span.End:
			span.End = r.span.End
		case r.span != span && !r.span.IsZero():
			return span
		}
	}
	return span
}

// SpanOf is where Value[start:end] was written.
func (t Text) SpanOf(start, end int) Span { return t.Slice(start, end).Span() }
