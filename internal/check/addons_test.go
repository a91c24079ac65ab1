package check

import (
	"strings"
	"testing"

	"schedlint/internal/testing/packtest"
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
	runCases(t, []ruleCase{
		{
			name: "Andy's lines are not Sandy's", first: addOn, changes: []string{edit("Andy", saying(`Strings\\schedules\\Andy:hello`))},
			want: []string{andy, "unverified absent-mod Strings/schedules/Andy"},
		},
		{
			name: "Alec's animation is not Alex's", first: addOn, changes: []string{edit("Alec", playing("alec_sleep"))},
			want: []string{"unverified absent-mod Alec", "unverified absent-mod alec_sleep"},
		},
		{
			name: "but a slip for the add-on's own animation", first: addOn, changes: append(animations(`"andy_dance": "1/2/1"`), edit("Andy", playing("andy_dnace"))),
			want: []string{andy, "error unknown-animation andy_dnace"},
		},
		{
			name: "the first of a series", first: addOn, changes: append(animations(`"andy_read2": "1/2/1"`), edit("Andy", playing("andy_read"))),
			want: []string{andy, "unverified absent-mod andy_read"},
		},
		{
			name: "a usual key", first: addOn, changes: []string{edit("Andy", `"Mon": "GOTO summer_Sun", "summer_Sat": `+aStop)},
			want: []string{andy, "unverified absent-mod summer_Sun"},
		},
		{name: "a word added to an unseen script", first: addOn, changes: operate("Append", "andy_sleep", " "), want: []string{andy, andyMonday}},
		{name: "a test put before an unseen script", first: addOn, changes: operate("Prepend", "MAIL ccVault", "/"), want: []string{andy, andyMonday}},
		{name: "a stop added in game 1.5", version: schedule.V15, first: addOn, changes: operate("Append", "2200 bed", "/"), want: []string{andy, andyMonday}},
		{name: "a broken stop added", first: addOn, changes: operate("Append", "2200 Town x 4", "/"), want: []string{andy, "error script-syntax x"}},
		{
			name: "a key that the add-on changes in winter", first: addOn, want: []string{andy, andy, "unverified absent-mod spring"},
			changes: []string{edit("Andy", `"Mon": "GOTO spring"`), packtest.Edit("Characters/schedules/Andy", `"spring": `+aStop, packtest.When(`"Season": "winter"`))},
		},
		{
			name: "a Load that stands back for a mod", want: []string{"unverified absent-mod Strings/schedules/Kent"},
			changes: []string{
				packtest.Load("Strings/schedules/Kent", "blank.json", unlessMod), packtest.Edit("Strings/schedules/Kent", `"hello": "Hi."`),
				edit("Kent", saying(`Strings\\schedules\\Kent:hello`)),
			},
		},
		{
			name: "an entry that does", changes: append(animations(`"kent_dig": "1/2/1"`, unlessMod), edit("Kent", playing("kent_dig"))),
			want: []string{"warning unknown-animation kent_dig"},
		},
		{name: "but for the pack's own NPC", schedule: playing("wren_dig"), changes: animations(`"wren_dig": "1/2/1"`, unlessMod), want: []string{"error unknown-animation wren_dig"}},
		{
			name: "a patch that waits for another mod's NPC", want: []string{"warning unknown-location Lighthouse"},
			changes: []string{packtest.Edit("Characters/schedules/Abigail", `"spring": "900 Lighthouse 3 4"`, packtest.When(`"Spouse": "Sophia"`))},
		},
		{
			name: "the lines of the pack's own NPC", first: addOn, want: []string{`warning missing-dialogue-asset Strings\\schedules\\Zed`},
			changes: []string{strings.Replace(packtest.NPC("Zed"), "Strings/schedules/Zed", "Mods/Zed", 1), edit("Zed", saying(`Strings\\schedules\\Zed:hello`))},
		},
		{
			name: "what a given mod requires", changes: []string{packtest.Edit("Characters/schedules/Abigail", `"spring": "900 Lighthouse 3 4"`, hasMod)},
			with: []packtest.Pack{{ID: "Big.Mod", Manifest: `"Dependencies": [{ "UniqueID": "Big.Maps" }]`, Changes: animations(`"big": "1/2/1"`)}},
			want: []string{"unverified absent-mod Lighthouse"},
		},
		{
			name: "no mod is expected to add to the pack's own asset", schedule: `"spring": ` + aStop,
			changes: []string{packtest.Edit(wrenSchedule, `"Mon": "GOTO market"`, hasMod)}, want: []string{"error missing-goto-target market"},
		},
		{
			name: "a player's unrelated C# mod", installed: true, others: []packtest.Pack{code}, schedule: `"spring": "900 Lighthouse 3 4"`,
			want: []string{"error unknown-location Lighthouse"},
		},
		{
			name: "a player's C# mod that the pack names", installed: true, others: []packtest.Pack{code}, schedule: `"spring": "900 Lighthouse 3 4"`,
			first: packtest.Pack{Manifest: `"Dependencies": [{ "UniqueID": "Some.Code", "IsRequired": false }]`}, want: []string{"warning unknown-location Lighthouse"},
		},
		{
			name: "the known stops of a computed script", first: addOn, schedule: `"spring": "900 {{Big.Mod/Place}} 2/1200 Twon 40 66/2200 bed"`,
			want: []string{"unverified computed-value Wren spring", "error unknown-location Twon"},
		},
	})
}
