// Package release makes the zip that players install.
package release

import (
	"cmp"
	"errors"
	"fmt"
	"path"
	"slices"
	"strings"

	"schedlint/contentpatcher"
	"schedlint/internal/workspace/input"
)

// versionPlaceholder is what SMAPI's build package replaces in a manifest.
const versionPlaceholder = "%ProjectVersion%"

// Options steers a release.
type Options struct {
	// Name replaces the folder's name, in the zip and on it.
	Name string
	// Version goes on the zip, and in place of %ProjectVersion% in manifests.
	Version string
	// Exclude holds the author's patterns.
	Exclude []string
	// Own holds the paths of schedlint's files for this run: settings, baseline, reports, the output folder.
	Own []string
}

// Release is the content of one zip.
type Release struct {
	// Mods see only the files that go into the zip, so that checking them checks the zip.
	Mods []*contentpatcher.Mod
	// Files names what goes in, from the origin's folder, in order.
	Files   []string
	LeftOut []Omission

	options Options
	origin  *input.Origin
	// shipped holds the mods that go in, whole, by their folder within the origin.
	shipped map[string]*contentpatcher.Mod
}

// Omission is a file or folder that stays out of the zip.
type Omission struct{ Path, Reason string }

// New chooses the files for a set that was loaded from one folder.
func New(set *input.Set, options Options) (*Release, error) {
	origin, _ := set.Origin(set.Mods[0])
	if slices.ContainsFunc(set.Mods, func(m *contentpatcher.Mod) bool { origin, _ = set.Origin(m); return origin.IsZip }) {
		return nil, fmt.Errorf("%s is a zip already: give the mod's folder", origin.Path)
	}
	r := &Release{options: options, origin: origin, shipped: map[string]*contentpatcher.Mod{}}
	mods := map[string]*contentpatcher.Mod{}
	for _, m := range set.Mods {
		_, folder := set.Origin(m)
		mods[folder] = m
	}
	if err := r.choose(mods); err != nil {
		return nil, err
	}
	var err error
	if r.Mods, err = contentpatcher.FindMods(view{origin.FS, withParents(r.Files)}, origin.Path, false); err != nil {
		return nil, err
	}
	if !input.HasPack(r.Mods) {
		return nil, errors.New("no Content Patcher pack would be in the zip: see what exclude leaves out, under [pack] in the settings")
	}
	return r, nil
}

// FileName is the zip's name: the folder and the version.
func (r *Release) FileName() (string, error) {
	version := r.options.Version
	for _, m := range r.Mods {
		if strings.Contains(m.Version, versionPlaceholder) && r.options.Version == "" {
			return "", fmt.Errorf("%s: the version is %s; say what it stands for with --mod-version", m.Span.Path(), versionPlaceholder)
		}
		if m.IsPack() {
			version = cmp.Or(version, m.Version)
		}
	}
	if version == "" {
		return "", errors.New("the manifest has no version to name the zip by")
	}
	return r.topFolder() + " " + legalName(version) + ".zip", nil
}

// VersionNotices names each manifest that ships with another version than the one on the zip.
func (r *Release) VersionNotices() []string {
	var notices []string
	for _, m := range r.Mods {
		shipped := strings.ReplaceAll(m.Version, versionPlaceholder, r.options.Version)
		if r.options.Version != "" && shipped != r.options.Version {
			notices = append(notices, fmt.Sprintf("%s: the zip is named for version %s, but this manifest ships with version %s, which is what SMAPI shows; change it, or write %s there",
				m.Span.Path(), r.options.Version, shipped, versionPlaceholder))
		}
	}
	return notices
}

// base is the folder of the origin that becomes the zip's top folder: the one mod, or the bundle's.
func (r *Release) base() string {
	if len(r.shipped) == 1 {
		for folder := range r.shipped {
			return folder
		}
	}
	return "."
}

func (r *Release) topFolder() string {
	name := r.origin.Name
	if base := r.base(); base != "." {
		name = path.Base(base)
	}
	// SMAPI skips a folder that starts with a dot, and Windows drops a dot at the end.
	return cmp.Or(strings.Trim(legalName(cmp.Or(r.options.Name, name)), ". "), "Mod")
}

func legalName(name string) string {
	return strings.Map(func(r rune) rune {
		if r < ' ' || strings.ContainsRune(`<>:"/\|?*`, r) {
			return '.'
		}
		return r
	}, name)
}
