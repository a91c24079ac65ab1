package atlas

import (
	"image"
	"slices"

	"schedlint/internal/route"
	"schedlint/internal/state"
	"schedlint/internal/tilemap"
	"schedlint/schedule"
)

// Trace is a walk in one state, tile by tile.
type Trace struct {
	schedule.Walk
	Legs []TracedLeg
}

// TracedLeg is a leg and the game's own path for it.
type TracedLeg struct {
	Leg
	Layout *Layout
	// Path has both ends. It is nil where there is none, and the game leaves the leg out.
	Path []image.Point
	// Water lists the tiles of the path on which a walker sticks.
	Water []image.Point
}

// A search is a path, and the answers about the state on which it rests, in the order asked.
type search struct {
	answers     []answer
	path, water []image.Point
}

type answer struct {
	guard state.Guard
	holds bool
}

// Trace runs the game's tile search in one state. It asks only about the tiles that the search comes to.
func (w *Walk) Trace(holds func(state.Guard) bool) Trace {
	i := slices.IndexFunc(w.plans, func(p plan) bool { return holds(p.guard) })
	if i < 0 {
		return Trace{}
	}
	switch w.plans[i].fault {
	case NoRoute:
		return Trace{Walk: schedule.Walk{Outcome: schedule.WalkNoRoute}}
	case MissingExit:
		return Trace{Walk: schedule.Walk{Outcome: schedule.WalkMissingExit}}
	case TooMany:
		return Trace{}
	}
	trace := Trace{Walk: schedule.Walk{Outcome: schedule.WalkOK}, Legs: make([]TracedLeg, 0, len(w.plans[i].legs))}
	var last *image.Point
	for _, leg := range w.legs(w.plans[i]) {
		layout := leg.In.LayoutIn(holds)
		if layout == nil || route.Rebuilt(leg.In.Name) {
			return Trace{}
		}
		found := layout.search(leg.From, leg.To, holds)
		trace.Legs = append(trace.Legs, TracedLeg{leg, layout, found.path, found.water})
		if found.path == nil {
			trace.Outcome = schedule.WalkNoPath
			continue
		}
		// The jump at an exit counts as a step if its two ends happen to be neighbours.
		if trace.Steps += len(found.path) - 1; last != nil && route.Distance(*last, leg.From) == 1 {
			trace.Steps++
		}
		last = &found.path[len(found.path)-1]
	}
	return trace
}

// search finds a leg's path, on the opened map if the plain one has none.
func (l *Layout) search(from, to image.Point, holds func(state.Guard) bool) *search {
	key := [2]image.Point{from, to}
	for _, earlier := range l.legs[key] {
		if !slices.ContainsFunc(earlier.answers, func(a answer) bool { return holds(a.guard) != a.holds }) {
			return earlier
		}
	}
	found := &search{}
	ask := func(g state.Guard) bool {
		i := slices.IndexFunc(found.answers, func(a answer) bool { return a.guard == g })
		if i < 0 {
			i, found.answers = len(found.answers), append(found.answers, answer{g, holds(g)})
		}
		return found.answers[i].holds
	}
	s := l.plainSurface()
	if found.path = s.search(from, to, ask); found.path == nil {
		s = l.openedSurface()
		found.path = s.search(from, to, ask)
	}
	for _, at := range found.path[min(1, len(found.path)):] {
		terrain := s.grid.At(at)
		if terrain&route.Undecided == route.Undecided {
			terrain = s.decide(at, ask)
		}
		if terrain&(tilemap.Water|tilemap.Wall) == tilemap.Water {
			found.water = append(found.water, at)
		}
	}
	l.legs[key] = append(l.legs[key], found)
	return found
}

func (s *surface) search(from, to image.Point, holds func(state.Guard) bool) []image.Point {
	if !s.mayConnect(from, to) {
		return nil
	}
	decide := func(at image.Point) tilemap.Terrain { return s.decide(at, holds) }
	return s.grid.Search(route.Query{From: from, To: to, Obstacles: s.obstacles, Limit: route.SearchLimit, Decide: decide})
}
