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

// Atlas is the locations and their maps. Each is merged when a walk first needs it.
// It is not safe for concurrent use.
type Atlas struct {
	*shared
	// An atlas from Without has the one that it came from, and the patches that it leaves out.
	whole *Atlas
	omits func(*merge.Application) bool
	// work pays for walks. All the atlases from Without share one, so that they cannot use up that of the whole.
	work *budget.Allowance

	versions map[*mapAsset][]*version
	layouts  map[layoutKey]*Layout
	// changed holds, by number, this atlas's own copy of a location that the omitted patches change.
	changed    []*Location
	routeCases map[routeKey][]*routeCase
	walks      map[walkKey]*Walk
}

// shared holds what is the same whichever patches are left out.
type shared struct {
	world        *merge.World
	cast         *npcs.Cast
	replacements []replacement
	genders      map[*npcs.NPC][]Gendered
	mapAssets    map[string]*mapAsset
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
	// Aimless says that the patch's target is not known, so that it may have nothing to do with this map.
	Aimless bool
}

// New makes the atlas of a cast's world. Make only one, since it adds the maps' problems to the world's.
func New(cast *npcs.Cast) *Atlas {
	s := &shared{cast: cast, world: cast.World, mapAssets: map[string]*mapAsset{}, files: map[fileKey]*file{}, genders: map[*npcs.NPC][]Gendered{}, locations: map[string]*Location{}, meant: map[string]*Location{}}
	for _, entry := range s.world.Asset(merge.FestivalsAsset).Entries {
		for _, variant := range entry.Variants {
			replaced := record.ReadFestival(variant.Text.Value).MapReplacements
			for _, from := range slices.Sorted(maps.Keys(replaced)) {
				on := variant.Guard.And(cast.FestivalDays(entry.Key, 1, state.DaysInSeason))
				s.replacements = append(s.replacements, replacement{s.morning(on), from, replaced[from]})
			}
		}
	}
	s.trials = s.world.Effort.Allowance(1)
	return s.atlas(nil, nil, s.world.Effort.Allowance(1))
}

// Without gives the atlas as it would be without some map patches, to find the one that breaks a walk.
func (a *Atlas) Without(omits func(*merge.Application) bool) *Atlas {
	return a.atlas(a, omits, a.trials)
}

// OutOfWork reports whether the walks have used up their part of the budget. New ones then have the fault TooMany.
func (a *Atlas) OutOfWork() bool { return a.work.Spent() }

func (s *shared) atlas(whole *Atlas, omits func(*merge.Application) bool, work *budget.Allowance) *Atlas {
	return &Atlas{
		work:   work,
		shared: s, whole: whole, omits: omits, versions: map[*mapAsset][]*version{}, layouts: map[layoutKey]*Layout{},
		routeCases: map[routeKey][]*routeCase{}, walks: map[walkKey]*Walk{},
	}
}

// routableAssets lists the maps of the locations that routes can pass through, in a fixed order.
func (a *Atlas) routableAssets() []*mapAsset {
	var mapAssets []*mapAsset
	for _, name := range a.world.Asset(merge.LocationsAsset).Keys() {
		if location := a.Location(name); location != nil && location.routable != state.Never && location.isFixed() {
			for _, use := range location.uses {
				mapAssets = append(mapAssets, use.mapAsset(a.shared))
			}
		}
	}
	return mapAssets
}

// Patches lists those that can change the tiles or warps of a location that routes can pass through.
func (a *Atlas) Patches() []*merge.Application {
	var patches []*merge.Application
	for _, r := range a.routableAssets() {
		patches = append(patches, r.possible...)
	}
	return patches
}
