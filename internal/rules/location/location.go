// Package location holds the rules about locations and maps that the game fails to load.
package location

import (
	"slices"
	"strings"

	"schedlint/internal/check"
	"schedlint/internal/format/record"
	"schedlint/internal/format/tilemap"
	"schedlint/internal/model/gamemap"
	"schedlint/internal/model/merge"
	"schedlint/internal/result/diag"
	"schedlint/schedule"
)

// mapFiles is the checked packs' files that make up the maps of locations and festivals.
type mapFiles struct {
	all []mapFile
	// told holds the images that are already left to an absent mod.
	told map[packImage]bool
}

type packImage struct {
	pack  *merge.Pack
	asset string
}

type mapFile struct {
	gamemap.File
	in *gamemap.Location
	// festival names the festival whose map it is, if any.
	festival string
}

func findMapFiles(p *check.Pass) *mapFiles {
	files := &mapFiles{told: map[packImage]bool{}}
	add := func(in *gamemap.Location, festival string) {
		for _, file := range in.Files() {
			files.all = append(files.all, mapFile{file, in, festival})
		}
	}
	for _, name := range p.Cast.Locations() {
		if in := p.Maps.Location(name); in != nil && p.Cast.Version == schedule.V16 {
			add(in, "")
		}
	}
	for _, f := range p.Festivals.All {
		for _, asset := range slices.Compact(slices.Sorted(slices.Values(f.Assets()[1:]))) {
			add(p.Maps.Temporary(asset), f.Name)
		}
	}
	return files
}

// aboutFile starts a claim about a file that the game cannot use. A lost patch is an error only where some NPC walks.
func aboutFile(p *check.Pass, f mapFile) check.Claim {
	c := check.AboutPatch(f.By, f.Span)
	c.Runs, c.Asset = f.Guard, f.Asset
	switch {
	case f.Pasted && !p.Used.IsWalkedOn(f.Asset):
		c = c.LowerTo(diag.Warning)
		fallthrough
	case f.Pasted:
		return c.WithEffect("SMAPI logs an error, and Content Patcher skips this patch to %s", f.Asset)
	case p.World.Game.Has(f.Asset):
		return c.WithEffect("SMAPI logs an error, and the game keeps its own %s", f.Asset)
	case f.festival != "":
		return c.WithEffect("SMAPI logs an error, and %s has no map", f.festival)
	}
	return c.WithEffect("the game logs an error and leaves %s out, so no NPC can go or live there", f.in.Name)
}

// MissingLayer is a map without a layer that the game needs.
var MissingLayer = &check.Rule{
	ID:       "missing-map-layer",
	Severity: diag.Error,
	Summary:  "A location's map has no layer named `Buildings`, or none named `Back`.",
	Doc: "The name must be exact, and the layer may be empty. Without `Buildings` the game logs \"Couldn't create the\" and leaves the location out. " +
		"Without `Back` no NPC can walk there, which is an error only if one tries. A file that `EditMap` pastes needs neither.",
	Bad:  `<layer name="Building" width="8" height="8">`,
	Good: `<layer name="Buildings" width="8" height="8">`,
	Run: func(p *check.Pass) {
		for _, f := range check.Shared(p, findMapFiles).all {
			for _, name := range []string{"Buildings", "Back"} {
				// A layer in a group has a finding of its own.
				layer, _ := tilemap.LayerNamed(name)
				if f.Pasted || f.festival != "" || f.HasLayer(layer) || len(f.Grouped) > 0 {
					continue
				}
				c := aboutFile(p, f).Say("%s, the map of %s, has no layer named %s", check.Quote(f.Path), f.in.Name, name).
					WithEffect("the game logs an error and leaves %s out, so no NPC can go or live there", f.in.Name).
					WithHelp("in Tiled, add a tile layer named exactly %s, or rename the one that was meant", name)
				if c.Fault = f.in.HasLayer(layer).Not(); layer == tilemap.Back {
					if c = c.WithEffect("no NPC can walk in %s", f.in.Name); !p.Used.IsWalkedOn(f.Asset) {
						c = c.LowerTo(diag.Warning)
					}
				}
				p.Report(c)
			}
		}
	},
}

// BadType is a location whose class the game cannot find.
var BadType = &check.Rule{
	ID:       "location-type",
	Severity: diag.Error,
	Summary:  "A location's `CreateOnLoad.Type` is a class name without its namespace.",
	Doc:      "The game cannot find the class, logs \"Couldn't create the\" and leaves the location out. Most locations need no `Type`. A name with a dot in it is taken to be right.",
	Bad:      `"CreateOnLoad": { "MapPath": "Maps/Parlour", "Type": "DecoratableLocation" }`,
	Good:     `"CreateOnLoad": { "MapPath": "Maps/Parlour" }`,
	Run: func(p *check.Pass) {
		locations := p.World.Asset(merge.LocationsAsset)
		for _, entry := range locations.Entries {
			for _, variant := range entry.Variants {
				if variant.Last().By == nil || variant.Gap != nil {
					continue
				}
				if class := record.ReadLocation(variant.Text.Value).Type; class != "" && !strings.Contains(class, ".") {
					reportType(p, locations, entry, variant, class)
				}
			}
		}
	},
}

func reportType(p *check.Pass, locations *merge.Asset, entry *merge.Entry, variant merge.Variant, class string) {
	c := check.AboutWrite(locations, entry, variant.Last())
	for _, write := range variant.Writes {
		span := write.Value.Span()
		if at := strings.LastIndex(span.Content(), `"`+class+`"`); at >= 0 {
			c = check.AboutWrite(locations, entry, write)
			span.Start, span.End = span.Start+at+1, span.Start+at+1+len(class)
			c.Span = span
		}
	}
	c.Runs = variant.Guard
	p.Report(c.Say("the Type of %s is %s, a class name with no namespace", entry.Key, check.Quote(class)).
		WithEffect("the game logs an error and leaves %s out, so no NPC can go or live there", entry.Key).
		WithHelp("remove Type, or write the class's full name, as in \"StardewValley.Locations.DecoratableLocation\""))
}
