package walk

import (
	"fmt"
	"slices"

	"schedlint/internal/check"
	"schedlint/internal/model/gamemap"
	"schedlint/internal/model/merge"
	"schedlint/internal/model/state"
	"schedlint/internal/model/timeline"
	"schedlint/internal/result/diag"
	"schedlint/schedule"
)

const (
	// maxArrivalWalks bounds the ways in which the walks of one script's "a" stops may differ.
	maxArrivalWalks = 128
	// A stop that starts this many minutes late is a note, and then a warning if the one before has a line or animation to lose.
	notablyLate, badlyLate = 30, 60
)

// A squeeze is an "a" stop that gets another stop's time, in some states.
type squeeze struct {
	guard   state.Guard
	failure *schedule.Failure
}

// squeezes tries the walks of an outing's "a" stops in every state. It also gives the states that it did not come to.
func (p *walker) squeezes(o *outing, maps *gamemap.Maps, within state.Guard) (found []squeeze, rest state.Guard) {
	rest = state.Explore(within, maxArrivalWalks, func(path *state.Path) {
		day := timeline.Follow(timeline.Input{NPC: o.script.NPC, Maps: maps, Holds: path.Decide, NeedsWalk: timeline.ToArrivals(o.stops)}, o.script.Entry.Key).Day
		failure := day.Failure
		if failure == nil || failure.Kind != schedule.DuplicateTime {
			return
		}
		if i := slices.IndexFunc(found, func(s squeeze) bool { return s.failure.At == failure.At }); i >= 0 {
			found[i].guard = found[i].guard.Or(path.Guard())
		} else {
			found = append(found, squeeze{path.Guard(), failure})
		}
	})
	return found, rest
}

func (p *walker) checkArrivals() {
	reshaped := len(p.Maps.Patches()) > 0
	for _, o := range p.outings() {
		first := slices.IndexFunc(o.stops[1:], func(stop schedule.Stop) bool { return stop.Written.Arrive })
		if first < 0 || o.isBase() && !reshaped {
			continue
		}
		found, rest := p.squeezes(o, p.Maps, o.guard)
		for _, s := range found {
			p.reportSqueeze(o, s)
		}
		if (rest != state.Never || p.Maps.OutOfWork()) && len(found) == 0 {
			c := p.aboutOuting(o, o.stops[1+first].Written.TimeWord.At)
			p.Unverified(c, diag.PastLimit, c.NPC+" "+c.Key, "the walks to the \"a\" stops of "+c.ScheduleName()+" can go in too many ways to time", check.PinRemedy)
		}
	}
}

func (p *walker) reportSqueeze(o *outing, s squeeze) {
	stop, sample := s.failure.Stop, p.World.Space.Sample(s.guard)
	t := trip{o, stop, p.Maps.GenderIn(o.script.NPC, sample.Meets)}
	if t.walkIn(p.Maps) == nil {
		return
	}
	c := p.aboutOuting(o, stop.Written.TimeWord.At)
	steps, earlier := p.Maps.Plan(o.script.NPC, sample.Meets, stop.From, stop.Place).Steps, s.failure.Earlier.TimeWord.Text
	c.Fault = s.guard
	c = c.Say("%s is a walk of %d minutes, so it sets off at the time of the %s stop", t.where(c), schedule.TravelMinutes(steps), earlier).
		WithEffect("%s", p.LostDay(c.NPC)).WithHelp("arrive later, or make the %s stop earlier", earlier)
	if !stop.Written.Arrive {
		c = c.Say("%s has the time at which the %s stop sets off", t.where(c), earlier).WithHelp("give each stop a time of its own")
	}
	p.Report(p.weighWalk(c, t, t.walkIn(p.Maps).Doubts(), func(maps *gamemap.Maps) state.Guard {
		found, fails := p.squeezes(o, maps, s.guard)
		for _, again := range found {
			fails = fails.Or(again.guard)
		}
		return fails
	}))
}

// A sampleDay is an outing in the state nearest to a new game, up to the first walk that cannot be timed.
type sampleDay struct {
	// asked holds the answers that the state gave.
	asked map[state.Guard]bool
	order []state.Guard
	// same is guard, once it is asked for.
	same  state.Guard
	stays []timeline.Stop
	// abandoned is the stop after those, if only the limit on the game's search keeps the NPC from it.
	abandoned *timeline.Stop
}

// guard holds in the states that give the same day.
func (t *sampleDay) guard() state.Guard {
	if t.same == state.Never {
		answers := slices.Clone(t.order)
		for i, g := range answers {
			if !t.asked[g] {
				answers[i] = g.Not()
			}
		}
		t.same = state.All(answers)
	}
	return t.same
}

func (p *walker) sampleDayOf(o *outing) *sampleDay {
	if o.day != nil {
		return o.day
	}
	t, sample := &sampleDay{asked: map[state.Guard]bool{}}, o.sample
	o.day = t
	decide := func(g state.Guard) bool {
		if g == state.Always || g == state.Never {
			return g == state.Always
		}
		holds, known := t.asked[g]
		if !known {
			holds = sample.Meets(g)
			t.asked[g], t.order = holds, append(t.order, g)
		}
		return holds
	}
	stops := timeline.Follow(timeline.Input{NPC: o.script.NPC, Maps: p.Maps, Holds: decide}, o.script.Entry.Key).Stops
	for i, stop := range stops[:min(len(stops), len(o.stops))] {
		if sample.Meets(o.failed[i]) || !stop.Fires || i > 0 && stop.Time < stops[i-1].Time {
			break
		}
		if stop.Walk.Outcome == schedule.WalkNoPath {
			t.abandoned = &stops[i]
		}
		if stop.Walk.Outcome == schedule.WalkUnknown && p.Maps.OutOfWork() {
			c := p.aboutOuting(o, stop.Written.TimeWord.At)
			p.Unverified(c, diag.PastLimit, c.NPC+" "+c.Key, "timing the walks of "+c.ScheduleName()+" is past the limit on work for all walks", check.FewerModsRemedy)
		}
		if stop.Walk.Outcome != schedule.WalkOK {
			break
		}
		t.stays = stops[:i+1]
	}
	return t
}

// usersOutings lists the outings whose scripts a checked pack had a hand in.
func (p *walker) usersOutings() []*outing {
	return slices.DeleteFunc(slices.Clone(p.outings()), func(o *outing) bool { return !o.isUsers() })
}

func (o *outing) isUsers() bool {
	return !o.run.Hypothetical && slices.ContainsFunc(o.script.Variant.Writes, func(write *merge.Write) bool { return write.By != nil && write.By.Pack.Checked })
}

// reportTimed reports what one timeline shows, if the maps that it rests on are known.
func (p *walker) reportTimed(c check.Claim, o *outing, s timeline.Stop) {
	t := trip{o, s.Stop, p.Maps.Genders(o.script.NPC)[0]}
	c.Fault = c.Fault.And(o.day.guard())
	p.Report(p.whereMapsAreKnown(c, t, t.walkIn(p.Maps).Doubts(), false))
}

// isShown reports whether the author gave the player something to see or hear at a stop.
func isShown(stop *schedule.Stop) bool {
	return stop.Written.HasDialogue || stop.Written.Animation.Text != ""
}

func (p *walker) checkLateness() {
	for _, o := range p.usersOutings() {
		stays := p.sampleDayOf(o).stays
		worst, delay, level := 0, 0, diag.Note
		for i := 1; i < len(stays); i++ {
			late, matters := stays[i-1].Arrives.Since(stays[i].Due()), diag.Note
			if late >= badlyLate && isShown(stays[i-1].Stop) {
				matters = diag.Warning
			}
			if matters > level || matters == level && late > delay {
				worst, delay, level = i, late, matters
			}
		}
		if delay < notablyLate {
			continue
		}
		before, s := stays[worst-1], stays[worst]
		c := p.aboutOuting(o, s.Written.TimeWord.At).LowerTo(level)
		// Authors copy a day into many keys, and the same walk is then late in each.
		c.Cause = fmt.Sprint(c.NPC, before.From, before.Place, before.Time, s.Time)
		c = c.Say("%s is reached at about %s, %d minutes after the %s stop should start", check.StopName(before.Written, c), before.Arrives, delay, s.Written.TimeWord.Text).
			WithEffect("%s sets off again at once, and runs late from then on", c.NPC).
			WithHelp("set off earlier, or make this stop later; the walk is %d tiles", before.Walk.Steps)
		if isShown(before.Stop) {
			c = c.WithEffect("%s sets off again at once, so the player all but misses that stop's line or animation", c.NPC)
		}
		if before.Leaves > before.Due() {
			c = c.WithHelp("%s, and starts %d minutes late because of the one before", c.Suggestion, before.Leaves.Since(before.Due()))
		}
		p.reportTimed(c, o, before)
	}
}
