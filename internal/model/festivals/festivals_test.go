package festivals

import (
	"fmt"
	"image"
	"strings"
	"testing"

	"schedlint/internal/game"
	"schedlint/internal/model/merge"
	"schedlint/internal/testing/packtest"
	"schedlint/schedule"
)

// lineups gives a festival's phases in a year, with one pack.
func lineups(t *testing.T, pack packtest.Pack, id string, year int) []Lineup {
	t.Helper()
	pack.ID = "Test.Pack"
	all := festivalsOf(t, merge.Input{Game: game.Builtin(schedule.V16), Mods: packtest.Mods(t, pack)})
	f, space := all.named(id), all.world.Space
	f.Scenes()
	return f.In(space.Sample(f.Held.And(space.Year.Between(year, year))).Meets)
}

func TestEachKeyGoesRoundItsOwnYears(t *testing.T) {
	pack := packtest.Pack{}
	for variant := 1; variant <= 3; variant++ {
		pack.Changes = append(pack.Changes, packtest.List("fall16", VariantKey(packtest.SetUpList, variant), fmt.Sprintf("Sam %d 0 up", variant)))
	}
	for year := 1; year <= 6; year++ {
		setUp := lineups(t, pack, "fall16", year)[0]
		if sam, _ := setUp.Spot("Sam"); sam.Tile.X != (year-1)%3+1 || strings.HasSuffix(setUp.Map, "2") != (year%2 == 0) {
			t.Errorf("in year %d Sam is on %v of %s", year, sam.Tile, setUp.Map)
		}
		if _, there := setUp.Spot("Kent"); there != (year > 1) {
			t.Errorf("in year %d Kent's presence is %v", year, there)
		}
	}
}

func TestEarlyWarpsMoveAnActor(t *testing.T) {
	if caroline, _ := lineups(t, packtest.Pack{}, "summer28", 2)[1].Spot("Caroline"); caroline.Tile != image.Pt(36, 35) || caroline.Origin != FromWarp {
		t.Errorf("Caroline is at %+v", caroline)
	}
}

// stage is a map whose Set-Up layer has Abigail, facing down, in its second cell.
func stage(layer string) string {
	return strings.Replace(packtest.Map(".."), "</map>", `<layer name="`+layer+`" width="2" height="1"><data encoding="csv">0,3</data></layer></map>`, 1)
}

func TestPastesOnActorLayers(t *testing.T) {
	// Emily is on 27 65.
	for _, test := range []struct {
		mode, layer   string
		emily, pasted bool
	}{
		{"Overlay", "Set-Up", true, true}, {"ReplaceByLayer", "Set-Up", false, true}, {"ReplaceByLayer", "Other", true, false}, {"Replace", "Other", false, false},
	} {
		setUp := lineups(t, packtest.Pack{Files: map[string]string{"m.tmx": stage(test.layer)}, Changes: []string{packtest.EditMap("Maps/Town-EggFestival",
			`"FromFile": "m.tmx", "ToArea": { "X": 27, "Y": 65, "Width": 2, "Height": 1 }, "PatchMode": "`+test.mode+`"`)}}, "spring13", 1)[0]
		_, emily := setUp.Spot("Emily")
		abigail, _ := setUp.Spot("Abigail")
		if emily != test.emily || (abigail.Tile == image.Pt(28, 65)) != test.pasted {
			t.Errorf("%+v: Emily is there: %v; Abigail is on %v", test, emily, abigail.Tile)
		}
	}
}

func TestAPacksOwnFestival(t *testing.T) {
	phases := lineups(t, packtest.Pack{
		Files: map[string]string{"m.tmx": stage("Guests"), "fair.json": `{ "set-up": "none/0 0/farmer 1 1 0/changeToTemporaryMap Jam/loadActors Guests/playerControl jam/warp Sam 9 9" }`},
		Changes: []string{
			packtest.Edit("Data/Festivals/FestivalDates", `"fall3": "Jam Fair"`), packtest.Load("Data/Festivals/fall3", "fair.json"),
			packtest.Load("Maps/Jam", "m.tmx"), packtest.List("fall3", "Guests"+ListSuffix, "Sam 0 0 left"),
		},
	}, "fall3", 1)
	if len(phases) != 1 || len(phases[0].Spots) != 2 || phases[0].Spots[1].Tile != (image.Point{}) || phases[0].Spots[1].Facing != 3 {
		t.Errorf("got %+v", phases)
	}
}
