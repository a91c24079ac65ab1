// Package lsp is the language server. It keeps the editor's unsaved text, has the engine check each pack that
// is being edited, and puts the answers of package editor into the protocol's words.
package lsp

import (
	"context"
	"errors"
	"fmt"
	"io"
	"sync"

	"go.lsp.dev/jsonrpc2"
	"go.lsp.dev/protocol"

	"schedlint/internal/engine"
	"schedlint/internal/game"
)

// ErrNoShutdown says that the editor ended the server without asking it to shut down first.
var ErrNoShutdown = errors.New("the editor sent exit without shutdown")

type phase int

const (
	starting phase = iota
	serving
	shutDown
)

type server struct {
	// ctx ends with Serve.
	ctx     context.Context
	conn    jsonrpc2.Conn
	options engine.Options
	exit    chan error

	mu        sync.Mutex
	phase     phase
	client    client
	documents documents
	packs     map[fileID]*pack
	// questions cancels those that are being answered.
	questions map[jsonrpc2.ID]context.CancelFunc
	// games keeps each game open, so that its maps are read once.
	games map[gameChoice]game.Data
}

// Serve talks with an editor until that ends the session or ctx ends. Each pack is checked with the options.
func Serve(ctx context.Context, in io.Reader, out io.Writer, options engine.Options) error {
	ctx, cancel := context.WithCancel(ctx)
	s := &server{
		ctx: ctx, conn: jsonrpc2.NewConn(newStream(in, out)), options: options, exit: make(chan error, 1),
		documents: documents{}, packs: map[fileID]*pack{}, games: map[gameChoice]game.Data{},
		questions: map[jsonrpc2.ID]context.CancelFunc{},
	}
	defer s.closePacks()
	defer cancel()
	s.conn.Go(ctx, s.handle)
	select {
	case err := <-s.exit:
		return err
	case <-s.conn.Done():
		return s.conn.Err()
	case <-ctx.Done():
		return nil
	}
}

func decode[Params any](raw []byte) (*Params, error) {
	var params Params
	if err := protocol.Unmarshal(raw, &params); err != nil {
		return nil, jsonrpc2.NewError(jsonrpc2.InvalidParams, err.Error())
	}
	return &params, nil
}

func encode(value any) (jsonrpc2.RawMessage, error) { return protocol.Marshal(value) }

func hear[Params any](message *jsonrpc2.Request, listener func(*Params)) (any, error) {
	params, err := decode[Params](message.Params())
	if err == nil {
		listener(params)
	}
	return nil, err
}

// dispatch sees the messages one at a time, in order.
func (s *server) dispatch(ctx context.Context, message *jsonrpc2.Request) (any, error) {
	switch message.Method() {
	case protocol.MethodShutdown:
		s.mu.Lock()
		defer s.mu.Unlock()
		s.phase = shutDown
		return nil, nil
	case protocol.MethodCancelRequest:
		return hear(message, s.cancelQuestion)
	case protocol.MethodWorkspaceDidChangeWorkspaceFolders:
		return hear(message, s.didChangeFolders)
	case protocol.MethodWorkspaceDidChangeWatchedFiles:
		return hear(message, s.didChangeFiles)
	case protocol.MethodTextDocumentDidOpen:
		return hear(message, s.didOpen)
	case protocol.MethodTextDocumentDidChange:
		return hear(message, s.didChange)
	case protocol.MethodTextDocumentDidClose:
		return hear(message, s.didClose)
	case protocol.MethodTextDocumentCompletion:
		return answer(ctx, s, message, question.completion)
	case protocol.MethodTextDocumentHover:
		return answer(ctx, s, message, question.hover)
	case protocol.MethodTextDocumentDefinition:
		return answer(ctx, s, message, question.definition)
	case protocol.MethodTextDocumentReferences:
		return answer(ctx, s, message, question.references)
	case protocol.MethodTextDocumentInlayHint:
		return answer(ctx, s, message, question.inlayHints)
	case protocol.MethodTextDocumentCodeAction:
		return answer(ctx, s, message, question.codeActions)
	case reportMethod:
		return answer(ctx, s, message, question.report)
	}
	return jsonrpc2.MethodNotFoundHandler(ctx, message)
}

// handle lets no message end the session: the library would at a panic, or at an error in a notification.
func (s *server) handle(ctx context.Context, message *jsonrpc2.Request) (result any, err error) {
	defer func() {
		if cause := recover(); cause != nil {
			err = jsonrpc2.NewError(jsonrpc2.InternalError, (&engine.Crash{Cause: cause}).Error())
		}
		if err != nil && !message.IsCall() {
			s.log("%s: %v", message.Method(), err)
			err = nil
		}
	}()
	s.mu.Lock()
	now := s.phase
	s.mu.Unlock()
	switch name := message.Method(); {
	case name == protocol.MethodExit:
		s.end(now)
		return nil, nil
	case name == protocol.MethodInitialize && now == starting:
		params, err := decode[protocol.InitializeParams](message.Params())
		if err != nil {
			return nil, err
		}
		return encode(s.initialize(params))
	case now == starting:
		return nil, jsonrpc2.NewError(jsonrpc2.ServerNotInitialized, "send initialize first")
	case now == shutDown || name == protocol.MethodInitialize:
		return nil, jsonrpc2.ErrInvalidRequest
	}
	return s.dispatch(ctx, message)
}

func (s *server) end(now phase) {
	var err error
	if now != shutDown {
		err = ErrNoShutdown
	}
	select {
	case s.exit <- err:
	default:
	}
}

// notify drops any error: if the editor is gone, Serve is about to end.
func (s *server) notify(method string, params any) {
	if raw, err := encode(params); err == nil {
		_ = s.conn.Notify(s.ctx, method, raw)
	}
}

func (s *server) log(format string, args ...any) {
	s.notify(protocol.MethodWindowLogMessage, &protocol.LogMessageParams{Type: protocol.MessageTypeInfo, Message: fmt.Sprintf(format, args...)})
}
