// Package calendar works out what the HTML page shows of each NPC: the year under each setting of its
// switches, each day's alternatives and timeline, and the drawings of the walks, locations and festivals.
package calendar

import (
	"slices"
	"strconv"
	"strings"

	"schedlint/internal/format/source"
	"schedlint/internal/model/festivals"
	"schedlint/internal/model/gamemap"
	"schedlint/internal/model/merge"
	"schedlint/internal/model/npcs"
	"schedlint/internal/model/state"
	"schedlint/internal/result"
)

// Mark is the states in which a finding shows, for one key of one asset.
type Mark struct {
	result.Cause
	Guard           state.Guard
	NPC, Asset, Key string
	// Places are the texts that the finding points at.
	Places []source.Span
	// Serious is set for an error or a warning.
	Serious bool
}

// Build adds to a result the calendars of the changed NPCs and of the villagers around them, sorted by name, and the maps.
func Build(out *result.Result, cast *npcs.Cast, focus *npcs.Focus, changed []*npcs.NPC, maps *gamemap.Maps, held *festivals.Festivals, marks []Mark) {
	places := placesOf(cast, maps)
	drawings := newDrawings(findEntrances(places))
	possible := datesByWeather(cast.World.Space)
	var calendars []result.Calendar
	for _, npc := range focus.Among(changed) {
		calendars = append(calendars, newBuilder(npc, maps, drawings, possible, marks).calendar())
	}
	for _, npc := range focus.Among(untouchedVillagers(cast, changed)) {
		calendar := newBuilder(npc, maps, drawings, possible, nil).calendar()
		calendar.Untouched = true
		calendars = append(calendars, calendar)
	}
	slices.SortStableFunc(calendars, func(a, b result.Calendar) int { return strings.Compare(a.NPC, b.NPC) })
	dates := openDates(cast.World.Space)
	locations := make([]result.Location, len(places))
	for i, place := range places {
		locations[i] = place.year(cast.World.Space, dates, drawings)
	}
	out.Calendars, out.Locations, out.Festivals = calendars, locations, festivalsOf(cast.World.Space, held, drawings)
}

// untouchedVillagers lists those whose scripts are the game's own, where that text is at hand.
func untouchedVillagers(cast *npcs.Cast, changed []*npcs.NPC) (villagers []*npcs.NPC) {
	for _, name := range cast.ScheduleNames() {
		asset := cast.World.Asset(merge.SchedulesFolder + name)
		hasText := slices.ContainsFunc(asset.Entries, func(e *merge.Entry) bool { return len(e.Variants) > 0 && e.Variants[0].Hidden == nil })
		if hasText && !asset.Touched() && !slices.Contains(changed, cast.NPC(name)) {
			villagers = append(villagers, cast.NPC(name))
		}
	}
	return villagers
}

// A builder makes one NPC's calendar.
type builder struct {
	npc      *npcs.NPC
	space    *state.Space
	hearts   *state.Variable
	maps     *gamemap.Maps
	drawings *drawings
	possible weatherDates

	// open lists the heart levels that --set leaves open, as indexes.
	open []int
	// marriages lists the positions of that switch.
	marriages []bool
	// whole is the NPC's kinds of day and marks before any switch is set.
	whole   *subset
	plans   map[string]*result.Plan
	days    map[string]*result.Day
	subsets map[string]*subset
	ids     map[state.Guard]int
	givens  map[given]state.Guard
	noted   map[notedDay]*result.Day
	// lineAssets holds the assets of the lines met so far.
	lineAssets []string
	// varies says on which of the switches a guard depends.
	varies map[state.Guard]dependence
}

func newBuilder(npc *npcs.NPC, maps *gamemap.Maps, drawings *drawings, possible weatherDates, marks []Mark) *builder {
	space := npc.Cast.World.Space
	b := &builder{
		npc: npc, space: space, hearts: space.Hearts(npc.Name), maps: maps, drawings: drawings, possible: possible,
		plans: map[string]*result.Plan{}, days: map[string]*result.Day{}, subsets: map[string]*subset{},
		ids: map[state.Guard]int{}, givens: map[given]state.Guard{}, varies: map[state.Guard]dependence{},
		noted: map[notedDay]*result.Day{},
	}
	for hearts := range b.hearts.Values {
		if b.hearts.At(hearts).Possible() {
			b.open = append(b.open, hearts)
		}
	}
	b.marriages = b.possibleMarriages()
	dayKinds := b.dayKinds()
	b.whole = &subset{active: space.InTheMorning(npc.Active), dayKinds: dayKinds, marks: b.place(marks, dayKinds)}
	return b
}

// A weather is one position of that switch.
type weather struct {
	value, label string
	// like is the weather that it is only offered beside if it makes a difference.
	like string
}

var weathers = []weather{
	{"Sun", "sun", ""}, {"Rain", "rain", ""},
	{"Storm", "storm", "Rain"}, {"GreenRain", "green rain", "Rain"}, {"Snow", "snow", "Sun"}, {"Wind", "wind", "Sun"},
}

// weatherDates says on which dates each weather can be.
type weatherDates map[string]*[result.DaysInYear]bool

func datesByWeather(space *state.Space) weatherDates {
	possible := weatherDates{}
	for _, w := range weathers {
		possible[w.value] = &[result.DaysInYear]bool{}
		for date := range result.DaysInYear {
			possible[w.value][date] = space.OnDate(seasonAndDay(date)).Overlaps(space.Weather.Is(w.value))
		}
	}
	return possible
}

func seasonAndDay(date int) (season string, day int) {
	return state.Seasons[date/state.DaysInSeason], date%state.DaysInSeason + 1
}

// onDate gives the values of the season and the day.
func onDate(space *state.Space, date int) state.Assignment {
	_, day := seasonAndDay(date)
	return state.Assignment{space.Season: date / state.DaysInSeason, space.Day: slices.Index(space.Day.Values, strconv.Itoa(day))}
}

// heartLevels is one date's days, for each open heart level.
type heartLevels []*result.Day

// dates is a year in one weather. A date on which that weather cannot be is nil.
type dates [result.DaysInYear]heartLevels

func (b *builder) calendar() result.Calendar {
	calendar := result.Calendar{NPC: b.npc.Name, Asset: b.npc.Asset.Name}
	years := make([]map[string]*dates, len(b.marriages))
	for i, married := range b.marriages {
		years[i] = map[string]*dates{}
		for _, w := range weathers {
			years[i][w.value] = b.dates(w.value, married)
		}
	}
	for _, w := range weathers {
		if !slices.ContainsFunc(years, w.mattersIn) {
			continue
		}
		for i, married := range b.marriages {
			calendar.Years = append(calendar.Years, b.years(years[i], w, married)...)
		}
	}
	calendar.LineAssets = b.lineAssets
	return calendar
}

// mattersIn leaves out a date that can only be stormy, which is shown under every weather.
func (w weather) mattersIn(years map[string]*dates) bool {
	usual := years[w.like]
	standsAlone := usual == nil || !slices.ContainsFunc(usual[:], func(levels heartLevels) bool { return levels != nil })
	for date, levels := range years[w.value] {
		if levels != nil && (standsAlone || usual[date] != nil && !slices.Equal(levels, usual[date])) {
			return true
		}
	}
	return false
}

func (b *builder) possibleMarriages() []bool {
	married := b.space.Married(b.npc.Name)
	if married == state.Always || married == state.Never {
		return []bool{married == state.Always}
	}
	canMarry := slices.ContainsFunc(b.npc.Asset.Keys(), func(key string) bool { return strings.HasPrefix(strings.ToLower(key), "marriage") })
	if canMarry || b.npc.Character != nil && !b.npc.Cast.Undatable(b.npc.Name) {
		return []bool{false, true}
	}
	return []bool{false}
}

func (b *builder) dates(weather string, married bool) *dates {
	var year dates
	space := b.space
	weatherIndex := slices.Index(space.Weather.Values, weather)
	for date := range year {
		if !b.possible[weather][date] {
			continue
		}
		switches := onDate(space, date)
		switches[space.Weather] = weatherIndex
		narrowed := b.whole
		for _, v := range []*state.Variable{space.Season, space.Day, space.Weather} {
			narrowed = b.narrow(narrowed, v, switches[v])
		}
		year[date] = b.levels(narrowed, married, switches)
	}
	return &year
}

func (b *builder) levels(narrowed *subset, married bool, switches state.Assignment) heartLevels {
	levels := make(heartLevels, len(b.open))
	var last *optionList
	for i, hearts := range b.open {
		next := b.optionList(b.narrow(narrowed, b.hearts, hearts), friendship{married, b.hearts.Number(hearts) > 0})
		if next == last && !next.readsHearts {
			levels[i] = levels[i-1]
			continue
		}
		switches[b.hearts] = hearts
		levels[i], last = b.day(next, switches), next
	}
	return levels
}

// years fills in the dates on which a weather cannot be.
func (b *builder) years(byWeather map[string]*dates, w weather, married bool) []result.Year {
	years := make([]result.Year, len(b.open))
	for i, hearts := range b.open {
		years[i] = result.Year{Weather: w.label, Married: married, Hearts: b.hearts.Number(hearts)}
	}
	ruledOut := b.onlyPlan(result.Plan{Label: "not set", Outcome: "--set rules this date out."})
	for date := range result.DaysInYear {
		note := ""
		levels := byWeather[w.value][date]
		for _, other := range weathers {
			if levels == nil && byWeather[other.value][date] != nil {
				levels = byWeather[other.value][date]
				note = "This date cannot have " + w.label + ", so it is shown with " + other.label + "."
			}
		}
		for i := range years {
			if years[i].Days[date] = ruledOut; levels != nil {
				years[i].Days[date] = b.withNote(levels[i], note)
			}
		}
	}
	return years
}
