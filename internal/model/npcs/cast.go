// Package npcs works out which script each NPC runs in which game states, and how each day ends.
// It runs package schedule's one-day interpreter again for every answer that the state can give.
package npcs

import (
	"maps"
	"slices"
	"strings"

	"schedlint/internal/format/record"
	"schedlint/internal/model/merge"
	"schedlint/internal/model/state"
	"schedlint/schedule"
)

// Cast is the NPCs of a merged world.
type Cast struct {
	World   *merge.World
	Version schedule.Version
	// Festivals is the passive festivals, in the game's order.
	Festivals []schedule.Festival

	characters map[string]*merge.Entry
	npcs       map[string]*NPC
	records    []*Record
	conditions map[schedule.Condition]state.Guard
	locations  map[string]state.Guard
	orders     map[*schedule.Candidate][]candidate
}

// New prepares a cast. Each NPC is worked out when first asked for.
func New(w *merge.World) *Cast {
	c := &Cast{
		World: w, Version: w.Game.Version(), characters: map[string]*merge.Entry{}, npcs: map[string]*NPC{},
		conditions: map[schedule.Condition]state.Guard{}, locations: map[string]state.Guard{}, orders: map[*schedule.Candidate][]candidate{},
	}
	for _, entry := range w.Asset(merge.CharactersAsset).Entries {
		if entry.Present != state.Never {
			c.characters[strings.ToLower(entry.Key)] = entry
		}
	}
	for _, entry := range w.Asset(merge.FestivalsAsset).Entries {
		festival := schedule.Festival{ID: entry.Key}
		for _, variant := range entry.Variants {
			data := record.ReadFestival(variant.Text.Value)
			festival.Days = max(festival.Days, data.EndDay-data.StartDay+1)
		}
		c.Festivals = append(c.Festivals, festival)
	}
	w.Space.SetSunnyDays(c.sunnyFestivalDays())
	return c
}

// Characters lists the names in Data/Characters, sorted.
func (c *Cast) Characters() []string { return sortedKeys(c.World.Asset(merge.CharactersAsset)) }

func sortedKeys(asset *merge.Asset) []string { return slices.Sorted(slices.Values(asset.Keys())) }

// Touched lists the schedules that some pack writes to, by name.
func (c *Cast) Touched() []*NPC {
	var npcs []*NPC
	for _, name := range namesIn(c.World.Targets()) {
		if c.World.Asset(merge.SchedulesFolder + name).Touched() {
			npcs = append(npcs, c.NPC(name))
		}
	}
	return npcs
}

// ScheduleNames lists every schedule asset of the base game and the packs, without its folder.
func (c *Cast) ScheduleNames() []string {
	base := slices.DeleteFunc(namesIn(c.World.Game.Names()), func(name string) bool {
		return c.characters[strings.ToLower(ownerOf(name))] == nil
	})
	names := map[string]string{}
	for _, name := range slices.Concat(namesIn(c.World.Targets()), base) {
		names[strings.ToLower(name)] = name
	}
	return slices.Sorted(maps.Values(names))
}

func namesIn(assets []string) []string {
	var names []string
	for _, asset := range assets {
		if name, ok := merge.InFolder(asset, merge.SchedulesFolder); ok {
			names = append(names, name)
		}
	}
	return names
}

// LocationExists holds where the game creates a location of exactly this name.
func (c *Cast) LocationExists(name string) state.Guard {
	exists, done := c.locations[name]
	if done {
		return exists
	}
	if entry := c.World.Asset(merge.LocationsAsset).Entry(name); entry != nil {
		for _, variant := range entry.Variants {
			if variant.Gap != nil || record.ReadLocation(variant.Text.Value).Created {
				exists = exists.Or(variant.Guard)
			}
		}
	}
	// The game makes these in code, numbering the cellars and levels as it needs them.
	switch stem := strings.TrimRight(name, "0123456789"); {
	case name == "Farm", stem != name && slices.Contains([]string{"Cellar", "UndergroundMine", "VolcanoDungeon"}, stem):
		exists = state.Always
	}
	c.locations[name] = exists
	return exists
}

// Locations lists the locations that exist in some state, sorted.
func (c *Cast) Locations() []string {
	return slices.DeleteFunc(sortedKeys(c.World.Asset(merge.LocationsAsset)), func(name string) bool {
		return c.LocationExists(name) == state.Never
	})
}

// Undatable reports whether a villager is defined, and in no state as one who can be romanced.
func (c *Cast) Undatable(name string) bool {
	character := c.characters[strings.ToLower(name)]
	return character != nil && c.Romanceable(character.Key) == state.Never
}
