package lsp

import (
	"context"
	"errors"
	"sync"

	"schedlint/internal/engine"
	"schedlint/internal/format/source"
	"schedlint/internal/model/merge"
	"schedlint/internal/result"
	"schedlint/internal/view/editor"
)

// A snapshot is a check that has ended. Each check builds a model of its own, so questions never wait for the next.
type snapshot struct {
	result *result.Result
	files  map[fileID]*source.File

	// mu lets one question at a time into the model.
	mu     sync.Mutex
	mods   *engine.Mods
	model  *editor.Model
	cancel context.CancelFunc
}

var errReplaced = errors.New("a newer check has replaced this one")

func newSnapshot(ctx context.Context, options engine.Options, open documents) (_ *snapshot, err error) {
	// The model works only while its context lasts, so ctx may end it until the check is over, and no longer.
	life, cancel := context.WithCancel(context.WithoutCancel(ctx))
	detach := context.AfterFunc(ctx, cancel)
	s := &snapshot{cancel: cancel, files: map[fileID]*source.File{}}
	defer func() {
		if detach(); err != nil {
			s.close()
		}
	}()

	options.Disk = absoluteDisk{editedDisk{open: open}}
	job, err := engine.New(options)
	if err != nil {
		return nil, err
	}
	if s.mods, err = job.Open(life); err != nil {
		return nil, err
	}
	checked, err := s.mods.Check(life)
	if err != nil {
		return nil, err
	}
	s.result = checked.Result
	for _, file := range checked.Files {
		s.files[idOf(file.File.Path)] = file.File
	}
	err = s.mods.Run(life, func(merge.Input) error {
		s.model = editor.New(checked.Model.Cast, checked.Model.Maps, checked.Result)
		return nil
	})
	if err == nil && !detach() {
		err = ctx.Err()
	}
	if err != nil {
		return nil, err
	}
	return s, nil
}

// ask puts a question to the model.
func (s *snapshot) ask(ctx context.Context, question func(*editor.Model)) error {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.model == nil {
		return errReplaced
	}
	return s.mods.Run(ctx, func(merge.Input) error {
		question(s.model)
		return nil
	})
}

// view pairs a document with what the check read of it.
func (s *snapshot) view(doc *document) editor.Document {
	return editor.Document{Text: doc.Text, Checked: s.files[idOf(doc.Path)]}
}

func (s *snapshot) close() {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.cancel()
	if s.mods != nil {
		s.mods.Close()
	}
	s.mods, s.model = nil, nil
}
