package check

import (
	"testing"

	"schedlint/internal/testing/packtest"
)

func playing(animation string) string { return `"spring": "900 Town 40 66 2 ` + animation + `"` }

func animations(entries string, fields ...string) []string {
	return []string{packtest.Edit("Data/animationDescriptions", entries, fields...)}
}

func TestAnimations(t *testing.T) {
	runCases(t, []ruleCase{
		{name: "the game's", schedule: playing("abigail_sleep")},
		{name: "built in", schedule: playing("change_beach")},
		{name: "wrong case", schedule: playing("Abigail_Sleep"), want: []string{"error unknown-animation Abigail_Sleep"}},
		{name: "without its number", schedule: playing("wren_dig"), changes: animations(`"wren_dig1": "1/2/1", "wren_dig2": "1/2/1"`), want: []string{"error unknown-animation wren_dig"}, says: []string{`"wren_dig1" or "wren_dig2"`}},
		{name: "unused at time 0", schedule: `"spring": "0 Town 40 66 2 nothing"`},
		{name: "malformed", schedule: playing("wren_dig"), changes: animations(`"wren_dig": "1/2 x/1"`), want: []string{"error malformed-animation x"}},
		{
			name: "a bad option", schedule: playing("wren_dig"), changes: animations(`"wren_dig": "1/2/1//offset 0"`),
			want: []string{"error malformed-animation offset 0"}, says: []string{"complete the option"},
		},
		{name: "malformed and unplayed", changes: animations(`"wren_dig": "1/2 x/1"`), want: []string{"note malformed-animation x"}},
		{name: "played by bed", schedule: `"spring": "2200 bed"`, changes: animations(`"wren_sleep": "1/x/1"`), want: []string{"error malformed-animation x"}},
		{
			name: "its own line overrides the stop's", schedule: playing(`wren_dig \"Strings\\schedules\\Wren:unused\"`),
			changes: animations(`"wren_dig": "1/2/1/Strings\\schedules\\Wren:dig"`), want: []string{"error missing-dialogue-key dig"},
		},
		{name: "square with one size", schedule: playing("square_3"), want: []string{"error malformed-square square_3"}},
		{name: "square inside a name", schedule: playing("town_square_dance"), changes: animations(`"town_square_dance": "1/2/1"`), want: []string{"error malformed-square town_square_dance"}},
	})
}
