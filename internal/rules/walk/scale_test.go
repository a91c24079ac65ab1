package walk_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"schedlint/internal/result"
	"schedlint/internal/result/diag"
	"schedlint/internal/rules"
	"schedlint/internal/testing/packtest"
	"schedlint/internal/testing/ruletest"
	"schedlint/internal/view/summary"
)

func TestTokensInATileAction(t *testing.T) {
	const sealed = `"spring": "900 Hut 7 2"`
	action := func(value string) []string {
		return []string{editTile("Maps/Hut", 0, 0, `"SetProperties": { "Action": "`+value+`" }`)}
	}
	draws := strings.Repeat("{{Random: a, b |key=#}}", 12)
	for i := range 12 {
		draws = strings.Replace(draws, "#", fmt.Sprint(i), 1)
	}
	fault := []string{"error unreachable-tile 7 2"}
	inHut(t, []ruletest.Case{
		{Name: "one that cannot be computed, in a sign", Schedule: sealed, Changes: action("Message {{PlayerName}}"), Want: fault},
		{Name: "too many forms of a sign", Schedule: sealed, Changes: action("Message " + draws), Want: fault},
		{Name: "in a warp", Schedule: sealed, Changes: action("Warp 1 1 {{PlayerName}}"), Want: []string{"unverified computed-value Maps/Hut"}},
		{Name: "in the first word", Schedule: sealed, Changes: action("Locked{{PlayerName}} 1 1 Town"), Want: []string{"unverified computed-value Maps/Hut"}},
	})
}

func villagers(count int, changes func(i int, schedule string) []string) (packs []packtest.Pack) {
	for i := range count {
		name := fmt.Sprint("Villager", i)
		packs = append(packs, packtest.Pack{ID: "Test." + name, Changes: append([]string{packtest.NPC(name)}, changes(i, "Characters/schedules/"+name)...)})
	}
	return packs
}

func checkAll(t *testing.T, c ruletest.Case) *result.Result {
	t.Helper()
	return summary.Of(rules.Run(c.Input(t)), false)
}

func TestOneWallAmongManyMapPatchesIsBlamed(t *testing.T) {
	packs := villagers(40, func(i int, schedule string) []string {
		return []string{packtest.Edit(schedule, fmt.Sprintf(`"spring": "%d00 Hut 2 1/%d30 Hut 2 4"`, 7+i/4, 7+i/4)), editTile("Maps/Hut", i%9, 0, putWall)}
	})
	wall := packtest.Pack{ID: "Test.Wall", Changes: []string{editTile("Maps/Hut", 1, 3, putWall), editTile("Maps/Hut", 2, 3, putWall), editTile("Maps/Hut", 3, 3, putWall)}}
	r := checkAll(t, ruletest.Case{First: hut(hutDrawing, hutExit), Changes: []string{intoHut}, Others: append(packs, wall), Installed: true})
	errors := slices.DeleteFunc(r.Findings, func(f diag.Finding) bool { return f.Severity != diag.Error })
	if len(errors) != 1 || errors[0].Pack != wall.ID || len(errors[0].Related) < len(packs) {
		t.Errorf("want one error in %s that names every walk, got %v", wall.ID, ruletest.Summarise(&result.Result{Findings: errors}))
	}
}

func TestStopsPastTheLimitOnOneTileAreUnverified(t *testing.T) {
	// No two are there at one stage of the story.
	packs := villagers(128, func(i int, schedule string) []string {
		var stage []string
		for bit := range 7 {
			stage = append(stage, fmt.Sprintf(`"HasSeenEvent |contains=%d": %t`, 9000+bit, i>>bit&1 == 1))
		}
		return []string{packtest.Edit(schedule, `"spring": "900 Town 40 66"`, packtest.When(strings.Join(stage, ", ")))}
	})
	r := checkAll(t, ruletest.Case{Schedule: `"spring": "900 Town 30 66/1000 Nowhere 1 1"`, Others: packs})
	lines := ruletest.Summarise(r)
	if !slices.Contains(lines, "unverified limit Town") || !slices.Contains(lines, "error unknown-location Nowhere") {
		t.Errorf("want the tile unverified and the rest of the report, got %v", slices.Compact(lines))
	}
}
