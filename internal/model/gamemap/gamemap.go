// Package gamemap merges the maps over all game states, and says in which states a walk can be made.
// A map is never copied state by state: each tile and each warp carries its own guard.
package gamemap

import (
	"image"
	"maps"
	"slices"
	"sync/atomic"

	"schedlint/internal/base/budget"
	"schedlint/internal/format/record"
	"schedlint/internal/format/source"
	"schedlint/internal/format/tilemap"
	"schedlint/internal/model/merge"
	"schedlint/internal/model/npcs"
	"schedlint/internal/model/route"
	"schedlint/internal/model/state"
	"schedlint/internal/result/diag"
)

// Maps is the locations and their maps. Each is merged when a walk first needs it.
// It is not safe for concurrent use.
type Maps struct {
	*shared
	// Maps from Without have those that they came from, and the patches that they leave out.
	whole *Maps
	omits func(*merge.Application) bool
	// work pays for walks. All the maps from Without share one, so that they cannot use up that of the whole.
	work *budget.Allowance

	versions map[*mapAsset][]*version
	layouts  map[layoutKey]*Layout
	// changed holds, by number, their own copy of a location that the omitted patches change.
	changed    []*Location
	routeCases map[routeKey][]*routeCase
	walks      map[walkKey]*Walk
}

// shared holds what is the same whichever patches are left out.
type shared struct {
	world        *merge.World
	cast         *npcs.Cast
	replacements []replacement
	genders      map[*npcs.NPC][]GenderCase
	mapAssets    map[string]*mapAsset
	edits        map[*merge.Application]*edit
	files        map[fileKey]*file
	// ahead takes work for the other cores, from Prefetch until its stop.
	ahead      chan<- func()
	tilesAhead atomic.Int64
	// names gives each location's name by its lower-case form.
	names     map[string]string
	locations map[string]*Location
	// numbered lists the locations met so far, with all their patches.
	numbered []*Location
	finder   route.Finder
	trials   *budget.Allowance
	// reshapers are the packs for which OnlyPlacesTiles is false.
	reshapers map[*merge.Pack]bool
	// meant holds the location that each word names, or is a near miss of.
	meant    map[string]*Location
	tilesets tilemap.Tilesets
	// searches counts the route searches, and searched lists the locations that the last one tried.
	searches int
	searched []*Location
	strays   []string
	// seats gives the size of each seat by its key in Data/ChairTiles.
	seats map[string]image.Point
}

// A replacement is a location that a passive festival uses in place of another.
type replacement struct {
	guard    state.Guard
	from, to string
}

// Doubt is the states in which a map is not fully known, and why.
type Doubt struct {
	Guard state.Guard
	Code  diag.UnverifiedCode
	// Pack and Span are the patch that causes the doubt. They are zero for a base map.
	Pack          *merge.Pack
	Span          source.Span
	Asset, Reason string
	// TargetUnknown says that the patch's target is not known, so that it may have nothing to do with this map.
	TargetUnknown bool
}

// New makes the maps of a world. Call it only once, since it adds the maps' problems to the world's.
func New(cast *npcs.Cast) *Maps {
	s := &shared{
		cast: cast, world: cast.World, mapAssets: map[string]*mapAsset{}, edits: map[*merge.Application]*edit{}, files: map[fileKey]*file{},
		genders: map[*npcs.NPC][]GenderCase{}, locations: map[string]*Location{}, meant: map[string]*Location{},
	}
	for _, entry := range s.world.Asset(merge.FestivalsAsset).Entries {
		for _, variant := range entry.Variants {
			replaced := record.ReadFestival(variant.Text.Value).MapReplacements
			for _, from := range slices.Sorted(maps.Keys(replaced)) {
				on := variant.Guard.And(cast.FestivalDays(entry.Key, 1, state.DaysInSeason))
				s.replacements = append(s.replacements, replacement{s.morning(on), from, replaced[from]})
			}
		}
	}
	s.trials = s.world.Budget.Allowance(1)
	return s.newMaps(nil, nil, s.world.Budget.Allowance(1))
}

// Without gives the maps as they would be without some map patches, to find the one that breaks a walk.
func (m *Maps) Without(omits func(*merge.Application) bool) *Maps {
	return m.newMaps(m, omits, m.trials)
}

// OutOfWork reports whether the walks have used up their part of the budget. New ones then have the fault TooMany.
func (m *Maps) OutOfWork() bool { return m.work.Spent() }

func (s *shared) newMaps(whole *Maps, omits func(*merge.Application) bool, work *budget.Allowance) *Maps {
	return &Maps{
		work:   work,
		shared: s, whole: whole, omits: omits, versions: map[*mapAsset][]*version{}, layouts: map[layoutKey]*Layout{},
		routeCases: map[routeKey][]*routeCase{}, walks: map[walkKey]*Walk{},
	}
}

// routableAssets lists the maps of the locations that routes can pass through, in a fixed order.
func (m *Maps) routableAssets() []*mapAsset {
	var mapAssets []*mapAsset
	for _, name := range m.world.Asset(merge.LocationsAsset).Keys() {
		if location := m.Location(name); location != nil && location.routable != state.Never && location.isFixed() {
			for _, use := range location.uses {
				mapAssets = append(mapAssets, use.mapAsset(m.shared))
			}
		}
	}
	return mapAssets
}

// Patches lists those that can change the tiles or warps of a location that routes can pass through.
func (m *Maps) Patches() []*merge.Application {
	var patches []*merge.Application
	for _, r := range m.routableAssets() {
		patches = append(patches, r.possible...)
	}
	return patches
}
