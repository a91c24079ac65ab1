package rules_test

import (
	"testing"

	"schedlint/internal/result"
	"schedlint/internal/testing/packtest"
	"schedlint/internal/testing/ruletest"
)

func dependingOn(id string) packtest.Pack {
	return packtest.Pack{Manifest: `"Dependencies": [{ "UniqueID": "` + id + `" }]`}
}

func codeMod(id string) []packtest.Pack {
	return []packtest.Pack{{ID: id, Files: map[string]string{
		"manifest.json": `{ "Name": "Code", "UniqueID": "` + id + `", "Version": "1.0.0", "EntryDll": "Code.dll" }`, "Code.dll": "",
	}}}
}

const (
	offTheSaloon = `"spring": "900 Saloon 90 90"`
	inTheInn     = `"spring": "900 Town 40 66", "Mon": "900 EastScarp_Inn 4 5"`
	twoHouses    = `"spring": "900 Town 40 66", "Mon": "900 MillerHouse 4 5/1200 OldForge 6 7"`
)

func TestAnAbsentModExcusesOnlyWithEvidence(t *testing.T) {
	host := dependingOn("Author.EastScarpe.CP")
	ruletest.RunCases(t, []ruletest.Case{
		{Name: "a library excuses no walk", First: dependingOn("DaisyNiko.Tilesheets"), Schedule: offTheSaloon, Want: []string{"error unreachable-tile 90 90"}},
		{Name: "a prefix like the ID", First: host, Schedule: inTheInn, Want: []string{"unverified absent-mod EastScarp_Inn"}},
		{
			Name: "which makes the mod a host", First: host, Schedule: inTheInn + `, "Tue": "900 Saloon 90 90", "Wed": "900 DaleyHouse 3 4"`,
			Want: []string{"unverified absent-mod EastScarp_Inn", "unverified absent-mod Saloon", "unverified absent-mod DaleyHouse"},
		},
		{
			Name: "that has no name with swapped letters", First: host, Schedule: inTheInn + `, "Tue": "900 Salono 10 20"`,
			Want: []string{"unverified absent-mod EastScarp_Inn", "warning unknown-location Salono"},
		},
		{
			Name: "nor one in another case", First: host, Schedule: inTheInn + `, "Tue": "900 saloon 10 20"`,
			Want: []string{"unverified absent-mod EastScarp_Inn", "error unknown-location saloon"},
		},
		{
			Name: "nor one with the pack's prefix", First: host, Schedule: inTheInn + `, "Tue": "900 Test.Wren_Hut 1 2"`,
			Want: []string{"unverified absent-mod EastScarp_Inn", "error unknown-location Test.Wren_Hut"},
		},
		{Name: "but the author's other pack may", First: dependingOn("Test.Maps"), Schedule: `"spring": "900 Test.Wren_Hut 1 2"`, Want: []string{"warning unknown-location Test.Wren_Hut"}},
		{Name: "several plain names", First: host, Schedule: twoHouses, Want: []string{"unverified absent-mod MillerHouse", "unverified absent-mod OldForge"}},
		{
			Name: "a host's C# half", First: dependingOn("Big.Code"), With: codeMod("Big.Code"), Schedule: twoHouses,
			Want: []string{"unverified absent-mod MillerHouse", "unverified absent-mod OldForge"},
		},
		{
			Name: "the pack's own C# half", First: dependingOn("Test.Code"), With: codeMod("Test.Code"), Schedule: twoHouses,
			Want: []string{"warning unknown-location MillerHouse", "warning unknown-location OldForge"},
		},
		{
			Name: "names for an optional mod make no host", First: dependingOn("Big.Sounds"), Schedule: offTheSaloon,
			Changes: []string{packtest.Edit(ruletest.Abigails, twoHouses, packtest.When(`"HasMod": "Other.Village"`))},
			Want:    []string{"warning unreachable-tile 90 90", "unverified absent-mod MillerHouse", "unverified absent-mod OldForge"},
		},
		{
			Name: "an undeclared host", Schedule: inTheInn + `, "Tue": "900 EastScarp_Pier 1 2"`,
			Want: []string{"warning unknown-location EastScarp_Inn"}, Says: []string{"EastScarp_Pier", "Dependencies"},
		},
		{Name: "one name shows none", Schedule: inTheInn, Want: []string{"error unknown-location EastScarp_Inn"}},
		{
			Name: "an optional NPC who is not installed", Installed: true,
			Changes: []string{packtest.Edit("Characters/schedules/Tobiah", `"spring": "900 TobiahCabin 4 5 2 tobiah_sleep"`)},
		},
	})
}

func TestCoverage(t *testing.T) {
	const threeStops = `"spring": "900 Town 40 66/1200 Beach 36 14/1800 Town 30 66"`
	host := dependingOn("Author.EastScarpe.CP")
	for _, c := range []struct {
		ruletest.Case
		want result.Coverage
	}{
		{ruletest.Case{Name: "all", Schedule: threeStops}, result.Coverage{Stops: 3, Checked: 3}},
		{ruletest.Case{Name: "a fault is checked", Schedule: offTheSaloon}, result.Coverage{Stops: 1, Checked: 1}},
		{ruletest.Case{Name: "forms of one stop", Schedule: `"spring": "900 Town 40 {{Random: 66, 67}}"`}, result.Coverage{Stops: 1, Checked: 1}},
		{
			ruletest.Case{Name: "to and from a host's location", First: host, Schedule: `"spring": "900 Town 40 66/1200 EastScarp_Inn 4 5/1800 Town 30 66/2000 Town 40 66"`},
			result.Coverage{Stops: 4, Checked: 2},
		},
		{ruletest.Case{Name: "a walk that a host may open", First: host, Schedule: inTheInn + `, "Tue": "900 Saloon 90 90"`}, result.Coverage{Stops: 3, Checked: 1}},
		{ruletest.Case{Name: "a computed script", First: host, Schedule: `"spring": "900 {{Author.EastScarpe.CP/Place}} 2/1200 Town 40 66"`}, result.Coverage{Stops: 2}},
		{ruletest.Case{Name: "one key of the game's NPC", Changes: []string{packtest.Edit(ruletest.Abigails, `"Mon": "900 Town 40 66"`)}}, result.Coverage{Stops: 1, Checked: 1}},
		{
			ruletest.Case{Name: "another mod's stops", Schedule: threeStops, With: []packtest.Pack{{ID: "Other.Mod", Changes: []string{packtest.Edit(ruletest.Abigails, threeStops)}}}},
			result.Coverage{Stops: 3, Checked: 3},
		},
	} {
		if got := ruletest.Check(c.Input(t)).Coverage; got != c.want {
			t.Errorf("%s: got %+v, want %+v", c.Name, got, c.want)
		}
	}
}
