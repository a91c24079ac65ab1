package revision

import (
	"bufio"
	"bytes"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os/exec"
	"path"
	"strconv"
	"strings"
	"sync"
	"time"
)

// A tree is one folder of a commit, as an fs.FS. A file's contents are fetched when it is first read.
type tree struct {
	git     git
	entries map[string]*entry

	// One "git cat-file --batch" serves all files, one at a time.
	lock     sync.Mutex
	process  *exec.Cmd
	requests io.WriteCloser
	replies  *bufio.Reader
}

// An entry is a file or a folder. It is its own fs.FileInfo.
type entry struct {
	name string
	// object is a file's ID in git. A folder has none.
	object   string
	size     int64
	children []fs.DirEntry
}

func (e *entry) Name() string       { return e.name }
func (e *entry) Size() int64        { return e.size }
func (e *entry) IsDir() bool        { return e.object == "" }
func (e *entry) ModTime() time.Time { return time.Time{} }
func (e *entry) Sys() any           { return nil }

func (e *entry) Mode() fs.FileMode {
	if e.IsDir() {
		return fs.ModeDir | 0o555
	}
	return 0o444
}

// newTree reads the output of "git ls-tree -r -z --long". It leaves out links and submodules, and names them.
func newTree(g git, listing string) (t *tree, leftOut []string) {
	t = &tree{git: g, entries: map[string]*entry{".": {name: "."}}}
	for line := range strings.SplitSeq(listing, "\x00") {
		facts, name, _ := strings.Cut(line, "\t")
		fields := strings.Fields(facts) // mode, type, object, size
		switch {
		case len(fields) != 4 || !fs.ValidPath(name):
		case !strings.HasPrefix(fields[0], "100"):
			leftOut = append(leftOut, name)
		default:
			size, _ := strconv.ParseInt(fields[3], 10, 64)
			t.add(name, &entry{object: fields[2], size: size})
		}
	}
	return t, leftOut
}

func (t *tree) add(name string, e *entry) {
	folder := path.Dir(name)
	if t.entries[folder] == nil {
		t.add(folder, &entry{})
	}
	e.name, t.entries[name] = path.Base(name), e
	t.entries[folder].children = append(t.entries[folder].children, fs.FileInfoToDirEntry(e))
}

// Open implements fs.FS.
func (t *tree) Open(name string) (fs.File, error) {
	e := t.entries[name]
	if e == nil {
		return nil, &fs.PathError{Op: "open", Path: name, Err: fs.ErrNotExist}
	}
	return &file{entry: e, tree: t, unlisted: e.children}, nil
}

func (t *tree) read(e *entry) ([]byte, error) {
	t.lock.Lock()
	defer t.lock.Unlock()
	if t.process == nil {
		if err := t.start(); err != nil {
			return nil, err
		}
	}
	if _, err := fmt.Fprintln(t.requests, e.object); err != nil {
		return nil, err
	}
	header, err := t.replies.ReadString('\n')
	if err != nil || header != fmt.Sprintf("%s blob %d\n", e.object, e.size) {
		return nil, errors.New("git does not have this file's contents")
	}
	data := make([]byte, e.size+1) // a line break follows
	_, err = io.ReadFull(t.replies, data)
	return data[:e.size], err
}

func (t *tree) start() error {
	process := t.git.command("cat-file", "--batch")
	requests, err := process.StdinPipe()
	if err != nil {
		return err
	}
	replies, err := process.StdoutPipe()
	if err != nil {
		return err
	}
	if err := process.Start(); err != nil {
		return err
	}
	t.process, t.requests, t.replies = process, requests, bufio.NewReader(replies)
	return nil
}

func (t *tree) close() {
	t.lock.Lock()
	defer t.lock.Unlock()
	if t.process != nil {
		_ = t.requests.Close()
		_ = t.process.Wait() // it only read, so nothing can be lost
	}
}

// A file is an open entry.
type file struct {
	*entry
	tree     *tree
	data     *bytes.Reader
	unlisted []fs.DirEntry
}

func (f *file) Stat() (fs.FileInfo, error) { return f.entry, nil }
func (f *file) Close() error               { return nil }

func (f *file) Read(p []byte) (int, error) {
	if f.IsDir() {
		return 0, &fs.PathError{Op: "read", Path: f.name, Err: fs.ErrInvalid}
	}
	if f.data == nil {
		data, err := f.tree.read(f.entry)
		if err != nil {
			return 0, &fs.PathError{Op: "read", Path: f.name, Err: err}
		}
		f.data = bytes.NewReader(data)
	}
	return f.data.Read(p)
}

// ReadDir implements fs.ReadDirFile.
func (f *file) ReadDir(count int) ([]fs.DirEntry, error) {
	if count > 0 && len(f.unlisted) == 0 {
		return nil, io.EOF
	}
	if count <= 0 || count > len(f.unlisted) {
		count = len(f.unlisted)
	}
	listed := append([]fs.DirEntry{}, f.unlisted[:count]...)
	f.unlisted = f.unlisted[count:]
	return listed, nil
}
