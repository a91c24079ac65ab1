package walk_test

import (
	"slices"
	"strings"
	"testing"

	"schedlint/internal/result/diag"
	"schedlint/internal/testing/packtest"
	"schedlint/internal/testing/ruletest"
)

// only compares just the findings of some rules.
func only(cases []ruletest.Case, rules ...string) []ruletest.Case {
	for i := range cases {
		cases[i].Only = func(f *diag.Finding) bool { return slices.Contains(rules, f.Rule) }
	}
	return cases
}

func home(location, tile string, more ...string) string {
	return packtest.Edit("Data/Characters", `"Wren": { "TextureName": "Leah", `+strings.Join(append(more, ""), ", ")+
		`"Home": [{ "Id": "Default", "Location": "`+location+`", "Tile": { `+tile+` } }] }`)
}

func TestStartInWall(t *testing.T) {
	ruletest.RunCases(t, only([]ruletest.Case{
		{Name: "a home", Changes: []string{home("Town", `"X": 43, "Y": 52`)}, Want: []string{"warning start-in-wall 43"}},
		{Name: "a bench", Changes: []string{home("Town", `"X": 43, "Y": 77`)}},
		{Name: "time 0", Schedule: `"spring": "0 Town 43 52 2"`, Want: []string{"warning start-in-wall 43 52"}},
		{Name: "the walk from it has the finding", Schedule: `"spring": "0 Town 43 52 2/900 Town 40 66"`},
	}, "start-in-wall"))
}

func TestSolidStop(t *testing.T) {
	ruletest.RunCases(t, only([]ruletest.Case{
		{Name: "a hedge", Schedule: `"spring": "900 Town 33 77 1"`, Want: []string{"note stop-on-solid-tile 33 77"}},
		{Name: "a bench", Schedule: `"spring": "900 Town 43 77 2"`},
		{Name: "with an animation", Schedule: `"spring": "900 Town 33 77 1 wren_sit"`, Changes: ruletest.Animations(`"wren_sit": "1/1/1"`)},
		{Name: "the Night Market", Schedule: `"winter": "900 Beach 31 34 2"`, Want: []string{"warning stop-on-solid-tile 31 34"}, Says: []string{"winter 15"}},
		{Name: "in summer", Schedule: `"summer": "900 Beach 31 34 2"`},
	}, "stop-on-solid-tile"))
}

func TestStopInWater(t *testing.T) {
	pond := packtest.EditMap("Maps/Hut", `"MapTiles": [{ "Layer": "Back", "Position": { "X": 2, "Y": 2 }, "SetProperties": { "Water": "T" } }]`)
	inHut(t, only([]ruletest.Case{
		{Name: "standing", Schedule: `"spring": "900 Hut 2 2"`, Changes: []string{pond}, Want: []string{"warning stop-in-water 2 2"}},
		{Name: "beside it", Schedule: `"spring": "900 Hut 2 1"`, Changes: []string{pond}},
		{Name: "swimming", Schedule: `"spring": "900 Hut 2 2 0 wren_swim"`, Changes: append(ruletest.Animations(`"wren_swim": "1/1/1"`), pond)},
	}, "stop-in-water"))
}

func TestWalkStartsOnExit(t *testing.T) {
	inHut(t, only([]ruletest.Case{
		{Name: "the way in lands on the way out", Schedule: `"spring": "900 Hut 2 2"`, First: hut(hutDrawing, "Warp=2 4 Town 40 66"), Want: []string{"error walk-starts-on-exit Hut"}},
		{Name: "which is the way on", Schedule: `"spring": "900 Forest 80 20"`, First: hut(hutDrawing, "Warp=2 4 Forest 80 21")},
		{Name: "a start on it", Schedule: `"spring": "0 Hut 1 1/900 Hut 3 3"`, First: hut(hutDrawing, "Warp=1 1 Town 40 66"), Want: []string{"error walk-starts-on-exit 1 1"}},
	}, "walk-starts-on-exit"))
}

func TestWayNotOpenYet(t *testing.T) {
	const pools = `"Sat": "900 Beach 70 16 2"`
	ruletest.RunCases(t, only([]ruletest.Case{
		{Name: "the tide pools", Schedule: pools, Want: []string{"warning way-not-open-yet 70 16"}},
		{Name: "this side of the bridge", Schedule: `"Sat": "900 Beach 36 14 2"`},
		{Name: "with the flag", Schedule: ruletest.WrensDay, Changes: []string{ruletest.Wrens(pools, packtest.When(`"HasFlag": "beachBridgeFixed"`))}},
		{Name: "late in the story", Schedule: ruletest.WrensDay, Changes: []string{ruletest.Wrens(pools, packtest.When(`"HasSeenEvent": "191393"`))}, Want: []string{"note way-not-open-yet 70 16"}},
		{Name: "the tree house", Schedule: `"Sat": "900 LeoTreeHouse 4 4 2"`, Want: []string{"warning way-not-open-yet 4 4"}, Says: []string{"leoMoved"}},
		{Name: "Leo himself", Changes: []string{packtest.Edit("Characters/schedules/LeoMainland", `"fall_9": "900 Mountain 20 9 2/1800 LeoTreeHouse 4 4 2"`)}},
	}, "way-not-open-yet"))
}

func TestWayClosedOvernight(t *testing.T) {
	opened := func(name, key, when string, more ...string) ruletest.Case {
		return ruletest.Case{
			Name: name, Schedule: `"` + key + `": "900 Hut 2 2"`, First: hut(hutDrawing, hutExit), Want: []string{baseWalks},
			Changes: []string{packtest.EditMap("Maps/Town", append(more, `"AddWarps": ["45 66 Hut 2 4"]`, packtest.When(when))...)},
		}
	}
	fails := func(c ruletest.Case) ruletest.Case {
		c.Want = append(c.Want, "warning way-closed-overnight Hut")
		return c
	}
	twoPatches := opened("one patch for each day", "Fri", `"DayOfWeek": "Friday"`)
	twoPatches.Changes = append(twoPatches.Changes, opened("", "", `"DayOfWeek": "Thursday"`).Changes...)
	ruletest.RunCases(t, only([]ruletest.Case{
		fails(opened("only that day", "Fri", `"DayOfWeek": "Friday"`)),
		fails(opened("in the rain", "rain", `"Weather": "Rain, Storm, GreenRain"`)),
		fails(opened("until five", "Fri", `"Time": "{{Range: 0600, 1700}}"`, `"Update": "OnTimeChange"`)),
		opened("the day before too", "Fri", `"DayOfWeek": "Thursday, Friday"`),
		opened("by season", "summer", `"Season": "summer"`),
		twoPatches,
	}, "way-closed-overnight"))
}

func TestNoRouteToIsland(t *testing.T) {
	const tile = `"X": 2, "Y": 2`
	sealed := hut(hutDrawing)
	ruletest.RunCases(t, only([]ruletest.Case{
		{Name: "no way out", First: sealed, Changes: []string{home("Hut", tile)}, Want: []string{"warning no-route-to-island Hut"}},
		{Name: "a way out, and none back", First: hut(hutDrawing, hutExit), Changes: []string{home("Hut", tile)}},
		{Name: "never drawn", First: sealed, Changes: []string{home("Hut", tile, `"CanVisitIsland": "FALSE"`)}},
		{Name: "a child", First: sealed, Changes: []string{home("Hut", tile, `"Age": "Child"`)}},
		{Name: "not social", First: sealed, Changes: []string{home("Hut", tile, `"CanSocialize": "FALSE"`)}},
		{Name: "excluded", First: sealed, Changes: []string{home("Hut", tile), packtest.Edit("Data/CustomNPCExclusions", `"Wren": "IslandVisit"`)}},
	}, "no-route-to-island"))
}

func TestReroute(t *testing.T) {
	inHut(t, only([]ruletest.Case{
		{Name: "a back door", Schedule: ruletest.WrensDay, First: hut(hutDrawing, hutExit+" 1 1 Forest 80 20"), Want: []string{"note reroutes-villagers Hut"}},
		{Name: "one door", Schedule: ruletest.WrensDay},
	}, "reroutes-villagers"))
}
