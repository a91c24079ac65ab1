package diff

import (
	"fmt"
	"slices"
	"strings"

	"schedlint/internal/model/state"
	"schedlint/internal/model/timeline"
	"schedlint/internal/report"
	"schedlint/internal/result"
	"schedlint/schedule"
)

// A match is the indexes of an old stop and of the new one that takes its place. Either may be -1, for none.
type match struct{ before, after int }

// align pairs the stops of two days in order. Stops are one if they share their time or their place.
func align(old, new []schedule.Stop) []match {
	// lookAhead keeps a script of thousands of stops from taking the square of that.
	const lookAhead = 16
	comes := func(stop *schedule.Stop, others []schedule.Stop, alike func(a, b *schedule.Stop) bool) bool {
		return slices.ContainsFunc(others[:min(len(others), lookAhead)], func(other schedule.Stop) bool { return alike(stop, &other) })
	}
	same := func(a, b *schedule.Stop) bool { return a.Written.Time == b.Written.Time && a.Place == b.Place }
	similar := func(a, b *schedule.Stop) bool { return a.Written.Time == b.Written.Time || a.Place == b.Place }
	var matches []match
	for i, j := 0, 0; i < len(old) || j < len(new); {
		next := match{i, j}
		switch {
		case j == len(new):
			next.after = -1
		case i == len(old):
			next.before = -1
		case same(&old[i], &new[j]):
		case comes(&old[i], new[j+1:], same):
			next.before = -1
		case comes(&new[j], old[i+1:], same):
			next.after = -1
		case similar(&old[i], &new[j]):
		case comes(&old[i], new[j+1:], similar):
			next.before = -1
		case comes(&new[j], old[i+1:], similar):
			next.after = -1
		}
		if matches = append(matches, next); next.before >= 0 {
			i++
		}
		if next.after >= 0 {
			j++
		}
	}
	return matches
}

func placeWords(place schedule.Place) string {
	if place.Location == "" {
		return "an unknown place"
	}
	return fmt.Sprintf("%s %d %d", place.Location, place.X, place.Y)
}

func facingWords(facing int) string {
	if directions := []string{"up", "right", "down", "left"}; facing >= 0 && facing < len(directions) {
		return "facing " + directions[facing]
	}
	return fmt.Sprint("facing ", facing)
}

func stopWords(stop *schedule.Stop) string {
	words := fmt.Sprintf("%d %s, %s", stop.Time, placeWords(stop.Place), facingWords(stop.Facing))
	if stop.Arrive != nil {
		words += fmt.Sprint(", to arrive by ", *stop.Arrive)
	}
	if stop.Animation != "" {
		words += ", " + stop.Animation
	}
	return words
}

// faultWords marks a stop that does not go as written.
var faultWords = map[timeline.FaultKind]string{
	timeline.NeverFires: "never starts", timeline.OutOfOrder: "out of order", timeline.UnknownLocation: "no such location",
	timeline.NoRoute: "no route", timeline.NoPath: "no path", timeline.DeepWater: "stuck in water",
	timeline.MissingAnimation: "no such animation", timeline.MalformedAnimation: "faulty animation",
}

// stopCell gives a stop in words, and apart from that its line.
func stopCell(day *timeline.Timeline, index int) (words, line string) {
	if index < 0 {
		return "", ""
	}
	stop := &day.Stops[index]
	act := day.Act(stop.Stop)
	words = stopWords(stop.Stop)
	if faults := append(day.Faults(stop), act.Faults...); len(faults) > 0 {
		words += " (" + faultWords[faults[0].Kind] + ")"
	}
	if line = lineWords(act.Line); line == noLine {
		return words, ""
	}
	return words, "  says " + line
}

// dayRows lays two days side by side. It shows a stop's line only where the two differ.
func dayRows(s *scene) []result.Row {
	rows := []result.Row{{Before: dayHeading(s.Before, s.oldDay), After: dayHeading(s.After, s.newDay)}}
	if start := (result.Row{Before: startWords(s.Before), After: startWords(s.After)}); s.Before.Day.Start != nil || s.After.Day.Start != nil || s.Kind != result.DayDiffers {
		rows = append(rows, start)
	}
	for _, m := range align(s.Before.Day.Stops, s.After.Day.Stops) {
		var stop, line result.Row
		stop.Before, line.Before = stopCell(s.oldDay, m.before)
		stop.After, line.After = stopCell(s.newDay, m.after)
		if rows = append(rows, stop); line.Changed() {
			rows = append(rows, line)
		}
	}
	return rows
}

func startWords(b result.Behaviour) string {
	switch {
	case b.Day.Start != nil:
		return "starts at " + placeWords(b.Day.Start.Place) + ", " + facingWords(b.Day.Start.Facing)
	case b.Home != nil:
		return "lives at " + placeWords(*b.Home)
	}
	return ""
}

// dayHeading names the keys that a day goes through, and says how it ends if that is not with its stops.
func dayHeading(b result.Behaviour, day *timeline.Timeline) string {
	switch {
	case b.Absent:
		return "not in the game"
	case day == nil && b.Day.Outcome == schedule.Crash:
		return "a key that the game needs is missing"
	case day == nil && b.Day.Outcome == schedule.Unknown:
		return "a day that is not known"
	case day == nil:
		return "no key applies: stays at home"
	}
	keys := "key " + strings.Join(report.Each(b.Day.Visits, func(visit schedule.Visit) string { return `"` + visit.Key + `"` }), " > ")
	switch variant := day.Last().Variant; b.Day.Outcome {
	case schedule.NoSchedule:
		return keys + ": stays at home"
	case schedule.DayLost:
		return keys + ": the day is lost"
	case schedule.Crash:
		return keys + ": the game crashes"
	case schedule.Unknown:
		if variant.Hidden == nil {
			return keys + ": " + strings.Join(strings.Fields(variant.String()), " ")
		} else if variant.Last().By != nil {
			return keys + ": the game's own script, amended with " + variant.Last().Value.Value
		}
		return keys + ": the game's own script"
	}
	return keys
}

// stopsSummary counts the stops that are changed, added and dropped.
func stopsSummary(old, new schedule.Day) string {
	var changed, added, dropped, kept int
	for _, m := range align(old.Stops, new.Stops) {
		switch {
		case m.before < 0:
			added++
		case m.after < 0:
			dropped++
		case stopWords(&old.Stops[m.before]) != stopWords(&new.Stops[m.after]):
			changed++
		default:
			kept++
		}
	}
	var parts []string
	for i, count := range []int{changed, added, dropped} {
		if count > 0 {
			parts = append(parts, []string{"changes ", "gains ", "drops "}[i]+report.Count(count, "stop"))
		}
	}
	switch {
	case parts == nil:
		return "starts the day in another way"
	case kept < changed+added+dropped && changed+added+dropped > 1:
		return "has another day"
	}
	return state.List(parts, "and")
}
