package record

import (
	"encoding/json"
	"io/fs"
	"os"
	"path"
	"reflect"
	"strings"
	"testing"

	"github.com/tidwall/gjson"

	"schedlint/internal/format/source"
	"schedlint/internal/testing/testenv"
)

func readJSON(t *testing.T, fsys fs.FS, name string) gjson.Result {
	t.Helper()
	data, err := source.ReadBytes(fsys, name)
	if err != nil {
		t.Fatal(err)
	}
	root, syntax := source.ParseJSON(source.Decode(name, data))
	if syntax != nil {
		return gjson.Result{} // packs ship broken files that nothing includes
	}
	return gjson.Parse(root.Raw())
}

// The unpacker writes every member, so this shows that the classes have exactly the game's members and types.
func TestTheGamesOwnEntriesConvertUnchanged(t *testing.T) {
	fsys := os.DirFS(testenv.Shared(t, "game/1.6/unpacked"))
	for _, asset := range []string{"Data/Characters", "Data/Locations", "Data/PassiveFestivals"} {
		entries := readJSON(t, fsys, asset+".json").Map()
		if len(entries) == 0 {
			t.Errorf("%s is empty", asset)
		}
		for key, entry := range entries {
			converted, failure := For(asset).Convert(entry.Raw)
			var got, filled any
			_ = json.Unmarshal([]byte(converted), &got)
			_ = json.Unmarshal([]byte(For(asset).WithDefaults(converted)), &filled)
			if !reflect.DeepEqual(got, entry.Value()) || !reflect.DeepEqual(got, filled) {
				t.Errorf("%s, %s: changed or refused: %v", asset, key, failure)
			}
		}
	}
}

// withoutTokens drops each member or item that holds a token, since its value is not known here.
func withoutTokens(value gjson.Result) string {
	var members object
	var items []string
	if value.Type != gjson.JSON {
		return value.Raw
	}
	for key, item := range value.ForEach {
		if !strings.Contains(item.Str, "{{") {
			items = append(items, withoutTokens(item))
			members.add(key.Raw, items[len(items)-1])
		}
	}
	if value.IsArray() {
		return array(items)
	}
	return members.String()
}

func shapeAt(s *shape, path []gjson.Result) *shape {
	for _, step := range path {
		if s == nil {
			break
		}
		child, _ := node{raw: null, shape: s}.child(step.Str)
		s = child.shape
	}
	return s
}

func TestNothingThatRealPacksWriteIsRefused(t *testing.T) {
	fsys := os.DirFS(testenv.Shared(t, "packs"))
	count := 0
	check := func(file string, patch gjson.Result) {
		target := patch.Get("Target").Str
		if strings.EqualFold(target, "Data/NPCDispositions") {
			for key, row := range patch.Get("Entries").Map() {
				if _, failure := FromDisposition("", row.Str); failure != nil && row.Type != gjson.Null {
					t.Errorf("%s, %s: %s", file, key, failure.Message)
				}
				count++
			}
		}
		model := For(target)
		if model == nil {
			return
		}
		for _, block := range []string{"Entries", "Fields"} {
			for key, value := range gjson.Parse(withoutTokens(patch.Get(block))).ForEach {
				slot := shapeAt(dictionary(model.shape), append(patch.Get("TargetField").Array(), key))
				if count++; slot == nil {
					t.Errorf("%s: no member at %s %s", file, patch.Get("TargetField").Raw, key.Raw)
				} else if _, failure := slot.convertRaw(value.Raw, key.Str); failure != nil && value.Type != gjson.Null {
					t.Errorf("%s: %s", file, failure.Message)
				}
			}
		}
	}
	err := fs.WalkDir(fsys, ".", func(name string, _ fs.DirEntry, err error) error {
		if path.Ext(name) == ".json" {
			for _, patch := range readJSON(t, fsys, name).Get("Changes").Array() {
				check(name, patch)
			}
		}
		return err
	})
	t.Logf("%d values", count)
	if err != nil || count < 200 {
		t.Errorf("%d values converted: %v", count, err)
	}
}
