package walk

import (
	"fmt"
	"slices"

	"schedlint/internal/check"
	"schedlint/internal/model/gamemap"
	"schedlint/internal/model/merge"
	"schedlint/internal/model/state"
	"schedlint/internal/result/diag"
	"schedlint/schedule"
)

const (
	// maxArrivalWalks bounds the ways in which the walks of one script's "a" stops may differ.
	maxArrivalWalks = 128
	// A stop that starts this many minutes late is a note, and then a warning if the one before has a line or animation to lose.
	notablyLate, badlyLate = 30, 60
)

// replay follows an outing's script again in one state, with its walks planned.
func (p *walker) replay(o *outing, decide func(state.Guard) bool, planner func(from, to schedule.Place) schedule.Walk) schedule.Day {
	view := o.script.NPC.View(decide)
	view.Planner = planner
	return schedule.Follow(p.Cast.Version, o.script.NPC.Name, o.script.Entry.Key, view)
}

// A squeeze is an "a" stop that gets another stop's time, in some states.
type squeeze struct {
	guard   state.Guard
	failure *schedule.Failure
}

// squeezes tries the walks of an outing's "a" stops in every state. It also gives the states that it did not come to.
func (p *walker) squeezes(o *outing, maps *gamemap.Atlas, within state.Guard) (found []squeeze, rest state.Guard) {
	rest = state.Explore(within, maxArrivalWalks, func(path *state.Path) {
		day := p.replay(o, path.Decide, func(from, to schedule.Place) schedule.Walk {
			if !slices.ContainsFunc(o.stops, func(s schedule.Stop) bool { return s.Written.Arrive && s.From == from && s.Place == to }) {
				return schedule.Walk{}
			}
			return maps.Plan(o.script.NPC, path.Decide, from, to).Walk
		})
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
		if rest != state.Never && len(found) == 0 {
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
	p.reportWalk(c, t, t.walkIn(p.Maps).Doubts(), func(maps *gamemap.Atlas) state.Guard {
		found, fails := p.squeezes(o, maps, s.guard)
		for _, again := range found {
			fails = fails.Or(again.guard)
		}
		return fails
	})
}

// A timeline is an outing in the state nearest to a new game, up to the first walk that cannot be timed.
type timeline struct {
	// asked holds the answers that the state gave.
	asked map[state.Guard]bool
	order []state.Guard
	stays []stay
	// abandoned is the stop after those, if only the limit on the game's search keeps the NPC from it.
	abandoned *stay
}

// A stay is one stop of a timeline. Its times are minutes since midnight.
type stay struct {
	*schedule.Stop
	plan gamemap.Plan
	// due is when the walk should start, start when it does, and arrival when it ends.
	due, start, arrival int
}

// guard holds in the states that give the same timeline.
func (t *timeline) guard() state.Guard {
	same := state.Always
	for _, g := range t.order {
		if !t.asked[g] {
			g = g.Not()
		}
		same = same.And(g)
	}
	return same
}

func (p *walker) timelineOf(o *outing) *timeline {
	if o.timeline != nil {
		return o.timeline
	}
	t, sample := &timeline{asked: map[state.Guard]bool{}}, o.sample
	o.timeline = t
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
	plans := map[[2]schedule.Place]gamemap.Plan{}
	day := p.replay(o, decide, func(from, to schedule.Place) schedule.Walk {
		plan := p.Maps.Plan(o.script.NPC, decide, from, to)
		plans[[2]schedule.Place{from, to}] = plan
		return plan.Walk
	})
	free := 0
	for i := range day.Stops[:min(len(day.Stops), len(o.stops))] {
		stop := &day.Stops[i]
		if sample.Meets(o.failed[i]) || !stop.Fires || i > 0 && stop.Time < day.Stops[i-1].Time {
			break
		}
		s := stay{Stop: stop, plan: plans[[2]schedule.Place{stop.From, stop.Place}], due: gamemap.Minutes(stop.Time)}
		if stop.Walk.Outcome == schedule.WalkNoPath {
			t.abandoned = &s
		}
		if stop.Walk.Outcome != schedule.WalkOK {
			break
		}
		s.start = max(s.due, free)
		s.arrival = s.start + gamemap.WalkMinutes(stop.Walk.Steps)
		t.stays, free = append(t.stays, s), gamemap.NextTick(s.arrival)
	}
	return t
}

func clockOf(minutes int) string { return fmt.Sprint(gamemap.Clock(minutes)) }

// usersOutings lists the outings whose scripts a checked pack had a hand in.
func (p *walker) usersOutings() []*outing {
	return slices.DeleteFunc(slices.Clone(p.outings()), func(o *outing) bool { return !o.isUsers() })
}

func (o *outing) isUsers() bool {
	return !o.run.Hypothetical && slices.ContainsFunc(o.script.Variant.Writes, func(write *merge.Write) bool { return write.By != nil && write.By.Pack.Checked })
}

// reportTimed reports what one timeline shows, if the maps that it rests on are known.
func (p *walker) reportTimed(c check.Claim, o *outing, s stay) {
	t := trip{o, s.Stop, p.Maps.Genders(o.script.NPC)[0]}
	c.Fault = c.Fault.And(o.timeline.guard())
	p.Report(p.whereMapsAreKnown(c, t, t.walkIn(p.Maps).Doubts(), false))
}

// isShown reports whether the author gave the player something to see or hear at a stop.
func isShown(stop *schedule.Stop) bool {
	return stop.Written.HasDialogue || stop.Written.Animation.Text != ""
}

func (p *walker) checkLateness() {
	for _, o := range p.usersOutings() {
		stays := p.timelineOf(o).stays
		worst, delay, level := 0, 0, diag.Note
		for i := 1; i < len(stays); i++ {
			late, matters := stays[i-1].arrival-stays[i].due, diag.Note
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
		c = c.Say("%s is reached at about %s, %d minutes after the %s stop should start", check.StopName(before.Written, c), clockOf(before.arrival), delay, s.Written.TimeWord.Text).
			WithEffect("%s sets off again at once, and runs late from then on", c.NPC).
			WithHelp("set off earlier, or make this stop later; the walk is %d tiles", before.Walk.Steps)
		if isShown(before.Stop) {
			c = c.WithEffect("%s sets off again at once, so the player all but misses that stop's line or animation", c.NPC)
		}
		if before.start > before.due {
			c = c.WithHelp("%s, and starts %d minutes late because of the one before", c.Suggestion, before.start-before.due)
		}
		p.reportTimed(c, o, before)
	}
}
