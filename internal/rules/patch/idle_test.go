package patch_test

import (
	"testing"

	"schedlint/internal/testing/packtest"
	"schedlint/internal/testing/ruletest"
)

func mondayWhen(conditions string, fields ...string) string {
	return packtest.Edit(ruletest.WrenSchedule, `"Mon": `+ruletest.AtSaloon, append(fields, packtest.When(conditions))...)
}

func fileOf(patch string) packtest.Pack {
	return packtest.Pack{Files: map[string]string{"more.json": `{ "Changes": [` + patch + `] }`}}
}

func TestPatchNeverApplies(t *testing.T) {
	monday := func(name, conditions string, want ...string) ruletest.Case {
		return ruletest.Case{Name: name, Schedule: ruletest.WrenWith(), Changes: []string{mondayWhen(conditions)}, Want: want}
	}
	option := packtest.Pack{Root: `"ConfigSchema": { "Busy": { "AllowValues": "true, false", "Default": "false" } },
		"DynamicTokens": [{ "Name": "Mood", "Value": "{{Busy}}" }]`}
	ruletest.RunCases(t, []ruletest.Case{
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
		{Name: "pinned", Schedule: ruletest.WrenWith(), Changes: []string{mondayWhen(`"Season": "fall"`)}, Set: []string{"Season=summer"}},
		{Name: "this player's option", First: option, Installed: true, Schedule: ruletest.WrenWith(), Changes: []string{mondayWhen(`"Mood": true`)}},
		{Name: "against its include", Schedule: ruletest.WrenWith(), First: fileOf(mondayWhen(`"Season": "fall"`)),
			Changes: []string{ruletest.IncludeMore(packtest.When(`"Season": "summer"`))}, Want: []string{"warning patch-never-applies Season"}},
		{Name: "one of two includes fits", Schedule: ruletest.WrenWith(), First: fileOf(mondayWhen(`"Season": "fall"`)),
			Changes: []string{ruletest.IncludeMore(packtest.When(`"Season": "summer"`)), ruletest.IncludeMore(packtest.When(`"Season": "fall"`))}},
		{Name: "an include", Schedule: ruletest.WrenWith(), First: fileOf(mondayWhen(`"Season": "fall"`)),
			Changes: []string{ruletest.IncludeMore(packtest.When(`"Day": "1", "DayOfWeek": "Friday"`))}, Want: []string{"warning patch-never-applies DayOfWeek"}},
		{Name: "an include of other things", Schedule: ruletest.WrenWith(), First: fileOf(packtest.Edit("Data/mail", `"a": "b"`)),
			Changes: []string{ruletest.IncludeMore(packtest.When(`"Day": "1", "DayOfWeek": "Friday"`))}},
	})
}

func TestOverwrittenPatch(t *testing.T) {
	summer, always := mondayWhen(`"Season": "summer"`), packtest.Edit(ruletest.WrenSchedule, `"Mon": `+ruletest.AboutTown)
	ruletest.RunCases(t, []ruletest.Case{
		{Name: "general patch last", Schedule: ruletest.WrenWith(), Changes: []string{summer, always}, Want: []string{"warning overwritten-patch Mon"}},
		{Name: "story stages", Schedule: ruletest.WrenWith(), Changes: []string{always, summer}},
		{Name: "one entry is left", Schedule: ruletest.WrenWith(), Changes: []string{packtest.Edit(ruletest.WrenSchedule, `"Mon": `+ruletest.AtSaloon+`, "Tue": `+ruletest.AtSaloon), always}},
		{Name: "the same text", Schedule: ruletest.WrenWith(), Changes: []string{always, always}, Want: []string{"note overwritten-patch Mon"}},
		{Name: "only under a pin", Schedule: ruletest.WrenWith(), Changes: []string{always, summer}, Set: []string{"Season=summer"}},
		{Name: "only with this file", Schedule: ruletest.WrenWith(), Changes: []string{always, mondayWhen(`"HasFile:blank.json": true`)}},
		{Name: "outranked load", Schedule: ruletest.WrenWith(), First: packtest.Pack{Files: map[string]string{"low.json": "{}"}},
			Changes: []string{packtest.Load(ruletest.WrenSchedule, "low.json", `"Priority": "Low"`)}, Want: []string{"warning overwritten-patch low.json"}},
	})
}
