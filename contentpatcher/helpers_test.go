package contentpatcher

import (
	"fmt"
	"strings"
	"testing"
	"testing/fstest"
)

// files maps paths to contents, in which ' stands for a double quote.
type files map[string]string

func (f files) fs() fstest.MapFS {
	fsys := fstest.MapFS{}
	for name, text := range f {
		fsys[name] = &fstest.MapFile{Data: []byte(strings.ReplaceAll(text, "'", `"`))}
	}
	return fsys
}

func packManifest(id, more string) string {
	return fmt.Sprintf(`{'Name':'%s', 'UniqueID':'%[1]s', 'Version':'1.0.0', 'ContentPackFor':{'UniqueID':'%s'}, %s}`, id, FrameworkID, more)
}

func findMods(tb testing.TB, f files, installed bool) []*Mod {
	tb.Helper()
	mods, err := FindMods(f.fs(), "", installed)
	if err != nil {
		tb.Fatal(err)
	}
	return mods
}

// testMod is a pack that requires the mod Needed.Mod and may use Optional.Mod.
func testMod(tb testing.TB, content string, more files) *Mod {
	tb.Helper()
	f := files{
		"manifest.json": packManifest("Test.Pack", `'Dependencies':[{'UniqueID':'Needed.Mod'}, {'UniqueID':'Optional.Mod', 'IsRequired':false}]`),
		"content.json":  content,
	}
	for name, text := range more {
		f[name] = text
	}
	return findMods(tb, f, false)[0]
}

func openPack(tb testing.TB, content string, more files) *Pack {
	tb.Helper()
	pack, problems := Open(testMod(tb, content, more), false)
	if len(problems) > 0 {
		tb.Fatalf("unexpected problems: %s", describe(problems))
	}
	return pack
}

// edit is the start of a patch that is valid until more is added.
const edit = `'Action':'EditData', 'Target':'A', 'Entries':{'k':'v'}, `

func content(format, root, patch string) string {
	return fmt.Sprintf(`{'Format':'%s', %s 'Changes':[{%s}]}`, format, root, patch)
}

func readBody(tb testing.TB, format, root, patch string) *Body {
	tb.Helper()
	body, problem := openPack(tb, content(format, root, patch), nil).Patches[0].Read(Scope{})
	if problem != nil {
		tb.Fatalf("unexpected problem: %s", problem.Message)
	}
	return body
}

// describe gives each problem as its kind and the text that it points at.
func describe(problems []Problem) string {
	var lines []string
	for _, p := range problems {
		lines = append(lines, fmt.Sprintf("%s @ %s", p.Kind, strings.ReplaceAll(p.Span.Content(), `"`, "'")))
	}
	return strings.Join(lines, "; ")
}

func expectProblems(t *testing.T, problems []Problem, want, suggestion string) {
	t.Helper()
	if got := describe(problems); got != want {
		t.Fatalf("got %q, want %q\n%+v", got, want, problems)
	}
	for _, p := range problems {
		if p.Span.IsZero() || p.Mod == nil || p.Message == "" || p.Suggestion == "" {
			t.Errorf("incomplete problem: %+v", p)
		}
	}
	if suggestion != "" && !strings.Contains(problems[0].Suggestion, suggestion) {
		t.Errorf("suggestion %q lacks %q", problems[0].Suggestion, suggestion)
	}
}

func expectPrinted(t *testing.T, got any, want string) {
	t.Helper()
	if text := fmt.Sprint(got); text != want {
		t.Errorf("got %s, want %s", text, want)
	}
}
