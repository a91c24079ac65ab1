package report

import (
	"encoding/json"
	"fmt"
	"slices"

	"schedlint/internal/result"
)

// table lists each distinct item once, so that the page can refer to it by index.
// A big expansion has half a million calendar days, but only a few thousand different ones.
type table[Item any] struct {
	items []Item
	index map[string]int
}

func (t *table[Item]) add(identity string, item Item) int {
	i, ok := t.index[identity]
	if !ok {
		if t.index == nil {
			t.index = map[string]int{}
		}
		i = len(t.items)
		t.items, t.index[identity] = append(t.items, item), i
	}
	return i
}

// share adds an item that holds no pointer.
func (t *table[Item]) share(item Item) int { return t.add(fmt.Sprintf("%#v", item), item) }

// MarshalJSON writes the list.
func (t *table[Item]) MarshalJSON() ([]byte, error) {
	return json.Marshal(append([]Item{}, t.items...))
}

// once makes a conversion run only once for each value.
func once[From comparable](convert func(From) int) func(From) int {
	done := map[From]int{}
	return func(from From) int {
		index, ok := done[from]
		if !ok {
			index = convert(from)
			done[from] = index
		}
		return index
	}
}

// pageCalendars is the calendars, and the tables that they index.
type pageCalendars struct {
	Calendars []pageCalendar      `json:"calendars"`
	Seasons   *table[[]int]       `json:"seasons"`
	Days      *table[pageDay]     `json:"days"`
	Plans     *table[pagePlan]    `json:"plans"`
	Stops     *table[pageStop]    `json:"stops"`
	Legs      *table[pageLeg]     `json:"legs"`
	Drawings  *table[pageDrawing] `json:"drawings"`
	Phrases   *table[string]      `json:"phrases"`
}

type pageCalendar struct {
	NPC   string     `json:"npc"`
	Asset string     `json:"asset"`
	Years []pageYear `json:"years"`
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
	// Each alternative is a plan, a phrase that says when, and then its findings.
	Alternatives [][]int `json:"alternatives"`
}

type pagePlan struct {
	Keys    []pageKeyUse `json:"keys"`
	Label   string       `json:"label,omitempty"`
	Outcome int          `json:"outcome,omitempty"`
	Failed  bool         `json:"failed,omitempty"`
	Stops   []int        `json:"stops"`
}

type pageKeyUse struct {
	Key   string    `json:"key"`
	Via   int       `json:"via,omitempty"`
	Pack  int       `json:"pack"`
	Place pagePlace `json:"place"`
}

type pageStop struct {
	Time     int    `json:"time"`
	Location int    `json:"location"`
	Tile     [2]int `json:"tile"`
	Details  []int  `json:"details"`
	Line     int    `json:"line,omitempty"`
	Trouble  int    `json:"trouble,omitempty"`
	Legs     []int  `json:"legs"`
}

type pageLeg struct {
	Drawing int    `json:"drawing"`
	From    [2]int `json:"from"`
	To      [2]int `json:"to"`
	Moves   string `json:"moves"`
	Blocked bool   `json:"blocked,omitempty"`
}

type pageDrawing struct {
	Location string `json:"location"`
	Width    int    `json:"width"`
	Cells    string `json:"cells"`
}

func newPageCalendars() pageCalendars {
	c := pageCalendars{
		Seasons: &table[[]int]{}, Days: &table[pageDay]{}, Plans: &table[pagePlan]{}, Stops: &table[pageStop]{},
		Legs: &table[pageLeg]{}, Drawings: &table[pageDrawing]{}, Phrases: &table[string]{},
	}
	c.phrase("") // so that index 0 is no text
	return c
}

func (c *pageCalendars) phrase(text string) int { return c.Phrases.add(text, text) }

func (p *page) addCalendars(r *result.Result) {
	findings := map[result.Cause][]int{}
	for i := range r.Findings {
		cause := result.Cause{Rule: r.Findings[i].Rule, Span: r.Findings[i].Span}
		findings[cause] = append(findings[cause], i)
	}
	drawing := once(func(d *result.Drawing) int {
		return p.Drawings.share(pageDrawing{d.Location, d.Width, runLengths(d.Cells)})
	})
	leg := once(func(l *result.Leg) int {
		return p.Legs.share(pageLeg{drawing(l.Drawing), [2]int{l.From.X, l.From.Y}, [2]int{l.To.X, l.To.Y}, runLengths(l.Moves), l.Blocked})
	})
	plan := once(func(plan *result.Plan) int { return p.plan(plan, leg) })
	day := once(func(day *result.Day) int {
		return p.Days.share(pageDay{p.phrase(day.Note), Each(day.Alternatives, func(a result.Alternative) []int {
			var shown []int
			for _, cause := range a.Causes {
				shown = append(shown, findings[cause]...)
			}
			slices.Sort(shown)
			return append([]int{plan(a.Plan), p.phrase(a.When)}, slices.Compact(shown)...)
		})})
	})
	season := once(func(days [result.DaysInYear / 4]*result.Day) int { return p.Seasons.share(Each(days[:], day)) })

	p.Calendars = Each(r.Calendars, func(calendar result.Calendar) pageCalendar {
		out := pageCalendar{NPC: calendar.NPC, Asset: calendar.Asset}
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

func (p *page) plan(plan *result.Plan, leg func(*result.Leg) int) int {
	keys := Each(plan.Keys, func(use result.KeyUse) pageKeyUse {
		return pageKeyUse{use.Key, p.phrase(use.Via), p.pack(use.Pack), p.place(use.Span)}
	})
	stops := Each(plan.Stops, func(s result.Stop) int {
		return p.Stops.share(pageStop{
			s.Time, p.phrase(s.Location), [2]int{s.Tile.X, s.Tile.Y}, Each(s.Details, p.phrase),
			p.phrase(shorten(s.Line, pageValue)), p.phrase(s.Trouble), Each(s.Legs, leg),
		})
	})
	return p.Plans.share(pagePlan{keys, plan.Label, p.phrase(plan.Outcome), plan.Failed, stops})
}
