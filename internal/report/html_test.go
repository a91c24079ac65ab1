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
	room := &result.Drawing{Location: text, Width: 5, Cells: "..#??" + "=.#??" + "+*#~?"}
	plan := func(key string, stops ...result.Stop) *result.Plan {
		return &result.Plan{Keys: []result.KeyUse{{Key: key, Pack: fault.Pack, Span: fault.Span}}, Stops: stops}
	}
	only := func(plan *result.Plan) *result.Day {
		return &result.Day{Alternatives: []result.Alternative{{Plan: plan}}}
	}
	usual := only(plan(text, result.Stop{
		Time: 900, Location: text, Tile: image.Pt(1, 1), Details: []string{text}, Line: text,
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
	p := newPage(withCalendar(sample(), "spring"))
	if years, days := len(p.Calendars[0].Years), len(p.Days.items); years != 5 || days != 5 || len(p.Drawings.items) != 1 {
		t.Errorf("%d years, %d days, drawings %v", years, days, p.Drawings.items)
	}
	if got := runLengths("UUUUUUUUUUULRR"); got != "11UL2R" {
		t.Errorf("got %s", got)
	}
}

func TestPackTextCannotLeaveThePagesData(t *testing.T) {
	page := render(t, HTML, withCalendar(hostile(), hostileText+"{{script}}"), Options{})
	if strings.Contains(page, "<img") || strings.Contains(page, "<!--") || strings.Count(page, "</script>") != 2 || strings.Count(page, "use strict") != 1 {
		t.Error("pack text became markup")
	}
}

func TestPageInABrowser(t *testing.T) {
	chromium := startBrowser(t)
	for _, test := range []struct {
		name string
		run  func(*browser)
	}{
		{"filters", testFilters}, {"calendar", testCalendar}, {"walk", testWalk}, {"writes", testWrites},
		{"hostile", testHostile}, {"empty", testEmpty}, {"narrow and dark", testNarrowAndDark},
	} {
		t.Run(test.name, func(t *testing.T) { test.run(chromium.in(t)) })
	}
}

func testFilters(b *browser) {
	const shown = `$$(".finding .rule").map((node) => node.textContent)`
	b.open(sample())
	b.expect(shown, "missing-goto-target,unknown-location,conflict-same-key")
	b.expect(`$("mark").textContent`, "Teu")
	b.expect(`$("#unverified .keys").textContent`, "Cliff Lighthouse ")
	b.run(`named(".segments button", "2 errors").click()`)
	b.expect(shown, "missing-goto-target,unknown-location")
	b.run(`enter("#filter-text", "SUMMER teu")`)
	b.expect(shown, "missing-goto-target")
	b.run(`enter("#filter-mod", "1")`)
	b.expect(`$("#findings").textContent`, "No finding matches these filters.")
	b.run(`enter("#filter-text", ""), named(".segments button", "All").click()`)
	b.expect(shown, "conflict-same-key")

	many := sample()
	for range 150 {
		many.Findings = append(many.Findings, many.Findings[2])
		many.Findings[len(many.Findings)-1].NPC = "Sam"
	}
	b.open(many)
	b.run(`enter("#filter-npc", "Sam")`)
	b.expect(`[$$(".finding").length, $(".status").textContent]`, "100,Showing 150 of 153")
	b.run(`$(".more").click()`)
	b.expect(`[$$(".finding").length, $(".more").hidden]`, "150,true")
}

func testCalendar(b *browser) {
	const firstDay = `$(".day .day-key").textContent`
	b.open(withCalendar(sample(), "spring"))
	b.run(`named("#tabs a", "Calendars").click()`)
	b.expect(`[$$(".day").length, $$(".day .sign.error").length]`, "112,12")
	b.expect(`$$(".day")[29].title`, "Summer 2: Tue, from Wren, 1 alternative, error")
	b.expect(`$(".timeline .time").textContent`, "9:00")
	b.run(`enter(".hearts input", "5")`)
	b.expect(firstDay, "spring")
	b.run(`enter(".hearts input", "6")`)
	b.expect(firstDay, "Mon_6")

	b.run(`$(".day").focus()`)
	b.press("PageDown")
	b.press("ArrowRight")
	b.expect(`$(".day-panel h3").textContent`, "Summer 2 Tuesday")
	b.expect(`[$$(".alternatives button").length, $$(".day-finding").length]`, "2,0")
	b.run(`$$(".alternatives button")[1].click()`)
	b.expect(`[$(".timeline .time").textContent, $$(".day-finding").length]`, "10:30,1")

	b.run(`named(".segments button", "Rain").click()`)
	b.expect(firstDay, "rain")
	b.run(`named(".segments button", "Married").click()`)
	b.expect(firstDay, "home")
}

func testWalk(b *browser) {
	b.open(withCalendar(sample(), "spring"))
	b.expect(`$$(".onward").length`, "1")
	b.run(`$(".onward").click()`)
	b.expect(`[$(".day-panel h3").textContent, $("canvas").ariaLabel]`, "Summer 2 Tuesday,spring: No path from 0, 0 to 4, 0.")
	// The drawing has a margin of two tiles, and is nine tiles wide.
	colourOfTile := `((x, y) => { const scale = $("canvas").width / 9;
		const pixel = $("canvas").getContext("2d").getImageData((x + 2.5) * scale, (y + 2.5) * scale, 1, 1).data;
		return "#" + [...pixel.slice(0, 3)].map((part) => part.toString(16).padStart(2, "0")).join(""); })`
	b.expect(colourOfTile+`(2, 2)`, b.run(`getComputedStyle($("html")).getPropertyValue("--map-wall")`))
	b.run(`$(".day-finding").click()`)
	b.expect(`$$(".finding").length`, "1")

	accepted := withCalendar(sample(), "spring")
	accepted.Findings = nil
	b.open(accepted)
	b.run(`named("#tabs a", "Calendars").click()`)
	b.run(`$$(".day")[29].click(), $$(".alternatives button")[1].click()`)
	b.expect(`[$$(".sign").length, $(".trouble").textContent.includes("not reported")]`, "0,true")
}

func testWrites(b *browser) {
	b.open(sample())
	b.run(`named("#tabs a", "Changes").click()`)
	b.expect(`$$(".glance td").map((node) => node.textContent.trim())`, "Wren,Wed,spring,Sun rain")
	b.run(`$(".glance a").click()`)
	b.expect(`[...named(".entry", "Wed").querySelectorAll(".badge, .chip, strong")].map((node) => node.textContent)`,
		"sometimes loses,Wren,wins,Rival,Season is fall")
	b.run(`named("#tabs a", "Mods").click()`)
	b.expect(`$$(".grid td").map((node) => node.textContent)`, "Wren,,1 warning,Rival,1 warning,")
}

// everyView shows each tab with all of its parts unfolded.
func everyView(b *browser, check func()) {
	for _, view := range []string{"view=findings", "view=npc", "view=npc&finding=0", "view=changes", "view=mods"} {
		b.run(`location.hash = "` + view + `"`)
		b.run(`$$("details").forEach((node) => { node.open = true; })`)
		check()
	}
}

func testHostile(b *browser) {
	b.open(withCalendar(hostile(), hostileText))
	everyView(b, func() {
		b.expect(`[$$("img").length, $$("script").length, $("main").textContent.includes("<img src=x onerror=alert(1)></script>")]`, "0,2,true")
		b.expect(`$("body > main").textContent.includes("\u202e")`, "false")
	})
}

func testEmpty(b *browser) {
	b.open(&result.Result{})
	b.expect(`[$("h1").textContent, $("main h2").textContent]`, "No problems found.,Nothing to fix")
	everyView(b, func() { b.expect(`$("main").textContent.length > 20`, "true") })
}

func testNarrowAndDark(b *browser) {
	b.call("Emulation.setDeviceMetricsOverride", params{"width": 360, "height": 700, "deviceScaleFactor": 1, "mobile": false})
	b.call("Emulation.setEmulatedMedia", params{"features": []params{{"name": "prefers-color-scheme", "value": "dark"}}})
	b.open(withCalendar(sample(), "a_long_key_that_no_cell_can_hold"))
	everyView(b, func() { b.expect(`$("html").scrollWidth <= $("html").clientWidth`, "true") })
	const scheme = `getComputedStyle($("html")).colorScheme`
	b.expect(scheme, "dark")
	b.run(`$("#theme").click()`)
	b.expect(scheme, "light")
}
