package state

// HangsOnTheDay reports whether the date within a season, the weather or the clock decides a guard.
func (s *Space) HangsOnTheDay(g Guard) bool {
	for _, v := range g.Variables() {
		if v == s.Day || v == s.Weather || v == s.byName["time"] {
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
	for day := range DaysInSeason {
		before := (day + DaysInSeason - 1) % DaysInSeason
		then := g.Given(Assignment{s.Day: before})
		for season := 0; season < len(Seasons) && then != Never; season++ {
			for _, weather := range s.weatherOn(Seasons[season], before+1) {
				if value := indexFold(s.Weather.Values, weather); value >= 0 {
					after = after.Or(then.Given(Assignment{s.Weather: value}).And(s.Day.At(day)).And(s.Season.At(season)))
				}
			}
		}
	}
	return after
}
