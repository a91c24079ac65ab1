package site

import (
	"bytes"
	"errors"
	"io"
	"io/fs"
	"maps"
	"path"
	"slices"
	"time"
)

// File is one file that the visitor gave. Its content stays with the browser until it is read.
type File struct {
	Path string `json:"path"`
	Size int64  `json:"size"`
}

// A Reader gives some bytes of the file at an index of the request.
type Reader func(index int, offset, length int64) ([]byte, error)

// blockSize is the least that is read at once. Each read is a trip to the browser, and a zip is read in small pieces.
const blockSize = 256 << 10

// tree is an fs.FS of the visitor's files.
type tree struct {
	nodes map[string]*node
	read  Reader
}

// A node is a file, or a folder if it has children. It is its own fs.FileInfo.
type node struct {
	name     string
	index    int
	size     int64
	children map[string]*node
}

func newTree(files []File, folders []string, read Reader) *tree {
	t := &tree{map[string]*node{".": {name: ".", children: map[string]*node{}}}, read}
	for i, file := range files {
		if fs.ValidPath(file.Path) && t.nodes[file.Path] == nil {
			t.add(file.Path, &node{index: i, size: file.Size})
		}
	}
	for _, name := range folders {
		if fs.ValidPath(name) && t.nodes[name] == nil {
			t.add(name, &node{children: map[string]*node{}}) // an empty one
		}
	}
	return t
}

func (t *tree) add(name string, n *node) {
	above := path.Dir(name)
	if t.nodes[above] == nil {
		t.add(above, &node{children: map[string]*node{}})
	}
	if parent := t.nodes[above]; parent != nil && parent.IsDir() {
		n.name = path.Base(name)
		t.nodes[name], parent.children[n.name] = n, n
	}
}

// Open implements fs.FS.
func (t *tree) Open(name string) (fs.File, error) {
	n := t.nodes[name]
	switch {
	case n == nil:
		return nil, &fs.PathError{Op: "open", Path: name, Err: fs.ErrNotExist}
	case !n.IsDir():
		return openFile{n, io.NewSectionReader(&blockReader{node: n, read: t.read}, 0, n.size)}, nil
	}
	folder := &openFolder{node: n}
	for _, child := range slices.Sorted(maps.Keys(n.children)) {
		folder.unread = append(folder.unread, fs.FileInfoToDirEntry(n.children[child]))
	}
	return folder, nil
}

func (n *node) Name() string               { return n.name }
func (n *node) Size() int64                { return n.size }
func (n *node) IsDir() bool                { return n.children != nil }
func (n *node) ModTime() time.Time         { return time.Time{} }
func (n *node) Sys() any                   { return nil }
func (n *node) Stat() (fs.FileInfo, error) { return n, nil }
func (n *node) Close() error               { return nil }

func (n *node) Mode() fs.FileMode {
	if n.IsDir() {
		return fs.ModeDir | 0o555
	}
	return 0o444
}

type openFile struct {
	*node
	*io.SectionReader
}

// A blockReader keeps the last block that it read.
type blockReader struct {
	node  *node
	read  Reader
	start int64
	block []byte
}

func (r *blockReader) ReadAt(into []byte, offset int64) (int, error) {
	if len(into) == 0 {
		return 0, nil
	}
	start, block := r.start, r.block
	if offset < start || offset+int64(len(into)) > start+int64(len(block)) {
		var err error
		if block, err = r.read(r.node.index, offset, max(int64(len(into)), blockSize)); err != nil {
			return 0, err
		}
		start, r.start, r.block = offset, offset, block
	}
	return bytes.NewReader(block).ReadAt(into, offset-start)
}

type openFolder struct {
	*node
	unread []fs.DirEntry
}

func (f *openFolder) Read([]byte) (int, error) { return 0, errors.New("this is a folder") }

func (f *openFolder) ReadDir(count int) ([]fs.DirEntry, error) {
	if count > 0 && len(f.unread) == 0 {
		return nil, io.EOF
	}
	if count <= 0 || count > len(f.unread) {
		count = len(f.unread)
	}
	entries := f.unread[:count:count]
	f.unread = f.unread[count:]
	return entries, nil
}
