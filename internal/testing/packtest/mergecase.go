package packtest

import (
	"encoding/json"
	"fmt"
	"io/fs"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/tidwall/gjson"

	"schedlint/contentpatcher"
)

// MergeCase is one line of merge-cases.jsonl.
type MergeCase struct {
	Name  string
	Base  map[string]json.RawMessage
	Packs []struct {
		Manifest json.RawMessage
		Files    map[string]json.RawMessage
	}
	State struct{ Tokens map[string]json.RawMessage }
	Want  struct {
		Assets  map[string]json.RawMessage
		Skipped []string
	}
}

// IsMap reports whether a case's asset is a map, of which it gives only the properties.
func IsMap(asset string) bool { return strings.HasPrefix(asset, "Maps/") }

// Game gives the case's base assets as an unpacked folder.
func (c MergeCase) Game() fs.FS {
	base := fstest.MapFS{}
	for name, content := range c.Base {
		if !IsMap(name) {
			base[name+".json"] = &fstest.MapFile{Data: content}
			continue
		}
		var properties []string
		for key, value := range gjson.ParseBytes(content).Map() {
			properties = append(properties, key+"="+value.String())
		}
		base[name+".tmx"] = &fstest.MapFile{Data: []byte(Map(".", properties...))}
	}
	return base
}

// Mods reads the case's packs as an installed Mods folder.
func (c MergeCase) Mods(tb testing.TB) []*contentpatcher.Mod {
	tb.Helper()
	folder := fstest.MapFS{}
	for i, pack := range c.Packs {
		dir := fmt.Sprintf("%02d/", i)
		folder[dir+"manifest.json"] = &fstest.MapFile{Data: pack.Manifest}
		for name, content := range pack.Files {
			folder[dir+name] = &fstest.MapFile{Data: []byte(gjson.ParseBytes(content).String())}
		}
	}
	mods, err := contentpatcher.FindMods(folder, "Mods", true)
	if err != nil {
		tb.Fatal(err)
	}
	return mods
}

// Settings gives the case's state as --set values.
func (c MergeCase) Settings() []string {
	var settings []string
	for name, value := range c.State.Tokens {
		var items []string
		for _, item := range gjson.ParseBytes(value).Array() {
			items = append(items, item.String())
		}
		settings = append(settings, name+"="+strings.Join(items, ","))
	}
	return settings
}
