package calendar

import (
	"schedlint/internal/model/state"
	"schedlint/internal/result"
)

func festivalsOf(space *state.Space) []result.Festival {
	var all []result.Festival
	for date := range result.DaysInYear {
		if name := space.Festival(state.Seasons[date/state.DaysInSeason], date%state.DaysInSeason+1); name != "" {
			all = append(all, result.Festival{Name: name, Date: date})
		}
	}
	return all
}
