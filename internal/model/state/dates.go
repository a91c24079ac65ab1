package state

// Dates is a set of days of the year: for each season, a bit for each of the values of Day.
type Dates [4]uint32

// Meet reports whether two sets share a day.
func (d Dates) Meet(other Dates) bool {
	return d[0]&other[0]|d[1]&other[1]|d[2]&other[2]|d[3]&other[3] != 0
}

// DatesOf gives the days on which a guard can hold. It builds nothing, since the date is every guard's first question.
func (s *Space) DatesOf(g Guard) (dates Dates) {
	for season := range dates {
		for day := range s.Day.Values {
			if g.n != nil {
				if inSeason := g.n.kid(s.Season, season); inSeason != nil && inSeason.kid(s.Day, day) != nil {
					dates[season] |= 1 << day
				}
			}
		}
	}
	return dates
}
