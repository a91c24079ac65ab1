// Package watch waits for a mod's files to be saved.
package watch

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/fsnotify/fsnotify"
)

// settle is how long the files must rest before a check: one save is often several events.
const settle = 120 * time.Millisecond

// Watcher tells when something that a check reads has changed. It watches folders and never single files,
// since many editors save by renaming a new file over the old one.
type Watcher struct {
	events  *fsnotify.Watcher
	changed chan struct{}

	mu sync.Mutex
	// named holds the paths that were given, trees the folders watched whole, and outputs our own files.
	named, trees, outputs map[string]bool
}

// New starts a watcher that watches nothing yet.
func New() (*Watcher, error) {
	events, err := fsnotify.NewWatcher()
	if err != nil {
		return nil, fmt.Errorf("cannot watch for changes: %w", err)
	}
	w := &Watcher{
		events: events, changed: make(chan struct{}, 1),
		named: map[string]bool{}, trees: map[string]bool{}, outputs: map[string]bool{},
	}
	go w.listen()
	return w, nil
}

// Close stops the watcher.
func (w *Watcher) Close() error { return w.events.Close() }

// Ignore names files that the check itself writes.
func (w *Watcher) Ignore(paths ...string) {
	for _, path := range paths {
		w.mark(w.outputs, resolve(path))
	}
}

// Add watches files, and folders with all that is below them, whether or not they exist yet.
// Call it before each check, to take in the folders that are new.
func (w *Watcher) Add(paths ...string) error {
	for _, given := range paths {
		path := resolve(given)
		w.mark(w.named, path)
		_ = w.events.Add(filepath.Dir(path)) // only to see the path replaced, and it may not be ours to read
		if target, err := filepath.EvalSymlinks(path); err == nil {
			if err := filepath.WalkDir(target, w.visitor(target)); err != nil {
				return fmt.Errorf("cannot watch %s: %w", given, err)
			}
		}
	}
	return nil
}

func (w *Watcher) visitor(root string) fs.WalkDirFunc {
	return func(path string, entry fs.DirEntry, err error) error {
		switch {
		case err == nil && !entry.IsDir():
			return nil
		case path != root && isHidden(path):
			return fs.SkipDir
		case err == nil:
			w.mark(w.trees, path)
			err = w.events.Add(path)
		}
		if errors.Is(err, fs.ErrNotExist) || errors.Is(err, fs.ErrPermission) {
			return nil // the check says what it cannot read
		}
		return err
	}
}

// Wait returns once files have changed since it last returned and have come to rest, or when ctx ends.
func (w *Watcher) Wait(ctx context.Context) error {
	var rested <-chan time.Time
	for {
		select {
		case <-ctx.Done():
			return ctx.Err()
		case <-w.changed:
			rested = time.After(settle)
		case <-rested:
			return nil
		}
	}
}

func (w *Watcher) listen() {
	for {
		select {
		case event, open := <-w.events.Events:
			if !open {
				return
			}
			if !w.matters(event) {
				continue
			}
		case _, open := <-w.events.Errors: // events were lost, and any of them may have mattered
			if !open {
				return
			}
		}
		select {
		case w.changed <- struct{}{}:
		default:
		}
	}
}

func (w *Watcher) matters(event fsnotify.Event) bool {
	w.mu.Lock()
	defer w.mu.Unlock()
	path := event.Name
	switch {
	case event.Op == fsnotify.Chmod || w.outputs[path]:
		return false
	case w.trees[path]:
		return event.Op != fsnotify.Write // Windows reports a write to a folder for any file in it
	case w.named[path]:
		return true
	case !w.trees[filepath.Dir(path)] || isHidden(path):
		return false
	}
	// Going by extension keeps an editor's backup, or a log of this very run, from setting off a check.
	if slices.Contains([]string{".json", ".tmx", ".tbin", ".tsx", ".xnb", ".png", ".dll", ".toml", ".zip"}, strings.ToLower(filepath.Ext(path))) {
		return true
	}
	info, err := os.Stat(path)
	return err == nil && info.IsDir()
}

func (w *Watcher) mark(set map[string]bool, path string) {
	w.mu.Lock()
	defer w.mu.Unlock()
	set[path] = true
}

func isHidden(path string) bool { return strings.HasPrefix(filepath.Base(path), ".") }

// resolve gives a path as events will name it.
func resolve(path string) string {
	if absolute, err := filepath.Abs(path); err == nil {
		path = absolute
	}
	if dir, err := filepath.EvalSymlinks(filepath.Dir(path)); err == nil {
		path = filepath.Join(dir, filepath.Base(path))
	}
	return path
}
