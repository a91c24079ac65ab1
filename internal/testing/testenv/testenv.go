// Package testenv finds the files that tests read.
package testenv

import (
	"bytes"
	"encoding/json"
	"os"
	"path/filepath"
	"testing"
)

// Root is the folder that holds go.mod.
func Root(tb testing.TB) string {
	tb.Helper()
	dir, err := os.Getwd()
	if err != nil {
		tb.Fatal(err)
	}
	for {
		if _, err := os.Stat(filepath.Join(dir, "go.mod")); err == nil {
			return dir
		}
		if filepath.Dir(dir) == dir {
			tb.Fatal("no go.mod above the working directory")
		}
		dir = filepath.Dir(dir)
	}
}

// Fixture is the path of a file or folder under fixtures/.
func Fixture(tb testing.TB, name string) string {
	tb.Helper()
	return filepath.Join(Root(tb), "fixtures", filepath.FromSlash(name))
}

// Shared is the path of third-party data that may not be committed: the game's files and real packs.
// It skips the test where that data is absent.
func Shared(tb testing.TB, name string) string {
	tb.Helper()
	path := filepath.Join(Root(tb), "..", "shared", filepath.FromSlash(name))
	if _, err := os.Stat(path); err != nil {
		tb.Skipf("skipped: needs %s, which is not part of the repository", path)
	}
	return path
}

// Cases decodes every line of a file in fixtures/conformance.
func Cases[Case any](tb testing.TB, name string) []Case {
	tb.Helper()
	data, err := os.ReadFile(Fixture(tb, "conformance/"+name))
	if err != nil {
		tb.Fatal(err)
	}
	var cases []Case
	for decoder := json.NewDecoder(bytes.NewReader(data)); decoder.More(); {
		var next Case
		if err := decoder.Decode(&next); err != nil {
			tb.Fatalf("%s, case %d: %v", name, len(cases)+1, err)
		}
		cases = append(cases, next)
	}
	if len(cases) == 0 {
		tb.Fatalf("%s holds no case", name)
	}
	return cases
}
