package gamemap

import (
	"encoding/json"
	"fmt"
	"maps"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"schedlint/internal/game"
	"schedlint/internal/model/merge"
	"schedlint/internal/model/npcs"
	"schedlint/internal/model/route"
	"schedlint/internal/model/state"
	"schedlint/internal/testing/packtest"
	"schedlint/internal/testing/testenv"
	"schedlint/schedule"
)

func build(t *testing.T, in merge.Input, settings ...string) *Maps {
	t.Helper()
	var err error
	if in.Pins, err = state.ParsePins(settings); err != nil {
		t.Fatal(err)
	}
	if in.Game == nil {
		in.Game = game.Builtin(schedule.V16)
	}
	return New(npcs.New(merge.New(in)))
}

func always(g state.Guard) bool { return g == state.Always }

// TestConformance covers each case's maps. Package merge runs the same cases for their data assets.
func TestConformance(t *testing.T) {
	for _, c := range testenv.Cases[packtest.MergeCase](t, "merge-cases.jsonl") {
		wanted := slices.DeleteFunc(slices.Collect(maps.Keys(c.Want.Assets)), func(name string) bool { return !packtest.IsMap(name) })
		if len(wanted) == 0 {
			continue
		}
		t.Run(c.Name, func(t *testing.T) {
			data, err := game.FromFS(c.Game(), "base", game.WithoutCatalog())
			if err != nil {
				t.Fatal(err)
			}
			a := build(t, merge.Input{Mods: c.Mods(t), Game: data, Installed: true, OneState: true}, c.Settings()...)
			for _, name := range wanted {
				var want map[string]string
				if err := json.Unmarshal(c.Want.Assets[name], &want); err != nil {
					t.Fatal(err)
				}
				if got := a.properties(name); (got == nil) != (want == nil) || !maps.Equal(got, want) {
					t.Errorf("%s = %v, want %v", name, got, want)
				}
			}
			logged := map[string]bool{}
			for _, problem := range a.world.Problems {
				logged[string(problem.Kind)] = true
			}
			if got := slices.Sorted(maps.Keys(logged)); !slices.Equal(got, c.Want.Skipped) {
				t.Errorf("skipped %q, want %q", got, c.Want.Skipped)
			}
		})
	}
}

// properties gives a map's own properties in a world of one state, or nil if there is no such map.
func (m *Maps) properties(asset string) map[string]string {
	versions := m.merged(m.mapAsset(asset))
	if len(versions) == 0 {
		return nil
	}
	values := map[string]string{}
	for name := range versions[0].properties {
		if value, present := versions[0].text(name); present {
			values[name] = value
		}
	}
	return values
}

const flags = 3

// randomPack makes three small rooms and piles conditional edits of every kind on them.
func randomPack(r *rand.Rand) packtest.Pack {
	room := func() string { return fmt.Sprint("Room", r.IntN(3)) }
	warp := func() string {
		return fmt.Sprintf("%d %d %s %d %d", r.IntN(6)-1, 1+r.IntN(4), room(), r.IntN(5), r.IntN(5))
	}
	drawing := func(side int) string {
		var cells strings.Builder
		for i := range side * side {
			if cells.WriteByte(".....##"[r.IntN(7)]); (i+1)%side == 0 {
				cells.WriteByte(' ')
			}
		}
		return cells.String()
	}
	pack := packtest.Pack{ID: "Test.Rooms", Format: "2.6.0", Files: map[string]string{}}
	for i := range 3 {
		file := fmt.Sprint(i, ".tmx")
		pack.Files[file], pack.Files["patch"+file] = packtest.Map(drawing(5), "Warp="+warp()+" "+warp()), packtest.Map(drawing(2))
		pack.Changes = append(pack.Changes, strings.Replace(packtest.Location(fmt.Sprint("Room", i), file), `"FromFile"`, `"Priority": "Low", "FromFile"`, 1))
	}
	for range 12 {
		when := packtest.When(fmt.Sprintf(`"HasFlag |contains=f%d": %t`, r.IntN(flags), r.IntN(2) == 0))
		tile := fmt.Sprintf(`"MapTiles": [{ "Layer": "Buildings", "Position": { "X": %d, "Y": %d }, `, r.IntN(5), r.IntN(5))
		operation := `"TextOperations": [{ "Target": ["MapProperties", "Warp"], "Delimiter": " ", `
		edits := []string{
			fmt.Sprintf(`"FromFile": "patch%d.tmx", "PatchMode": %q, "ToArea": { "X": %d, "Y": %d, "Width": 2, "Height": 2 }`,
				r.IntN(3), []string{"Overlay", "Replace", "ReplaceByLayer"}[r.IntN(3)], r.IntN(6), r.IntN(6)),
			tile + `"Remove": true }]`,
			tile + fmt.Sprintf(`"SetTilesheet": "sheet", "SetIndex": 0, "SetProperties": { "Action": "Warp 2 2 %s" } }]`, room()),
			fmt.Sprintf(`"AddWarps": [%q]`, warp()),
			fmt.Sprintf(`"AddNpcWarps": [%q]`, warp()),
			fmt.Sprintf(`"MapProperties": { "Warp": %q }`, warp()),
			operation + fmt.Sprintf(`"Operation": "Append", "Value": %q }]`, []string{warp(), "1 1"}[r.IntN(2)]),
			operation + fmt.Sprintf(`"Operation": "ReplaceDelimited", "Search": %q, "Value": %q }]`, room(), room()),
		}
		if i := r.IntN(len(edits) + 1); i < len(edits) {
			pack.Changes = append(pack.Changes, packtest.EditMap("Maps/"+room(), edits[i], when))
		} else {
			pack.Changes = append(pack.Changes, packtest.Load("Maps/"+room(), fmt.Sprint(r.IntN(3), ".tmx"), `"Priority": "High"`, when))
		}
	}
	return pack
}

func TestAllStatesAgreeWithEachState(t *testing.T) {
	r, outcomes := rand.New(rand.NewPCG(1, 2)), map[schedule.WalkOutcome]int{}
	place := func() schedule.Place {
		return schedule.Place{Location: fmt.Sprint("Room", r.IntN(3)), X: r.IntN(7), Y: r.IntN(6)}
	}
	for round := range 40 {
		pack := randomPack(r)
		all := build(t, merge.Input{Mods: packtest.Mods(t, pack)})
		for bits := range 1 << flags {
			var settings []string
			today := state.Always
			for i := range flags {
				set := bits>>i&1 == 1
				flag := all.world.Space.Fact("HasFlag", fmt.Sprint("f", i))
				if settings = append(settings, fmt.Sprintf("HasFlag:f%d=%t", i, set)); !set {
					flag = flag.Not()
				}
				today = today.And(flag)
			}
			one := build(t, merge.Input{Mods: packtest.Mods(t, pack), OneState: true}, settings...)
			for range 20 {
				from, to := place(), place()
				walk, want := all.Walk(from, to, route.Undefined), one.Walk(from, to, route.Undefined).Plan(always)
				got := walk.Plan(today.Overlaps)
				if got.Walk != want.Walk || !slices.Equal(got.Route(), want.Route()) || walk.Broken().Overlaps(today) != (want.Outcome != schedule.WalkOK) {
					t.Fatalf("round %d, %v, %v to %v: got %v by %v, want %v by %v", round, settings, from, to, got.Walk, got.Route(), want.Walk, want.Route())
				}
				outcomes[want.Outcome]++
			}
		}
	}
	if min(outcomes[schedule.WalkOK], outcomes[schedule.WalkNoPath], outcomes[schedule.WalkNoRoute]) < 100 {
		t.Errorf("the cases are too one-sided: %v", outcomes)
	}
}

func TestManyIndependentEditsDoNotMultiply(t *testing.T) {
	const gates = 60
	pack := packtest.Pack{ID: "Test.Gates", Changes: []string{packtest.Location("Hall", "hall.tmx")},
		Files: map[string]string{"hall.tmx": packtest.Map(strings.Repeat(".#", gates) + "..")}}
	for i := range gates {
		pack.Changes = append(pack.Changes, packtest.EditMap("Maps/Hall", packtest.When(fmt.Sprintf(`"HasFlag": "gate%d"`, i)),
			fmt.Sprintf(`"MapTiles": [{ "Layer": "Buildings", "Position": { "X": %d, "Y": 0 }, "Remove": true }], "AddWarps": ["%d -1 Town 1 1"]`, 2*i+1, i)))
	}
	a, allOpen := build(t, merge.Input{Mods: packtest.Mods(t, pack)}), state.Always
	walk := a.Walk(schedule.Place{Location: "Hall"}, schedule.Place{Location: "Hall", X: 2*gates + 1}, route.Undefined)
	for i := range gates {
		allOpen = allOpen.And(a.world.Space.Fact("HasFlag", fmt.Sprint("gate", i)))
	}
	if walk.Broken() != allOpen.Not() {
		t.Error("the hall should be passable exactly when every gate is open")
	}
}

func TestRoutesOfTheBaseGame(t *testing.T) {
	a := build(t, merge.Input{OneState: true})
	town := schedule.Place{Location: "Town", X: 29, Y: 67}
	for to, want := range map[string]string{
		"Desert": "Town BusStop Desert", "LeoTreeHouse": "Town Mountain LeoTreeHouse", "IslandSouth": "Town Beach FishShop IslandSouth",
		"Farm": "", "Woods": "", "Sewer": "", "MovieTheater": "", "BathHouse_WomensLocker": "",
	} {
		if got := strings.Join(a.Walk(town, schedule.Place{Location: to, X: 5, Y: 5}, route.Male).Plan(always).Route(), " "); got != want {
			t.Errorf("route to %s = %q, want %q", to, got, want)
		}
	}
}

func TestOnlyDraws(t *testing.T) {
	const overlay = `"PatchMode": "Overlay"`
	floor := packtest.Map(".. ..")
	art := strings.NewReplacer(`name="Back"`, `name="Front"`).Replace(floor)
	for name, c := range map[string]struct {
		file, fields string
		want         bool
	}{
		"art":                 {art, overlay, true},
		"a floor":             {floor, overlay, false},
		"art that clears":     {art, `"PatchMode": "Replace"`, false},
		"art that adds a way": {art, overlay + `, "AddWarps": ["1 1 Beach 2 2"]`, false},
	} {
		pack := packtest.Pack{ID: "Test.Art", Files: map[string]string{"a.tmx": c.file}, Changes: []string{packtest.EditMap("Maps/Town", `"FromFile": "a.tmx"`, c.fields)}}
		m := build(t, merge.Input{Mods: packtest.Mods(t, pack)})
		if got := m.OnlyDraws(m.Location("Town").Patches(always)[0]); got != c.want {
			t.Errorf("%s: got %t", name, got)
		}
	}
}
