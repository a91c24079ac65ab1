package game

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"

	"schedlint/internal/format/source"
	"schedlint/schedule"
)

// ErrWrongVersion is the cause when data is from another game version than the one asked for.
var ErrWrongVersion = errors.New("the versions must agree")

// Open reads a game folder, its Content, an unpacked folder, a catalogue file, or BuiltinSource.
// With a nil version, the data's own is used.
func Open(path string, version *schedule.Version) (Data, error) {
	if path == BuiltinSource {
		if version == nil {
			return Builtin(schedule.V16), nil
		}
		return Builtin(*version), nil
	}
	info, err := os.Stat(path)
	if errors.Is(err, fs.ErrNotExist) {
		return nil, fmt.Errorf("%s: there is no such game folder or catalogue", path)
	} else if err != nil {
		return nil, err
	}
	if info.IsDir() {
		return openFolder(path, version)
	}
	data, err := source.ReadBytes(os.DirFS(filepath.Dir(path)), filepath.Base(path))
	if err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	c, err := readCatalog(data, path)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	if version != nil && *version != c.version {
		return nil, wrongVersion(path, c.version, *version)
	}
	return c, nil
}

func wrongVersion(source string, found, wanted schedule.Version) error {
	return fmt.Errorf("%s holds the data of game %s, but game %s was asked for: %w", source, found, wanted, ErrWrongVersion)
}

func openFolder(path string, version *schedule.Version) (Data, error) {
	var err error
	// On macOS the game's folder is Contents/MacOS, and its assets are outside it.
	for _, relative := range []string{".", "../../Resources/Content", "../Resources/Content"} {
		root := filepath.Join(path, relative)
		var data Data
		data, err = FromFS(os.DirFS(root), path, WithVersion(version), withParent(os.DirFS(filepath.Join(root, ".."))))
		if !errors.Is(err, errNoGameData) {
			return data, err
		}
	}
	return nil, err
}

// Option adjusts FromFS.
type Option func(*options)

type options struct {
	version   *schedule.Version
	noCatalog bool
	parent    fs.FS
}

// WithVersion says which game the data must be from. Nil leaves it to the data.
func WithVersion(version *schedule.Version) Option { return func(o *options) { o.version = version } }

// WithoutCatalog makes the folder stand alone: what it lacks does not exist, and it may be empty.
func WithoutCatalog() Option { return func(o *options) { o.noCatalog = true } }

// withParent gives the folder above, where a table of sprite sizes may be.
func withParent(parent fs.FS) Option { return func(o *options) { o.parent = parent } }

var errNoGameData = errors.New(`it holds no Stardew Valley data; give the game's folder, its "Content" or its "Content (unpacked)"`)

// FromFS reads a game folder, its Content or an unpacked folder, whole or partial. The built-in catalogue fills any gaps.
func FromFS(fsys fs.FS, source string, opts ...Option) (Data, error) {
	var o options
	for _, apply := range opts {
		apply(&o)
	}
	files, err := findContent(fsys)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", source, err)
	}
	f := &folder{source: source, fsys: fsys, files: files, fallback: &catalog{}, sizes: readSpriteTable(fsys, o.parent)}
	found, known := f.detectVersion()
	f.version = found
	if o.version != nil {
		if known && found != *o.version {
			return nil, wrongVersion(source, found, *o.version)
		}
		f.version = *o.version
	}
	if !o.noCatalog {
		f.fallback = builtin(f.version)
		if !f.holdsGameData() {
			return nil, fmt.Errorf("%s: %w", source, errNoGameData)
		}
	}
	return f, nil
}
