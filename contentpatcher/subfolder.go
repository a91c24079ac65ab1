package contentpatcher

import (
	"io/fs"
	"path"
	"sync"
)

// A subfolder is fs.Sub with a Stat that opens nothing, since opening a named pipe would block.
type subfolder struct {
	fs.FS
	parent fs.FS
	dir    string
	// files holds the entry of each ordinary file listed so far, which saves asking the system about it again.
	files *sync.Map
}

func subfolderOf(parent fs.FS, dir string) subfolder {
	// Sub fails only on a path that is not valid, and this one has been listed.
	sub, _ := fs.Sub(parent, dir)
	return subfolder{sub, parent, dir, &sync.Map{}}
}

func (s subfolder) Stat(name string) (fs.FileInfo, error) {
	if !fs.ValidPath(name) {
		return nil, &fs.PathError{Op: "stat", Path: name, Err: fs.ErrInvalid}
	}
	if entry, listed := s.files.Load(name); listed {
		return entry.(fs.DirEntry).Info()
	}
	return fs.Stat(s.parent, path.Join(s.dir, name))
}

func (s subfolder) ReadDir(name string) ([]fs.DirEntry, error) {
	entries, err := fs.ReadDir(s.FS, name)
	for _, entry := range entries {
		if entry.Type().IsRegular() {
			s.files.Store(path.Join(name, entry.Name()), entry)
		}
	}
	return entries, err
}
