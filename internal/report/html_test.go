package report

import (
	"image"
	"strings"
	"testing"

	"schedlint/internal/result"
)

// withCalendar gives the first NPC a year: usual every day, but for Tuesdays, rain, marriage and six hearts.
func withCalendar(r *result.Result, text string) *result.Result {
	fault := r.Findings[0]
	room := &result.Drawing{Location: text, Width: 5, Cells: "..#??" + "=.#??" + "o*#~?"}
	plan := func(key string, stops ...result.Stop) *result.Plan {
		return &result.Plan{Keys: []result.KeyUse{{Key: key, Pack: fault.Pack, Span: fault.Span}}, Stops: stops}
	}
	only := func(plan *result.Plan) *result.Day {
		return &result.Day{Alternatives: []result.Alternative{{Plan: plan}}}
	}
	usual := only(plan(text, result.Stop{
		Time: 900, Location: text, Tile: image.Pt(1, 1), Details: []string{text}, Line: []string{text},
		Legs: []*result.Leg{{Drawing: room, To: image.Pt(1, 1), Moves: "RD"}},
	}))
	walled := plan("Tue", result.Stop{
		Time: 1030, Location: text, Tile: image.Pt(4, 0), Trouble: text,
		Legs: []*result.Leg{{Drawing: room, To: image.Pt(4, 0), Blocked: true}},
	})
	tuesday := &result.Day{Note: text, Alternatives: []result.Alternative{
		{When: "before the event", Plan: plan("Tue")},
		{When: text, Plan: walled, Causes: []result.Cause{{Rule: fault.Rule, Span: fault.Span}, {Rule: "accepted-since"}}},
	}}
	rain, friendly, home := only(plan("rain")), only(plan("Mon_6")), only(&result.Plan{Label: "home", Outcome: text})

	calendar := result.Calendar{NPC: fault.NPC, Asset: fault.Asset}
	for _, weather := range []string{"sun", "rain"} {
		for _, married := range []bool{false, true} {
			for hearts := range 15 {
				year := result.Year{Weather: weather, Married: married, Hearts: hearts}
				for date := range year.Days {
					switch {
					case married:
						year.Days[date] = home
					case weather == "rain":
						year.Days[date] = rain
					case date%7 == 1 && date >= 28:
						year.Days[date] = tuesday
					case date%7 == 0 && hearts >= 6:
						year.Days[date] = friendly
					default:
						year.Days[date] = usual
					}
				}
				calendar.Years = append(calendar.Years, year)
			}
		}
	}
	r.Calendars = []result.Calendar{calendar}
	return r
}

func TestPageListsEachDistinctThingOnce(t *testing.T) {
	p := newPageData(withCalendar(sample(), "spring"))
	if years, days := len(p.Calendars[0].Years), len(p.Days.items); years != 5 || days != 5 || len(p.Drawings.items) != 1 {
		t.Errorf("%d years, %d days, drawings %v", years, days, p.Drawings.items)
	}
	if got := runLengths("UUUUUUUUUUULRR"); got != "11UL2R" {
		t.Errorf("got %s", got)
	}
}

func TestPackTextCannotLeaveThePagesData(t *testing.T) {
	page := render(t, HTML, withCalendar(hostile(), hostileText+"{{script}}"), Options{})
	if strings.Contains(page, "<img") || strings.Contains(page, "<!--") || strings.Count(page, "</script>") != 2 || strings.Count(page, "function followAddress") != 1 {
		t.Error("pack text became markup")
	}
}
