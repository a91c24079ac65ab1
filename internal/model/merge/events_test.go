package merge_test

import (
	"slices"
	"testing"

	"schedlint/internal/game"
	"schedlint/internal/model/merge"
	"schedlint/internal/model/state"
	"schedlint/internal/result/diag"
	"schedlint/internal/testing/packtest"
	"schedlint/schedule"
)

func worldOf(t *testing.T, pack packtest.Pack, settings ...string) *merge.World {
	t.Helper()
	pins, err := state.ParsePins(settings)
	if err != nil {
		t.Fatal(err)
	}
	return merge.New(merge.Input{Mods: packtest.Mods(t, pack), Game: game.Builtin(schedule.V16), Pins: pins})
}

func TestEventOrderComesFromTheKeys(t *testing.T) {
	w := worldOf(t, packtest.Pack{ID: "A.Mod", Files: map[string]string{"hut.json": `{ "loaded/e first": "end" }`}, Changes: []string{
		packtest.Load("Data/Events/Hut", "hut.json"),
		packtest.Edit("Data/Events/Town", `"{{ModId}}_B/t 600 900/sawevent {{ModId}}_A": "end", "not/!e first": "end", "upper/E first": "end",
			"computed/e {{Other.Mod/Token}} first": "end", "skipped/e first": "end", "marked/e first": "end", "moved/t 600 900": "end",
			"asked/G YEAR 2, PLAYER_HAS_SEEN_EVENT Current first/t 600 900": "end", "denied/G !PLAYER_HAS_SEEN_EVENT Current first": "end",
			"x/t 600 900": "eventSeen skipped/action MarkEventSeen Current marked/end"`, packtest.When(`"Season": "fall"`)),
		packtest.Edit("Data/Events/Town", `"moved/t 600 900": null, "moved/e first": "end"`),
	}, Manifest: `"Dependencies": [{ "UniqueID": "Other.Mod" }]`})
	for _, c := range []struct {
		event, earlier string
		needed         bool
	}{
		{"3917586", "3917584", true}, // the game's own, two steps apart
		{"A.Mod_B", "A.Mod_A", true}, {"loaded", "first", true}, {"moved", "first", true},
		{"asked", "first", true}, {"denied", "first", false},
		{"not", "first", false}, {"upper", "first", false}, {"computed", "first", false}, {"skipped", "first", false}, {"marked", "first", false},
	} {
		if needed := w.Space.Fact("HasSeenEvent", c.event).Implies(w.Space.Fact("HasSeenEvent", c.earlier)); needed != c.needed {
			t.Errorf("%s needs %s: got %v", c.event, c.earlier, needed)
		}
	}
}

func TestAPinThatNamesNoNPCIsListed(t *testing.T) {
	w := worldOf(t, packtest.Pack{ID: "A.Mod", Changes: []string{
		packtest.NPC("{{ModId}}_Wren"), packtest.Edit("Strings/schedules/Sam", `"a": "b"`, packtest.When(`"Hearts:Lance": "4"`)),
	}}, "Spouse=wren, penny", "Hearts:Abigial=3", "Hearts:Lance=4", "Relationship:Nobody=Dating")
	w.MergeAll()
	want := []diag.UnusedPin{
		{Setting: "Hearts:Abigial=3", NPC: "Abigial", Meant: "Abigail"},
		{Setting: "Relationship:Nobody=Dating", NPC: "Nobody"},
		{Setting: "Spouse=wren, penny", NPC: "wren", Meant: "A.Mod_Wren"},
	}
	if got := w.UnusedPins(); !slices.Equal(got, want) {
		t.Errorf("got %+v", got)
	}
}

func TestAVisitNeedsItsLocationOpen(t *testing.T) {
	s := worldOf(t, packtest.Pack{ID: "A.Mod"}).Space
	for location, needed := range map[string]bool{"Railroad": true, "BathHouse_Pool": true, "Mountain": false} {
		if got := s.Fact("HasVisitedLocation", location).Implies(s.LocationOpen("Railroad")); got != needed {
			t.Errorf("a visit to %s needs the Railroad: got %v", location, got)
		}
	}
}
