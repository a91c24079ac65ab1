package main

import (
	"bytes"
	"context"
	"errors"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"testing"
	"testing/synctest"
	"time"

	"github.com/spf13/pflag"

	"schedlint/internal/testing/testenv"
)

// A screen is output that a test can read while the program still writes it.
type screen struct {
	mu   sync.Mutex
	text bytes.Buffer
}

func (s *screen) Write(p []byte) (int, error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.text.Write(p)
}

func (s *screen) String() string {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.text.String()
}

// await reads on until a text has appeared.
func (s *screen) await(t *testing.T, want string) {
	t.Helper()
	for deadline := time.Now().Add(time.Minute); time.Now().Before(deadline); time.Sleep(10 * time.Millisecond) {
		if at := strings.Index(s.String(), want); at >= 0 {
			s.mu.Lock()
			defer s.mu.Unlock()
			s.text.Next(at + len(want))
			return
		}
	}
	t.Fatalf("%q never appeared in:\n%s", want, s)
}

// besidePack moves the test to a folder that holds the clean pack.
func besidePack(ctx context.Context, t *testing.T) (*app, *screen) {
	t.Helper()
	pack := os.DirFS(filepath.Join(testenv.Root(t), "cmd", "schedlint", "testdata", "pack"))
	testenv.InFolder(t, map[string]string{"schedlint.toml": `game = "builtin"`})
	if err := os.CopyFS(packFolder, pack); err != nil {
		t.Fatal(err)
	}
	out := &screen{}
	return &app{ctx: ctx, stdin: strings.NewReader("\n"), stdout: out, stderr: out, progress: &progress{}}, out
}

func TestWatch(t *testing.T) {
	ctx, interrupt := context.WithCancel(t.Context())
	defer interrupt()
	a, out := besidePack(ctx, t)
	status := make(chan int)
	go func() { status <- a.run([]string{"--watch", packFolder, "--report", packFolder + "/report.json"}) }()
	out.await(t, "Watching")

	const schedule = packFolder + "/schedule.json"
	testenv.WriteFile(t, schedule, `{"spring": "900 Town 40 66 2", "Wed": "GO`)
	out.await(t, "new:\n"+schedule+":1:")
	testenv.WriteFile(t, schedule, `{"spring": "900 Town 40 66 2", "Wed": "GOTO Teu"}`)
	out.await(t, "gone: ")
	out.await(t, "[missing-goto-target]")
	out.await(t, "Now 1 error")
	if report := testenv.Files(t)[packFolder+"/report.json"]; !strings.Contains(report, "missing-goto-target") {
		t.Errorf("the report was not kept up to date:\n%s", report)
	}

	testenv.WriteFile(t, "schedlint.toml", "[rules")
	out.await(t, "schedlint: schedlint.toml:1:")
	testenv.WriteFile(t, "schedlint.toml", "game = 'builtin'\nrules.missing-goto-target = 'off'")
	out.await(t, "0 new, 1 gone. Now 0 errors")

	interrupt()
	if got := <-status; got != exitClean {
		t.Errorf("exit status %d", got)
	}
}

func TestInterruptedRunWritesNothing(t *testing.T) {
	ctx, interrupt := context.WithCancel(t.Context())
	interrupt()
	a, _ := besidePack(ctx, t)
	before := len(testenv.Files(t))
	for _, args := range []string{"check --report r.md", "pack --out out", "merge --out out"} {
		if got := a.run(strings.Fields(args)); got != exitInterrupted || len(testenv.Files(t)) != before {
			t.Errorf("%s: exit status %d, and %d files", args, got, len(testenv.Files(t)))
		}
	}
}

type fullDisk struct{}

func (fullDisk) Write([]byte) (int, error) { return 0, errors.New("no space left on device") }

func TestOutputThatFailsStillLeavesTheReport(t *testing.T) {
	a, out := besidePack(t.Context(), t)
	a.stdout = fullDisk{}
	if got := a.run([]string{"check", "--report", "r.md"}); got != exitCannotRun || testenv.Files(t)["r.md"] == "" {
		t.Errorf("exit status %d, and the report %q", got, testenv.Files(t)["r.md"])
	}
	if want := "schedlint: cannot write the output: no space left on device\n"; out.String() != want {
		t.Errorf("got %q", out)
	}
}

func TestColourIsOnlyForTheTerminal(t *testing.T) {
	a, out := besidePack(t.Context(), t)
	a.color = true
	a.run([]string{"check", "--report", "r.txt"})
	if report := testenv.Files(t)["r.txt"]; !strings.Contains(out.String(), "\x1b[") || strings.Contains(report, "\x1b") {
		t.Errorf("the terminal got %q, and the file %q", out, report)
	}
}

func TestFromExplorer(t *testing.T) {
	a, out := besidePack(t.Context(), t)
	for _, name := range []string{"TMPDIR", "TMP"} {
		t.Setenv(name, t.TempDir())
	}
	pack, _ := filepath.Abs(packFolder)
	for _, test := range []struct {
		args         []string
		says         string
		opens, waits bool
	}{
		{nil, "drag its folder", false, true},
		{[]string{pack}, "The report is", true, false},
		{[]string{pack + "x"}, "no such file or folder", false, true},
		{[]string{"rules"}, "missing-goto-target", false, true},
	} {
		out.text.Reset()
		var page []byte
		a.runFromExplorer(test.args, func(path string) (err error) {
			page, err = os.ReadFile(path)
			return err
		})
		text := out.String()
		if !strings.Contains(text, test.says) || bytes.Contains(page, []byte("Rowan")) != test.opens || strings.Contains(text, "Press Enter") != test.waits {
			t.Errorf("%q: opened %d bytes, and said:\n%s", test.args, len(page), text)
		}
	}
}

func TestProgressShowsOnlyOnASlowStep(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		out := &screen{}
		for _, p := range []*progress{{out: out}, {out: out, enabled: true}} {
			p.start("Quick")
			time.Sleep(900 * time.Millisecond)
			p.start("Slow")
			time.Sleep(2500 * time.Millisecond)
			p.stop()
			time.Sleep(time.Minute)
		}
		if want := "\rSlow... 1 s\rSlow... 2 s\r            \r"; out.String() != want {
			t.Errorf("got %q, want %q", out, want)
		}
	})
}

func TestUsagePageHasEveryCommandAndFlag(t *testing.T) {
	page, err := os.ReadFile(filepath.Join(testenv.Root(t), "docs", "usage.md"))
	if err != nil {
		t.Fatal(err)
	}
	for _, command := range (&app{}).rootCommand().Commands() {
		words := []string{"schedlint " + command.Name()}
		command.Flags().VisitAll(func(flag *pflag.Flag) { words = append(words, "--"+flag.Name) })
		for _, word := range words {
			if !bytes.Contains(page, []byte(word)) {
				t.Errorf("docs/usage.md does not mention %s", word)
			}
		}
	}
}
