package gamemap

import (
	"image"
	"slices"

	"schedlint/internal/base/budget"
	"schedlint/internal/model/route"
	"schedlint/internal/model/state"
	"schedlint/source"
)

// MaxCourses bounds the ways in which the route and its exits may differ from state to state.
const MaxCourses = 128

type journey struct {
	from, to string
	gender   route.Gender
}

// Leg is the part of a walk that lies in one location.
type Leg struct {
	// Name is the location as the route has it. In is where the leg is walked: that, or its stand-in.
	Name     string
	In       *Location
	From, To image.Point
}

// A course is a journey's legs in some states. The first leg's From and the last one's To are left for the walk.
type course struct {
	guard state.Guard
	// fault is NoRoute, MissingExit, TooMany, or none. A missing exit is that of the last leg, and leads to next.
	fault FaultKind
	next  string
	legs  []Leg
	// searched lists, for NoRoute, the locations whose exits were tried.
	searched []*Location
}

// A planner is the location graph on one run of an exploration.
type planner struct {
	*state.Path
	searched []*Location
	meter    *budget.Meter
	// asked counts the links put to Open, which the search may look back over at each step.
	asked int
}

func (*planner) Name(l *Location) string { return l.Name }

func (p *planner) Links(l *Location) []*Location {
	p.searched = append(p.searched, l)
	targets := l.settle().targets
	p.meter.Spend(len(targets)*(2+p.asked/4), budget.Step, source.Span{})
	return targets
}

func (p *planner) Open(from *Location, link int) bool {
	p.asked++
	return p.Decide(from.links[link])
}

func (a *Atlas) coursesFor(j journey, from, to *Location) []course {
	if courses, done := a.courses[j]; done {
		return courses
	}
	var courses []course
	rest := state.Explore(from.Exists.And(to.Exists), MaxCourses, func(path *state.Path) {
		next := a.course(&planner{Path: path, meter: a.world.Effort}, j, from, to)
		next.guard = path.Guard()
		i := slices.IndexFunc(courses, func(p course) bool {
			return p.fault == next.fault && p.next == next.next && slices.Equal(p.legs, next.legs)
		})
		if i < 0 {
			courses = append(courses, next)
		} else {
			courses[i].guard, courses[i].searched = courses[i].guard.Or(next.guard), append(courses[i].searched, next.searched...)
		}
	})
	if rest != state.Never {
		courses = append(courses, course{guard: rest, fault: TooMany})
	}
	a.courses[j] = courses
	return courses
}

func (a *Atlas) course(p *planner, j journey, from, to *Location) course {
	locations := []*Location{from}
	if j.from != j.to {
		if locations = nil; p.Decide(from.routable) {
			locations = route.Find(p, from, to, j.gender)
		}
		if locations == nil {
			return course{fault: NoRoute, searched: p.searched}
		}
	}
	var legs []Leg
	var arrival image.Point
	for i, location := range locations {
		leg := Leg{Name: location.Name, In: a.standIn(location, p.Decide), From: arrival}
		if leg.Name == route.Trailer && leg.In.Name == route.BigTrailer {
			leg.From = route.BigTrailerArrival()
		}
		if i+1 < len(locations) {
			next := locations[i+1].Name
			ways := leg.In.waysTo(next)
			taken := slices.IndexFunc(ways, func(w way) bool { return p.Decide(w.guard) })
			if taken < 0 || ways[taken].tile == (image.Point{}) {
				return course{fault: MissingExit, next: next, legs: append(legs, leg)}
			}
			leg.To, arrival = ways[taken].tile, ways[taken].arrival
		}
		legs = append(legs, leg)
	}
	return course{legs: legs}
}

// standIn gives the location in which a leg is really walked.
func (a *Atlas) standIn(location *Location, holds func(state.Guard) bool) *Location {
	for _, swap := range a.swaps {
		if swap.from == location.Name {
			if other := a.Location(swap.to); other != nil && holds(swap.guard.And(other.Exists)) {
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
