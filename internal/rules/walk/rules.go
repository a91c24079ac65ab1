package walk

import (
	"schedlint/internal/check"
	"schedlint/internal/result/diag"
)

var NoRoute = &check.Rule{
	ID:       "no-route",
	Severity: diag.Error,
	Summary:  "No chain of warps and doors leads to a stop's location.",
	Doc: "NPCs use a map's `Warp` and `NPCWarp` properties, and doors with a `Warp` or `LockedDoorWarp` action. " +
		"They do not use `TouchAction` warps, and never enter `Farm`, `Backwoods`, a cellar, or a location with `ExcludeFromNpcPathfinding`. " +
		"With no route the NPC stays put, later walks start from the wrong place, and nothing is logged. " +
		"If a C# mod links the location, list it under `locations` in the `[supplied]` table of `schedlint.toml`.",
	Bad:  `"Sat": "900 Woods 20 10 2"`,
	Good: `"Sat": "900 Forest 20 10 2"`,
	Run:  walking((*walker).checkWalks),
}

var MissingWarp = &check.Rule{
	ID:       "missing-warp",
	Severity: diag.Error,
	Summary:  "The route needs a warp that the game then cannot find.",
	Doc: "The game ignores capital letters when it links locations, but not when it looks for the warp to walk to. " +
		"It also fails to find a warp on tile 0 0, or one that a festival's map or Pam's larger house lacks. The whole day is lost.",
	Bad:  `"AddWarps": ["5 10 town 40 66"]`,
	Good: `"AddWarps": ["5 10 Town 40 66"]`,
}

var MissingMap = &check.Rule{
	ID:       "missing-map",
	Severity: diag.Warning,
	Summary:  "A walk needs a location whose map nothing loads.",
	Doc: "The game logs an error and leaves such a location out. `CreateOnLoad.MapPath` must be the `Target` of a `Load` patch. " +
		"If a C# mod supplies the map, list it under `assets` in the `[supplied]` table of `schedlint.toml`.",
	Bad:  `"CreateOnLoad": { "MapPath": "assets/hut.tmx" }`,
	Good: `"CreateOnLoad": { "MapPath": "Maps/Example.Wren_Hut" }`,
}

var UnreachableTile = &check.Rule{
	ID:       "unreachable-tile",
	Severity: diag.Error,
	Summary:  "A stop's tile is off the map, or walled off.",
	Doc: "The NPC stays put, or stops at the map's entrance, and later walks start from the wrong place. Nothing is logged, " +
		"unless the stop has an `a` time and stays on one map, which loses the day. A blocked tile beside a reachable one is fine: " +
		"that is how chairs and beds work. It is a warning if only trees or bushes are in the way or the game's search gives up first, and a note if the way opens " +
		"when the game changes the map, as with a repaired bridge, or if the script waits for one event and the way opens with another. In 1.6 the way to the farm is no longer at `BusStop -1 23`: write `bed`.",
	Bad:  `"marriage_Mon": "900 Town 40 66 2/1800 BusStop -1 23 3"`,
	Good: `"marriage_Mon": "900 Town 40 66 2/1800 bed"`,
	Run:  walking((*walker).checkLongSearches),
}

var BlockedRoute = &check.Rule{
	ID:       "blocked-route",
	Severity: diag.Error,
	Summary:  "The game's route uses an exit that the NPC cannot walk to.",
	Doc: "The game takes the first chain of exits that it finds, not the shortest, and on each map the first exit that leads on. " +
		"It never tries another. If that exit is walled off, the NPC walks through walls or stops at the map's entrance, and nothing is logged. " +
		"A warp added by `AddWarps` or `AddNpcWarps` comes before the map's own. The levels are as for `unreachable-tile`.",
	Bad:  `"AddWarps": ["5 0 Town 40 66"] // behind the back wall`,
	Good: `"AddWarps": ["5 10 Town 40 66"]`,
}

var EarlyArrival = &check.Rule{
	ID:       "early-arrival",
	Severity: diag.Error,
	Summary:  "A stop's `a` time leaves too little time for the walk.",
	Doc: "For an `a` time the game works out when to set off, at about 13 tiles in ten minutes. If that is not after the stop before, " +
		"both stops get one time and the whole day is lost. A larger map can so break a script that nobody edited.",
	Bad:  `"spring": "900 Mountain 40 20 2/a920 Beach 36 14 2"`,
	Good: `"spring": "900 Mountain 40 20 2/a1300 Beach 36 14 2"`,
	Run:  walking((*walker).checkArrivals),
}

var LateStop = &check.Rule{
	ID:       "late-stop",
	Severity: diag.Warning,
	Summary:  "An NPC is still walking long after the next stop should start.",
	Doc: "Nothing is skipped: the NPC sets off again on arrival, and the delay carries forward. It is a note from 30 minutes, " +
		"and a warning from an hour if the stop that is cut short has a line or an animation. The base game is itself up to 47 minutes late.",
	Bad:  `"spring": "900 Mountain 40 20 2 wren_read/910 Beach 36 14 2"`,
	Good: `"spring": "900 Mountain 40 20 2 wren_read/1200 Beach 36 14 2"`,
	Run:  walking((*walker).checkLateness),
}

var StopLeavesMap = &check.Rule{
	ID:       "stop-leaves-map",
	Severity: diag.Warning,
	Summary:  "A stop is on a warp or door, or just off the map.",
	Doc: "An NPC who steps on an exit is taken through it, and the next walk is planned from the map that they left. " +
		"A last stop on an exit is fine, and so is a spouse's way home at the bus stop. It is a note if the exit leads to where the day ends, with no line or animation to come. " +
		"So is one tile off the map: the NPC stands out of sight.",
	Bad:  `"spring": "900 Saloon 14 25 2/1200 Saloon 10 20 2"`,
	Good: `"spring": "900 Saloon 14 23 2/1200 Saloon 10 20 2"`,
	Run:  walking((*walker).checkExits),
}

var WalkThroughWater = &check.Rule{
	ID:       "walk-through-water",
	Severity: diag.Warning,
	Summary:  "The game's path crosses a tile on which the NPC sticks.",
	Doc: "The path search ignores `Passable` on the tilesheet index of a `Back` tile, which mostly marks deep water, but a walking NPC " +
		"is stopped by it for good. Give such tiles `NoPath`, or a `Buildings` tile, or move the stop.",
	Run: walking((*walker).checkWater),
}

var SharedTile = &check.Rule{
	ID:       "shared-tile",
	Severity: diag.Warning,
	Summary:  "Two NPCs stand on one tile at one time.",
	Doc: "They are drawn inside each other, and a click reaches only one. It is a note if one pack wrote both stops, " +
		"since authors park NPCs in hidden rooms, if it lasts under 30 minutes, if one of them is in bed, or if the game's own scripts have both stops. The game's own stops are compared only with `--game`.",
	Bad:  `"spring": "900 Town 40 66 2" // for both Wren and Robin`,
	Good: `"spring": "900 Town 41 66 2"`,
	Run:  walking((*walker).checkSharedTiles),
}

var ConflictMapEdit = &check.Rule{
	ID:       "conflict-map-edit",
	Severity: diag.Error,
	Summary:  "One mod's change to a map breaks a walk of another mod's NPC, or of the game's own.",
	Doc: "The walk works without that mod's map patches, and fails with them. The finding names the patch and each stop that it cuts off. " +
		"Keep the way open, or give the NPC other stops under `HasMod`. It is a warning while the mod that changes the map requires one that you did not give. The game's own schedules are walked only with `--game`.",
	Run: walking((*walker).listUnwalkedBase),
}
