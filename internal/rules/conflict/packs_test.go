package conflict_test

import (
	"fmt"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"schedlint/internal/check"
	"schedlint/internal/format/source"
	"schedlint/internal/game"
	"schedlint/internal/model/merge"
	"schedlint/internal/result"
	"schedlint/internal/result/diag"
	"schedlint/internal/rules/conflict"
	"schedlint/internal/testing/packtest"
	"schedlint/internal/testing/ruletest"
	"schedlint/internal/testing/testenv"
	"schedlint/internal/workspace/input"
	"schedlint/schedule"
)

func conflictsIn(t *testing.T, paths ...string) []diag.Finding {
	t.Helper()
	set, err := input.Request{Disk: input.Real{}, Paths: paths}.Load(t.Context())
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(set.Close)
	r := ruletest.Check(check.Input{Input: merge.Input{Mods: set.Mods, Game: game.Builtin(schedule.V16)}})
	return slices.DeleteFunc(r.Findings, func(f diag.Finding) bool { return !result.IsConflict(&f) })
}

// placesOf gives a finding's places as file:line.
func placesOf(f diag.Finding) []string {
	spans := []source.Span{f.Span}
	for _, related := range f.Related {
		spans = append(spans, related.Span)
	}
	var places []string
	for _, span := range spans {
		places = append(places, fmt.Sprintf("%s:%d", filepath.Base(span.Path()), span.From().Line))
	}
	return places
}

func TestConflictsIgnoreTheOrderOfPaths(t *testing.T) {
	paths, err := filepath.Glob(testenv.Fixture(t, "bugs/conflict-same-key/broken/*"))
	if err != nil || len(paths) != 3 {
		t.Fatalf("want three packs, got %v, %v", paths, err)
	}
	var reports []string
	for _, order := range [][3]int{{0, 1, 2}, {0, 2, 1}, {1, 0, 2}, {1, 2, 0}, {2, 0, 1}, {2, 1, 0}} {
		for _, f := range conflictsIn(t, paths[order[0]], paths[order[1]], paths[order[2]]) {
			reports = append(reports, fmt.Sprint(f.Pack, placesOf(f), f.Message, f.Effect, f.Suggestion, f.Witness))
		}
	}
	if len(reports) != 6 || len(slices.Compact(slices.Clone(reports))) != 1 {
		t.Errorf("want one and the same conflict each time, got\n%s", strings.Join(reports, "\n"))
	}
}

func TestOverlapsOfTwoRealOverhauls(t *testing.T) {
	findings := conflictsIn(t, testenv.Shared(t, "packs/pj"), testenv.Shared(t, "packs/sve"))
	for _, overlap := range [][2]string{
		{"Schedules.json:168", "communityday.json:2449"},
		{"Schedules.json:206", "Harvey.json:60"},
		{"Schedules.json:215", "Harvey.json:59"},
		{"Schedules.json:243", "Marnie.json:58"},
		{"Schedules.json:262", "Jas.json:69"},
		{"Schedules.json:274", "Pierre.json:61"},
	} {
		if !slices.ContainsFunc(findings, func(f diag.Finding) bool {
			places := placesOf(f)
			return f.Rule == "conflict-same-key" && f.Severity == diag.Note && strings.Contains(f.Message, "dependency") &&
				slices.Contains(places, overlap[0]) && slices.Contains(places, overlap[1])
		}) {
			t.Errorf("no deliberate override has both of %v", overlap)
		}
	}
}

// BenchmarkConflicts times the conflict rules alone on a Mods folder in which each pack adds an NPC and every tenth edits the next one's.
func BenchmarkConflicts(b *testing.B) {
	for _, count := range []int{500, 2000} {
		packs := make([]packtest.Pack, count)
		for i := range packs {
			name := fmt.Sprint("Npc", i)
			packs[i] = mod("Test."+name, packtest.NPC(name),
				packtest.Edit("Data/animationDescriptions", `"`+name+`_read": "1/1/1"`),
				packtest.Edit(merge.SchedulesFolder+name, `"spring": "900 Town 40 66 2 `+name+`_read", "Wed": `+ruletest.OnBeach))
			if i%10 == 0 {
				packs[i].Changes = append(packs[i].Changes, packtest.Edit(fmt.Sprint(merge.SchedulesFolder, "Npc", i+1), `"spring": `+ruletest.InForest+`, "fall_Wed": `+ruletest.InForest))
			}
		}
		p := check.Run(check.Input{Input: merge.Input{Mods: packtest.Mods(b, packs...), Game: game.Builtin(schedule.V16), Installed: true}}, nil)
		b.Run(fmt.Sprint(count), func(b *testing.B) {
			for b.Loop() {
				p.Apply([]*check.Rule{conflict.SameKey, conflict.HiddenKey, conflict.SameNPC, conflict.DiscardedLoad, conflict.ExclusiveLoad})
			}
		})
	}
}
