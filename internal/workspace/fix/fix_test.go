package fix

import (
	"os"
	"strings"
	"testing"

	"schedlint/internal/format/source"
	"schedlint/internal/result/diag"
	"schedlint/internal/testing/testenv"
)

// found gives findings that replace, in pairs, the last place of one text with another.
func found(file *source.File, pairs ...string) []diag.Finding {
	var findings []diag.Finding
	for ; len(pairs) > 0; pairs = pairs[2:] {
		at := strings.LastIndex(file.Text, pairs[0])
		span := source.Span{File: file, Start: at, End: at + len(pairs[0])}
		findings = append(findings, diag.Finding{Rule: "rule", Fix: &diag.Fix{Span: span, Replacement: pairs[1]}})
	}
	return findings
}

func onDisk(t *testing.T, text string) *source.File {
	t.Helper()
	testenv.InFolder(t, map[string]string{"a.json": text})
	return source.Decode("a.json", []byte(text))
}

func TestKeepsCommentsEncodingAndLineEnds(t *testing.T) {
	const before = "// town, é\r\n{\r\n\tmon: '900 town 1 2', /* “x” */\r\n}"
	const after = "// town, é\r\n{\r\n\tMon: '900 Town 1 2', /* “x” */\r\n}"
	for _, mark := range []string{"", "\xEF\xBB\xBF", "\xFF\xFE", "\xFE\xFF"} {
		original, _ := source.Encode([]byte(mark), before)
		want, _ := source.Encode([]byte(mark), after)
		file := onDisk(t, string(original))
		changes, err := Apply(t.Context(), found(file, "town", "Town", "mon", "Mon", "town", "Town"), []*source.File{file})
		if got := testenv.Files(t)["a.json"]; got != string(want) || err != nil {
			t.Fatalf("got %q, %v", got, err)
		}
		if len(changes) != 2 || changes[1].String() != "a.json:3:12: fixed: changed `town` to `Town` [rule]" {
			t.Errorf("got %v", changes)
		}
	}
}

func TestOnlySafeChangesAreMade(t *testing.T) {
	const text = `{"Mon": "one", "mon": "two", "Tue": "three"}`
	for _, test := range []struct {
		name   string
		pairs  []string
		unsafe bool
	}{
		{"breaks the file", []string{"one", `o"ne`}, true},
		{"adds a member", []string{"one", `one", "x": "y`}, true},
		{"repeats a key", []string{"mon", "Mon"}, true},
		{"two answers", []string{"one", "One", "one", "ONE"}, false},
		{"overlaps", []string{"hree", "x"}, false},
	} {
		file := onDisk(t, text)
		changes, err := Apply(t.Context(), found(file, append(test.pairs, "three", "Three")...), []*source.File{file})
		if got := testenv.Files(t)["a.json"]; got != strings.Replace(text, "three", "Three", 1) || len(changes) != 1 || (err != nil) != test.unsafe {
			t.Errorf("%s: got %s, %v, %v", test.name, got, changes, err)
		}
	}
}

func TestFilesThatAreLeftAlone(t *testing.T) {
	const text = `["town"]`
	for want, prepare := range map[string]func() *source.File{
		"changed while": func() *source.File {
			file := onDisk(t, text)
			testenv.WriteFile(t, "a.json", `["town", "typed since"]`)
			return file
		},
		"read-only": func() *source.File {
			file := onDisk(t, text)
			if err := os.Chmod("a.json", 0o444); err != nil {
				t.Fatal(err)
			}
			return file
		},
		"save it as UTF-8": func() *source.File { return onDisk(t, text+" // caf\xe9") },
	} {
		file := prepare()
		before := testenv.Files(t)["a.json"]
		changes, err := Apply(t.Context(), found(file, "town", "Town"), []*source.File{file})
		if err == nil || !strings.Contains(err.Error(), want) || len(changes) > 0 || testenv.Files(t)["a.json"] != before {
			t.Errorf("%s: got %v, %v", want, changes, err)
		}
	}
	if changes, _ := Apply(t.Context(), found(onDisk(t, text), "town", "Town"), nil); len(changes) > 0 || testenv.Files(t)["a.json"] != text {
		t.Error("changed a file that was not given")
	}
}

func TestALinkStaysALink(t *testing.T) {
	file := onDisk(t, `["town"]`)
	testenv.Symlink(t, "a.json", "link.json")
	file.Path = "link.json"
	_, err := Apply(t.Context(), found(file, "town", "Town"), []*source.File{file})
	if files := testenv.Files(t); len(files) != 1 || files["a.json"] != `["Town"]` {
		t.Errorf("got %q, %v", files, err)
	}
}
