package input

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"path"
	"path/filepath"
	"slices"
	"sync"

	"schedlint/internal/base/limit"
)

// A Gap is a place that may hold a mod, or a part of one, and was not read.
type Gap struct {
	Path  string
	Cause error
	// Remedy says how to have it read. Many gaps share one.
	Remedy string
}

// gaps is safe for concurrent use.
type gaps struct {
	mu     sync.Mutex
	byPath map[string]Gap
}

func (g *gaps) add(gap Gap) {
	g.mu.Lock()
	defer g.mu.Unlock()
	if g.byPath == nil {
		g.byPath = map[string]Gap{}
	}
	g.byPath[gap.Path] = gap
}

// Gaps lists, by path, what has gone unread so far. It grows as the mods' files are read.
func (s *Set) Gaps() []Gap {
	s.gaps.mu.Lock()
	defer s.gaps.mu.Unlock()
	all := slices.SortedFunc(maps.Values(s.gaps.byPath), func(a, b Gap) int { return cmp.Compare(a.Path, b.Path) })
	return slices.DeleteFunc(all, s.gaps.isInUnreadMod)
}

// isInUnreadMod lets the manifest stand for all the files of a mod that is nothing but links.
func (g *gaps) isInUnreadMod(gap Gap) bool {
	for inside, dir := gap.Path, path.Dir(gap.Path); dir != inside; inside, dir = dir, path.Dir(dir) {
		if manifest, unread := g.byPath[path.Join(dir, "manifest.json")]; unread {
			return manifest.Path != gap.Path
		}
	}
	return false
}

// WhyEmpty names what went unread under some paths in which no mod was found. It is nil if nothing did.
func (s *Set) WhyEmpty(paths []string) error {
	gaps := slices.DeleteFunc(s.Gaps(), func(gap Gap) bool {
		return !slices.ContainsFunc(paths, func(path string) bool { return Holds(s.disk.Display(Location(path)), gap.Path) })
	})
	if len(gaps) == 0 {
		return nil
	}
	return errors.New(Summarize(gaps))
}

// Summarize words some gaps as one line: the first, and a count of the rest.
func Summarize(gaps []Gap) string {
	text := Describe(gaps[0].Path, gaps[0].Cause).Error()
	if errors.Is(gaps[0].Cause, limit.ErrLink) {
		text += "; pass --installed for a Mods folder, or give the real folder as PATH"
	}
	if len(gaps) > 1 {
		text += fmt.Sprintf(" (and %d more)", len(gaps)-1)
	}
	return text
}

// Holds reports whether a path is a folder or lies in it, going by their names alone.
func Holds(folder, path string) bool {
	inside, err := filepath.Rel(folder, path)
	return err == nil && filepath.IsLocal(inside)
}
