package report

import (
	"fmt"
	"strings"
	"testing"

	"schedlint/internal/result"
	"schedlint/internal/result/diag"
)

func TestALargeFolderOpensWithVillagersAndMods(t *testing.T) {
	r := &result.Result{Findings: []diag.Finding{
		{Severity: diag.Error, Pack: "id2", NPC: "Sam", Related: []diag.Related{{NPC: "Wren"}}},
		{Severity: diag.Warning, Pack: "id1", NPC: "Abigail"},
		{Severity: diag.Warning, Pack: "id1", NPC: "Sam"},
		{Severity: diag.Note, Pack: "id3", NPC: "Penny", Message: "a harmless thing"},
	}}
	text := func(packs int, o Options) string {
		r.Packs = nil
		for i := range packs {
			r.Packs = append(r.Packs, result.Pack{ID: fmt.Sprint("id", i), Name: fmt.Sprint("Mod ", i), Checked: true})
		}
		var out strings.Builder
		if err := Write(&out, Text, r, o); err != nil {
			t.Fatal(err)
		}
		return out.String()
	}
	const want = `Villagers who are affected:
  Sam: 1 error, 1 warning (Mod 2, Mod 1)
  Wren: 1 error (Mod 2)
  With warnings only: Abigail

Mods at fault:
  Mod 2: 1 error (Sam, Wren)
  With warnings only: Mod 1
`
	if got := text(largeFolder, Options{}); !strings.HasPrefix(got, want) || strings.Contains(got, "a harmless thing") || !strings.Contains(got, "1 note not shown") {
		t.Errorf("got:\n%s", got)
	}
	if got := text(largeFolder, Options{Notes: true}); !strings.Contains(got, "a harmless thing") {
		t.Errorf("with notes, got:\n%s", got)
	}
	if got := text(largeFolder-1, Options{}); strings.Contains(got, "Mods at fault") || !strings.Contains(got, "a harmless thing") {
		t.Errorf("for a few packs, got:\n%s", got)
	}
}

func TestTheNameOfAnNPCInFocusStaysText(t *testing.T) {
	for _, format := range []Format{HTML, Markdown} {
		var out strings.Builder
		if err := Write(&out, format, &result.Result{NPCs: []string{"<img src=x>"}}, Options{}); err != nil || strings.Contains(out.String(), " for <img") {
			t.Errorf("%s: the name is markup, or %v", format, err)
		}
	}
}
