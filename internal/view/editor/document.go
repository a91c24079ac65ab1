package editor

import "schedlint/internal/format/source"

// Document is a file as the editor has it now, which may be some keystrokes ahead of the last check.
type Document struct {
	Text string
	// Checked is the file as the check read it. It is nil if the check did not.
	Checked *source.File
}

// Range is a stretch of bytes in a Document's Text.
type Range struct{ Start, End int }

// A drift is how a text has changed: all but its first head and last tail bytes, and so by grown bytes.
type drift struct{ head, tail, oldLength, grown int }

func driftBetween(before, after string) drift {
	d := drift{oldLength: len(before), grown: len(after) - len(before)}
	if before == after {
		d.head = len(before)
		return d
	}
	shorter := min(len(before), len(after))
	for d.head < shorter && before[d.head] == after[d.head] {
		d.head++
	}
	for d.head+d.tail < shorter && before[len(before)-1-d.tail] == after[len(after)-1-d.tail] {
		d.tail++
	}
	return d
}

// follow gives the new place of a stretch, unless the change touched it.
func (d drift) follow(start, end int) (Range, bool) {
	switch {
	case end <= d.head:
		return Range{start, end}, true
	case start >= d.oldLength-d.tail:
		return Range{start + d.grown, end + d.grown}, true
	}
	return Range{}, false
}

// Follower gives a function that finds a span of the checked file in today's text, if it is still there.
func (d Document) Follower() func(source.Span) (Range, bool) {
	if d.Checked == nil {
		return func(source.Span) (Range, bool) { return Range{}, false }
	}
	change := driftBetween(d.Checked.Text, d.Text)
	return func(span source.Span) (Range, bool) {
		at, kept := change.follow(span.Start, span.End)
		return at, kept && span.File == d.Checked
	}
}

// IsNewAt reports whether the text at an offset was typed after the check.
func (d Document) IsNewAt(offset int) bool { return d.Checked != nil && d.checkedAt(offset).IsZero() }

// checkedAt is the place that an offset had at the check. It is zero for text that is new since.
func (d Document) checkedAt(offset int) source.Span {
	if d.Checked != nil {
		if at, kept := driftBetween(d.Text, d.Checked.Text).follow(offset, offset); kept {
			return source.Span{File: d.Checked, Start: at.Start, End: at.End}
		}
	}
	return source.Span{}
}
