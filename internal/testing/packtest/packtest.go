// Package packtest builds small content packs in memory, for tests.
package packtest

import (
	"fmt"
	"strings"
	"testing"
	"testing/fstest"

	"schedlint/contentpatcher"
)

// Pack describes one pack. Its folder and name are its ID.
type Pack struct {
	ID string
	// Format is 2.5.0 if empty.
	Format string
	// Manifest and Root hold extra fields of manifest.json and content.json.
	Manifest, Root string
	// Changes holds the patches, as JSON.
	Changes []string
	// Files holds other files, or replaces those two. blank.json is always there.
	Files map[string]string
}

// Mods reads packs as if they lay in one folder.
func Mods(tb testing.TB, packs ...Pack) []*contentpatcher.Mod {
	tb.Helper()
	if len(packs) == 0 {
		return nil
	}
	folder := fstest.MapFS{}
	for _, pack := range packs {
		for name, text := range pack.AllFiles() {
			folder[pack.ID+"/"+name] = &fstest.MapFile{Data: []byte(text)}
		}
	}
	mods, err := contentpatcher.FindMods(folder, "Mods", false)
	if err != nil {
		tb.Fatal(err)
	}
	return mods
}

// AllFiles gives the pack's files by their paths within it.
func (p Pack) AllFiles() map[string]string {
	if p.Format == "" {
		p.Format = "2.5.0"
	}
	extra := func(fields string) string {
		if fields == "" {
			return ""
		}
		return fields + ",\n"
	}
	files := map[string]string{
		"blank.json": "{}",
		"manifest.json": fmt.Sprintf(`{ %s"Name": %q, "UniqueID": %[2]q, "Version": "1.0.0", "ContentPackFor": { "UniqueID": "Pathoschild.ContentPatcher" } }`,
			extra(p.Manifest), p.ID),
		"content.json": fmt.Sprintf("{ \"Format\": %q,\n%s\"Changes\": [\n%s\n] }", p.Format, extra(p.Root), strings.Join(p.Changes, ",\n")),
	}
	for name, text := range p.Files {
		files[name] = text
	}
	return files
}

// Edit is an EditData patch with the given Entries, and any further fields.
func Edit(target, entries string, fields ...string) string {
	return patch("EditData", target, append([]string{`"Entries": { ` + entries + ` }`}, fields...))
}

// Load is a Load patch, with any further fields.
func Load(target, file string, fields ...string) string {
	return patch("Load", target, append([]string{fmt.Sprintf(`"FromFile": %q`, file)}, fields...))
}

func patch(action, target string, fields []string) string {
	return fmt.Sprintf(`{ "Action": %q, "Target": %q, %s }`, action, target, strings.Join(fields, ", "))
}

// When is a When field with the given conditions.
func When(conditions string) string { return `"When": { ` + conditions + ` }` }

// NPC is the patches that add a villager who lives in town, with a blank schedule, blank lines, and the images of Leah.
func NPC(name string) string {
	return strings.Join([]string{
		Edit("Data/Characters", fmt.Sprintf(`%q: { "TextureName": "Leah", "Home": [{ "Id": "Default", "Location": "Town", "Tile": { "X": 30, "Y": 66 } }] }`, name)),
		Load("Characters/schedules/"+name, "blank.json"),
		Load("Strings/schedules/"+name, "blank.json"),
	}, ",\n")
}
