package festivals

import (
	"image"
	"slices"

	"schedlint/internal/base/budget"
	"schedlint/internal/format/eventscript"
	"schedlint/internal/format/source"
	"schedlint/internal/model/merge"
	"schedlint/internal/model/state"
)

// Origin is what puts an actor on a spot.
type Origin int

// The origins, in the order in which the game applies them.
const (
	FromLayer Origin = iota
	FromList
	FromWarp
)

// Spot is where an NPC stands in some states.
type Spot struct {
	NPC  string
	Tile image.Point
	// Facing is an index of Facings.
	Facing int
	Guard  state.Guard
	// Walks holds where the script takes the NPC off the spot.
	Walks  state.Guard
	Origin Origin
	// By and Span are the patch and the text that give the tile. They are zero for the game's own.
	By   *merge.Application
	Span source.Span

	// unknown marks an entry whose tile comes from a token that we cannot compute.
	unknown bool
}

// Pack is the pack that gives the tile, or nil for the base game.
func (s Spot) Pack() *merge.Pack {
	if s.By == nil {
		return nil
	}
	return s.By.Pack
}

func warpSpot(cue eventscript.Cue, piece *Piece, guard state.Guard) Spot {
	return Spot{NPC: cue.Name, Tile: image.Pt(cue.X, cue.Y), Guard: guard, Origin: FromWarp, By: piece.By, Span: piece.Text.TrimSpace().Span()}
}

// Placed holds where the scene has the NPC, on any tile.
func (s *Scene) Placed(npc string) state.Guard { return s.placed[npc] }

// dancers may be called to the dance floor as the Flower Dance's main phase starts.
var dancers = []string{"Abigail", "Alex", "Elliott", "Emily", "Haley", "Harvey", "Leah", "Maru", "Penny", "Sam", "Sebastian", "Shane"}

func (s *Scene) place() {
	f := s.Festival
	spots := slices.Concat(s.layerSpots(), s.listSpots())
	spots = s.keepLast(spots)
	for _, warp := range s.warps {
		f.of.world.Budget.Spend(len(spots), 4*budget.Step, warp.Span)
		for i := range len(spots) {
			if moved := warp; spots[i].NPC == warp.NPC {
				moved.Guard, moved.Facing = warp.Guard.And(spots[i].Guard), spots[i].Facing
				spots[i].Guard = spots[i].Guard.Without(warp.Guard)
				if moved.Guard != state.Never {
					spots = append(spots, moved)
				}
			}
		}
	}
	for _, spot := range spots {
		if spot.Walks = s.walkers[spot.NPC]; s.Main && f.ID == "spring24" && slices.Contains(dancers, spot.NPC) {
			spot.Walks = state.Always
		}
		if spot.unknown {
			s.Unsure = s.Unsure.Or(spot.Guard)
		} else if spot.Guard != state.Never {
			s.Spots = append(s.Spots, spot)
		}
	}
}

// layerSpots reads the layer, and narrows the scene to the states in which the map has it: elsewhere the game skips the command.
func (s *Scene) layerSpots() []Spot {
	f, layer := s.Festival, s.Location.ActorLayer(s.Layer)
	for _, doubt := range s.Location.Doubts() {
		if doubt.Guard = doubt.Guard.And(s.Guard); !doubt.TargetUnknown && doubt.Guard != state.Never {
			s.Unsure, f.doubts = s.Unsure.Or(doubt.Guard), append(f.doubts, doubt)
		}
	}
	s.Guard, s.Unsure = s.Guard.And(layer.Exists), s.Unsure.Or(layer.Unread)
	var spots []Spot
	for _, tile := range layer.Tiles {
		f.of.world.Budget.Spend(1, budget.Value, tile.Span)
		index := tile.Index / len(Facings)
		s.Indexes[index] = true
		for _, actor := range f.of.actors(index) {
			guard := tile.Guard.And(s.Guard).And(actor.guard)
			spots = append(spots, Spot{NPC: actor.name, Tile: tile.At, Facing: tile.Index % len(Facings), Guard: guard, By: tile.By, Span: tile.Span})
		}
	}
	return spots
}

func (s *Scene) listSpots() []Spot {
	var spots []Spot
	s.Festival.eachPiece(s.ListKey(), s.Guard, func(piece *Piece, where state.Guard) {
		s.Festival.of.world.Budget.Spend(1, 4*budget.Value, piece.Text.Span())
		entry, ok := piece.Entry()
		if !ok {
			return
		}
		s.Listed = append(s.Listed, Listed{entry, piece, where})
		if entry.Fault == Uncomputed {
			s.Festival.doubt(where, piece.Pack(), entry.Whole.Span(), piece.Gap)
			if entry.NPC == "" {
				s.Unsure = s.Unsure.Or(where)
			}
		}
		if entry.Fault == 0 || entry.Fault == Uncomputed {
			spots = append(spots, Spot{
				NPC: entry.NPC, Tile: entry.Tile, Facing: entry.Facing, Guard: where, Origin: FromList,
				By: piece.By, Span: entry.Whole.Span(), unknown: entry.Fault == Uncomputed,
			})
		}
	})
	return spots
}

// keepLast leaves each NPC who can attend only their last spot.
func (s *Scene) keepLast(spots []Spot) []Spot {
	for i := range slices.Backward(spots) {
		spot := &spots[i]
		guard := spot.Guard.And(s.Festival.of.CanAttend(spot.NPC))
		spot.Guard, s.placed[spot.NPC] = guard.Without(s.placed[spot.NPC]), s.placed[spot.NPC].Or(guard)
	}
	return slices.DeleteFunc(spots, func(spot Spot) bool { return spot.Guard == state.Never })
}
