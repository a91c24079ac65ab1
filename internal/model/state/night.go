package state

// HangsOnTheDay reports whether the date within a season, the weather or the clock decides a guard.
func (s *Space) HangsOnTheDay(g Guard) bool {
	clock := s.byName["time"]
	for _, v := range g.Variables() {
		if v == s.Day || v == s.Weather || v == clock {
			return true
		}
	}
	return false
}

// bedtimes are the hours at which a player is taken to go to bed.
var bedtimes = []string{"2000", "2200", "2400", "2550"}

// NightBefore holds on the days after a night on which g may have held: a day earlier, at bedtime, in any weather
// that the season has. The season and the story are taken to be the same.
func (s *Space) NightBefore(g Guard) Guard {
	if clock := s.byName["time"]; clock != nil && !clock.pinned {
		late := Never
		for _, time := range bedtimes {
			late = late.Or(g.Given(Assignment{clock: indexFold(clock.Values, time)}))
		}
		g = late
	}
	if len(s.Day.Values) != DaysInSeason || s.Day.pinned {
		return g
	}
	after := Never
	for weather, dates := range s.datesAfterWeather() {
		after = after.Or(s.dayLater(g.Given(Assignment{s.Weather: weather})).And(dates))
	}
	return after
}

// dayLater holds on the day after each one on which g does.
func (s *Space) dayLater(g Guard) Guard {
	return g.rebuild(func(d *diagram, n *node, _ func(*node) *node) (*node, bool) {
		if n.variable != s.Day {
			return n, n.variable.level > s.Day.level
		}
		return d.build(s.Day, func(day int) *node { return n.kids[dayBefore(day)] }), true
	})
}

func dayBefore(day int) int { return (day + DaysInSeason - 1) % DaysInSeason }

// datesAfterWeather gives, for each value of Weather, the dates whose day before can have it.
func (s *Space) datesAfterWeather() []Guard {
	if s.afterWeather == nil {
		for _, weather := range s.Weather.Values {
			dates := Never
			for i, season := range Seasons {
				days := s.Day.Where(func(day int) bool { return indexFold(s.weatherOn(season, dayBefore(day)+1), weather) >= 0 })
				dates = dates.Or(s.Season.At(i).And(days))
			}
			s.afterWeather = append(s.afterWeather, dates)
		}
	}
	return s.afterWeather
}
