package state

import (
	"fmt"
	"maps"
	"slices"
	"strings"
	"unicode/utf8"
)

// Conditions that a new game already meets say little, so only a few are named.
const maxUnchangedPhrases = 2

// describe widens one state of g, a variable at a time, to the values that would do as well.
// It names no value that the ties rule out beside the others, so the words never contradict each other.
func (s *Space) describe(g, ties Guard, values Assignment, deciding []*Variable) string {
	var phrases, unchanged []string
	if dates := s.describeDates(g, ties, values); dates != "" {
		phrases = append(phrases, dates)
	}
	trial := maps.Clone(values)
	for _, v := range deciding {
		changed := values.of(v) != v.initial
		if v == s.Season || v == s.Day || v.quiet && !changed {
			continue
		}
		var fitting []int
		matters := false
		for value := range v.Values {
			trial[v] = value
			if allowed := ties.Holds(trial); !g.Holds(trial) {
				matters = matters || allowed || !s.isImpliedByTies(v)
			} else if allowed {
				fitting = append(fitting, value)
			}
		}
		if trial[v] = values.of(v); !matters {
			continue
		}
		if v.isRelationship() {
			if values.of(v) == friendly && values.of(s.Hearts(v.item)) > 0 {
				continue
			}
			fitting = []int{values.of(v)}
		}
		phrase := v.describe(fitting)
		switch {
		case slices.Contains(phrases, phrase) || slices.Contains(unchanged, phrase):
		case changed:
			phrases = append(phrases, phrase)
		case len(unchanged) < maxUnchangedPhrases:
			unchanged = append(unchanged, phrase)
		}
	}
	return strings.Join(append(phrases, unchanged...), ", ")
}

// isImpliedByTies reports whether a variable need not be named when the ties decide it, like an event that a later one needs.
func (s *Space) isImpliedByTies(v *Variable) bool {
	return v.isRelationship() || v == s.anySpouse || v.family != nil && v.family.Token == hasSeenEvent
}

func (v *Variable) describe(values []int) string {
	if v.phrase != nil {
		return v.phrase(values)
	}
	const shown = 3
	var names []string
	for _, value := range values[:min(len(values), shown)] {
		names = append(names, v.Values[value])
		if v.Values[value] == "" {
			names[len(names)-1] = "blank"
		}
	}
	return fmt.Sprintf("when %s is %s", v.Name, List(names, "or"))
}

// describeDates names the days on which g holds, other things being as in the witness.
func (s *Space) describeDates(g, ties Guard, values Assignment) string {
	trial := maps.Clone(values)
	var dates, seasons, weekdays, others []string
	var days []int
	for season, seasonName := range Seasons {
		for index := range s.Day.Values {
			trial[s.Season], trial[s.Day] = season, index
			holds := s.holdsOnDate(g, ties, trial)
			if holds && (!s.Season.pinned || season == s.Season.initial) && (!s.Day.pinned || index == s.Day.initial) {
				day := s.Day.Number(index)
				dates = append(dates, fmt.Sprintf("%s %d", seasonName, day))
				seasons, days = append(seasons, seasonName), append(days, day)
			}
		}
	}
	if used := g.Variables(); !slices.Contains(used, s.Season) && !slices.Contains(used, s.Day) {
		return ""
	}
	seasons = slices.Compact(seasons)
	slices.Sort(days)
	days = slices.Compact(days)
	for i, name := range Weekdays {
		if slices.ContainsFunc(days, func(day int) bool { return (day-1)%len(Weekdays) == i }) {
			weekdays = append(weekdays, name+"s")
		} else {
			others = append(others, name+"s")
		}
	}
	inSeasons := ""
	if len(seasons) < len(Seasons) {
		inSeasons = " in " + List(seasons, "and")
	}
	const weeks = DaysInSeason / 7
	block := weeks * len(weekdays) * len(seasons)
	kind := "days"
	switch {
	case len(others) > 2:
		kind = List(weekdays, "and")
	case len(others) > 0:
		kind = "days but " + List(others, "and")
	}
	switch {
	case len(dates) == block && kind == "days":
		return "every day" + inSeasons
	case len(dates) == block && strings.HasPrefix(kind, "days"):
		return "on all " + kind + inSeasons
	case len(dates) == block:
		return "on " + kind + inSeasons
	case len(days) == 1 && len(seasons) == len(Seasons):
		return fmt.Sprintf("on day %d of each season", days[0])
	case len(dates) <= 3:
		return "on " + List(dates, "and")
	case 2*len(dates) > block:
		return "on most " + kind + inSeasons
	}
	return fmt.Sprintf("on %s and %d other days of the year", dates[0], len(dates)-1)
}

// holdsOnDate reports whether g holds in a state that the ties allow. The words do not name sunshine or
// the first year, so a date also counts if it needs other weather or the second year.
func (s *Space) holdsOnDate(g, ties Guard, values Assignment) bool {
	if !g.Holds(values) {
		return false
	}
	weather, year := values.of(s.Weather), values.of(s.Year)
	defer func() { values[s.Weather], values[s.Year] = weather, year }()
	if year == 0 && !s.Year.pinned {
		if values[s.Year] = 1; !g.Holds(values) {
			values[s.Year] = year
		}
	}
	for other := range s.Weather.Values {
		if values[s.Weather] = other; (other == weather || weather == s.Weather.initial) && ties.Holds(values) {
			return true
		}
	}
	return false
}

func drawPhrase(items []string, place string, oneOfSeveral bool, values []int) string {
	const shown, longest = 3, 40
	var names []string
	for _, value := range values {
		name := fmt.Sprintf(`"%.*s"`, longest, items[value])
		if utf8.RuneCountInString(items[value]) > longest {
			name = fmt.Sprintf(`"%.*s..."`, longest, items[value])
		}
		if len(names) < shown && !slices.Contains(names, name) {
			names = append(names, name)
		}
	}
	if oneOfSeveral {
		return fmt.Sprintf("when one of the random picks on %s is %s", place, List(names, "or"))
	}
	return fmt.Sprintf("when the random pick on %s is %s", place, List(names, "or"))
}

func weatherPhrase(v *Variable, values []int) string {
	words := map[string]string{
		"Sun": "in sunshine", "Rain": "in the rain", "Storm": "in a storm",
		"Snow": "in the snow", "Wind": "in the wind", "GreenRain": "in green rain",
	}
	return words[v.Values[values[0]]]
}

func yearPhrase(v *Variable, values []int) string {
	if len(values) == len(v.Values)-values[0] {
		return "from year " + v.Values[values[0]]
	}
	return "in year " + v.Values[values[0]]
}

// ranges spells numeric values, joining a run: "4 to 14", "6, 8 or 10".
func ranges(v *Variable, values []int) string {
	if last := values[len(values)-1]; len(values) > 2 && last-values[0] == len(values)-1 {
		return v.Values[values[0]] + " to " + v.Values[last]
	}
	names := make([]string, len(values))
	for i, value := range values {
		names[i] = v.Values[value]
	}
	return List(names, "or")
}

// List joins words as a sentence does: "a, b and c".
func List(words []string, conjunction string) string {
	if len(words) < 2 {
		return strings.Join(words, "")
	}
	return strings.Join(words[:len(words)-1], ", ") + " " + conjunction + " " + words[len(words)-1]
}
