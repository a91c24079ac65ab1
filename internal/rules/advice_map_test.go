package rules_test

import (
	"strings"
	"testing"

	"schedlint/internal/testing/packtest"
	"schedlint/internal/testing/ruletest"
)

func TestFollowingMapAdvice(t *testing.T) {
	room := packtest.Map("..... ..... .....", "Warp=2 2 Town 40 66")
	// inHut sends Wren into a hut on Fridays.
	inHut := func(tmx, way string, changes ...string) ruletest.Case {
		return ruletest.Case{
			Schedule: ruletest.WrensDay + `, "Fri": "900 Hut 1 1"`, First: packtest.Pack{Files: map[string]string{"hut.tmx": tmx, "art.png": "an image"}},
			Changes: append([]string{packtest.Location("Hut", "hut.tmx"), packtest.EditMap("Maps/Town", way)}, changes...),
		}
	}
	const way = `"AddWarps": ["45 66 Hut 2 1"]`
	day := func(entries string) ruletest.Case { return ruletest.Case{Schedule: ruletest.WrensDay + ", " + entries} }
	pond := inHut(room, way, packtest.EditMap("Maps/Hut", `"MapTiles": [{ "Layer": "Back", "Position": { "X": 1, "Y": 1 }, "SetProperties": { "Water": "T" } }]`))
	pond.Schedule = ruletest.WrensDay + `, "Fri": "900 Hut 1 «1¦0»"`
	followAdvice(t, []advice{
		{"stop-on-solid-tile", "such as 30 34", day(`"winter": "900 Beach «31¦30» 34 2"`)},
		{"stop-in-water", "such as 1 0", pond},
		{"way-not-open-yet", `"MAIL beachBridgeFixed/GOTO`, day(`"Sat": "«¦MAIL beachBridgeFixed/GOTO spring/»900 Beach 70 16 2"`)},
		{"walk-starts-on-exit", "one tile further in", inHut(room, `"AddWarps": ["45 66 Hut 2 «2¦1»"]`)},
		{"way-closed-overnight", "the night before too", inHut(room, way+", "+packtest.When(`"DayOfWeek": "«¦Thursday, »Friday"`))},
		{"tilesheet-path", `to "paths.png"`, inHut(strings.Replace(room, "paths.png", "«../../Maps/¦»paths.png", 1), way)},
		{"missing-tilesheet", `Load it as "Maps/rugs"`, inHut(strings.Replace(room, "paths.png", "rugs.png", 1), way, "«¦"+packtest.Load("Maps/rugs", "art.png")+"»")},
		{"missing-map-layer", "named exactly Buildings", inHut(strings.Replace(room, `"Buildings"`, `"Building«¦s»"`, 1), way)},
		{"location-type", "remove Type", ruletest.Case{First: packtest.Pack{Files: map[string]string{"hut.tmx": room}}, Changes: []string{
			packtest.Load("Maps/Hut", "hut.tmx"), packtest.Edit("Data/Locations", `"Hut": { "CreateOnLoad": { "MapPath": "Maps/Hut"«, "Type": "Shed"¦» } }`),
		}}},
		{"no-route-to-island", `"CanVisitIsland": "FALSE"`, ruletest.Case{
			First: packtest.Pack{Files: map[string]string{"hut.tmx": packtest.Map("... ...")}},
			Changes: []string{packtest.Location("Hut", "hut.tmx"), packtest.Edit("Data/Characters",
				`"Wren": { "TextureName": "Leah", "Home": [{ "Id": "Default", "Location": "Hut", "Tile": { "X": 1, "Y": 1 } }]«¦, "CanVisitIsland": "FALSE"» }`)},
		}},
	})
}
