package calendar

import (
	"fmt"
	"image"
	"slices"

	"schedlint/internal/format/source"
	"schedlint/internal/model/npcs"
	"schedlint/internal/model/state"
	"schedlint/internal/model/timeline"
	"schedlint/internal/result"
	"schedlint/schedule"
)

// plan follows a kind of day in one of its states. The kind settles the script; answer is asked about the rest.
func (b *builder) plan(c *dayKind, values state.Assignment, answer holds) *result.Plan {
	if c.run == nil {
		return b.internPlan(c.fixed)
	}
	return c.plans.get(answer, everyQuestion, func(answer holds) *result.Plan {
		day := timeline.Follow(timeline.Input{
			NPC: b.npc, Maps: b.maps, Holds: answer, HoldsForScript: values.Meets,
			// An unknown location may come from a mod that we were not given. Where it is a fault, a finding says so.
			MayExist: func(string) bool { return true },
		}, c.run.Day.Key)
		return b.internPlan(planWriter{day, b, answer}.plan())
	})
}

func (b *builder) internPlan(plan result.Plan) *result.Plan {
	return intern(b.plans, fmt.Sprintf("%v", plan), plan)
}

const noFacing = -1

// A planWriter puts a timeline into words and drawings.
type planWriter struct {
	*timeline.Timeline
	builder *builder
	answer  holds
}

func (t planWriter) plan() result.Plan {
	day := t.Day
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
	plan.Outcome, plan.Failed, plan.Unknown = t.outcome(day, last), day.Failure != nil, day.Outcome == schedule.Unknown

	if day.Failure != nil && day.Failure.Kind == schedule.NoPath {
		plan.Stops = []result.Stop{t.stop(t.Failed)}
	} else if start, known := t.Start(); known {
		plan.Stops = []result.Stop{{Facing: noFacing, Location: start.Location, Tile: image.Pt(start.X, start.Y)}}
	}
	stops := slices.Clone(t.Stops)
	slices.SortStableFunc(stops, func(a, b timeline.Stop) int { return a.Time - b.Time })
	for i := range stops {
		plan.Stops = append(plan.Stops, t.stop(&stops[i]))
	}
	return plan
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

func (t planWriter) outcome(day schedule.Day, last *npcs.Script) string {
	switch {
	case day.Outcome == schedule.Crash:
		return "The game crashes overnight."
	case day.Outcome == schedule.DayLost:
		return "The day is lost: " + t.NPC.Name + " stays at home."
	case day.Outcome == schedule.Unknown && last.Variant.Gap != nil:
		return "This script holds " + last.Variant.Gap.Token + ", which cannot be worked out here."
	case day.Outcome == schedule.Unknown:
		return "This is the base game's own script. To see its stops, pass the game's folder with --game."
	case len(day.Stops) == 0:
		return "There is nowhere to go, so " + t.NPC.Name + " stays put."
	}
	return ""
}

func (t planWriter) stop(s *timeline.Stop) result.Stop {
	stop := result.Stop{Time: s.Time, Arrives: s.Arrives.Clock(), Facing: s.Facing, Location: s.Place.Location, Tile: image.Pt(s.Place.X, s.Place.Y)}
	detail := func(format string, args ...any) { stop.Details = append(stop.Details, fmt.Sprintf(format, args...)) }
	switch {
	case s.PlaceUnknown:
		stop.Location = ""
	case !t.HasLocation(s.Place.Location):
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
	if line := t.Act(s.Stop).Line; line != nil {
		if line.Asset != nil && !slices.Contains(t.builder.lineAssets, line.Asset.Name) {
			t.builder.lineAssets = append(t.builder.lineAssets, line.Asset.Name)
		}
		if stop.Line = spoken(line.Text); stop.Line == nil {
			detail("%s", unspoken(line))
		}
	}
	for _, leg := range s.Legs {
		stop.Legs = append(stop.Legs, t.builder.drawings.leg(leg, t.answer))
	}
	for _, fault := range t.Faults(s) {
		if stop.Trouble = trouble(s, fault); stop.Trouble != "" {
			stop.Causes = t.causesOf(s, fault)
			break
		}
	}
	return stop
}

// unspoken stands in for a line whose words cannot be shown.
func unspoken(line *timeline.Line) string {
	switch line.Outcome {
	case timeline.Silent:
		return "does not respond"
	case timeline.OnlyForSpouse:
		return "line " + line.Reference + ", said only to a spouse"
	case timeline.NotAfterDivorce:
		return "line " + line.Reference + ", not said to a former spouse"
	case timeline.NoAsset, timeline.NoKey:
		return "line " + line.Reference + ", which the mods given do not have"
	case timeline.BaseText:
		return "the game's own line " + line.Reference
	}
	return "line " + line.Reference
}

// trouble says how a fault keeps the NPC from a stop. It is empty for one that does not.
func trouble(s *timeline.Stop, fault timeline.Fault) string {
	switch fault.Kind {
	case timeline.NeverFires:
		return "The clock never starts this stop."
	case timeline.NoRoute:
		return "The maps given have no route to here from " + s.From.Location + "."
	case timeline.NoPath:
		return "No path in " + fault.Leg.In.Name + "."
	case timeline.DeepWater:
		return "The path crosses deep water in " + fault.Leg.In.Name + "."
	}
	return ""
}

// causesOf finds the findings that point at the words of a fault. The game's own script has no words to point at,
// so there every finding about the key counts.
func (t planWriter) causesOf(s *timeline.Stop, fault timeline.Fault) (causes []result.Cause) {
	whole, words := t.Span(s.Stop), []source.Span{fault.At}
	if fault.Kind != timeline.NeverFires {
		for _, word := range []schedule.Word{s.Written.Location, s.Written.XWord, s.Written.YWord} {
			words = append(words, t.Last().Span(word.At))
		}
	}
	pointsAtIt := func(at source.Span) bool {
		inStop := at.File == whole.File && whole.Start <= at.Start && at.End <= whole.End
		return inStop && slices.ContainsFunc(words, func(word source.Span) bool { return overlap(at, word) })
	}
	for _, placed := range t.builder.whole.marks {
		mark := placed.item
		about := slices.ContainsFunc(mark.Places, pointsAtIt)
		if whole.IsZero() {
			about = mark.Serious && mark.Key == t.Last().Entry.Key
		}
		if about && !slices.Contains(causes, mark.Cause) {
			causes = append(causes, mark.Cause)
		}
	}
	return causes
}

func overlap(a, b source.Span) bool { return a.File == b.File && a.Start < b.End && b.Start < a.End }
