package editor

import (
	"os"
	"strings"
	"testing"

	"schedlint/internal/format/source"
	"schedlint/internal/testing/testenv"
)

func TestMend(t *testing.T) {
	for text, want := range map[string]string{
		`{"a": "900 To`:                     `{"a": "900 To"}`,
		"{\"a\": \"9\\\n\"b\": 1}":          "{\"a\": \"9\\\\\",\n\"b\": 1}",
		"{\"a\": 1 // note\n\"b\": 2}":      "{\"a\": 1, // note\n\"b\": 2}",
		"{\"a\",\n\"b\":\n\"c\": 1}":        "{\"a\":\"\",\n\"b\":\"\",\n\"c\": 1}",
		"[{\"a\": {\"b\": \"x}},\n{}]":      "[{\"a\": {\"b\": \"x}},\"}},\n{}]",
		"{'a': \"two\nlines\", b: [1,],}\n": "{'a': \"two\nlines\", b: [1,],}\n",
	} {
		if got := Mend(text); got != want {
			t.Errorf("Mend(%q) = %q, want %q", text, got, want)
		}
	}
}

func TestAFileParsesOnceMendedAtEveryKeystroke(t *testing.T) {
	for _, name := range []string{"content.json", "assets/schedule.json"} {
		data, err := os.ReadFile(testenv.Fixture(t, "example/fixed/[CP] Wren/"+name))
		if err != nil {
			t.Fatal(err)
		}
		for end := range data {
			typed := string(data[:end])
			if strings.HasSuffix(strings.TrimRight(typed, "/"), " ") && strings.HasSuffix(typed, "/") {
				continue // the game cannot read a file that ends as a comment begins
			}
			if _, fault := source.ParseJSON(&source.File{Text: Mend(typed)}); fault != nil {
				t.Fatalf("%v\n%s", fault, Mend(typed))
			}
		}
	}
}

func TestAnOutlineStopsAtItsDepth(t *testing.T) {
	text := strings.Repeat("[", 100_000)
	if added := len(Mend(text)) - len(text); added != deepestOutline {
		t.Errorf("it closed %d lists", added)
	}
}

func FuzzOutline(f *testing.F) {
	f.Add(`{"a": ["b\", 'c' /* }`, 9)
	f.Fuzz(func(t *testing.T, text string, cursor int) {
		if at := readOutline(text, cursor).spot; at.in != nil && (at.start > cursor || cursor > at.end || at.end > len(text)) {
			t.Errorf("the spot %d to %d does not hold the cursor", at.start, at.end)
		}
	})
}
