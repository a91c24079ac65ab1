package merge

import (
	"maps"
	"slices"
	"strings"
	"testing"

	"github.com/tidwall/gjson"

	"schedlint/contentpatcher"
	"schedlint/internal/format/record"
	"schedlint/internal/game"
	"schedlint/internal/model/state"
	"schedlint/internal/testing/packtest"
	"schedlint/internal/testing/testenv"
)

func worldOf(t *testing.T, c packtest.MergeCase) *World {
	t.Helper()
	data, err := game.FromFS(c.Game(), "base", game.WithoutCatalog())
	if err != nil {
		t.Fatal(err)
	}
	return New(Input{Mods: c.Mods(t), Game: data, Installed: true, OneState: true, Pins: pinned(t, c.Settings()...)})
}

func pinned(t testing.TB, settings ...string) *state.Pins {
	t.Helper()
	pins, err := state.ParsePins(settings)
	if err != nil {
		t.Fatal(err)
	}
	return pins
}

// TestConformance covers each case's data assets. Package gamemap runs the same cases for their maps.
func TestConformance(t *testing.T) {
	for _, c := range testenv.Cases[packtest.MergeCase](t, "merge-cases.jsonl") {
		t.Run(c.Name, func(t *testing.T) {
			w := worldOf(t, c)
			for name, want := range c.Want.Assets {
				if !packtest.IsMap(name) {
					compareAsset(t, w.Asset(name), gjson.ParseBytes(want))
				}
			}
			for _, name := range w.Targets() {
				w.Applications(name)
			}
			logged := map[string]bool{}
			for _, problem := range w.Problems {
				// The game is silent about this one; we say more.
				if problem.Kind != contentpatcher.ConfigValueNotAllowed {
					logged[string(problem.Kind)] = true
				}
			}
			want := c.Want.Skipped
			if slices.ContainsFunc(slices.Collect(maps.Keys(c.Want.Assets)), packtest.IsMap) {
				want = slices.DeleteFunc(want, func(kind string) bool { return strings.HasPrefix(kind, "edit:") })
			}
			if got := slices.Sorted(maps.Keys(logged)); !slices.Equal(got, want) {
				t.Errorf("skipped %q, want %q", got, want)
			}
		})
	}
}

func compareAsset(t *testing.T, asset *Asset, want gjson.Result) {
	t.Helper()
	if exists := asset.Exists == state.Always; exists != (want.Type != gjson.Null) {
		t.Fatalf("%s exists: %v, want %s", asset.Name, exists, want.Raw)
	} else if !exists {
		return
	}
	got := map[string]gjson.Result{}
	for _, entry := range asset.Snapshot().Entries {
		got[entry.Key] = gjson.Parse(entry.JSON)
	}
	wanted := want.Map()
	if keys, wantKeys := slices.Sorted(maps.Keys(got)), slices.Sorted(maps.Keys(wanted)); !slices.Equal(keys, wantKeys) {
		t.Fatalf("%s has the keys %q, want %q", asset.Name, keys, wantKeys)
	}
	for key, value := range wanted {
		if !shows(got[key], value) || record.For(asset.Name) == nil && got[key].Type != value.Type {
			t.Errorf("%s[%s] = %s, want %s", asset.Name, key, got[key].Raw, value.Raw)
		}
	}
}

// shows reports whether got has all that want shows. Lists must match in length and order.
func shows(got, want gjson.Result) bool {
	switch {
	case want.IsArray():
		return got.IsArray() && slices.EqualFunc(got.Array(), want.Array(), shows)
	case want.IsObject():
		members := got.Map()
		for name, member := range want.Map() {
			if !shows(members[name], member) {
				return false
			}
		}
		return got.IsObject()
	}
	return got.Exists() && got.Type == want.Type && got.String() == want.String()
}
