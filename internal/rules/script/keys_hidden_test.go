package script_test

import (
	"testing"

	"schedlint/internal/testing/packtest"
	"schedlint/internal/testing/ruletest"
	"schedlint/schedule"
)

func TestUnreachableKey(t *testing.T) {
	wednesdays := ruletest.WrenWith("3", "10", "17", "24")
	const other = `"1000 Town 41 66 2/1800 Town 30 66 2"`
	when := func(key, conditions string) []string {
		return []string{packtest.Edit(ruletest.WrenSchedule, `"`+key+`": `+other, packtest.When(conditions))}
	}
	ruletest.RunCases(t, []ruletest.Case{
		{Name: "hidden by dates", Schedule: wednesdays + `, "Wed": ` + other, Want: []string{"warning unreachable-key Wed"}, Says: []string{`"3", "10", "17" and "24"`}},
		{Name: "one day is left", Schedule: ruletest.WrenWith("3", "10", "17") + `, "Wed": ` + other},
		{Name: "hidden by the same script", Schedule: ruletest.WrenWith("3", "10", "17", "24", "Wed"), Want: []string{"note unreachable-key Wed"}},
		{Name: "hidden but jumped to", Schedule: wednesdays + `, "Wed": ` + other + `, "Thu": "GOTO Wed"`},
		{Name: "spring is the fallback", Schedule: ruletest.WrenWith("Mon", "Tue", "Wed", "Thu", "Fri", "Sat", "Sun")},
		{Name: "hidden only under a pin", Schedule: ruletest.WrenWith("3") + `, "Wed": ` + other, Set: []string{"Day=3"}},
		{Name: "hidden by the game", Changes: []string{packtest.Edit("Characters/schedules/Abigail", `"Thu": "1000 Town 41 66 2"`, packtest.When(`"Day": "11"`))},
			Want: []string{"warning unreachable-key Thu"}, Says: []string{"base game"}},
		{Name: "another season", Schedule: ruletest.WrenWith(), Changes: when("summer_Mon", `"Season": "winter"`), Want: []string{"warning unreachable-key summer_Mon"}},
		{Name: "unmarried key for a spouse", Schedule: ruletest.WrenWith(), Changes: when("Sat", `"Spouse": "Wren"`), Want: []string{"warning unreachable-key Sat"}, Says: []string{"only during the engagement", "marriage_Mon"}},
		{Name: "unmarried key after the wedding", Schedule: ruletest.WrenWith(), Changes: when("Sat", `"Relationship:Wren": "Married"`),
			Want: []string{"warning unreachable-key Sat"}, Says: []string{"only while Wren is married", "marriage_Mon"}},
		{Name: "married key for a spouse", Schedule: ruletest.WrenWith(), Changes: when("marriage_Sat", `"Spouse": "Wren"`)},
		{Name: "hidden by this player's option", Installed: true, Schedule: ruletest.WrenWith() + `, "Wed": ` + other,
			First:   packtest.Pack{Root: `"ConfigSchema": { "Busy": { "AllowValues": "true, false", "Default": "true" } }`},
			Changes: []string{packtest.Edit(ruletest.WrenSchedule, `"{{Day}}": `+ruletest.AtSaloon, packtest.When(`"Busy": true, "DayOfWeek": "Wednesday"`))}},
	})
}

func TestHeartKeyGap(t *testing.T) {
	ruletest.RunCases(t, []ruletest.Case{
		{Name: "gap", Schedule: ruletest.WrenWith("Wed_6"), Want: []string{"warning heart-key-gap Wed_6"}, Says: []string{`"Wed_7": "GOTO Wed_6"`}},
		{Name: "with a season", Schedule: ruletest.WrenWith("fall_Wed_3"), Want: []string{"warning heart-key-gap fall_Wed_3"}},
		{Name: "filled", Schedule: ruletest.WrenWith("Wed_6") + `, "Wed_7": "GOTO Wed_6"`},
		{Name: "two scripts take turns", Schedule: ruletest.WrenWith("Wed_5") + `, "Wed_6": ` + ruletest.AboutTown, Want: []string{"warning heart-key-gap Wed_6"}},
		{Name: "top level", Schedule: ruletest.WrenWith("Wed_10")},
		{Name: "day of the month", Schedule: ruletest.WrenWith("11_6", "summer_6")},
		{Name: "1.5 counts every level", Version: schedule.V15, Schedule: ruletest.WrenWith("fall_Wed_6")},
	})
}
