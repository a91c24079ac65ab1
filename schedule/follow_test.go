package schedule_test

import (
	"fmt"
	"slices"
	"testing"

	"schedlint/schedule"
)

func TestFailuresPointAtTheirCause(t *testing.T) {
	type scripts = map[string]string
	type blame struct {
		kind                     schedule.FailureKind
		key, word, wanted, cause string
	}
	for _, c := range []struct {
		version schedule.Version
		scripts scripts
		walk    schedule.WalkOutcome
		want    blame
	}{
		{scripts: scripts{"Wed": "GOTO a", "a": "9:00 bed"}, want: blame{schedule.Syntax, "a", "9:00", "", ""}},
		{scripts: scripts{"Wed": "GOTO a"}, want: blame{schedule.MissingKey, "Wed", "a", "spring", "a"}},
		{scripts: scripts{"Wed": "MAIL x/GOTO a/GOTO b"}, want: blame{schedule.MissingKey, "Wed", "a", "a", ""}},
		{scripts: scripts{"Wed": "GOTO a", "a": "GOTO wed"}, want: blame{schedule.Loop, "a", "wed", "Wed", ""}},
		{scripts: scripts{"Wed": "GOTO spring", "spring": "900 Railroad 1 2"}, want: blame{schedule.Loop, "spring", "Railroad", "spring", "Railroad"}},
		{scripts: scripts{"Wed": "900 1 2/0900 3 4"}, want: blame{schedule.DuplicateTime, "Wed", "0900", "", ""}},
		{scripts: scripts{"Wed": "900 JojaMart 1 2", "JojaMart_Replacement": "Town"}, want: blame{schedule.BadReplacement, "JojaMart_Replacement", "Town", "JojaMart", ""}},
		{scripts: scripts{"Wed": "900 Nowhere 1 2/1000 3 4"}, want: blame{schedule.MissingLocation, "Wed", "3 4", "Nowhere", ""}},
		{scripts: scripts{"Wed": "900 Town 0 0/1000 bed"}, want: blame{schedule.FromOrigin, "Wed", "1000 bed", "", ""}},
		{scripts: scripts{"Wed": "a900 1 2"}, walk: schedule.WalkNoPath, want: blame{schedule.NoPath, "Wed", "1 2", "", ""}},
		{scripts: scripts{"Wed": "900 Town 1 2"}, walk: schedule.WalkMissingExit, want: blame{schedule.MissingExit, "Wed", "Town", "", ""}},
		{version: schedule.V15, scripts: scripts{"Wed": "900 bed"}, want: blame{schedule.LonePart, "Wed", "900 bed", "", ""}},
		// Not a loop: the second time round, 1.5 reads Wed's GOTO as a conditional one.
		{version: schedule.V15, scripts: scripts{"Wed": "GOTO a", "spring": "GOTO Wed"}, want: blame{schedule.MissingKey, "Wed", "a", "a", ""}},
	} {
		w := newWorld(c.version, c.scripts)
		w.walk, w.MissingLocations = &schedule.Walk{Outcome: c.walk}, []string{"Nowhere"}
		f := w.follow("Wed").Failure
		if f == nil {
			t.Errorf("%q does not fail", c.scripts)
		} else if got := (blame{f.Kind, f.Key, excerpt(c.scripts[f.Key], f.At), f.Wanted, f.Cause}); got != c.want {
			t.Errorf("%q:\n got %+v\nwant %+v", c.scripts, got, c.want)
		}
	}
}

func TestVisits(t *testing.T) {
	w := newWorld(schedule.V16, map[string]string{"Wed": "GOTO season", "spring": "900 Railroad 1 2", "Default": "900 bed"})
	want := []schedule.Visit{
		{Key: "Wed"},
		{Key: "spring", Via: schedule.MissingSeason, At: schedule.Range{Start: 5, End: 11}, Wanted: "summer"},
		{Key: "Default", Via: schedule.Closed, At: schedule.Range{Start: 4, End: 12}, Wanted: "Railroad"},
	}
	if got := w.follow("Wed").Visits; !slices.Equal(got, want) {
		t.Errorf("got %+v", got)
	}
}

func TestUnknownWalkClaimsOnlyCertainDuplicates(t *testing.T) {
	times := []string{"610", "a600", "a610", "1150", "1200", "a1150", "a1200", "a1300"}
	lengths := []int{0, 13, 26, 100, 1000}
	for _, first := range times {
		for _, second := range times {
			for _, third := range times {
				w := newWorld(schedule.V16, map[string]string{"Wed": first + " A 1 2/" + second + " B 1 2/" + third + " C 1 2"})
				w.walk = &schedule.Walk{}
				if w.follow("Wed").Outcome == schedule.OK {
					continue
				}
				for _, steps := range lengths {
					if w.walk = (&schedule.Walk{Steps: steps, Outcome: schedule.WalkOK}); w.follow("Wed").Outcome == schedule.OK {
						t.Errorf("%q is said to fail, but works with %d steps", w.entries["Wed"].Text, steps)
					}
				}
			}
		}
	}
}

func TestUnknownWalk(t *testing.T) {
	for text, want := range map[string]string{
		"1200 A 1 2/a1200 B 1 2":  "day-lost",
		"a600 A 1 2/610 B 1 2":    "day-lost",
		"a1200 A 1 2/1200 B 1 2":  "ok 1200:true 1200:false",
		"a1200 A 1 2/a1200 B 1 2": "ok 1200:true 1200:true",
		"a600 A 1 2":              "ok 610:true",
	} {
		w := newWorld(schedule.V16, map[string]string{"Wed": text})
		w.walk = &schedule.Walk{}
		day := w.follow("Wed")
		got := day.Outcome.String()
		for _, stop := range day.Stops {
			got += fmt.Sprintf(" %d:%v", stop.Time, stop.Estimated)
		}
		if got != want {
			t.Errorf("%q: got %q, want %q", text, got, want)
		}
	}
}

func TestUnknownPlacesDoNotFailTheDay(t *testing.T) {
	w := newWorld(schedule.V16, map[string]string{"Wed": "900 JojaMart 1 2/1000 3 4/1100 Town 5 6"})
	w.home = schedule.Place{}
	w.entries["JojaMart_Replacement"] = schedule.Entry{Key: "JojaMart_Replacement", Hidden: true}
	stops := w.follow("Wed").Stops
	if len(stops) != 3 || !stops[0].PlaceUnknown || !stops[1].PlaceUnknown || stops[2].PlaceUnknown {
		t.Fatalf("got %+v", stops)
	}
	saloon := schedule.Place{Location: "Saloon", X: 7, Y: 8}
	w.entries["JojaMart_Replacement"] = schedule.Entry{Key: "JojaMart_Replacement", Hidden: true, Place: &saloon}
	if stop := w.follow("Wed").Stops[0]; stop.Place != saloon || stop.PlaceUnknown || stop.PlaceKey != "JojaMart_Replacement" {
		t.Errorf("got %+v", stop)
	}
}

func TestParsedScriptIsUsed(t *testing.T) {
	w := newWorld(schedule.V16, nil)
	script := schedule.Parse(schedule.V16, "900 Town 1 2")
	w.entries["Wed"] = schedule.Entry{Key: "Wed", Script: script}
	if stops := w.follow("Wed").Stops; len(stops) != 1 || stops[0].Written != script.Stops[0] {
		t.Errorf("got %+v", stops)
	}
}

func TestKeyOrderIsSharedOnlyForEqualArguments(t *testing.T) {
	has := func(order []schedule.Candidate, key string) bool {
		return slices.ContainsFunc(order, func(c schedule.Candidate) bool { return c.Key == key })
	}
	festivals := []schedule.Festival{{ID: "Fair", Days: 2}}
	first := schedule.KeyOrder(schedule.V16, "Wren", festivals, 14)
	if second := schedule.KeyOrder(schedule.V16, "Sam", festivals, 14); &first[0] != &second[0] {
		t.Error("two ordinary NPCs do not share their order")
	}
	festivals[0].Days = 3
	if has(first, "Fair_3") || !has(schedule.KeyOrder(schedule.V16, "Wren", festivals, 14), "Fair_3") {
		t.Error("the order does not follow the festival's length")
	}
}

const benchmarkScript = `NOT friendship Sam 6/800 Town 1 2 0 read "Strings\schedules\Wren:a"/a1200 Beach 3 4/1500 5 6 1/2200 bed`

func BenchmarkFollow(b *testing.B) {
	w := newWorld(schedule.V16, nil)
	w.entries["spring"] = schedule.Entry{Key: "spring", Script: schedule.Parse(schedule.V16, benchmarkScript)}
	w.exactKeys = true
	b.ReportAllocs()
	for b.Loop() {
		w.follow("spring")
	}
}

func BenchmarkParse(b *testing.B) {
	b.ReportAllocs()
	for b.Loop() {
		schedule.Parse(schedule.V16, benchmarkScript)
	}
}
