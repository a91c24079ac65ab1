// Package input turns the paths of a command line into mods.
package input

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"schedlint/contentpatcher"
	"schedlint/internal/base/causes"
	"schedlint/internal/format/source"
)

// Set is the mods of one run. It keeps their folders and zips open until Close.
type Set struct {
	// Mods are reported on and With are only merged with. Both are in scan order.
	Mods, With []*contentpatcher.Mod
	// Copies were given to merge with, and have the ID of one of Mods.
	Copies []*contentpatcher.Mod
	// Absent lists the optional paths that hold no mod.
	Absent []string

	disk      Disk
	opened    []*Origin
	allowance allowance
	gaps      gaps
	links     Links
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
	// Optional is as With, but may be absent.
	Optional []string
	Links    Links
}

// Load finds the mods. None of their files can be read once ctx ends.
func (r Request) Load(ctx context.Context) (*Set, error) {
	s := &Set{disk: r.Disk, links: r.Links, places: map[*contentpatcher.Mod]place{}, allowance: allowance{ctx: ctx, seen: map[openedFile]bool{}}}
	with := slices.Clone(r.With)
	for _, path := range r.Optional {
		if _, err := r.Disk.Stat(path); !errors.Is(err, fs.ErrNotExist) {
			with = append(with, path)
		}
	}
	var pathErr, withErr error
	var fruitful map[string]bool
	s.Mods, _, pathErr = s.find(r.Paths, r.Installed)
	// Other mods often come as repositories or downloads, so they get the forgiving search.
	s.With, fruitful, withErr = s.find(with, false)
	err := errors.Join(pathErr, withErr)
	if err == nil && len(r.With) > 0 && !slices.ContainsFunc(r.With, func(path string) bool { return fruitful[path] }) {
		err = cmp.Or(s.WhyEmpty(r.With), fmt.Errorf("no mod found in %s, given as --with: a mod is a folder with a manifest.json", strings.Join(r.With, ", ")))
	}
	if err != nil {
		s.Close()
		return nil, err
	}
	s.Absent = slices.DeleteFunc(slices.Clone(r.Optional), func(path string) bool { return fruitful[path] })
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

// keep makes an origin part of the set.
func (s *Set) keep(origin *Origin) *Origin {
	if !origin.IsZip && s.links == StayInside {
		origin.FS = closedFS{origin.FS, origin.Path, &s.gaps}
	}
	origin.FS = &meteredFS{origin.FS, &s.allowance}
	s.opened = append(s.opened, origin)
	return origin
}

// find gives the mods under some paths, and which of the paths held any.
func (s *Set) find(paths []string, installed bool) ([]*contentpatcher.Mod, map[string]bool, error) {
	var found []*contentpatcher.Mod
	var failures []error
	fruitful := map[string]bool{}
	for _, path := range paths {
		origin, err := open(s.disk, path, s.links)
		if err != nil {
			failures = append(failures, err)
			continue
		}
		mods := s.search(s.keep(origin), installed)
		found, fruitful[path] = append(found, mods...), len(mods) > 0
	}
	if failures != nil {
		return nil, nil, errors.Join(failures...)
	}
	slices.SortStableFunc(found, func(a, b *contentpatcher.Mod) int {
		return cmp.Compare(s.places[a].origin.Path, s.places[b].origin.Path)
	})

	var mods []*contentpatcher.Mod
	byID := map[string][]*contentpatcher.Mod{}
	for _, m := range found {
		if !slices.ContainsFunc(byID[m.ID], func(earlier *contentpatcher.Mod) bool { return s.sameFolder(earlier, m) }) {
			byID[m.ID] = append(byID[m.ID], m)
			mods = append(mods, m)
		}
	}
	if slices.ContainsFunc(mods, func(m *contentpatcher.Mod) bool { return s.places[m].origin != s.places[mods[0]].origin }) {
		slices.SortStableFunc(mods, func(a, b *contentpatcher.Mod) int {
			return slices.Compare(s.places[a].sortKey(), s.places[b].sortKey())
		})
	}
	return mods, fruitful, nil
}

// search gives the mods of an origin, or of the downloads in it.
func (s *Set) search(origin *Origin, installed bool) []*contentpatcher.Mod {
	mods, err := contentpatcher.FindMods(origin.FS, origin.Path, installed)
	if err != nil {
		s.gaps.add(Gap{origin.Path, causes.Of(err)[0], "a part of these folders could not be searched for mods"})
	}
	for _, m := range mods {
		s.places[m] = place{origin, origin.inside(m.Path)}
	}
	switch {
	case HasPack(mods):
	case origin.IsZip:
		s.explainEmptyZip(origin)
	case len(mods) == 0 || mods[0].Path != origin.Path: // the zips in a mod's own folder are its data
		for _, zip := range s.openDownloads(origin, installed) {
			mods = append(mods, s.search(zip, false)...)
		}
	}
	return mods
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
