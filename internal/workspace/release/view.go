package release

import (
	"io/fs"
	"path"
	"slices"
)

// A view shows only some files and folders of a file system.
type view struct {
	all   fs.FS
	shown map[string]bool
}

func (v view) Open(name string) (fs.File, error) {
	if !v.shown[name] {
		return nil, &fs.PathError{Op: "open", Path: name, Err: fs.ErrNotExist}
	}
	return v.all.Open(name)
}

func (v view) ReadDir(name string) ([]fs.DirEntry, error) {
	entries, err := fs.ReadDir(v.all, name)
	return slices.DeleteFunc(entries, func(entry fs.DirEntry) bool { return !v.shown[path.Join(name, entry.Name())] }), err
}

// withParents gives the paths and every folder above them.
func withParents(paths []string) map[string]bool {
	set := map[string]bool{".": true}
	for _, name := range paths {
		for ; !set[name]; name = path.Dir(name) {
			set[name] = true
		}
	}
	return set
}
