package report

import (
	"slices"

	"schedlint/internal/result"
)

// pageCalendars is the calendars, and the tables that they index.
type pageCalendars struct {
	Calendars []pageCalendar  `json:"calendars"`
	Seasons   table[[]int]    `json:"seasons"`
	Days      table[pageDay]  `json:"days"`
	Plans     table[pagePlan] `json:"plans"`
	Stops     table[pageStop] `json:"stops"`
	Legs      table[pageLeg]  `json:"legs"`
}

type pageCalendar struct {
	NPC       string     `json:"npc"`
	Asset     string     `json:"asset"`
	Untouched bool       `json:"untouched,omitempty"`
	Years     []pageYear `json:"years"`
}

// pageYear serves a range of heart levels.
type pageYear struct {
	Weather string `json:"weather"`
	Married bool   `json:"married"`
	Hearts  [2]int `json:"hearts"`
	Seasons [4]int `json:"seasons"`
}

type pageDay struct {
	Note int `json:"note,omitempty"`
	Only int `json:"only,omitempty"`
	// Each alternative is a plan, the phrases that say when in short and in full, and then its findings.
	Alternatives [][]int `json:"alternatives"`
}

type pagePlan struct {
	Keys    []pageKeyUse `json:"keys"`
	Label   string       `json:"label,omitempty"`
	Outcome int          `json:"outcome,omitempty"`
	Failed  bool         `json:"failed,omitempty"`
	Unknown bool         `json:"unknown,omitempty"`
	Stops   []int        `json:"stops"`
}

type pageKeyUse struct {
	Key   string    `json:"key"`
	Via   int       `json:"via,omitempty"`
	Pack  int       `json:"pack"`
	Place pagePlace `json:"place"`
}

type pageStop struct {
	Time     int      `json:"time"`
	Arrives  int      `json:"arrives,omitempty"`
	Location int      `json:"location"`
	Tile     pageTile `json:"tile"`
	Facing   int      `json:"facing"`
	Details  []int    `json:"details"`
	Line     []int    `json:"line,omitempty"`
	Trouble  int      `json:"trouble,omitempty"`
	Findings []int    `json:"findings,omitempty"`
	Legs     []int    `json:"legs"`
}

type pageLeg struct {
	Drawing int      `json:"drawing"`
	From    pageTile `json:"from"`
	To      pageTile `json:"to"`
	Moves   string   `json:"moves"`
	Blocked bool     `json:"blocked,omitempty"`
}

func (p *pageData) addCalendars(r *result.Result) {
	findings := map[result.Cause][]int{}
	for i := range r.Findings {
		cause := result.Cause{Rule: r.Findings[i].Rule, Span: r.Findings[i].Span}
		findings[cause] = append(findings[cause], i)
	}
	indexes := func(causes []result.Cause) (shown []int) {
		for _, cause := range causes {
			shown = append(shown, findings[cause]...)
		}
		slices.Sort(shown)
		return slices.Compact(shown)
	}
	leg := once(func(l *result.Leg) int {
		return p.Legs.share(pageLeg{p.drawing(l.Drawing), newPageTile(l.From), newPageTile(l.To), runLengths(l.Moves), l.Blocked})
	})
	line := func(box string) int { return p.phrase(shorten(box, pageValue)) }
	stop := func(s result.Stop) int {
		return p.Stops.share(pageStop{
			s.Time, s.Arrives, p.phrase(s.Location), newPageTile(s.Tile), s.Facing, Each(s.Details, p.phrase),
			Each(s.Line, line), p.phrase(s.Trouble), indexes(s.Causes), Each(s.Legs, leg),
		})
	}
	plan := once(func(plan *result.Plan) int {
		return p.Plans.share(pagePlan{Each(plan.Keys, p.keyUse), plan.Label, p.phrase(plan.Outcome), plan.Failed, plan.Unknown, Each(plan.Stops, stop)})
	})
	day := once(func(day *result.Day) int {
		return p.Days.share(pageDay{p.phrase(day.Note), p.phrase(day.Only), Each(day.Alternatives, func(a result.Alternative) []int {
			return append([]int{plan(a.Plan), p.phrase(a.When), p.phrase(a.InFull)}, indexes(a.Causes)...)
		})})
	})
	season := once(func(days [result.DaysInYear / 4]*result.Day) int { return p.Seasons.share(Each(days[:], day)) })

	p.Calendars = Each(r.Calendars, func(calendar result.Calendar) pageCalendar {
		out := pageCalendar{NPC: calendar.NPC, Asset: calendar.Asset, Untouched: calendar.Untouched}
		for _, year := range calendar.Years {
			next := pageYear{Weather: year.Weather, Married: year.Married, Hearts: [2]int{year.Hearts, year.Hearts}}
			for i, days := range slices.Collect(slices.Chunk(year.Days[:], result.DaysInYear/4)) {
				next.Seasons[i] = season([result.DaysInYear / 4]*result.Day(days))
			}
			out.Years = appendYear(out.Years, next)
		}
		return out
	})
}

// appendYear widens the last year if the next differs from it only by one more heart.
func appendYear(years []pageYear, next pageYear) []pageYear {
	if len(years) > 0 {
		last := &years[len(years)-1]
		if last.Weather == next.Weather && last.Married == next.Married && last.Seasons == next.Seasons && last.Hearts[1]+1 == next.Hearts[0] {
			last.Hearts[1]++
			return years
		}
	}
	return append(years, next)
}

func (p *pageData) keyUse(use result.KeyUse) pageKeyUse {
	return pageKeyUse{use.Key, p.phrase(use.Via), p.packs.holding(use.Pack, use.Span), p.place(use.Span)}
}
