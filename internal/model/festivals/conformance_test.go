package festivals

import (
	"encoding/json"
	"fmt"
	"os"
	"slices"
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

type placement struct {
	NPC          string
	X, Y, Facing int
}

func festivalsOf(tb testing.TB, in merge.Input, settings ...string) *Festivals {
	tb.Helper()
	var err error
	if in.Pins, err = state.ParsePins(settings); err != nil {
		tb.Fatal(err)
	}
	cast := npcs.New(merge.New(in))
	return New(cast, gamemap.New(cast))
}

func (all *Festivals) named(id string) *Festival {
	return all.All[slices.IndexFunc(all.All, func(f *Festival) bool { return f.ID == id })]
}

func TestSpotsOfTheBaseGame(t *testing.T) {
	lines, err := os.ReadFile("../../../fixtures/conformance/festival-spots.jsonl")
	if err != nil {
		t.Fatal(err)
	}
	run := func(t *testing.T, data game.Data) {
		all, phases := festivalsOf(t, merge.Input{Game: data}, "HasFlag=leoMoved"), map[string]int{}
		space := all.world.Space
		for line := range strings.Lines(string(lines)) {
			var want struct {
				Festival, Phase, Map string
				Year                 int
				Spots                []placement
			}
			if err := json.Unmarshal([]byte(line), &want); err != nil {
				t.Fatal(err)
			}
			// Two years on, Kent is home.
			f, name := all.named(want.Festival), fmt.Sprint(want.Festival, " in year ", want.Year)
			lineups := f.In(space.Sample(f.Held.And(space.Year.Between(want.Year+2, want.Year+2))).Meets)
			i := slices.IndexFunc(lineups, func(l Lineup) bool { return l.Layer == want.Phase })
			if i < 0 || lineups[i].Map != want.Map || !lineups[i].Complete {
				t.Fatalf("%s has no whole phase %s on %s", name, want.Phase, want.Map)
			}
			if _, counted := phases[name]; !counted {
				phases[name] = len(lineups)
			}
			phases[name]--
			// The cases are from before the script's warps.
			scene := *lineups[i].Scene
			scene.warps, scene.Spots, scene.placed = nil, nil, map[string]state.Guard{}
			scene.place()
			var got []placement
			for _, spot := range scene.Spots {
				if spot.Guard.Overlaps(space.Year.Between(want.Year+2, want.Year+2)) {
					got = append(got, placement{spot.NPC, spot.Tile.X, spot.Tile.Y, spot.Facing})
				}
			}
			if slices.SortFunc(got, func(a, b placement) int { return strings.Compare(a.NPC, b.NPC) }); !slices.Equal(got, want.Spots) {
				t.Errorf("%s, %s:\n got %v\nwant %v", name, want.Phase, got, want.Spots)
			}
		}
		for name, extra := range phases {
			if extra != 0 {
				t.Errorf("%s has %d phases too many", name, extra)
			}
		}
	}
	t.Run("catalogue", func(t *testing.T) { run(t, game.Builtin(schedule.V16)) })
	t.Run("unpacked", func(t *testing.T) { run(t, packtest.FullGame(t, schedule.V16)) })
}
