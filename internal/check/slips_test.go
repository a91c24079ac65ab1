package check

import (
	"testing"

	"schedlint/internal/testing/packtest"
)

// These are slips that planting faults in real packs showed to be easy to miss.
func TestSlipsThatNothingExcuses(t *testing.T) {
	needsUnseen := packtest.Pack{Manifest: `"Dependencies": [{ "UniqueID": "Some.Maps" }]`}
	weather := func(name string) []string {
		return []string{packtest.Edit(wrenSchedule, `"Mon": "900 Town 41 66"`, packtest.When(`"Weather": "Wind, `+name+`"`))}
	}
	const sound = `"spring": "900 Town 40 66"`
	runCases(t, []ruleCase{
		{name: "a letter dropped from Sun", schedule: sound, changes: weather("Sn"), want: []string{"warning misspelt-condition Sn"}},
		{name: "letters swapped in Sun", schedule: sound, changes: weather("uSn"), want: []string{"warning misspelt-condition uSn"}},
		{name: "a mod's own weather", schedule: sound, changes: weather("Fog")},
		{name: "far off any map", first: needsUnseen, schedule: `"spring": "900 Town 400 66"`, want: []string{"warning unreachable-tile 400 66"}},
		{name: "on a map that a mod may widen", first: needsUnseen, schedule: `"spring": "900 Town 150 66"`, want: []string{"unverified absent-mod Town"}},
		{name: "where no NPC may go", first: needsUnseen, schedule: `"spring": "900 Backwoods 20 20"`, want: []string{"error no-route Backwoods"}},
		{
			name: "a broken branch", schedule: sound + `, "Mon": "MAIL a/GOTO spring/9:00 Town 40 66"`,
			want: []string{"error script-syntax 9:00"}, says: []string{"with the flag a"},
		},
	})
}
