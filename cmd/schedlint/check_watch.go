package main

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"schedlint/internal/engine"
	"schedlint/internal/report"
	"schedlint/internal/result"
	"schedlint/internal/result/diag"
	"schedlint/internal/workspace/input"
	"schedlint/internal/workspace/watch"
)

// watch checks until Ctrl-C. Once it has begun, nothing that happens to the files ends it.
func (a *app) watch(f *checkFlags, paths []string) error {
	if f.writeBaseline != "" || f.githubStep {
		return errors.New("--watch goes with neither --write-baseline nor --github-step")
	}
	if f.verdict.format != "" && !strings.EqualFold(f.verdict.format, string(report.Text)) {
		return errors.New("--watch prints text; use --report FILE to keep another format up to date")
	}
	f.verdict.format = string(report.Text)
	watcher, err := watch.New()
	if err != nil {
		return err
	}
	defer func() { _ = watcher.Close() }()

	j, last, err := a.checkWatched(watcher, f, paths)
	if err != nil {
		return err
	}
	a.watching.Store(true)
	if err := j.publish(last); err != nil {
		return err
	}
	a.say("Watching for changes. Press Ctrl-C to stop.")
	for {
		if err := watcher.Wait(a.ctx); err != nil {
			return err
		}
		j, next, err := a.checkWatched(watcher, f, paths)
		if err != nil {
			a.complain(err)
			continue
		}
		a.complain(j.writeReports(next.Result))
		if err := a.printChanges(last.Result, next.Result); err != nil {
			return err
		}
		last = next
	}
}

// checkWatched starts to watch each file before it is read, so that no save can fall between the two.
func (a *app) checkWatched(watcher *watch.Watcher, f *checkFlags, paths []string) (*judge, *engine.Checked, error) {
	for _, path := range engine.OrHere(paths) {
		if err := watcher.Add(input.Location(path)); err != nil {
			return nil, nil, err
		}
	}
	j, err := a.newJudge(&f.verdict, &f.world, paths)
	if err != nil {
		return nil, nil, err
	}
	j.job.Options.NPCs = f.npcs
	watcher.Ignore(j.reportPaths()...)
	var others []string
	for _, s := range j.job.AllSettings() {
		present := slices.DeleteFunc(slices.Clone(s.WithOptional), func(path string) bool { return !exists(path) })
		others = slices.Concat(others, s.With, present, []string{s.Path, s.Baseline})
	}
	for _, path := range others {
		if path == "" {
			continue
		}
		if err := watcher.Add(input.Location(path)); err != nil {
			return nil, nil, err
		}
	}
	r, err := j.check(f.fix)
	return j, r, err
}

func (a *app) printChanges(before, after *result.Result) error {
	added, gone := watch.Diff(before.Findings, after.Findings)
	var text strings.Builder
	text.WriteString("\n")
	for _, f := range gone {
		fmt.Fprintf(&text, "gone: %s\n", report.Printable(fmt.Sprintf("%s: %s [%s]", f.Span.Path(), f.Message, f.Rule)))
	}
	if len(added) > 0 {
		text.WriteString("new:\n")
	}
	if err := report.WriteFindings(&text, added, report.Options{Color: a.color}); err != nil {
		return err
	}
	fmt.Fprintf(&text, "Checked again: %d new, %d gone. Now %s, %s, %s.\n", len(added), len(gone),
		report.Count(after.Count(diag.Error), "error"), report.Count(after.Count(diag.Warning), "warning"), report.Count(after.Count(diag.Note), "note"))
	return a.print(text.String())
}
