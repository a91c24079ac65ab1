package location_test

import (
	"strings"
	"testing"

	"schedlint/internal/testing/packtest"
	"schedlint/internal/testing/ruletest"
)

var room = packtest.Map("... ...")

// hut is a pack with a location whose tilesheet has some image, and with any further files.
func hut(image string, files ...string) packtest.Pack {
	pack := packtest.Pack{Changes: []string{packtest.Location("Hut", "maps/hut.tmx")}, Files: map[string]string{"maps/hut.tmx": strings.Replace(room, "paths.png", image, 1)}}
	for _, name := range files {
		pack.Files[name] = "an image"
	}
	return pack
}

func TestTilesheets(t *testing.T) {
	var cases []ruletest.Case
	for _, image := range []string{"townInterior", ".townInterior.PNG", "Maps/townInterior.png", `Mines\mine`, "../TileSheets/furniture.png", "rugs", ".rugs.png", "art/mats.png"} {
		cases = append(cases, ruletest.Case{Name: image, First: hut(image, "maps/Rugs.png", "maps/art/mats.png")})
	}
	for _, image := range []string{"", "../../townInterior.png", "art/../rugs.png", "/Maps/townInterior", `C:\Maps\townInterior.png`} {
		cases = append(cases, ruletest.Case{Name: image, First: hut(image, "maps/rugs.png"), Want: []string{"error tilesheet-path maps/hut.tmx"}})
	}
	missing, needsMod := []string{"error missing-tilesheet maps/hut.tmx"}, hut("rugs.png")
	needsMod.Manifest = `"Dependencies": [{ "UniqueID": "Other.Rugs" }]`
	ruletest.RunCases(t, append(cases, []ruletest.Case{
		{Name: "nowhere", First: hut("rugs.png"), Want: missing, Says: []string{"Maps/rugs"}},
		{Name: "the pack is not tried after ../", First: hut("../rugs.png", "rugs.png"), Want: missing},
		{Name: "loaded", First: hut("rugs.png", "art.png"), Changes: []string{packtest.Load("Maps/rugs", "art.png")}},
		{Name: "a required mod may have it", First: needsMod, Want: []string{"unverified absent-mod Maps/rugs"}},
		{Name: "or a library that the patch asks for", First: packtest.Pack{Files: hut("rugs.png").Files}, Want: []string{"unverified absent-mod Maps/rugs"}, Changes: []string{
			packtest.Edit("Data/Locations", `"Hut": { "CreateOnLoad": { "MapPath": "Maps/Hut" } }`), packtest.Load("Maps/Hut", "maps/hut.tmx", packtest.When(`"HasMod": "DaisyNiko.Tilesheets"`))}},
		{Name: "a patch where nobody walks", First: packtest.Pack{Files: map[string]string{"hut.tmx": room, "mat.tmx": strings.Replace(room, "paths.png", "rugs.png", 1)}},
			Changes: []string{packtest.Location("Hut", "hut.tmx"), packtest.EditMap("Maps/Hut", `"FromFile": "mat.tmx"`)}, Want: []string{"warning missing-tilesheet mat.tmx"}},
	}...))
}

func TestLayersAndTypes(t *testing.T) {
	files := packtest.Pack{Files: map[string]string{"hut.tmx": room, "bare.tmx": strings.Replace(room, `"Buildings"`, `"Building"`, 1)}}
	typed := func(class string) []string {
		return []string{packtest.Load("Maps/Hut", "hut.tmx"), packtest.Edit("Data/Locations", `"Hut": { "CreateOnLoad": { "MapPath": "Maps/Hut", "Type": `+class+` } }`)}
	}
	ruletest.RunCases(t, []ruletest.Case{
		{Name: "no Buildings", First: files, Changes: []string{packtest.Location("Hut", "bare.tmx")}, Want: []string{"error missing-map-layer bare.tmx"}},
		{Name: "a patch brings it", First: files, Changes: []string{packtest.Location("Hut", "bare.tmx"), packtest.EditMap("Maps/Hut", `"FromFile": "hut.tmx"`)}},
		{Name: "a patch needs none", First: files, Changes: []string{packtest.Location("Hut", "hut.tmx"), packtest.EditMap("Maps/Hut", `"FromFile": "bare.tmx"`)}},
		{Name: "no namespace", First: files, Changes: typed(`"Shed"`), Want: []string{"error location-type Shed"}},
		{Name: "a full name", First: files, Changes: typed(`"StardewValley.Shed"`)},
		{Name: "null", First: files, Changes: typed("null")},
	})
}
