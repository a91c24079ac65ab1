package timeline

import (
	"fmt"
	"strings"
	"testing"

	"schedlint/internal/game"
	"schedlint/internal/model/gamemap"
	"schedlint/internal/model/merge"
	"schedlint/internal/model/npcs"
	"schedlint/internal/model/state"
	"schedlint/internal/testing/packtest"
	"schedlint/schedule"
)

const wrenLines = "Strings/schedules/Wren"

// wrenIn gives Wren, whose spring script this is, in the state that the pins make.
func wrenIn(t *testing.T, script string, set []string, changes ...string) Input {
	t.Helper()
	pins, err := state.ParsePins(set)
	if err != nil {
		t.Fatal(err)
	}
	changes = append([]string{packtest.NPC("Wren"), packtest.Edit("Characters/schedules/Wren", fmt.Sprintf(`"spring": %q`, script))}, changes...)
	mods := packtest.Mods(t, packtest.Pack{ID: "Test.Wren", Changes: changes})
	cast := npcs.New(merge.New(merge.Input{Mods: mods, Game: game.Builtin(schedule.V16), Pins: pins, OneState: true, Lean: true}))
	return Input{NPC: cast.NPC("Wren"), Maps: gamemap.New(cast), Holds: func(g state.Guard) bool { return g == state.Always }}
}

// The walks are of 12, 16 and 28 tiles, at 21 tiles in 16 minutes.
func TestClock(t *testing.T) {
	for script, want := range map[string]string{
		"900 Town 40 66/1200 Town 54 66": "900-909 1200-1212",
		// One stop starts at each tick, even after a walk of no length.
		"900 Town 54 66/910 Town 54 66/920 Town 55 66": "900-921 930-930 940-941",
		// Stops start in the order of the clock.
		"1200 Town 40 66/900 Town 54 66": "1200-1209 900-912",
		"905 Town 40 66/1200 Town 54 66": "0-0 1200-1212",
	} {
		var got []string
		for _, stop := range Follow(wrenIn(t, script, nil), "spring").Stops {
			got = append(got, fmt.Sprint(stop.Leaves, "-", stop.Arrives))
		}
		if strings.Join(got, " ") != want {
			t.Errorf("%s: got %s, want %s", script, got, want)
		}
	}
}

func TestLines(t *testing.T) {
	const hi = `900 Town 40 66 2 "Strings\schedules\Wren:hi"`
	dating, divorced := []string{"Relationship:Wren=Dating"}, []string{"Relationship:Wren=Divorced"}
	animations := packtest.Edit(merge.AnimationsAsset, `"hop": "1/2/3/Strings\\schedules\\Wren:own", "wren_sleep": "1/1/1/silent"`)
	for _, c := range []struct {
		name, script, lines string
		set                 []string
		outcome             LineOutcome
		text                string
	}{
		{"plain", hi, `"hi": "A", "hi_Dating": "B"`, nil, Said, "A"},
		{"for the relationship", hi, `"hi": "A", "hi_Dating": "B"`, dating, Said, "B"},
		{"for a desktop", hi, `"hi": "A", "hi.desktop": "B"`, nil, Said, "B"},
		{"for both", hi, `"hi_Friendly.desktop": "B"`, nil, Said, "B"},
		{"for another relationship", hi, `"hi_Friendly": "A"`, dating, NoKey, ""},
		{"divorced", hi, `"hi": "A"`, divorced, NotAfterDivorce, ""},
		{"for a spouse", `900 Town 40 66 2 "Strings\schedules\Wren:marriage"`, `"marriage": "A"`, nil, OnlyForSpouse, ""},
		{"the animation's line wins", `900 Town 40 66 2 hop "Strings\schedules\Wren:hi"`, `"hi": "A", "own": "B"`, nil, Said, "B"},
		{"so does that of a bed's", `2200 bed "Strings\schedules\Wren:hi"`, `"hi": "A"`, nil, Silent, ""},
		{"a pack's file", `900 Town 40 66 2 "SMAPI\test.wren\lines.json:hi"`, "", nil, InPackFile, ""},
		{"no asset", `900 Town 40 66 2 "Strings\Nowhere:hi"`, "", nil, NoAsset, ""},
	} {
		t.Run(c.name, func(t *testing.T) {
			in := wrenIn(t, c.script, c.set, animations, packtest.Edit(wrenLines, c.lines))
			day := Follow(in, "spring")
			line := day.Act(day.Stops[0].Stop).Line
			if line.Outcome != c.outcome || line.Text != c.text {
				t.Errorf("got %d %q, want %d %q", line.Outcome, line.Text, c.outcome, c.text)
			}
			if line.Asset != nil && in.Holds(HasLine(in.NPC, line.Asset, line.Key)) != (c.outcome == Said) {
				t.Error("HasLine does not agree")
			}
		})
	}
}

func TestAWalkToALocationThatAnUnseenModMayAddIsNotKnown(t *testing.T) {
	in := wrenIn(t, "a900 Moon 4 6/1000 Town 40 66", nil)
	if stop := Follow(in, "spring").Stops[0]; stop.Walk.Outcome != schedule.WalkNoRoute || stop.Estimated {
		t.Errorf("with no such mod: %+v", stop.Stop)
	}
	in.MayExist = func(location string) bool { return location == "Moon" }
	if stops := Follow(in, "spring").Stops; !stops[0].Estimated || stops[1].Walk.Outcome != schedule.WalkUnknown {
		t.Errorf("with one: %+v, %+v", stops[0].Stop, stops[1].Stop)
	}
}

func TestTheStopThatLosesTheDayHasTheFaultOfItsWalk(t *testing.T) {
	day := Follow(wrenIn(t, "a900 Town 400 66", nil), "spring")
	if faults := day.Faults(day.Failed); len(faults) != 1 || faults[0].Kind != NoPath || faults[0].At.Content() != "400 66" {
		t.Errorf("got %+v", faults)
	}
}
