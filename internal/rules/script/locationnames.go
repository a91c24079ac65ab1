package script

import (
	"path"
	"slices"
	"strings"

	"schedlint/contentpatcher"
	"schedlint/internal/check"
	"schedlint/internal/format/record"
	"schedlint/internal/format/source"
	"schedlint/internal/model/merge"
	"schedlint/internal/model/mods"
)

// locationKnownAs finds the location that a name stands for without being a typo of it: what players call it,
// someone's house, its former name, or its map.
func locationKnownAs(p *check.Pass, name string) string {
	if location := mods.ByEverydayName(name); location != "" {
		return location
	}
	plain := mods.Squash(name)
	for _, entry := range p.World.Asset(merge.CharactersAsset).Entries {
		building, isTheirs := strings.CutPrefix(plain, mods.Squash(entry.Key))
		for _, kind := range []string{"house", "home", "shop", "store", "cabin", "cottage", "tower", "room"} {
			if isTheirs && (building == kind || building == "s"+kind) && len(entry.Variants) > 0 {
				if homes := p.Cast.HomesIn(&entry.Variants[0]); len(homes) > 0 && homes[0].Place.Location != "Town" && !p.Used.LacksLocation(homes[0].Place.Location) {
					return homes[0].Place.Location
				}
			}
		}
	}
	leaf := path.Base(contentpatcher.AssetName(name))
	for _, entry := range p.World.Asset(merge.LocationsAsset).Entries {
		for _, variant := range entry.Variants {
			data := record.ReadLocation(variant.Text.Value)
			if data.Created && (strings.EqualFold(path.Base(contentpatcher.AssetName(data.MapPath)), leaf) || slices.Contains(data.FormerNames, name)) {
				return entry.Key
			}
		}
	}
	return ""
}

// meantLocations keeps the location that each unknown name stands for, if any, since many stops may share one.
type meantLocations map[string]string

// explainUnknownLocation says how to get a location that no state has, at its entry if that only lacks CreateOnLoad.
func explainUnknownLocation(p *check.Pass, c check.Claim, written source.Text) check.Claim {
	name := written.Value
	if entry := p.World.Asset(merge.LocationsAsset).Entry(name); entry != nil && len(entry.Variants) > 0 {
		write := entry.Writes[0]
		if write.By == nil {
			return c.WithHelp("that entry of Data/Locations only holds settings: choose another location")
		}
		return c.Say("%s: its entry in Data/Locations has no CreateOnLoad", c.Message).
			WithHelp(`add "CreateOnLoad": { "MapPath": "Maps/%s" } to the entry, with the Target of the map's Load patch`, name).
			Also(write.Pack(), write.Key, "the entry is here")
	}
	meant := *check.Shared(p, func(*check.Pass) *meantLocations { return &meantLocations{} })
	if _, known := meant[name]; !known {
		meant[name] = locationKnownAs(p, name)
	}
	if meant[name] == "" {
		return c.WithHelp("use a key of Data/Locations, or add the location there")
	}
	return c.WithHelp("did you mean %s? A location goes by its key in Data/Locations", check.Quote(meant[name])).WithGuess(written, meant[name])
}
