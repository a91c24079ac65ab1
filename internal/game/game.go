// Package game gives the base game's data, whether from the built-in catalogue, an unpacked folder or an installed game.
package game

import (
	"strings"

	"schedlint/internal/format/eventscript"
	"schedlint/internal/format/tilemap"
	"schedlint/schedule"
)

// BuiltinSource is the Source of the built-in catalogues, and the path that selects them.
const BuiltinSource = "builtin"

// SeatsAsset lists the tiles that are seats.
const SeatsAsset = "Data/ChairTiles"

// FestivalsFolder holds an asset for each festival, named by its date: spring13.
const FestivalsFolder = "Data/Festivals/"

const (
	charactersAsset    = "Data/Characters"
	locationsAsset     = "Data/Locations"
	dispositionsAsset  = "Data/NPCDispositions"
	festivalDatesAsset = "Data/Festivals/FestivalDates"

	schedulesFolder = "Characters/schedules/"
	mapsFolder      = "Maps/"
)

// Data is the game's assets before any mod changes them. Asset names may be in any case, with either slash.
//
// Every method is lazy, cached and safe for concurrent use. What they return is shared, and must not be changed.
// Game 1.5 is presented in the shape of 1.6: it has Data/Characters, and its Data/Locations holds records.
type Data interface {
	// Version is the game that the data comes from.
	Version() schedule.Version
	// Source is BuiltinSource or the path given.
	Source() string
	// Notices names each file that could not be read so far, and says what stood in for it. They are sorted.
	Notices() []string
	// Names lists every known asset, sorted, leaving translations out.
	Names() []string
	// Has reports whether an asset of any kind exists.
	Has(asset string) bool
	// Dictionary reads a string dictionary or one of the three structured assets.
	// A name like "Strings/UI.fr-FR" gives a translation, where a folder has it.
	Dictionary(asset string) (*Dictionary, bool)
	// Map reads a map. The error is fs.ErrNotExist where there is no such map.
	Map(asset string) (*tilemap.Map, error)
	// SpriteSize is the size of an image, in pixels.
	SpriteSize(asset string) (width, height int, ok bool)
}

// Dictionary is a data asset, with its entries in the game's order.
type Dictionary struct {
	// Name is spelled as in the game.
	Name    string
	Entries []Entry
}

// Entry is one key of a data asset.
type Entry struct {
	Key string
	// Value is text or, in a structured asset, JSON as package record writes it.
	Value string
	// Hidden marks an entry from a catalogue. It has no text: Value holds only a record's members that matter, or a seat's size.
	Hidden bool
	// Summary stands in for a hidden script.
	Summary schedule.Summary
	// Place is where a hidden _Replacement key leads.
	Place *schedule.Place
	// Cues stand in for a festival's hidden script.
	Cues []eventscript.Cue
}

// assetID is the form in which asset names compare.
func assetID(asset string) string { return strings.ToLower(strings.ReplaceAll(asset, `\`, "/")) }

func inFolder(asset, folder string) bool {
	return len(asset) > len(folder) && strings.EqualFold(asset[:len(folder)], folder)
}
