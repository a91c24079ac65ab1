package testenv

import (
	"io/fs"
	"os"
	"path/filepath"
	"testing"
)

// InFolder moves a test into a new folder that holds the given files.
func InFolder(tb testing.TB, files map[string]string) {
	tb.Helper()
	tb.Chdir(tb.TempDir())
	for name, text := range files {
		WriteFile(tb, name, text)
	}
}

// WriteFile writes a file, and the folders above it.
func WriteFile(tb testing.TB, name, text string) {
	tb.Helper()
	if err := os.MkdirAll(filepath.Dir(name), 0o755); err != nil {
		tb.Fatal(err)
	}
	if err := os.WriteFile(name, []byte(text), 0o644); err != nil {
		tb.Fatal(err)
	}
}

// Symlink makes a link, or skips the test where the system does not allow one.
func Symlink(tb testing.TB, target, name string) {
	tb.Helper()
	if err := os.Symlink(filepath.FromSlash(target), name); err != nil {
		tb.Skipf("skipped: cannot make a link: %v", err)
	}
}

// Files gives the text of every file below the working directory, by its path.
func Files(tb testing.TB) map[string]string {
	tb.Helper()
	files := map[string]string{}
	err := filepath.WalkDir(".", func(name string, entry fs.DirEntry, err error) error {
		if err != nil || !entry.Type().IsRegular() {
			return err
		}
		data, err := os.ReadFile(name)
		files[filepath.ToSlash(name)] = string(data)
		return err
	})
	if err != nil {
		tb.Fatal(err)
	}
	return files
}

// Manifest is the manifest.json of a Content Patcher pack.
func Manifest(id string) string {
	return `{"Name": "` + id + `", "Version": "1.2.0", "UniqueID": "` + id + `", "ContentPackFor": {"UniqueID": "Pathoschild.ContentPatcher"}}`
}
