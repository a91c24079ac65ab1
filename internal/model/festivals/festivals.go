// Package festivals works out who stands where at each festival, in each year and phase, over all game states.
package festivals

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"schedlint/internal/format/record"
	"schedlint/internal/game"
	"schedlint/internal/model/gamemap"
	"schedlint/internal/model/merge"
	"schedlint/internal/model/npcs"
	"schedlint/internal/model/route"
	"schedlint/internal/model/state"
	"schedlint/schedule"
)

// Festivals is the ordinary festivals of a merged world. Each is worked out when first asked about.
// It is not safe for concurrent use.
type Festivals struct {
	// All is in the order of the calendar. It is empty for game 1.5, which places its actors by other rules.
	All []*Festival

	world     *merge.World
	maps      *gamemap.Maps
	villagers map[string]state.Guard
	byIndex   map[int][]indexed
}

// indexed is the NPC whom an index of the actor layers names in some states.
type indexed struct {
	name  string
	guard state.Guard
}

// Festival is one festival of the calendar.
type Festival struct {
	// ID is its date as the game writes it, such as "spring13", and Asset is where its data is.
	ID, Asset string
	Name      string
	Season    string
	Day       int
	// Held holds on its date, wherever the calendar lists it.
	Held state.Guard

	of     *Festivals
	data   *data
	scenes []*Scene
	placed bool
	doubts []Doubt
}

// New lists the festivals of a cast's world.
func New(cast *npcs.Cast, maps *gamemap.Maps) *Festivals {
	w := cast.World
	all := &Festivals{world: w, maps: maps, villagers: map[string]state.Guard{}}
	if cast.Version == schedule.V15 {
		return all
	}
	for _, entry := range w.Asset(game.FestivalsFolder + "FestivalDates").Entries {
		season := strings.TrimRight(entry.Key, "0123456789")
		day, _ := strconv.Atoi(entry.Key[len(season):])
		if !slices.Contains(state.Seasons, season) || day < 1 || day > state.DaysInSeason || len(entry.Variants) == 0 {
			continue
		}
		f := &Festival{ID: entry.Key, Asset: game.FestivalsFolder + entry.Key, Name: entry.Key, Season: season, Day: day, of: all}
		if names := entry.Variants[0].Texts(); len(names) > 0 && names[0].Gap == nil && !strings.HasPrefix(names[0].Text.Value, "[") {
			f.Name = cmp.Or(names[0].Text.Value, f.Name)
		}
		f.Held = entry.Present.And(w.Space.OnDate(season, day))
		all.All = append(all.All, f)
	}
	slices.SortFunc(all.All, func(a, b *Festival) int {
		return cmp.Or(slices.Index(state.Seasons, a.Season)-slices.Index(state.Seasons, b.Season), a.Day-b.Day)
	})
	return all
}

// ReadMapsAhead lets another core start on the maps of the festivals whose data packs change.
func (all *Festivals) ReadMapsAhead() {
	for _, f := range all.All {
		if len(all.world.PatchesFor(f.Asset)) > 0 {
			f.readScripts()
			for _, scene := range f.scenes {
				scene.Location.ReadAhead()
			}
		}
	}
}

// Today gives the festival that is held in one state, or nil.
func (all *Festivals) Today(holds func(state.Guard) bool) *Festival {
	for _, f := range all.All {
		if holds(f.Held) {
			return f
		}
	}
	return nil
}

// Lineup is who stands where in one phase of a festival, in one state.
type Lineup struct {
	*Scene
	// Spots has one for each actor, in the order placed.
	Spots []Spot
	// Complete is false where something that we cannot compute may place or move someone.
	Complete bool
}

// In gives the festival's phases in one state, in order. There is none if its script or map is not known.
func (f *Festival) In(holds func(state.Guard) bool) []Lineup {
	var phases []Lineup
	for _, scene := range f.Scenes() {
		if holds(scene.Guard) {
			spots := slices.DeleteFunc(slices.Clone(scene.Spots), func(spot Spot) bool { return !holds(spot.Guard) })
			phases = append(phases, Lineup{scene, spots, !holds(scene.Unsure)})
		}
	}
	return phases
}

// Spot finds an NPC's spot by their internal name.
func (l Lineup) Spot(npc string) (Spot, bool) {
	if i := slices.IndexFunc(l.Spots, func(spot Spot) bool { return spot.NPC == npc }); i >= 0 {
		return l.Spots[i], true
	}
	return Spot{}, false
}

// CanAttend holds where a festival can place the NPC of exactly this name: they have spawned, and Leo has moved to the valley.
func (all *Festivals) CanAttend(name string) state.Guard {
	can, done := all.villagers[name]
	if done {
		return can
	}
	if entry := all.world.Asset(merge.CharactersAsset).Entry(name); entry != nil {
		for _, variant := range entry.Variants {
			if character := record.ReadCharacter(variant.Text.Value); character.SpawnIfMissing {
				can = can.Or(variant.Guard.And(all.world.Space.GameQuerySoFar(character.UnlockConditions)))
			}
		}
	}
	if name == "Leo" {
		can = can.And(all.world.Space.Fact("HasFlag", route.LeoFlag))
	}
	all.villagers[name] = can
	return can
}

// actors gives those whom a tile of an actor layer can stand for. Of two with one index, the first has it.
func (all *Festivals) actors(index int) []indexed {
	if all.byIndex == nil {
		all.byIndex = map[int][]indexed{}
		taken := map[int]state.Guard{}
		for _, entry := range all.world.Asset(merge.CharactersAsset).Entries {
			for _, variant := range entry.Variants {
				own := record.ReadCharacter(variant.Text.Value).ActorIndex
				if own < 0 {
					continue
				}
				guard, known := variant.Guard.Without(taken[own]), all.byIndex[own]
				if last := len(known) - 1; last >= 0 && known[last].name == entry.Key {
					known[last].guard = known[last].guard.Or(guard)
				} else {
					all.byIndex[own] = append(known, indexed{entry.Key, guard})
				}
				taken[own] = taken[own].Or(guard)
			}
		}
	}
	return all.byIndex[index]
}
