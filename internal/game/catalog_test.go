package game

import (
	"bytes"
	"errors"
	"os"
	"path/filepath"
	"reflect"
	"strings"
	"testing"

	"schedlint/schedule"
)

const closedLoop = "900 JojaMart 3 4 2/2200 Hut 1 0"

func smallCatalog(tb testing.TB) []byte {
	tb.Helper()
	return written(tb, folderOf(tb, map[string]string{
		"Characters/schedules/Wren.json": `{"spring": "` + closedLoop + `", "JojaMart_Replacement": "Hut 1 0 2"}`,
		"Strings/schedules/Wren.json":    `{"hello": "Good morning."}`,
		"Data/Characters.json":           `{"Wren": {"DisplayName": "Wren", "Gender": "Female"}}`,
		"Data/Movies.json":               `[]`,
		"Maps/Hut.tmx":                   tinyMap,
		"Maps/sheet.png":                 "",
		"sprite-sizes.tsv":               "Characters/Wren\t64\t128",
	}, WithoutCatalog()))
}

func TestCatalogueKeepsFactsOnly(t *testing.T) {
	archive := smallCatalog(t)
	if !bytes.Equal(archive, smallCatalog(t)) {
		t.Error("equal data gave different bytes")
	}
	path := filepath.Join(t.TempDir(), "game.zip")
	if err := os.WriteFile(path, archive, 0o644); err != nil {
		t.Fatal(err)
	}
	data, err := Open(path, nil)
	if err != nil {
		t.Fatal(err)
	}
	for asset, want := range map[string]Entry{
		"Characters/schedules/Wren": {Key: "spring", Hidden: true, Summary: schedule.Summarize(schedule.V16, closedLoop)},
		"characters/schedules/wren": {Key: "JojaMart_Replacement", Hidden: true, Place: &schedule.Place{Location: "Hut", X: 1}},
		"Strings/schedules/Wren":    {Key: "hello", Hidden: true},
		charactersAsset:             {Key: "Wren", Hidden: true, Value: `{"Gender":"Female"}`},
	} {
		got := entryOf(t, data, asset, want.Key)
		if want.Place != nil {
			want.Summary = got.Summary
		}
		if !reflect.DeepEqual(got, want) {
			t.Errorf("got %+v, want %+v", got, want)
		}
	}
	hut, err := data.Map("Maps/Hut")
	if _, height, _ := data.SpriteSize("Characters/Wren"); err != nil || hut.Width != 2 || height != 128 {
		t.Errorf("the map or the sprite was lost: %v", err)
	}
	if !data.Has("Maps/sheet") || !data.Has("Data/Movies") || data.Has("Maps/Town") {
		t.Errorf("names: %q", data.Names())
	}
	old := schedule.V15
	if _, err := Open(path, &old); !errors.Is(err, ErrWrongVersion) {
		t.Errorf("a 1.6 catalogue opened as 1.5: %v", err)
	}
}

func TestBadCatalogueIsRefused(t *testing.T) {
	archive := smallCatalog(t)
	newer := bytes.Replace(archive, []byte("format 2,"), []byte("format 9,"), 1)
	if _, err := readCatalog(newer, "file"); err == nil || !strings.Contains(err.Error(), "a newer schedlint") {
		t.Errorf("a newer format: %v", err)
	}
	for i := range archive {
		damaged := bytes.Clone(archive)
		damaged[i] ^= 0x55
		if _, err := readCatalog(damaged, "file"); err == nil {
			t.Fatalf("a changed byte at %d went unnoticed", i)
		}
		if _, err := readCatalog(archive[:i], "file"); !errors.Is(err, errNotCatalog) {
			t.Fatalf("cut at %d: %v", i, err)
		}
	}
}

func FuzzCatalog(f *testing.F) {
	f.Add(smallCatalog(f))
	f.Fuzz(func(t *testing.T, archive []byte) {
		// The checksum is skipped, or no changed input would reach the members.
		c, err := indexCatalog(bytes.NewReader(archive), int64(len(archive)), "file")
		if err != nil {
			return
		}
		for _, asset := range c.Names() {
			if !c.Has(asset) {
				t.Errorf("%q is listed but absent", asset)
			}
			c.Dictionary(asset)
			c.SpriteSize(asset)
			if m, err := c.Map(asset); err == nil {
				m.Terrain()
			}
		}
	})
}
