package script_test

import (
	"testing"

	"schedlint/internal/testing/ruletest"
)

func TestMisreadStops(t *testing.T) {
	ruletest.RunCases(t, []ruletest.Case{
		{Name: "missing slash", Schedule: `"spring": "900 Town 40 66 2 1300 Beach 36 14 2"`, Want: []string{"error swallowed-stop 1300"}},
		{Name: "missing slash with no facing", Schedule: `"spring": "900 Town 40 66 2200 bed"`, Want: []string{"error swallowed-stop 2200"}},
		{Name: "missing slash after bed", Schedule: `"spring": "900 bed a1300 Town 40 66"`, Want: []string{"error swallowed-stop a1300"}},
		{Name: "missing slash after dialogue", Schedule: `"spring": "900 Town 40 66 2 \"silent\" 1300 41 66"`, Want: []string{"error swallowed-stop 1300"}, Says: []string{"garbled"}},
		{Name: "repeated time", Schedule: `"spring": "1030 Town 1030 40 66 2"`, Want: []string{"error misplaced-field 1030"}},
		{Name: "location after the tile", Schedule: `"spring": "900 Town 40 66 2/1600 41 66 2 Saloon"`, Want: []string{"error misplaced-field Saloon"}},
		{Name: "facing as a word", Schedule: `"spring": "900 Town 40 66 left"`, Want: []string{"warning misplaced-field left"}, Says: []string{"write 3"}},
		{Name: "number after bed", Schedule: `"spring": "900 Town 40 66/2200 bed 2"`, Want: []string{"warning misplaced-field 2"}},
		{Name: "no space before the quote", Schedule: `"spring": "900 Town 40 66 2\"silent\""`, Want: []string{`error misplaced-field 2\"silent\"`}},
		{Name: "animation after the dialogue", Schedule: `"spring": "900 Town 40 66 2 \"silent\" square_2_2"`, Want: []string{"error misplaced-field square_2_2"}},
		{Name: "leftover words", Schedule: `"spring": "900 Town 40 66 2 square_2_2 then rest"`, Want: []string{"warning misplaced-field then rest"}},
		{Name: "odd facing", Schedule: `"spring": "900 Town 40 66 11"`, Want: []string{"note odd-facing 11"}},
		{Name: "no closing quote", Schedule: `"spring": "900 Town 40 66 2 \"silent/1300 Town 41 66"`},
		{Name: "command word in a name", Schedule: `"spring": "900 Town 40 66 2 \"Strings\\schedules\\Wren:MAILBOX\"/1000 Town 41 66/1100 Town 42 66"`, Want: []string{"error accidental-command MAIL"}},
	})
}
