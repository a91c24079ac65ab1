package check

import (
	"testing"

	"schedlint/internal/testing/packtest"
)

func TestFaultsInSomeStates(t *testing.T) {
	defined := func(when string) []string { return animations(`"wren_dig": "1/2/1"`, packtest.When(when)) }
	digs := playing("wren_dig")
	asError, asWarning := []string{"error unknown-animation wren_dig"}, []string{"warning unknown-animation wren_dig"}
	option := packtest.Pack{Root: `"ConfigSchema": { "Tool": { "AllowValues": "spade, hoe", "Default": "spade" } }`}
	runCases(t, []ruleCase{
		{name: "season", schedule: digs, changes: defined(`"Season": "spring, summer, fall"`), want: asError, says: []string{"every day in winter"}},
		{name: "config option", first: option, schedule: digs, changes: defined(`"Tool": "spade"`), want: asError, says: []string{"Tool is hoe"}},
		{name: "config option of a player", first: option, installed: true, schedule: digs, changes: defined(`"Tool": "spade"`)},
		{name: "pinned", set: []string{"Season=fall"}, schedule: digs, changes: defined(`"Season": "fall"`)},
		{name: "random choice", schedule: playing("{{Random:abigail_sleep, wren_dig}}"), want: []string{"error unknown-animation {{Random:abigail_sleep, wren_dig}}"}},
		{name: "draws that share a key", schedule: playing("wren_{{Random:a,b|key=k}}"), changes: animations(`"wren_{{Random:a,b|key=k}}": "1/2/1"`)},
		{name: "missing on a new game", schedule: digs, changes: defined(`"HasSeenEvent": "7"`), want: asError},
		{name: "missing after an event that may never come", schedule: digs, changes: defined(`"HasSeenEvent |contains=7": false`), want: asWarning, says: []string{"after event 7"}},
		{name: "missing at some hearts", schedule: digs, changes: defined(`"Query: {{Hearts:Wren}} < 8": true`), want: asError},
		{
			name: "hole only in impossible weather", schedule: `"summer": "900 Town 40 66 2 wren_dig"`,
			changes: defined(`"Weather": "Sun, Rain, Storm, GreenRain"`),
		},
		{
			name: "hole only before the NPC arrives", schedule: digs,
			changes: append(defined(`"Year |contains=1": false`), `{ "Action": "EditData", "Target": "Data/Characters", "Fields": { "Wren": { "UnlockConditions": "YEAR 2" } } }`),
		},
		{
			name: "token of a C# mod", first: packtest.Pack{Manifest: `"Dependencies": [{ "UniqueID": "Some.Code" }]`}, schedule: digs,
			changes: defined(`"Some.Code/Mood": "busy"`), want: asWarning,
		},
		{
			name: "from an optional mod", schedule: digs, with: []packtest.Pack{{ID: "Other.Mod", Changes: animations(`"wren_dig": "1/2/1"`)}},
			want: asError, says: []string{"without the mod Other.Mod", "Dependencies"},
		},
		{
			name: "from a required mod", first: packtest.Pack{Manifest: `"Dependencies": [{ "UniqueID": "Other.Mod" }]`}, schedule: digs,
			with: []packtest.Pack{{ID: "Other.Mod", Changes: animations(`"wren_dig": "1/2/1"`)}},
		},
	})
}

func TestNamesThatOtherModsMaySupply(t *testing.T) {
	requires := func(id string) packtest.Pack {
		return packtest.Pack{Manifest: `"Dependencies": [{ "UniqueID": "` + id + `" }]`}
	}
	code := packtest.Pack{ID: "Some.Code", Files: map[string]string{"manifest.json": `{ "Name": "Code", "UniqueID": "Some.Code", "Version": "1.0.0", "EntryDll": "Code.dll" }`}}
	const lighthouse = `"spring": "900 Lighthouse 3 4"`
	guarded := func(target, entries string) []string {
		return []string{packtest.Edit(target, entries, packtest.When(`"HasMod": "Big.Mod"`))}
	}
	runCases(t, []ruleCase{
		{name: "required and absent", first: requires("Big.Mod"), schedule: lighthouse, want: []string{"unverified absent-mod Lighthouse"}},
		{name: "but a typo", first: requires("Big.Mod"), schedule: `"spring": "900 Beech 36 14"`, want: []string{"error unknown-location Beech"}},
		{
			name: "but a dropped prefix", first: requires("Big.Mod"), schedule: `"spring": "0 Lighthouse 3 4"`,
			changes: []string{packtest.Edit("Data/Locations", `"Custom_Wren_Lighthouse": { "CreateOnLoad": { "MapPath": "Maps/Town" } }`)},
			want:    []string{"error unknown-location Lighthouse"},
		},
		{name: "but in the pack's own asset", first: requires("Big.Mod"), schedule: saying(hello), want: []string{"error missing-dialogue-key hello"}},
		{name: "but played by the pack's own NPC", first: requires("Big.Mod"), schedule: playing("wren_dig"), want: []string{"warning unknown-animation wren_dig"}},
		{name: "a framework supplies none", first: requires("spacechase0.SpaceCore"), schedule: lighthouse, want: []string{"error unknown-location Lighthouse"}},
		{name: "a C# mod that we have", first: requires("Some.Code"), others: []packtest.Pack{code}, schedule: lighthouse, want: []string{"warning unknown-location Lighthouse"}, says: []string{"schedlint.toml"}},
		{name: "asked for with HasMod", changes: guarded("Characters/schedules/Abigail", lighthouse), want: []string{"unverified absent-mod Lighthouse"}},
		{name: "another mod's NPC", changes: guarded("Characters/schedules/Andy", `"spring": `+aStop), want: []string{"unverified absent-mod Andy"}},
		{name: "whose scripts are still read", changes: guarded("Characters/schedules/Andy", `"spring": "9x Town 40 66"`), want: []string{"error script-syntax 9x", "unverified absent-mod Andy"}},
		{
			name: "and who may have a way round a closed location", changes: guarded("Characters/schedules/Andy", `"spring": "900 Railroad 28 47"`),
			want: []string{"unverified absent-mod Andy", "unverified absent-mod Railroad_Replacement"},
		},
		{name: "a misspelt NPC", changes: []string{packtest.Edit("Characters/schedules/Abigial", `"spring": `+aStop)}, want: []string{"warning unknown-npc Characters/schedules/Abigial"}},
		{
			name: "a computed key", first: requires("spacechase0.SpaceCore"), schedule: playing("wren_dig"), changes: animations(`"wren_{{spacechase0.SpaceCore/Tool}}": "1/2/1"`),
			want: []string{"unverified computed-value wren_dig", "unverified computed-value wren_{{spacechase0.SpaceCore/Tool}}"},
		},
		{
			name: "a computed script", first: requires("Some.Code"), schedule: `"spring": "900 {{Some.Code/Place}} 2"`,
			want: []string{"unverified computed-value Wren spring"},
		},
	})
}
