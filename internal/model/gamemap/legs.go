package gamemap

import (
	"image"
	"iter"
	"slices"

	"schedlint/internal/format/tilemap"
	"schedlint/internal/model/route"
	"schedlint/internal/model/state"
)

// Routes yields each way in which a chain of exits leads to the walk's end: its states and its legs.
func (w *Walk) Routes() iter.Seq2[state.Guard, []Leg] {
	return func(yield func(state.Guard, []Leg) bool) {
		for _, c := range w.routeCases {
			if c.fault == 0 && !yield(c.guard, w.legs(c)) {
				return
			}
		}
	}
}

// ExitsAt lists the exits on one tile, in the game's order, each guarded by the states in which the location has it.
func (l *Location) ExitsAt(at image.Point) []Exit {
	return l.ExitsWhere(func(exit route.Exit) bool { return exit.Tile == at })
}

// NeedsBridge holds where a leg can be walked only once the beach bridge is mended, which plans take for granted.
func (leg Leg) NeedsBridge() state.Guard {
	changes := route.Changes(leg.In.Name)
	i := slices.IndexFunc(changes, func(change route.Change) bool { return change.Assumed })
	if i < 0 {
		return state.Never
	}
	return leg.In.overLayouts(func(l *Layout) state.Guard {
		if l.bridgeless == nil {
			l.bridgeless = l.treelessGrid().clone()
			for _, at := range l.opens(changes[i]) {
				l.bridgeless.block(at, l.Where(at, func(cell tilemap.Stack) bool { return cell.Terrain()&tilemap.Wall != 0 }))
			}
		}
		if without := l.bridgeless.connects(leg.From, leg.To); without != state.Always {
			return l.treelessGrid().connects(leg.From, leg.To).Without(without)
		}
		return state.Never
	})
}
