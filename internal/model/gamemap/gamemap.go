// Package gamemap merges the maps over all game states, and says in which states a walk can be made.
// A map is never copied state by state: each tile and each warp carries its own guard.
package gamemap

import (
	"maps"
	"slices"
	"sync/atomic"

	"schedlint/internal/format/record"
	"schedlint/internal/model/merge"
	"schedlint/internal/model/npcs"
	"schedlint/internal/model/state"
	"schedlint/internal/result/diag"
	"schedlint/source"
)

// Atlas is the locations and their maps. Each is merged when a walk first needs it.
// It is not safe for concurrent use.
type Atlas struct {
	*shelf
	// An atlas from Without has the one that it came from, and the patches that it leaves out.
	whole *Atlas
	omits func(*merge.Application) bool

	versions  map[*recipe][]*version
	layouts   map[layoutKey]*Layout
	locations map[string]*Location
	courses   map[journey][]course
	walks     map[walkKey]*Walk
}

// A shelf holds what does not depend on which patches are left out.
type shelf struct {
	world   *merge.World
	cast    *npcs.Cast
	swaps   []swap
	genders map[*npcs.NPC][]Gendered
	recipes map[string]*recipe
	files   map[fileKey]*file
	// ahead takes work for the other cores, from Prefetch until its stop.
	ahead      chan<- func()
	tilesAhead atomic.Int64
	// names gives each location's name by its lower-case form.
	names map[string]string
}

// A swap is a passive festival's stand-in for a location.
type swap struct {
	guard    state.Guard
	from, to string
}

// Doubt is the states in which a map is not fully known, and why.
type Doubt struct {
	Guard state.Guard
	Code  diag.UnverifiedCode
	// Pack and Span are the patch at issue. They are zero for a base map.
	Pack          *merge.Pack
	Span          source.Span
	Asset, Reason string
	// Aimless says that the patch's target is not known, so that it may have nothing to do with this map.
	Aimless bool
}

// New makes the atlas of a cast's world. Make only one, since it adds the maps' problems to the world's.
func New(cast *npcs.Cast) *Atlas {
	s := &shelf{cast: cast, world: cast.World, recipes: map[string]*recipe{}, files: map[fileKey]*file{}, genders: map[*npcs.NPC][]Gendered{}}
	for _, entry := range s.world.Asset(merge.FestivalsAsset).Entries {
		for _, variant := range entry.Variants {
			standIns := record.ReadFestival(variant.Text.Value).MapReplacements
			for _, from := range slices.Sorted(maps.Keys(standIns)) {
				on := variant.Guard.And(cast.FestivalDays(entry.Key, 1, state.DaysInSeason))
				s.swaps = append(s.swaps, swap{s.morning(on), from, standIns[from]})
			}
		}
	}
	return s.atlas(nil, nil)
}

// Without gives the atlas as it would be without some map patches, to find the one that breaks a walk.
func (a *Atlas) Without(omits func(*merge.Application) bool) *Atlas { return a.atlas(a, omits) }

func (s *shelf) atlas(whole *Atlas, omits func(*merge.Application) bool) *Atlas {
	return &Atlas{
		shelf: s, whole: whole, omits: omits, versions: map[*recipe][]*version{}, layouts: map[layoutKey]*Layout{},
		locations: map[string]*Location{}, courses: map[journey][]course{}, walks: map[walkKey]*Walk{},
	}
}

// routableRecipes lists the maps of the locations that routes can pass through, in a fixed order.
func (a *Atlas) routableRecipes() []*recipe {
	var recipes []*recipe
	for _, name := range a.world.Asset(merge.LocationsAsset).Keys() {
		if location := a.Location(name); location != nil && location.routable != state.Never && location.isFixed() {
			for _, use := range location.uses {
				recipes = append(recipes, a.recipe(use.asset))
			}
		}
	}
	return recipes
}

// Patches lists those that can change the tiles or warps of a location that routes can pass through.
func (a *Atlas) Patches() []*merge.Application {
	var patches []*merge.Application
	for _, r := range a.routableRecipes() {
		patches = append(patches, r.patches(state.Guard.Possible)...)
	}
	return patches
}
