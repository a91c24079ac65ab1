package lsp

import (
	"context"
	"errors"
	"maps"
	"runtime"
	"slices"
	"strings"
	"sync"
	"sync/atomic"

	"go.lsp.dev/protocol"

	"schedlint/internal/engine"
	"schedlint/internal/format/source"
	"schedlint/internal/result/diag"
	"schedlint/internal/view/editor"
)

// A pack is one that the author has opened a file of. It has one check at a time.
type pack struct {
	server *server
	folder string
	// diskChanged says that a file was saved since the surroundings were last looked at.
	diskChanged atomic.Bool

	mu     sync.Mutex
	latest *attempt
	// findings are those of the last check that ended, and model answers questions while the next one runs.
	findings []diag.Finding
	model    *snapshot
	// options are those of the latest check, and inputs the folders and files that it reads.
	options engine.Options
	inputs  []fileID

	// These belong to the check that is running.
	surroundings
	published map[fileID]*document
}

// An attempt is one check, which the next one cancels.
type attempt struct {
	cancel context.CancelFunc
	done   chan struct{}
}

func newPack(s *server, folder string) *pack {
	p := &pack{server: s, folder: folder, inputs: []fileID{idOf(folder)}, latest: &attempt{func() {}, make(chan struct{})}}
	close(p.latest.done)
	p.diskChanged.Store(true)
	return p
}

func (p *pack) reads(file fileID) bool {
	p.mu.Lock()
	defer p.mu.Unlock()
	return slices.ContainsFunc(p.inputs, func(input fileID) bool { return input.holds(file) })
}

// A cause is where the change was made that calls for a check.
type cause int

const (
	inEditor cause = iota
	onDisk
)

// recheck cancels the check under way, and starts another once that has ended.
func (p *pack) recheck(why cause) {
	if why == onDisk {
		p.diskChanged.Store(true)
	}
	ctx, cancel := context.WithCancel(p.server.ctx)
	next := &attempt{cancel, make(chan struct{})}
	p.mu.Lock()
	before := p.latest
	p.latest = next
	p.mu.Unlock()
	before.cancel()
	go func() {
		defer close(next.done)
		defer cancel()
		defer func() {
			if cause := recover(); cause != nil {
				p.server.log("%v", &engine.Crash{Cause: cause})
			}
		}()
		if <-before.done; ctx.Err() == nil {
			p.check(ctx)
		}
	}()
}

// settle waits until the checks have caught up with the edits.
func (p *pack) settle(ctx context.Context) error {
	for waited := (*attempt)(nil); ; {
		p.mu.Lock()
		latest := p.latest
		p.mu.Unlock()
		if latest == waited {
			return nil
		}
		select {
		case <-latest.done:
			waited = latest
		case <-ctx.Done():
			return ctx.Err()
		}
	}
}

func (p *pack) check(ctx context.Context) {
	open, client := p.server.state()
	options, err := p.prepare(client, open)
	p.mu.Lock()
	p.options = options
	p.mu.Unlock()
	var checked *snapshot
	if err == nil {
		checked, err = newSnapshot(ctx, options, open)
	}
	switch {
	case err != nil && ctx.Err() != nil:
		return
	case err != nil:
		if errors.Is(err, engine.ErrNoPack) {
			err = nil
		}
		p.keep(nil)
		p.publish(open, nil, err)
		return
	}

	findings := slices.DeleteFunc(checked.result.Findings, func(f diag.Finding) bool { return !idOf(p.folder).holds(idOf(f.Span.Path())) })
	switch mended := mend(open, checked); {
	case !slices.ContainsFunc(slices.Collect(maps.Keys(open)), idOf(p.folder).holds):
		checked.close() // nobody can ask about it
		p.keep(nil)
		p.publish(open, findings, nil)
	case mended == nil:
		p.keep(checked)
		p.publish(open, findings, nil)
	default:
		// The game drops a file that is half written, and so did this check. Answers need what the author means.
		p.publish(open, findings, nil)
		if meant, err := newSnapshot(ctx, options, mended); err == nil && (mend(mended, meant) == nil || p.current() == nil) {
			p.keep(meant)
		} else if err == nil {
			meant.close()
		}
		checked.close()
	}
	if ctx.Err() == nil {
		go runtime.GC() // the old model is best freed now, and not during the next check
	}
	if client.refreshesHints {
		// The edit may have moved the times in other files.
		go func() { _, _ = p.server.conn.Call(p.server.ctx, protocol.MethodWorkspaceInlayHintRefresh, nil, nil) }()
	}
}

// mend gives the documents with those mended that a check read and could not parse. It is nil if there are none.
func mend(open documents, checked *snapshot) documents {
	var mended documents
	for id, doc := range open {
		if checked.files[id] == nil || !strings.HasSuffix(strings.ToLower(doc.Path), ".json") {
			continue
		}
		if _, err := source.ParseJSON(doc.File); err != nil {
			if mended == nil {
				mended = maps.Clone(open)
			}
			mended[id] = &document{File: &source.File{Path: doc.Path, Text: editor.Mend(doc.Text)}}
		}
	}
	return mended
}

func (s *server) state() (documents, client) {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.documents, s.client
}

func (p *pack) current() *snapshot {
	p.mu.Lock()
	defer p.mu.Unlock()
	return p.model
}

// keep makes a snapshot the one that answers.
func (p *pack) keep(next *snapshot) {
	p.mu.Lock()
	old := p.model
	p.model = next
	p.mu.Unlock()
	if old != nil {
		old.close()
	}
}

// close releases the pack's files. The server's context has ended, and with it every check.
func (p *pack) close() {
	_ = p.settle(context.Background()) // that context never ends
	if p.watcher != nil {
		_ = p.watcher.Close() // it only listened
	}
	if last := p.current(); last != nil {
		last.close()
	}
}
