package source

import (
	"strings"
	"testing"
)

func TestColumnsOfAVeryLongLine(t *testing.T) {
	const first = "é\n"
	line := strings.Repeat("aé€😀", 2*countStride)
	file := &File{Text: first + line}
	column := 1
	for offset := range line + "." {
		if got, want := file.Position(len(first)+offset), (Position{2, column}); got != want {
			t.Fatalf("at %d: got %v, want %v", offset, got, want)
		}
		if got, want := file.UTF16Column(len(first)+offset), column+(column-1)/4; got != want {
			t.Fatalf("at %d: got UTF-16 column %d, want %d", offset, got, want)
		}
		column++
	}
}
