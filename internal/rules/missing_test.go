package rules_test

import (
	"testing"

	"schedlint/internal/testing/packtest"
	"schedlint/internal/testing/ruletest"
)

func TestFaultsInSomeStates(t *testing.T) {
	defined := func(when string) []string { return ruletest.Animations(`"wren_dig": "1/2/1"`, packtest.When(when)) }
	digs := ruletest.Playing("wren_dig")
	asError, asWarning := []string{"error unknown-animation wren_dig"}, []string{"warning unknown-animation wren_dig"}
	option := packtest.Pack{Root: `"ConfigSchema": { "Tool": { "AllowValues": "spade, hoe", "Default": "spade" } }`}
	ruletest.RunCases(t, []ruletest.Case{
		{Name: "season", Schedule: digs, Changes: defined(`"Season": "spring, summer, fall"`), Want: asError, Says: []string{"every day in winter"}},
		{Name: "config option", First: option, Schedule: digs, Changes: defined(`"Tool": "spade"`), Want: asError, Says: []string{"Tool is hoe"}},
		{Name: "config option of a player", First: option, Installed: true, Schedule: digs, Changes: defined(`"Tool": "spade"`)},
		{Name: "pinned", Set: []string{"Season=fall"}, Schedule: digs, Changes: defined(`"Season": "fall"`)},
		{Name: "random choice", Schedule: ruletest.Playing("{{Random:abigail_sleep, wren_dig}}"), Want: []string{"error unknown-animation {{Random:abigail_sleep, wren_dig}}"}},
		{Name: "draws that share a key", Schedule: ruletest.Playing("wren_{{Random:a,b|key=k}}"), Changes: ruletest.Animations(`"wren_{{Random:a,b|key=k}}": "1/2/1"`)},
		{Name: "missing on a new game", Schedule: digs, Changes: defined(`"HasSeenEvent": "7"`), Want: asError},
		{Name: "missing after an event that may never come", Schedule: digs, Changes: defined(`"HasSeenEvent |contains=7": false`), Want: asWarning, Says: []string{"after event 7"}},
		{Name: "missing at some hearts", Schedule: digs, Changes: defined(`"Query: {{Hearts:Wren}} < 8": true`), Want: asError},
		{
			Name: "hole only in impossible weather", Schedule: ruletest.WrensDay + `, "summer": "900 Town 40 66 2 wren_dig"`,
			Changes: defined(`"Weather": "Sun, Rain, Storm, GreenRain"`),
		},
		{
			Name: "hole only before the NPC arrives", Schedule: digs,
			Changes: append(defined(`"Year |contains=1": false`), `{ "Action": "EditData", "Target": "Data/Characters", "Fields": { "Wren": { "UnlockConditions": "YEAR 2" } } }`),
		},
		{
			Name: "token of a C# mod", First: packtest.Pack{Manifest: `"Dependencies": [{ "UniqueID": "Some.Code" }]`}, Schedule: digs,
			Changes: defined(`"Some.Code/Mood": "busy"`), Want: asWarning,
		},
		{
			Name: "from an optional mod", Schedule: digs, With: []packtest.Pack{{ID: "Other.Mod", Changes: ruletest.Animations(`"wren_dig": "1/2/1"`)}},
			Want: asError, Says: []string{"without the mod Other.Mod", "Dependencies"},
		},
		{
			Name: "from a required mod", First: packtest.Pack{Manifest: `"Dependencies": [{ "UniqueID": "Other.Mod" }]`}, Schedule: digs,
			With: []packtest.Pack{{ID: "Other.Mod", Changes: ruletest.Animations(`"wren_dig": "1/2/1"`)}},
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
	ruletest.RunCases(t, []ruletest.Case{
		{Name: "two everyday names show no host", First: requires("Big.Mod"), Schedule: `"spring": "900 Library 16 9/1200 Clinic 12 14"`,
			Want: []string{"warning unknown-location Library", "warning unknown-location Clinic"}},
		{
			Name: "the prefix of the pack's other locations", First: requires("Big.Mod"), Schedule: `"spring": "900 Custom_Wren_Attic 3 4/1200 Custom_Wren_Shed 3 4"`,
			Changes: []string{packtest.Edit("Data/Locations", `"Custom_Wren_Lighthouse": { "CreateOnLoad": { "MapPath": "Maps/Town" } }`)},
			Want:    []string{"error unknown-location Custom_Wren_Attic", "error unknown-location Custom_Wren_Shed"},
		},
		{Name: "only after a visit there", Changes: []string{packtest.Edit(ruletest.Abigails, lighthouse, packtest.When(`"HasVisitedLocation": "Lighthouse"`))},
			Want: []string{"warning unknown-location Lighthouse"}},
		{
			Name: "only after an optional mod's event", First: packtest.Pack{Manifest: `"Dependencies": [{ "UniqueID": "Big.Mod", "IsRequired": false }]`},
			Changes: []string{packtest.Edit(ruletest.Abigails, lighthouse, packtest.When(`"HasSeenEvent": "8800123"`))}, Want: []string{"warning unknown-location Lighthouse"},
		},
		{Name: "a field of an optional mod's NPC", Changes: []string{`{ "Action": "EditData", "Target": "Data/Characters", "Fields": { "Tobiah": { "CanBeRomanced": true } } }`},
			Want: []string{"warning skipped-edit Tobiah"}, Says: []string{"HasMod"}},
		{Name: "required and absent", First: requires("Big.Mod"), Schedule: lighthouse, Want: []string{"warning unknown-location Lighthouse"}, Says: []string{"the one doubt is Big.Mod"}},
		{Name: "but a typo", First: requires("Big.Mod"), Schedule: `"spring": "900 Beech 36 14"`, Want: []string{"warning unknown-location Beech"}, Says: []string{`"Beach"`}},
		{
			Name: "but a dropped prefix", First: requires("Big.Mod"), Schedule: `"spring": "0 Lighthouse 3 4"`,
			Changes: []string{packtest.Edit("Data/Locations", `"Custom_Wren_Lighthouse": { "CreateOnLoad": { "MapPath": "Maps/Town" } }`)},
			Want:    []string{"error unknown-location Lighthouse"},
		},
		{Name: "but in the pack's own asset", First: requires("Big.Mod"), Schedule: ruletest.Saying(ruletest.Hello), Want: []string{"error missing-dialogue-key hello"}},
		{Name: "but played by the pack's own NPC", First: requires("Big.Mod"), Schedule: ruletest.Playing("wren_dig"), Want: []string{"error unknown-animation wren_dig"}},
		{Name: "a framework supplies none", First: requires("spacechase0.SpaceCore"), Schedule: lighthouse, Want: []string{"error unknown-location Lighthouse"}},
		{Name: "a C# mod that we have", First: requires("Some.Code"), Others: []packtest.Pack{code}, Schedule: lighthouse, Want: []string{"warning unknown-location Lighthouse"}, Says: []string{"schedlint.toml"}},
		{Name: "asked for with HasMod", Changes: guarded("Characters/schedules/Abigail", lighthouse), Want: []string{"unverified absent-mod Lighthouse"}},
		{Name: "another mod's NPC", Changes: guarded("Characters/schedules/Andy", `"spring": `+ruletest.AStop), Want: []string{"unverified absent-mod Andy"}},
		{Name: "whose scripts are still read", Changes: guarded("Characters/schedules/Andy", `"spring": "9x Town 40 66"`), Want: []string{"error script-syntax 9x", "unverified absent-mod Andy"}},
		{
			Name: "and who may have a way round a closed location", Changes: guarded("Characters/schedules/Andy", `"spring": "900 Railroad 28 47"`),
			Want: []string{"unverified absent-mod Andy", "unverified absent-mod Railroad_Replacement"},
		},
		{Name: "a misspelt NPC", Changes: []string{packtest.Edit("Characters/schedules/Abigial", `"spring": `+ruletest.AStop)}, Want: []string{"warning unknown-npc Characters/schedules/Abigial"}},
		{
			Name: "a computed key", First: requires("spacechase0.SpaceCore"), Schedule: ruletest.Playing("wren_dig"), Changes: ruletest.Animations(`"wren_{{spacechase0.SpaceCore/Tool}}": "1/2/1"`),
			Want: []string{"unverified computed-value wren_dig", "unverified computed-value wren_{{spacechase0.SpaceCore/Tool}}"},
		},
		{
			Name: "a computed script", First: requires("Some.Code"), Schedule: `"spring": "900 {{Some.Code/Place}} 2"`,
			Want: []string{"unverified computed-value Wren spring"},
		},
	})
}
