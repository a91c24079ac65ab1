package contentpatcher

import (
	"io/fs"
	"path"
)

// A subfolder is fs.Sub with a Stat that opens nothing, since opening a named pipe would block.
type subfolder struct {
	fs.FS
	parent fs.FS
	dir    string
}

func subfolderOf(parent fs.FS, dir string) subfolder {
	// Sub fails only on a path that is not valid, and this one has been listed.
	sub, _ := fs.Sub(parent, dir)
	return subfolder{sub, parent, dir}
}

func (s subfolder) Stat(name string) (fs.FileInfo, error) {
	if !fs.ValidPath(name) {
		return nil, &fs.PathError{Op: "stat", Path: name, Err: fs.ErrInvalid}
	}
	return fs.Stat(s.parent, path.Join(s.dir, name))
}

func (s subfolder) ReadDir(name string) ([]fs.DirEntry, error) { return fs.ReadDir(s.FS, name) }
