// Package timeline works out one NPC's day in one game state: the stops, the walks between them, when the NPC
// leaves and arrives, the animation and line at each stop, and what goes wrong.
// It gives facts and no words. The rules and every view of a day read it.
package timeline

import (
	"slices"

	"schedlint/internal/format/source"
	"schedlint/internal/model/gamemap"
	"schedlint/internal/model/merge"
	"schedlint/internal/model/npcs"
	"schedlint/internal/model/state"
	"schedlint/schedule"
)

// Input is an NPC and a game state.
type Input struct {
	NPC  *npcs.NPC
	Maps *gamemap.Maps
	// Holds says whether a guard holds in the state. It is asked only what the day needs.
	Holds func(state.Guard) bool
	// HoldsForScript, if set, answers in place of Holds about what picks the script and its places.
	// Holds then hears only of maps, animations and lines.
	HoldsForScript func(state.Guard) bool
	// MayExist, if set, says that a mod which we cannot see may add a location. A walk there is not known.
	MayExist func(location string) bool
	// NeedsWalk, if set, limits the walks that are planned. The others are not known.
	NeedsWalk func(from, to schedule.Place) bool
}

// ToArrivals, as Input.NeedsWalk, plans only the walks that set a time: those to the "a" stops among some.
func ToArrivals(stops []schedule.Stop) func(from, to schedule.Place) bool {
	return func(from, to schedule.Place) bool {
		return slices.ContainsFunc(stops, func(s schedule.Stop) bool { return s.Written.Arrive && s.From == from && s.Place == to })
	}
}

// Timeline is one day.
type Timeline struct {
	// Run is the scripts that were read, and how the day ends. It has no Guard.
	*npcs.Run
	// Stops are those of the Day, in written order.
	Stops []Stop
	// Failed is the stop at which the day is lost, if it is lost at one.
	Failed *Stop

	in Input
	// parsed, keeps the animations that have been taken apart.
	parsed map[*merge.Variant]*Animation
	walks  map[[2]schedule.Place]gamemap.Plan
}

// Stop is a stop with its walk and its times.
type Stop struct {
	*schedule.Stop
	// Legs is the walk, map by map.
	Legs []gamemap.PlannedLeg
	// Leaves is when the walk starts, which is after Due if an earlier walk is still going on.
	// It and Arrives are zero where they are not known.
	Leaves, Arrives Minute

	// before is the last stop written before this one that the clock starts.
	before *schedule.Stop
}

// Resolve lets the game choose the day's key, and follows it.
func Resolve(in Input, morning schedule.Morning) *Timeline {
	t, w := begin(in)
	return t.finish(schedule.Resolve(in.NPC.Cast.Version, in.NPC.Name, in.NPC.Cast.Festivals, w, morning))
}

// Follow gives the day that starts at a key.
func Follow(in Input, key string) *Timeline {
	t, w := begin(in)
	return t.finish(schedule.Follow(in.NPC.Cast.Version, in.NPC.Name, key, w))
}

func begin(in Input) (*Timeline, world) {
	view := in.NPC.View(in.Holds)
	if in.HoldsForScript != nil {
		view.Decide = in.HoldsForScript
	}
	t := &Timeline{Run: &view.Run, in: in, parsed: map[*merge.Variant]*Animation{}, walks: map[[2]schedule.Place]gamemap.Plan{}}
	return t, world{view, t}
}

func (t *Timeline) finish(day schedule.Day) *Timeline {
	t.Day, t.Stops = day, make([]Stop, len(day.Stops))
	var before *schedule.Stop
	for i := range day.Stops {
		stop := &day.Stops[i]
		t.Stops[i] = Stop{Stop: stop, Legs: t.legsTo(stop), before: before}
		if stop.Fires {
			before = stop
		}
	}
	if day.Failure != nil && day.Failure.Stop != nil {
		t.Failed = &Stop{Stop: day.Failure.Stop, Legs: t.legsTo(day.Failure.Stop)}
	}
	runClock(t.Stops)
	return t
}

func (t *Timeline) legsTo(stop *schedule.Stop) []gamemap.PlannedLeg {
	return t.walks[[2]schedule.Place{stop.From, stop.Place}].Legs
}

// Start is where the NPC is when the day begins, if a stop tells.
func (t *Timeline) Start() (place schedule.Place, known bool) {
	if t.Day.Start != nil {
		place = t.Day.Start.Place
	} else if len(t.Stops) > 0 {
		place = t.Stops[0].From
	}
	return place, place.Location != ""
}

// Span is where a stop is written. It is zero for the base game's text.
func (t *Timeline) Span(stop *schedule.Stop) source.Span { return t.Last().Span(stop.Written.At) }

// HasLocation reports whether the game or a given mod creates a location of exactly this name.
func (t *Timeline) HasLocation(name string) bool {
	return t.in.Holds(t.in.NPC.Cast.LocationExists(name))
}

// isUnseen reports whether a location may only come from a mod that we cannot see.
func (t *Timeline) isUnseen(name string) bool {
	if t.in.MayExist == nil || t.HasLocation(name) || !t.in.MayExist(name) {
		return false
	}
	inOtherCase := t.in.Maps.Location(name)
	return inOtherCase == nil || !t.in.Holds(inOtherCase.Exists)
}

// A world adds the maps to what package schedule is told about the state.
type world struct {
	*npcs.View
	t *Timeline
}

// HasLocation implements schedule.World. Within one map, the game finds a location in any letter case.
func (w world) HasLocation(name string) bool {
	return w.t.HasLocation(name) || w.t.in.Maps.Location(name) != nil || w.t.isUnseen(name)
}

// Walk implements schedule.World.
func (w world) Walk(from, to schedule.Place) schedule.Walk {
	t, in := w.t, w.t.in
	if in.NeedsWalk != nil && !in.NeedsWalk(from, to) || t.isUnseen(from.Location) || t.isUnseen(to.Location) {
		return schedule.Walk{}
	}
	plan := in.Maps.Plan(in.NPC, in.Holds, from, to)
	t.walks[[2]schedule.Place{from, to}] = plan
	return plan.Walk
}
