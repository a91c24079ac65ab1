package report

import (
	"os/exec"
	"regexp"
	"runtime"
	"strings"
	"testing"
	"unicode/utf8"

	"schedlint/internal/format/source"
	"schedlint/internal/result"
)

func TestUnderline(t *testing.T) {
	for _, c := range []struct{ text, mark, line, underline string }{
		{"a 日本 bad c", "bad", "1 | a 日本 bad c", "  |        ^~~"},
		{"e\u0301 日本", "日本", "1 | e\u0301 日本", "  |   ^~~~"},
		{"\t\x1b bad", "bad", `1 |   \u001b bad`, "  |          ^~~"},
		{"a\r\nb {\r\n}", "{\r\n}", "2 | b {", "  |   ^"},
		{"a\r\nb", "\nb", "1 | a", "  |  ^"},
		{"", "", "1 | ", "  | ^"},
	} {
		line, underline := newExcerpt(spanOf(&source.File{Text: c.text}, c.mark)).lines(unpainted, unpainted)
		if line != c.line || underline != c.underline {
			t.Errorf("%q: got\n%s\n%s", c.text, line, underline)
		}
	}
}

func TestLongLinesAreCutAroundTheSpan(t *testing.T) {
	sizes := []int{0, 1, 30, 49, 50, 70, 71, 99, 3000}
	for _, before := range sizes {
		for _, marked := range sizes {
			for _, after := range sizes {
				file := &source.File{Text: strings.Repeat("é", before) + strings.Repeat("x", marked) + strings.Repeat("ü", after)}
				e := newExcerpt(source.Span{File: file, Start: 2 * before, End: 2*before + marked})
				shown := e.Before + e.Marked + e.After
				fits := before+marked+after <= excerptWidth && marked <= excerptMark
				if utf8.RuneCountInString(shown) > excerptWidth || fits != (shown == file.Text) || fits == strings.Contains(shown, ellipsis) ||
					strings.Count(e.Marked, "x") < min(marked, excerptMark-1) {
					t.Errorf("%d, %d, %d: got %+v", before, marked, after, e)
				}
			}
		}
	}
}

func TestColorAddsOnlyColor(t *testing.T) {
	t.Setenv("NO_COLOR", "1") // the caller has decided already
	plain, colored := render(t, Text, sample(), Options{}), render(t, Text, sample(), Options{Color: true})
	if plain == colored || regexp.MustCompile("\x1b\\[[0-9;]*m").ReplaceAllString(colored, "") != plain {
		t.Errorf("got %q", colored)
	}
}

func TestCleanSummaryNamesTheGameData(t *testing.T) {
	r := &result.Result{Game: result.Game{Version: "1.5", Source: "game/Content"}, Packs: []result.Pack{{Checked: true}}}
	const want = "No problems found in 1 pack.\nNo schedule stops to check.\nGame data: Stardew Valley 1.5, from game/Content.\n"
	if got := render(t, Text, r, Options{}); got != want {
		t.Errorf("got %q", got)
	}
}

func TestShellReadsAWordBackUnchanged(t *testing.T) {
	if runtime.GOOS == "windows" {
		t.Skip("needs a POSIX shell")
	}
	for _, word := range []string{"Day=2", "a=b,c", "Query: 1 != 2=true", "it's=$HOME", `a="b" \ 'c' ’`, "`echo x`=$(echo y)", "a=* ~ ;&|<>#!x"} {
		out, err := exec.Command("sh", "-c", "printf '%s\\n' "+shellWord(word)).Output()
		if err != nil || string(out) != word+"\n" {
			t.Errorf("%s came back as %q (%v)", shellWord(word), out, err)
		}
	}
}
