package lsp

import (
	"io"
	"io/fs"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"schedlint/internal/workspace/input"
)

// editedDisk is the computer's files, with the editor's text in place of those that it has open.
type editedDisk struct {
	input.Real
	open documents
}

// Folder implements input.Disk.
func (d editedDisk) Folder(folder string, links input.Links) (fs.FS, io.Closer, error) {
	absolute, err := d.Abs(folder)
	if err != nil {
		return nil, nil, err
	}
	files, closer, err := d.Real.Folder(folder, links)
	return overlay{files, absolute, d.open}, closer, err
}

// absoluteDisk names each file in full, so that a span leads back to its document.
type absoluteDisk struct{ editedDisk }

// Display implements input.Disk.
func (d absoluteDisk) Display(name string) string {
	if absolute, err := d.Abs(name); err == nil {
		name = absolute
	}
	return filepath.ToSlash(name)
}

// An overlay is one folder of an editedDisk.
type overlay struct {
	saved  fs.FS
	folder string
	open   documents
}

func (o overlay) id(name string) fileID {
	return idOf(filepath.Join(o.folder, filepath.FromSlash(name)))
}

func (o overlay) Open(name string) (fs.File, error) {
	if doc := o.open[o.id(name)]; doc != nil {
		return unsaved(doc), nil
	}
	return o.saved.Open(name)
}

func (o overlay) Stat(name string) (fs.FileInfo, error) {
	if doc := o.open[o.id(name)]; doc != nil {
		return unsaved(doc), nil
	}
	return fs.Stat(o.saved, name)
}

// ReadDir adds the files that have never been saved.
func (o overlay) ReadDir(name string) ([]fs.DirEntry, error) {
	entries, err := fs.ReadDir(o.saved, name)
	folder := o.id(name)
	for id, doc := range o.open {
		isIt := func(entry fs.DirEntry) bool { return o.id(path.Join(name, entry.Name())) == id }
		if folder.holds(id) && idOf(path.Dir(doc.Path)) == folder && !slices.ContainsFunc(entries, isIt) {
			entries = append(entries, fs.FileInfoToDirEntry(unsaved(doc)))
			slices.SortFunc(entries, func(a, b fs.DirEntry) int { return strings.Compare(a.Name(), b.Name()) })
		}
	}
	return entries, err
}

// An unsavedFile is a document as an fs.File, and its own fs.FileInfo.
type unsavedFile struct {
	*strings.Reader
	name string
}

func unsaved(doc *document) unsavedFile {
	return unsavedFile{strings.NewReader(doc.Text), path.Base(doc.Path)}
}

func (f unsavedFile) Stat() (fs.FileInfo, error) { return f, nil }
func (f unsavedFile) Name() string               { return f.name }
func (unsavedFile) Close() error                 { return nil }
func (unsavedFile) Mode() fs.FileMode            { return 0o444 }
func (unsavedFile) ModTime() time.Time           { return time.Time{} }
func (unsavedFile) IsDir() bool                  { return false }
func (unsavedFile) Sys() any                     { return nil }
