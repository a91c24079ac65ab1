package gamemap

import (
	"image"
	"slices"

	"schedlint/internal/base/budget"
	"schedlint/internal/format/source"
	"schedlint/internal/model/route"
	"schedlint/internal/model/state"
)

// MaxCourses bounds the ways in which the route and its exits may differ from state to state.
const MaxCourses = 128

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
	// searched lists, for NoRoute, the locations whose exits were tried.
	searched []*Location
}

// A routeFinder is the location graph as one run of state.Explore sees it.
type routeFinder struct {
	*state.Path
	searched []*Location
	meter    *budget.Meter
	// asked counts the calls of Open. The search may go through those links again at each step.
	asked int
}

func (*routeFinder) Name(l *Location) string { return l.Name }

func (p *routeFinder) Links(l *Location) []*Location {
	p.searched = append(p.searched, l)
	targets := l.link().targets
	p.meter.Spend(len(targets)*(2+p.asked/4), budget.Step, source.Span{})
	return targets
}

func (p *routeFinder) Open(from *Location, link int) bool {
	p.asked++
	return p.Decide(from.links[link])
}

func (a *Atlas) routeCasesFor(j routeKey, from, to *Location) []routeCase {
	if routeCases, done := a.routeCases[j]; done {
		return routeCases
	}
	var routeCases []routeCase
	rest := state.Explore(from.Exists.And(to.Exists), MaxCourses, func(path *state.Path) {
		next := a.findRoute(&routeFinder{Path: path, meter: a.world.Effort}, j, from, to)
		next.guard = path.Guard()
		i := slices.IndexFunc(routeCases, func(p routeCase) bool {
			return p.fault == next.fault && p.next == next.next && slices.Equal(p.legs, next.legs)
		})
		if i < 0 {
			routeCases = append(routeCases, next)
		} else {
			routeCases[i].guard, routeCases[i].searched = routeCases[i].guard.Or(next.guard), append(routeCases[i].searched, next.searched...)
		}
	})
	if rest != state.Never {
		routeCases = append(routeCases, routeCase{guard: rest, fault: TooMany})
	}
	a.routeCases[j] = routeCases
	return routeCases
}

func (a *Atlas) findRoute(p *routeFinder, j routeKey, from, to *Location) routeCase {
	locations := []*Location{from}
	if j.from != j.to {
		if locations = nil; p.Decide(from.routable) {
			locations = route.Find(p, from, to, j.gender)
		}
		if locations == nil {
			return routeCase{fault: NoRoute, searched: p.searched}
		}
	}
	var legs []Leg
	var arrival image.Point
	for i, location := range locations {
		leg := Leg{Name: location.Name, In: a.replacementFor(location, p.Decide), From: arrival}
		if leg.Name == route.Trailer && leg.In.Name == route.BigTrailer {
			leg.From = route.BigTrailerArrival()
		}
		if i+1 < len(locations) {
			next := locations[i+1].Name
			exitCases := leg.In.exitsTo(next)
			taken := slices.IndexFunc(exitCases, func(w exitCase) bool { return p.Decide(w.guard) })
			if taken < 0 || exitCases[taken].tile == (image.Point{}) {
				return routeCase{fault: MissingExit, next: next, legs: append(legs, leg)}
			}
			leg.To, arrival = exitCases[taken].tile, exitCases[taken].arrival
		}
		legs = append(legs, leg)
	}
	return routeCase{legs: legs}
}

// replacementFor gives the location in which a leg is really walked.
func (a *Atlas) replacementFor(location *Location, holds func(state.Guard) bool) *Location {
	for _, replacement := range a.replacements {
		if replacement.from == location.Name {
			if other := a.Location(replacement.to); other != nil && holds(replacement.guard.And(other.Exists)) {
				return other
			}
		}
	}
	if location.Name == route.Trailer {
		if big := a.Location(route.BigTrailer); big != nil && holds(a.TrailerUpgraded().And(big.Exists)) {
			return big
		}
	}
	return location
}

// TrailerUpgraded holds where legs in the trailer are walked in the larger house.
func (a *Atlas) TrailerUpgraded() state.Guard {
	return a.world.Space.Fact("HasFlag", route.TrailerFlag)
}
