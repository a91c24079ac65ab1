package gamemap

import (
	"image"
	"iter"
	"slices"

	"schedlint/internal/base/budget"
	"schedlint/internal/format/record"
	"schedlint/internal/format/tilemap"
	"schedlint/internal/model/merge"
	"schedlint/internal/model/npcs"
	"schedlint/internal/model/route"
	"schedlint/internal/model/state"
	"schedlint/schedule"
)

// FaultKind is a way in which a walk fails.
type FaultKind int

// The ways in which a walk fails, up to NoPath, and then those in which it may.
const (
	// NoRoute: no chain of exits leads from the one location to the other.
	NoRoute FaultKind = iota + 1
	// MissingExit: the route needs an exit that the leg's map does not have.
	MissingExit
	// NoMap: nothing that we were given supplies the leg's map.
	NoMap
	// NoPath: the leg cannot be walked, whatever the game's code changes.
	NoPath
	// NeedsChange: the leg can be walked only once the game's code has changed the map.
	NeedsChange
	// BlockedByPlants: only trees and bushes are in the way.
	BlockedByPlants
	// TooMany: the route depends on more than we follow, or the walks are out of work.
	TooMany
)

// Fault is one way in which a walk fails, and the states in which it does.
type Fault struct {
	Kind  FaultKind
	Guard state.Guard
	// Legs is the walk's legs as far as they are planned, and Leg the one at fault. NoRoute and TooMany have none.
	Legs []Leg
	Leg  int
	// Next is where a missing exit should lead.
	Next string
	// Layout is the map on which a leg fails.
	Layout *Layout
	// Flag is the mail flag that brings a needed change, if one does.
	Flag string
	// Doubts lists what could make the fault untrue. Their states are not taken out of Guard.
	Doubts []Doubt
}

// Walk is one stop's walk over all the states in which both of its locations exist.
type Walk struct {
	Faults []Fault

	from, to   image.Point
	routeCases []*routeCase
	// passesLockerRoom says that gender can make a difference.
	passesLockerRoom bool
	// locations is made when first needed.
	locations []*Location
}

// GenderCase is an NPC's gender in some states.
type GenderCase struct {
	Guard  state.Guard
	Gender route.Gender
}

// Genders divides all states by which locker room the NPC may use.
func (m *Maps) Genders(npc *npcs.NPC) []GenderCase {
	if m.genders[npc] != nil {
		return m.genders[npc]
	}
	var stated [route.Female + 1]state.Guard
	if npc.Character != nil {
		for _, variant := range npc.Character.Variants {
			switch record.ReadCharacter(variant.Text.Value).Gender {
			case "Male":
				stated[route.Male] = stated[route.Male].Or(variant.Guard)
			case "Female":
				stated[route.Female] = stated[route.Female].Or(variant.Guard)
			}
		}
	}
	rest := route.Undefined
	if m.cast.Version == schedule.V15 {
		rest = route.Female
	}
	stated[rest] = stated[rest].Or(stated[route.Male].Or(stated[route.Female]).Not())
	for gender, guard := range stated {
		if guard.Overlaps(npc.Active) {
			m.genders[npc] = append(m.genders[npc], GenderCase{guard, route.Gender(gender)})
		}
	}
	switch len(m.genders[npc]) {
	case 0:
		m.genders[npc] = []GenderCase{{state.Always, rest}}
	case 1:
		m.genders[npc][0].Guard = state.Always
	}
	return m.genders[npc]
}

type walkKey struct {
	from, to schedule.Place
	gender   route.Gender
}

// Walk plans a walk. It is nil if a location is unknown or in the wrong case, or is laid out by the player.
func (m *Maps) Walk(from, to schedule.Place, gender route.Gender) *Walk {
	if w := m.walkAs(from, to, route.Undefined); w == nil || gender == route.Undefined || !w.passesLockerRoom {
		return w
	}
	return m.walkAs(from, to, gender)
}

func (m *Maps) walkAs(from, to schedule.Place, gender route.Gender) *Walk {
	key := walkKey{from, to, gender}
	if walk, done := m.walks[key]; done {
		return walk
	}
	start, end := m.Location(from.Location), m.Location(to.Location)
	within := from.Location == to.Location
	if start == nil || end == nil || !within && (start.Name != from.Location || end.Name != to.Location) || route.Rebuilt(start.Name) {
		m.walks[key] = nil
		return nil
	}
	w := &Walk{from: image.Pt(from.X, from.Y), to: image.Pt(to.X, to.Y)}
	if m.work.Spent() {
		w.routeCases = []*routeCase{{guard: start.Exists.And(end.Exists), fault: TooMany}}
	} else {
		w.routeCases = m.routeCasesFor(routeKey{from.Location, to.Location, gender}, start, end)
	}
	for _, c := range w.routeCases {
		w.passesLockerRoom = w.passesLockerRoom || slices.ContainsFunc(c.legs, func(leg Leg) bool { return route.LockerRoomFor(leg.Name) != route.Undefined })
		first := len(w.Faults)
		w.check(c)
		m.work.Spend(2+len(c.legs)+4*(len(w.Faults)-first), budget.Value/2)
		if len(w.Faults) > first {
			legs, doubts := w.legs(c), m.doubtsAbout(c)
			for i := first; i < len(w.Faults); i++ {
				w.Faults[i].Legs, w.Faults[i].Doubts = legs, doubts
			}
		}
	}
	m.walks[key] = w
	return w
}

func (w *Walk) legs(p *routeCase) []Leg {
	legs := slices.Clone(p.legs)
	for i := range legs {
		legs[i] = w.leg(p, i)
	}
	return legs
}

// leg is one of legs.
func (w *Walk) leg(c *routeCase, i int) Leg {
	leg := c.legs[i]
	if i == 0 {
		leg.From = w.from
	}
	if i == len(c.legs)-1 && c.fault == 0 {
		leg.To = w.to
	}
	return leg
}

// doubtsAbout lists what could make a route's faults untrue. A trial without some patches needs only those of the legs.
func (m *Maps) doubtsAbout(c *routeCase) []Doubt {
	if c.doubts == nil && (m.whole == nil || c.fault != NoRoute) {
		m.work.Spend(len(c.legs)+len(c.searched), budget.Value)
		c.doubts = doubtsOf(c.locations)
	}
	return c.doubts
}

func (w *Walk) check(p *routeCase) {
	add := func(fault Fault) {
		if fault.Guard = fault.Guard.And(p.guard); fault.Guard.Possible() {
			w.Faults = append(w.Faults, fault)
		}
	}
	if p.fault != 0 {
		fault := Fault{Kind: p.fault, Guard: state.Always, Leg: len(p.legs) - 1, Next: p.next}
		if p.fault == MissingExit {
			fault.Guard = p.legs[fault.Leg].In.mapped
			add(Fault{Kind: NoMap, Guard: fault.Guard.Not(), Leg: fault.Leg})
		}
		add(fault)
		return
	}
	for i := range p.legs {
		leg := w.leg(p, i)
		if !leg.In.isFixed() {
			continue
		}
		add(Fault{Kind: NoMap, Guard: leg.In.link().mapped.Not(), Leg: i})
		for _, s := range leg.In.layoutUses {
			if s.guard != state.Always && !s.guard.Overlaps(p.guard) {
				continue
			}
			for _, fault := range s.faults(leg.From, leg.To) {
				fault.Guard, fault.Leg, fault.Layout = fault.Guard.And(s.guard), i, s.Layout
				add(fault)
			}
		}
	}
}

// Broken holds where the walk surely fails.
func (w *Walk) Broken() state.Guard {
	broken := state.Never
	for _, fault := range w.Faults {
		if fault.Kind <= NoPath {
			broken = broken.Or(fault.Guard)
		}
	}
	return broken
}

// MayEnter reports whether the walk, in some state, comes into its last location within an area.
func (w *Walk) MayEnter(area image.Rectangle) bool {
	return slices.ContainsFunc(w.routeCases, func(c *routeCase) bool { return c.fault == 0 && len(c.legs) > 1 && c.legs[len(c.legs)-1].From.In(area) })
}

// Routed holds where a chain of exits leads to the walk's end.
func (w *Walk) Routed() state.Guard {
	routed := state.Never
	for _, c := range w.routeCases {
		if c.fault == 0 {
			routed = routed.Or(c.guard)
		}
	}
	return routed
}

// Locations lists, once each, those whose maps decide the walk in some state.
func (w *Walk) Locations() iter.Seq[*Location] {
	if w.locations == nil && len(w.routeCases) == 1 && w.routeCases[0].fault == NoRoute {
		w.locations = w.routeCases[0].searched
	} else if w.locations == nil {
		for _, c := range w.routeCases {
			for location := range c.locations {
				if location.listedFor != w {
					location.listedFor, w.locations = w, append(w.locations, location)
				}
			}
		}
	}
	return slices.Values(w.locations)
}

// Doubts lists the states in which a map that decides the walk is not fully known.
func (w *Walk) Doubts() []Doubt {
	if len(w.routeCases) == 0 {
		return nil
	}
	// Every walk between two locations has the same routes, so the first keeps the list for all.
	first := w.routeCases[0]
	if first.doubtsOfAll == nil {
		first.doubtsOfAll = doubtsOf(w.Locations())
	}
	return first.doubtsOfAll
}

// doubtsOf keeps the first doubt of each pack and set of states: one unread patch can put every map in doubt.
func doubtsOf(locations iter.Seq[*Location]) []Doubt {
	type kind struct {
		guard         state.Guard
		pack          *merge.Pack
		targetUnknown bool
	}
	doubts := []Doubt{}
	seen := map[kind]bool{}
	for location := range locations {
		for _, doubt := range location.Doubts() {
			if alike := (kind{doubt.Guard, doubt.Pack, doubt.TargetUnknown}); !seen[alike] {
				seen[alike], doubts = true, append(doubts, doubt)
			}
		}
	}
	return doubts
}

// faults tries a leg on the plain map, then without trees, then with all that the game's code can open.
func (l *Layout) faults(from, to image.Point) []Fault {
	plain := l.plainGrid().connects(from, to)
	if plain == state.Always {
		return nil
	}
	ends := [2]image.Point{from, to}
	if l.legFaults[ends] == nil {
		if l.legFaults == nil {
			l.legFaults = map[[2]image.Point][]Fault{}
		}
		l.legFaults[ends] = l.explain(from, to, plain)
	}
	return l.legFaults[ends]
}

// explain says why a leg fails outside the states in which it works on the plain map.
func (l *Layout) explain(from, to image.Point, plain state.Guard) []Fault {
	treeless := l.treelessGrid().connects(from, to)
	faults := []Fault{{Kind: BlockedByPlants, Guard: treeless.Without(plain)}}
	if treeless == state.Always {
		return faults
	}
	opened := l.openedGrid().connects(from, to)
	if needs := opened.Without(treeless); needs.Possible() {
		fault := Fault{Kind: NeedsChange, Guard: needs, Flag: l.flagFor(from, to, needs)}
		if fault.Flag != "" {
			fault.Guard = needs.Without(l.maps.world.Space.Fact("HasFlag", fault.Flag))
		}
		faults = append(faults, fault)
	}
	return append(faults, Fault{Kind: NoPath, Guard: opened.Not()})
}

// flagFor names the flag of a change that a leg passes through.
func (l *Layout) flagFor(from, to image.Point, where state.Guard) string {
	found := l.opened.trace([2]image.Point{from, to}, l.maps.world.Space.Sample(where).Meets, nil)
	l.maps.work.Spend(found.tried, budget.SearchStep)
	for _, change := range l.changes {
		if slices.ContainsFunc(change.tiles, func(at image.Point) bool { return slices.Contains(found.path, at) }) {
			return change.flag
		}
	}
	return ""
}

// Nearest gives the tile nearest to a goal that a walker can reach from a start, in one state.
func (l *Layout) Nearest(from, to image.Point, holds func(state.Guard) bool) (image.Point, bool) {
	l.maps.work.Spend(l.version.size.X*l.version.size.Y, budget.Step)
	return l.Grid(holds).Regions(tilemap.Wall|tilemap.Planted).Nearest(from, to)
}
