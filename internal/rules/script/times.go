package script

import (
	"fmt"
	"slices"

	"schedlint/internal/base/budget"
	"schedlint/internal/check"
	"schedlint/internal/model/merge"
	"schedlint/internal/model/npcs"
	"schedlint/internal/model/route"
	"schedlint/internal/result/diag"
	"schedlint/schedule"
)

var TimeNeverReached = &check.Rule{
	ID:       "time-never-reached",
	Severity: diag.Error,
	Summary:  "A stop has a time that the game's clock never shows.",
	Doc: "The clock runs from 610 to 2600 in steps of ten minutes, and a stop starts only when its time equals the clock. " +
		"Otherwise it is skipped without a word, and the next walk is still planned from it. " +
		"Time 600 is a warning, since the base game has it too: it never fires, though it seems to while you reload a patch. " +
		"A lost stop that only repeats where the NPC is and what they do is a note.",
	Bad:  `"Fri": "905 Town 40 66 2/100 bed"`,
	Good: `"Fri": "910 Town 40 66 2/2500 bed"`,
	Run: func(p *check.Pass) {
		p.Used.EachStop(func(script *npcs.Script, stop *schedule.WrittenStop) {
			if stop.Time == 0 || mayFire(stop) {
				return
			}
			c := p.AboutStop(script, stop, stop.TimeWord.At)
			p.World.Budget.Spend(len(script.Parsed.Stops), 20*budget.Step, c.Span)
			c = c.Say("%s has a stop at %s, a time that the clock never shows", c.ScheduleName(), stop.TimeWord.Text).
				WithEffect("%s skips this stop, and sets off on the next walk as if from there", c.NPC).WithHelp("%s", betterTime(script, stop))
			c.Cause = c.NPC + " " + stop.TimeWord.Text // one misunderstanding, however often it is copied
			switch shown := showsNothingNew(script, stop); {
			case staysOutOfSight(p, script):
				c = c.LowerTo(diag.Warning).WithEffect("none, as %s only moves about a room that no route from town leads to", c.NPC)
				if stop.Time <= npcs.DayStart {
					c = c.LowerTo(diag.Note) // a stop before the day begins is how authors keep a waiting NPC still
				}
			case stop.Time == npcs.DayStart:
				c = c.Say("%s has a stop at 600, but the game first looks at the clock at 610", c.ScheduleName()).LowerTo(diag.Warning)
				c.Cause = "600"
			case onlyParks(script, stop):
				c = c.LowerTo(diag.Warning).WithEffect("%s skips this stop, and stays at the first all day", c.NPC)
			case shown != 0:
				c = c.LowerTo(shown).WithEffect("little or none, as %s is already there", c.NPC)
				c.Cause = "repeats " + shown.String()
			case stop.Arrive:
				c = c.LowerTo(diag.Warning)
			}
			p.Report(c)
		})
	},
}

// staysOutOfSight reports whether a script shows nothing, and never leaves a waiting room that a pack adds.
func staysOutOfSight(p *check.Pass, script *npcs.Script) bool {
	stops := script.Parsed.Stops
	room := stops[0].Location.Text
	entry := p.World.Asset(merge.LocationsAsset).Entry(room)
	if entry == nil || entry.Writes[0].By == nil || slices.ContainsFunc(stops, func(stop *schedule.WrittenStop) bool {
		return stop.Bed || stop.HasDialogue || stop.Animation.Text != "" || stop.Location.Text != "" && stop.Location.Text != room
	}) {
		return false
	}
	isElsewhere := func(home npcs.Home) bool { return home.Place.Location != room && home.Guard.Overlaps(script.Runs) }
	walk := p.Maps.Walk(schedule.Place{Location: "Town"}, schedule.Place{Location: room}, route.Undefined)
	return walk != nil && !walk.Routed().Overlaps(script.Runs) && (stops[0].Time == 0 || !slices.ContainsFunc(script.NPC.Homes, isElsewhere))
}

// onlyParks reports whether a script does no more than keep the NPC in one location, where a lost stop hardly shows.
func onlyParks(script *npcs.Script, stop *schedule.WrittenStop) bool {
	stops := script.Parsed.Stops
	return len(stops) == 2 && stops[0].Time == 0 && stop.Animation.Text == "" && !stop.HasDialogue &&
		(stop.Location.Text == "" || stop.Location.Text == stops[0].Location.Text)
}

// showsNothingNew gives the level of a lost stop on the tile where the NPC already stands: a note if it only repeats
// the stop before, and a warning if it turns the NPC or repeats an earlier one. For any other it is 0.
func showsNothingNew(script *npcs.Script, stop *schedule.WrittenStop) diag.Severity {
	stops := script.Parsed.Stops
	own := slices.Index(stops, stop)
	level, location := diag.Warning, locationOf(stops[:own+1])
	for i, earlier := range slices.Backward(stops[:own]) {
		if earlier.Bed != stop.Bed || earlier.X != stop.X || earlier.Y != stop.Y || stops[i+1].Location.Text != "" && locationOf(stops[:i+1]) != location {
			break
		}
		if earlier.Time != 0 && !mayFire(earlier) {
			continue
		}
		sameAnimation, sameLine := earlier.Animation.Text == stop.Animation.Text, earlier.Dialogue.Text == stop.Dialogue.Text
		if i == own-1 && sameAnimation && sameLine && earlier.Facing == stop.Facing {
			level = diag.Note
		}
		if (sameAnimation || stop.Animation.Text == "") && (sameLine || !stop.HasDialogue) {
			return level
		}
	}
	return 0
}

// locationOf gives the location of the last of some stops, which may take it from those before.
func locationOf(stops []*schedule.WrittenStop) string {
	for _, stop := range slices.Backward(stops) {
		if stop.Location.Text != "" {
			return stop.Location.Text
		}
	}
	return ""
}

// mayFire is false for a stop that the clock never starts, however long its walk is.
func mayFire(stop *schedule.WrittenStop) bool {
	if stop.Arrive {
		return stop.Time <= npcs.FirstTick || stop.Time%10 == 0 && stop.Time <= npcs.DayEnd
	}
	return schedule.Fires(stop.Time)
}

func betterTime(script *npcs.Script, stop *schedule.WrittenStop) string {
	const midnight = 2400
	time, latest := stop.Time, 0
	for _, earlier := range script.Parsed.Stops[:slices.Index(script.Parsed.Stops, stop)] {
		if mayFire(earlier) {
			latest = max(latest, earlier.Time)
		}
	}
	switch {
	case time == npcs.DayStart:
		// One finding stands for many scripts, and a second 610 would cost the whole day.
		return "write 610, or 0 to start the day there; in a script that already has a 610 stop, remove the 600 stop instead"
	case time > npcs.DayEnd && schedule.Fires(time/10):
		return fmt.Sprintf("did you mean %d?", time/10)
	case time > 0 && latest >= time+1200 && schedule.Fires(time+midnight):
		return fmt.Sprintf("the clock runs on past midnight: write %d", time+midnight)
	case time > 0 && time < 27 && schedule.Fires(time*100):
		return fmt.Sprintf("did you mean %d?", time*100)
	case time > 0 && time < npcs.DayStart && time >= 100 && latest < time+1200 && schedule.Fires(time+1200):
		return fmt.Sprintf("times are on a 24-hour clock: write %d for the afternoon; the night runs from %d to %d", time+1200, midnight, npcs.DayEnd)
	}
	return "use a time from 610 to 2600 whose minutes are 00, 10, 20, 30, 40 or 50"
}

var DuplicateTime = &check.Rule{
	ID:       "duplicate-time",
	Severity: diag.Error,
	Summary:  "Two stops of one script set off at the same time.",
	Doc: "The game cannot hold two stops under one time, and the whole day is lost. " +
		"An `a` time that is not after the stop before it is moved onto that stop's time, with the same result.",
	Bad:  `"spring": "900 Town 40 66 2/900 Beach 36 14 2"`,
	Good: `"spring": "900 Town 40 66 2/1300 Beach 36 14 2"`,
	Run: func(p *check.Pass) {
		p.Used.EachFailure(schedule.DuplicateTime, func(run *npcs.Run, script *npcs.Script, failure *schedule.Failure) {
			stop, earlier := failure.Stop.Written, failure.Earlier
			c := p.AboutRun(run, script, stop.TimeWord.At)
			c = c.Say("%s has two stops at %s", c.ScheduleName(), stop.TimeWord.Text).WithEffect("%s", p.LostDay(c.NPC)).WithHelp("give each stop a time of its own")
			if stop.Arrive {
				c = c.Say("%s must arrive by %d, so it sets off at the time of the %s stop", c.ScheduleName(), stop.Time, earlier.TimeWord.Text).
					WithHelp("arrive later, or make the stop before it earlier")
			}
			at := script.Span(earlier.TimeWord.At)
			p.Report(c.Between(script.Author(at), at, "adds the other stop"))
		})
	},
}

var TimeOrder = &check.Rule{
	ID:       "time-order",
	Severity: diag.Error,
	Summary:  "A script's times run backwards.",
	Doc: "Stops start in the order of the clock, but each walk is planned from the stop written before it. " +
		"The NPC follows a path that starts somewhere else: through walls, or off the map. Nothing is logged. " +
		"It is a warning where the two stops are at one place, or the first has an `a` time and may leave early enough.",
	Bad:  `"Tue": "1700 Town 40 66 2/1400 Beach 36 14 2"`,
	Good: `"Tue": "1400 Beach 36 14 2/1700 Town 40 66 2"`,
	Run: func(p *check.Pass) {
		for _, script := range p.Used.Scripts {
			var before *schedule.WrittenStop
			for _, stop := range script.Parsed.Stops {
				if stop.Time == 0 || !mayFire(stop) {
					continue
				}
				// An "a" time that runs backwards is a duplicate instead, as is a time that came before.
				if before != nil && stop.Time < before.Time && !stop.Arrive && !repeatsEarlierTime(script, stop) {
					reportBackwards(p, script, before, stop)
				}
				before = stop
			}
		}
	},
}

func repeatsEarlierTime(script *npcs.Script, stop *schedule.WrittenStop) bool {
	stops := script.Parsed.Stops
	return slices.ContainsFunc(stops[:slices.Index(stops, stop)], func(earlier *schedule.WrittenStop) bool {
		return earlier.Time == stop.Time && !earlier.Arrive && script.StopRuns(stop).Implies(script.StopRuns(earlier))
	})
}

func reportBackwards(p *check.Pass, script *npcs.Script, before, stop *schedule.WrittenStop) {
	c := p.AboutStop(script, stop, stop.TimeWord.At)
	c.Fault = script.StopRuns(before)
	c = c.Say("%s has its %s stop after its %s stop", c.ScheduleName(), stop.TimeWord.Text, before.TimeWord.Text).
		WithEffect("%s sets off along a path that was planned from somewhere else, and may walk through walls or off the map", c.NPC).
		WithHelp("correct the time, or write the stops in the order of the clock")
	if before.Arrive || before.X == stop.X && before.Y == stop.Y {
		c = c.LowerTo(diag.Warning)
	}
	at := script.Span(before.TimeWord.At)
	p.Report(c.Between(script.Author(at), at, "adds the other stop"))
}
