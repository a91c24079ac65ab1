package gamemap

import (
	"image"
	"slices"

	"schedlint/internal/base/budget"
	"schedlint/internal/model/route"
	"schedlint/internal/model/state"
)

// MaxRouteCases bounds the ways in which the route and its exits may differ from state to state.
const MaxRouteCases = 128

type routeKey struct {
	from, to string
	gender   route.Gender
}

// Leg is the part of a walk that lies in one location.
type Leg struct {
	// Name is the location as the route has it. In is where the leg is walked: that location, or the one that replaces it.
	Name     string
	In       *Location
	From, To image.Point
}

// A routeCase is the legs of a route in some states. The first leg's From and the last one's To are left for the walk.
type routeCase struct {
	guard state.Guard
	// fault is NoRoute, MissingExit, TooMany, or none. A missing exit is that of the last leg, and leads to next.
	fault FaultKind
	next  string
	legs  []Leg
	// searched lists, for NoRoute, the locations whose exits were tried, once each.
	searched []*Location
	// doubts is what could make the route's faults untrue, and doubtsOfAll is Walk.Doubts. Each is made when first needed.
	doubts, doubtsOfAll []Doubt
}

// locations lists those whose maps decide the route.
func (c *routeCase) locations(yield func(*Location) bool) {
	for _, leg := range c.legs {
		if !yield(leg.In) {
			return
		}
	}
	for _, location := range c.searched {
		if !yield(location) {
			return
		}
	}
}

// A routeFinder is the location graph as one run of state.Explore sees it.
type routeFinder struct {
	*state.Path
	maps *Maps
	// steps counts the links followed.
	steps int
}

func (p *routeFinder) Only(location int) route.Gender { return p.maps.numbered[location].only }

func (p *routeFinder) Links(location int) []int {
	l := p.maps.at(location).link()
	if a := p.maps; l.search != a.searches {
		l.search, a.searched = a.searches, append(a.searched, l)
	}
	p.steps += 1 + len(l.targets)
	return l.targets
}

func (p *routeFinder) Open(from, link int) bool {
	p.steps += 4
	return p.Decide(p.maps.at(from).links[link])
}

func (m *Maps) routeCasesFor(key routeKey, from, to *Location) []*routeCase {
	if cases, done := m.routeCases[key]; done {
		return cases
	}
	var cases []*routeCase
	rest := state.Explore(from.Exists.And(to.Exists), MaxRouteCases, func(path *state.Path) {
		m.searches, m.searched = m.searches+1, m.searched[:0]
		finder := &routeFinder{Path: path, maps: m}
		next := &routeCase{fault: TooMany}
		if !m.work.Spent() {
			next = m.findRoute(finder, key, from, to)
		}
		m.work.Spend(finder.steps, 4*budget.Step)
		m.work.Spend(1+len(next.legs), budget.Value)
		i := slices.IndexFunc(cases, func(c *routeCase) bool {
			return c.fault == next.fault && c.next == next.next && slices.Equal(c.legs, next.legs)
		})
		if i < 0 {
			i, cases = len(cases), append(cases, next)
		}
		if cases[i].guard = cases[i].guard.Or(path.Guard()); next.fault == NoRoute {
			cases[i].searched = m.withSearched(cases[i].searched)
		}
	})
	if rest != state.Never {
		cases = append(cases, &routeCase{guard: rest, fault: TooMany})
	}
	m.routeCases[key] = cases
	return cases
}

// withSearched adds the locations of the last search to a list, unless they are in it.
func (m *Maps) withSearched(list []*Location) []*Location {
	for _, l := range list {
		l.search = 0
	}
	return append(list, slices.DeleteFunc(m.searched, func(l *Location) bool { return l.search == 0 })...)
}

func (m *Maps) findRoute(p *routeFinder, key routeKey, from, to *Location) *routeCase {
	numbers := []int{from.number}
	if key.from != key.to {
		if numbers = nil; p.Decide(from.routable) {
			numbers = m.finder.Find(p, from.number, to.number, key.gender)
		}
		if numbers == nil {
			return &routeCase{fault: NoRoute}
		}
	}
	legs := make([]Leg, 0, len(numbers))
	var arrival image.Point
	for i, number := range numbers {
		location := m.at(number)
		leg := Leg{Name: location.Name, In: m.replacementFor(location, p.Decide), From: arrival}
		if leg.Name == route.Trailer && leg.In.Name == route.BigTrailer {
			leg.From = route.BigTrailerArrival()
		}
		if i+1 < len(numbers) {
			next := m.numbered[numbers[i+1]].Name
			exitCases := leg.In.exitsTo(next)
			taken := slices.IndexFunc(exitCases, func(w exitCase) bool { return p.Decide(w.guard) })
			if taken < 0 || exitCases[taken].tile == (image.Point{}) {
				return &routeCase{fault: MissingExit, next: next, legs: append(legs, leg)}
			}
			leg.To, arrival = exitCases[taken].tile, exitCases[taken].arrival
		}
		legs = append(legs, leg)
	}
	return &routeCase{legs: legs}
}

// replacementFor gives the location in which a leg is really walked.
func (m *Maps) replacementFor(location *Location, holds func(state.Guard) bool) *Location {
	for _, replacement := range m.replacements {
		if replacement.from == location.Name {
			if other := m.Location(replacement.to); other != nil && holds(replacement.guard.And(other.Exists)) {
				return other
			}
		}
	}
	if location.Name == route.Trailer {
		if big := m.Location(route.BigTrailer); big != nil && holds(m.TrailerUpgraded().And(big.Exists)) {
			return big
		}
	}
	return location
}

// TrailerUpgraded holds where legs in the trailer are walked in the larger house.
func (m *Maps) TrailerUpgraded() state.Guard {
	return m.world.Space.Fact("HasFlag", route.TrailerFlag)
}
