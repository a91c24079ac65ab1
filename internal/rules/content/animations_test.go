package content_test

import (
	"testing"

	"schedlint/internal/testing/ruletest"
)

func TestAnimations(t *testing.T) {
	ruletest.RunCases(t, []ruletest.Case{
		{Name: "the game's", Schedule: ruletest.Playing("abigail_sleep")},
		{Name: "built in", Schedule: ruletest.Playing("change_beach")},
		{Name: "wrong case", Schedule: ruletest.Playing("Abigail_Sleep"), Want: []string{"error unknown-animation Abigail_Sleep"}},
		{Name: "without its number", Schedule: ruletest.Playing("wren_dig"), Changes: ruletest.Animations(`"wren_dig1": "1/2/1", "wren_dig2": "1/2/1"`), Want: []string{"error unknown-animation wren_dig"}, Says: []string{`"wren_dig1" or "wren_dig2"`}},
		{Name: "unused at time 0", Schedule: `"spring": "0 Town 40 66 2 nothing"`, Want: []string{"warning dropped-at-time-zero nothing"}},
		{Name: "malformed", Schedule: ruletest.Playing("wren_dig"), Changes: ruletest.Animations(`"wren_dig": "1/2 x/1"`), Want: []string{"error malformed-animation x"}},
		{
			Name: "a bad option", Schedule: ruletest.Playing("wren_dig"), Changes: ruletest.Animations(`"wren_dig": "1/2/1//offset 0"`),
			Want: []string{"error malformed-animation offset 0"}, Says: []string{"complete the option"},
		},
		{Name: "malformed and unplayed", Changes: ruletest.Animations(`"wren_dig": "1/2 x/1"`), Want: []string{"note malformed-animation x"}},
		{Name: "played by bed", Schedule: `"spring": "2200 bed"`, Changes: ruletest.Animations(`"wren_sleep": "1/x/1"`), Want: []string{"error malformed-animation x"}},
		{
			Name: "its own line overrides the stop's", Schedule: ruletest.Playing(`wren_dig \"Strings\\schedules\\Wren:unused\"`),
			Changes: ruletest.Animations(`"wren_dig": "1/2/1/Strings\\schedules\\Wren:dig"`), Want: []string{"error missing-dialogue-key dig"},
		},
		{Name: "square with one size", Schedule: ruletest.Playing("square_3"), Want: []string{"error malformed-square square_3"}},
		{Name: "square inside a name", Schedule: ruletest.Playing("town_square_dance"), Changes: ruletest.Animations(`"town_square_dance": "1/2/1"`), Want: []string{"error malformed-square town_square_dance"}},
	})
}
