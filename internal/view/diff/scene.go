package diff

import (
	"cmp"
	"slices"

	"schedlint/internal/format/source"
	"schedlint/internal/model/merge"
	"schedlint/internal/model/npcs"
	"schedlint/internal/model/state"
	"schedlint/internal/model/timeline"
	"schedlint/internal/result"
	"schedlint/schedule"
)

// A scene is a difference in the one state that is shown for it.
type scene struct {
	result.Difference
	*pair
	values state.Assignment
	// oldDay and newDay are nil where no script runs.
	oldDay, newDay *timeline.Timeline
}

func (p *pair) sceneAt(values state.Assignment) *scene {
	s := &scene{pair: p, values: values}
	s.Before, s.oldDay = p.old.behaviour(p.before, p.oldWays, p.inOld, values)
	s.After, s.newDay = p.new.behaviour(p.after, p.newWays, p.inNew, values)
	return s
}

func (s *scene) holdsInOld(g state.Guard) bool { return s.values.Meets(s.old.common(g)) }

func (v *Version) behaviour(npc *villager, ways []*way, present state.Guard, values state.Assignment) (result.Behaviour, *timeline.Timeline) {
	b := result.Behaviour{Absent: !values.Meets(present), Day: schedule.Day{Outcome: schedule.NoSchedule}}
	if b.Absent {
		return b, nil
	}
	if home := npc.View(func(g state.Guard) bool { return values.Meets(v.common(g)) }).Home(); home.Location != "" {
		b.Home = &home
	}
	i := slices.IndexFunc(ways, func(w *way) bool { return values.Meets(w.guard) })
	if i < 0 {
		b.Day.Outcome = schedule.Unknown
		return b, nil
	}
	day := v.timeline(ways[i], values.Meets, nil)
	if b.Day.Outcome = ways[i].outcome; day != nil {
		b.Day = day.Day
	}
	return b, day
}

func (s *scene) showPresence() {
	s.Summary, s.Rows = "is added to the game", dayRows(s)
	if s.Kind == result.NPCRemoved {
		s.Summary = "is removed from the game"
	}
	s.Span = lastWrite(s.after.Character, s.before.Character)
}

// lastWrite is where a pack last wrote the first of some entries that one wrote.
func lastWrite(entries ...*merge.Entry) source.Span {
	for _, entry := range entries {
		if entry != nil && entry.Writes[len(entry.Writes)-1].By != nil {
			return entry.Writes[len(entry.Writes)-1].Key
		}
	}
	return source.Span{}
}

func fails(outcome schedule.Outcome) bool {
	return outcome == schedule.DayLost || outcome == schedule.Crash
}

func (s *scene) showDays() {
	s.Rows, s.Span = dayRows(s), s.cause()
	before, after := s.Before.Day.Outcome, s.After.Day.Outcome
	s.Harmful = fails(after) && !fails(before)
	switch {
	case after == schedule.Crash && before != after:
		s.Summary = "crashes the game"
	case s.Harmful:
		s.Summary = "loses the day"
	case fails(after):
		s.Summary = "has other stops, but still loses the day"
	case fails(before):
		s.Summary = "no longer loses the day"
	case after == schedule.NoSchedule:
		s.Summary = "now stays at home"
	case before == schedule.NoSchedule:
		s.Summary = "no longer stays at home"
	case before == schedule.Unknown || after == schedule.Unknown:
		s.Summary = "follows another script"
	default:
		s.Summary = stopsSummary(s.Before.Day, s.After.Day)
	}
	if after == schedule.OK {
		// A mod that we cannot see may mend any walk, but no time.
		timesOnly := reliesOnUnseen(s.newDay.NPC, s.values.Meets)
		if faultyStops(s.newDay, timesOnly) > faultyStops(s.oldDay, timesOnly) {
			s.Harmful, s.Summary = true, s.Summary+", and a stop goes wrong"
		}
	}
}

// faultyStops counts the stops that the NPC does not get to as written.
func faultyStops(day *timeline.Timeline, timesOnly bool) (count int) {
	for i := 0; day != nil && i < len(day.Stops); i++ {
		stop := &day.Stops[i]
		if slices.ContainsFunc(day.Faults(stop), func(fault timeline.Fault) bool {
			return fault.Kind == timeline.NeverFires || fault.Kind == timeline.OutOfOrder || !timesOnly && stop.Walk.Outcome != schedule.WalkUnknown
		}) {
			count++
		}
	}
	return count
}

// spanOf is where the day shown has a stop like this one.
func (s *scene) spanOf(like *schedule.Stop) source.Span {
	if s.newDay == nil {
		return source.Span{}
	}
	for _, stop := range s.newDay.Stops {
		if stop.Place == like.Place {
			return s.newDay.Span(stop.Stop)
		}
	}
	return s.newDay.Last().Variant.Last().Key
}

// cause finds the text that makes the days differ: the first key or script in which they part, or else the first stop.
func (s *scene) cause() source.Span {
	old, new := scriptsOf(s.oldDay), scriptsOf(s.newDay)
	if s.newDay != nil && s.newDay.Day.Failure != nil {
		failure := s.newDay.Day.Failure
		if script := s.newDay.Script(failure.Key); script != nil && script.Parsed != nil && failure.Kind != schedule.MissingKey {
			return cmp.Or(script.Span(failure.At), script.Variant.Last().Key)
		}
	}
	if len(old) > 0 && len(new) > 0 && !s.wasThere(s.newDay.Last()) && len(s.Before.Day.Stops) > 0 {
		if stop := s.firstOtherStop(); !stop.IsZero() {
			return stop
		}
	}
	for i := range max(len(old), len(new)) {
		switch {
		case i >= len(new) || i < len(old) && old[i].Entry.Key != new[i].Entry.Key && !s.values.Meets(s.after.Has(old[i].Entry.Key)):
			// The old key is gone. If what takes its place is new too, that says more.
			if i >= len(new) || s.holdsInOld(s.before.Has(new[i].Entry.Key)) {
				return cmp.Or(lastWrite(s.after.Spellings(old[i].Entry.Key)...), old[i].Variant.Last().Key)
			}
			return new[i].Variant.Last().Key
		case i >= len(old) || old[i].Entry.Key != new[i].Entry.Key:
			return new[i].Variant.Last().Key
		case old[i].Text.Value != new[i].Text.Value && new[i].Variant.Last().By == nil:
			return old[i].Variant.Last().Key
		case old[i].Text.Value != new[i].Text.Value && (i+1 < len(new) || len(old) != len(new)):
			return new[i].Variant.Last().Key
		}
	}
	if s.newDay == nil || s.oldDay == nil {
		return source.Span{}
	}
	return cmp.Or(s.firstOtherStop(), s.newDay.Last().Variant.Last().Key)
}

// wasThere reports whether the old version has a script too, under the same key.
func (s *scene) wasThere(script *npcs.Script) bool {
	return slices.ContainsFunc(s.before.Scripts, func(old *npcs.Script) bool {
		return old.Entry.Key == script.Entry.Key && old.Text.Value == script.Text.Value
	})
}

func (s *scene) firstOtherStop() source.Span {
	old, new := s.Before.Day.Stops, s.After.Day.Stops
	for _, row := range align(old, new) {
		if row.after < 0 || row.before >= 0 && stopWords(&old[row.before]) == stopWords(&new[row.after]) {
			continue
		}
		// A bed or a closed location takes its place from another key.
		stop := &new[row.after]
		if from := s.newDay.Script(stop.PlaceKey); from != nil && row.before >= 0 && old[row.before].Place != stop.Place && old[row.before].PlaceKey != "" {
			return from.Variant.Last().Key
		}
		return s.newDay.Span(stop)
	}
	return source.Span{}
}

func scriptsOf(day *timeline.Timeline) (scripts []*npcs.Script) {
	if day != nil {
		for _, visit := range day.Day.Visits {
			scripts = append(scripts, day.Script(visit.Key))
		}
	}
	return scripts
}
