package browser

import (
	"slices"
	"testing"

	"github.com/chromedp/chromedp/kb"

	"schedlint/internal/engine"
	"schedlint/internal/result/diag"
	"schedlint/internal/testing/packtest"
)

func TestSwitchesAndKeysMoveThroughTheYear(t *testing.T) {
	const firstDay = `$(".day .day-key").textContent`
	b := openReport(t, "view=npc", wren(`"spring": "900 Town 40 66", "rain": "900 Town 41 66", "Mon_6": "900 Town 42 66",
		"marriage_Mon": "900 Town 43 66", "summer_Tue": "1030 Town 44 66"`,
		packtest.Edit(wrens, `"summer_Tue": "GOTO nowhere"`, packtest.When(`"HasSeenEvent": "7"`))))
	b.expect(`[$$(".day").length, $$(".day")[29].title]`, "112,Summer 2: summer_Tue, from Wren, 1 alternative, error")
	b.run(`enter("Hearts", 5)`)
	b.expect(firstDay, "spring")
	b.run(`enter("Hearts", 6)`)
	b.expect(firstDay, "Mon_6")

	b.run(`$(".day").focus()`)
	b.press(kb.PageDown + kb.ArrowRight)
	b.expect(`[$(".day-text h3").textContent, texts(".timeline .time"), $$(".day-finding").length]`, "Summer 2 Tuesday,Start,10:30,0")
	b.click(".alternatives button", "After event 7")
	b.expect(`[texts(".timeline .time"), $$(".day-finding").length]`, "Start,9:00,1")

	b.click(".segments button", "Married")
	b.expect(firstDay, "marriage_Mon")
	b.click(".elsewhere", "under other switches")
	b.expect(`[$(".day-text h3").textContent, $$(".day-finding").length]`, "Summer 2 Tuesday,1")
}

func TestTheTimelineHasEveryLineWithoutCodes(t *testing.T) {
	b := openReport(t, "view=npc", wren(`"spring": "900 Town 40 66 2 \"Strings\\schedules\\Wren:hi\"/1000 Town 41 66 2 hop"`,
		packtest.Edit("Data/animationDescriptions", `"hop": "1/2/3/Strings\\schedules\\Wren:hop"`),
		packtest.Edit(wrensLines, `"hi": "Hello, @!$h#$b#How is %farm Farm?$7", "hop": "Hop.$0"`)))
	b.expect(`texts(".timeline q").join("|")`, "Hello, [player]!|How is [farm] Farm?|Hop.")
}

func TestLeoHasOneCalendarAtATime(t *testing.T) {
	b := openReport(t, "view=npc&day=fall-2", mod("A",
		packtest.Edit("Characters/schedules/Leo", `"fall_2": "900 IslandHut 7 8"`), packtest.Edit("Characters/schedules/LeoMainland", `"fall_2": "1000 Town 40 66"`)))
	const day = `[$$(".year").length, $(".day-text h3").textContent, texts(".timeline .time").at(-1)]`
	b.expect(day, "1,Fall 2 Tuesday,9:00")
	b.click(".segments button", "LeoMainland")
	b.expect(day, "1,Fall 2 Tuesday,10:00")
}

func TestLinesBelongToTheNPCWhoSaysThem(t *testing.T) {
	b := openReport(t, "view=npc", mod("A", packtest.NPC("MarlonFay"), packtest.Load("Strings/schedules/Marlon", "blank.json"),
		packtest.Edit("Strings/schedules/Marlon", `"hi": "Hello."`),
		packtest.Edit("Characters/schedules/MarlonFay", `"spring": "900 Town 40 66 2 \"Strings\\schedules\\Marlon:hi\""`)))
	b.expect(`[texts(".npc-list a > :first-child"), texts(".asset h3")]`, "MarlonFay,Characters/schedules/MarlonFay,Strings/schedules/Marlon")
}

func TestAnAlternativeIsNamedByWhatSetsItApart(t *testing.T) {
	after := func(event, x string) string {
		return packtest.Edit(wrens, `"spring": "900 Town `+x+` 66"`, packtest.When(`"HasSeenEvent": "`+event+`"`))
	}
	b := openReport(t, "view=npc", wren(`"spring": "900 Town 40 66"`, after("1", "41"), after("2", "42"), after("3", "43")))
	b.expect(`texts(".alternatives strong").sort().join("|")`, "After event 1|After event 2|After event 3|By default")
	b.click(".alternatives button", "After event 2")
	b.expect(`$$(".in-full").filter((node) => node.offsetHeight).map((node) => node.textContent)`, "In full: after event 2, before event 3")
}

func TestNoKeyBreaksInTheMiddleOfAWord(t *testing.T) {
	b := openReport(t, "view=npc", wren(`"spring": "900 Town 40 66", "summer": "900 Town 41 66", "summer_Wed": "900 Town 42 66"`))
	b.expect(`texts(".season:nth-child(2) .day-key span").slice(0, 4)`, "summer,summer,summer,_Wed")
	b.expect(`$$(".day-key span:not(.flag)").every((word) => word.offsetHeight < 14 && word.scrollWidth <= word.clientWidth)`, "true")
}

func TestNoPathIsRedOnlyWhereAFindingSaysSo(t *testing.T) {
	const stops = `$$(".stop").map((stop) => ["error", "unreported"].find((tone) => stop.classList.contains(tone)) ?? "fine")`
	b := newTab(t)
	checked := b.check(files(wren(`"spring": "900 Saloon 71 21/1200 Town 40 66", "Tue": "900 Saloon 72 22 2 unknown_hop"`)), engine.Options{})
	b.show(checked, "view=findings&text=71")
	b.click(".finding .onward", "See that day")
	b.expect(stops, "fine,error,unreported")
	b.expect(`[$("canvas").ariaLabel, $$(".caption .error").length]`, "Saloon: No path from 14, 24 to 71, 21.,1")

	// With the walks' findings gone, another finding at the same stop must not turn it red.
	checked.Findings = slices.DeleteFunc(checked.Findings, func(f diag.Finding) bool { return f.Rule != "unknown-animation" })
	b.show(checked, "view=npc&day=spring-2")
	b.expect(stops+`.concat($$(".day-finding").length, $$(".caption .error").length)`, "fine,unreported,1,0")
	b.expect(`$("canvas").clientWidth > 600`, "true")
}
