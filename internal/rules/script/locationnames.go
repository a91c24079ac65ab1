package script

import (
	"path"
	"slices"
	"strings"
	"unicode"

	"schedlint/contentpatcher"
	"schedlint/internal/check"
	"schedlint/internal/format/record"
	"schedlint/internal/format/source"
	"schedlint/internal/model/merge"
)

// everydayNames gives the game's locations by what players call them, in small letters with no spaces.
var everydayNames = map[string][]string{
	"AdventureGuild":   {"guild", "adventurersguild", "adventurerguild"},
	"AnimalShop":       {"ranch", "marniesranch", "marnieranch"},
	"ArchaeologyHouse": {"library", "museum"},
	"BathHouse_Entry":  {"spa", "bathhouse"},
	"Blacksmith":       {"smithy", "forge"},
	"CommunityCenter":  {"cc", "communitycentre"},
	"Desert":           {"calicodesert"},
	"FishShop":         {"fishingshop", "baitshop"},
	"Forest":           {"cindersap", "cindersapforest"},
	"Hospital":         {"clinic", "harveysclinic", "harveyclinic", "doctor", "medicalclinic"},
	"IslandSouth":      {"island", "gingerisland", "resort"},
	"JojaMart":         {"joja", "jojastore"},
	"ManorHouse":       {"manor", "mayorsmanor", "mayorshouse", "mayorhouse"},
	"Mine":             {"mines", "themines"},
	"Mountain":         {"lake", "mountainlake", "quarry"},
	"MovieTheater":     {"theater", "theatre", "cinema", "movies"},
	"Railroad":         {"railway", "trainstation", "station"},
	"Saloon":           {"bar", "pub", "tavern", "stardrop", "stardropsaloon"},
	"SandyHouse":       {"oasis"},
	"ScienceHouse":     {"carpenter", "carpenters", "carpentershop", "carpentersshop"},
	"SeedShop":         {"generalstore", "store", "shop", "pierres", "pierresgeneralstore"},
	"SkullCave":        {"skullcavern"},
	"Town":             {"pelicantown", "townsquare", "square", "graveyard", "playground"},
	"WizardHouse":      {"tower"},
	"Woods":            {"secretwoods"},
}

func squash(name string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsLetter(r) || unicode.IsDigit(r) {
			return unicode.ToLower(r)
		}
		return -1
	}, name)
}

// locationKnownAs finds the location that a name stands for without being a typo of it: what players call it,
// someone's house, its former name, or its map.
func locationKnownAs(p *check.Pass, name string) string {
	plain := squash(name)
	for location, names := range everydayNames {
		if slices.Contains(names, plain) {
			return location
		}
	}
	for _, entry := range p.World.Asset(merge.CharactersAsset).Entries {
		building, isTheirs := strings.CutPrefix(plain, squash(entry.Key))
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
