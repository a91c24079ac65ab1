package explain

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"schedlint/internal/model/gamemap"
	"schedlint/internal/model/npcs"
	"schedlint/internal/model/state"
	"schedlint/schedule"
	"schedlint/source"
)

func (e *explainer) listStops(day schedule.Day) {
	if day.Outcome != schedule.OK {
		return
	}
	script := e.view.Last()
	if day.Start != nil {
		e.day.Start = &Stop{Stop: *day.Start, Span: script.Span(day.Start.Written.At)}
	}
	for _, planned := range day.Stops {
		stop := Stop{Stop: planned, Span: script.Span(planned.Written.At)}
		e.checkTime(&stop, script)
		e.traceWalk(&stop, script)
		e.perform(&stop, script)
		if ignored := planned.Written.Ignored; len(ignored) > 0 {
			at := schedule.Range{Start: ignored[0].At.Start, End: ignored[len(ignored)-1].At.End}
			stop.fault(UnreadText, script.Span(at), "the game ignores %s", quote(textIn(script, at)))
		}
		e.day.Stops = append(e.day.Stops, stop)
	}
	runClock(e.day.Stops)
}

func (s *Stop) fault(kind FaultKind, at source.Span, format string, args ...any) {
	if at.Content() == "" {
		at = s.Span // the word is left out, or is the base game's
	}
	s.Faults = append(s.Faults, Fault{kind, fmt.Sprintf(format, args...), at})
}

func (e *explainer) checkTime(stop *Stop, script *npcs.Script) {
	at := script.Span(stop.Written.TimeWord.At)
	if !stop.Fires {
		stop.fault(NeverFires, at, "this stop never starts: the game looks at the clock from 610 to 2600, every ten minutes")
		return
	}
	for _, before := range slices.Backward(e.day.Stops) {
		if before.Fires {
			if stop.Time < before.Time && !before.Estimated && !stop.Estimated {
				stop.fault(OutOfOrder, at, "this stop starts before the %s stop, but its walk is planned from there", before.Written.TimeWord.Text)
			}
			return
		}
	}
}

func (e *explainer) traceWalk(stop *Stop, script *npcs.Script) {
	if stop.PlaceUnknown {
		return
	}
	written, name := stop.Written, stop.Place.Location
	destination := script.Span(written.Location.At)
	if !e.view.HasLocation(name) && (e.atlas.Location(name) == nil || name != stop.From.Location) {
		if !e.in.Supplied.HasLocation(name) {
			stop.fault(UnknownLocation, destination, "there is no location %s, so %s stays put%s", quote(name), e.npc.Name, e.unlessSupplied())
		}
		return
	}
	if stop.From.Location == "" {
		return
	}
	plan := e.atlas.Plan(e.npc, holds, stop.From, stop.Place)
	if from := stop.From.Location; plan.Outcome == schedule.WalkNoRoute && e.view.HasLocation(from) {
		stop.fault(NoRoute, destination, "no route leads from %s to %s, so %s stays put%s", from, name, e.npc.Name, e.unlessSupplied())
	}
	if !written.Bed {
		destination = script.Span(schedule.Range{Start: written.XWord.At.Start, End: written.YWord.At.End})
	}
	for _, leg := range plan.Legs {
		stop.Route = append(stop.Route, leg.In.Name)
		if leg.Path == nil {
			stop.fault(NoPath, destination, "no path in %s leads from %d %d to %d %d, so %s does not get there",
				leg.In.Name, leg.From.X, leg.From.Y, leg.To.X, leg.To.Y, e.npc.Name)
		} else if len(leg.Water) > 0 {
			stop.fault(DeepWater, destination, "the path in %s crosses tile %d %d, where %s gets stuck", leg.In.Name, leg.Water[0].X, leg.Water[0].Y, e.npc.Name)
		}
	}
}

// unlessSupplied qualifies a missing name where a mod that we were not given could define it.
func (e *explainer) unlessSupplied() string {
	if ids := e.unseenMods(); len(ids) > 0 {
		return " (unless " + state.List(ids, "or") + " adds it)"
	}
	return ""
}

// runClock works out when each walk starts and ends. A stop that comes due during a walk waits for it.
func runClock(stops []Stop) {
	var due []*Stop
	for i := range stops {
		if stops[i].Fires && !stops[i].Estimated {
			due = append(due, &stops[i])
		}
	}
	slices.SortStableFunc(due, func(a, b *Stop) int { return cmp.Compare(a.Time, b.Time) })
	free := 0
	for _, stop := range due {
		leaves := max(gamemap.Minutes(stop.Time), free)
		if stop.Leaves = gamemap.Clock(leaves); stop.Leaves != stop.Time {
			stop.fault(Late, source.Span{}, "this stop starts %d minutes late, as the walk before it is still going on", leaves-gamemap.Minutes(stop.Time))
		}
		free = leaves + gamemap.TickMinutes
		if stop.Walk.Outcome == schedule.WalkOK {
			arrives := leaves + gamemap.WalkMinutes(stop.Walk.Steps)
			stop.Arrives, free = gamemap.Clock(arrives), max(free, gamemap.NextTick(arrives))
		}
	}
}

// walkWords describes a stop's walk, or is empty where a fault says that there is none.
func (s *Stop) walkWords() string {
	route := strings.Join(s.Route, " > ")
	switch {
	case s.Walk.Outcome == schedule.WalkOK && s.Walk.Steps == 0 && len(s.Route) == 1:
		return "none, already there"
	case s.Walk.Outcome == schedule.WalkOK:
		if route += fmt.Sprintf(", %d tiles", s.Walk.Steps); s.Walk.Steps == 1 {
			route = strings.TrimSuffix(route, "s")
		}
		if s.Arrives != 0 {
			route += fmt.Sprintf(", arrives at about %d", s.Arrives)
		}
	case s.Walk.Outcome == schedule.WalkUnknown && !slices.ContainsFunc(s.Faults, func(f Fault) bool { return f.Kind == UnknownLocation }):
		return "not known, for want of a map or a starting place"
	case s.Walk.Outcome == schedule.WalkNoRoute && len(s.Faults) == 0:
		return "none, as it is planned from " + s.From.Location + ", which does not exist"
	}
	return route
}
