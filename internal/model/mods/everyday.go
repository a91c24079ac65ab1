package mods

import "slices"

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

// ByEverydayName gives the game's location that players call by a name, or "".
func ByEverydayName(name string) string {
	plain := Squash(name)
	for location, names := range everydayNames {
		if slices.Contains(names, plain) {
			return location
		}
	}
	return ""
}
