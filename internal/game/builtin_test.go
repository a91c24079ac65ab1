package game

import (
	"bytes"
	"encoding/json"
	"errors"
	"flag"
	"fmt"
	"index/suffixarray"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"schedlint/internal/format/record"
	"schedlint/internal/testing/testenv"
	"schedlint/schedule"
)

var update = flag.Bool("update", false, "rewrite the built-in catalogues from the game's data")

var versions = []schedule.Version{schedule.V16, schedule.V15}

// unpacked opens the game's real data with no catalogue behind it.
func unpacked(tb testing.TB, version schedule.Version) Data {
	tb.Helper()
	dir := testenv.Shared(tb, "game/"+version.String()+"/unpacked")
	data, err := FromFS(os.DirFS(dir), dir, WithoutCatalog(), withParent(os.DirFS(filepath.Dir(dir))))
	if err != nil {
		tb.Fatal(err)
	}
	return data
}

func written(tb testing.TB, data Data) []byte {
	tb.Helper()
	var out bytes.Buffer
	if err := WriteCatalog(&out, data); err != nil {
		tb.Fatal(err)
	}
	return out.Bytes()
}

// contents gives a catalogue's members uncompressed, since compression may change with Go's version.
func contents(t *testing.T, c *catalog) map[string]string {
	t.Helper()
	members := map[string]string{}
	for _, member := range c.members {
		data, err := inflate(member.file)
		if err != nil {
			t.Fatal(err)
		}
		members[member.file.Name] = string(data)
	}
	return members
}

func TestBuiltinIsWhatWriteCatalogGives(t *testing.T) {
	for _, version := range versions {
		t.Run(version.String(), func(t *testing.T) {
			data := unpacked(t, version)
			archive := written(t, data)
			if notices := data.Notices(); len(notices) > 0 {
				t.Fatalf("the game's own files gave notices: %q", notices)
			}
			fresh, err := readCatalog(archive, BuiltinSource)
			if err != nil {
				t.Fatal(err)
			}
			if *update {
				if err := os.WriteFile("catalogs/"+version.String()+".zip", archive, 0o644); err != nil {
					t.Fatal(err)
				}
				if version == schedule.V16 {
					builtin16 = func() *catalog { return fresh } // 1.5 draws on it
				}
				return
			}
			got, want := contents(t, builtin(version)), contents(t, fresh)
			if len(got) != len(want) {
				t.Errorf("%d members, want %d", len(got), len(want))
			}
			for name, facts := range want {
				if stored, ok := got[name]; !ok || stored != facts {
					t.Fatalf("%s is out of date; run: go test ./internal/game -run BuiltinIsWhat -update", name)
				}
			}
		})
	}
}

// storedText is every byte of a catalogue's members but the keys, which are names that a script may mention too.
func storedText(t *testing.T, c *catalog) *suffixarray.Index {
	t.Helper()
	var all []byte
	for name, facts := range contents(t, c) {
		if !strings.HasPrefix(name, dictionaryMember) {
			all = append(all, facts...)
		} else if !strings.HasSuffix(name, festivalDatesAsset) {
			var entries []map[string]any
			if err := json.Unmarshal([]byte(facts), &entries); err != nil {
				t.Fatal(err)
			}
			for _, entry := range entries {
				delete(entry, "Key")
				all = fmt.Append(all, entry)
			}
		}
	}
	return suffixarray.New(all)
}

func TestBuiltinHoldsNoScriptOrLine(t *testing.T) {
	for _, version := range versions {
		data, stored, sought := unpacked(t, version), storedText(t, builtin(version)), 0
		for _, asset := range data.Names() {
			dictionary, ok := data.Dictionary(asset)
			if !ok || record.For(asset) != nil || asset == festivalDatesAsset {
				continue
			}
			for _, entry := range dictionary.Entries {
				// Each stop and each sentence is sought, so that an excerpt is caught too. Three words tell one from a name.
				for _, piece := range strings.FieldsFunc(entry.Value, func(r rune) bool { return strings.ContainsRune(`/#$".`, r) }) {
					if len(piece) < 12 || len(strings.Fields(piece)) < 3 {
						continue
					}
					sought++
					if stored.Lookup([]byte(piece), 1) != nil {
						t.Errorf("%s: %q, from %s:%s, is in the catalogue", version, piece, asset, entry.Key)
					}
				}
			}
		}
		if sought < 20_000 {
			t.Errorf("%s: only %d pieces of text were sought", version, sought)
		}
	}
}

func TestBuiltinIsSoundAndSmall(t *testing.T) {
	if size := len(embedded16) + len(embedded15); size >= 2_000_000 {
		t.Errorf("the catalogues take %d bytes", size)
	}
	for _, archive := range []string{embedded16, embedded15} {
		c, err := readCatalog([]byte(archive), BuiltinSource)
		if err != nil {
			t.Fatal(err)
		}
		again, err := readCatalog(written(t, c), BuiltinSource)
		if err != nil {
			t.Fatal(err)
		}
		if !maps.Equal(contents(t, c), contents(t, again)) || len(c.Notices()) > 0 {
			t.Errorf("%s: a catalogue made from the built-in one differs from it; notices: %q", c.version, c.Notices())
		}
	}
}

func entryOf(t *testing.T, data Data, asset, key string) Entry {
	t.Helper()
	dictionary, ok := data.Dictionary(asset)
	if !ok {
		t.Fatalf("no dictionary %s; notices: %q", asset, data.Notices())
	}
	i := slices.IndexFunc(dictionary.Entries, func(entry Entry) bool { return entry.Key == key })
	if i < 0 {
		t.Fatalf("%s has no %q", asset, key)
	}
	return dictionary.Entries[i]
}

func TestBuiltinFacts(t *testing.T) {
	for version, created := range map[schedule.Version]int{schedule.V16: 79, schedule.V15: 76} {
		data := Builtin(version)
		if data.Version() != version || data.Source() != BuiltinSource {
			t.Errorf("Builtin(%s) is %s from %s", version, data.Version(), data.Source())
		}
		if spring := entryOf(t, data, `characters\SCHEDULES\abigail`, "spring"); !spring.Hidden || spring.Value != "" || spring.Summary.Bed == nil {
			t.Errorf("%s: Abigail's spring is %+v", version, spring)
		}
		if place := entryOf(t, data, "Characters/schedules/Pam", "JojaMart_Replacement").Place; place == nil || place.Location != "SeedShop" {
			t.Errorf("%s: Pam's replacement is %+v", version, place)
		}
		if date := entryOf(t, data, festivalDatesAsset, "summer11"); date.Hidden || date.Value != "Luau" {
			t.Errorf("%s: summer11 is %+v", version, date)
		}
		character := func(name string) record.Character {
			return record.ReadCharacter(entryOf(t, data, charactersAsset, name).Value)
		}
		if kent := character("Kent"); kent.UnlockConditions != "YEAR 2" || kent.Gender != "Male" || kent.Homes[0].Location != "SamHouse" {
			t.Errorf("%s: Kent is %+v", version, kent)
		}
		if leo := character("Leo"); len(leo.Homes) != 2 || leo.TextureName != "ParrotBoy" || character("Krobus").Height != 24 {
			t.Errorf("%s: Leo is %+v and Krobus %+v", version, leo, character("Krobus"))
		}
		locations, _ := data.Dictionary(locationsAsset)
		for _, entry := range locations.Entries {
			if location := record.ReadLocation(entry.Value); location.Created {
				created--
				if m, err := data.Map(location.MapPath); err != nil || m.Width == 0 {
					t.Errorf("%s: the map of %s: %v", version, entry.Key, err)
				}
			}
		}
		if created != 0 {
			t.Errorf("%s: %d locations are missing", version, created)
		}
		if width, height, ok := data.SpriteSize("characters/abigail"); !ok || width != 64 || height < 400 {
			t.Errorf("%s: Abigail's sprite is %d by %d", version, width, height)
		}
		if data.Has("Data/PassiveFestivals") != (version == schedule.V16) || !data.Has("Data/Movies") || data.Has("Strings/UI.fr-FR") {
			t.Errorf("%s: wrong assets exist", version)
		}
		if _, err := data.Map("Data/Locations"); !errors.Is(err, fs.ErrNotExist) {
			t.Errorf("%s: a dictionary read as a map: %v", version, err)
		}
	}
}

func BenchmarkOpenBuiltin(b *testing.B) {
	for b.Loop() {
		openEmbedded(embedded16)
	}
}

func BenchmarkFirstReads(b *testing.B) {
	for b.Loop() {
		c := openEmbedded(embedded16)
		for _, asset := range []string{charactersAsset, locationsAsset, "Characters/schedules/Abigail", "Data/animationDescriptions"} {
			c.Dictionary(asset)
		}
		if _, err := c.Map("Maps/Town"); err != nil {
			b.Fatal(err)
		}
	}
}
