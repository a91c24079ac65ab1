package check

import "testing"

func TestMisreadStops(t *testing.T) {
	runCases(t, []ruleCase{
		{name: "missing slash", schedule: `"spring": "900 Town 40 66 2 1300 Beach 36 14 2"`, want: []string{"error swallowed-stop 1300"}},
		{name: "missing slash with no facing", schedule: `"spring": "900 Town 40 66 2200 bed"`, want: []string{"error swallowed-stop 2200"}},
		{name: "missing slash after bed", schedule: `"spring": "900 bed a1300 Town 40 66"`, want: []string{"error swallowed-stop a1300"}},
		{name: "missing slash after dialogue", schedule: `"spring": "900 Town 40 66 2 \"silent\" 1300 41 66"`, want: []string{"error swallowed-stop 1300"}, says: []string{"garbled"}},
		{name: "repeated time", schedule: `"spring": "1030 Town 1030 40 66 2"`, want: []string{"error misplaced-field 1030"}},
		{name: "location after the tile", schedule: `"spring": "900 Town 40 66 2/1600 41 66 2 Saloon"`, want: []string{"error misplaced-field Saloon"}},
		{name: "facing as a word", schedule: `"spring": "900 Town 40 66 left"`, want: []string{"warning misplaced-field left"}, says: []string{"write 3"}},
		{name: "number after bed", schedule: `"spring": "900 Town 40 66/2200 bed 2"`, want: []string{"warning misplaced-field 2"}},
		{name: "no space before the quote", schedule: `"spring": "900 Town 40 66 2\"silent\""`, want: []string{`error misplaced-field 2\"silent\"`}},
		{name: "animation after the dialogue", schedule: `"spring": "900 Town 40 66 2 \"silent\" square_2_2"`, want: []string{"error misplaced-field square_2_2"}},
		{name: "leftover words", schedule: `"spring": "900 Town 40 66 2 square_2_2 then rest"`, want: []string{"warning misplaced-field then rest"}},
		{name: "odd facing", schedule: `"spring": "900 Town 40 66 11"`, want: []string{"note odd-facing 11"}},
		{name: "no closing quote", schedule: `"spring": "900 Town 40 66 2 \"silent/1300 Town 41 66"`},
		{name: "command word in a name", schedule: `"spring": "900 Town 40 66 2 \"Strings\\schedules\\Wren:MAILBOX\"/1000 Town 41 66/1100 Town 42 66"`, want: []string{"error accidental-command MAIL"}},
	})
}
