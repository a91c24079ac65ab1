package check

import (
	"testing"

	"schedlint/internal/testing/packtest"
)

func TestMisspeltCondition(t *testing.T) {
	when := func(conditions, wrong string) ruleCase {
		c := ruleCase{name: conditions, schedule: wrenWith(), changes: []string{mondayWhen(conditions)}}
		if wrong != "" {
			c.want = []string{"warning misspelt-condition " + wrong}
		}
		return c
	}
	oldSyntax := when(`"HasFlag:a": true`, "")
	oldSyntax.first = packtest.Pack{Format: "1.14.0"}
	oldSyntax.schedule, oldSyntax.changes = "", []string{packtest.Edit("Characters/schedules/Sam", `"Mon": "900 Town 40 66 2"`, packtest.When(`"HasFlag:a": true`))}
	runCases(t, []ruleCase{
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
