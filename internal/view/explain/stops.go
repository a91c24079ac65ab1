package explain

import (
	"fmt"
	"slices"
	"strings"

	"schedlint/internal/format/source"
	"schedlint/internal/model/merge"
	"schedlint/internal/model/state"
	"schedlint/internal/model/timeline"
	"schedlint/schedule"
)

func (e *explainer) listStops() {
	t := e.timeline
	if start := t.Day.Start; start != nil {
		e.day.Start = &Stop{Stop: *start, Span: t.Span(start)}
	}
	for i := range t.Stops {
		e.day.Stops = append(e.day.Stops, e.describeStop(&t.Stops[i]))
	}
}

func (e *explainer) describeStop(planned *timeline.Stop) Stop {
	t := e.timeline
	stop := Stop{Stop: *planned.Stop, Span: t.Span(planned.Stop), Leaves: planned.Leaves.Clock(), Arrives: planned.Arrives.Clock()}
	for _, leg := range planned.Legs {
		stop.Route = append(stop.Route, leg.In.Name)
	}
	for _, fault := range t.Faults(planned) {
		e.describeFault(&stop, fault)
	}
	e.describeAct(&stop, t.Act(planned.Stop))
	if ignored := planned.Written.Ignored; len(ignored) > 0 {
		at := schedule.Range{Start: ignored[0].At.Start, End: ignored[len(ignored)-1].At.End}
		stop.fault(UnreadText, t.Last().Span(at), "the game ignores %s", quote(textIn(t.Last(), at)))
	}
	if late := planned.Leaves.Since(planned.Due()); planned.Leaves != 0 && late > 0 {
		stop.fault(Late, source.Span{}, "this stop starts %d minutes late, as the walk before it is still going on", late)
	}
	return stop
}

func (s *Stop) fault(kind FaultKind, at source.Span, format string, args ...any) {
	if at.Content() == "" {
		at = s.Span // the word is left out, or is the base game's
	}
	s.Faults = append(s.Faults, Fault{kind, fmt.Sprintf(format, args...), at})
}

func (e *explainer) describeFault(stop *Stop, fault timeline.Fault) {
	say := func(format string, args ...any) { stop.fault(fault.Kind, fault.At, format, args...) }
	npc, location, leg := e.npc.Name, stop.Place.Location, fault.Leg
	switch fault.Kind {
	case timeline.NeverFires:
		say("this stop never starts: the game looks at the clock from 610 to 2600, every ten minutes")
	case timeline.OutOfOrder:
		say("this stop starts before the %s stop, but its walk is planned from there", fault.Before.Written.TimeWord.Text)
	case timeline.UnknownLocation:
		if !e.in.Supplied.HasLocation(location) {
			say("there is no location %s, so %s stays put%s", quote(location), npc, e.unlessSupplied())
		}
	case timeline.NoRoute:
		say("no route leads from %s to %s, so %s stays put%s", stop.From.Location, location, npc, e.unlessSupplied())
	case timeline.NoPath:
		say("no path in %s leads from %d %d to %d %d, so %s does not get there", leg.In.Name, leg.From.X, leg.From.Y, leg.To.X, leg.To.Y, npc)
	case timeline.DeepWater:
		say("the path in %s crosses tile %d %d, where %s gets stuck", leg.In.Name, leg.Water[0].X, leg.Water[0].Y, npc)
	case timeline.MissingAnimation:
		if name := stop.Animation; !e.in.Supplied.HasAnimation(name) {
			say("there is no animation %s, so %s just stands there%s", quote(name), npc, e.whyMissing(e.world.Asset(merge.AnimationsAsset), name))
		}
	case timeline.MalformedAnimation:
		if fault.InName {
			say("the game hits an error on arrival: %s", fault.Reason)
		} else {
			say("the game cannot read the animation: %s", fault.Reason)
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
	case s.Walk.Outcome == schedule.WalkUnknown && !slices.ContainsFunc(s.Faults, func(f Fault) bool { return f.Kind == timeline.UnknownLocation }):
		return "not known, for want of a map or a starting place"
	case s.Walk.Outcome == schedule.WalkNoRoute && len(s.Faults) == 0:
		return "none, as it is planned from " + s.From.Location + ", which does not exist"
	}
	return route
}
