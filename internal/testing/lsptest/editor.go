// Package lsptest plays the editor's part, for tests and benchmarks of the language server.
package lsptest

import (
	"context"
	"io"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"testing"
	"time"
	"unicode/utf16"

	"go.lsp.dev/jsonrpc2"
	"go.lsp.dev/protocol"
	"go.lsp.dev/uri"
)

// patience only keeps a broken server from hanging a test.
const patience = 30 * time.Second

// Editor is one session. Its files are named from its Folder.
type Editor struct {
	Folder string

	tb       testing.TB
	conn     jsonrpc2.Conn
	texts    map[string]string
	versions map[string]int32

	mu        sync.Mutex
	published map[uri.URI]protocol.PublishDiagnosticsParams
	// heard is closed, and replaced, at each list of diagnostics.
	heard chan struct{}
}

// Connect starts a session with a server, and opens a folder.
func Connect(tb testing.TB, from io.ReadCloser, to io.Writer, folder string) *Editor {
	tb.Helper()
	e := &Editor{
		Folder: folder, tb: tb, texts: map[string]string{}, versions: map[string]int32{},
		published: map[uri.URI]protocol.PublishDiagnosticsParams{}, heard: make(chan struct{}),
	}
	e.conn = jsonrpc2.NewConn(jsonrpc2.NewHeaderStream(struct {
		io.ReadCloser
		io.Writer
	}{from, to}))
	e.conn.Go(context.Background(), e.hear)
	var params protocol.InitializeParams
	params.WorkspaceFolders = protocol.NewNullable([]protocol.WorkspaceFolder{{URI: uri.File(folder)}})
	params.Capabilities.TextDocument = &protocol.TextDocumentClientCapabilities{
		Hover: &protocol.HoverClientCapabilities{ContentFormat: []protocol.MarkupKind{protocol.MarkupKindMarkdown}},
	}
	Ask[protocol.InitializeResult](e, protocol.MethodInitialize, &params)
	return e
}

func (e *Editor) hear(_ context.Context, message *jsonrpc2.Request) (any, error) {
	if message.Method() != protocol.MethodTextDocumentPublishDiagnostics {
		return nil, nil
	}
	var params protocol.PublishDiagnosticsParams
	err := protocol.Unmarshal(message.Params(), &params)
	e.mu.Lock()
	defer e.mu.Unlock()
	e.published[params.URI] = params
	close(e.heard)
	e.heard = make(chan struct{})
	return nil, err
}

func (e *Editor) must(err error) {
	e.tb.Helper()
	if err != nil {
		e.tb.Fatal(err)
	}
}

func (e *Editor) encode(params any) jsonrpc2.RawMessage {
	raw, err := protocol.Marshal(params)
	e.must(err)
	return raw
}

// Call sends a request and waits for its answer.
func (e *Editor) Call(method string, params any) (jsonrpc2.RawMessage, error) {
	ctx, cancel := context.WithTimeout(context.Background(), patience)
	defer cancel()
	var answer jsonrpc2.RawMessage
	_, err := e.conn.Call(ctx, method, e.encode(params), &answer)
	return answer, err
}

// Ask is Call for a request that must succeed. A null gives the zero Result.
func Ask[Result any](e *Editor, method string, params any) (result Result) {
	e.tb.Helper()
	answer, err := e.Call(method, params)
	e.must(err)
	if len(answer) > 0 && string(answer) != "null" {
		e.must(protocol.Unmarshal(answer, &result))
	}
	return result
}

// Tell sends a notification.
func (e *Editor) Tell(method string, params any) {
	e.tb.Helper()
	e.must(e.conn.Notify(context.Background(), method, e.encode(params)))
}

// Path is where a file is on disk.
func (e *Editor) Path(name string) string { return filepath.Join(e.Folder, filepath.FromSlash(name)) }

// ID names a file to the server.
func (e *Editor) ID(name string) protocol.TextDocumentIdentifier {
	return protocol.TextDocumentIdentifier{URI: uri.File(e.Path(name))}
}

// Text is a file's text in the editor, or else on disk.
func (e *Editor) Text(name string) string {
	e.tb.Helper()
	if text, isOpen := e.texts[name]; isOpen {
		return text
	}
	data, err := os.ReadFile(e.Path(name))
	e.must(err)
	return string(data)
}

// Open opens a file as it is on disk.
func (e *Editor) Open(name string) { e.OpenAs(name, e.Text(name)) }

// OpenAs opens a file with unsaved text.
func (e *Editor) OpenAs(name, text string) {
	e.texts[name] = text
	e.versions[name]++
	e.Tell(protocol.MethodTextDocumentDidOpen, &protocol.DidOpenTextDocumentParams{
		TextDocument: protocol.TextDocumentItem{URI: e.ID(name).URI, LanguageID: "json", Version: e.versions[name], Text: text},
	})
}

// Close closes a file without saving it.
func (e *Editor) Close(name string) {
	delete(e.texts, name)
	e.Tell(protocol.MethodTextDocumentDidClose, &protocol.DidCloseTextDocumentParams{TextDocument: e.ID(name)})
}

// Replace changes the first place where a file has some text.
func (e *Editor) Replace(name, old, text string) {
	e.tb.Helper()
	e.Apply(name, protocol.TextEdit{Range: protocol.Range{Start: e.At(name, "|"+old).Position, End: e.At(name, old+"|").Position}, NewText: text})
}

// Apply makes an edit.
func (e *Editor) Apply(name string, edit protocol.TextEdit) {
	text := e.texts[name]
	e.texts[name] = text[:offsetOf(text, edit.Range.Start)] + edit.NewText + text[offsetOf(text, edit.Range.End):]
	e.versions[name]++
	e.Tell(protocol.MethodTextDocumentDidChange, &protocol.DidChangeTextDocumentParams{
		TextDocument:   protocol.VersionedTextDocumentIdentifier{TextDocumentIdentifier: e.ID(name), Version: e.versions[name]},
		ContentChanges: []protocol.TextDocumentContentChangeEvent{&protocol.TextDocumentContentChangePartial{Range: edit.Range, Text: edit.NewText}},
	})
}

// At finds the first place where a file has some text, in which "§" marks the cursor, or else "|".
func (e *Editor) At(name, around string) protocol.TextDocumentPositionParams {
	e.tb.Helper()
	before, after, marked := strings.Cut(around, "§")
	if !marked {
		before, after, _ = strings.Cut(around, "|")
	}
	text := e.Text(name)
	start := strings.Index(text, before+after)
	if start < 0 {
		e.tb.Fatalf("%s does not have %q", name, around)
	}
	text = text[:start+len(before)]
	line := text[strings.LastIndexByte(text, '\n')+1:]
	return protocol.TextDocumentPositionParams{
		TextDocument: e.ID(name),
		Position:     protocol.Position{Line: uint32(strings.Count(text, "\n")), Character: uint32(len(utf16.Encode([]rune(line))))},
	}
}

// Covered is the text of a range.
func (e *Editor) Covered(name string, r protocol.Range) string {
	text := e.Text(name)
	return text[offsetOf(text, r.Start):offsetOf(text, r.End)]
}

// offsetOf counts in its own way, so that it can show a fault in the server's.
func offsetOf(text string, at protocol.Position) int {
	lines := strings.SplitAfter(text, "\n")
	return len(strings.Join(lines[:at.Line], "")) + len(string(utf16.Decode(utf16.Encode([]rune(lines[at.Line]))[:at.Character])))
}

// Diagnostics waits for those of an open file's latest version.
func (e *Editor) Diagnostics(name string) []protocol.Diagnostic {
	e.tb.Helper()
	return e.Await(name, func(list protocol.PublishDiagnosticsParams) bool {
		version, _ := list.Version.Get()
		return version == e.versions[name]
	})
}

// Await waits until a file has diagnostics that pass a test.
func (e *Editor) Await(name string, wanted func(protocol.PublishDiagnosticsParams) bool) []protocol.Diagnostic {
	e.tb.Helper()
	for giveUp := time.After(patience); ; {
		list, found, heard := e.last(name)
		if found && wanted(list) {
			return list.Diagnostics
		}
		select {
		case <-heard:
		case <-giveUp:
			e.tb.Fatalf("the diagnostics of %s are still %+v", name, list)
		}
	}
}

// HasHeardOf reports whether the server has said anything about a file.
func (e *Editor) HasHeardOf(name string) bool {
	_, found, _ := e.last(name)
	return found
}

func (e *Editor) last(name string) (_ protocol.PublishDiagnosticsParams, found bool, next <-chan struct{}) {
	e.mu.Lock()
	defer e.mu.Unlock()
	list, found := e.published[e.ID(name).URI]
	return list, found, e.heard
}

// Hover gives the text of a hover, or "" for none.
func (e *Editor) Hover(name, around string) string {
	e.tb.Helper()
	hover := Ask[protocol.Hover](e, protocol.MethodTextDocumentHover, &protocol.HoverParams{TextDocumentPositionParams: e.At(name, around)})
	if markup, ok := hover.Contents.(*protocol.MarkupContent); ok {
		return markup.Value
	}
	return ""
}

// Complete gives the completions at a place.
func (e *Editor) Complete(name, around string) []protocol.CompletionItem {
	e.tb.Helper()
	return Ask[protocol.CompletionList](e, protocol.MethodTextDocumentCompletion, &protocol.CompletionParams{TextDocumentPositionParams: e.At(name, around)}).Items
}

// Hints gives the inlay hints of a whole file.
func (e *Editor) Hints(name string) []protocol.InlayHint {
	e.tb.Helper()
	whole := protocol.Range{End: protocol.Position{Line: uint32(strings.Count(e.Text(name), "\n") + 1)}}
	return Ask[[]protocol.InlayHint](e, protocol.MethodTextDocumentInlayHint, &protocol.InlayHintParams{TextDocument: e.ID(name), Range: whole})
}
