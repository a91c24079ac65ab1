package rules_test

import (
	"testing"

	"schedlint/internal/testing/packtest"
	"schedlint/internal/testing/ruletest"
)

// These are slips that planting faults in real packs showed to be easy to miss.
func TestSlipsThatNothingExcuses(t *testing.T) {
	needsUnseen := packtest.Pack{Manifest: `"Dependencies": [{ "UniqueID": "Some.Maps" }]`}
	weather := func(name string) []string {
		return []string{packtest.Edit(ruletest.WrenSchedule, `"Mon": "900 Town 41 66"`, packtest.When(`"Weather": "Wind, `+name+`"`))}
	}
	const sound = `"spring": "900 Town 40 66"`
	ruletest.RunCases(t, []ruletest.Case{
		{Name: "a letter dropped from Sun", Schedule: sound, Changes: weather("Sn"), Want: []string{"warning misspelt-condition Sn"}},
		{Name: "letters swapped in Sun", Schedule: sound, Changes: weather("uSn"), Want: []string{"warning misspelt-condition uSn"}},
		{Name: "a mod's own weather", Schedule: sound, Changes: weather("Fog")},
		{Name: "far off any map", First: needsUnseen, Schedule: `"spring": "900 Town 400 66"`, Want: []string{"warning unreachable-tile 400 66"}},
		{Name: "on a map that a mod may widen", First: needsUnseen, Schedule: `"spring": "900 Town 150 66"`, Want: []string{"warning unreachable-tile 150 66"}},
		{Name: "where no NPC may go", First: needsUnseen, Schedule: `"spring": "900 Backwoods 20 20"`, Want: []string{"error no-route Backwoods"}},
		{
			Name: "a broken branch", Schedule: sound + `, "Mon": "MAIL a/GOTO spring/9:00 Town 40 66"`,
			Want: []string{"error script-syntax 9:00"}, Says: []string{"with the flag a"},
		},
	})
}
