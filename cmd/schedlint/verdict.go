package main

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"schedlint/internal/engine"
	"schedlint/internal/report"
	"schedlint/internal/result"
	"schedlint/internal/workspace/input"
	"schedlint/internal/workspace/output"
	"schedlint/internal/workspace/settings"
)

// verdictFlags say which findings count and where they go. They are shared by check and pack.
type verdictFlags struct {
	format, failOn, baseline string
	reports                  []string
	notes                    bool
}

func (f *verdictFlags) addTo(command *cobra.Command) {
	flags := command.Flags()
	flags.StringVar(&f.format, "format", "", "`FORMAT` of standard output: text, json, markdown, html, sarif or github (default text)")
	flags.StringArrayVar(&f.reports, "report", nil, "also write a report to `FILE`: .html, .md, .txt, .json or .sarif (repeatable)")
	flags.BoolVar(&f.notes, "notes", false, "list the notes in the text report of a large folder, which otherwise counts them")
	flags.StringVar(&f.failOn, "fail-on", "", "the `LEVEL` that gives exit status 1: error, warning, unverified (also a stop that was not checked) or never (default error)")
	flags.StringVar(&f.baseline, "baseline", "", "accept the findings listed in `FILE`")
}

// A judge checks packs and reports on them, as the flags and settings ask.
type judge struct {
	*app
	job     *engine.Job
	format  report.Format
	reports []reportFile
	flags   *verdictFlags
	// mildestFailOn bounds what the settings may ask for.
	mildestFailOn result.FailOn
}

type reportFile struct {
	path   string
	format report.Format
}

// newJudge reads the settings for some paths, and refuses bad flags before any work is done.
func (a *app) newJudge(f *verdictFlags, world *worldFlags, paths []string) (*judge, error) {
	options := a.options(world, paths)
	options.Baseline = f.baseline
	job, err := engine.New(options)
	if err != nil {
		return nil, err
	}
	j, s := &judge{app: a, job: job, flags: f, mildestFailOn: result.FailNever}, job.Settings
	if j.format, err = report.ParseFormat(cmp.Or(f.format, s.Format, string(report.Text))); err != nil {
		return nil, err
	}
	if _, err = settings.ParseFailOn(f.failOn); err != nil {
		return nil, err
	}
	for _, path := range slices.Concat(s.Report, f.reports) {
		format, err := report.FormatOf(path)
		if err == nil {
			err = j.mayWrite(path)
		}
		if err != nil {
			return nil, err
		}
		j.reports = append(j.reports, reportFile{path, format})
	}
	job.Options.Calendars = j.format == report.HTML || slices.ContainsFunc(j.reports, func(file reportFile) bool { return file.format == report.HTML })
	return j, nil
}

// mayWrite says why a report or a baseline cannot go to a path, before any work is done.
func (j *judge) mayWrite(path string) error {
	places := slices.Clone(engine.OrHere(j.job.Options.Paths))
	for _, s := range j.job.AllSettings() {
		places = slices.Concat(places, s.With, s.WithOptional, s.Report)
	}
	return cmp.Or(output.Writable(path), output.Spare(path, places...))
}

func (j *judge) reportPaths() []string {
	var paths []string
	for _, file := range j.reports {
		paths = append(paths, file.path)
	}
	return paths
}

// publish writes the report files and then standard output, whose reader may go away at any time.
func (j *judge) publish(checked *engine.Checked) error {
	r := checked.Result
	filesErr := j.writeReports(r)
	var text strings.Builder
	err := report.Write(&text, j.format, r, report.Options{Color: j.color, Notes: j.flags.notes})
	if err == nil {
		err = j.print(text.String())
	}
	j.warnOfUnusedPins(r.UnusedPins)
	for _, part := range checked.Parts {
		if part.Stale > 0 {
			j.say("%s lists %s that this check did not give; if mended, write the baseline again", part.Settings.Baseline, report.Count(part.Stale, "finding"))
		}
	}
	return errors.Join(filesErr, err)
}

func (j *judge) writeReports(r *result.Result) error {
	var failures []error
	for _, file := range j.reports {
		err := spareInputs(r, file.path)
		if err == nil && slices.ContainsFunc(j.job.AllSettings(), func(s *settings.Settings) bool { return input.SameFile(file.path, s.Baseline) }) {
			err = fmt.Errorf("cannot write %s: it is the baseline", file.path)
		}
		if err == nil {
			err = j.saveFile(file.path, func(w io.Writer) error { return report.Write(w, file.format, r, report.Options{Notes: j.flags.notes}) })
		}
		failures = append(failures, err)
	}
	return errors.Join(failures...)
}

// spareInputs keeps "--report content.json" from destroying the author's work.
func spareInputs(r *result.Result, path string) error {
	if exists(path) && slices.ContainsFunc(r.Files, func(file result.PackFile) bool { return input.SameFile(file.File.Path, path) }) {
		return output.ErrModsOwn(path)
	}
	return nil
}

// verdict is errFindings if any part of the result fails, by the settings that rule it.
func (j *judge) verdict(checked *engine.Checked) error {
	for _, part := range checked.Parts {
		failOn, _ := settings.ParseFailOn(cmp.Or(j.flags.failOn, part.Settings.FailOn)) // both have been read before
		if min(failOn, j.mildestFailOn).Fails(part.Findings, part.Coverage) {
			return errFindings
		}
	}
	return nil
}
