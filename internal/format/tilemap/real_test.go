package tilemap

import (
	"bytes"
	"compress/flate"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"testing"

	"schedlint/internal/testing/testenv"
)

// mapFiles lists the TMX and tBIN files under a folder of third-party data.
func mapFiles(tb testing.TB, folder string) []string {
	var files []string
	err := filepath.WalkDir(testenv.Shared(tb, folder), func(path string, _ fs.DirEntry, err error) error {
		if ext := filepath.Ext(path); ext == ".tmx" || ext == ".tbin" {
			files = append(files, path)
		}
		return err
	})
	if err != nil {
		tb.Fatal(err)
	}
	return files
}

func readFile(tb testing.TB, path string) *Map {
	data, err := os.ReadFile(path)
	if err != nil {
		tb.Fatal(err)
	}
	var m *Map
	if filepath.Ext(path) == ".tbin" {
		m, err = ReadTBIN(data)
	} else {
		m, err = ReadTMX(data, nil)
	}
	if err != nil {
		tb.Fatalf("%s: %v", path, err)
	}
	return m
}

// roundTrip checks that the binary form keeps all that a walker sees, and gives that form.
func roundTrip(t *testing.T, m *Map) []byte {
	t.Helper()
	data := m.Facts(nil)
	var back Map
	if err := back.UnmarshalBinary(data); err != nil {
		t.Fatal(err)
	}
	if !back.WalksLike(m) || !maps.EqualFunc(back.ActorLayers, m.ActorLayers, func(a, b ActorLayer) bool { return maps.Equal(a.Tiles, b.Tiles) }) {
		t.Fatal("the binary form changed what the map means")
	}
	return data
}

func TestBaseMapsFitTheCatalogue(t *testing.T) {
	var packed bytes.Buffer
	deflater, _ := flate.NewWriter(&packed, flate.DefaultCompression)
	for _, path := range append(mapFiles(t, "game/1.6"), mapFiles(t, "game/1.5/unpacked")...) {
		deflater.Reset(&packed)
		if _, err := deflater.Write(roundTrip(t, readFile(t, path))); err != nil || deflater.Close() != nil {
			t.Fatal(err)
		}
	}
	t.Logf("%d bytes", packed.Len())
	if packed.Len() > 1<<20 {
		t.Errorf("the base maps deflate to %d bytes, want at most 1 MiB", packed.Len())
	}
}

func TestTBINAgreesWithItsTMXTwin(t *testing.T) {
	for _, path := range mapFiles(t, "game/1.5/tbin") {
		name, _ := filepath.Rel(testenv.Shared(t, "game/1.5/tbin"), path[:len(path)-len("tbin")]+"tmx")
		tbin, tmx := readFile(t, path), readFile(t, testenv.Shared(t, "game/1.5/unpacked/"+name))
		if tbin.Bounds() != tmx.Bounds() || !slices.Equal(tbin.Terrain(), tmx.Terrain()) ||
			!maps.Equal(maps.Collect(tbin.Doors()), maps.Collect(tmx.Doors())) {
			t.Errorf("%s differs from its match", name)
		}
	}
}

func TestEveryMapOfTheRealPacksReads(t *testing.T) {
	for _, path := range mapFiles(t, "packs") {
		roundTrip(t, readFile(t, path))
	}
}

func BenchmarkReadExpansion(b *testing.B) {
	files := mapFiles(b, "packs/sve")
	for b.Loop() {
		for _, path := range files {
			readFile(b, path)
		}
	}
}
