package check

import (
	"testing"

	"schedlint/internal/testing/packtest"
)

func mondayWhen(conditions string, fields ...string) string {
	return packtest.Edit(wrenSchedule, `"Mon": `+atSaloon, append(fields, packtest.When(conditions))...)
}

func includeMore(fields string) string {
	return `{ "Action": "Include", "FromFile": "more.json", ` + fields + ` }`
}

func fileOf(patch string) packtest.Pack {
	return packtest.Pack{Files: map[string]string{"more.json": `{ "Changes": [` + patch + `] }`}}
}

func TestPatchNeverApplies(t *testing.T) {
	monday := func(name, conditions string, want ...string) ruleCase {
		return ruleCase{name: name, schedule: wrenWith(), changes: []string{mondayWhen(conditions)}, want: want}
	}
	option := packtest.Pack{Root: `"ConfigSchema": { "Busy": { "AllowValues": "true, false", "Default": "false" } },
		"DynamicTokens": [{ "Name": "Mood", "Value": "{{Busy}}" }]`}
	runCases(t, []ruleCase{
		monday("no such day", `"Day": "1", "DayOfWeek": "Tuesday"`, "warning patch-never-applies DayOfWeek"),
		monday("such a day", `"Day": "1", "DayOfWeek": "Monday"`),
		monday("snow in summer", `"Season": "summer", "Weather": "Snow"`, "warning patch-never-applies Weather"),
		monday("a time of day", `"Time": "1200"`, "warning patch-never-applies Time"),
		monday("a mod's weather", `"Weather": "Some.Mod_Fog"`),
		monday("a mod's language", `"Language": "vi"`),
		monday("a farmhand", `"IsMainPlayer": false`),
		monday("a late day", `"DaysPlayed": "2003"`),
		monday("a late year", `"Query: {{Year}} > 50": true`),
		monday("an absent image", `"HasFile:assets/wren.png": true`),
		monday("without a required mod", `"HasMod |contains=Pathoschild.ContentPatcher": false`),
		{name: "pinned", schedule: wrenWith(), changes: []string{mondayWhen(`"Season": "fall"`)}, set: []string{"Season=summer"}},
		{name: "this player's option", first: option, installed: true, schedule: wrenWith(), changes: []string{mondayWhen(`"Mood": true`)}},
		{name: "against its include", schedule: wrenWith(), first: fileOf(mondayWhen(`"Season": "fall"`)),
			changes: []string{includeMore(packtest.When(`"Season": "summer"`))}, want: []string{"warning patch-never-applies Season"}},
		{name: "one of two includes fits", schedule: wrenWith(), first: fileOf(mondayWhen(`"Season": "fall"`)),
			changes: []string{includeMore(packtest.When(`"Season": "summer"`)), includeMore(packtest.When(`"Season": "fall"`))}},
		{name: "an include", schedule: wrenWith(), first: fileOf(mondayWhen(`"Season": "fall"`)),
			changes: []string{includeMore(packtest.When(`"Day": "1", "DayOfWeek": "Friday"`))}, want: []string{"warning patch-never-applies DayOfWeek"}},
		{name: "an include of other things", schedule: wrenWith(), first: fileOf(packtest.Edit("Data/mail", `"a": "b"`)),
			changes: []string{includeMore(packtest.When(`"Day": "1", "DayOfWeek": "Friday"`))}},
	})
}

func TestOverwrittenPatch(t *testing.T) {
	summer, always := mondayWhen(`"Season": "summer"`), packtest.Edit(wrenSchedule, `"Mon": `+aboutTown)
	runCases(t, []ruleCase{
		{name: "general patch last", schedule: wrenWith(), changes: []string{summer, always}, want: []string{"warning overwritten-patch Mon"}},
		{name: "story stages", schedule: wrenWith(), changes: []string{always, summer}},
		{name: "one entry is left", schedule: wrenWith(), changes: []string{packtest.Edit(wrenSchedule, `"Mon": `+atSaloon+`, "Tue": `+atSaloon), always}},
		{name: "the same text", schedule: wrenWith(), changes: []string{always, always}, want: []string{"note overwritten-patch Mon"}},
		{name: "only under a pin", schedule: wrenWith(), changes: []string{always, summer}, set: []string{"Season=summer"}},
		{name: "only with this file", schedule: wrenWith(), changes: []string{always, mondayWhen(`"HasFile:blank.json": true`)}},
		{name: "outranked load", schedule: wrenWith(), first: packtest.Pack{Files: map[string]string{"low.json": "{}"}},
			changes: []string{packtest.Load(wrenSchedule, "low.json", `"Priority": "Low"`)}, want: []string{"warning overwritten-patch low.json"}},
	})
}
