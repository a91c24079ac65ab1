package calendar_test

import (
	"fmt"
	"image"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"schedlint/internal/check"
	"schedlint/internal/game"
	"schedlint/internal/model/merge"
	"schedlint/internal/model/npcs"
	"schedlint/internal/model/state"
	"schedlint/internal/result"
	"schedlint/internal/rules"
	"schedlint/internal/testing/packtest"
	"schedlint/internal/view/summary"
	"schedlint/schedule"
)

const wren = "Characters/schedules/Wren"

func input(t testing.TB, set []string, changes []string) merge.Input {
	t.Helper()
	pins, err := state.ParsePins(set)
	if err != nil {
		t.Fatal(err)
	}
	pack := packtest.Pack{ID: "Test.Wren", Changes: append([]string{packtest.NPC("Wren")}, changes...)}
	return merge.Input{Mods: packtest.Mods(t, pack), Game: game.Builtin(schedule.V16), Pins: pins}
}

func calendarOf(t *testing.T, set []string, changes ...string) result.Calendar {
	t.Helper()
	calendars := summary.Of(rules.Run(check.Input{Input: input(t, set, changes)}), true).Calendars
	return calendars[slices.IndexFunc(calendars, func(c result.Calendar) bool { return c.NPC == "Wren" })]
}

// sunny is a date of the first year listed: single, at no hearts.
func sunny(c result.Calendar, season string, day int) *result.Day {
	return c.Years[0].Days[slices.Index(state.Seasons, season)*state.DaysInSeason+day-1]
}

// spell gives each alternative as "key>key (when) rules".
func spell(day *result.Day) string {
	var all []string
	for _, a := range day.Alternatives {
		text := a.Plan.Label
		for _, use := range a.Plan.Keys[min(1, len(a.Plan.Keys)):] {
			text += ">" + use.Key
		}
		if a.When != "" {
			text += " (" + a.When + ")"
		}
		for _, cause := range a.Causes {
			text += " " + cause.Rule
		}
		all = append(all, text)
	}
	return strings.Join(all, "; ")
}

func expect(t *testing.T, got, want string) {
	t.Helper()
	if got != want {
		t.Errorf("\n got: %s\nwant: %s", got, want)
	}
}

func TestNoDivorceFromAnNPCWhoCannotMarry(t *testing.T) {
	const script = `"spring": "900 Town 40 66 2 \"Strings\\schedules\\Wren:gone\""`
	only := func(set []string, entries string) string {
		return spell(sunny(calendarOf(t, set, packtest.Edit(wren, entries)), "spring", 2))
	}
	expect(t, only(nil, script), "spring missing-dialogue-key")
	expect(t, only([]string{"Relationship:Wren=Divorced"}, script), "spring")
	expect(t, only(nil, script+`, "marriage_Mon": "900 Town 40 66"`),
		"spring (not divorced from Wren) missing-dialogue-key; spring (divorced from Wren)")
}

func TestAlternativesAndMarks(t *testing.T) {
	c := calendarOf(t, nil,
		packtest.Edit(wren, `"spring": "900 Town 40 66", "Tue": "GOTO beach", "Thu": "900 Town 40 66 2 wren_sit"`),
		packtest.Edit(wren, `"beach": "900 Beach 36 14"`, packtest.When(`"Season": "summer"`)),
		packtest.Edit(wren, `"Wed": "1000 Town 41 66"`, packtest.When(`"HasSeenEvent": "7"`)),
		packtest.Edit(merge.AnimationsAsset, `"wren_sit": "1/1/1"`, packtest.When(`"Year": "1"`)))
	expect(t, spell(sunny(c, "spring", 1)), "spring")
	expect(t, spell(sunny(c, "spring", 2)), "Tue>spring missing-goto-target")
	expect(t, spell(sunny(c, "summer", 2)), "Tue>beach")
	expect(t, spell(sunny(c, "fall", 3)), "spring (before event 7); Wed (after event 7)")
	expect(t, spell(sunny(c, "fall", 4)), "Thu (in year 1); Thu (from year 2) unknown-animation")
	expect(t, sunny(c, "summer", 13).Note, "This date cannot have sun, so it is shown with storm.")
}

func TestEveryKeyOfAConflictIsMarkedOnItsOwnDays(t *testing.T) {
	in := input(t, nil, nil)
	in.Mods = packtest.Mods(t,
		packtest.Pack{ID: "A", Changes: []string{packtest.NPC("Wren"), packtest.Edit(wren, `"Mon": "900 Town 40 66", "Tue": "900 Town 40 66", "Wed": "900 Town 40 66"`)}},
		packtest.Pack{ID: "B", Changes: []string{packtest.Edit(wren, `"Mon": "900 Town 41 66", "Tue": "900 Town 41 66", "fall_Wed": "900 Town 41 66"`)}})
	c := summary.Of(rules.Run(check.Input{Input: in}), true).Calendars[0]
	for day, want := range []string{"Mon conflict-same-key", "Tue conflict-same-key", "fall_Wed conflict-hidden-key", "home days-without-key"} {
		expect(t, spell(sunny(c, "fall", day+1)), want)
	}
	expect(t, spell(sunny(c, "winter", 3)), "Wed")
	expect(t, sunny(c, "fall", 1).Alternatives[0].Plan.Keys[0].Pack+sunny(c, "winter", 3).Alternatives[0].Plan.Keys[0].Pack, "BA")
}

func switches(c result.Calendar) string {
	var positions []string
	for _, year := range c.Years {
		positions = append(positions, fmt.Sprint(year.Weather, " ", year.Married))
	}
	return fmt.Sprintf("%d: %s", len(positions), strings.Join(slices.Compact(positions), ", "))
}

func TestSwitchesAreOfferedWhereTheyMatter(t *testing.T) {
	spring := packtest.Edit(wren, `"spring": "900 Town 40 66"`)
	expect(t, switches(calendarOf(t, nil, spring)), "30: sun false, rain false")
	expect(t, switches(calendarOf(t, nil, spring, packtest.Edit(wren, `"marriage_Mon": "900 Town 40 66"`))), "60: sun false, sun true, rain false, rain true")
	expect(t, switches(calendarOf(t, nil, spring, packtest.Edit(wren, `"Mon": "900 Town 41 66"`, packtest.When(`"Weather": "Snow"`)))),
		"45: sun false, rain false, snow false")

	pinned := calendarOf(t, []string{"Season=winter", "Weather=Snow", "Hearts:Wren=4", "Spouse=Wren"}, spring)
	expect(t, switches(pinned), "1: snow true")
	expect(t, fmt.Sprint(pinned.Years[0].Hearts), "4")
	expect(t, spell(sunny(pinned, "fall", 2))+", "+spell(sunny(pinned, "winter", 2)), "not set, home")
}

func TestAnNPCWhoIsNotThereAtFirstStillHasAYear(t *testing.T) {
	c := calendarOf(t, nil, packtest.Edit(wren, `"spring": "900 Town 40 66"`),
		packtest.Edit(merge.CharactersAsset, `"UnlockConditions": "PLAYER_HAS_SEEN_EVENT Any 5"`, `"TargetField": ["Wren"]`),
		packtest.Edit(merge.CharactersAsset, `"Wren": null`, packtest.When(`"Season": "winter"`)))
	expect(t, spell(sunny(c, "fall", 2))+", "+spell(sunny(c, "winter", 2)), "spring, absent")
	expect(t, sunny(c, "fall", 2).Only, "after event 5")
}

func TestTooManyAlternativesAreCounted(t *testing.T) {
	var changes []string
	for i := range 20 {
		changes = append(changes, packtest.Edit(wren, fmt.Sprintf(`"spring": "%d00 Town 40 66"`, i+7), packtest.When(fmt.Sprintf(`"HasSeenEvent": "%d"`, i))))
	}
	day := sunny(calendarOf(t, nil, changes...), "fall", 2)
	expect(t, fmt.Sprint(len(day.Alternatives), " ", day.Note), "16 5 more alternatives are not listed; pin their conditions with --set.")
}

func end(leg *result.Leg) image.Point {
	at := leg.From
	for _, move := range leg.Moves {
		at = at.Add(map[rune]image.Point{'L': {-1, 0}, 'R': {1, 0}, 'U': {0, -1}, 'D': {0, 1}}[move])
	}
	return at
}

func TestTimeline(t *testing.T) {
	c := calendarOf(t, nil,
		packtest.Edit(wren, `"spring": "a1200 Beach 36 14 1 \"Strings\\schedules\\Wren:sea\"/1305 Beach 37 14/1500 Elsewhere 1 1"`),
		packtest.Edit("Strings/schedules/Wren", `"sea": "It is {{Season}}."`))
	stops := sunny(c, "fall", 2).Alternatives[0].Plan.Stops
	beach := stops[1]
	expect(t, fmt.Sprint(stops[0].Time, stops[0].Location, beach.Time < 1200, beach.Details[1:], beach.Line), "0Towntrue [to arrive at 12:00 faces right] [It is fall.]")
	expect(t, sunny(c, "winter", 2).Alternatives[0].Plan.Stops[1].Line[0], "It is winter.")
	for _, leg := range beach.Legs {
		if end(leg) != leg.To || leg.Blocked {
			t.Errorf("the leg in %s ends at %v, not %v", leg.Drawing.Location, end(leg), leg.To)
		}
	}
	expect(t, beach.Legs[1].Drawing.Location+" "+sunny(c, "winter", 15).Alternatives[0].Plan.Stops[1].Legs[1].Drawing.Location, "Beach BeachNightMarket")
	expect(t, stops[2].Trouble, "The clock never starts this stop.")
	expect(t, stops[3].Trouble+stops[3].Details[0], "not a location of the game or the mods given")
}

func TestTheLineShownIsTheOneSaid(t *testing.T) {
	c := calendarOf(t, nil,
		packtest.Edit(wren, `"spring": "900 Town 40 66 2 hop \"Strings\\schedules\\Wren:hi\"/1000 41 66 2 \"Strings\\schedules\\Wren:marriage\""`),
		packtest.Edit(merge.AnimationsAsset, `"hop": "1/2/3/Strings\\schedules\\Wren:own"`),
		packtest.Edit("Strings/schedules/Wren", `"hi": "Hi.", "own": "Hop.", "own_Friendly": "Hop, friend.", "marriage": "Dear."`))
	stops := sunny(c, "spring", 1).Alternatives[0].Plan.Stops
	expect(t, fmt.Sprint(stops[1].Line, stops[2].Line), "[Hop, friend.] []")
}

func TestABlockedWalkShowsWhatIsCutOff(t *testing.T) {
	var wall []string
	for _, at := range []image.Point{{32, 66}, {36, 66}, {34, 64}, {34, 68}, {33, 65}, {35, 65}, {33, 67}, {35, 67}} {
		wall = append(wall, fmt.Sprintf(`{"Position": {"X": %d, "Y": %d}, "Layer": "Back", "SetProperties": {"NoPath": "T"}}`, at.X, at.Y))
	}
	c := calendarOf(t, nil, packtest.Edit(wren, `"spring": "900 Town 34 66"`),
		`{"Action": "EditMap", "Target": "Maps/Town", "When": {"Hearts:Wren": "3"}, "MapTiles": [`+strings.Join(wall, ",")+`]}`)
	for hearts, want := range map[int]string{2: "false ", 3: "true No path in Town.", 4: "false "} {
		stop := c.Years[hearts].Days[1].Alternatives[0].Plan.Stops[1]
		leg := stop.Legs[0]
		expect(t, fmt.Sprint(leg.Blocked, " ", stop.Trouble), want)
		cell := func(x, y int) result.Cell { return leg.Drawing.At(image.Pt(x, y)) }
		if (cell(34, 66) == result.CutOff) != leg.Blocked || (cell(32, 66) == result.Edge) != leg.Blocked || cell(31, 66) == result.CutOff {
			t.Errorf("at %d hearts the tiles are %c %c %c", hearts, cell(31, 66), cell(32, 66), cell(34, 66))
		}
	}
}

// The calendar folds the key order over all states and shares its days. Resolve takes one state at a time.
func TestCalendarAgreesWithResolvingOneState(t *testing.T) {
	random := rand.New(rand.NewPCG(7, 7))
	pick := func(list ...string) string { return list[random.IntN(len(list))] }
	keys := strings.Fields("spring summer Mon Tue fall_Wed Wed_4 winter_Fri_3 9 9_6 rain rain2 GreenRain NightMarket marriage_Mon marriage_fall_9")
	for range 15 {
		changes := []string{packtest.Edit(wren, `"spring": "700 Town 40 66"`)}
		for i := range 14 {
			script := pick("", "", "NOT friendship Wren 5/", "MAIL a/GOTO summer/", "GOTO Tue/") + fmt.Sprintf("%d00 Town 40 66", i+8)
			when := pick(``, ``, `"Season": "fall"`, `"Weather": "Storm"`, `"Hearts:Wren": "2, 7"`, `"HasFlag": "a"`, `"Year": "2"`, `"Spouse": "Wren"`)
			changes = append(changes, packtest.Edit(wren, fmt.Sprintf("%q: %q", pick(keys...), script), packtest.When(when)))
		}
		c := calendarOf(t, nil, changes...)
		for range 20 {
			year, date := c.Years[random.IntN(len(c.Years))], random.IntN(result.DaysInYear)
			day := year.Days[date]
			if strings.Contains(day.Note, "cannot have") {
				continue
			}
			story := pick("", "HasFlag=a", "Year=2", "Rain2=true")
			set := strings.Fields(fmt.Sprintf("Season=%s Day=%d Weather=%s Hearts:Wren=%d %s %s", state.Seasons[date/28], date%28+1,
				strings.ReplaceAll(year.Weather, " ", ""), year.Hearts, map[bool]string{true: "Spouse=Wren"}[year.Married], story))
			in := input(t, set, changes)
			in.OneState = true
			cast := npcs.New(merge.New(in))
			want := schedule.Resolve(schedule.V16, "Wren", cast.Festivals, cast.NPC("Wren").View(state.Guard.Possible), schedule.Morning{})
			found := slices.IndexFunc(day.Alternatives, func(a result.Alternative) bool { return shows(a.Plan, want) })
			if found < 0 || story == "" && found != 0 {
				t.Fatalf("%v: the calendar has %s, but the day is %+v\n%s", set, spell(day), want, strings.Join(changes, "\n"))
			}
		}
	}
}

func shows(plan *result.Plan, day schedule.Day) bool {
	return slices.EqualFunc(plan.Keys, day.Visits, func(use result.KeyUse, visit schedule.Visit) bool { return use.Key == visit.Key }) &&
		slices.EqualFunc(plan.Stops[min(1, len(plan.Stops)):], day.Stops, func(a result.Stop, b schedule.Stop) bool { return a.Time == b.Time }) &&
		plan.Failed == (day.Outcome == schedule.DayLost)
}
