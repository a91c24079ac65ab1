package patch_test

import (
	"testing"

	"schedlint/internal/testing/packtest"
	"schedlint/internal/testing/ruletest"
)

func TestMisspeltCondition(t *testing.T) {
	when := func(conditions, wrong string) ruletest.Case {
		c := ruletest.Case{Name: conditions, Schedule: ruletest.WrenWith(), Changes: []string{mondayWhen(conditions)}}
		if wrong != "" {
			c.Want = []string{"warning misspelt-condition " + wrong}
		}
		return c
	}
	oldSyntax := when(`"HasFlag:a": true`, "")
	oldSyntax.First = packtest.Pack{Format: "1.14.0"}
	oldSyntax.Schedule, oldSyntax.Changes = "", []string{packtest.Edit("Characters/schedules/Sam", `"Mon": "900 Town 40 66 2"`, packtest.When(`"HasFlag:a": true`))}
	ruletest.RunCases(t, []ruletest.Case{
		when(`"Spouse": "Sam, Abigial"`, "Abigial"),
		when(`"Spouse |contains=Sebasttian": false`, "Sebasttian"),
		when(`"Hearts:Eliott": "6"`, "Eliott"),
		when(`"Weather": "Rainy"`, "Rainy"),
		when(`"Relationship:Wren": "Datng"`, "Datng"),
		when(`"DayEvent": "egg festivl"`, "egg festivl"),
		when(`"Spouse": false`, "Spouse"),
		when(`"Spouse": "abigail"`, ""),
		when(`"Spouse": "Andy, Alexa"`, ""),
		when(`"Spouse": "Mara", "HasMod": "Other.Mod"`, ""),
		when(`"Spouse |contains=Sam": false`, ""),
		oldSyntax,
	})
}
