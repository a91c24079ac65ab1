package suppress

import (
	"bytes"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"testing"

	"schedlint/internal/format/source"
	"schedlint/internal/result"
	"schedlint/internal/result/diag"
)

var faults = regexp.MustCompile(`BAD[\w\\é]*|\{\s*"Action"[^}]*\}`)

// checked stands in for a check of one file, in which each BAD word and each patch breaks the rule "bad-word".
func checked(folder, text string) *result.Result {
	file := &source.File{Path: strings.TrimPrefix(folder+"/data/a.json", "./"), Text: text}
	r := &result.Result{
		Packs: []result.Pack{{ID: "A", Path: folder, Checked: true}},
		Files: []result.PackFile{{Pack: "A", File: file}},
		Rules: []result.Rule{{ID: "bad-word"}, {ID: "other"}, {ID: UnusedRule, Severity: diag.Warning}},
	}
	for _, at := range faults.FindAllStringIndex(text, -1) {
		r.Findings = append(r.Findings, diag.Finding{Rule: "bad-word", Severity: diag.Error, Pack: "A", Span: source.Span{File: file, Start: at[0], End: at[1]}})
	}
	return r
}

func applied(folder, text string) *result.Result {
	r := checked(folder, text)
	Apply(r, nil)
	return r
}

func remaining(r *result.Result) string {
	var words []string
	for _, f := range r.Findings {
		if f.Rule == UnusedRule {
			words = append(words, fmt.Sprintf("unused(%s)", f.Span.Content()))
		} else {
			words = append(words, f.Span.Content())
		}
	}
	return strings.Join(words, " ")
}

func TestIgnoreComments(t *testing.T) {
	for _, test := range []struct{ name, members, want string }{
		{"above", "// schedlint-ignore bad-word: why\n'a': 'BAD1',\n'b': 'BAD2'", "BAD2"},
		{"on the line", "'a': 'BAD1', // schedlint-ignore bad-word: why\n'b': 'BAD2'", "BAD2"},
		{"past blank lines and comments", "//schedlint-ignore bad-word\n\n// more\n'a': 'BAD1'", ""},
		{"block", "/* schedlint-ignore Bad-Word*/ 'a': 'BAD1',\n'b': 'BAD2'", "BAD2"},
		{"brackets and no colon", "// schedlint-ignore: [bad-word] since, you see\n'a': 'BAD1'", ""},
		{"above a long text", "// schedlint-ignore bad-word: why\n'a':\n'x\nBAD1\nBAD2',\n'b': 'BAD3'", "BAD3"},
		{"after a long text", "'a': 'BAD1\nx', // schedlint-ignore bad-word: why\n'b': 'BAD2'", "BAD2"},
		{"not a whole block", "// schedlint-ignore bad-word: why\n'a': {\n'b': 'BAD1'}", "BAD1 unused(bad-word)"},
		{"two rules", "// schedlint-ignore other, bad-word: a, b\n'a': 'BAD1'", "unused(other)"},
		{"another rule", "// schedlint-ignore other: why\n'a': 'BAD1'", "BAD1 unused(other)"},
		{"no rule", "// schedlint-ignore\n'a': 'BAD1'", "BAD1 unused(// schedlint-ignore)"},
		{"only sometimes needed", "// schedlint-ignore other, unused-ignore: why\n'a': 1", ""},
		{"inside a text", "'a': '// schedlint-ignore bad-word: BAD1'", "BAD1"},
		{"mentioned in passing", "// no schedlint-ignore bad-word here\n'a': 'BAD1'", "BAD1"},
		{"broken file", "// schedlint-ignore other: why\n'a': 1 2", ""},
	} {
		for _, lineEnd := range []string{"\n", "\r\n"} {
			text := strings.ReplaceAll("{\n"+test.members+"\n}", "\n", lineEnd)
			if got := remaining(applied("pack", text)); got != test.want {
				t.Errorf("%s: got %q, want %q", test.name, got, test.want)
			}
		}
	}
}

func TestIgnoreAtAnotherPlaceOfTheFinding(t *testing.T) {
	r := checked("pack", "['BAD1',\n'BAD2' // schedlint-ignore bad-word: why\n]")
	r.Findings[0].Related = []diag.Related{{Span: r.Findings[1].Span}}
	r.Findings = r.Findings[:1]
	if Apply(r, nil); len(r.Findings) != 0 || r.Accepted != 1 {
		t.Errorf("got %q and %d accepted", remaining(r), r.Accepted)
	}
}

func TestMisspeltRule(t *testing.T) {
	if f := applied("pack", "[] // schedlint-ignore bad-wrod: why").Findings[0]; f.Suggestion != `did you mean "bad-word"?` {
		t.Errorf("got %+v", f)
	}
}

func TestOtherPeoplesCommentsAreNotReported(t *testing.T) {
	r := checked("pack", "[] // schedlint-ignore other: why")
	r.Packs[0].Checked = false
	if Apply(r, nil); len(r.Findings) != 0 {
		t.Errorf("got %q", remaining(r))
	}
}

func TestLevels(t *testing.T) {
	const text = "['BAD1',\n'BAD2', // schedlint-ignore bad-word, other: why\n]"
	for level, want := range map[diag.Severity]string{diag.Error: "BAD1 unused(other)", diag.Note: "unused(other) BAD1", 0: "unused(other)"} {
		r := checked("pack", text)
		if Apply(r, map[string]diag.Severity{"bad-word": level}); remaining(r) != want {
			t.Errorf("level %d: got %q, want %q", level, remaining(r), want)
		}
	}
}

func TestBaselineSurvivesReformattingAndMoving(t *testing.T) {
	var file bytes.Buffer
	if err := NewBaseline(applied("pack", `["BADé", "BAD2", "BAD2", "BADgone", {"Action": "Load", "Target": "a/b"}]`), nil).Write(&file); err != nil {
		t.Fatal(err)
	}
	baseline, err := ParseBaseline(source.Decode("baseline.json", []byte("\uFEFF// kept by hand\r\n"+file.String())))
	if err != nil {
		t.Fatal(err)
	}
	for _, folder := range []string{"pack", "../elsewhere/[CP] A", "."} {
		r := applied(folder, "[\n{\n  \"Action\" : 'Load', // why\n  Target: \"a\\/b\",\n},\n'BAD2', 'BAD2', 'BADnew', 'BAD2', 'BAD\\u00e9',\n]")
		if stale := baseline.Hide(r, Catalogue); remaining(r) != "BADnew BAD2" || r.Accepted != 4 || stale != 1 {
			t.Errorf("%s: got %q, %d accepted, %d stale", folder, remaining(r), r.Accepted, stale)
		}
	}
}

func TestBaselineSpellsOutControlCharacters(t *testing.T) {
	const invisible = "\x1b\x7f\u0085\u009b\u200b\u202e\u2028\ufeff"
	entry := Entry{Fingerprint: "1", Pack: invisible, File: invisible, Message: "é" + invisible}
	var file strings.Builder
	if err := (&Baseline{Version: baselineVersion, Findings: []Entry{entry}}).Write(&file); err != nil {
		t.Fatal(err)
	}
	if strings.ContainsAny(file.String(), invisible) {
		t.Errorf("raw control characters in %q", file.String())
	}
	read, err := ParseBaseline(source.Decode("baseline.json", []byte(file.String())))
	if err != nil || !slices.Equal(read.Findings, []Entry{entry}) {
		t.Errorf("read back %+v, %v", read, err)
	}
}

func TestNotABaseline(t *testing.T) {
	for text, want := range map[string]string{
		"":                              "not a baseline",
		"[]":                            "not a baseline",
		`{"version": 1}`:                "not a baseline",
		`{"version": 2, "findings": 1}`: "version 1, not 2",
		"{\n<<<<<<< HEAD":               "b.json:2:1",
	} {
		if _, err := ParseBaseline(&source.File{Path: "b.json", Text: text}); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: got %v, want %q", text, err, want)
		}
	}
}

func FuzzApply(f *testing.F) {
	f.Add("{\n// schedlint-ignore bad-word, [other]: why\n'a': 'BAD\\u00e9\nx', /* schedlint-ignore */}")
	f.Add("[“BAD”] // schedlint-ignore ,:")
	f.Fuzz(func(t *testing.T, text string) {
		var seen []string
		for _, finding := range applied("pack", strings.ToValidUTF8(text, "?")).Findings {
			if finding.Span.Content() == "" || finding.Fingerprint == "" || slices.Contains(seen, finding.Fingerprint) {
				t.Errorf("no place, or no fingerprint of its own: %+v", finding)
			}
			seen = append(seen, finding.Fingerprint)
		}
	})
}
