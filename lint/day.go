package lint

import (
	"context"
	"slices"

	"schedlint/internal/view/explain"
	"schedlint/schedule"
)

// Timeline is one NPC's day.
type Timeline struct {
	// NPC is the villager's internal name.
	NPC string
	// Absent says why the NPC is not in the game on this day. It is empty if they are.
	Absent string
	// Key is the schedule key that the game selects, before any redirect. It is empty if there is none.
	Key     string
	Outcome schedule.Outcome
	// Start is where the day begins: the stop at time 0, else the NPC's home. It is nil where that is not known.
	Start *schedule.Place
	// Stops is in written order.
	Stops []Stop
	// Faults are those that belong to no single stop.
	Faults []Fault
	// Notices says what the run skipped, or took on trust.
	Notices []string
}

// Stop is one place that the NPC goes to. Times are the game's: 1330 is half past one.
type Stop struct {
	schedule.Stop
	// Span is where the stop is written. It is zero in the base game's text.
	Span Span
	// Route lists the locations walked through, both ends included.
	Route []string
	// Leaves is later than Time if an earlier walk is still going on. It and Arrives are zero where not known.
	Leaves, Arrives int
	// Says is the line that the NPC has there. It is empty if there is none, or its text is not at hand.
	Says   string
	Faults []Fault
}

// Fault is something that goes wrong on a day.
type Fault struct {
	// Kind is a name such as "no-path".
	Kind    string
	Message string
	Span
}

// Day works out an NPC's day in one game state. What Options.Set leaves open is as on a new game's first day.
func Day(ctx context.Context, npc string, options Options) (*Timeline, error) {
	var notices []string
	job, err := options.job(&notices)
	if err != nil {
		return nil, err
	}
	day, err := job.Day(ctx, npc)
	if err != nil {
		return nil, err
	}
	timeline := &Timeline{
		NPC: day.NPC, Key: day.Key, Outcome: day.Outcome, Start: day.Home, Stops: each(day.Stops, plainStop), Faults: each(day.Faults, plainFault),
		Notices: slices.Concat(notices, day.Game.Notices, day.Assumptions, unusedPinNotices(day.UnusedPins),
			each(day.Tokens, func(token string) string { return "the token " + token + " is taken to be false" })),
	}
	if day.Absence != nil {
		timeline.Absent = day.Absence.Reason
	}
	if day.Start != nil {
		timeline.Start = &day.Start.Place
	}
	return timeline, nil
}

func plainStop(s explain.Stop) Stop {
	plain := Stop{Stop: s.Stop, Span: plainSpan(s.Span), Route: s.Route, Leaves: s.Leaves, Arrives: s.Arrives, Faults: each(s.Faults, plainFault)}
	if s.Line != nil && s.Line.Text != nil {
		plain.Says = *s.Line.Text
	}
	return plain
}

func plainFault(f explain.Fault) Fault { return Fault{string(f.Kind), f.Message, plainSpan(f.Span)} }
