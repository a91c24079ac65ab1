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
	// counts holds the code points before each multiple of countStride, for files with very long lines.
	counts []int32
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
	start := int(starts[line-1])
	if offset-start > 4*countStride {
		return Position{line, f.codePointsBefore(offset) - f.codePointsBefore(start) + 1}
	}
	return Position{line, utf8.RuneCountInString(f.Text[start:offset]) + 1}
}

const countStride = 1024

func (f *File) codePointsBefore(offset int) int {
	count := func(from, to int) (n int32) {
		for i := from; i < to; i++ {
			if utf8.RuneStart(f.Text[i]) {
				n++
			}
		}
		return n
	}
	f.countOnce.Do(func() {
		f.counts = make([]int32, 1+len(f.Text)/countStride)
		for i := 1; i < len(f.counts); i++ {
			f.counts[i] = f.counts[i-1] + count((i-1)*countStride, i*countStride)
		}
	})
	return int(f.counts[offset/countStride] + count(offset-offset%countStride, offset))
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
