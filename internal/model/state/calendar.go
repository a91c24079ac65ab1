package state

import (
	"fmt"
	"maps"
	"math"
	"slices"
	"strconv"
	"strings"
)

// DaysInSeason is the length of each of the four seasons.
const DaysInSeason = 28

const (
	yearName      = "Year"
	lastExactYear = 20
	lastYear      = 100
)

// The game's names, in its order. Day 1 of each season is a Monday.
var (
	Seasons  = []string{"spring", "summer", "fall", "winter"}
	Weekdays = []string{"Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "Saturday", "Sunday"}

	weathers      = []string{"Sun", "Rain", "Storm", "Snow", "Wind", "GreenRain"}
	greenRainDays = []int{5, 6, 7, 14, 15, 16, 18, 23}
	languages     = []string{"en", "de", "es", "fr", "hu", "it", "ja", "ko", "pt", "ru", "th", "tr", "zh"}
)

func (s *Space) addCalendar() {
	s.Season = s.Choice("Season", Free, Seasons, Seasons[0])
	s.Day = s.addDay()
	values := weathers
	if s.options.NoGreenRain {
		values = weathers[:len(weathers)-1]
	}
	s.Weather = s.Choice("Weather", Free, values, "Sun")
	s.Weather.quiet = true
	s.Weather.phrase = func(values []int) string { return weatherPhrase(s.Weather, values) }
	// Two late years, one of each parity, stand for all after the exact ones.
	s.Year = s.Choice(yearName, Progress, append(numbers(1, lastExactYear), numbers(lastYear-1, lastYear)...), "1")
	s.Year.quiet = true
	s.Year.phrase = func(values []int) string { return yearPhrase(s.Year, values) }
	s.SetSunnyDays(Never)
}

// SetSunnyDays ties the weather to the date. In the given states it is sunny, whatever the date would allow.
func (s *Space) SetSunnyDays(sunny Guard) {
	usual := Never
	for season := range Seasons {
		for index := range s.Day.Values {
			today := s.Season.At(season).And(s.Day.At(index))
			usual = usual.Or(today.And(s.Weather.Is(s.weatherOn(Seasons[season], s.Day.Number(index))...)))
		}
	}
	s.weatherTie.remove()
	s.weatherTie = addTie(usual.Without(sunny).Or(sunny.And(s.Weather.Is("Sun"))), s.Season, s.Day, s.Weather)
}

// inExactYears holds where the guard's answer does not rest on a year that stands for many.
func inExactYears(g Guard) Guard {
	for _, v := range g.Variables() {
		if v.Name == yearName {
			return v.Between(1, lastExactYear)
		}
	}
	return Always
}

// addDay makes the day, which a pinned DayOfWeek narrows to four dates.
func (s *Space) addDay() *Variable {
	days := numbers(1, DaysInSeason)
	if weekday, pinned := s.Pinned("DayOfWeek"); pinned {
		days = nil
		for day := indexFold(Weekdays, weekday) + 1; day <= DaysInSeason; day += len(Weekdays) {
			days = append(days, strconv.Itoa(day))
		}
	}
	return s.Choice("Day", Free, days, days[0])
}

func (s *Space) weatherOn(season string, day int) []string {
	_, festival := s.options.Festivals[season+strconv.Itoa(day)]
	switch {
	case day == 1 || festival:
		return []string{"Sun"}
	case season == "summer" && (day == 13 || day == 26):
		return []string{"Storm"}
	case season == "summer" && slices.Contains(greenRainDays, day):
		return []string{"Sun", "Rain", "Storm", "GreenRain"}
	case season == "summer":
		return []string{"Sun", "Rain", "Storm"}
	case season == "winter":
		// A rain totem works in winter.
		return []string{"Sun", "Rain", "Storm", "Snow"}
	}
	return []string{"Sun", "Rain", "Storm", "Wind"}
}

// OnDate holds on one day of each year.
func (s *Space) OnDate(season string, day int) Guard {
	return s.Season.Is(season).And(s.Day.Between(day, day))
}

// OnWeekday holds on one day of each week; 0 is Monday.
func (s *Space) OnWeekday(weekday int) Guard {
	return s.Day.Where(func(i int) bool { return (s.Day.Number(i)-1)%len(Weekdays) == weekday })
}

// Festival is the name of the ordinary festival on a date, or "".
func (s *Space) Festival(season string, day int) string {
	return s.options.Festivals[season+strconv.Itoa(day)]
}

// OnFestivals holds on the date of each ordinary festival.
func (s *Space) OnFestivals() Guard {
	if s.festivalDays == Never {
		s.festivalDays = s.onDates(func(d date) bool { return s.Festival(Seasons[d.season], d.day) != "" })
	}
	return s.festivalDays
}

// Raining holds in rain, storms and green rain.
func (s *Space) Raining() Guard { return s.Weather.Is("Rain", "Storm", "GreenRain") }

// WeatherIn is the weather of a location context other than the valley.
func (s *Space) WeatherIn(context string) *Variable {
	return s.Choice("Weather:"+context, Free, weathers[:3], "Sun")
}

// Rain2 holds where the game's coin picks the rain2 key.
func (s *Space) Rain2() Guard {
	v := s.Choice("Rain2", Free, booleans, "false")
	v.quiet = true
	v.phrase = func([]int) string { return "half of the time" }
	return v.Is("true")
}

// Language is the game's language.
func (s *Space) Language() *Variable {
	v := s.Choice("Language", Free, languages, "en")
	v.quiet = true
	return v
}

// Time is the clock, as four digits.
func (s *Space) Time() *Variable {
	if v := s.byName["time"]; v != nil {
		return v
	}
	var times []string
	for time := 600; time <= 2600; time += 10 {
		if time%100 < 60 {
			times = append(times, fmt.Sprintf("%04d", time))
		}
	}
	return s.Choice("Time", Moment, times, times[0])
}

// InTheMorning is g as it stands at 6:00 in the farmhouse, when patches are updated for the day.
func (s *Space) InTheMorning(g Guard) Guard {
	if g.n.isLeaf() || g.n.kinds&Moment == 0 {
		return g
	}
	morning, known := s.mornings[g]
	if !known {
		morning = g.AtStart(func(v *Variable) bool { return v.Kind == Moment })
		s.mornings[g] = morning
	}
	return morning
}

const (
	// The event in which the Community Center reopens and JojaMart closes.
	reopeningEvent = "191393"
	// The flag that opens the way to the desert.
	busRepaired = "ccVault"

	communityCenterComplete = "IsCommunityCenterComplete"
	jojaMartComplete        = "IsJojaMartComplete"
)

// LocationOpen holds where the game lets NPCs into a location.
func (s *Space) LocationOpen(name string) Guard {
	switch strings.ToLower(name) {
	case "jojamart":
		return s.Fact(hasSeenEvent, reopeningEvent).Not()
	case "communitycenter":
		return s.Fact(hasSeenEvent, reopeningEvent)
	case "desert":
		return s.Fact(hasFlag, busRepaired)
	case "railroad":
		early := s.Season.Is("spring").Or(s.Season.Is("summer").And(s.Day.Between(1, 3)))
		return s.Year.Between(2, math.MaxInt).Or(early.Not())
	}
	return Always
}

// CommunityCenterComplete holds once the bundles are done, which comes before the reopening.
func (s *Space) CommunityCenterComplete() Guard {
	if v := s.byName[pinKey(communityCenterComplete)]; v != nil {
		return v.Is("true")
	}
	set, _ := StorySet(hasSeenEvent)
	reopened := s.fact(set, reopeningEvent, false)
	complete := s.Choice(communityCenterComplete, Opaque, booleans, reopened.Values[reopened.initial])
	addTie(complete.Is("true").Or(reopened.Is("false")), complete, reopened)
	return complete.Is("true")
}

// JojaMartComplete holds once a Joja member has bought every upgrade.
func (s *Space) JojaMartComplete() Guard { return s.Flag(jojaMartComplete, Opaque) }

// FarmhouseUpgrade is the number of times that the house was upgraded.
func (s *Space) FarmhouseUpgrade() *Variable {
	return s.Choice("FarmhouseUpgrade", Progress, numbers(0, 3), "0")
}

// PlayerGender is Male or Female.
func (s *Space) PlayerGender() *Variable {
	return s.Choice("PlayerGender", Free, []string{"Male", "Female"}, "Male")
}

// IsFestival reports whether an ordinary festival has this name, ignoring case.
func (s *Space) IsFestival(name string) bool {
	return indexFold(slices.Collect(maps.Values(s.options.Festivals)), name) >= 0
}
