package input

import (
	"io"
	"io/fs"
	"os"
	"path"
	"path/filepath"
)

// A Disk is where the paths of a run lead. Paths are as the user gave them.
type Disk interface {
	Open(path string) (fs.File, error)
	Stat(path string) (fs.FileInfo, error)
	Lstat(path string) (fs.FileInfo, error)
	// Folder opens a folder. No name leads out of it.
	Folder(path string, links Links) (fs.FS, io.Closer, error)
	// Abs gives a path that names every folder above it.
	Abs(path string) (string, error)
	// Display gives a path as reports show it.
	Display(path string) string
	// Same reports whether two paths lead to one existing file or folder.
	Same(a, b string) bool
	// IsReal reports whether these are the computer's own files, among which the game may be.
	IsReal() bool
}

// Real is the Disk of the computer's own files.
type Real struct{}

// Open implements Disk.
func (Real) Open(path string) (fs.File, error) { return os.Open(path) }

// Stat implements Disk.
func (Real) Stat(path string) (fs.FileInfo, error) { return os.Stat(path) }

// Lstat implements Disk.
func (Real) Lstat(path string) (fs.FileInfo, error) { return os.Lstat(path) }

// Abs implements Disk.
func (Real) Abs(path string) (string, error) { return filepath.Abs(path) }

// Display implements Disk.
func (Real) Display(path string) string { return Display(path) }

// Same implements Disk.
func (Real) Same(a, b string) bool { return SameFile(a, b) }

// IsReal implements Disk.
func (Real) IsReal() bool { return true }

// Folder implements Disk.
func (Real) Folder(path string, links Links) (fs.FS, io.Closer, error) {
	if links == FollowLinks {
		return os.DirFS(path), io.NopCloser(nil), nil
	}
	root, err := os.OpenRoot(path)
	if err != nil {
		return nil, nil, err
	}
	return root.FS(), root, nil
}

// InFS gives a Disk that holds these files and no others. Its paths start at their root.
func InFS(files fs.FS) Disk { return virtual{files} }

type virtual struct{ files fs.FS }

// at runs an operation on the file that a path names. A path that leads out of the files names none.
func at[T any](v virtual, path string, operation func(fs.FS, string) (T, error)) (T, error) {
	if name := v.Display(path); fs.ValidPath(name) {
		return operation(v.files, name)
	}
	var none T
	return none, &fs.PathError{Op: "open", Path: path, Err: fs.ErrNotExist}
}

func (v virtual) Open(path string) (fs.File, error)      { return at(v, path, fs.FS.Open) }
func (v virtual) Stat(path string) (fs.FileInfo, error)  { return at(v, path, fs.Stat) }
func (v virtual) Lstat(path string) (fs.FileInfo, error) { return at(v, path, fs.Lstat) }
func (v virtual) Abs(path string) (string, error)        { return v.Display(path), nil }
func (virtual) Display(name string) string               { return path.Clean(filepath.ToSlash(name)) }
func (virtual) IsReal() bool                             { return false }

func (v virtual) Folder(path string, _ Links) (fs.FS, io.Closer, error) {
	folder, err := at(v, path, fs.Sub)
	return folder, io.NopCloser(nil), err
}

func (v virtual) Same(a, b string) bool { return v.Display(a) == v.Display(b) && Exists(v, a) }

// Exists reports whether a path leads to a file or folder.
func Exists(disk Disk, path string) bool {
	_, err := disk.Stat(path)
	return err == nil
}
