package lsp

import (
	"errors"
	"fmt"
	"io"
	"strings"
	"testing"

	"go.lsp.dev/jsonrpc2"
	"go.lsp.dev/protocol"
	"go.lsp.dev/uri"
	"pgregory.net/rapid"

	"schedlint/internal/testing/lsptest"
	"schedlint/internal/testing/testenv"
)

func TestNoMessageEndsTheServer(t *testing.T) {
	from, to, _ := serve(t)
	e := lsptest.Connect(t, from, to, testenv.Fixture(t, "example/fixed"))
	e.Open(schedules)
	file := e.ID(schedules).URI
	for _, body := range []string{
		`{`, `[]`, `null`, "\xff\xfe", `{"jsonrpc": "1.0", "method": "x"}`, `{"jsonrpc": "2.0", "id": 999, "result": 1}`,
		`{"jsonrpc": "2.0", "method": "unknown"}`,
		`{"jsonrpc": "2.0", "method": "$/cancelRequest", "params": {"id": []}}`,
		`{"jsonrpc": "2.0", "method": "$/cancelRequest"}`,
		`{"jsonrpc": "2.0", "method": "textDocument/didOpen", "params": 7}`,
		`{"jsonrpc": "2.0", "method": "textDocument/didOpen", "params": {"textDocument": {"uri": "file:///%00/%zz", "text": "\ud800"}}}`,
		`{"jsonrpc": "2.0", "method": "textDocument/didOpen", "params": {"textDocument": {"uri": "file:", "text": ""}}}`,
		`{"jsonrpc": "2.0", "method": "textDocument/didChange", "params": {"textDocument": {"uri": "file:///never/opened"}, "contentChanges": [{"text": ""}]}}`,
		`{"jsonrpc": "2.0", "method": "textDocument/didChange", "params": {"textDocument": {"uri": "` + string(file) + `", "version": 1}, "contentChanges": [
			{"range": {"start": {"line": 4000000000, "character": 9}, "end": {"line": 0, "character": 4000000000}}, "text": " "}]}}`,
		`{"jsonrpc": "2.0", "id": "a", "method": "textDocument/hover", "params": {"position": {"line": -1}}}`,
	} {
		if _, err := fmt.Fprintf(to, "Content-Length: %d\r\n\r\n%s", len(body), body); err != nil {
			t.Fatal(err)
		}
		wantAll(t, e.Hover(schedules, "1000 Bea|ch"), "Town → Beach")
	}
	if _, err := io.WriteString(to, "no header\r\n"); err != nil {
		t.Fatal(err)
	}
	if _, err := e.Call("unknown", nil); !errors.Is(err, jsonrpc2.ErrMethodNotFound) {
		t.Errorf("an unknown request gave %v", err)
	}
}

func TestNoTextBreaksAnAnswer(t *testing.T) {
	e := example(t, "fixed", nil)
	pieces := rapid.SliceOfN(rapid.SampledFrom([]string{`"`, `\`, "{", "}", "[", "]", ",", ":", "/", " ", "\n", "{{", "'", "/*", "🐦", "GOTO", "0"}), 0, 3)
	for seed := range 60 {
		name := []string{content, schedules}[seed%2]
		e.Close(name)
		text := e.Text(name)
		at := rapid.IntRange(0, len(text)).Example(seed) * 97 % len(text)
		before := text[:at] + strings.Join(pieces.Example(seed), "")
		e.OpenAs(name, before+text[min(len(text), at+seed%5):])
		e.Complete(name, before+"|")
		e.Hints(name)
		e.Hover(name, before+"|")
		references(e, name, before+"|")
		if list := fmt.Sprint(e.Diagnostics(name)); strings.Contains(list, "not checked: ") {
			t.Errorf("%s\n%s", list, e.Text(name))
		}
		e.Close(name)
	}
}

func TestExit(t *testing.T) {
	for _, want := range []error{nil, ErrNoShutdown} {
		from, to, ended := serve(t)
		e := lsptest.Connect(t, from, to, t.TempDir())
		if want == nil {
			lsptest.Ask[any](e, protocol.MethodShutdown, nil)
			if _, err := e.Call(protocol.MethodTextDocumentHover, &protocol.HoverParams{}); !errors.Is(err, jsonrpc2.ErrInvalidRequest) {
				t.Errorf("a request after shutdown gave %v", err)
			}
		}
		if e.Tell(protocol.MethodExit, nil); !errors.Is(<-ended, want) {
			t.Errorf("want %v", want)
		}
	}
}

func TestEachEditorsSpellingOfAPathIsOneFile(t *testing.T) {
	const want = `c:\Mods\[CP] Wrén\content.json`
	for _, spelled := range []string{
		"file:///c%3A/Mods/%5BCP%5D%20Wr%C3%A9n/content.json",
		"file:///C:/Mods/%5bCP%5d%20Wr%c3%a9n/content.json",
		"file:///C:/Mods/[CP] Wrén/content.json",
	} {
		var id protocol.TextDocumentIdentifier
		if err := protocol.Unmarshal(fmt.Appendf(nil, `{"uri": %q}`, spelled), &id); err != nil {
			t.Fatal(err)
		}
		if got := uri.FsPathFor(id.URI, uri.PlatformWindows, false); got != want || uri.FileFor(uri.PlatformWindows, got) != id.URI {
			t.Errorf("%s is %s", spelled, got)
		}
	}
}
