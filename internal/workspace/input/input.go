// Package input turns the paths of a command line into mods.
package input

import (
	"cmp"
	"context"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/hashicorp/go-multierror"

	"schedlint/contentpatcher"
	"schedlint/internal/format/source"
)

// Set is the mods of one run. It keeps their folders and zips open until Close.
type Set struct {
	// Mods are reported on and With are only merged with. Both are in scan order.
	Mods, With []*contentpatcher.Mod
	// Copies were given to merge with, and have the ID of one of Mods.
	Copies []*contentpatcher.Mod
	// Skipped names each place that might hold a mod and was not searched, with the reason.
	Skipped []error

	disk      Disk
	opened    []*Origin
	allowance allowance
	places    map[*contentpatcher.Mod]place
}

// A place is where a mod was found.
type place struct {
	origin *Origin
	// inside is the mod's folder within its origin; "." if the origin is the mod.
	inside string
}

// A Request names the mods of a run. Each path is a mod's folder, its content.json, a zip,
// or a folder with mods below it. The order in which they are given changes nothing.
type Request struct {
	Disk        Disk
	Paths, With []string
	// Installed says that Paths is a player's Mods folder.
	Installed bool
}

// Load finds the mods. None of their files can be read once ctx ends.
func (r Request) Load(ctx context.Context) (*Set, error) {
	s := &Set{disk: r.Disk, places: map[*contentpatcher.Mod]place{}, allowance: allowance{ctx: ctx, seen: map[openedFile]bool{}}}
	var pathErr, withErr error
	s.Mods, pathErr = s.find(r.Paths, r.Installed)
	// Other mods often come as repositories or downloads, so they get the forgiving search.
	s.With, withErr = s.find(r.With, false)
	if err := multierror.Append(pathErr, withErr).ErrorOrNil(); err != nil {
		s.Close()
		return nil, err
	}
	if len(r.With) > 0 && len(s.With) == 0 {
		s.Close()
		return nil, fmt.Errorf("no mod found in %s, given as --with: a mod is a folder with a manifest.json", strings.Join(r.With, ", "))
	}
	s.dropCopiesOfMods()
	return s, nil
}

// HasPack reports whether any of the mods is a Content Patcher pack, or looks like a broken one.
func HasPack(mods []*contentpatcher.Mod) bool {
	return slices.ContainsFunc(mods, func(m *contentpatcher.Mod) bool {
		_, hasContent := m.Find("content.json")
		return m.IsPack() || len(m.Problems) > 0 && hasContent
	})
}

// Origin gives the folder or zip in which a mod of the set was found, and the mod's path inside it.
func (s *Set) Origin(m *contentpatcher.Mod) (origin *Origin, inside string) {
	return s.places[m].origin, s.places[m].inside
}

// Editable gives the files read so far that are the user's to change: not in a zip, nor in a With mod.
func (s *Set) Editable() []*source.File {
	var files []*source.File
	for _, m := range s.Mods {
		if !s.places[m].origin.IsZip {
			files = append(files, m.Files()...)
		}
	}
	return files
}

// Close releases the folders and zips. The mods cannot be read afterwards.
func (s *Set) Close() {
	for _, origin := range s.opened {
		_ = origin.closer.Close() // only read, so nothing can be lost
	}
}

func (s *Set) find(paths []string, installed bool) ([]*contentpatcher.Mod, error) {
	var origins []*Origin
	var failures *multierror.Error
	for _, path := range paths {
		origin, err := open(s.disk, path)
		if err != nil {
			failures = multierror.Append(failures, err)
			continue
		}
		origin.FS = &meteredFS{origin.FS, &s.allowance}
		origins = append(origins, origin)
		s.opened = append(s.opened, origin)
	}
	if failures != nil {
		return nil, failures
	}
	slices.SortFunc(origins, func(a, b *Origin) int { return cmp.Compare(a.Path, b.Path) })

	var mods []*contentpatcher.Mod
	byID := map[string][]*contentpatcher.Mod{}
	for _, origin := range origins {
		found, err := contentpatcher.FindMods(origin.FS, origin.Path, installed)
		s.Skipped = append(s.Skipped, multierror.Append(nil, err).WrappedErrors()...)
		if len(found) == 0 || found[0].Path != origin.Path {
			s.Skipped = append(s.Skipped, origin.linksOut()...)
		}
		for _, m := range found {
			s.places[m] = place{origin, origin.inside(m.Path)}
			if !slices.ContainsFunc(byID[m.ID], func(earlier *contentpatcher.Mod) bool { return s.sameFolder(earlier, m) }) {
				byID[m.ID] = append(byID[m.ID], m)
				mods = append(mods, m)
			}
		}
	}
	if len(origins) > 1 {
		slices.SortStableFunc(mods, func(a, b *contentpatcher.Mod) int {
			return slices.Compare(s.places[a].sortKey(), s.places[b].sortKey())
		})
	}
	return mods, nil
}

// dropCopiesOfMods lets the user's own pack stand in for any copy of it under --with:
// an author's Mods folder usually holds one, and the two would be refused as duplicates.
func (s *Set) dropCopiesOfMods() {
	s.With = slices.DeleteFunc(s.With, func(other *contentpatcher.Mod) bool {
		return slices.ContainsFunc(s.Mods, func(own *contentpatcher.Mod) bool {
			isCopy := own.ID != "" && strings.EqualFold(own.ID, other.ID) && !s.sameFolder(own, other)
			if isCopy {
				s.Copies = append(s.Copies, other)
			}
			return isCopy || s.sameFolder(own, other)
		})
	})
}

func (s *Set) sameFolder(a, b *contentpatcher.Mod) bool {
	first, second := s.places[a], s.places[b]
	switch {
	case first.origin == second.origin || first.origin.IsZip != second.origin.IsZip:
		return false
	case first.origin.IsZip:
		return first.inside == second.inside && s.disk.Same(first.origin.Path, second.origin.Path)
	default:
		return s.disk.Same(a.Path, b.Path)
	}
}

// sortKey is the path that the mod would have in a Mods folder, in the form in which Windows orders it.
func (p place) sortKey() []string {
	name := p.inside
	if name == "." {
		name = p.origin.Name
	}
	return strings.Split(strings.ToUpper(name), "/")
}

// SameFile reports whether two paths lead to one existing file or folder.
func SameFile(a, b string) bool {
	first, err := os.Stat(filepath.FromSlash(a))
	if err != nil {
		return false
	}
	second, err := os.Stat(filepath.FromSlash(b))
	return err == nil && os.SameFile(first, second)
}
