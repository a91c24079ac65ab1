package walk_test

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"schedlint/contentpatcher"
	"schedlint/internal/check"
	"schedlint/internal/game"
	"schedlint/internal/model/merge"
	"schedlint/internal/result"
	"schedlint/internal/result/diag"
	"schedlint/internal/testing/packtest"
	"schedlint/internal/testing/ruletest"
	"schedlint/internal/testing/testenv"
	"schedlint/schedule"
)

func TestBaseSchedulesAsAPackHaveOneError(t *testing.T) {
	files, err := filepath.Glob(filepath.Join(testenv.Shared(t, "game/1.6/unpacked/Characters/schedules"), "*.json"))
	if err != nil {
		t.Fatal(err)
	}
	pack := packtest.Pack{ID: "Test.Base", Files: map[string]string{}}
	for _, file := range files {
		text, err := os.ReadFile(file)
		if err != nil {
			t.Fatal(err)
		}
		name := filepath.Base(file)
		pack.Files[name] = string(text)
		pack.Changes = append(pack.Changes, packtest.Load(merge.SchedulesFolder+strings.TrimSuffix(name, ".json"), name))
	}
	for _, data := range []game.Data{packtest.FullGame(t, schedule.V16), game.Builtin(schedule.V16)} {
		got := ruletest.Summarise(ruletest.Check(check.Input{Input: merge.Input{Mods: packtest.Mods(t, pack), Game: data}}))
		got = slices.DeleteFunc(got, func(line string) bool { return !strings.HasPrefix(line, "error") })
		if want := []string{"error unknown-animation sebastian_keyboard_up"}; !slices.Equal(got, want) {
			t.Errorf("with %s: got %q, want %q", data.Source(), got, want)
		}
	}
}

func TestAnEditThatCutsOffABaseNPC(t *testing.T) {
	pack := packtest.Pack{ID: "Test.Wall", Files: map[string]string{"wall.tmx": packtest.Map(strings.Repeat("#", 16))},
		Changes: []string{packtest.EditMap("Maps/LeahHouse", `"FromFile": "wall.tmx", "ToArea": { "X": 0, "Y": 8, "Width": 16, "Height": 1 }`)}}
	r := ruletest.Check(check.Input{Input: merge.Input{Mods: packtest.Mods(t, pack), Game: packtest.FullGame(t, schedule.V16)}})
	if got, want := ruletest.Summarise(r), []string{"error conflict-map-edit Maps/LeahHouse"}; !slices.Equal(got, want) || !strings.Contains(r.Findings[0].Message, "Leah's") {
		t.Errorf("got %q, want %q naming Leah", got, want)
	}
}

func TestRealPacksWalkAlikeOnTheCatalogue(t *testing.T) {
	folders, err := filepath.Glob(filepath.Join(testenv.Shared(t, "packs"), "*"))
	if err != nil {
		t.Fatal(err)
	}
	full := packtest.FullGame(t, schedule.V16)
	// The other two walk rules can involve a script of the game's.
	walkRules := []string{"no-route", "missing-warp", "missing-map", "unreachable-tile", "blocked-route", "early-arrival", "late-stop", "stop-leaves-map", "walk-through-water"}
	for _, folder := range slices.DeleteFunc(folders, func(name string) bool { return filepath.Ext(name) != "" }) {
		run := func(data game.Data) []string {
			mods, err := contentpatcher.FindMods(os.DirFS(folder), filepath.Base(folder), false)
			if err != nil {
				t.Fatal(err)
			}
			findings := slices.DeleteFunc(ruletest.Check(check.Input{Input: merge.Input{Mods: mods, Game: data}}).Findings, func(f diag.Finding) bool {
				return !slices.Contains(walkRules, f.Rule)
			})
			return ruletest.Summarise(&result.Result{Findings: findings})
		}
		got := run(game.Builtin(schedule.V16))
		if want := run(full); !slices.Equal(got, want) {
			t.Errorf("%s: the catalogue gives %q, the game %q", folder, got, want)
		}
		if filepath.Base(folder) == "sve" && !slices.Contains(got, "error unreachable-tile 18 10") {
			t.Errorf("Leah's tile off her map is not among %q", got)
		}
	}
}

func TestATileThatTheGameSharesIsANote(t *testing.T) {
	full := packtest.FullGame(t, schedule.V16)
	leo, _ := full.Dictionary("Characters/schedules/LeoMainland")
	script := leo.Entries[slices.IndexFunc(leo.Entries, func(entry game.Entry) bool { return entry.Key == "spring" })].Value
	for key, want := range map[string]diag.Severity{"spring": diag.Note, "summer_23": diag.Warning} {
		mods := packtest.Mods(t, packtest.Pack{ID: "Test.Leo", Changes: []string{packtest.Edit(leo.Name, fmt.Sprintf("%q: %q", key, script))}})
		var worst diag.Severity
		for _, f := range ruletest.Check(check.Input{Input: merge.Input{Mods: mods, Game: full}}).Findings {
			if f.Rule == "shared-tile" {
				worst = max(worst, f.Severity)
			}
		}
		if worst != want {
			t.Errorf("the game's script under %s: got %v, want %v", key, worst, want)
		}
	}
}
