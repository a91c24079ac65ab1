package testenv

import (
	"archive/zip"
	"os"
	"path/filepath"
	"testing"
)

// RealMods unpacks a player's Mods folder, and gives its path.
func RealMods(tb testing.TB) string {
	tb.Helper()
	archive, err := zip.OpenReader(Shared(tb, "modpack/Mods.zip"))
	if err != nil {
		tb.Fatal(err)
	}
	defer func() { _ = archive.Close() }() // it was only read
	root := tb.TempDir()
	if err := os.CopyFS(root, archive); err != nil {
		tb.Fatal(err)
	}
	return filepath.Join(root, "Mods")
}
