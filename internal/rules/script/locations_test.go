package script_test

import (
	"testing"

	"schedlint/internal/model/mods"
	"schedlint/internal/testing/packtest"
	"schedlint/internal/testing/ruletest"
)

func TestLocations(t *testing.T) {
	home := func(fields string) []string {
		return []string{packtest.Edit("Data/Characters", `"Wren": { "TextureName": "Leah", "Home": [{ "Id": "Default", `+fields+` }] }`)}
	}
	claimant := func(id string) packtest.Pack {
		return packtest.Pack{ID: id, Root: `"CustomLocations": [{ "Name": "Custom_Hut", "FromMapFile": "blank.json" }]`}
	}
	ruletest.RunCases(t, []ruletest.Case{
		{Name: "typo", Schedule: `"spring": "900 Beech 36 14"`, Want: []string{"error unknown-location Beech"}, Says: []string{`"Beach"`}},
		{Name: "wrong case", Schedule: `"spring": "900 Seedshop 7 26"`, Want: []string{"error unknown-location Seedshop"}},
		{Name: "at time 0", Schedule: `"spring": "0 Lighthouse 3 4/900 Town 40 66"`, Want: []string{"error unknown-location Lighthouse"}, Says: []string{"stays at home all day"}},
		{Name: "one finding for one missing place", Schedule: `"spring": "900 Lighthouse 3 4", "Mon": "900 Lighthouse 3 5"`, Want: []string{"error unknown-location Lighthouse"}},
		{Name: "declared", Schedule: `"spring": "0 Lighthouse 3 4"`, Supplied: mods.Supplied{Locations: []string{"Lighthouse"}}},
		{Name: "home", Schedule: `"spring": ` + ruletest.AStop, Changes: home(`"Location": "Twon", "Tile": { "X": 30, "Y": 66 }`), Want: []string{"error unknown-location Twon", "warning overwritten-patch Wren"}},
		{Name: "home with no tile", Schedule: `"spring": ` + ruletest.AStop, Changes: home(`"Location": "Town"`), Want: []string{"error start-at-origin Town", "warning overwritten-patch Wren"}},
		{Name: "bed from a stop with no location", Schedule: `"spring": "900 Town 40 66/2100 30 66 2", "Mon": "900 Town 40 66/2200 bed"`, Want: []string{"error unknown-location 2100 30 66 2"}},
		{
			Name: "custom location claimed by two packs", First: claimant("Test.A"), Others: []packtest.Pack{claimant("Test.B")},
			Want: []string{"error invalid-definition Custom_Hut", "error invalid-definition Custom_Hut"},
		},
		{Name: "replacement", Schedule: `"spring": ` + ruletest.AStop + `, "Tue": "900 JojaMart 8 26", "JojaMart_Replacement": "Town 40 66 2"`},
		{
			Name: "replacement with a time", Schedule: `"spring": ` + ruletest.AStop + `, "Tue": "900 JojaMart 8 26", "JojaMart_Replacement": "900 Town 40 66 2"`,
			Want: []string{"error invalid-replacement 900 Town 40 66 2"},
		},
		{Name: "closed with no replacement", Schedule: `"spring": ` + ruletest.AStop + `, "Tue": "900 Railroad 28 47"`, Want: []string{"note closed-location Railroad"}},
	})
}
