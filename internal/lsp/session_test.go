package lsp

import (
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"go.lsp.dev/protocol"

	"schedlint/internal/engine"
	"schedlint/internal/testing/lsptest"
	"schedlint/internal/testing/testenv"
)

const (
	content   = "[CP] Wren/content.json"
	schedules = "[CP] Wren/assets/schedule.json"
)

// serve starts a server, and gives its two ends and its outcome.
func serve(t *testing.T) (from io.ReadCloser, to io.Writer, ended <-chan error) {
	return serveWith(t, engine.Options{Game: "builtin"})
}

func serveWith(t *testing.T, options engine.Options) (from io.ReadCloser, to io.Writer, ended <-chan error) {
	in, toServer := io.Pipe()
	fromServer, out := io.Pipe()
	outcome := make(chan error, 1)
	go func() {
		outcome <- Serve(t.Context(), in, out, options)
		close(outcome)
	}()
	t.Cleanup(func() {
		_, _ = toServer.Close(), fromServer.Close()
		<-outcome
	})
	return fromServer, toServer, outcome
}

// example opens an editor on a copy of the example, which is "broken" or "fixed", with more files laid over it.
func example(t *testing.T, which string, files map[string]string) *lsptest.Editor {
	t.Helper()
	folder := t.TempDir()
	if err := os.CopyFS(folder, os.DirFS(testenv.Fixture(t, "example/"+which))); err != nil {
		t.Fatal(err)
	}
	for name, text := range files {
		testenv.WriteFile(t, filepath.Join(folder, name), text)
	}
	from, to, _ := serve(t)
	return lsptest.Connect(t, from, to, folder)
}

// faults gives each error as its rule and the text that it underlines.
func faults(e *lsptest.Editor, name string, list []protocol.Diagnostic) []string {
	var found []string
	for _, d := range list {
		if d.Severity == protocol.DiagnosticSeverityError {
			rule, _ := d.Code.(protocol.String)
			found = append(found, string(rule)+" "+e.Covered(name, d.Range))
		}
	}
	slices.Sort(found)
	return found
}

// awaitFaults fails the test unless a file comes to have just these errors.
func awaitFaults(t *testing.T, e *lsptest.Editor, name string, want ...string) {
	t.Helper()
	e.Await(name, func(list protocol.PublishDiagnosticsParams) bool {
		return slices.Equal(faults(e, name, list.Diagnostics), want)
	})
}

func wantAll(t *testing.T, got string, parts ...string) {
	t.Helper()
	for _, part := range parts {
		if !strings.Contains(got, part) {
			t.Errorf("no %q in:\n%s", part, got)
		}
	}
}

func wantList(t *testing.T, got []string, want ...string) {
	t.Helper()
	if !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}
