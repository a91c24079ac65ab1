package schedule_test

import (
	"encoding/json"
	"fmt"
	"maps"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"schedlint/internal/testing/testenv"
	"schedlint/schedule"
)

func pick[T any](r *rand.Rand, choices ...T) T { return choices[r.IntN(len(choices))] }

func randomScript(r *rand.Rand) string {
	jump := func() string { return "GOTO" + pick(r, " a", " b", " spring", " season", " NO_SCHEDULE", " nope", "") }
	var parts []string
	if command := pick(r, "", "", "", jump(), "MAIL x", "MAIL x", "MAIL", "NOT friendship Sam 6 Leah x Leah 2",
		"NOT friendship Sam 0", "NOT friendship Sam 6 Leah"); command != "" {
		parts = append(parts, command)
	}
	for i := range r.IntN(5) {
		stop := pick(r, fmt.Sprint(900+100*i), fmt.Sprint(900+100*i), "0") + " " +
			pick(r, "Town 1 2", "Town 1 2", "3 4", "bed", "JojaMart 1 2", "Railroad 1 2", "CommunityCenter 1 2")
		parts = append(parts, pick(r, stop, stop, stop, stop, stop, stop, jump(), pick(r, stop, "junk")))
	}
	return strings.Join(parts, "/")
}

// randomState draws an answer to every question that the scripts can ask.
func randomState(r *rand.Rand, v schedule.Version, scripts map[string]string) state {
	coin := func() bool { return r.IntN(2) == 0 }
	s := state{
		Season: pick(r, "spring", "summer", "fall", "winter"), Married: coin(), Hearts: map[string]int{},
		Accessible: map[string]bool{"JojaMart": coin(), "Railroad": coin(), "CommunityCenter": coin()},
	}
	for _, key := range slices.Sorted(maps.Keys(scripts)) {
		command := schedule.Parse(v, scripts[key]).Command
		if command.Kind == schedule.Mail && coin() {
			s.Mail = append(s.Mail, command.Flag)
		}
		for _, friend := range command.Friends {
			s.Hearts[friend.NPC] = r.IntN(9)
		}
	}
	return s
}

// hide gives the same world with its scripts reduced to summaries that have been through JSON.
func hide(t *testing.T, w *world) *world {
	hidden := *w
	hidden.entries = maps.Clone(w.entries)
	for key, entry := range w.entries {
		stored := schedule.Entry{Key: key, Hidden: true}
		data, err := json.Marshal(schedule.Summarize(w.version, entry.Text))
		if err != nil {
			t.Fatal(err)
		}
		if err := json.Unmarshal(data, &stored.Summary); err != nil {
			t.Fatal(err)
		}
		if place, _, ok := schedule.ParseReplacement(w.version, entry.Text); ok {
			stored.Place = &place
		}
		hidden.entries[key] = stored
	}
	return &hidden
}

// redirects describes what a Summary must preserve of a day, and marks the ways in that it took.
func redirects(day schedule.Day, seen map[schedule.Via]bool) string {
	var b strings.Builder
	for _, visit := range day.Visits {
		fmt.Fprintf(&b, "%s (via %d, %q) ", visit.Key, visit.Via, visit.Wanted)
		seen[visit.Via] = true
	}
	if f := day.Failure; f != nil && (f.Kind == schedule.Loop || f.Kind == schedule.MissingKey) {
		fmt.Fprintf(&b, "failure %d for %q", f.Kind, f.Wanted)
	} else if day.Outcome == schedule.NoSchedule {
		b.WriteString("no schedule")
	}
	return b.String()
}

func compareRedirects(t *testing.T, r *rand.Rand, w *world, scripts map[string]string, states int, seen map[schedule.Via]bool) {
	hidden := hide(t, w)
	for range states {
		w.state = randomState(r, w.version, scripts)
		hidden.state = w.state
		for key := range scripts {
			day := hidden.follow(key)
			if got, want := redirects(day, seen), redirects(w.follow(key), seen); got != want || day.Outcome == schedule.OK {
				t.Fatalf("%v, key %s of %q in %+v:\n got %s(%v)\nwant %s", w.version, key, scripts, w.state, got, day.Outcome, want)
			}
		}
	}
}

func TestSummaryTakesTheSameRedirects(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 6))
	seen := map[schedule.Via]bool{}
	for range 3000 {
		scripts := map[string]string{}
		for _, key := range []string{"a", "b", "spring", "summer", "default"} {
			if r.IntN(4) > 0 {
				scripts[key] = randomScript(r)
			}
		}
		if r.IntN(2) == 0 {
			scripts["JojaMart_Replacement"] = pick(r, "Town 1 2 3", "Railroad 1 2 3")
		}
		w := newWorld(pick(r, schedule.V16, schedule.V15), scripts)
		w.home.Location = pick(r, "WrenHouse", "Railroad")
		compareRedirects(t, r, w, scripts, 4, seen)
	}
	for via := schedule.Selected; via <= schedule.MissingSeason; via++ {
		if !seen[via] {
			t.Errorf("no case took Via %d", via)
		}
	}
}

func readDictionary(t *testing.T, path string) map[string]string {
	data, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	var entries map[string]string
	if err := json.Unmarshal(data, &entries); err != nil {
		t.Fatalf("%s: %v", path, err)
	}
	return entries
}

func TestSummariesOfTheBaseGame(t *testing.T) {
	for _, v := range []schedule.Version{schedule.V16, schedule.V15} {
		dir := testenv.Shared(t, "game/"+v.String()+"/unpacked/Characters/schedules")
		files, err := os.ReadDir(dir)
		if err != nil {
			t.Fatal(err)
		}
		r := rand.New(rand.NewPCG(1, 5))
		seen := map[schedule.Via]bool{}
		for _, file := range files {
			scripts := readDictionary(t, filepath.Join(dir, file.Name()))
			compareRedirects(t, r, newWorld(v, scripts), scripts, 40, seen)
		}
		for _, via := range []schedule.Via{schedule.Goto, schedule.ConditionalGoto, schedule.Friendship, schedule.Closed} {
			if !seen[via] {
				t.Errorf("%v: no script took Via %d", v, via)
			}
		}
	}
}
