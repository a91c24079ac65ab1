package state

import "math"

// A date is one day of one year. Spring is season 0.
type date struct{ year, season, day int }

// daysPlayed is 1 on a new game's first day.
func (d date) daysPlayed() int { return ((d.year-1)*len(Seasons)+d.season)*DaysInSeason + d.day }

// onDates holds on the dates that pass a test.
func (s *Space) onDates(test func(date) bool) Guard {
	all := Never
	for season := range Seasons {
		inSeason := Never
		for day := range s.Day.Values {
			years := s.Year.Where(func(year int) bool { return test(date{s.Year.Number(year), season, s.Day.Number(day)}) })
			inSeason = inSeason.Or(s.Day.At(day).And(years))
		}
		all = all.Or(s.Season.At(season).And(inSeason))
	}
	return all
}

// firstDate gives the days played on the first date that passes a test.
func firstDate(test func(date) bool) int {
	for year := 1; year <= lastYear; year++ {
		for season := range Seasons {
			for day := 1; day <= DaysInSeason; day++ {
				if d := (date{year, season, day}); test(d) {
					return d.daysPlayed()
				}
			}
		}
	}
	return math.MaxInt
}
