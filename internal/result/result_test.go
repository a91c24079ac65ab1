package result

import (
	"reflect"
	"testing"

	"schedlint/internal/result/diag"
)

func TestChange(t *testing.T) {
	write := func(action Action, survives Survival) Write { return Write{Action: action, Survives: survives} }
	for name, c := range map[string]struct {
		writes []Write
		want   Change
	}{
		"left alone":                {[]Write{write(Base, Always)}, Unchanged},
		"new":                       {[]Write{write(Edit, Always)}, Added},
		"overwritten on some days":  {[]Write{write(Base, Sometimes), write(Edit, Always)}, Replaced},
		"discarded by a Load":       {[]Write{write(Base, Never)}, Removed},
		"deleted":                   {[]Write{write(Base, Sometimes), write(Delete, Always)}, Removed},
		"deleted and written again": {[]Write{write(Base, Never), write(Delete, Never), write(Edit, Always)}, Replaced},
		"added and then deleted":    {[]Write{write(Load, Never), write(Delete, Always)}, Removed},
		"deleted, but never there":  {[]Write{write(Delete, Always)}, Unchanged},
		"patch that never applies":  {[]Write{write(Base, Always), write(Edit, Never)}, Unchanged},
	} {
		if got := (Entry{Writes: c.writes}).Change(); got != c.want {
			t.Errorf("%s: got %s, want %s", name, got, c.want)
		}
	}
}

func TestRivalriesPairModsInLoadOrder(t *testing.T) {
	r := Result{
		Packs: []Pack{{ID: "z"}, {ID: "a"}, {ID: "m"}},
		Findings: []diag.Finding{
			{Rule: "conflict-key", Pack: "a", NPC: "Sam", Related: []diag.Related{{Pack: "z"}, {Pack: "z"}, {Pack: "a"}, {}, {Pack: "m"}}},
			{Rule: "goto-loop", Pack: "z", NPC: "Gus", Related: []diag.Related{{Pack: "m"}}},
			{Rule: "conflict-load", Pack: "z", NPC: "Alex", Related: []diag.Related{{Pack: "a"}}},
		},
	}
	want := []Rivalry{{"z", "a", []string{"Alex", "Sam"}, []int{0, 2}}, {"a", "m", []string{"Sam"}, []int{0}}}
	if got := r.Rivalries(); !reflect.DeepEqual(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}
