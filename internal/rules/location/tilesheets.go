package location

import (
	"path"
	"strings"

	"schedlint/internal/check"
	"schedlint/internal/format/tilemap"
	"schedlint/internal/model/gamemap"
	"schedlint/internal/model/state"
	"schedlint/internal/result/diag"
)

// RefusedTilesheet is an image path that SMAPI does not follow.
var RefusedTilesheet = &check.Rule{
	ID:       "tilesheet-path",
	Severity: diag.Error,
	Summary:  "A map's tilesheet has an image path that SMAPI refuses.",
	Doc: "The path must not be empty or absolute, nor climb out of the map's folder with `..`. One `../` at the very start is allowed, and leads to the game's `Content`. " +
		"Tiled saves such a path when the image is not beside the map. The whole map or patch is lost. It is a warning for an `EditMap` of a map on which no NPC walks.",
	Bad:  `<image source="../../../Content (unpacked)/Maps/townInterior.png"/>`,
	Good: `<image source="townInterior.png"/>`,
	Run: eachTilesheet(func(p *check.Pass, f mapFile, sheet *tilemap.Sheet, image gamemap.Image) {
		if image != (gamemap.Image{}) {
			return
		}
		name := path.Base(strings.ReplaceAll(sheet.Image, `\`, "/"))
		c := aboutFile(p, f).Say("%s has a tilesheet at %s, a path that SMAPI refuses", check.Quote(f.Path), check.Quote(sheet.Image)).
			WithHelp("change that image source to %s; an image that is not the game's must lie beside the map", check.Quote(name))
		if strings.TrimSpace(sheet.Image) == "" {
			c = c.Say("the tilesheet %s of %s has no image", check.Quote(sheet.ID), check.Quote(f.Path)).WithHelp("in Tiled, give the tileset an image, or remove it")
		}
		c.Cause = f.Path
		p.Report(c)
	}),
}

// MissingTilesheet is an image that nothing supplies.
var MissingTilesheet = &check.Rule{
	ID:       "missing-tilesheet",
	Severity: diag.Error,
	Summary:  "A map's tilesheet is neither in the pack nor an asset.",
	Doc: "SMAPI looks for the image beside the map, without any dots at the start of its name, and then for the asset `Maps/<name>`. If neither is there, the whole map or patch is lost, " +
		"even if no tile uses that sheet. It is unverified while a required mod, or one that the patch asks for with `HasMod`, was not given. " +
		"It is a warning for an `EditMap` of a map on which no NPC walks, and in a pack that uses the locations of some mod that it does not require.",
	Bad:  `<image source="z_rugs.png"/> <!-- the file is not in the pack -->`,
	Good: `{ "Action": "Load", "Target": "Maps/z_rugs", "FromFile": "assets/z_rugs.png" }`,
	Run: eachTilesheet(func(p *check.Pass, f mapFile, sheet *tilemap.Sheet, image gamemap.Image) {
		if image.Asset == "" {
			return
		}
		supply := p.World.Supply(image.Asset)
		told := check.Shared(p, findMapFiles).told
		if supply.Exists == state.Always || told[packImage{f.By.Pack, image.Asset}] {
			return
		}
		// One unverified item is enough for an image that many maps use.
		told[packImage{f.By.Pack, image.Asset}] = supply.Exists == state.Never && len(p.Mods.Absent(f.By.Pack)) > 0
		c := aboutFile(p, f).Say("%s needs the tilesheet %s, which is neither beside it nor the asset %s", check.Quote(f.Path), check.Quote(sheet.Image), image.Asset).
			WithHelp("put the image beside the map, or Load it as %s, or require the mod that has it", check.Quote(image.Asset))
		c.Fault, c.LacksImage = supply.Exists.Not(), true
		if p.Mods.UsesUnknownLocations(f.By.Pack) {
			c = c.LowerTo(diag.Warning).WithHelp("%s: it may be the mod whose locations this pack uses", c.Suggestion)
		}
		p.NeedSupply(check.Need{Claim: c, Kind: "tilesheet", Name: image.Asset, Image: true, Defined: supply.Exists != state.Never, Loads: supply.Loads}, supply)
	}),
}

func eachTilesheet(visit func(*check.Pass, mapFile, *tilemap.Sheet, gamemap.Image)) func(*check.Pass) {
	return func(p *check.Pass) {
		for _, f := range check.Shared(p, findMapFiles).all {
			for i, sheet := range f.Sheets {
				// It is not known from which folder the image of a .tsx file is sought.
				if sheet.Own == "" && !sheet.External {
					visit(p, f, sheet, f.Images[i])
				}
			}
		}
	}
}
