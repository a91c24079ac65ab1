package settings

import (
	"fmt"
	"maps"
	"reflect"
	"strings"
	"testing"

	"schedlint/internal/format/source"
	"schedlint/internal/result/diag"
	"schedlint/internal/testing/testenv"
	"schedlint/internal/workspace/input"
)

var rules = []string{"missing-goto-target", "unknown-location"}

const sample = `version = 1
game = "../game"
game-version = 1.5
with = ['other\mod']
report = ["report.html"]
fail-on = "Warning"

[rules]
missing-goto-target = "off"
Unknown-Location = "NOTE"

[supplied]
locations = ["Custom_*"]
tokens."My.Mod/Mood" = ["sad"]

[pack]
exclude = ["*.psd"]
`

func read(t *testing.T, text string) (*Settings, error) {
	t.Helper()
	testenv.InFolder(t, map[string]string{"repo/" + FileName: text})
	return Read(input.Real{}, "repo/"+FileName, rules)
}

func TestReadAsPeopleSaveIt(t *testing.T) {
	want := &Settings{
		Path: "repo/schedlint.toml", Version: 1, Game: "game", GameVersion: Scalar{"1.5"}, With: []string{"repo/other/mod"},
		Report: []string{"repo/report.html"}, FailOn: "Warning",
		Rules:    map[string]string{"missing-goto-target": "off", "Unknown-Location": "NOTE"},
		Supplied: Supplied{Locations: []string{"Custom_*"}, Tokens: map[string][]string{"My.Mod/Mood": {"sad"}}},
		Pack:     Pack{Exclude: []string{"*.psd"}},
	}
	utf16, _ := source.Encode([]byte("\xFF\xFE"), sample)
	for _, text := range []string{
		sample, "\uFEFF" + sample, string(utf16), strings.ReplaceAll(sample, "\n", "\r\n"),
		strings.Replace(sample, "1.5", `"1.5"`, 1), strings.Replace(sample, "[pack]", "[Pack]", 1), strings.TrimPrefix(sample, "version = 1"),
	} {
		if got, err := read(t, text); !reflect.DeepEqual(got, want) {
			t.Errorf("%q:\ngot  %+v, %v\nwant %+v", text, got, err, want)
		}
	}
	if got := want.Levels(); !maps.Equal(got, map[string]diag.Severity{"missing-goto-target": 0, "unknown-location": diag.Note}) {
		t.Errorf("levels: %v", got)
	}
}

func TestRefusalsNameTheCause(t *testing.T) {
	for text, want := range map[string]string{
		"\nfail_on = 'error'":                    `schedlint.toml:2:1: unknown setting "fail_on"; did you mean "fail-on"?`,
		"[supplied]\nlocation = []":              `unknown setting "supplied.location"; did you mean "supplied.locations"?`,
		"[pack]\ngame = 'builtin'":               `move "game" above the first [section]`,
		"future = 1\nversion = 2":                "version 1, not 2",
		"with = 'one'":                           `"with" must be a list`,
		"installed = 'yes'":                      `"installed" must be true or false`,
		"[rules]\nunknown-location = false":      `"rules" must be a [section]`,
		"[rules]\nunknown-locaton = 'off'":       `did you mean "unknown-location"?`,
		"[rules]\nunknown-location = 'no'":       "error, warning, note or off",
		"fail-on = 'always'":                     "error, warning or never",
		"format = 'pdf'":                         `"pdf"`,
		"game-version = 1.60":                    "1.6 or 1.5",
		`game = "C:\Games"`:                      "single quotes",
		`with = ["mods\new"]`:                    "single quotes",
		"report = ['../report.md']":              "outside",
		"report = ['/report.md']":                "outside",
		"report = ['CON.md']":                    "Windows",
		"game = 'a'\ngame = 'b'":                 "game",
		"#" + strings.Repeat(" ", maxSize):       "limit",
		"with = " + strings.Repeat("[", 100_000): "schedlint.toml",
	} {
		if _, err := read(t, text); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%.40q: got %v, want %q", text, err, want)
		}
	}
}

func TestReportCannotLeaveThroughALink(t *testing.T) {
	testenv.InFolder(t, map[string]string{"repo/" + FileName: "report = ['out/a.md']"})
	testenv.Symlink(t, "..", "repo/out")
	if _, err := Read(input.Real{}, "repo/"+FileName, nil); err == nil || !strings.Contains(err.Error(), "outside") {
		t.Errorf("got %v", err)
	}
}

func TestFind(t *testing.T) {
	testenv.InFolder(t, map[string]string{"a/" + FileName: "", "a/pack/content.json": "", "b/" + FileName: "", "c/content.json": ""})
	for paths, want := range map[string]string{
		"a/pack/content.json": "[{a/schedlint.toml [a/pack/content.json]}]",
		"c/content.json":      "[{ [c/content.json]}]",
		"c b a/pack a":        "[{a/schedlint.toml [a/pack a]} {b/schedlint.toml [b]} { [c]}]",
	} {
		if got := fmt.Sprint(Find(input.Real{}, strings.Fields(paths))); got != want {
			t.Errorf("%s: got %s", paths, got)
		}
	}
}

func FuzzDecode(f *testing.F) {
	f.Add(sample)
	f.Add("[[rules]]\na.b = {c = 1}")
	f.Fuzz(func(t *testing.T, text string) {
		if _, err := decode(&source.File{Path: FileName, Text: text}); err != nil && !strings.HasPrefix(err.Error(), FileName) {
			t.Errorf("the error does not name the file: %v", err)
		}
	})
}
