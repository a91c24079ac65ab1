// Package acceptance tests the whole product, from packs to findings and days. It has no code of its own.
package acceptance

import (
	"flag"
	"fmt"
	"io/fs"
	"math/rand/v2"
	"os"
	"path/filepath"
	"runtime/debug"
	"slices"
	"sync"
	"testing"

	"schedlint/contentpatcher"
	"schedlint/internal/check"
	"schedlint/internal/format/source"
	"schedlint/internal/game"
	"schedlint/internal/model/merge"
	"schedlint/internal/result"
	"schedlint/internal/result/diag"
	"schedlint/internal/testing/ruletest"
	"schedlint/internal/testing/testenv"
	"schedlint/schedule"
)

var (
	seed   = flag.Uint64("seed", 1, "the seed of the planted faults and the random packs")
	effort = flag.Int("effort", 1, "how many times the usual number of cases to try")
)

func newRand(stream int) *rand.Rand { return rand.New(rand.NewPCG(*seed, uint64(stream))) }

func pick[T any](r *rand.Rand, from ...T) T { return from[r.IntN(len(from))] }

// readMods reads a folder of mods. Findings name their files by their paths within it.
func readMods(t *testing.T, folder fs.FS) []*contentpatcher.Mod {
	t.Helper()
	mods, err := contentpatcher.FindMods(folder, ".", false)
	if err != nil || len(mods) == 0 {
		t.Fatalf("%d mods found: %v", len(mods), err)
	}
	return mods
}

func withCatalogue(mods []*contentpatcher.Mod) merge.Input {
	return merge.Input{Mods: mods, Game: game.Builtin(schedule.V16)}
}

func checkMods(mods []*contentpatcher.Mod) *result.Result {
	return ruletest.Check(check.Input{Input: withCatalogue(mods)})
}

// A realPack is a published pack and what a check says of it. The tests share them and change nothing.
type realPack struct {
	name   string
	folder fs.FS
	mods   []*contentpatcher.Mod
	result *result.Result
}

var published struct {
	sync.Mutex
	packs []*realPack
}

func realPacks(t *testing.T) []*realPack {
	t.Helper()
	root := testenv.Shared(t, "packs")
	published.Lock()
	defer published.Unlock()
	if published.packs == nil {
		for _, name := range subfolders(t, root) {
			pack := &realPack{name: name, folder: os.DirFS(filepath.Join(root, name))}
			pack.mods = readMods(t, pack.folder)
			pack.result = checkMods(pack.mods)
			published.packs = append(published.packs, pack)
		}
	}
	return published.packs
}

func realPackNamed(t *testing.T, name string) *realPack {
	t.Helper()
	packs := realPacks(t)
	i := slices.IndexFunc(packs, func(pack *realPack) bool { return pack.name == name })
	if i < 0 {
		t.Fatalf("there is no real pack %q", name)
	}
	return packs[i]
}

func subfolders(t *testing.T, folder string) []string {
	t.Helper()
	entries, err := os.ReadDir(folder)
	var names []string
	for _, entry := range entries {
		if entry.IsDir() {
			names = append(names, entry.Name())
		}
	}
	if len(names) == 0 {
		t.Fatalf("%s has no folders: %v", folder, err)
	}
	return names
}

// A line is a line of a file.
type line struct {
	file   string
	number int
}

func lineOf(span source.Span) line { return line{span.Path(), span.From().Line} }

func (l line) String() string { return fmt.Sprintf("%s:%d", l.file, l.number) }

// placesOf lists a finding's own place and then its related ones.
func placesOf(f diag.Finding) []source.Span {
	spans := []source.Span{f.Span}
	for _, related := range f.Related {
		spans = append(spans, related.Span)
	}
	return spans
}

func describe(f diag.Finding) string {
	return fmt.Sprintf("%s: %s: %s [%s] %v", lineOf(f.Span), f.Severity, f.Message, f.Rule, f.Witness)
}

// TestMain keeps garbage low, so that these tests and the browser's stay under 1 GiB side by side.
func TestMain(m *testing.M) {
	debug.SetGCPercent(30)
	m.Run()
}
