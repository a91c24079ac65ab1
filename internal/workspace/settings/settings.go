// Package settings reads schedlint.toml.
package settings

import (
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"schedlint/internal/workspace/input"
)

// FileName is the name of the settings file.
const FileName = "schedlint.toml"

const (
	formatVersion = 1
	maxSize       = 256 << 10
)

// Settings is one schedlint.toml. Its paths are relative to the working directory once it is read.
// The zero value is no settings.
type Settings struct {
	// Path is the file that was read.
	Path string `toml:"-"`
	// Foreign marks a file that came with a folder being checked, and that may be someone else's.
	Foreign bool `toml:"-"`

	Version      int      `toml:"version"`
	Game         string   `toml:"game"`
	GameVersion  Scalar   `toml:"game-version"`
	With         []string `toml:"with"`
	WithOptional []string `toml:"with-optional"`
	Installed    bool     `toml:"installed"`
	Set          []string `toml:"set"`
	Format       string   `toml:"format"`
	Report       []string `toml:"report"`
	FailOn       string   `toml:"fail-on"`
	Baseline     string   `toml:"baseline"`

	// Rules gives a level by rule name.
	Rules    map[string]string `toml:"rules"`
	Supplied Supplied          `toml:"supplied"`
	Pack     Pack              `toml:"pack"`
}

// Supplied names what C# mods add, which no pack shows.
type Supplied struct {
	Locations  []string            `toml:"locations"`
	Animations []string            `toml:"animations"`
	Assets     []string            `toml:"assets"`
	Keys       []string            `toml:"keys"`
	Tokens     map[string][]string `toml:"tokens"`
}

// Pack steers the release zip.
type Pack struct {
	Exclude []string `toml:"exclude"`
}

// Scalar is a value that people write with or without quotes, such as 1.6.
type Scalar struct{ Text string }

// UnmarshalText keeps the value as written.
func (s *Scalar) UnmarshalText(text []byte) error {
	s.Text = string(text)
	return nil
}

// A Group is the paths that have the same nearest settings file.
type Group struct {
	// File is "" for the paths that have none.
	File  string
	Paths []string
}

// Find groups paths by the settings file that is nearest above each. The groups are sorted by file, and one with none is last.
func Find(disk input.Disk, paths []string) []Group {
	var groups []Group
	for _, path := range paths {
		file := findAbove(disk, path)
		at := slices.IndexFunc(groups, func(g Group) bool { return g.File == file || disk.Same(g.File, file) })
		if at < 0 {
			at, groups = len(groups), append(groups, Group{File: file})
		}
		groups[at].Paths = append(groups[at].Paths, path)
	}
	slices.SortFunc(groups, func(a, b Group) int {
		if a.File == "" || b.File == "" {
			return strings.Compare(b.File, a.File)
		}
		return strings.Compare(a.File, b.File)
	})
	return groups
}

func findAbove(disk input.Disk, path string) string {
	dir, err := disk.Abs(path)
	if err != nil {
		return ""
	}
	for {
		file := filepath.Join(dir, FileName)
		if _, err := disk.Lstat(file); err == nil {
			return disk.Display(file)
		}
		if filepath.Dir(dir) == dir {
			return ""
		}
		dir = filepath.Dir(dir)
	}
}

// Read reads a settings file. It refuses a setting or a rule name that it does not know.
func Read(disk input.Disk, path string, rules []string) (*Settings, error) {
	file, err := input.ReadText(disk, path)
	if err != nil {
		return nil, err
	}
	s, err := decode(file)
	if err != nil {
		return nil, err
	}
	if err := s.validate(rules); err != nil {
		return nil, fmt.Errorf("%s: %w", file.Path, err)
	}
	if err := s.resolvePaths(disk); err != nil {
		return nil, fmt.Errorf("%s: %w", file.Path, err)
	}
	return s, nil
}
