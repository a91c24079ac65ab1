package game

import (
	"image"
	"testing"

	"schedlint/internal/format/record"
	"schedlint/internal/format/tilemap"
	"schedlint/schedule"
)

// The file holds six members as the first release wrote them, from a game whose Maps/Beach-Luau is 2 tiles wide.
func TestFirstFormatIsCompleted(t *testing.T) {
	old, err := Open("testdata/format1.catalog", nil)
	if err != nil {
		t.Fatal(err)
	}
	rewritten, err := readCatalog(written(t, old), "file")
	if err != nil {
		t.Fatal(err)
	}
	for _, data := range []Data{old, rewritten} {
		if !data.Has("Portraits/Sam") || !data.Has("Maps/spring_town") || data.Has("Maps/Town") {
			t.Errorf("%s: it should gain the images, and nothing else", data.Source())
		}
		if kent := record.ReadCharacter(entryOf(t, data, charactersAsset, "Kent").Value); kent.ActorIndex < 0 || kent.UnlockConditions != "YEAR 2" {
			t.Errorf("%s: Kent is %+v", data.Source(), kent)
		}
		if len(entryOf(t, data, FestivalsFolder+"summer11", "set-up").Cues) == 0 {
			t.Errorf("%s: the Luau has no cues", data.Source())
		}
		if size := tilemap.SeatSize(entryOf(t, data, SeatsAsset, "spring_town/8/1").Value); size != image.Pt(1, 2) {
			t.Errorf("%s: the bench is %v", data.Source(), size)
		}
		if own, err := data.Map("Maps/Beach-Luau"); err != nil || own.Width != 2 || len(own.ActorLayers["Set-Up"].Tiles) == 0 {
			t.Errorf("%s: a map that differs should stand, and gain the actors: %v", data.Source(), err)
		}
		if same, err := data.Map("Maps/Beach-Luau2"); err != nil || !same.At(image.Pt(20, same.Height-1)).OpenWater() {
			t.Errorf("%s: an unchanged map should gain its water: %v", data.Source(), err)
		}
		if notices := data.Notices(); len(notices) > 0 {
			t.Errorf("%s: %q", data.Source(), notices)
		}
	}
}

func TestBuiltinKnowsImagesEventsAndSeats(t *testing.T) {
	data := Builtin(schedule.V16)
	for _, asset := range []string{"Portraits/ParrotBoy", "TileSheets/furniture", "Maps/townInterior", "Maps/spouseRooms", "Maps/spousePatios"} {
		if !data.Has(asset) {
			t.Errorf("%s is missing", asset)
		}
	}
	entryOf(t, data, "Data/Events/Town", "53/e 55/t 1500 1700")
	town, err := data.Map("Maps/Town")
	if err != nil {
		t.Fatal(err)
	}
	seats := func(m *tilemap.Map) (count int) {
		listed, _ := data.Dictionary(SeatsAsset)
		keys := map[string]bool{}
		for _, entry := range listed.Entries {
			keys[entry.Key] = true
		}
		for p := range tilemap.Points(m.Bounds()) {
			if keys[m.At(p)[tilemap.Buildings].SeatKey()] {
				count++
			}
		}
		return count
	}
	whole, err := unpacked(t, schedule.V16).Map("Maps/Town")
	if err != nil || seats(town) == 0 || seats(town) != seats(whole) {
		t.Errorf("Town has %d seats in the catalogue and %d in the game: %v", seats(town), seats(whole), err)
	}
}
