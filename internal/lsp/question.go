package lsp

import (
	"cmp"
	"context"
	"errors"

	"go.lsp.dev/jsonrpc2"
	"go.lsp.dev/protocol"

	"schedlint/internal/view/editor"
)

// A question is about a document as it was when the editor asked.
type question struct {
	doc    *document
	pack   *pack
	open   documents
	client client
}

// aboutDocument is what the parameters of every question have.
type aboutDocument struct {
	TextDocument protocol.TextDocumentIdentifier `json:"textDocument"`
}

// answer notes what a request is about, and then lets later messages pass it. Outside a pack the answer is null.
func answer[Params, Result any](turn context.Context, s *server, message *jsonrpc2.Request, find func(question, context.Context, *Params) (Result, error)) (any, error) {
	about, err := decode[aboutDocument](message.Params())
	params, paramsErr := decode[Params](message.Params())
	if err := cmp.Or(err, paramsErr); err != nil || !about.TextDocument.URI.IsFile() {
		return nil, err
	}
	// The library reuses the context of a request, so nothing may be derived from it. Its own CancelHandler does that, and can crash.
	ctx, cancel := context.WithCancel(s.ctx)
	defer cancel()
	id, file := message.ID(), idOf(about.TextDocument.URI.FsPath())
	s.mu.Lock()
	q := question{s.documents[file], s.packAround(file), s.documents, s.client}
	s.questions[id] = cancel
	s.mu.Unlock()
	defer func() {
		s.mu.Lock()
		defer s.mu.Unlock()
		delete(s.questions, id)
	}()
	if q.doc == nil || q.pack == nil {
		return nil, nil
	}

	jsonrpc2.Async(turn)
	result, err := find(q, ctx, params)
	switch {
	case ctx.Err() != nil:
		return nil, protocol.ErrRequestCancelled
	case err != nil:
		return nil, err
	}
	return encode(result)
}

func (s *server) cancelQuestion(params *protocol.CancelParams) {
	var id jsonrpc2.ID
	switch given := params.ID.(type) {
	case protocol.Integer:
		id = jsonrpc2.NewNumberID(int64(given))
	case protocol.String:
		id = jsonrpc2.NewStringID(string(given))
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	if cancel := s.questions[id]; cancel != nil {
		cancel()
	}
}

// ask answers from the last check that ended, and waits only if there has been none.
func (q question) ask(ctx context.Context, read func(*editor.Model, editor.Document)) error {
	for {
		if q.pack.current() == nil {
			if err := q.pack.settle(ctx); err != nil {
				return err
			}
		}
		last := q.pack.current()
		if last == nil {
			return nil
		}
		if err := last.ask(ctx, func(m *editor.Model) { read(m, last.view(q.doc)) }); !errors.Is(err, errReplaced) || q.pack.server.ctx.Err() != nil {
			return err
		}
	}
}

// askFresh is ask after the check of the latest edit.
func (q question) askFresh(ctx context.Context, read func(*editor.Model, editor.Document)) error {
	if err := q.pack.settle(ctx); err != nil {
		return err
	}
	return q.ask(ctx, read)
}
