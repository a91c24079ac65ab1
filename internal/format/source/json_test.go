package source_test

import (
	"io/fs"
	"os"
	"path"
	"slices"
	"strings"
	"testing"

	"schedlint/internal/format/source"
	"schedlint/internal/testing/testenv"
)

func parse(t *testing.T, text string) source.Value {
	t.Helper()
	root, err := source.ParseJSON(&source.File{Path: "test.json", Text: text})
	if err != nil {
		t.Fatal(err)
	}
	return root
}

func TestSyntaxErrorsPointAtTheCause(t *testing.T) {
	// The ^ marks where the error should start.
	for marked, want := range map[string]string{
		"{\"a\": \"x\" // note\n\n ^\"b\": 1}":           "last value on line 1",
		"{\"a\": [{} ^{}]}":                              "comma is missing",
		"{\"a\": 1\n ^b: 2}":                             "comma is missing",
		`{"a": "Strings^\schedules"}`:                    "two backslashes",
		"{\"a\": ^\"x,\n \"b\": \"y\"}":                  "no closing quote",
		"{\"a\": ^\"x,\n \"$b\": \"y\"}":                 "no closing quote",
		"{\"a\": ^\"dir\\\",\n \"b\": \"y\"}":            "after a backslash",
		`{^"a: "x"}`:                                     "no closing quote",
		`{"a": ^"x}`:                                     "no closing quote",
		"{\"a\": \"900 Town/\n 1000 Beach ^\"Hi\"\"}":    "quote inside a text",
		"^{\"a\": 1":                                     "{ is never closed",
		"[^{\"a\": 1,\n {\"b\": 2}]":                     "before the { on line 2",
		"{\"a\": ^[1, 2}":                                "[ is never closed",
		"^{\n \"a\": {\n  \"b\": {\n  \"c\": 1\n }\n}\n": "may be on line 3",
		"{\"a\": 1 ^/* note }":                           "comment is never closed",
		`{"Time": ^0900}`:                                "octal",
		`{^‘a’: 1}`:                                      "straight quotes",
		`{"a": ^„b“}`:                                    "straight quotes",
		`{"a": ^True}`:                                   "Write true",
		`{"a": ^spring}`:                                 "no quotes",
		`{"a": 1,^, "b": 2}`:                             "one comma too many",
		`{"a": "x"^; "b": 2}`:                            "plain comma",
		`{"a": 1^; "b": 2}`:                              "plain comma",
		`{^"a" "b"}`:                                     "colon is missing",
		`{"a" ^= 1}`:                                     "to a colon",
		`{^"a": }`:                                       "no value",
		"{}^,\n":                                         "Remove this comma",
		`{"a": 1}^}`:                                     "nothing left to close",
		"{^\u200b\"a\": 1}":                              "U+200B",
		"{\"a\": 1}^\x1b[2J":                             "U+001B",
		strings.Repeat("[", 64) + "^[":                   "more than 64",
	} {
		_, err := source.ParseJSON(&source.File{Text: strings.Replace(marked, "^", "", 1)})
		if err == nil {
			t.Errorf("%q was accepted", marked)
		} else if said := err.Message + " " + err.Suggestion; err.Span.Start != strings.Index(marked, "^") || !strings.Contains(said, want) {
			t.Errorf("%q: at %d: %s; want %q", marked, err.Span.Start, said, want)
		}
	}
}

func TestAFileOfOdditiesIsRefused(t *testing.T) {
	_, err := source.ParseJSON(&source.File{Text: "[" + strings.Repeat(",", 3<<20) + "]"})
	if err == nil || !strings.Contains(err.Message, "limit") {
		t.Errorf("error = %v, want the limit", err)
	}
}

func TestAWordIsTracedThroughEscapes(t *testing.T) {
	for _, text := range []string{
		`{"k": "a word"}`,
		`/* é */ {k: "\\ \u00e9 \ud83d\ude00 \ud83d \n word \t", /**/}`,
		"{'k':\u00a0'it\\'s \"\r\n\x01 word'}",
		`{“k”: '“x” word'}`,
		`{“k”: “word”}`,
	} {
		pairs, err := source.Strings(parse(t, text))
		if err != nil || len(pairs) != 1 {
			t.Fatalf("%q: %v, %v", text, pairs, err)
		}
		value := pairs[0].Value
		at := strings.Index(value.Value, "word")
		if word, key := value.SpanOf(at, at+4).Content(), pairs[0].Key.Span().Content(); word != "word" || key != "k" {
			t.Errorf("%q: key traced to %q and word to %q", text, key, word)
		}
	}
}

func TestStringsKeepsShadowedPairs(t *testing.T) {
	pairs, err := source.Strings(parse(t, "{a: 1,\n b: 2,\n a: 3,\n a: 4}"))
	if err != nil || len(pairs) != 2 || len(pairs[0].Shadowed) != 2 {
		t.Fatalf("%v, %v", pairs, err)
	}
	a := pairs[0]
	if got := []int{a.Shadowed[0].Key.Span().From().Line, a.Shadowed[1].Key.Span().From().Line, a.Key.Span().From().Line}; !slices.Equal(got, []int{1, 3, 4}) {
		t.Errorf("lines = %v", got)
	}
}

func TestRawIsStrictAndCompact(t *testing.T) {
	got := parse(t, "{ a: [0x1F, .5, , 'b c',], // note\n }").Raw()
	if want := `{"a":[31,0.5,null,"b c"]}`; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}

func TestMissingCommaFixture(t *testing.T) {
	data, err := source.ReadBytes(os.DirFS(testenv.Fixture(t, "bugs/json-missing-comma/broken")), "Ottilie/data/schedule.json")
	if err != nil {
		t.Fatal(err)
	}
	const want = "Add a comma (,) after the last value on line 17."
	if _, fault := source.ParseJSON(source.Decode("schedule.json", data)); fault == nil || fault.Span.From().Line != 18 || fault.Suggestion != want {
		t.Errorf("got %v, want line 18: %s", fault, want)
	}
}

func TestComments(t *testing.T) {
	var got []string
	for _, comment := range source.Comments(&source.File{Text: "// a\r\n{“k”: \"// no\" /* b */}"}) {
		got = append(got, comment.Content())
	}
	if want := []string{"// a", "/* b */"}; !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}

func realFiles(tb testing.TB) map[string][]byte {
	tb.Helper()
	packs, files := os.DirFS(testenv.Shared(tb, "packs")), map[string][]byte{}
	err := fs.WalkDir(packs, ".", func(name string, _ fs.DirEntry, err error) error {
		if err == nil && path.Ext(name) == ".json" {
			files[name], err = source.ReadBytes(packs, name)
		}
		return err
	})
	if err != nil {
		tb.Fatal(err)
	}
	return files
}

func TestRealPacksRead(t *testing.T) {
	var unusable []string
	for name, data := range realFiles(t) {
		file := source.Decode(path.Base(name), data)
		switch root, err := source.ParseJSON(file); {
		case err != nil:
			unusable = append(unusable, err.Error())
		case root.Kind() == source.Missing:
			unusable = append(unusable, file.Path+": empty")
		default:
			checkValue(t, root, source.Span{File: file, End: len(file.Text)})
		}
	}
	want := []string{
		"CutContent.json:2:16: This [ is never closed.",
		"Sandy.json:4:2: There is a comma after the file's last closing bracket.",
		"templates.json: empty",
	}
	if slices.Sort(unusable); !slices.Equal(unusable, want) {
		t.Errorf("unusable files = %q, want %q", unusable, want)
	}
}

func countValues(v source.Value) int {
	count := 1
	for _, value := range v.Members() {
		count += countValues(value)
	}
	for item := range v.Items() {
		count += countValues(item)
	}
	return count
}

func BenchmarkRealPacks(b *testing.B) {
	files := realFiles(b)
	run := func(name string, use func(source.Value) int) {
		b.Run(name, func(b *testing.B) {
			b.ReportAllocs()
			for b.Loop() {
				size := 0
				for name, data := range files {
					root, _ := source.ParseJSON(source.Decode(name, data))
					use(root)
					size += len(data)
				}
				b.SetBytes(int64(size))
			}
		})
	}
	run("parse", func(source.Value) int { return 0 })
	run("walk", countValues)
}
