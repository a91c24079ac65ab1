package editor

import (
	"cmp"
	"math"
	"slices"

	"schedlint/internal/format/source"
	"schedlint/internal/model/npcs"
	"schedlint/internal/model/timeline"
	"schedlint/schedule"
)

// A writtenStop is a stop in one form of a script. Tokens can give the same text many forms.
type writtenStop struct {
	script *npcs.Script
	*schedule.WrittenStop
}

func (s writtenStop) words() []schedule.Word {
	return []schedule.Word{s.TimeWord, s.Location, s.XWord, s.YWord, s.FacingWord, s.Animation, s.Dialogue}
}

// spans gives the place of each word that is written, since a token can put one elsewhere.
func (s writtenStop) spans() []source.Span {
	var spans []source.Span
	for _, word := range s.words() {
		if word.At != (schedule.Range{}) {
			spans = append(spans, s.script.Span(word.At), s.script.Span(schedule.Range{Start: word.At.End - 1, End: word.At.End}))
		}
	}
	return spans
}

func (s writtenStop) covers(at source.Span) bool {
	return s.script.Span(s.At).Contains(at) || slices.ContainsFunc(s.spans(), func(span source.Span) bool { return span.Contains(at) })
}

// A day is one way that a day can go. It is shown in its state nearest to a new game.
type day struct {
	run      *npcs.Run
	distance int
	timeline *timeline.Timeline
}

// dayOf finds the first day on which a player can meet a stop. It is nil if no day gets there.
func (m *Model) dayOf(stop writtenStop) *day {
	days, known := m.days[stop.script]
	if !known {
		days = m.daysEndingIn(stop.script)
		m.days[stop.script] = days
	}
	for _, d := range days {
		if start := d.run.Day.Start; start != nil && start.Written == stop.WrittenStop ||
			slices.ContainsFunc(d.run.Day.Stops, func(s schedule.Stop) bool { return s.Written == stop.WrittenStop }) {
			return d
		}
	}
	return nil
}

func (m *Model) daysEndingIn(script *npcs.Script) []*day {
	// A script that many keys lead to goes the same way on nearly all of their days.
	const mostDays = 24
	var runs []*npcs.Run
	for _, run := range script.NPC.Runs {
		if run.Day.Outcome == schedule.OK && run.Last() == script && !run.Guard.TooComplex() {
			runs = append(runs, run)
		}
	}
	slices.SortStableFunc(runs, func(a, b *npcs.Run) int { return len(a.Day.Visits) - len(b.Day.Visits) })
	var days []*day
	for _, run := range runs[:min(len(runs), mostDays)] {
		_, distance := m.world.Space.Nearest(run.Guard)
		days = append(days, &day{run: run, distance: distance})
	}
	slices.SortStableFunc(days, func(a, b *day) int {
		return cmp.Or(len(a.run.Day.Visits)-len(b.run.Day.Visits), a.distance-b.distance)
	})
	return days
}

// firstMet picks, from the forms of one stop, the one that a player meets first.
func (m *Model) firstMet(forms []writtenStop) writtenStop {
	distance := func(stop writtenStop) int {
		if d := m.dayOf(stop); d != nil {
			return d.distance
		}
		return math.MaxInt
	}
	return slices.MinFunc(forms, func(a, b writtenStop) int { return cmp.Compare(distance(a), distance(b)) })
}

// timed gives a stop with its walk and times. It is nil for a time-0 stop, and if the day is lost on a walk.
func (m *Model) timed(d *day, stop writtenStop) *timeline.Stop {
	if d.timeline == nil {
		d.timeline = timeline.Follow(timeline.Input{
			NPC: d.run.NPC, Maps: m.maps, Holds: m.world.Space.Sample(d.run.Guard).Meets,
			// Whether a missing location is a fault is for the rules to say.
			MayExist: func(string) bool { return true },
		}, d.run.Day.Visits[0].Key)
	}
	for i := range d.timeline.Stops {
		if timed := &d.timeline.Stops[i]; timed.Written == stop.WrittenStop {
			return timed
		}
	}
	return nil
}
