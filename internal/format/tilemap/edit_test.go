package tilemap

import (
	"image"
	"testing"
)

// patchMap is two cells wide and has only Buildings: an empty cell, then index 2, which has no properties here.
func patchMap(t *testing.T, picture string) *Map {
	return mustRead(t, `<map orientation="orthogonal"><tileset firstgid="1" name="town" tilecount="9"><image source="`+picture+
		`"/></tileset><layer name="Buildings" width="2" height="1"><data encoding="csv">0,3</data></layer></map>`)
}

func TestPasteModes(t *testing.T) {
	target, at := mustRead(t, sampleTMX), image.Pt(0, 1)
	for mode, want := range map[PasteMode]Terrain{Overlay: Water | Wall, ReplaceByLayer: Water, Replace: 0} {
		paste := Paste{Source: patchMap(t, "x"), From: image.Rect(0, 0, 2, 1), To: image.Rect(0, 1, 2, 2), Mode: mode}
		paste.MatchSheets(target.Sheets)
		if got := paste.Apply(at, target.At(at)).Terrain(); got != want || paste.Check() != nil {
			t.Errorf("mode %d gives %v, want %v", mode, got, want)
		}
	}
}

func TestPasteTakesOnTheTargetsSheetOnlyIfTheImageMatches(t *testing.T) {
	target := mustRead(t, sampleTMX)
	for picture, wantID := range map[string]string{`..\Maps\.Spring_Town`: "town", "other.png": "z_town"} {
		paste := Paste{Source: patchMap(t, picture), From: image.Rect(0, 0, 2, 1), To: image.Rect(0, 0, 2, 1)}
		sheets, stack := paste.MatchSheets(target.Sheets), paste.Apply(image.Pt(1, 0), Stack{})
		if stack[Buildings].Sheet != sheets.Find(wantID) || (stack.Terrain() == Wall) != (wantID == "z_town") {
			t.Errorf("%s: got sheet %q and terrain %v", picture, stack[Buildings].Sheet.ID, stack.Terrain())
		}
	}
}

func TestPasteRefusesBadAreas(t *testing.T) {
	for _, areas := range [][2]image.Rectangle{
		{image.Rect(0, 0, 3, 1), image.Rect(0, 0, 3, 1)},
		{image.Rect(0, 0, 2, 1), image.Rect(0, 0, 1, 1)},
		{image.Rect(0, 0, 1, 1), image.Rect(-1, 0, 0, 1)},
	} {
		if (&Paste{Source: patchMap(t, "x"), From: areas[0], To: areas[1]}).Check() == nil {
			t.Errorf("%v passed", areas)
		}
	}
}

func TestTileEditsGiveTheSameOnTheCatalogue(t *testing.T) {
	whole, facts := mustRead(t, sampleTMX), new(Map)
	if err := facts.UnmarshalBinary(roundTrip(t, whole)); err != nil {
		t.Fatal(err)
	}
	door, empty, passableIndex := image.Pt(1, 1), image.Pt(2, 1), 2
	noAction := []PropertyEdit{{Name: "Action", Delete: true}}
	for _, m := range []*Map{whole, facts} {
		for name, c := range map[string]struct {
			at   image.Point
			edit TileEdit
			want Terrain
		}{
			"remove":                    {door, TileEdit{Remove: true}, 0},
			"a new index keeps Action":  {door, TileEdit{Index: &passableIndex}, Wall},
			"null deletes Action":       {door, TileEdit{Index: &passableIndex, Properties: noAction}, 0},
			"too little to replace":     {door, TileEdit{Remove: true, Properties: noAction}, Wall},
			"too little to make a tile": {empty, TileEdit{Index: new(int)}, 0},
			"a new tile":                {empty, TileEdit{Sheet: m.Sheets[0], Index: new(int)}, Wall},
		} {
			c.edit.Layer = Buildings
			if got := c.edit.Apply(m.At(c.at)).Terrain(); got != c.want {
				t.Errorf("%s: terrain = %v, want %v", name, got, c.want)
			}
		}
	}
}
