package check

import (
	"testing"

	"schedlint/internal/testing/packtest"
)

func TestIgnoredField(t *testing.T) {
	field := func(text string, want ...string) ruleCase {
		return ruleCase{name: text, schedule: wrenWith(), changes: []string{packtest.Edit(wrenSchedule, `"Mon": `+atSaloon, text)}, want: want}
	}
	runCases(t, []ruleCase{
		field(`"Whne": { "Season": "fall" }`, "warning ignored-field Whne"),
		field(`"Conditions": { "Season": "fall" }`, "warning ignored-field Conditions"),
		field(`"When": "Season: fall"`, "warning ignored-field When"),
		field(`"Season": "fall"`, "warning ignored-field Season"),
		field(`"Tue": `+aboutTown, "warning ignored-field Tue"),
		field(`"Colour": "red"`, "note ignored-field Colour"),
		field(`"when": { "Season": "fall" }`),
		field(`"//": "Mondays"`),
		{name: "on an include", schedule: wrenWith(), first: fileOf(mondayWhen(`"Season": "fall"`)),
			changes: []string{includeMore(`"Whem": { "Year": 2 }`)}, want: []string{"warning ignored-field Whem"}},
		{name: "on a patch of no concern", changes: []string{packtest.Edit("Data/mail", `"a": "b"`, `"Whne": {}`)}},
		{name: "the word Target", changes: []string{`{ "Action": "EditData", "Traget": "Characters/schedules/Sam", "Entries": { "Mon": null } }`},
			want: []string{"error invalid-patch Traget"}},
	})
}
