// Command schedlint checks the NPC schedules of Stardew Valley content packs.
package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/signal"
	"strings"
	"sync"
	"sync/atomic"
	"syscall"
	"time"

	"github.com/inconshreveable/mousetrap"
	"github.com/mattn/go-isatty"

	"schedlint/internal/base/causes"
	"schedlint/internal/engine"
	"schedlint/internal/report"
	"schedlint/internal/workspace/output"
)

// version is set by the release build.
var version = engine.Version

// The exit statuses.
const (
	exitClean       = 0
	exitFindings    = 1
	exitCannotRun   = 2
	exitInterrupted = 130
)

// errFindings ends a run that has already said what it found.
var errFindings = errors.New("findings at or above --fail-on")

// An app is one run of the program, and its ties to the world outside.
type app struct {
	// ctx ends at Ctrl-C.
	ctx            context.Context
	stdin          io.Reader
	stdout, stderr io.Writer
	// color is for standard output.
	color    bool
	progress *progress
	// writing is held while files are written, so that Ctrl-C waits until they are whole or gone.
	writing  sync.Mutex
	watching atomic.Bool
}

func main() {
	tuneCollector(os.Args[1:])
	ctx, stop := signal.NotifyContext(context.Background(), endingSignals()...)
	a := &app{
		ctx: ctx, stdin: os.Stdin, stdout: os.Stdout, stderr: os.Stderr,
		color:    isTerminal(os.Stdout) && os.Getenv("NO_COLOR") == "",
		progress: &progress{out: os.Stderr, enabled: isTerminal(os.Stderr)},
	}
	finished := make(chan int)
	go func() {
		if mousetrap.StartedByExplorer() {
			finished <- a.runFromExplorer(arguments(), openInBrowser)
		} else {
			finished <- a.run(arguments())
		}
	}()
	select {
	case status := <-finished:
		os.Exit(status)
	case <-ctx.Done():
		time.AfterFunc(cleanUpTime, stop) // a hang-up often comes twice, and the second must not cut the clean-up short
		a.writing.Lock()
		a.progress.stop()
		os.Exit(a.interrupted())
	}
}

// cleanUpTime is how long further signals are ignored while unfinished files are removed.
const cleanUpTime = 3 * time.Second

func endingSignals() []os.Signal {
	signals := []os.Signal{os.Interrupt, syscall.SIGTERM}
	if !signal.Ignored(syscall.SIGHUP) { // as it is under nohup
		signals = append(signals, syscall.SIGHUP)
	}
	return signals
}

func isTerminal(file *os.File) bool {
	return (isatty.IsTerminal(file.Fd()) || isatty.IsCygwinTerminal(file.Fd())) && os.Getenv("TERM") != "dumb"
}

// run carries out a command line and gives the exit status.
func (a *app) run(args []string) int {
	err := a.execute(args)
	a.progress.stop()
	switch {
	case a.ctx.Err() != nil:
		return a.interrupted()
	case err == nil:
		return exitClean
	case errors.Is(err, errFindings):
		return exitFindings
	}
	a.complain(err)
	return exitCannotRun
}

func (a *app) interrupted() int {
	if a.watching.Load() {
		return exitClean // Ctrl-C is how a watch ends
	}
	return exitInterrupted
}

// save runs something that writes files.
func (a *app) save(write func() error) error {
	a.writing.Lock()
	defer a.writing.Unlock()
	return write()
}

// saveFile writes one file whole or not at all.
func (a *app) saveFile(path string, write func(io.Writer) error) error {
	return a.save(func() error { return output.File(a.ctx, path, write) })
}

// print writes to standard output.
func (a *app) print(text string) error {
	a.progress.stop()
	if _, err := io.WriteString(a.stdout, text); err != nil {
		return fmt.Errorf("cannot write the output: %w", err)
	}
	return nil
}

// say writes one line to standard error, which leaves standard output to the report.
func (a *app) say(format string, args ...any) {
	a.progress.stop()
	_, _ = fmt.Fprintln(a.stderr, report.Printable(fmt.Sprintf(format, args...))) // there is nowhere left to complain
}

// complain gives each cause of an error a line of its own.
func (a *app) complain(err error) {
	for _, cause := range causes.Of(err) {
		a.say("schedlint: %v", cause)
		if crash, ok := errors.AsType[*engine.Crash](cause); ok {
			for line := range strings.Lines(crash.Stack) {
				a.say("%s", strings.TrimSpace(line))
			}
		}
	}
}
