package calendar

import (
	"fmt"
	"image"
	"slices"
	"strings"

	"schedlint/internal/model/gamemap"
	"schedlint/internal/model/npcs"
	"schedlint/internal/model/state"
	"schedlint/internal/result"
	"schedlint/schedule"
)

// plan follows a course in one of its states. The course settles the script; answer is asked about the rest.
func (b *builder) plan(c *course, values state.Assignment, answer holds) *result.Plan {
	if c.run == nil {
		return b.internPlan(c.fixed)
	}
	return c.plans.get(answer, everyQuestion, func(answer holds) *result.Plan {
		t := &timeline{builder: b, View: b.npc.View(func(g state.Guard) bool { return g.Holds(values) }), answer: answer}
		return b.internPlan(t.plan(schedule.Follow(b.npc.Cast.Version, b.npc.Name, c.run.Day.Key, t)))
	})
}

func (b *builder) internPlan(plan result.Plan) *result.Plan {
	return intern(b.plans, fmt.Sprintf("%v", plan), plan)
}

// A timeline is the world of one day, and the walks planned in it.
type timeline struct {
	*builder
	*npcs.View
	answer holds
	walks  map[[2]schedule.Place]gamemap.Plan
}

// Walk implements schedule.World. A location that we do not know may come from a mod that we were not given,
// so its walk is left unknown. Where it is a fault, a finding says so.
func (t *timeline) Walk(from, to schedule.Place) schedule.Walk {
	if !t.exists(from.Location) || !t.exists(to.Location) {
		return schedule.Walk{}
	}
	if t.walks == nil {
		t.walks = map[[2]schedule.Place]gamemap.Plan{}
	}
	walk := t.maps.Plan(t.npc, t.answer, from, to)
	t.walks[[2]schedule.Place{from, to}] = walk
	return walk.Walk
}

func (t *timeline) exists(location string) bool { return t.answer(t.npc.Cast.LocationExists(location)) }

func (t *timeline) plan(day schedule.Day) result.Plan {
	plan := result.Plan{Label: day.Key}
	var last *npcs.Script
	for _, visit := range day.Visits {
		last = t.Script(visit.Key)
		write := last.Variant.Last()
		use := result.KeyUse{Key: visit.Key, Via: viaWords(visit), Span: write.Key}
		if pack := write.Pack(); pack != nil {
			use.Pack = pack.ID
		}
		plan.Keys = append(plan.Keys, use)
	}
	plan.Outcome, plan.Failed = t.outcome(day, last), day.Failure != nil

	stops := slices.Clone(day.Stops)
	slices.SortStableFunc(stops, func(a, b schedule.Stop) int { return a.Time - b.Time })
	if day.Failure != nil && day.Failure.Kind == schedule.NoPath {
		stops = []schedule.Stop{*day.Failure.Stop}
	} else if start, known := startOf(day); known {
		plan.Stops = []result.Stop{{Location: start.Location, Tile: image.Pt(start.X, start.Y)}}
	}
	for i := range stops {
		plan.Stops = append(plan.Stops, t.stop(&stops[i]))
	}
	return plan
}

func startOf(day schedule.Day) (start schedule.Place, known bool) {
	if day.Start != nil {
		start = day.Start.Place
	} else if len(day.Stops) > 0 {
		start = day.Stops[0].From
	}
	return start, start.Location != ""
}

func viaWords(visit schedule.Visit) string {
	switch visit.Via {
	case schedule.Selected:
		return ""
	case schedule.MissingGoto:
		return fmt.Sprintf("%q is missing, so", visit.Wanted)
	case schedule.MissingSeason:
		return "This season has no key, so"
	case schedule.Friendship:
		return "The friendship is too high, so"
	case schedule.Closed:
		return visit.Wanted + " is closed, so"
	}
	return "Jumps to"
}

func (t *timeline) outcome(day schedule.Day, last *npcs.Script) string {
	switch {
	case day.Outcome == schedule.Crash:
		return "The game crashes overnight."
	case day.Outcome == schedule.DayLost:
		return "The day is lost: " + t.npc.Name + " stays at home."
	case day.Outcome == schedule.Unknown && last.Variant.Gap != nil:
		return "This script holds " + last.Variant.Gap.Token + ", which cannot be worked out here."
	case day.Outcome == schedule.Unknown:
		return "This is the base game's own script. To see its stops, pass the game's folder with --game."
	case len(day.Stops) == 0:
		return "There is nowhere to go, so " + t.npc.Name + " stays put."
	}
	return ""
}

func (t *timeline) stop(s *schedule.Stop) result.Stop {
	stop := result.Stop{Time: s.Time, Location: s.Place.Location, Tile: image.Pt(s.Place.X, s.Place.Y)}
	detail := func(format string, args ...any) { stop.Details = append(stop.Details, fmt.Sprintf(format, args...)) }
	switch {
	case s.PlaceUnknown:
		stop.Location = ""
	case !t.exists(s.Place.Location):
		detail("not a location of the game or the mods given")
	case s.Walk.Outcome == schedule.WalkOK && schedule.TravelMinutes(s.Walk.Steps) > 0:
		detail("%d min walk", schedule.TravelMinutes(s.Walk.Steps))
	}
	if s.Arrive != nil {
		detail("to arrive at %d:%02d", *s.Arrive/100, *s.Arrive%100)
	}
	if s.Written.Bed {
		detail("to bed")
	}
	if facings := []string{"up", "right", "down", "left"}; s.Facing >= 0 && s.Facing < len(facings) {
		detail("faces %s", facings[s.Facing])
	}
	if s.Animation != "" {
		detail("plays %s", s.Animation)
	}
	if s.HasDialogue {
		if stop.Line = t.line(s.Dialogue); stop.Line == "" {
			detail("line %s", s.Dialogue)
		}
	}
	walk := t.walks[[2]schedule.Place{s.From, s.Place}]
	for _, leg := range walk.Legs {
		stop.Legs = append(stop.Legs, t.drawings.leg(leg, t.answer))
	}
	stop.Trouble = trouble(s, walk)
	return stop
}

func trouble(s *schedule.Stop, walk gamemap.Plan) string {
	switch {
	case !s.Fires:
		return "The clock never starts this stop."
	case walk.Outcome == schedule.WalkNoRoute:
		return "The maps given have no route to here from " + s.From.Location + "."
	}
	for _, leg := range walk.Legs {
		if leg.Path == nil {
			return "No path in " + leg.In.Name + "."
		}
		if len(leg.Water) > 0 {
			return "The path crosses deep water in " + leg.In.Name + "."
		}
	}
	return ""
}

// line gives the words behind a dialogue reference, or "" if they are not at hand.
func (t *timeline) line(reference string) string {
	asset, key, ok := strings.Cut(reference, ":")
	if !ok {
		return ""
	}
	entry := t.npc.Cast.World.Asset(asset).Entry(key)
	if entry == nil {
		return ""
	}
	for _, variant := range entry.Variants {
		if variant.Hidden != nil || !t.answer(variant.Guard) {
			continue
		}
		for _, text := range variant.Texts() {
			if t.answer(text.Guard) {
				return text.String()
			}
		}
	}
	return ""
}
