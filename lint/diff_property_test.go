package lint_test

import (
	"fmt"
	"maps"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"schedlint/internal/testing/packtest"
	"schedlint/lint"
	"schedlint/schedule"
)

// A smallPatch sets one key of one asset, under at most one condition.
type smallPatch struct{ asset, key, value, when string }

// A smallWorld is patches for Wren that ask only about the variables of its states.
type smallWorld struct {
	random     *rand.Rand
	conditions []string
	keys       []string
	states     [][]string
}

func newSmallWorld(seed uint64) *smallWorld {
	w := &smallWorld{random: rand.New(rand.NewPCG(seed, 15)), keys: []string{"spring", "Tue", "default", "extra"}}
	// Thursday stands for all days but Tuesday. A spouse has no key here, and so the same day in both versions.
	w.states = [][]string{{"Day=2"}, {"Day=4"}}
	variables := []struct {
		condition, key string
		values         []string
	}{
		{`"Season": "fall"`, "fall", []string{"Season=spring", "Season=fall"}},
		{`"HasFlag": "f"`, "Tue", []string{"HasFlag=", "HasFlag=f"}},
		{`"Mood": "b"`, "spring", []string{"Mood=a", "Mood=b"}},
		{`"Hearts:Wren": "4, 6, 8, 10, 12, 14"`, "Tue_4", []string{"Hearts:Wren=0", "Hearts:Wren=4"}},
		{`"Weather": "Rain, Storm, GreenRain"`, "rain", []string{"Weather=Sun", "Weather=Rain"}},
	}
	for _, i := range w.random.Perm(len(variables))[:2] {
		w.conditions, w.keys = append(w.conditions, variables[i].condition), append(w.keys, variables[i].key)
		w.vary(variables[i].values...)
	}
	return w
}

func (w *smallWorld) vary(values ...string) {
	var states [][]string
	for _, state := range w.states {
		for _, value := range values {
			states = append(states, append(slices.Clip(state), value))
		}
	}
	w.states = states
}

func (w *smallWorld) pick(list ...string) string { return list[w.random.IntN(len(list))] }

func (w *smallWorld) patch() smallPatch {
	when := w.pick(append([]string{"", ""}, w.conditions...)...)
	switch w.random.IntN(5) {
	case 0:
		return smallPatch{wrenLines, w.pick("a", "b"), w.pick(`"Hi."`, `"Bye."`), when}
	case 1:
		return smallPatch{"Data/Characters", "Wren", `{ "TextureName": "Leah", "Home": [{ "Id": "Default", "Location": "Town", "Tile": { "X": ` + w.pick("30", "31") + `, "Y": 66 } }] }`, when}
	}
	return smallPatch{wrenSchedule, w.pick(w.keys...), w.pick(
		`"900 Town 32 66"`, `"0900 Town 32 66 2"`, `"900 Town 33 66/2200 bed"`, `"9:00 Town 32 66"`, "null", `"GOTO `+w.pick(w.keys...)+`"`,
		`"900 Town 32 66 2 \"Strings\\schedules\\Wren:`+w.pick("a", "b")+`\""`,
	), when}
}

// edit adds, drops, replaces or swaps a patch.
func (w *smallWorld) edit(patches []smallPatch) []smallPatch {
	patches, i, j := slices.Clone(patches), w.random.IntN(len(patches)), w.random.IntN(len(patches))
	switch w.random.IntN(5) {
	case 0, 4:
		return append(patches, w.patch())
	case 1:
		return slices.Delete(patches, i, i+1)
	case 2:
		patches[i] = w.patch()
	default:
		patches[i], patches[j] = patches[j], patches[i]
	}
	return patches
}

func smallPack(patches []smallPatch) packtest.Pack {
	pack := wren(keys(sayingA), packtest.Edit(wrenLines, `"a": "Hi.", "b": "Hi."`))
	pack.Root = `"ConfigSchema": { "Mood": { "AllowValues": "a, b", "Default": "a" } }`
	for _, p := range patches {
		pack.Changes = append(pack.Changes, packtest.Edit(p.asset, fmt.Sprintf("%q: %s", p.key, p.value), packtest.When(p.when)))
	}
	return pack
}

func spellStops(outcome schedule.Outcome, stops []schedule.Stop) string {
	text := outcome.String()
	for _, stop := range stops {
		text += fmt.Sprint("/", stop.Time, stop.Place, stop.Facing, stop.Animation)
	}
	return text
}

// seen is what a player can tell of one day.
type seen struct{ stops, lines, home string }

// entryFor names the entry that a pair of days belongs to. All that differ only in their bed share one.
func entryFor(before, after seen) [2]string {
	const bedTime = "/2200"
	oldDay, oldBed, _ := strings.Cut(before.stops, bedTime)
	newDay, newBed, _ := strings.Cut(after.stops, bedTime)
	if oldDay == newDay && oldBed != "" && newBed != "" {
		return [2]string{oldBed, newBed}
	}
	return [2]string{before.stops, after.stops}
}

func dayIn(t *testing.T, options lint.Options, path string, state []string) seen {
	t.Helper()
	options.Paths, options.Set = []string{path}, state
	day, err := lint.Day(t.Context(), "Wren", options)
	if err != nil {
		t.Fatal(err)
	}
	var stops []schedule.Stop
	var lines []string
	for _, stop := range day.Stops {
		stops, lines = append(stops, stop.Stop), append(lines, stop.Says)
	}
	return seen{spellStops(day.Outcome, stops), strings.Join(lines, "/"), fmt.Sprint(day.Start)}
}

func TestDiffAgreesWithTryingEveryState(t *testing.T) {
	const worlds = 60
	counts := map[string]int{}
	for seed := range uint64(worlds) {
		w := newSmallWorld(seed)
		old := []smallPatch{w.patch(), w.patch(), w.patch(), w.patch()}
		new := w.edit(old)
		options := twoVersions(smallPack(old), smallPack(new))
		changes, err := lint.Diff(t.Context(), options)
		if err != nil {
			t.Fatal(err)
		}
		fail := func(format string, args ...any) {
			t.Helper()
			t.Fatalf("seed %d: %s\nold: %q\nnew: %q", seed, fmt.Sprintf(format, args...), old, new)
		}

		// Each pair of old and new stops that some state has must be one entry, and no other may be.
		wanted, differs := map[[2]string]int{}, false
		for _, state := range w.states {
			before, after := dayIn(t, options.Options, "old", state), dayIn(t, options.Options, "new", state)
			if differs = differs || before != after; before.stops != after.stops {
				wanted[entryFor(before, after)] = 1
			}
		}
		got := map[[2]string]int{}
		for _, change := range changes.Changes {
			counts[change.Kind]++
			before, after := dayIn(t, options.Options, "old", change.Witness), dayIn(t, options.Options, "new", change.Witness)
			pair := [2]string{spellStops(change.Before.Outcome, change.Before.Stops), spellStops(change.After.Outcome, change.After.Stops)}
			shows := map[string]bool{"day": before.stops != after.stops, "line": before.lines != after.lines, "home": before.home != after.home}
			if !shows[change.Kind] || pair != [2]string{before.stops, after.stops} {
				fail("the witness %v of a %s change gives %v and %v, and not %v", change.Witness, change.Kind, before, after, pair)
			}
			if change.Kind == "day" {
				got[entryFor(before, after)]++
			}
		}
		if differs != (len(changes.Changes) > 0) || !maps.Equal(got, wanted) || len(changes.NotCompared) > 0 {
			fail("some state differs: %v, with the days %v; got %v in %+v", differs, wanted, got, changes)
		}
		if !differs {
			counts["none"]++
		}
	}
	for _, kind := range []string{"none", "day", "line", "home"} {
		if counts[kind] < 3 {
			t.Errorf("too few worlds try %q: %v", kind, counts)
		}
	}
}
