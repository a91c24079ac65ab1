package check

import (
	"testing"

	"schedlint/internal/testing/packtest"
	"schedlint/schedule"
)

func TestUnreachableKey(t *testing.T) {
	wednesdays := wrenWith("3", "10", "17", "24")
	const other = `"1000 Town 41 66 2/1800 Town 30 66 2"`
	when := func(key, conditions string) []string {
		return []string{packtest.Edit(wrenSchedule, `"`+key+`": `+other, packtest.When(conditions))}
	}
	runCases(t, []ruleCase{
		{name: "hidden by dates", schedule: wednesdays + `, "Wed": ` + other, want: []string{"warning unreachable-key Wed"}, says: []string{`"3", "10", "17" and "24"`}},
		{name: "one day is left", schedule: wrenWith("3", "10", "17") + `, "Wed": ` + other},
		{name: "hidden by the same script", schedule: wrenWith("3", "10", "17", "24", "Wed"), want: []string{"note unreachable-key Wed"}},
		{name: "hidden but jumped to", schedule: wednesdays + `, "Wed": ` + other + `, "Thu": "GOTO Wed"`},
		{name: "spring is the fallback", schedule: wrenWith("Mon", "Tue", "Wed", "Thu", "Fri", "Sat", "Sun")},
		{name: "hidden only under a pin", schedule: wrenWith("3") + `, "Wed": ` + other, set: []string{"Day=3"}},
		{name: "hidden by the game", changes: []string{packtest.Edit("Characters/schedules/Abigail", `"Thu": "1000 Town 41 66 2"`, packtest.When(`"Day": "11"`))},
			want: []string{"warning unreachable-key Thu"}, says: []string{"base game"}},
		{name: "another season", schedule: wrenWith(), changes: when("summer_Mon", `"Season": "winter"`), want: []string{"warning unreachable-key summer_Mon"}},
		{name: "unmarried key for a spouse", schedule: wrenWith(), changes: when("Sat", `"Spouse": "Wren"`), want: []string{"warning unreachable-key Sat"}, says: []string{"only while Wren is married", "marriage_Mon"}},
		{name: "married key for a spouse", schedule: wrenWith(), changes: when("marriage_Sat", `"Spouse": "Wren"`)},
		{name: "hidden by this player's option", installed: true, schedule: wrenWith() + `, "Wed": ` + other,
			first:   packtest.Pack{Root: `"ConfigSchema": { "Busy": { "AllowValues": "true, false", "Default": "true" } }`},
			changes: []string{packtest.Edit(wrenSchedule, `"{{Day}}": `+atSaloon, packtest.When(`"Busy": true, "DayOfWeek": "Wednesday"`))}},
	})
}

func TestHeartKeyGap(t *testing.T) {
	runCases(t, []ruleCase{
		{name: "gap", schedule: wrenWith("Wed_6"), want: []string{"warning heart-key-gap Wed_6"}, says: []string{`"Wed_7": "GOTO Wed_6"`}},
		{name: "with a season", schedule: wrenWith("fall_Wed_3"), want: []string{"warning heart-key-gap fall_Wed_3"}},
		{name: "filled", schedule: wrenWith("Wed_6") + `, "Wed_7": "GOTO Wed_6"`},
		{name: "two scripts take turns", schedule: wrenWith("Wed_5") + `, "Wed_6": ` + aboutTown, want: []string{"warning heart-key-gap Wed_6"}},
		{name: "top level", schedule: wrenWith("Wed_10")},
		{name: "day of the month", schedule: wrenWith("11_6", "summer_6")},
		{name: "1.5 counts every level", version: schedule.V15, schedule: wrenWith("fall_Wed_6")},
	})
}
