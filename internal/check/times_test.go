package check

import (
	"testing"

	"schedlint/internal/testing/packtest"
)

func TestTimes(t *testing.T) {
	runCases(t, []ruleCase{
		{name: "edges of the day", schedule: `"spring": "610 Town 40 66/2600 Town 41 66"`},
		{name: "not a multiple of ten", schedule: `"spring": "905 Town 40 66"`, want: []string{"error time-never-reached 905"}},
		{name: "twelve-hour clock", schedule: `"spring": "900 Town 40 66/300 Town 41 66"`, want: []string{"error time-never-reached 300"}, says: []string{"1500"}},
		{name: "extra zero", schedule: `"spring": "16000 Town 40 66"`, want: []string{"error time-never-reached 16000"}, says: []string{"did you mean 1600?"}},
		{name: "six o'clock", schedule: `"spring": "600 Town 40 66"`, want: []string{"warning time-never-reached 600"}},
		{name: "six o'clock twice is one cause", schedule: `"spring": "600 Town 40 66", "Mon": "600 Town 41 66"`, want: []string{"warning time-never-reached 600"}},
		{
			name: "six o'clock before a 610 stop", schedule: `"spring": "600 Town 40 66/610 Town 41 66"`,
			want: []string{"warning time-never-reached 600"}, says: []string{"already has a 610 stop, remove the 600 stop"},
		},
		{name: "a600 fires", schedule: `"spring": "a600 Town 40 66"`},
		{name: "parked NPC", schedule: `"spring": "0 Town 40 66/400 Town 41 66", "rain": "0 Town 40 66/400 Town 41 66"`, want: []string{"warning time-never-reached 400"}},
		{name: "same time twice", schedule: `"spring": "900 Town 40 66/0900 Town 41 66"`, want: []string{"error duplicate-time 0900"}},
		{name: "arrival no later than the stop before", schedule: `"spring": "1200 Town 40 66/a1200 Town 41 66"`, want: []string{"error duplicate-time a1200"}},
		{name: "leaving on arrival", schedule: `"spring": "a1200 Beach 36 14/1200 Town 41 66"`},
		{name: "backwards", schedule: `"spring": "1700 Town 40 66/1400 Town 41 66"`, want: []string{"error time-order 1400"}},
		{name: "backwards after an arrival", schedule: `"spring": "a1200 Beach 36 14/1150 Beach 37 14"`, want: []string{"warning time-order 1150"}},
		{
			name: "fault in a script that no day runs", schedule: `"spring": "900 Town 40 66", "Mon": "GOTO spring", "default": "900 Town 40 66/900 Town 41 66"`,
			want: []string{"warning duplicate-time 900"}, says: []string{"no day uses this script"},
		},
		{
			name: "stop appended to a base script whose text is not at hand",
			changes: []string{`{ "Action": "EditData", "Target": "Characters/schedules/Abigail", "TextOperations": [
				{ "Operation": "Append", "Target": ["Entries", "spring"], "Value": "2365 Town 40 66", "Delimiter": "/" }] }`},
			want: []string{"error time-never-reached 2365", "unverified base-text Abigail spring"},
		},
		{
			name: "one cause in many variants", schedule: `"spring": "905 Town {{Random:40,41,42}} 66"`,
			changes: []string{packtest.Edit(wrenSchedule, `"Mon": "GOTO spring"`)}, want: []string{"error time-never-reached 905"},
		},
	})
}
