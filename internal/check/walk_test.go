package check

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"schedlint/internal/result/diag"
	"schedlint/internal/testing/packtest"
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
func inHut(t *testing.T, cases []ruleCase) {
	t.Helper()
	for i := range cases {
		c := &cases[i]
		if c.first.Files == nil {
			c.first = hut(hutDrawing, hutExit)
		}
		c.changes, c.want = append([]string{intoHut}, c.changes...), append(c.want, baseWalks)
	}
	runCases(t, cases)
}

func TestUnreachableTile(t *testing.T) {
	const sealed, home = `"spring": "900 Hut 7 2"`, `"spring": "900 Town 40 66"`
	afterEvent := packtest.Edit(wrenSchedule, sealed, packtest.When(`"HasSeenEvent": "2"`))
	wide := strings.Repeat(".", 250)
	openings := func(when string) []string {
		return []string{editTile("Maps/Hut", 4, 2, `"Remove": true`), editTile("Maps/Hut", 5, 2, `"Remove": true`, packtest.When(when))}
	}
	inHut(t, []ruleCase{
		{name: "a chair", schedule: `"spring": "900 Hut 4 2/1200 Town 40 66"`},
		{name: "a sealed room is one cause", schedule: `"spring": "900 Hut 7 2/1200 Town 40 66"`, want: []string{"error unreachable-tile 7 2"}, says: []string{"can reach is 3 2"}},
		{name: "off the map", schedule: `"spring": "900 Hut 2 2/1000 30 2"`, want: []string{"error unreachable-tile 30 2"}, says: []string{"only 9 by 5"}},
		{name: "an a time loses the day", schedule: `"spring": "900 Hut 2 2/a1200 7 2"`, want: []string{"error unreachable-tile 7 2"}, says: []string{"stays at home all day"}},
		{name: "opened on the same days", schedule: `"spring": "900 Town 40 66", "fall": "900 Hut 7 2"`, changes: openings(`"Season": "fall"`)},
		{name: "opened on other days", schedule: sealed, changes: openings(`"Season": "spring, summer, fall"`), want: []string{"error unreachable-tile 7 2"}, says: []string{"winter"}},
		{name: "opened by an event", schedule: sealed, changes: openings(`"HasSeenEvent": "1"`), want: []string{"error unreachable-tile 7 2"}},
		{name: "sealed by an event", schedule: sealed, changes: openings(`"HasSeenEvent |contains=1": false`), want: []string{"warning unreachable-tile 7 2"}},
		{name: "the script waits for another event", schedule: home, changes: append(openings(`"HasSeenEvent": "1"`), afterEvent),
			want: []string{"note unreachable-tile 7 2"}, says: []string{"points of the story"}},
		{name: "the script waits, but no event opens it", schedule: home, changes: append(openings(`"Year": 2`), afterEvent), want: []string{"warning unreachable-tile 7 2"}},
		{name: "as the day ends", schedule: `"spring": "900 Hut 2 2/2600 Hut 7 2"`, want: []string{"note unreachable-tile 7 2"}},
		{name: "opened after the morning", schedule: sealed, want: []string{"error unreachable-tile 7 2"},
			changes: openings(`"Time": "{{Range: 800, 2600}}" }, "Update": "OnTimeChange", "LocalTokens": {`)},
		{name: "trees", schedule: `"spring": "900 Hut 2 1"`, first: hut("..... ..... ..... TTTTT .....", hutExit, "Outdoors=T"), want: []string{"warning unreachable-tile 2 1"}},
		{name: "the search gives up", schedule: `"spring": "900 Hut 2 252"`, want: []string{"warning unreachable-tile 2 252"}, says: []string{"gives up"},
			first: hut(strings.Repeat(wide+" ", 250)+strings.Repeat("#", len(wide)-1)+". "+wide+" "+wide, hutExit)},
		{name: "the settings leave it to code", schedule: sealed, supplied: Supplied{Locations: []string{"Hu*"}}, want: []string{"unverified absent-mod Hut"}},
		{name: "a paste that code picks", schedule: `"spring": "900 Hut 2 2"`, want: []string{"unverified computed-value Maps/Hut"},
			first:   packtest.Pack{Manifest: `"Dependencies": [{ "UniqueID": "Esca.EMP" }]`, Changes: hut(hutDrawing).Changes, Files: hut(hutDrawing).Files},
			changes: []string{packtest.EditMap("Maps/Hut", `"FromFile": "{{Esca.EMP/Folder}}/{{Esca.EMP/File}}"`)}},
		{name: "edits past the limit", schedule: sealed, first: hut(strings.Repeat(wide+" ", 250), hutExit), want: []string{"unverified limit Maps/Hut"},
			changes: slices.Repeat([]string{packtest.EditMap("Maps/Hut", `"FromFile": "hut.tmx"`)}, 100)},
		{name: "a map that cannot be read", schedule: sealed, want: []string{"unverified unreadable-map Maps/Hut"},
			first: packtest.Pack{Changes: []string{packtest.Location("Hut", "hut.tmx")}, Files: map[string]string{"hut.tmx": "<map"}}},
	})
	const wall = `"spring": "900 Saloon 90 90"`
	runCases(t, []ruleCase{
		{name: "old bus stop", schedule: `"marriage_Mon": "900 Town 40 66/1800 BusStop -1 23 3"`, want: []string{"error unreachable-tile -1 23"}, says: []string{`"1800 bed"`}},
		{name: "old bus stop in 1.5", version: schedule.V15, schedule: `"marriage_Mon": "900 Town 40 66/1800 BusStop -1 23 3"`},
		{name: "old tile by the bus", schedule: `"spring": "900 BusStop 11 10"`, want: []string{"error unreachable-tile 11 10"}, says: []string{"did you mean 21 10?"}},
		{name: "a spouse's first stop", schedule: `"marriage_Mon": "900 10 15"`, want: []string{"error unreachable-tile 10 15"}, says: []string{"name the location"}},
		{name: "new bus stop", schedule: `"marriage_Mon": "900 Town 40 66/1800 bed"`},
		{name: "tide pools", schedule: `"spring": "900 Beach 86 26"`},
		{name: "quarry", schedule: `"spring": "900 Mountain 110 26"`, want: []string{"note unreachable-tile 110 26"}, says: []string{"ccCraftsRoom"}},
		{name: "quarry once the bridge is mended", schedule: `"spring": "MAIL ccCraftsRoom/GOTO town/900 Mountain 110 26", "town": "900 Town 40 66"`},
		{name: "Pam's larger house", schedule: `"spring": "900 Trailer 25 17"`, want: []string{"note unreachable-tile 25 17"}},
		{name: "neither trailer", schedule: `"spring": "900 Trailer 90 17"`, want: []string{"error unreachable-tile 90 17"}},
		{name: "a required mod may change the map", schedule: wall, first: packtest.Pack{Manifest: `"Dependencies": [{ "UniqueID": "Other.Maps" }]`}, want: []string{"unverified absent-mod Saloon"}},
		{name: "a patch for another mod's map", schedule: `"spring": "900 Town 40 66"`, changes: []string{packtest.Edit(wrenSchedule, wall, packtest.When(`"HasMod": "Other.Maps"`))},
			want: []string{"unverified absent-mod Saloon"}},
		{name: "a script that code picks", schedule: `"spring": "900 Town 40 66"`, first: packtest.Pack{Manifest: `"Dependencies": [{ "UniqueID": "Esca.EMP" }]`},
			changes: []string{packtest.Edit(wrenSchedule, wall, packtest.When(`"Esca.EMP/BigSaloon": true`))}, want: []string{"unverified computed-value Saloon"}},
	})
}

func TestRoutes(t *testing.T) {
	const there, andBack = `"spring": "900 Hut 2 2"`, `"spring": "900 Hut 2 2/1200 Town 40 66"`
	runCases(t, []ruleCase{
		{name: "excluded, once", schedule: `"spring": "900 Woods 20 10/1200 Town 40 66", "Mon": "900 Woods 21 10"`, want: []string{"error no-route Woods"}, says: []string{"out of all NPC routes"}},
		{name: "the farm", schedule: `"spring": "900 Farm 60 20"`, want: []string{"error no-route Farm"}},
		{name: "a whole day in an excluded location", schedule: `"spring": "0 Woods 40 15/900 Woods 41 15"`},
		{name: "no way in", schedule: andBack, first: hut(hutDrawing, hutExit), want: []string{"error no-route Hut"}, says: []string{"leads to Hut"}},
		{name: "a way in on other days", schedule: there, first: hut(hutDrawing, hutExit), want: []string{"error no-route Hut", baseWalks}, says: []string{"in other game states"},
			changes: []string{packtest.EditMap("Maps/Town", `"AddWarps": ["45 66 Hut 2 4"]`, packtest.When(`"Season": "fall"`))}},
		{name: "the wrong locker room", schedule: `"spring": "900 BathHouse_MensLocker 3 20"`, want: []string{"error no-route BathHouse_MensLocker"}, says: []string{"Gender"},
			changes: []string{packtest.Edit("Data/Characters", `"Gender": "Female"`, `"TargetField": ["Wren"]`)}},
		{name: "no map", schedule: there, changes: []string{intoHut, packtest.Edit("Data/Locations", `"Hut": { "CreateOnLoad": { "MapPath": "Maps/Hut" } }`)},
			want: []string{"warning missing-map Hut", baseWalks}},
		{name: "no file is the one cause", schedule: there, changes: []string{intoHut, packtest.Location("Hut", "gone.tmx")}, want: []string{"error missing-file gone.tmx", baseWalks}},
		{name: "miscased warp", schedule: there, first: hut(hutDrawing, hutExit), changes: []string{strings.Replace(intoHut, "Hut", "hut", 1)},
			want: []string{"error missing-warp hut", baseWalks}, says: []string{"stays at home all day"}},
		{name: "a route from 0 0 in 1.5", version: schedule.V15, schedule: `"spring": "0 Town 0 0/900 Beach 36 14"`,
			want: []string{"error start-at-origin 900 Beach 36 14"}},
	})
	inHut(t, []ruleCase{
		{name: "there and back", schedule: andBack},
		{name: "no way out", schedule: andBack, first: hut(hutDrawing), want: []string{"error no-route Town"}, says: []string{"give Hut a Warp"}},
		{name: "a door", schedule: andBack, first: hut(hutDrawing), changes: []string{editTile("Maps/Hut", 2, 0, `"SetProperties": { "Action": "Warp 40 66 Town" }`)}},
		{name: "a warp at 0 0", schedule: andBack, first: hut(hutDrawing, "Warp=0 0 Town 40 66"), want: []string{"error missing-warp hut.tmx"}},
		{name: "the first exit is walled off", schedule: andBack, changes: []string{packtest.EditMap("Maps/Hut", `"AddWarps": ["7 1 Town 40 66"]`)}, want: []string{"error blocked-route Town"}},
		{name: "a bad warp", schedule: andBack, changes: []string{packtest.EditMap("Maps/Hut", `"AddWarps": ["7 1 Town"]`)}, want: []string{"error skipped-edit 7 1 Town"}},
	})
}

func TestWalkTimes(t *testing.T) {
	runCases(t, []ruleCase{
		{name: "time enough", schedule: `"spring": "900 Town 40 66/a1300 Beach 36 14"`},
		{name: "pushed onto the stop before", schedule: `"spring": "900 Town 40 66/a930 Beach 36 14"`, want: []string{"error early-arrival a930"}},
		{name: "held to 610", schedule: `"spring": "a620 Beach 36 14"`},
		{name: "a little late", schedule: `"spring": "900 Beach 36 14/1010 Beach 37 14"`},
		{name: "late", schedule: `"spring": "900 Beach 36 14/930 Beach 37 14"`, want: []string{"note late-stop 930"}},
		{name: "very late", schedule: `"spring": "900 Desert 18 30/910 Beach 37 14/920 Beach 38 14"`, want: []string{"note late-stop 920"}, says: []string{"because of the one before"}},
		{name: "too late for an animation", schedule: `"spring": "0 Beach 36 14/900 Desert 18 30 2 square_3_3/910 Beach 37 14/920 Beach 38 14"`, want: []string{"warning late-stop 910"}},
	})
}

func TestWhereStopsStand(t *testing.T) {
	inHut(t, []ruleCase{
		{name: "on an exit", schedule: `"spring": "900 Hut 2 5/1200 Hut 2 2"`, want: []string{"warning stop-leaves-map 2 5"}},
		{name: "on the exit that the next walk takes", schedule: `"spring": "900 Hut 2 5/1200 Town 40 66"`},
		{name: "on the exit to where the day ends", schedule: `"spring": "900 Hut 2 5/1200 Hut 2 2/1300 Town 40 66"`, want: []string{"note stop-leaves-map 2 5"}},
		{name: "with an animation to come", schedule: `"spring": "900 Hut 2 5/1200 Hut 2 2 2 square_1_1/1300 Town 40 66"`, want: []string{"warning stop-leaves-map 2 5"}},
		{name: "just off the map", schedule: `"spring": "900 Hut 3 1"`, first: hut("... ... ... ... ...", hutExit), want: []string{"note stop-leaves-map 3 1"}},
		{name: "through water", schedule: `"spring": "900 Hut 2 1"`, first: hut("... ... ~~~ ... ...", hutExit), want: []string{"warning walk-through-water 2 1"}},
		{name: "beside water", schedule: `"spring": "900 Hut 2 3"`, first: hut("... ... ~~~ ... ...", hutExit)},
	})
	const noon = `"spring": "1200 Town 40 66/1500 Town 41 66"`
	finch := func(entries string) []string {
		return []string{packtest.NPC("Finch"), packtest.Edit("Characters/schedules/Finch", entries)}
	}
	other := func(entries string) []packtest.Pack {
		return []packtest.Pack{{ID: "Test.Zinch", Changes: finch(entries)}}
	}
	runCases(t, []ruleCase{
		{name: "with another pack's NPC", schedule: noon, others: other(`"spring": "1300 Town 40 66", "Mon": "1400 Town 40 66"`), want: []string{"warning shared-tile 40 66"}},
		{name: "within one pack", schedule: noon, changes: finch(`"spring": "1300 Town 40 66"`), want: []string{"note shared-tile 40 66"}},
		{name: "for a short while", schedule: noon, others: other(`"spring": "0 Town 40 67/1440 Town 40 66"`), want: []string{"note shared-tile 40 66"}},
		{name: "in one bed", schedule: noon, others: other(`"spring": "1300 Town 40 66 2 abigail_sleep"`), want: []string{"note shared-tile 40 66"},
			only: func(f *diag.Finding) bool { return f.Rule == sharedTile.ID }},
		{name: "one after the other", schedule: noon, others: other(`"spring": "1500 Town 40 66"`)},
		{name: "on different days", schedule: noon + `, "Mon": "900 Town 42 66"`, others: other(`"Mon": "1300 Town 40 66"`)},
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
	inHut(t, []ruleCase{
		{name: "the editor requires an absent mod", schedule: there, others: needsUnseen, want: []string{"warning conflict-map-edit Maps/Hut"}, says: []string{"Other.Maps"}},
		{name: "the same from the other side", schedule: there, with: needsUnseen, want: []string{"warning conflict-map-edit 2 1"}, says: []string{"Other.Maps"}},
		{name: "broken without it only under an absent mod", schedule: there, changes: []string{wallForUnseen}, others: builder(wall), want: []string{"error conflict-map-edit Maps/Hut"}},
		{name: "harmless edit", schedule: there, others: builder()},
		{name: "names the edit and the stop", schedule: there, others: builder(wall), want: []string{"error conflict-map-edit Maps/Hut"}, says: []string{`900 stop of Wren's "spring"`, "Test.Zwall"}},
		{name: "the other pack is not the user's", schedule: there, with: builder(wall), want: []string{"error conflict-map-edit 2 1"}},
		{name: "written for that map", schedule: there, first: needsBuilder, others: builder(wall), want: []string{"error unreachable-tile 2 1"}},
		{name: "broken without it too", schedule: `"spring": "900 Hut 7 2"`, others: builder(wall), want: []string{"error unreachable-tile 7 2"}},
		{name: "a longer way breaks an a time", schedule: `"spring": "0 Hut 1 1/900 Hut 1 3/a920 Hut 3 3"`, first: hut(strings.Repeat("......... ", 30), hutExit),
			others: []packtest.Pack{{ID: "Test.Zwall", Changes: []string{packtest.EditMap("Maps/Hut", `"FromFile": "long.tmx"`)}, Files: map[string]string{"long.tmx": packtest.Map(strings.Repeat("..# ", 28))}}},
			want:   []string{"error conflict-map-edit Maps/Hut"}, says: []string{"a920"}},
	})
}
