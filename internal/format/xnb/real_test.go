package xnb

import (
	"bytes"
	"crypto/sha256"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/tidwall/gjson"

	"schedlint/internal/testing/testenv"
)

func readFile(tb testing.TB, path ...string) []byte {
	tb.Helper()
	data, err := os.ReadFile(filepath.Join(path...))
	if err != nil {
		tb.Fatal(err)
	}
	return data
}

// filesBelow lists the files with an extension, relative to root, and fails if there are none.
func filesBelow(t *testing.T, root, extension string) []string {
	t.Helper()
	var names []string
	err := fs.WalkDir(os.DirFS(root), ".", func(name string, _ fs.DirEntry, err error) error {
		if strings.EqualFold(filepath.Ext(name), extension) {
			names = append(names, name)
		}
		return err
	})
	if err != nil || len(names) == 0 {
		t.Fatalf("found %d %s files in %s: %v", len(names), extension, root, err)
	}
	return names
}

// jsonPairs lists an object's members in written order: strings as their text, the rest as JSON.
func jsonPairs(data []byte) []Pair {
	var pairs []Pair
	gjson.ParseBytes(data).ForEach(func(key, value gjson.Result) bool {
		pairs = append(pairs, Pair{key.String(), value.String()})
		return true
	})
	return pairs
}

func assertSameRecords(t *testing.T, got, want []Pair) {
	t.Helper()
	if len(got) != len(want) || len(want) == 0 {
		t.Fatalf("got %d entries, want %d", len(got), len(want))
	}
	for i := range want {
		var gotValue, wantValue any
		err := errors.Join(json.Unmarshal([]byte(got[i].Value), &gotValue), json.Unmarshal([]byte(want[i].Value), &wantValue))
		if err != nil || got[i].Key != want[i].Key || !reflect.DeepEqual(gotValue, wantValue) {
			t.Fatalf("entry %d (%v):\n got %.3000s\nwant %.3000s", i, err, got[i], want[i])
		}
	}
}

func TestGameFilesMatchTheirPayloadsAndTwins(t *testing.T) {
	root := testenv.Shared(t, "game")
	payloads := map[string][]string{}
	for line := range strings.Lines(string(readFile(t, root, "xnb-payloads.tsv"))) {
		fields := strings.Fields(line)
		payloads[fields[0]] = fields[2:]
	}
	names := filesBelow(t, root, ".xnb")
	if len(names) != len(payloads)-1 {
		t.Errorf("found %d files, but %d are listed", len(names), len(payloads)-1)
	}
	for _, name := range names {
		t.Run(name, func(t *testing.T) {
			data := readFile(t, root, name)
			payload, _, err := expand(data, maxMediaSize, wholeBody)
			if err != nil {
				t.Fatal(err)
			}
			got := []string{kindOf(t, data), fmt.Sprint(len(payload)), fmt.Sprintf("%x", sha256.Sum256(payload))}
			if !slices.Equal(got, payloads[name]) {
				t.Fatalf("got %v, want %v", got, payloads[name])
			}
			if got[0] == "string-dictionary" {
				twin := strings.NewReplacer("1.6/xnb/", "1.6/unpacked/", "/xnb/", "/decoded/", ".xnb", ".json").Replace(name)
				if pairs, _ := Strings(data); !slices.Equal(pairs, jsonPairs(readFile(t, root, twin))) {
					t.Errorf("differs from %s", twin)
				}
			}
		})
	}
}

// kindOf reads a file as whatever it is, and names that as the list of payloads does.
func kindOf(t *testing.T, data []byte) string {
	t.Helper()
	_, stringsErr := Strings(data)
	tbin, mapErr := Map(data)
	switch {
	case stringsErr == nil:
		return "string-dictionary"
	case mapErr == nil && bytes.HasPrefix(tbin, []byte("tBIN10")):
		return "map"
	case !errors.Is(stringsErr, ErrWrongKind) || !errors.Is(mapErr, ErrWrongKind):
		t.Fatalf("as text: %v; as a map: %v", stringsErr, mapErr)
	}
	return "other"
}

func TestGameMapsMatchTheirTwins(t *testing.T) {
	root := testenv.Shared(t, "game")
	compared := 0
	for _, twin := range filesBelow(t, root, ".tbin") {
		if !strings.Contains(twin, "/decoded/") {
			continue
		}
		name := strings.NewReplacer("/decoded/", "/xnb/", ".tbin", ".xnb").Replace(twin)
		if tbin, err := Map(readFile(t, root, name)); err != nil || !bytes.Equal(tbin, readFile(t, root, twin)) {
			t.Errorf("%s differs from its twin: %v", name, err)
		}
		compared++
	}
	if compared == 0 {
		t.Error("found no twin")
	}
}

func TestGameRecordsEqualTheirJSON(t *testing.T) {
	root := testenv.Shared(t, "game/1.6")
	for _, name := range []string{"Locations", "PassiveFestivals"} {
		t.Run(name, func(t *testing.T) {
			got, err := Records(readFile(t, root, "xnb", "Data", name+".xnb"))
			if err != nil {
				t.Fatal(err)
			}
			assertSameRecords(t, got, jsonPairs(readFile(t, root, "unpacked", "Data", name+".json")))
		})
	}
}

// No real Characters.xnb is at hand. This shows that the layout has the names, types and order of the JSON.
func TestGameCharactersSurviveWritingAndReading(t *testing.T) {
	source := readFile(t, testenv.Shared(t, "game/1.6/unpacked/Data/Characters.json"))
	got, err := Records(writeRecords(t, "CharacterData", release169, string(source)))
	if err != nil {
		t.Fatal(err)
	}
	want := jsonPairs(source)
	assertSameRecords(t, got, want)
	if got, want := gjson.Get(got[0].Value, "@keys").Raw, gjson.Get(want[0].Value, "@keys").Raw; got != want {
		t.Errorf("members are in the order\n%s\nwant\n%s", got, want)
	}
}

func TestEveryFileInRealPacksReads(t *testing.T) {
	root := testenv.Shared(t, "packs")
	for _, name := range filesBelow(t, root, ".xnb") {
		t.Run(name, func(t *testing.T) {
			data := readFile(t, root, name)
			if kindOf(t, data) != "other" {
				return
			}
			if _, _, err := TextureSize(data); err != nil {
				t.Error(err)
			}
		})
	}
}

func BenchmarkGameFiles(b *testing.B) {
	root := testenv.Shared(b, "game")
	town, locations := readFile(b, root, "1.2/xnb/Maps/Town.xnb"), readFile(b, root, "1.6/xnb/Data/Locations.xnb")
	b.Run("Town", func(b *testing.B) {
		for b.Loop() {
			if _, err := Map(town); err != nil {
				b.Fatal(err)
			}
		}
	})
	b.Run("Locations", func(b *testing.B) {
		for b.Loop() {
			if _, err := Records(locations); err != nil {
				b.Fatal(err)
			}
		}
	})
}
