package script_test

import (
	"testing"

	"schedlint/internal/testing/packtest"
	"schedlint/internal/testing/ruletest"
)

func TestTimes(t *testing.T) {
	ruletest.RunCases(t, []ruletest.Case{
		{Name: "edges of the day", Schedule: `"spring": "610 Town 40 66/2600 Town 41 66"`},
		{Name: "not a multiple of ten", Schedule: `"spring": "905 Town 40 66"`, Want: []string{"error time-never-reached 905"}},
		{Name: "twelve-hour clock", Schedule: `"spring": "900 Town 40 66/300 Town 41 66"`, Want: []string{"error time-never-reached 300"}, Says: []string{"1500"}},
		{Name: "extra zero", Schedule: `"spring": "16000 Town 40 66"`, Want: []string{"error time-never-reached 16000"}, Says: []string{"did you mean 1600?"}},
		{Name: "six o'clock", Schedule: `"spring": "600 Town 40 66"`, Want: []string{"warning time-never-reached 600"}},
		{Name: "six o'clock twice is one cause", Schedule: `"spring": "600 Town 40 66", "Mon": "600 Town 41 66"`, Want: []string{"warning time-never-reached 600"}},
		{
			Name: "six o'clock before a 610 stop", Schedule: `"spring": "600 Town 40 66/610 Town 41 66"`,
			Want: []string{"warning time-never-reached 600"}, Says: []string{"already has a 610 stop, remove the 600 stop"},
		},
		{Name: "a600 fires", Schedule: `"spring": "a600 Town 40 66"`},
		{Name: "parked NPC", Schedule: `"spring": "0 Town 40 66/400 Town 41 66", "rain": "0 Town 40 66/400 Town 41 66"`, Want: []string{"warning time-never-reached 400"}},
		{Name: "same time twice", Schedule: `"spring": "900 Town 40 66/0900 Town 41 66"`, Want: []string{"error duplicate-time 0900"}},
		{Name: "arrival no later than the stop before", Schedule: `"spring": "1200 Town 40 66/a1200 Town 41 66"`, Want: []string{"error duplicate-time a1200"}},
		{Name: "leaving on arrival", Schedule: `"spring": "a1200 Beach 36 14/1200 Town 41 66"`},
		{Name: "backwards", Schedule: `"spring": "1700 Town 40 66/1400 Town 41 66"`, Want: []string{"error time-order 1400"}},
		{Name: "backwards after an arrival", Schedule: `"spring": "a1200 Beach 36 14/1150 Beach 37 14"`, Want: []string{"warning time-order 1150"}},
		{
			Name: "fault in a script that no day runs", Schedule: `"spring": "900 Town 40 66", "Mon": "GOTO spring", "default": "900 Town 40 66/900 Town 41 66"`,
			Want: []string{"warning duplicate-time 900"}, Says: []string{"no day uses this script"},
		},
		{
			Name: "stop appended to a base script whose text is not at hand",
			Changes: []string{`{ "Action": "EditData", "Target": "Characters/schedules/Abigail", "TextOperations": [
				{ "Operation": "Append", "Target": ["Entries", "spring"], "Value": "2365 Town 40 66", "Delimiter": "/" }] }`},
			Want: []string{"error time-never-reached 2365", "unverified base-text Abigail spring"},
		},
		{
			Name: "one cause in many variants", Schedule: `"spring": "905 Town {{Random:40,41,42}} 66"`,
			Changes: []string{packtest.Edit(ruletest.WrenSchedule, `"Mon": "GOTO spring"`)}, Want: []string{"error time-never-reached 905"},
		},
	})
}

func TestLostStopsThatNobodyMisses(t *testing.T) {
	after := func(name, last, want string) ruletest.Case {
		return ruletest.Case{Name: name, Schedule: `"spring": "610 Town 40 66 2 square_1_1/2300 40 66 2 square_2_2/130 ` + last + `"`, Want: []string{want + " time-never-reached 130"}}
	}
	ruletest.RunCases(t, []ruletest.Case{
		after("the same again", "Town 40 66 2 square_2_2", "note"),
		after("an earlier animation", "Town 40 66 2 square_1_1", "warning"),
		after("a new animation", "Town 40 66 2 square_3_3", "error"),
		after("the same tile of another map", "Forest 40 66 2 square_2_2", "error"),
	})
}
