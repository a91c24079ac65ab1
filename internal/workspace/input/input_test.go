package input

import (
	"archive/zip"
	"bytes"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"schedlint/contentpatcher"
	"schedlint/internal/testing/testenv"
)

func inMods(t *testing.T, idsByFolder map[string]string) {
	t.Helper()
	testenv.InFolder(t, nil)
	for folder, id := range idsByFolder {
		testenv.WriteFile(t, folder+"/manifest.json", testenv.Manifest(id))
		testenv.WriteFile(t, folder+"/content.json", "{}")
	}
}

func load(t *testing.T, paths, with []string) *Set {
	t.Helper()
	set, err := Request{Disk: Real{}, Paths: paths, With: with}.Load(t.Context())
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(set.Close)
	return set
}

func wantPaths(t *testing.T, mods []*contentpatcher.Mod, want ...string) {
	t.Helper()
	var got []string
	for _, m := range mods {
		got = append(got, m.Path)
	}
	if !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestEverySpellingOfAPack(t *testing.T) {
	const folder = "mods/[CP] My Mod, Deluxe"
	inMods(t, map[string]string{folder: "A"})
	absolute, _ := filepath.Abs(folder)
	here, _ := os.Getwd()
	spellings := []string{folder, folder + "/", "./" + folder + "/content.json", folder + "/manifest.json", "mods", ".", absolute, "../" + filepath.Base(here)}
	for _, path := range spellings {
		wantPaths(t, load(t, []string{path}, nil).Mods, folder)
	}
	set := load(t, spellings, []string{"mods"})
	wantPaths(t, set.Mods, folder)
	wantPaths(t, set.With)

	t.Chdir(folder)
	wantPaths(t, load(t, []string{"content.json"}, nil).Mods, ".")
}

func TestOrderOfPathsChangesNothing(t *testing.T) {
	inMods(t, map[string]string{"z/apple": "A", "y/Banana": "B", "x/[CP] Cherry": "C", "w/apple": "D", "x/date": "E"})
	paths := []string{"x", "z/apple", "y", "w/apple", "x/date"}
	for range paths {
		paths = append(paths[1:], paths[0])
		wantPaths(t, load(t, paths, nil).Mods, "w/apple", "z/apple", "y/Banana", "x/date", "x/[CP] Cherry")
	}
}

func TestOwnPackStandsInForItsInstalledCopy(t *testing.T) {
	inMods(t, map[string]string{"work": "My.Mod", "Mods/copy": "my.mod", "Mods/other": "Other"})
	wantPaths(t, load(t, []string{"work"}, []string{"Mods"}).With, "Mods/other")
	wantPaths(t, load(t, []string{"work", "Mods/copy"}, nil).Mods, "Mods/copy", "work")
}

func TestLinksDoNotLeadOutside(t *testing.T) {
	inMods(t, map[string]string{"pack": "A"})
	testenv.WriteFile(t, "secret.json", "{}")
	testenv.Symlink(t, "../secret.json", "pack/out.json")
	testenv.Symlink(t, "content.json", "pack/in.json")
	testenv.Symlink(t, "pack", "linked")
	for _, path := range []string{"pack", "linked"} {
		mod := load(t, []string{path}, nil).Mods[0]
		if _, err := mod.ReadBytes("out.json"); err == nil {
			t.Error("read a file outside the folder")
		}
		if _, err := mod.ReadBytes("in.json"); err != nil {
			t.Error(err)
		}
	}
	wantPaths(t, load(t, []string{"pack", "linked"}, nil).Mods, "linked")

	testenv.WriteFile(t, "Mods/readme.txt", "")
	testenv.Symlink(t, "../pack", "Mods/mine")
	if set := load(t, []string{"Mods"}, nil); len(set.Mods) > 0 || !strings.Contains(fmt.Sprint(set.WhyEmpty([]string{"Mods"})), "Mods/mine: this link") {
		t.Errorf("got %d mods, and skipped %v", len(set.Mods), set.Gaps())
	}
}

// zipOf stores each file's text under its header.
func zipOf(t *testing.T, headers []zip.FileHeader, texts ...string) string {
	t.Helper()
	var data bytes.Buffer
	archive := zip.NewWriter(&data)
	for i := range headers {
		create := archive.CreateRaw
		if i < len(texts) {
			create = archive.CreateHeader
		}
		w, err := create(&headers[i])
		if err == nil && i < len(texts) {
			_, err = w.Write([]byte(texts[i]))
		}
		if err != nil {
			t.Fatal(err)
		}
	}
	if err := archive.Close(); err != nil {
		t.Fatal(err)
	}
	return data.String()
}

func TestZipsAsWindowsMakesThem(t *testing.T) {
	headers := []zip.FileHeader{
		{Name: "Caf\x82\\"}, {Name: "Caf\x82\\manifest.json"}, {Name: "Caf\x82\\data\\a.json"}, {Name: "Caf\x82/data/a.json"}, {Name: "../../up.json"},
	}
	testenv.InFolder(t, map[string]string{"Mod 1.0.ZIP": zipOf(t, headers, "", testenv.Manifest("A"), "1", "2", "3")})
	set := load(t, []string{"Mod 1.0.ZIP", "./Mod 1.0.ZIP"}, nil)
	wantPaths(t, set.Mods, "Mod 1.0.ZIP/Café")
	if data, err := set.Mods[0].ReadBytes("DATA/a.json"); string(data) != "2" {
		t.Errorf("got %q, %v", data, err)
	}
	if files := set.Editable(); len(files) > 0 {
		t.Errorf("%s is editable", files[0].Path)
	}
}

func TestRefusals(t *testing.T) {
	many := make([]zip.FileHeader, maxZipEntries+1)
	for i := range many {
		many[i].Name = fmt.Sprint(i)
	}
	testenv.InFolder(t, map[string]string{
		"notes.txt":  "",
		"broken.zip": "PK",
		"bomb.zip":   zipOf(t, []zip.FileHeader{{Name: "a", UncompressedSize64: maxZipExpanded}, {Name: "b", UncompressedSize64: 1}}),
		"locked.zip": zipOf(t, []zip.FileHeader{{Name: "a", Flags: encryptedFlag}}),
		"many.zip":   zipOf(t, many),
		"deep.zip":   zipOf(t, []zip.FileHeader{{Name: strings.Repeat("a/", maxZipName) + "b"}}),
	})
	for path, want := range map[string]string{
		"absent": "absent: no such file or folder", "": "empty", "notes.txt": "not a folder", "broken.zip": "damaged",
		"bomb.zip": "1024 MiB", "locked.zip": "password", "many.zip": "too many files", "deep.zip": "a path longer",
	} {
		if _, err := (Request{Disk: Real{}, Paths: []string{path}}).Load(t.Context()); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: got %v, want %q", path, err, want)
		}
	}
	if _, err := (Request{Disk: Real{}, With: []string{t.TempDir()}}).Load(t.Context()); err == nil || !strings.Contains(err.Error(), "no mod found") {
		t.Errorf("--with a folder without mods: got %v", err)
	}
}

func TestHasPack(t *testing.T) {
	testenv.InFolder(t, map[string]string{
		"pack/manifest.json":   testenv.Manifest("A"),
		"broken/manifest.json": "{", "broken/content.json": `{"Changes": []}`,
		"code/manifest.json": `{"Name": "C", "Version": "1.0", "UniqueID": "C", "EntryDll": "c.dll"}`,
		"web/manifest.json":  `{"name": "A web page"}`,
	})
	for path, want := range map[string]bool{"pack": true, "broken": true, "code": false, "web": false} {
		if got := HasPack(load(t, []string{path}, nil).Mods); got != want {
			t.Errorf("%s: got %v", path, got)
		}
	}
}
