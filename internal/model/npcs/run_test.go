package npcs

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"schedlint/internal/game"
	"schedlint/internal/model/merge"
	"schedlint/internal/model/state"
	"schedlint/internal/testing/packtest"
	"schedlint/schedule"
)

func pick[T any](r *rand.Rand, from []T) T { return from[r.IntN(len(from))] }

func randomSchedule(r *rand.Rand) packtest.Pack {
	keys := strings.Fields("spring Spring summer Mon Mon_4 fall_Tue_3 9 9_6 winter_16 NightMarket_2 rain rain2 GreenRain marriage_Mon default JojaMart_Replacement")
	scripts := []string{
		"900 Town 40 66/2200 bed", "900 JojaMart 9 26", "0 Railroad 28 47/900 Town 40 66", "Saloon 12 18 2", "9x Town 1 1", "GOTO season",
		"GOTO %s", "NOT friendship Sam 4/GOTO %s", "MAIL a/GOTO %s/1000 Beach 36 14", "MAIL a/GOTO NO_SCHEDULE/GOTO %s",
	}
	conditions := []string{"", "", `"Season": "fall, winter"`, `"HasFlag": "a"`, `"Year": "15"`, `"Spouse": "Wren"`}
	pack := packtest.Pack{ID: "Test.Wren", Changes: []string{packtest.NPC("Wren")}}
	for range 8 {
		entry := fmt.Sprintf("%q: %q", pick(r, keys), strings.ReplaceAll(pick(r, scripts), "%s", pick(r, keys)))
		pack.Changes = append(pack.Changes, packtest.Edit(merge.SchedulesFolder+"Wren", entry, packtest.When(pick(r, conditions))))
	}
	return pack
}

func outline(day schedule.Day) string {
	text := fmt.Sprint(day.Key, day.Outcome, day.Visits)
	for _, stop := range day.Stops {
		text += fmt.Sprint(stop.Time, stop.Place)
	}
	return text
}

// In any possible state, at most one run holds, and it is the day that the one-day interpreter gives.
func TestRunsAgreeWithResolvingOneState(t *testing.T) {
	withSchedule := 0
	for seed := range uint64(150) {
		r := rand.New(rand.NewPCG(seed, 0))
		w := merge.New(merge.Input{Mods: packtest.Mods(t, randomSchedule(r)), Game: game.Builtin(schedule.V16)})
		cast := New(w)
		npc := cast.NPC("Wren")
		for range 50 {
			values, exactly := state.Assignment{}, state.Always
			for _, v := range w.Space.Variables() {
				if values[v] = v.Initial(); r.IntN(2) == 0 {
					values[v] = r.IntN(len(v.Values))
				}
				exactly = exactly.And(v.At(values[v]))
			}
			if !exactly.Possible() {
				continue
			}
			view := npc.View(func(g state.Guard) bool { return g.Holds(values) })
			var want []string
			if day := schedule.Resolve(schedule.V16, "Wren", cast.Festivals, view, schedule.Morning{}); day.Key != "" {
				want = append(want, outline(day))
				withSchedule++
			}
			var got []string
			for _, run := range npc.Runs {
				if !run.Hypothetical && run.Guard.Holds(values) {
					got = append(got, outline(run.Day))
				}
			}
			if !slices.Equal(got, want) {
				t.Fatalf("seed %d, %v: runs %q, want %q", seed, w.Space.Settings(values), got, want)
			}
		}
	}
	if withSchedule < 1000 {
		t.Errorf("only %d states had a schedule; the generator has drifted", withSchedule)
	}
}
