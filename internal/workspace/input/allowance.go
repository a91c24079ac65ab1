package input

import (
	"context"
	"fmt"
	"io/fs"
	"path"
	"strings"
	"sync"
)

// maxJSONRead bounds the JSON of one run, all of which stays in memory. A large expansion has 6 MB.
const maxJSONRead = 256 << 20

var errTooMuchJSON = fmt.Errorf("the JSON files that these mods use pass schedlint's limit of %d MiB for one run; check fewer mods at once", maxJSONRead>>20)

// An allowance counts the JSON files opened in all the origins of a run.
type allowance struct {
	ctx  context.Context
	mu   sync.Mutex
	read int64
	seen map[openedFile]bool
}

type openedFile struct {
	in   *meteredFS
	name string
}

func (a *allowance) take(file openedFile, size int64) error {
	a.mu.Lock()
	defer a.mu.Unlock()
	if !a.seen[file] {
		a.seen[file] = true
		a.read += size
	}
	if a.read > maxJSONRead {
		return errTooMuchJSON
	}
	return nil
}

// Err is set if files went unread because the run had read too much. Its result is then worth nothing.
func (s *Set) Err() error { return s.allowance.take(openedFile{}, 0) }

// A meteredFS refuses JSON files once the allowance is spent, and everything once the run is cancelled.
type meteredFS struct {
	fs.FS
	allowance *allowance
}

func (m *meteredFS) Open(name string) (fs.File, error) {
	if err := m.allowance.ctx.Err(); err != nil {
		return nil, err
	}
	file, err := m.FS.Open(name)
	if err != nil || !strings.EqualFold(path.Ext(name), ".json") {
		return file, err
	}
	info, err := file.Stat()
	if err == nil {
		err = m.allowance.take(openedFile{m, name}, info.Size())
	}
	if err != nil {
		_ = file.Close()
		return nil, err
	}
	return file, nil
}

// Stat must not open the file, which would block on a named pipe.
func (m *meteredFS) Stat(name string) (fs.FileInfo, error) { return fs.Stat(m.FS, name) }

func (m *meteredFS) ReadDir(name string) ([]fs.DirEntry, error) {
	if err := m.allowance.ctx.Err(); err != nil {
		return nil, err
	}
	return fs.ReadDir(m.FS, name)
}
