package patch_test

import (
	"testing"

	"schedlint/internal/testing/packtest"
	"schedlint/internal/testing/ruletest"
)

func TestIgnoredField(t *testing.T) {
	field := func(text string, want ...string) ruletest.Case {
		return ruletest.Case{Name: text, Schedule: ruletest.WrenWith(), Changes: []string{packtest.Edit(ruletest.WrenSchedule, `"Mon": `+ruletest.AtSaloon, text)}, Want: want}
	}
	ruletest.RunCases(t, []ruletest.Case{
		field(`"Whne": { "Season": "fall" }`, "warning ignored-field Whne"),
		field(`"Conditions": { "Season": "fall" }`, "warning ignored-field Conditions"),
		field(`"When": "Season: fall"`, "warning ignored-field When"),
		field(`"Season": "fall"`, "warning ignored-field Season"),
		field(`"Tue": `+ruletest.AboutTown, "warning ignored-field Tue"),
		field(`"Colour": "red"`, "note ignored-field Colour"),
		field(`"when": { "Season": "fall" }`),
		field(`"//": "Mondays"`),
		{Name: "on an include", Schedule: ruletest.WrenWith(), First: fileOf(mondayWhen(`"Season": "fall"`)),
			Changes: []string{ruletest.IncludeMore(`"Whem": { "Year": 2 }`)}, Want: []string{"warning ignored-field Whem"}},
		{Name: "on a patch of no concern", Changes: []string{packtest.Edit("Data/mail", `"a": "b"`, `"Whne": {}`)}},
		{Name: "the word Target", Changes: []string{`{ "Action": "EditData", "Traget": "Characters/schedules/Sam", "Entries": { "Mon": null } }`},
			Want: []string{"error invalid-patch Traget"}},
	})
}
