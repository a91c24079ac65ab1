// Package source holds files, places in them, and the JSON that the game accepts.
package source

import (
	"cmp"
	"slices"
	"strings"
	"sync"
	"unicode/utf8"
)

// File is the decoded text of one file.
type File struct {
	// Path is the name that reports show: relative to the working directory, with forward slashes.
	Path string
	// Text is UTF-8, without a byte-order mark.
	Text string

	indexOnce  sync.Once
	lineStarts []int32

	countOnce sync.Once
	// counts holds the characters before each multiple of countStride, for files with very long lines.
	counts []count
}

// Position is a line and a column, both from 1. Columns count code points.
type Position struct{ Line, Column int }

func countLines(text string) int {
	return 1 + strings.Count(text, "\n") + strings.Count(text, "\r") - strings.Count(text, "\r\n")
}

func (f *File) lines() []int32 {
	f.indexOnce.Do(func() {
		f.lineStarts = make([]int32, 1, countLines(f.Text))
		for i := range len(f.Text) {
			c := f.Text[i]
			if c == '\n' || c == '\r' && (i+1 == len(f.Text) || f.Text[i+1] != '\n') {
				f.lineStarts = append(f.lineStarts, int32(i+1))
			}
		}
	})
	return f.lineStarts
}

// Position finds the line and column of a byte offset.
func (f *File) Position(offset int) Position {
	starts := f.lines()
	line, _ := slices.BinarySearch(starts, int32(offset+1))
	return Position{line, int(f.between(int(starts[line-1]), offset).codePoints) + 1}
}

// UTF16Column is the column of a byte offset in UTF-16 units, from 1.
func (f *File) UTF16Column(offset int) int {
	at := f.Position(offset)
	return at.Column + int(f.between(f.Line(at.Line).Start, offset).pairs)
}

const countStride = 1024

// A count is of code points, and of those among them that UTF-16 writes as a pair.
type count struct{ codePoints, pairs int32 }

func (c count) plus(text string) count {
	const firstOfFourBytes = 0xF0
	for i := range len(text) {
		if utf8.RuneStart(text[i]) {
			c.codePoints++
		}
		if text[i] >= firstOfFourBytes {
			c.pairs++
		}
	}
	return c
}

func (f *File) between(start, end int) count {
	if end-start < 4*countStride {
		return count{}.plus(f.Text[start:end])
	}
	f.countOnce.Do(func() {
		f.counts = make([]count, 1+len(f.Text)/countStride)
		for i := 1; i < len(f.counts); i++ {
			f.counts[i] = f.counts[i-1].plus(f.Text[(i-1)*countStride : i*countStride])
		}
	})
	before := func(offset int) count {
		return f.counts[offset/countStride].plus(f.Text[offset-offset%countStride : offset])
	}
	from, to := before(start), before(end)
	return count{to.codePoints - from.codePoints, to.pairs - from.pairs}
}

// Line gives the span of a line, without its line break. A line that the file lacks is empty.
func (f *File) Line(line int) Span {
	starts := f.lines()
	if line < 1 || line > len(starts) {
		return Span{f, len(f.Text), len(f.Text)}
	}
	start, end := int(starts[line-1]), len(f.Text)
	if line < len(starts) {
		end = int(starts[line])
	}
	for end > start && (f.Text[end-1] == '\n' || f.Text[end-1] == '\r') {
		end--
	}
	return Span{f, start, end}
}

// Span is a range of bytes in a file's text. The zero Span is nowhere.
type Span struct {
	File       *File
	Start, End int
}

// IsZero reports whether the span is nowhere.
func (s Span) IsZero() bool { return s.File == nil }

// Path is the file's name, or "" for the zero Span.
func (s Span) Path() string {
	if s.IsZero() {
		return ""
	}
	return s.File.Path
}

// Content is the text that the span covers, as written.
func (s Span) Content() string {
	if s.IsZero() {
		return ""
	}
	return s.File.Text[s.Start:s.End]
}

// From is where the span starts.
func (s Span) From() Position { return s.position(s.Start) }

// To is one past the span's last character.
func (s Span) To() Position { return s.position(s.End) }

func (s Span) position(offset int) Position {
	if s.IsZero() {
		return Position{}
	}
	return s.File.Position(offset)
}

// Contains reports whether inner lies within s.
func (s Span) Contains(inner Span) bool {
	return s.File == inner.File && s.Start <= inner.Start && inner.End <= s.End
}

// Compare orders spans by file name and then by place.
func (s Span) Compare(other Span) int {
	return cmp.Or(cmp.Compare(s.Path(), other.Path()), cmp.Compare(s.Start, other.Start), cmp.Compare(s.End, other.End))
}
