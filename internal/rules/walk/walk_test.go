package walk_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"schedlint/internal/model/mods"
	"schedlint/internal/result/diag"
	"schedlint/internal/testing/packtest"
	"schedlint/internal/testing/ruletest"
	"schedlint/schedule"
)

// The hut's door is at 2 4. The room on the right is sealed.
const hutDrawing = `
	#########
	#...##..#
	#...##..#
	#...##..#
	##.######`

const hutExit = "Warp=2 5 Town 40 66"

var intoHut = packtest.EditMap("Maps/Town", `"AddWarps": ["45 66 Hut 2 4"]`)

func hut(drawing string, properties ...string) packtest.Pack {
	return packtest.Pack{Changes: []string{packtest.Location("Hut", "hut.tmx")}, Files: map[string]string{"hut.tmx": packtest.Map(drawing, properties...)}}
}

func editTile(asset string, x, y int, fields string, more ...string) string {
	item := fmt.Sprintf(`"MapTiles": [{ "Layer": "Buildings", "Position": { "X": %d, "Y": %d }, %s }]`, x, y, fields)
	return packtest.EditMap(asset, append(more, item)...)
}

const putWall = `"SetTilesheet": "sheet", "SetIndex": 0`

// baseWalks is what any pack that edits the game's maps is told, with only the catalogue.
const baseWalks = "unverified base-text the game's own walks"

// inHut runs cases whose first pack adds the hut and a way into it.
func inHut(t *testing.T, cases []ruletest.Case) {
	t.Helper()
	for i := range cases {
		c := &cases[i]
		if c.First.Files == nil {
			c.First = hut(hutDrawing, hutExit)
		}
		c.Changes, c.Want = append([]string{intoHut}, c.Changes...), append(c.Want, baseWalks)
	}
	ruletest.RunCases(t, cases)
}

func TestUnreachableTile(t *testing.T) {
	const sealed, home = `"spring": "900 Hut 7 2"`, `"spring": "900 Town 40 66"`
	afterEvent := packtest.Edit(ruletest.WrenSchedule, sealed, packtest.When(`"HasSeenEvent": "2"`))
	wide := strings.Repeat(".", 250)
	openings := func(when string) []string {
		return []string{editTile("Maps/Hut", 4, 2, `"Remove": true`), editTile("Maps/Hut", 5, 2, `"Remove": true`, packtest.When(when))}
	}
	inHut(t, []ruletest.Case{
		{Name: "a chair", Schedule: `"spring": "900 Hut 4 2/1200 Town 40 66"`, Want: []string{"note stop-on-solid-tile 4 2"}},
		{Name: "a sealed room is one cause", Schedule: `"spring": "900 Hut 7 2/1200 Town 40 66"`, Want: []string{"error unreachable-tile 7 2"}, Says: []string{"can reach is 3 2"}},
		{Name: "off the map", Schedule: `"spring": "900 Hut 2 2/1000 30 2"`, Want: []string{"error unreachable-tile 30 2"}, Says: []string{"only 9 by 5"}},
		{Name: "an a time loses the day", Schedule: `"spring": "900 Hut 2 2/a1200 7 2"`, Want: []string{"error unreachable-tile 7 2"}, Says: []string{"stays at home all day"}},
		{Name: "opened on the same days", Schedule: `"spring": "900 Town 40 66", "fall": "900 Hut 7 2"`, Changes: openings(`"Season": "fall"`)},
		{Name: "opened on other days", Schedule: sealed, Changes: openings(`"Season": "spring, summer, fall"`), Want: []string{"error unreachable-tile 7 2"}, Says: []string{"winter"}},
		{Name: "opened by an event", Schedule: sealed, Changes: openings(`"HasSeenEvent": "1"`), Want: []string{"error unreachable-tile 7 2"}},
		{Name: "sealed by an event", Schedule: sealed, Changes: openings(`"HasSeenEvent |contains=1": false`), Want: []string{"warning unreachable-tile 7 2"}},
		{Name: "the script waits for another event", Schedule: home, Changes: append(openings(`"HasSeenEvent": "1"`), afterEvent),
			Want: []string{"note unreachable-tile 7 2"}, Says: []string{"points of the story"}},
		{Name: "the script waits, but no event opens it", Schedule: home, Changes: append(openings(`"Year": 2`), afterEvent), Want: []string{"warning unreachable-tile 7 2"}},
		{Name: "as the day ends", Schedule: `"spring": "900 Hut 2 2/2600 Hut 7 2"`, Want: []string{"note unreachable-tile 7 2"}},
		{Name: "opened after the morning", Schedule: sealed, Want: []string{"error unreachable-tile 7 2"},
			Changes: openings(`"Time": "{{Range: 800, 2600}}" }, "Update": "OnTimeChange", "LocalTokens": {`)},
		{Name: "trees", Schedule: `"spring": "900 Hut 2 1"`, First: hut("..... ..... ..... TTTTT .....", hutExit, "Outdoors=T"), Want: []string{"warning unreachable-tile 2 1"}},
		{Name: "the search gives up", Schedule: `"spring": "900 Hut 2 252"`, Want: []string{"warning unreachable-tile 2 252"}, Says: []string{"gives up"},
			First: hut(strings.Repeat(wide+" ", 250)+strings.Repeat("#", len(wide)-1)+". "+wide+" "+wide, hutExit)},
		{Name: "the settings leave it to code", Schedule: sealed, Supplied: mods.Supplied{Locations: []string{"Hu*"}}, Want: []string{"unverified absent-mod Hut"}},
		{Name: "a paste that code picks", Schedule: `"spring": "900 Hut 2 2"`, Want: []string{"unverified computed-value Maps/Hut"},
			First:   packtest.Pack{Manifest: `"Dependencies": [{ "UniqueID": "Esca.EMP" }]`, Changes: hut(hutDrawing).Changes, Files: hut(hutDrawing).Files},
			Changes: []string{packtest.EditMap("Maps/Hut", `"FromFile": "{{Esca.EMP/Folder}}/{{Esca.EMP/File}}"`)}},
		{Name: "edits past the limit", Schedule: sealed, First: hut(strings.Repeat(wide+" ", 250), hutExit), Want: []string{"unverified limit Maps/Hut"},
			Changes: slices.Repeat([]string{packtest.EditMap("Maps/Hut", `"FromFile": "hut.tmx"`)}, 200)},
		{Name: "a map that cannot be read", Schedule: sealed, Want: []string{"unverified unreadable-map Maps/Hut"},
			First: packtest.Pack{Changes: []string{packtest.Location("Hut", "hut.tmx")}, Files: map[string]string{"hut.tmx": "<map"}}},
	})
	const wall = `"spring": "900 Saloon 90 90"`
	ruletest.RunCases(t, []ruletest.Case{
		{Name: "old bus stop", Schedule: `"marriage_Mon": "900 Town 40 66/1800 BusStop -1 23 3"`, Want: []string{"error unreachable-tile -1 23"}, Says: []string{`"1800 bed"`}},
		{Name: "old bus stop in 1.5", Version: schedule.V15, Schedule: `"marriage_Mon": "900 Town 40 66/1800 BusStop -1 23 3"`},
		{Name: "old tile by the bus", Schedule: `"spring": "900 BusStop 11 10"`, Want: []string{"error unreachable-tile 11 10"}, Says: []string{"did you mean 21 10?"}},
		{Name: "a spouse's first stop", Schedule: `"marriage_Mon": "900 10 15"`, Want: []string{"error unreachable-tile 10 15"}, Says: []string{"name the location"}},
		{Name: "new bus stop", Schedule: `"marriage_Mon": "900 Town 40 66/1800 bed"`},
		{Name: "tide pools", Schedule: `"spring": "900 Beach 86 26"`, Want: []string{"warning way-not-open-yet 86 26"}},
		{Name: "quarry", Schedule: `"spring": "900 Mountain 110 26"`, Want: []string{"note unreachable-tile 110 26"}, Says: []string{"ccCraftsRoom"}},
		{Name: "quarry once the bridge is mended", Schedule: `"spring": "MAIL ccCraftsRoom/GOTO town/900 Mountain 110 26", "town": "900 Town 40 66"`},
		{Name: "Pam's larger house", Schedule: `"spring": "900 Trailer 25 17"`, Want: []string{"note unreachable-tile 25 17"}},
		{Name: "neither trailer", Schedule: `"spring": "900 Trailer 90 17"`, Want: []string{"error unreachable-tile 90 17"}},
		{Name: "a required mod may change the map", Schedule: wall, First: packtest.Pack{Manifest: `"Dependencies": [{ "UniqueID": "Other.Maps" }]`}, Want: []string{"warning unreachable-tile 90 90"}},
		{Name: "a patch for another mod's map", Schedule: `"spring": "900 Town 40 66"`, Changes: []string{packtest.Edit(ruletest.WrenSchedule, wall, packtest.When(`"HasMod": "Other.Maps"`))},
			Want: []string{"unverified absent-mod Saloon"}},
		{Name: "a script that code picks", Schedule: `"spring": "900 Town 40 66"`, First: packtest.Pack{Manifest: `"Dependencies": [{ "UniqueID": "Esca.EMP" }]`},
			Changes: []string{packtest.Edit(ruletest.WrenSchedule, wall, packtest.When(`"Esca.EMP/BigSaloon": true`))}, Want: []string{"unverified computed-value Saloon"}},
	})
}

func TestRoutes(t *testing.T) {
	const there, andBack = `"spring": "900 Hut 2 2"`, `"spring": "900 Hut 2 2/1200 Town 40 66"`
	ruletest.RunCases(t, []ruletest.Case{
		{Name: "excluded, once", Schedule: `"spring": "900 Woods 20 10/1200 Town 40 66", "Mon": "900 Woods 21 10"`, Want: []string{"error no-route Woods"}, Says: []string{"out of all NPC routes"}},
		{Name: "the farm", Schedule: `"spring": "900 Farm 60 20"`, Want: []string{"error no-route Farm"}},
		{Name: "a whole day in an excluded location", Schedule: `"spring": "0 Woods 40 15/900 Woods 41 15"`},
		{Name: "no way in", Schedule: andBack, First: hut(hutDrawing, hutExit), Want: []string{"error no-route Hut"}, Says: []string{"leads to Hut"}},
		{Name: "a way in on other days", Schedule: there, First: hut(hutDrawing, hutExit), Want: []string{"error no-route Hut", baseWalks}, Says: []string{"in other game states"},
			Changes: []string{packtest.EditMap("Maps/Town", `"AddWarps": ["45 66 Hut 2 4"]`, packtest.When(`"Season": "fall"`))}},
		{Name: "the wrong locker room", Schedule: `"spring": "900 BathHouse_MensLocker 3 20"`, Want: []string{"error no-route BathHouse_MensLocker"}, Says: []string{"Gender"},
			Changes: []string{packtest.Edit("Data/Characters", `"Gender": "Female"`, `"TargetField": ["Wren"]`)}},
		{Name: "no map", Schedule: there, Changes: []string{intoHut, packtest.Edit("Data/Locations", `"Hut": { "CreateOnLoad": { "MapPath": "Maps/Hut" } }`)},
			Want: []string{"warning missing-map Hut", baseWalks}},
		{Name: "no file is the one cause", Schedule: there, Changes: []string{intoHut, packtest.Location("Hut", "gone.tmx")}, Want: []string{"error missing-file gone.tmx", baseWalks}},
		{Name: "miscased warp", Schedule: there, First: hut(hutDrawing, hutExit), Changes: []string{strings.Replace(intoHut, "Hut", "hut", 1)},
			Want: []string{"error missing-warp hut", baseWalks}, Says: []string{"stays at home all day"}},
		{Name: "a route from 0 0 in 1.5", Version: schedule.V15, Schedule: `"spring": "0 Town 0 0/900 Beach 36 14"`,
			Want: []string{"error start-at-origin 900 Beach 36 14"}},
	})
	inHut(t, []ruletest.Case{
		{Name: "there and back", Schedule: andBack},
		{Name: "no way out", Schedule: andBack, First: hut(hutDrawing), Want: []string{"error no-route Town"}, Says: []string{"give Hut a Warp"}},
		{Name: "a door", Schedule: andBack, First: hut(hutDrawing), Changes: []string{editTile("Maps/Hut", 2, 0, `"SetProperties": { "Action": "Warp 40 66 Town" }`)}},
		{Name: "a warp at 0 0", Schedule: andBack, First: hut(hutDrawing, "Warp=0 0 Town 40 66"), Want: []string{"error missing-warp hut.tmx"}},
		{Name: "the first exit is walled off", Schedule: andBack, Changes: []string{packtest.EditMap("Maps/Hut", `"AddWarps": ["7 1 Town 40 66"]`)}, Want: []string{"error blocked-route Town"}},
		{Name: "a bad warp", Schedule: andBack, Changes: []string{packtest.EditMap("Maps/Hut", `"AddWarps": ["7 1 Town"]`)}, Want: []string{"warning skipped-edit 7 1 Town"}},
	})
}

func TestWalkTimes(t *testing.T) {
	ruletest.RunCases(t, []ruletest.Case{
		{Name: "time enough", Schedule: `"spring": "900 Town 40 66/a1300 Beach 36 14"`},
		{Name: "pushed onto the stop before", Schedule: `"spring": "900 Town 40 66/a930 Beach 36 14"`, Want: []string{"error early-arrival a930"}},
		{Name: "held to 610", Schedule: `"spring": "a620 Beach 36 14"`},
		{Name: "a little late", Schedule: `"spring": "900 Beach 36 14/1010 Beach 37 14"`},
		{Name: "late", Schedule: `"spring": "900 Beach 36 14/930 Beach 37 14"`, Want: []string{"note late-stop 930"}},
		{Name: "very late", Schedule: `"spring": "900 Desert 18 30/910 Beach 37 14/920 Beach 38 14"`, Want: []string{"note late-stop 920"}, Says: []string{"because of the one before"}},
		{Name: "too late for an animation", Schedule: `"spring": "0 Beach 36 14/900 Desert 18 30 2 square_3_3/910 Beach 37 14/920 Beach 38 14"`, Want: []string{"warning late-stop 910"}},
	})
}

func TestWhereStopsStand(t *testing.T) {
	inHut(t, []ruletest.Case{
		{Name: "on an exit", Schedule: `"spring": "900 Hut 2 5/1200 Hut 2 2"`, Want: []string{"warning stop-leaves-map 2 5"}},
		{Name: "on the exit that the next walk takes", Schedule: `"spring": "900 Hut 2 5/1200 Town 40 66"`},
		{Name: "on the exit to where the day ends", Schedule: `"spring": "900 Hut 2 5/1200 Hut 2 2/1300 Town 40 66"`, Want: []string{"note stop-leaves-map 2 5"}},
		{Name: "with an animation to come", Schedule: `"spring": "900 Hut 2 5/1200 Hut 2 2 2 square_1_1/1300 Town 40 66"`, Want: []string{"warning stop-leaves-map 2 5"}},
		{Name: "just off the map", Schedule: `"spring": "900 Hut 3 1"`, First: hut("... ... ... ... ...", hutExit), Want: []string{"note stop-leaves-map 3 1"}},
		{Name: "through water", Schedule: `"spring": "900 Hut 2 1"`, First: hut("... ... ~~~ ... ...", hutExit), Want: []string{"warning walk-through-water 2 1"}},
		{Name: "beside water", Schedule: `"spring": "900 Hut 2 3"`, First: hut("... ... ~~~ ... ...", hutExit)},
	})
	const noon = `"spring": "1200 Town 40 66/1500 Town 41 66"`
	finch := func(entries string) []string {
		return []string{packtest.NPC("Finch"), packtest.Edit("Characters/schedules/Finch", entries)}
	}
	other := func(entries string) []packtest.Pack {
		return []packtest.Pack{{ID: "Test.Zinch", Changes: finch(entries)}}
	}
	ruletest.RunCases(t, []ruletest.Case{
		{Name: "with another pack's NPC", Schedule: noon, Others: other(`"spring": "1300 Town 40 66", "Mon": "1400 Town 40 66"`), Want: []string{"warning shared-tile 40 66"}},
		{Name: "within one pack", Schedule: noon, Changes: finch(`"spring": "1300 Town 40 66"`), Want: []string{"note shared-tile 40 66"}},
		{Name: "for a short while", Schedule: noon, Others: other(`"spring": "0 Town 40 67/1440 Town 40 66"`), Want: []string{"note shared-tile 40 66"}},
		{Name: "in one bed", Schedule: noon, Others: other(`"spring": "1300 Town 40 66 2 abigail_sleep"`), Want: []string{"note shared-tile 40 66"},
			Only: func(f *diag.Finding) bool { return f.Rule == "shared-tile" }},
		{Name: "one after the other", Schedule: noon, Others: other(`"spring": "1500 Town 40 66"`)},
		{Name: "on different days", Schedule: noon + `, "Mon": "900 Town 42 66"`, Others: other(`"Mon": "1300 Town 40 66", "spring": "1300 Town 44 66"`)},
	})
}

func TestMapConflicts(t *testing.T) {
	const there = `"spring": "900 Hut 2 1"`
	builder := func(changes ...string) []packtest.Pack {
		harmless := editTile("maps/hut", 7, 1, putWall)
		return []packtest.Pack{{ID: "Test.Zwall", Changes: append([]string{harmless}, changes...), Files: map[string]string{"wall.tmx": packtest.Map("###")}}}
	}
	wall := packtest.EditMap("Maps/Hut", `"FromFile": "wall.tmx", "ToArea": { "X": 1, "Y": 3, "Width": 3, "Height": 1 }`)
	needsBuilder := hut(hutDrawing, hutExit)
	needsBuilder.Manifest = `"Dependencies": [{ "UniqueID": "Test.Zwall" }]`
	needsUnseen := builder(wall)
	needsUnseen[0].Manifest = `"Dependencies": [{ "UniqueID": "Other.Maps" }]`
	wallForUnseen := packtest.EditMap("Maps/Hut", `"AddWarps": ["2 3 Town 40 66"]`, packtest.When(`"HasMod": "Other.Maps"`))
	inHut(t, []ruletest.Case{
		{Name: "the editor requires an absent mod", Schedule: there, Others: needsUnseen, Want: []string{"warning conflict-map-edit Maps/Hut"}, Says: []string{"Other.Maps"}},
		{Name: "the same from the other side", Schedule: there, With: needsUnseen, Want: []string{"warning conflict-map-edit 2 1"}, Says: []string{"Other.Maps"}},
		{Name: "broken without it only under an absent mod", Schedule: there, Changes: []string{wallForUnseen}, Others: builder(wall), Want: []string{"error conflict-map-edit Maps/Hut"}},
		{Name: "harmless edit", Schedule: there, Others: builder()},
		{Name: "names the edit and the stop", Schedule: there, Others: builder(wall), Want: []string{"error conflict-map-edit Maps/Hut"}, Says: []string{`900 stop of Wren's "spring"`, "Test.Zwall"}},
		{Name: "the other pack is not the user's", Schedule: there, With: builder(wall), Want: []string{"error conflict-map-edit 2 1"}},
		{Name: "written for that map", Schedule: there, First: needsBuilder, Others: builder(wall), Want: []string{"error unreachable-tile 2 1"}},
		{Name: "broken without it too", Schedule: `"spring": "900 Hut 7 2"`, Others: builder(wall), Want: []string{"error unreachable-tile 7 2"}},
		{Name: "a longer way breaks an a time", Schedule: `"spring": "0 Hut 1 1/900 Hut 1 3/a920 Hut 3 3"`, First: hut(strings.Repeat("......... ", 30), hutExit),
			Others: []packtest.Pack{{ID: "Test.Zwall", Changes: []string{packtest.EditMap("Maps/Hut", `"FromFile": "long.tmx"`)}, Files: map[string]string{"long.tmx": packtest.Map(strings.Repeat("..# ", 28))}}},
			Want:   []string{"error conflict-map-edit Maps/Hut"}, Says: []string{"a920"}},
	})
}

func TestParkingAndLostPatches(t *testing.T) {
	homeAt := func(tile string, fields ...string) []string {
		return []string{packtest.Edit("Data/Characters", `"Tile": { `+tile+` }`, append(fields, `"TargetField": ["Wren", "Home", "Default"]`)...)}
	}
	const farOff, walks = `"X": 999, "Y": 998`, `"spring": "900 Town 40 66", "Mon": "900 Saloon 20 18"`
	unreadable := strings.Replace(packtest.Map(hutDrawing), "orthogonal", "isometric", 1)
	ruletest.RunCases(t, []ruletest.Case{
		{Name: "sent out of sight", Schedule: `"spring": "900 Town -100 -100/1200 Town 40 66"`, Want: []string{"warning unreachable-tile -100 -100"}},
		{Name: "already out of sight", Schedule: `"spring": "0 Town 500 500/900 Town 505 500"`, Want: []string{"note unreachable-tile 505 500"}},
		{Name: "a digit too many", Schedule: `"spring": "900 Town 400 66"`, Want: []string{"error unreachable-tile 400 66"}},
		{Name: "a walk back into sight", Schedule: `"spring": "0 Town 500 500/900 Town 40 66"`, Want: []string{"error unreachable-tile 500 500"}},
		{Name: "a wait on a start in the wall", Schedule: `"spring": "0 Saloon 42 5/610 Saloon 42 5/900 Town 40 66"`, Want: []string{"error unreachable-tile 42 5"}, Says: []string{"the start of"}},
		{Name: "a wait on a tile that is never reached", Schedule: `"spring": "900 Saloon 42 5/910 Saloon 42 5/1200 Town 40 66"`, Want: []string{"error unreachable-tile 42 5"}},
		{Name: "a wait out of sight", Schedule: `"spring": "900 Town -90 -90/910 Town -90 -90/1200 Town 40 66"`, Want: []string{"warning unreachable-tile -90 -90"}},
		{Name: "a home out of sight until an event", Schedule: walks, Changes: homeAt(farOff, packtest.When(`"HasSeenEvent |contains=1": false`)), Want: []string{"warning unreachable-tile 999"}},
		{Name: "a home out of sight for good", Schedule: walks, Changes: homeAt(farOff), Want: []string{"error unreachable-tile 999"}},
		{Name: "a closed room in the middle of a day", Schedule: `"spring": "900 Hut 2 2/1200 Town 40 66"`, First: hut(hutDrawing), Want: []string{"error no-route Hut"}},
		{Name: "a missing picture", Schedule: walks, Changes: []string{packtest.EditMap("Maps/Town", `"FromFile": "poster.tmx"`)}, Want: []string{"warning missing-file poster.tmx"}},
		{Name: "a missing file that holds the only warp", Schedule: `"spring": "900 Hut 2 2"`, First: hut(hutDrawing, hutExit), Want: []string{"error missing-file porch.tmx"},
			Changes: []string{packtest.EditMap("Maps/Town", `"FromFile": "porch.tmx", "AddWarps": ["45 66 Hut 2 4"]`)}, Says: []string{"has no route from Town to Hut"}},
		{Name: "a missing picture far from the missing door", Schedule: `"spring": "900 Hut 2 2"`, First: hut(hutDrawing, hutExit), Want: []string{"warning missing-file poster.tmx", "error no-route Hut"},
			Changes: []string{packtest.EditMap("Maps/Town", `"FromFile": "poster.tmx", "ToArea": { "X": 9, "Y": 14, "Width": 1, "Height": 2 }`)}},
	})
	c := ruletest.Case{Schedule: `"spring": "0 Hut 2 2/900 Hut 1 1"`, First: packtest.Pack{Changes: hut(hutDrawing).Changes, Files: map[string]string{"hut.tmx": unreadable}}}
	if items := ruletest.Check(c.Input(t)).Unverified; len(items) != 1 || !strings.Contains(items[0].Remedy, "set Orientation") {
		t.Errorf("the advice on an unreadable map must say why it is unreadable: %+v", items)
	}
}
