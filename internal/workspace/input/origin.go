package input

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"schedlint/internal/format/source"
)

// Origin is one folder or zip that the user named. No name and no link leads out of its FS.
type Origin struct {
	// Path is as reports show it.
	Path string
	// Name is the folder's own name, or the zip's without its extension.
	Name  string
	FS    fs.FS
	IsZip bool

	closer io.Closer
}

func open(disk Disk, path string, links Links) (*Origin, error) {
	origin, err := openPath(disk, path, links)
	if err != nil {
		return nil, Describe(path, err)
	}
	return origin, nil
}

func openPath(disk Disk, path string, links Links) (*Origin, error) {
	if path == "" {
		return nil, errors.New("the path is empty")
	}
	info, err := disk.Stat(path)
	if err != nil {
		return nil, err
	}
	switch {
	case info.IsDir() || Location(path) != path:
		return openFolder(disk, Location(path), links)
	case info.Mode().IsRegular() && isZip(path):
		return openZip(disk, path)
	case isArchive(path):
		return nil, errOtherArchive
	default:
		return nil, errors.New("this is not a folder, a content.json or a .zip; give the folder that holds the mod's manifest.json")
	}
}

// Location is the folder or zip that a PATH stands for: a content.json or a manifest.json means its folder.
func Location(path string) string {
	if name := strings.ToLower(filepath.Base(path)); name == "content.json" || name == "manifest.json" {
		return filepath.Dir(path)
	}
	return path
}

func openFolder(disk Disk, path string, links Links) (*Origin, error) {
	absolute, err := disk.Abs(path)
	if err != nil {
		return nil, err
	}
	files, closer, err := disk.Folder(path, links)
	if err != nil {
		return nil, err
	}
	return &Origin{Path: disk.Display(path), Name: filepath.Base(absolute), FS: files, closer: closer}, nil
}

func (o *Origin) inside(modPath string) string {
	if modPath == o.Path {
		return "."
	}
	return strings.TrimPrefix(modPath, strings.TrimSuffix(o.Path, "/")+"/")
}

// Display gives a path as reports show it: relative to the working directory, with forward slashes.
// A path on another drive stays absolute.
func Display(path string) string {
	path = filepath.Clean(path)
	if here, err := os.Getwd(); err == nil && !filepath.IsLocal(path) {
		path = relativeTo(here, path)
	}
	return filepath.ToSlash(path)
}

func relativeTo(here, path string) string {
	if relative, err := filepath.Rel(here, path); err == nil && filepath.IsLocal(relative) {
		return relative
	}
	// The system follows ".." from where the working directory really is, not from a link to it.
	here = withoutLinks(here)
	if strings.HasPrefix(path, "..") {
		path = filepath.Join(here, path)
	}
	resolved := filepath.Join(withoutLinks(filepath.Dir(path)), filepath.Base(path))
	if relative, err := filepath.Rel(here, resolved); err == nil {
		return relative
	}
	return path
}

func withoutLinks(path string) string {
	if resolved, err := filepath.EvalSymlinks(path); err == nil {
		return resolved
	}
	return path
}

// ReadText reads a file that the user named, whichever way it was saved.
func ReadText(disk Disk, path string) (*source.File, error) {
	data, err := source.ReadBytes(disk, path)
	if err != nil {
		return nil, Describe(disk.Display(path), err)
	}
	return source.Decode(disk.Display(path), data), nil
}

// Describe words a failure to use a path, without the name of the system call.
func Describe(path string, err error) error {
	if errors.Is(err, fs.ErrNotExist) {
		return fmt.Errorf("%s: no such file or folder", path)
	}
	if pathErr, ok := errors.AsType[*fs.PathError](err); ok {
		err = pathErr.Err
	}
	if path == "" {
		return err
	}
	return fmt.Errorf("%s: %w", path, err)
}
