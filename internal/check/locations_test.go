package check

import (
	"testing"

	"schedlint/internal/testing/packtest"
)

func TestLocations(t *testing.T) {
	home := func(fields string) []string {
		return []string{packtest.Edit("Data/Characters", `"Wren": { "Home": [{ "Id": "Default", `+fields+` }] }`)}
	}
	claimant := func(id string) packtest.Pack {
		return packtest.Pack{ID: id, Root: `"CustomLocations": [{ "Name": "Custom_Hut", "FromMapFile": "blank.json" }]`}
	}
	runCases(t, []ruleCase{
		{name: "typo", schedule: `"spring": "900 Beech 36 14"`, want: []string{"error unknown-location Beech"}, says: []string{`"Beach"`}},
		{name: "wrong case", schedule: `"spring": "900 Seedshop 7 26"`, want: []string{"error unknown-location Seedshop"}},
		{name: "at time 0", schedule: `"spring": "0 Lighthouse 3 4/900 Town 40 66"`, want: []string{"error unknown-location Lighthouse"}, says: []string{"stays at home all day"}},
		{name: "one finding for one missing place", schedule: `"spring": "900 Lighthouse 3 4", "Mon": "900 Lighthouse 3 5"`, want: []string{"error unknown-location Lighthouse"}},
		{name: "declared", schedule: `"spring": "0 Lighthouse 3 4"`, supplied: Supplied{Locations: []string{"Lighthouse"}}},
		{name: "home", schedule: `"spring": ` + aStop, changes: home(`"Location": "Twon", "Tile": { "X": 30, "Y": 66 }`), want: []string{"error unknown-location Twon", "warning overwritten-patch Wren"}},
		{name: "home with no tile", schedule: `"spring": ` + aStop, changes: home(`"Location": "Town"`), want: []string{"error start-at-origin Town", "warning overwritten-patch Wren"}},
		{name: "bed from a stop with no location", schedule: `"spring": "900 Town 40 66/2100 30 66 2", "Mon": "900 Town 40 66/2200 bed"`, want: []string{"error unknown-location 2100 30 66 2"}},
		{
			name: "custom location claimed by two packs", first: claimant("Test.A"), others: []packtest.Pack{claimant("Test.B")},
			want: []string{"error invalid-definition Custom_Hut", "error invalid-definition Custom_Hut"},
		},
		{name: "replacement", schedule: `"spring": ` + aStop + `, "Tue": "900 JojaMart 9 26", "JojaMart_Replacement": "Town 40 66 2"`},
		{
			name: "replacement with a time", schedule: `"spring": ` + aStop + `, "Tue": "900 JojaMart 9 26", "JojaMart_Replacement": "900 Town 40 66 2"`,
			want: []string{"error invalid-replacement 900 Town 40 66 2"},
		},
		{name: "closed with no replacement", schedule: `"spring": ` + aStop + `, "Tue": "900 Railroad 28 47"`, want: []string{"note closed-location Railroad"}},
	})
}
