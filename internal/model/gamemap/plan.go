package gamemap

import (
	"image"
	"slices"

	"schedlint/internal/base/budget"
	"schedlint/internal/format/tilemap"
	"schedlint/internal/model/npcs"
	"schedlint/internal/model/route"
	"schedlint/internal/model/state"
	"schedlint/schedule"
)

// Plan is a walk in one state, tile by tile.
type Plan struct {
	schedule.Walk
	Legs []PlannedLeg
}

// PlannedLeg is a leg and the game's own path for it.
type PlannedLeg struct {
	Leg
	// Layout gives the leg's grid and exits.
	Layout *Layout
	// Path has both ends. It is nil where there is none, and the game leaves the leg out.
	Path []image.Point
	// Water lists the tiles of the path on which a walker sticks.
	Water []image.Point
}

// A search is a path, and the answers about the state that led to it, in the order asked.
type search struct {
	answers     []answer
	path, water []image.Point
	// tried counts the steps of the search that are not yet paid for.
	tried int
	// final says that the opened map has been tried, if it was needed.
	final bool
}

type answer struct {
	guard state.Guard
	holds bool
}

// GenderIn gives an NPC's gender in one state.
func (m *Maps) GenderIn(npc *npcs.NPC, holds func(state.Guard) bool) GenderCase {
	genders := m.Genders(npc)
	return genders[max(0, slices.IndexFunc(genders, func(g GenderCase) bool { return holds(g.Guard) }))]
}

// Route names the locations that the walk passes through, both ends included.
func (p Plan) Route() []string {
	names := make([]string, len(p.Legs))
	for i, leg := range p.Legs {
		names[i] = leg.Name
	}
	return names
}

// Plan plans an NPC's walk in one state. Its outcome is unknown where a map was not given.
func (m *Maps) Plan(npc *npcs.NPC, decide func(state.Guard) bool, from, to schedule.Place) Plan {
	if walk := m.Walk(from, to, m.GenderIn(npc, decide).Gender); walk != nil {
		return walk.Plan(decide)
	}
	if from.Location == to.Location || route.Rebuilt(from.Location) {
		return Plan{}
	}
	return Plan{Walk: schedule.Walk{Outcome: schedule.WalkNoRoute}}
}

// Plan runs the game's tile search in one state. It asks only about the tiles that the search comes to.
func (w *Walk) Plan(holds func(state.Guard) bool) Plan {
	for _, fault := range w.Faults {
		inDoubt := slices.ContainsFunc(fault.Doubts, func(doubt Doubt) bool { return holds(fault.Guard.And(doubt.Guard)) })
		if inDoubt || fault.Kind == NoMap && holds(fault.Guard) {
			return Plan{}
		}
	}
	i := slices.IndexFunc(w.routeCases, func(p *routeCase) bool { return holds(p.guard) })
	if i < 0 { // a location does not exist
		return Plan{Walk: schedule.Walk{Outcome: schedule.WalkNoRoute}}
	}
	switch w.routeCases[i].fault {
	case NoRoute:
		return Plan{Walk: schedule.Walk{Outcome: schedule.WalkNoRoute}}
	case MissingExit:
		return Plan{Walk: schedule.Walk{Outcome: schedule.WalkMissingExit}}
	case TooMany:
		return Plan{}
	}
	plan := Plan{Walk: schedule.Walk{Outcome: schedule.WalkOK}, Legs: make([]PlannedLeg, 0, len(w.routeCases[i].legs))}
	var last *image.Point
	for j := range w.routeCases[i].legs {
		leg := w.leg(w.routeCases[i], j)
		layout := leg.In.LayoutIn(holds)
		if layout == nil || !leg.In.isFixed() {
			return Plan{}
		}
		found := layout.search(leg.From, leg.To, holds)
		if found == nil {
			return Plan{}
		}
		plan.Legs = append(plan.Legs, PlannedLeg{leg, layout, found.path, found.water})
		if found.path == nil {
			plan.Outcome = schedule.WalkNoPath
			continue
		}
		// The jump at an exit counts as a step if its two ends happen to be neighbours.
		if plan.Steps += len(found.path) - 1; last != nil && route.Distance(*last, leg.From) == 1 {
			plan.Steps++
		}
		last = &found.path[len(found.path)-1]
	}
	return plan
}

// search finds a leg's path, on the opened map if the plain one has none. It gives nil if the walks are out of work.
func (l *Layout) search(from, to image.Point, holds func(state.Guard) bool) *search {
	ends := [2]image.Point{from, to}
	var found *search
	pay := func(s *search) *search {
		l.maps.work.Spend(s.tried+len(s.answers), budget.SearchStep)
		s.tried = 0
		return s
	}
	for _, result := range l.legs[ends] {
		if earlier := pay(result()); !slices.ContainsFunc(earlier.answers, func(a answer) bool { return holds(a.guard) != a.holds }) {
			if found = earlier; found.path != nil || found.final {
				return found
			}
		}
	}
	if l.maps.work.Spent() {
		return nil
	}
	if found == nil {
		if found = (&search{}); l.plainGrid().mayConnect(from, to) {
			found = pay(l.plain.trace(ends, holds, nil))
		}
	}
	if found.path == nil && l.openedGrid().mayConnect(from, to) {
		found = pay(l.opened.trace(ends, holds, found.answers))
	}
	found.final = true
	l.legs[ends] = append(l.legs[ends], func() *search { return found })
	return found
}

// trace runs the game's search, adding to some earlier answers. It changes nothing, so any goroutine may call it.
func (s *guardedGrid) trace(ends [2]image.Point, holds func(state.Guard) bool, answers []answer) *search {
	found := &search{answers: slices.Clip(answers)}
	ask := func(g state.Guard) bool {
		i := slices.IndexFunc(found.answers, func(a answer) bool { return a.guard == g })
		if i < 0 {
			i, found.answers = len(found.answers), append(found.answers, answer{g, holds(g)})
		}
		return found.answers[i].holds
	}
	decide := func(at image.Point) tilemap.Terrain { return s.decide(at, ask) }
	found.path, found.tried = s.grid.Search(route.Query{From: ends[0], To: ends[1], Obstacles: s.obstacles, Limit: route.SearchLimit, Decide: decide})
	for _, at := range found.path[min(1, len(found.path)):] {
		terrain := s.grid.At(at)
		if terrain&route.Undecided == route.Undecided {
			terrain = decide(at)
		}
		if terrain&(tilemap.Water|tilemap.Wall) == tilemap.Water {
			found.water = append(found.water, at)
		}
	}
	return found
}
