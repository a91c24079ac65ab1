package festivals

import (
	"fmt"
	"slices"
	"strings"

	"schedlint/contentpatcher"
	"schedlint/internal/base/budget"
	"schedlint/internal/format/eventscript"
	"schedlint/internal/format/source"
	"schedlint/internal/model/gamemap"
	"schedlint/internal/model/merge"
	"schedlint/internal/model/state"
	"schedlint/internal/result/diag"
)

// Scene is one phase of a festival on one map.
type Scene struct {
	Festival *Festival
	// Main is false for the set-up phase, in which the player walks about.
	Main bool
	// Layer is the actor layer, which names the phase, and Map the asset that has it.
	Layer, Map string
	// Location gives that map's tiles.
	Location *gamemap.Location
	// Guard holds where the game places the actors so.
	Guard state.Guard
	// Elsewhere holds where the script then takes them to an ordinary location, so that Map is not what is seen.
	Elsewhere state.Guard
	// Unsure holds where something that we cannot compute may place or move anyone.
	Unsure state.Guard
	// Listed is the entries that the game reads, sound or not, in order.
	Listed []Listed
	// Spots is where everyone ends up, in the order placed. No state has two for one NPC.
	Spots []Spot
	// Indexes is the actor numbers that the layer uses in some state.
	Indexes map[int]bool

	warps   []Spot
	walkers map[string]state.Guard
	placed  map[string]state.Guard
}

// Listed is an entry of a scene's list, and the states in which the game reads it.
type Listed struct {
	Entry
	Piece *Piece
	Guard state.Guard
}

// Doubt is the states in which part of a festival is not known, and why.
type Doubt = gamemap.Doubt

// ListKey is the plain key of the scene's list.
func (s *Scene) ListKey() string { return s.Layer + ListSuffix }

// readScripts makes the scenes, with nobody in them yet. It reads no map.
func (f *Festival) readScripts() {
	if f.scenes == nil {
		f.scenes = []*Scene{}
		f.follow(mainKey, f.follow(setUpKey, []mapUse{{guard: f.Held.And(f.read().exists)}}))
	}
}

// Assets lists the festival's data and the maps that its scripts name.
func (f *Festival) Assets() []string {
	f.readScripts()
	assets := []string{f.Asset}
	for _, scene := range f.scenes {
		assets = append(assets, scene.Map)
	}
	return assets
}

// Scenes lists the set-up scenes, and then the main ones. No state has two of either.
func (f *Festival) Scenes() []*Scene {
	if f.readScripts(); f.placed {
		return f.scenes
	}
	f.placed = true
	unsure := state.Never
	for _, unknownName := range f.data.unknownNames {
		unsure = unsure.Or(unknownName.Guard)
		f.doubt(unknownName.Guard, unknownName.Patch.Pack, unknownName.Span, unknownName.Name.Gap)
	}
	for _, scene := range f.scenes {
		scene.Unsure = scene.Unsure.Or(unsure)
		scene.place()
	}
	f.scenes = slices.DeleteFunc(f.scenes, func(s *Scene) bool { return s.Guard == state.Never })
	return f.scenes
}

// Doubts lists what could not be worked out.
func (f *Festival) Doubts() []Doubt {
	f.Scenes()
	return f.doubts
}

func (f *Festival) doubt(guard state.Guard, pack *merge.Pack, at source.Span, gap *merge.Gap) {
	doubt := Doubt{Guard: guard, Code: diag.ComputedValue, Pack: pack, Span: at, Asset: f.Asset, Reason: "a patch that changes it cannot be worked out"}
	if gap != nil && gap.PastLimit {
		doubt.Code, doubt.Reason = diag.PastLimit, "a patch that changes it has too many forms"
	} else if gap != nil {
		doubt.Reason = fmt.Sprintf("a patch that changes it depends on {{%s}}, which only the game can compute", gap.Token)
	}
	f.doubts = append(f.doubts, doubt)
}

// A mapUse is the map that a script is on in some states. It has no asset where that is not known.
type mapUse struct {
	guard state.Guard
	asset string
}

// A reader goes through one script, in all states at once.
type reader struct {
	*Festival
	main bool
	maps []mapUse
	// placed holds where the script has come to its first loadActors, shown where the player has seen that,
	// and over where the script has gone on to other actors.
	placed, shown, over state.Guard
	own                 []*Scene
}

// follow adds the scenes of a script that starts on some maps, and gives the maps on which it ends.
func (f *Festival) follow(key string, maps []mapUse) []mapUse {
	r := &reader{Festival: f, main: key == mainKey, maps: maps}
	within, unsure := state.Never, state.Never
	for _, use := range maps {
		within = within.Or(use.guard)
	}
	f.eachPiece(key, within, func(piece *Piece, where state.Guard) {
		f.of.world.Budget.Spend(1+len(r.own)+len(r.maps), budget.Value, piece.Text.Span())
		if piece.Gap != nil && mayBeCue(piece) {
			unsure = unsure.Or(where)
			f.doubt(where, piece.Pack(), piece.Text.Span(), piece.Gap)
		}
		for _, cue := range piece.Cues() {
			r.apply(cue, piece, where)
		}
	})
	for _, scene := range r.own {
		scene.Unsure = unsure
	}
	return r.maps
}

// mayBeCue reports whether a command that holds a token of unknown value can place or move an actor.
func mayBeCue(piece *Piece) bool {
	name, _, whole := strings.Cut(strings.TrimLeft(piece.Prefix(), " \t\r\n"), " ")
	return !whole || slices.Contains([]string{"changetotemporarymap", "loadactors", "warp", "move", "advancedmove"}, strings.ToLower(name))
}

func (r *reader) apply(cue eventscript.Cue, piece *Piece, where state.Guard) {
	switch cue.Kind {
	case eventscript.UseMap:
		early := where.Without(r.placed)
		for i := range r.maps {
			r.maps[i].guard = r.maps[i].guard.Without(early)
		}
		r.maps = append(r.maps, mapUse{early, contentpatcher.AssetName("Maps/" + cue.Name)})
		r.leave(where)
	case eventscript.UseLocation:
		r.leave(where)
	case eventscript.Place:
		r.over = r.over.Or(where.And(r.placed))
		for _, use := range r.maps {
			if guard := where.And(use.guard).Without(r.placed); guard != state.Never && use.asset != "" {
				scene := r.scene(cue.Name, use.asset)
				scene.Guard = scene.Guard.Or(guard)
			}
		}
		r.placed = r.placed.Or(where)
	case eventscript.Show:
		r.shown = r.shown.Or(where.And(r.placed))
	case eventscript.Warp:
		for _, scene := range r.own {
			if guard := where.And(scene.Guard).Without(r.shown.Or(r.over)); guard != state.Never {
				scene.warps = append(scene.warps, warpSpot(cue, piece, guard))
			}
		}
	case eventscript.Walk:
		for _, scene := range r.own {
			scene.walkers[cue.Name] = scene.walkers[cue.Name].Or(where.And(scene.Guard).Without(r.over))
		}
	}
}

// leave takes the actors to another map, if the player has not seen them yet.
func (r *reader) leave(where state.Guard) {
	for _, scene := range r.own {
		scene.Elsewhere = scene.Elsewhere.Or(where.And(scene.Guard).Without(r.shown))
	}
}

func (r *reader) scene(layer, asset string) *Scene {
	for _, scene := range r.own {
		if scene.Layer == layer && strings.EqualFold(scene.Map, asset) {
			return scene
		}
	}
	scene := &Scene{
		Festival: r.Festival, Main: r.main, Layer: layer, Map: asset, Location: r.of.maps.Temporary(asset),
		Indexes: map[int]bool{}, walkers: map[string]state.Guard{}, placed: map[string]state.Guard{},
	}
	r.own, r.scenes = append(r.own, scene), append(r.scenes, scene)
	return scene
}
