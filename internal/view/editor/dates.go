package editor

import (
	"slices"
	"strconv"
	"strings"

	"schedlint/internal/model/state"
)

// dateWords lists the dates on which a guard can hold: weekdays where it can, and then the odd dates.
func (m *Model) dateWords(g state.Guard) string {
	const weeks, nearlyAll = state.DaysInSeason / 7, 20
	if g.TooComplex() {
		return "not known, because its conditions pass a limit of schedlint's"
	}
	space := m.world.Space
	var patterns, others, exceptions []string
	var seasonsOf [][]string
	for _, season := range state.Seasons {
		days := m.daysOf(g.And(space.Season.Is(season)))
		var weekdays []string
		var extra, lacking []int
		for weekday, name := range state.Weekdays {
			var with, without []int
			for day := weekday + 1; day <= state.DaysInSeason; day += len(state.Weekdays) {
				if slices.Contains(days, day) {
					with = append(with, day)
				} else {
					without = append(without, day)
				}
			}
			if len(with) > weeks/2 || len(with) > 0 && len(days) >= nearlyAll {
				weekdays, lacking = append(weekdays, name+"s"), append(lacking, without...)
			} else {
				extra = append(extra, with...)
			}
		}
		others, exceptions = append(others, dayList(extra)), append(exceptions, dayList(lacking))
		if len(weekdays) == len(state.Weekdays) {
			weekdays = []string{"any day"}
		}
		if i := slices.Index(patterns, shortList(weekdays)); i >= 0 {
			seasonsOf[i] = append(seasonsOf[i], season)
		} else if len(weekdays) > 0 {
			patterns, seasonsOf = append(patterns, shortList(weekdays)), append(seasonsOf, []string{season})
		}
	}
	for i, seasons := range seasonsOf {
		if len(seasons) < len(state.Seasons) {
			patterns[i] += " in " + state.List(seasons, "and")
		}
	}
	if others, exceptions = withSeasons(others), withSeasons(exceptions); len(patterns)+len(others) == 0 {
		return ""
	}
	words := "on " + strings.Join(append(patterns, others...), "; ")
	if len(exceptions) > 0 {
		words += "; but not on " + strings.Join(exceptions, "; ")
	}
	return words
}

func (m *Model) daysOf(g state.Guard) (days []int) {
	for day := 1; day <= state.DaysInSeason; day++ {
		if g.Overlaps(m.world.Space.Day.Between(day, day)) {
			days = append(days, day)
		}
	}
	return days
}

func dayList(days []int) string {
	var numbers []string
	for _, day := range slices.Sorted(slices.Values(days)) {
		numbers = append(numbers, strconv.Itoa(day))
	}
	return strings.Join(numbers, ", ")
}

// withSeasons turns a list of days for each season into dates.
func withSeasons(days []string) (dates []string) {
	if days[0] != "" && len(slices.Compact(slices.Clone(days))) == 1 {
		return []string{"day " + days[0] + " of each season"}
	}
	for i, season := range state.Seasons {
		if days[i] != "" {
			dates = append(dates, season+" "+days[i])
		}
	}
	return dates
}
