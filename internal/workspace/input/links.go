package input

import (
	"errors"
	"io/fs"
	"path"
	"strings"

	"schedlint/internal/base/limit"
)

// Links says whether a link may lead out of a folder.
type Links bool

const (
	// StayInside is for a folder that may be someone else's.
	StayInside Links = false
	// FollowLinks is what the game does. Vortex installs each file of a mod as a link.
	FollowLinks Links = true
)

// A closedFS is a folder that no link leads out of. It tells such a link from a missing file, and reports it.
type closedFS struct {
	fs.FS
	dir  string
	gaps *gaps
}

func (c closedFS) Open(name string) (fs.File, error) {
	file, err := c.FS.Open(name)
	return file, c.explain(name, err)
}

func (c closedFS) Stat(name string) (fs.FileInfo, error) {
	info, err := fs.Stat(c.FS, name)
	return info, c.explain(name, err)
}

func (c closedFS) ReadDir(name string) ([]fs.DirEntry, error) {
	entries, err := fs.ReadDir(c.FS, name)
	return entries, c.explain(name, err)
}

func (c closedFS) explain(name string, err error) error {
	if err == nil || errors.Is(err, fs.ErrNotExist) || errors.Is(err, fs.ErrPermission) {
		return err
	}
	start := ""
	for segment := range strings.SplitSeq(name, "/") {
		start = path.Join(start, segment)
		// Windows gives a junction as irregular.
		if info, _ := fs.Lstat(c.FS, start); info == nil || info.Mode()&(fs.ModeSymlink|fs.ModeIrregular) == 0 {
			continue
		}
		if _, err := fs.Stat(c.FS, start); err != nil {
			c.gaps.add(Gap{path.Join(c.dir, start), limit.ErrLink, "links that lead out of the folder were not followed: pass --installed for a Mods folder, or give the real folder as PATH"})
			return &fs.PathError{Op: "open", Path: name, Err: limit.ErrLink}
		}
	}
	return err
}
