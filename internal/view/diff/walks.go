package diff

import (
	"fmt"
	"slices"

	"schedlint/internal/format/source"
	"schedlint/internal/model/gamemap"
	"schedlint/internal/model/merge"
	"schedlint/internal/model/npcs"
	"schedlint/internal/model/state"
	"schedlint/internal/model/timeline"
	"schedlint/internal/result"
	"schedlint/internal/result/diag"
	"schedlint/schedule"
)

type walkKey struct {
	npc      *npcs.NPC
	from, to schedule.Place
}

// walkStates says where a walk fails, and where the maps are too little known to tell.
type walkStates struct{ fails, unknown state.Guard }

func (v *Version) walkTo(npc *npcs.NPC, stop *schedule.Stop) walkStates {
	key := walkKey{npc, stop.From, stop.Place}
	states, done := v.walks[key]
	if done {
		return states
	}
	if v.supplied.HasLocation(stop.From.Location) || v.supplied.HasLocation(stop.Place.Location) {
		return states // the user vouches for it
	}
	states.fails = v.cast.LocationExists(stop.Place.Location).Not()
	states.unknown = state.When(stop.From.Location == "" || stop.PlaceUnknown)
	for _, gender := range v.maps.Genders(npc) {
		walk := v.maps.Walk(stop.From, stop.Place, gender.Gender)
		if walk == nil {
			continue
		}
		states.fails = states.fails.Or(walk.Broken().And(gender.Guard))
		for _, fault := range walk.Faults {
			for _, doubt := range fault.Doubts {
				states.unknown = states.unknown.Or(fault.Guard.And(doubt.Guard))
			}
			if fault.Kind == gamemap.TooMany {
				states.unknown = states.unknown.Or(fault.Guard)
			}
		}
	}
	v.walks[key] = walkStates{v.common(states.fails), v.common(states.unknown)}
	return v.walks[key]
}

// compareWalks is for days with the same stops, which other maps can still change.
func (p *pair) compareWalks(before, after *way, guard state.Guard) {
	for i := range after.stops() {
		stop := &after.stops()[i]
		old, new := p.old.walkTo(before.run.NPC, &before.stops()[i]), p.new.walkTo(after.run.NPC, stop)
		if old.fails == new.fails {
			continue
		}
		known := guard.Without(old.unknown).Without(new.unknown)
		if guard.Without(known).Overlaps(new.fails.Without(old.fails).Or(old.fails.Without(new.fails))) {
			p.cannotCompare(diag.UnreadableMap, p.name, source.Span{}, "some walks differ on maps that are not fully known", "check says what those maps lack")
		}
		for i, differs := range []state.Guard{new.fails.Without(old.fails), old.fails.Without(new.fails)} {
			summary := []string{"no longer gets to ", "now gets to "}[i] + placeWords(stop.Place)
			if p.add(summary, known.And(differs), entry{kind: result.DayDiffers, importance: changesDay, finish: func(s *scene) {
				s.showDays()
				s.Summary, s.Harmful, s.Span = summary, i == 0, s.spanOf(stop)
			}}) {
				guard = guard.Without(differs) // the later stops only follow from this one
			}
		}
	}
	p.compareDepartures(before, after, guard)
}

// compareDepartures finds an "a" stop that sets off at another time, since its walk has another length.
// Searching paths in every state would take too long, so it tries the one nearest to a new game.
func (p *pair) compareDepartures(before, after *way, guard state.Guard) {
	if !slices.ContainsFunc(after.stops(), func(stop schedule.Stop) bool { return stop.Written.Arrive }) || !guard.Possible() {
		return
	}
	sample := p.space.Sample(guard)
	var answers []state.Guard
	holds := func(g state.Guard) bool {
		answers = append(answers, g)
		return sample.Meets(g)
	}
	old, new := p.old.timeline(before, holds, timeline.ToArrivals(before.stops())), p.new.timeline(after, holds, timeline.ToArrivals(after.stops()))
	if old == nil || new == nil {
		return
	}
	// A walk from another home is a part of that difference.
	sameTime := func(a, b timeline.Stop) bool {
		return a.Time == b.Time || a.From != b.From || a.Estimated || b.Estimated
	}
	if old.Day.Outcome == new.Day.Outcome && slices.EqualFunc(old.Stops, new.Stops, sameTime) {
		return
	}
	for _, g := range answers {
		if !sample.Meets(g) {
			g = g.Not()
		}
		guard = guard.And(g)
	}
	e := entry{kind: result.DayDiffers, importance: changesDay, finish: (*scene).showDays}
	if old.Day.Outcome == new.Day.Outcome {
		e.importance, e.finish = shiftsTime, func(s *scene) {
			s.showDays()
			s.Summary = "sets off at another time, since a walk has another length"
		}
	}
	p.add(fmt.Sprint("departures", after.behaviour, old.Day.Outcome, new.Day.Outcome), guard, e)
}

// compareAnimations finds a stop whose animation exists in only one version.
func (p *pair) compareAnimations(w *way, guard state.Guard) {
	for i := range w.stops() {
		name := w.stops()[i].Animation
		if builtin, _ := schedule.BuiltinAnimation(name); name == "" || builtin {
			continue
		}
		assets := [2]*merge.Asset{p.old.cast.World.Asset(merge.AnimationsAsset), p.new.cast.World.Asset(merge.AnimationsAsset)}
		old, new := p.old.common(assets[0].Has(name)), assets[1].Has(name)
		for owner, differs := range []state.Guard{old.Without(new), new.Without(old)} {
			summary := []string{"no longer plays ", "now plays "}[owner] + name
			p.add(summary, guard.And(differs), entry{kind: result.DayDiffers, importance: changesDay, finish: func(s *scene) {
				s.showDays()
				s.Summary, s.Harmful, s.Span = summary, owner == 0, lastWrite(assets[1].Entry(name), assets[0].Entry(name))
			}})
		}
	}
}
