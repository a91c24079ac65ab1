package game

import (
	"bytes"
	"errors"
	"image"
	"image/png"
	"io/fs"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"sync"
	"testing"
	"testing/fstest"

	"schedlint/internal/format/record"
	"schedlint/internal/testing/testenv"
	"schedlint/internal/testing/xnbtest"
	"schedlint/schedule"
)

const tinyMap = `<map orientation="orthogonal" width="2" height="1" tilewidth="16" tileheight="16">
<layer name="Back" width="2" height="1"><data encoding="csv">0,0</data></layer></map>`

func filesOf(texts map[string]string) fstest.MapFS {
	fsys := fstest.MapFS{}
	for name, text := range texts {
		fsys[name] = &fstest.MapFile{Data: []byte(text)}
	}
	return fsys
}

func folderOf(t testing.TB, texts map[string]string, opts ...Option) Data {
	t.Helper()
	data, err := FromFS(filesOf(texts), "dir", opts...)
	if err != nil {
		t.Fatal(err)
	}
	return data
}

func TestPartialFolder(t *testing.T) {
	var sprite bytes.Buffer
	if err := png.Encode(&sprite, image.NewGray(image.Rect(0, 0, 64, 96))); err != nil {
		t.Fatal(err)
	}
	for _, root := range []string{"", "Content/", "content (Unpacked)/", "game/Content/", "Contents/Resources/Content/"} {
		data := folderOf(t, map[string]string{
			root + "characters/Schedules/abigail.JSON": "\uFEFF{ // ours\r\n\"spring\": \"900 Town 1 2\", }",
			root + "Strings/UI.fr-FR.json":             `{"a": "bonjour"}`,
			root + "Data/Characters.json":              `{"Wren": {"gender": 1, "Other": 2}}`,
			root + "Maps/Hut.tmx":                      tinyMap,
			root + "Characters/Wren.png":               sprite.String(),
		})
		want := &Dictionary{"Characters/schedules/Abigail", []Entry{{Key: "spring", Value: "900 Town 1 2"}}}
		if got, _ := data.Dictionary(`Characters\schedules\ABIGAIL`); !reflect.DeepEqual(got, want) {
			t.Errorf("%q: Abigail is %+v", root, got)
		}
		if !entryOf(t, data, "Characters/schedules/Sam", "spring").Hidden {
			t.Error("Sam is not from the catalogue")
		}
		if got := entryOf(t, data, charactersAsset, "Wren").Value; got != `{"Gender":"Female"}` {
			t.Errorf("Wren is %s", got)
		}
		if got := entryOf(t, data, "Strings/UI.fr-FR", "a").Value; got != "bonjour" {
			t.Errorf("the translation is %q", got)
		}
		if m, err := data.Map("maps/hut"); err != nil || m.Width != 2 {
			t.Errorf("the hut: %v", err)
		}
		if width, height, _ := data.SpriteSize("Characters/Wren"); width != 64 || height != 96 {
			t.Errorf("the sprite is %d by %d", width, height)
		}
		if _, err := data.Map("Characters/Wren"); !errors.Is(err, fs.ErrNotExist) {
			t.Errorf("an image read as a map: %v", err)
		}
		names := append(Builtin(schedule.V16).Names(), "Characters/Wren", "Maps/Hut")
		if slices.Sort(names); !slices.Equal(data.Names(), names) || len(data.Notices()) > 0 {
			t.Errorf("%d names, want %d; notices: %q", len(data.Names()), len(names), data.Notices())
		}
	}
}

func TestGameFolder(t *testing.T) {
	data := folderOf(t, map[string]string{
		"Content/Characters/schedules/Sam.xnb":             string(xnbtest.Strings("spring", "compiled")),
		"Content/Characters/schedules/Sam.json":            `{"spring": "stale"}`,
		"Content (unpacked)/Characters/schedules/Sam.json": `{"spring": "stale"}`,
		"Content/Characters/Sam.xnb":                       string(xnbtest.Texture(64, 32)),
		"Content/Maps/tiles.xnb":                           string(xnbtest.Texture(16, 16)),
		"Mods/Wren/manifest.json":                          "{}",
	})
	if got := entryOf(t, data, "Characters/schedules/Sam", "spring").Value; got != "compiled" {
		t.Errorf("Sam's script is %q", got)
	}
	c, err := readCatalog(written(t, data), "file")
	if err != nil {
		t.Fatal(err)
	}
	if _, height, _ := c.SpriteSize("Characters/Sam"); height != 32 || !c.Has("Maps/tiles") || c.Has("Mods/Wren/manifest") || len(data.Notices()) > 0 {
		t.Errorf("Sam is %d high; %d names; notices: %q", height, len(c.Names()), data.Notices())
	}
}

func TestUnreadableFilesGetNotices(t *testing.T) {
	data := folderOf(t, map[string]string{
		"Data/Characters.xnb":           "XNBw",
		"Data/PassiveFestivals.json":    `{"Fair": {"Season": "Autumn"}}`,
		"Characters/schedules/Sam.json": `{"spring": "a" "fall": "b"}`,
		"Maps/Town.tmx":                 "<map",
		"Maps/Hut.tbin":                 "tBIN10",
		"Characters/Sam.png":            "",
		"Data/Objects.json":             `{"1": {"Name": "Stone"}}`,
	})
	var readers sync.WaitGroup
	for _, asset := range data.Names() {
		readers.Go(func() { data.Dictionary(charactersAsset); data.Has(asset) })
	}
	readers.Wait()
	for asset, key := range map[string]string{charactersAsset: "Sam", "Data/PassiveFestivals": "NightMarket", "Characters/schedules/Sam": "spring"} {
		if !entryOf(t, data, asset, key).Hidden {
			t.Errorf("the catalogue did not stand in for %s", asset)
		}
	}
	if _, err := data.Map("Maps/Town"); err != nil {
		t.Error(err)
	}
	if _, err := data.Map("Maps/Hut"); err == nil || !strings.Contains(err.Error(), "Maps/Hut.tbin") {
		t.Errorf("a broken map with no stand-in: %v", err)
	}
	if width, _, _ := data.SpriteSize("Characters/Sam"); width != 64 {
		t.Errorf("Sam is %d wide", width)
	}
	if _, ok := data.Dictionary("Data/Objects"); ok {
		t.Error("records read as strings")
	}
	var named []string
	for _, notice := range data.Notices() {
		named = append(named, strings.Fields(notice)[0])
	}
	want := []string{"Characters/Sam.png", "Characters/schedules/Sam.json", "Data/Characters.xnb", "Data/PassiveFestivals.json", "Maps/Hut.tbin", "Maps/Town.tmx"}
	if !slices.Equal(named, want) {
		t.Errorf("notices: %q", data.Notices())
	}
}

func TestVersion(t *testing.T) {
	old := schedule.V15
	for _, test := range []struct {
		files map[string]string
		asked *schedule.Version
		want  schedule.Version
	}{
		{map[string]string{"Data/NPCDispositions.xnb": ""}, nil, schedule.V15},
		{map[string]string{"Data/NPCDispositions.xnb": "", "Data/Characters.xnb": ""}, nil, schedule.V16},
		{map[string]string{"Data/Locations.json": `{"Town": "-1/-1"}`}, nil, schedule.V15},
		{map[string]string{"Data/Locations.json": `{"Town": {}}`}, nil, schedule.V16},
		{map[string]string{"Maps/Town.tmx": ""}, nil, schedule.V16},
		{map[string]string{"Maps/Town.tmx": ""}, &old, schedule.V15},
	} {
		if got := folderOf(t, test.files, WithVersion(test.asked)).Version(); got != test.want {
			t.Errorf("%v is %s, want %s", test.files, got, test.want)
		}
	}
	if _, err := FromFS(filesOf(map[string]string{"Data/Characters.json": "{}"}), "dir", WithVersion(&old)); !errors.Is(err, ErrWrongVersion) {
		t.Errorf("1.6 data opened as 1.5: %v", err)
	}
}

func TestFolderWithNoGameData(t *testing.T) {
	for _, files := range []map[string]string{nil, {"manifest.json": "{}", "data/schedule.json": "{}"}, {"Content/readme.txt": ""}} {
		if _, err := FromFS(filesOf(files), "dir"); !errors.Is(err, errNoGameData) {
			t.Errorf("%v: %v", files, err)
		}
	}
	if alone := folderOf(t, nil, WithoutCatalog()); alone.Has("Maps/Town") || len(alone.Names()) > 0 {
		t.Errorf("a folder that stands alone has %q", alone.Names())
	}
}

func TestOpen(t *testing.T) {
	dir := t.TempDir()
	err := os.CopyFS(dir, filesOf(map[string]string{
		"Contents/MacOS/Stardew Valley.dll":        "",
		"Contents/Resources/Content/Maps/Town.tmx": tinyMap,
		"Contents/Resources/sprite-sizes.tsv":      "asset\twidth\theight\r\nCharacters/Wren\t64\t128\r\n",
		"Empty/a.txt":                              "",
	}))
	if err != nil {
		t.Fatal(err)
	}
	game := filepath.Join(dir, "Contents", "MacOS")
	data, err := Open(game, nil)
	if err != nil {
		t.Fatal(err)
	}
	town, _ := data.Map("Maps/Town")
	if _, height, _ := data.SpriteSize("Characters/Wren"); data.Source() != game || town.Width != 2 || height != 128 {
		t.Errorf("from %s: Town is %d wide and Wren %d high", data.Source(), town.Width, height)
	}
	for path, want := range map[string]string{"Empty": "no Stardew Valley data", "Missing": "no such game folder", "Empty/a.txt": "not a catalogue"} {
		path = filepath.Join(dir, path)
		if _, err := Open(path, nil); err == nil || !strings.Contains(err.Error(), want) || !strings.HasPrefix(err.Error(), path) {
			t.Errorf("%s: %v", path, err)
		}
	}
	for _, version := range versions {
		if data, err := Open(BuiltinSource, &version); err != nil || data != Builtin(version) {
			t.Errorf("builtin %s: %v", version, err)
		}
	}
}

func TestCompiledDataEqualsUnpacked(t *testing.T) {
	compiled, err := FromFS(os.DirFS(testenv.Shared(t, "game/1.6/xnb")), "xnb", WithoutCatalog())
	if err != nil {
		t.Fatal(err)
	}
	twins, compared := unpacked(t, schedule.V16), 0
	for _, asset := range compiled.Names() {
		got, ok := compiled.Dictionary(asset)
		if !ok {
			continue
		}
		compared++
		want, _ := twins.Dictionary(asset)
		if model := record.For(asset); model != nil {
			for i := range min(len(got.Entries), len(want.Entries)) {
				got.Entries[i].Value, want.Entries[i].Value = model.Project(got.Entries[i].Value), model.Project(want.Entries[i].Value)
			}
		}
		if !reflect.DeepEqual(got, want) {
			t.Errorf("%s differs from its unpacked twin", asset)
		}
	}
	if compared < 69 || len(compiled.Notices()) > 0 {
		t.Errorf("%d assets compared; notices: %q", compared, compiled.Notices())
	}
}

func TestCatalogueOfOldCompiledGame(t *testing.T) {
	data, err := Open(testenv.Shared(t, "game/1.4-ios/xnb"), nil)
	if err != nil {
		t.Fatal(err)
	}
	c, err := readCatalog(written(t, data), "file")
	if err != nil {
		t.Fatal(err)
	}
	if c.Version() != schedule.V15 || len(data.Notices()) > 0 || entryOf(t, data, "Characters/schedules/Sam", "spring").Hidden {
		t.Errorf("game %s; notices: %q", c.Version(), data.Notices())
	}
	if homes := record.ReadCharacter(entryOf(t, c, charactersAsset, "Sam").Value).Homes; len(homes) != 1 || homes[0].Location != "SamHouse" {
		t.Errorf("Sam lives at %+v", homes)
	}
}
