package route

import (
	"image"

	"schedlint/internal/format/tilemap"
)

// Change is something that the game's code does to a location's tiles as the story goes on.
// It is applied when a player enters, so on any one morning it may or may not be active.
// Only the tiles that a change opens are listed: a leg fails only if it fails with and without it.
type Change struct {
	// Flag is the mail flag that causes the change; empty if something else does.
	Flag string
	// Assumed marks a change that the game's own schedules rely on.
	Assumed bool
	// Clears lists areas that become passable, and Ground is what they are then made of.
	Clears []image.Rectangle
	Ground tilemap.Terrain
	// Overlay names a map under Maps/ whose tiles are placed with their top left corner At.
	Overlay string
	At      image.Point
	// Cut is the part of the overlay that is used; empty for all of it.
	Cut image.Rectangle
}

func area(x, y, width, height int) image.Rectangle { return image.Rect(x, y, x+width, y+height) }

func overlay(flag, asset string, x, y int) Change {
	return Change{Flag: flag, Overlay: asset, At: image.Pt(x, y)}
}

func cutOverlay(flag, asset string, cut image.Rectangle) Change {
	return Change{Flag: flag, Overlay: asset, At: cut.Min, Cut: cut}
}

func clears(flag string, areas ...image.Rectangle) Change { return Change{Flag: flag, Clears: areas} }

// Changes lists what the game does to one location. The caller must not change the list.
func Changes(location string) []Change { return changes[location] }

const shortcuts = "communityUpgradeShortcuts"

var beachChanges = []Change{
	{Assumed: true, Ground: tilemap.Wood, Clears: []image.Rectangle{area(58, 13, 4, 1)}}, // the bridge
	clears(shortcuts, area(0, 4, 5, 3), area(5, 6, 3, 1), area(67, 0, 1, 6), area(66, 3, 3, 1)),
}

var changes = map[string][]Change{
	"Beach":            beachChanges,
	"BeachNightMarket": beachChanges,
	"Saloon":           {overlay("saloonSportsRoom", "RefurbishedSaloonRoom", 32, 1)},
	"IslandSouth": {overlay("", "Island_Resort", 9, 15),
		clears("", area(41, 28, 2, 1), area(42, 29, 1, 1), area(22, 21, 1, 2), area(24, 21, 1, 2))},
	"IslandNorth": {overlay("", "Island_Bridge_Repaired", 31, 52), overlay("", "Island_N_Trader", 32, 64)},
	"IslandWest": {overlay("", "Island_House_Restored", 74, 33), overlay("", "Island_House_Cave", 95, 30),
		overlay("", "Island_W_Obelisk", 71, 29)},
	"Mountain": {overlay("ccCraftsRoom", "Mountain-BridgeFixed", 92, 24), overlay(shortcuts, "Mountain_Shortcuts", 0, 0)},
	"Town": {
		cutOverlay("ccMovieTheater", "Town-Theater", area(84, 41, 27, 15)),
		cutOverlay("ccMovieTheater", "Town-TheaterCC", area(46, 11, 15, 17)),
		overlay("trashBearDone", "Town-TrashGone", 57, 68), overlay("trashBearDone", "Town-DogHouse", 51, 65),
		clears("trashBearDone", area(119, 52, 9, 13)),
		clears(TrailerFlag, area(63, 68, 1, 1), area(62, 72, 1, 1), area(74, 71, 1, 1)),
		clears(shortcuts, area(90, 0, 1, 3), area(98, 0, 1, 5), area(92, 104, 3, 2), area(93, 106, 2, 1)),
	},
	"Forest": {overlay("", "Forest_RaccoonStump", 53, 2), overlay("", "Forest_RaccoonHouse", 53, 2),
		overlay("trashBearDone", "Forest-SewerClean", 83, 97), clears(shortcuts, area(119, 36, 1, 1))},
	"Railroad": {clears("witchStatueGone", area(54, 35, 1, 1)), clears("", area(24, 34, 2, 2))},
}

// The flags with which the game mends the beach bridge, and gives Leo's tree house its door.
const (
	BridgeFlag = "beachBridgeFixed"
	LeoFlag    = "leoMoved"
)

// AddedDoors lists the doors that the game's code gives a location.
func AddedDoors(location string) []Exit {
	if location == "Mountain" {
		return []Exit{{image.Pt(16, 7), "LeoTreeHouse", image.Pt(3, 8)}}
	}
	return nil
}

// The game's code gives the Community Center one of these maps in place of its ruins.
const (
	CommunityCenter         = "CommunityCenter"
	RestoredCommunityCenter = "Maps/CommunityCenter_Refurbished"
	JojaWarehouse           = "Maps/CommunityCenter_Joja"
)

// Once the mail flag is set, a leg in Trailer is walked in BigTrailer.
const (
	Trailer     = "Trailer"
	BigTrailer  = "Trailer_Big"
	TrailerFlag = "pamHouseUpgrade"
)

// BigTrailerArrival is where the door into the trailer then leads.
func BigTrailerArrival() image.Point { return image.Pt(13, 24) }

// Rebuilt reports whether the player lays a location out, so that no walk in it can be checked.
func Rebuilt(location string) bool {
	return location == "Farm" || location == "FarmHouse" || location == "Cabin" || location == "IslandFarmHouse"
}

// OnFarm reports whether the only way to one of the game's locations is across the farm.
func OnFarm(location string) bool {
	return Rebuilt(location) && location != "IslandFarmHouse" || location == "FarmCave" || location == "Greenhouse"
}
