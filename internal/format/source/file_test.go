package source_test

import (
	"slices"
	"strings"
	"testing"

	"schedlint/internal/format/source"
)

func TestLinesAndColumns(t *testing.T) {
	file := &source.File{Text: "a\r\né😀b\rc\n\nd"}
	for letter, want := range map[string][2]int{"a": {1, 1}, "b": {2, 3}, "c": {3, 1}, "d": {5, 1}} {
		if got := file.Position(strings.Index(file.Text, letter)); [2]int{got.Line, got.Column} != want {
			t.Errorf("%s is at %v, want %v", letter, got, want)
		}
	}
	for line, want := range []string{"", "a", "é😀b", "c", "", "d", ""} {
		if got := file.Line(line).Content(); got != want {
			t.Errorf("line %d = %q, want %q", line, got, want)
		}
	}
}

func TestSpanOrderAndContainment(t *testing.T) {
	a, b := &source.File{Path: "a", Text: "text"}, &source.File{Path: "b", Text: "text"}
	sorted := []source.Span{{}, {a, 0, 1}, {a, 0, 4}, {a, 2, 3}, {b, 0, 1}}
	spans := slices.Clone(sorted)
	slices.Reverse(spans)
	if slices.SortFunc(spans, source.Span.Compare); !slices.Equal(spans, sorted) {
		t.Errorf("sorted as %v", spans)
	}
	if whole := sorted[2]; !whole.Contains(sorted[3]) || sorted[3].Contains(whole) || whole.Contains(sorted[4]) {
		t.Error("a span must contain only what lies within it, in its own file")
	}
	if nowhere := sorted[0]; nowhere.Content() != "" || nowhere.From().Line != 0 {
		t.Error("the zero span is somewhere")
	}
}
