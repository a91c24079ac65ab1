package source_test

import (
	"math/rand/v2"
	"testing"

	"schedlint/internal/format/source"
)

func TestTextThroughTokensAndJoins(t *testing.T) {
	file := &source.File{Text: " 900 {{Map}} 1 2/1000 bed "}
	span := func(start, end int) source.Span { return source.Span{File: file, Start: start, End: end} }
	text := source.Concat(source.Literal(span(0, 5)), source.StandingFor("Town", span(5, 12)), source.Literal(span(12, 26))).TrimSpace()
	stops := text.Split("/")
	joined := source.Join([]source.Text{source.Plain("x"), stops[1], stops[0]}, "/")
	if joined.Value != "x/1000 bed/900 Town 1 2" {
		t.Errorf("joined = %q", joined.Value)
	}
	for want, got := range map[string]source.Span{
		"900 {{Map}} 1 2": stops[0].Span(),
		"{{Map}}":         stops[0].SpanOf(5, 7),
		"bed":             stops[1].SpanOf(5, 8),
		"1000 bed":        joined.Span(),
		"900":             joined.SpanOf(11, 14),
		"":                joined.SpanOf(0, 1),
	} {
		if got.Content() != want {
			t.Errorf("traced to %q, want %q", got.Content(), want)
		}
	}
}

func TestEveryByteKeepsItsPlace(t *testing.T) {
	file := &source.File{Text: "abcdefghijklmnopqrstuvwxyz"}
	random := rand.New(rand.NewPCG(1, 2))
	texts := []source.Text{source.Literal(source.Span{File: file, End: len(file.Text)})}
	piece := func() source.Text {
		text := texts[random.IntN(len(texts))]
		a, b := random.IntN(len(text.Value)+1), random.IntN(len(text.Value)+1)
		return text.Slice(min(a, b), max(a, b))
	}
	for range 500 {
		text := source.Concat(piece(), piece(), piece())
		for i := range len(text.Value) {
			if got := text.SpanOf(i, i+1).Content(); got != text.Value[i:i+1] {
				t.Fatalf("byte %d of %q is traced to %q", i, text.Value, got)
			}
		}
		texts = append(texts, text)
	}
}
