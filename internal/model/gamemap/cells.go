package gamemap

import (
	"image"

	"schedlint/internal/base/budget"
	"schedlint/internal/format/source"
	"schedlint/internal/format/tilemap"
	"schedlint/internal/game"
	"schedlint/internal/model/merge"
	"schedlint/internal/model/state"
)

// Mapped holds where the location has a map that we can read.
func (l *Location) Mapped() state.Guard { return l.link().mapped }

// overLayouts joins what each of the location's maps gives, in the states in which it is in use.
func (l *Location) overLayouts(holds func(*Layout) state.Guard) state.Guard {
	some := state.Never
	for _, use := range l.link().layoutUses {
		l.maps.world.Budget.Spend(10+len(use.version.areaEdits), budget.Step, source.Span{})
		some = some.Or(holds(use.Layout).And(use.guard))
	}
	return some
}

// Inside holds where a tile is on the location's map.
func (l *Location) Inside(at image.Point) state.Guard {
	if at.X < 0 || at.Y < 0 {
		return state.Never
	}
	return l.overLayouts(func(layout *Layout) state.Guard {
		v := layout.version
		return v.includes(at.X, func(p image.Point) int { return p.X }).And(v.includes(at.Y, func(p image.Point) int { return p.Y }))
	})
}

// Where holds where a cell of the location passes a test. Off the map, a cell is empty.
func (l *Location) Where(at image.Point, test func(tilemap.Stack) bool) state.Guard {
	return l.overLayouts(func(layout *Layout) state.Guard { return layout.Where(at, test) })
}

// Seat holds where a tile of the location is part of a seat.
func (l *Location) Seat(at image.Point) state.Guard {
	return l.overLayouts(func(layout *Layout) state.Guard { return layout.Seat(at) })
}

// LoadedBy gives the Load that supplies the location's map in one state. It is nil for the game's own map.
func (l *Location) LoadedBy(holds func(state.Guard) bool) *merge.Application {
	if layout := l.LayoutIn(holds); layout != nil {
		return layout.version.by
	}
	return nil
}

// Where holds where a cell passes a test, given that this layout is in use.
func (l *Layout) Where(at image.Point, test func(tilemap.Stack) bool) state.Guard {
	some := state.Never
	for _, c := range l.version.cellCases(at, l.version.areaEdits, nil) {
		if test(c.stack) {
			some = some.Or(c.guard)
		}
	}
	return some
}

// maxSeat is the longest side of a seat that is looked for. The game's longest is 3 tiles.
const maxSeat = 4

// Seat holds where a tile is part of a seat that Data/ChairTiles lists, given that this layout is in use.
func (l *Layout) Seat(at image.Point) state.Guard {
	seats, some := l.maps.seatSizes(), state.Never
	for offset := range tilemap.Points(image.Rect(0, 0, maxSeat, maxSeat)) {
		some = some.Or(l.Where(at.Sub(offset), func(cell tilemap.Stack) bool {
			return offset.In(image.Rectangle{Max: seats[cell[tilemap.Buildings].SeatKey()]})
		}))
	}
	return some
}

func (s *shared) seatSizes() map[string]image.Point {
	if s.seats == nil {
		s.seats = map[string]image.Point{}
		for _, entry := range s.world.Unedited(game.SeatsAsset).Entries {
			for _, variant := range entry.Variants {
				s.seats[entry.Key] = tilemap.SeatSize(variant.Text.Value)
			}
		}
		// A seat of a pack counts in every state, which spares the check the variables of its conditions.
		for _, patch := range s.world.Applications(game.SeatsAsset) {
			for _, member := range patch.Body.Data.Entries {
				for _, key := range patch.Expand(member.Key) {
					s.seats[key.Text.Value] = tilemap.SeatSize(member.Value.Text.Text.Value)
				}
			}
		}
	}
	return s.seats
}
