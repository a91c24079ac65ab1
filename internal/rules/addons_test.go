package rules_test

import (
	"strings"
	"testing"

	"schedlint/internal/testing/packtest"
	"schedlint/internal/testing/ruletest"
	"schedlint/schedule"
)

func TestAddOnsForAbsentMods(t *testing.T) {
	addOn := packtest.Pack{Manifest: `"Dependencies": [{ "UniqueID": "Big.Mod" }]`}
	edit := func(npc, entries string) string { return packtest.Edit("Characters/schedules/"+npc, entries) }
	operate := func(operation, value, delimiter string) []string {
		return []string{`{ "Action": "EditData", "Target": "Characters/schedules/Andy", "TextOperations": [{ "Operation": "` + operation +
			`", "Target": ["Entries", "Mon"], "Value": "` + value + `", "Delimiter": "` + delimiter + `" }] }`}
	}
	const andy, andyMonday = "unverified absent-mod Andy", "unverified absent-mod Andy Mon"
	hasMod, unlessMod := packtest.When(`"HasMod": "Big.Mod"`), packtest.When(`"HasMod |contains=Big.Mod": false`)
	code := packtest.Pack{ID: "Some.Code", Files: map[string]string{"Code.dll": "", "manifest.json": `{ "Name": "Code", "UniqueID": "Some.Code", "Version": "1.0.0", "EntryDll": "Code.dll" }`}}
	ruletest.RunCases(t, []ruletest.Case{
		{
			Name: "Andy's lines are not Sandy's", First: addOn, Changes: []string{edit("Andy", ruletest.Saying(`Strings\\schedules\\Andy:hello`))},
			Want: []string{andy, "unverified absent-mod Strings/schedules/Andy"},
		},
		{
			Name: "Alec's animation is not Alex's", First: addOn, Changes: []string{edit("Alec", ruletest.Playing("alec_sleep"))},
			Want: []string{"unverified absent-mod Alec", "unverified absent-mod alec_sleep"},
		},
		{
			Name: "but a slip for the add-on's own animation", First: addOn, Changes: append(ruletest.Animations(`"andy_dance": "1/2/1"`), edit("Andy", ruletest.Playing("andy_dnace"))),
			Want: []string{andy, "error unknown-animation andy_dnace"},
		},
		{
			Name: "the first of a series", First: addOn, Changes: append(ruletest.Animations(`"andy_read2": "1/2/1"`), edit("Andy", ruletest.Playing("andy_read"))),
			Want: []string{andy, "unverified absent-mod andy_read"},
		},
		{
			Name: "a usual key", First: addOn, Changes: []string{edit("Andy", `"Mon": "GOTO summer_Sun", "summer_Sat": `+ruletest.AStop)},
			Want: []string{andy, "unverified absent-mod summer_Sun"},
		},
		{Name: "a word added to an unseen script", First: addOn, Changes: operate("Append", "andy_sleep", " "), Want: []string{andy, andyMonday}},
		{Name: "a test put before an unseen script", First: addOn, Changes: operate("Prepend", "MAIL ccVault", "/"), Want: []string{andy, andyMonday}},
		{Name: "a stop added in game 1.5", Version: schedule.V15, First: addOn, Changes: operate("Append", "2200 bed", "/"), Want: []string{andy, andyMonday}},
		{Name: "a broken stop added", First: addOn, Changes: operate("Append", "2200 Town x 4", "/"), Want: []string{andy, "error script-syntax x"}},
		{
			Name: "a key that the add-on changes in winter", First: addOn, Want: []string{andy, andy, "unverified absent-mod spring"},
			Changes: []string{edit("Andy", `"Mon": "GOTO spring"`), packtest.Edit("Characters/schedules/Andy", `"spring": `+ruletest.AStop, packtest.When(`"Season": "winter"`))},
		},
		{
			Name: "a Load that stands back for a mod", Want: []string{"unverified absent-mod Strings/schedules/Kent"},
			Changes: []string{
				packtest.Load("Strings/schedules/Kent", "blank.json", unlessMod), packtest.Edit("Strings/schedules/Kent", `"hello": "Hi."`),
				edit("Kent", ruletest.Saying(`Strings\\schedules\\Kent:hello`)),
			},
		},
		{
			Name: "an entry that does", Changes: append(ruletest.Animations(`"kent_dig": "1/2/1"`, unlessMod), edit("Kent", ruletest.Playing("kent_dig"))),
			Want: []string{"warning unknown-animation kent_dig"},
		},
		{Name: "but for the pack's own NPC", Schedule: ruletest.Playing("wren_dig"), Changes: ruletest.Animations(`"wren_dig": "1/2/1"`, unlessMod), Want: []string{"error unknown-animation wren_dig"}},
		{
			Name: "a patch that waits for another mod's NPC", Want: []string{"warning unknown-location Lighthouse"},
			Changes: []string{packtest.Edit("Characters/schedules/Abigail", `"spring": "900 Lighthouse 3 4"`, packtest.When(`"Spouse": "Sophia"`))},
		},
		{
			Name: "the lines of the pack's own NPC", First: addOn, Want: []string{`error missing-dialogue-asset Strings\\schedules\\Zed`},
			Changes: []string{strings.Replace(packtest.NPC("Zed"), "Strings/schedules/Zed", "Mods/Zed", 1), edit("Zed", ruletest.Saying(`Strings\\schedules\\Zed:hello`))},
		},
		{
			Name: "what a given mod requires", Changes: []string{packtest.Edit("Characters/schedules/Abigail", `"spring": "900 Lighthouse 3 4"`, hasMod)},
			With: []packtest.Pack{{ID: "Big.Mod", Manifest: `"Dependencies": [{ "UniqueID": "Big.Maps" }]`, Changes: ruletest.Animations(`"big": "1/2/1"`)}},
			Want: []string{"unverified absent-mod Lighthouse"},
		},
		{
			Name: "no mod is expected to add to the pack's own asset", Schedule: `"spring": ` + ruletest.AStop,
			Changes: []string{packtest.Edit(ruletest.WrenSchedule, `"Mon": "GOTO market"`, hasMod)}, Want: []string{"error missing-goto-target market"},
		},
		{
			Name: "a player's unrelated C# mod", Installed: true, Others: []packtest.Pack{code}, Schedule: `"spring": "900 Lighthouse 3 4"`,
			Want: []string{"error unknown-location Lighthouse"},
		},
		{
			Name: "a player's C# mod that the pack names", Installed: true, Others: []packtest.Pack{code}, Schedule: `"spring": "900 Lighthouse 3 4"`,
			First: packtest.Pack{Manifest: `"Dependencies": [{ "UniqueID": "Some.Code", "IsRequired": false }]`}, Want: []string{"warning unknown-location Lighthouse"},
		},
		{
			Name: "the known stops of a computed script", First: addOn, Schedule: `"spring": "900 {{Big.Mod/Place}} 2/1200 Twon 40 66/2200 bed"`,
			Want: []string{"unverified computed-value Wren spring", "warning unknown-location Twon"},
		},
	})
}
