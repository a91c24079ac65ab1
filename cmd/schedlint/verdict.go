package main

import (
	"cmp"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/hashicorp/go-multierror"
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
}

func (f *verdictFlags) addTo(command *cobra.Command) {
	flags := command.Flags()
	flags.StringVar(&f.format, "format", "", "`FORMAT` of standard output: text, json, markdown, html, sarif or github (default text)")
	flags.StringArrayVar(&f.reports, "report", nil, "also write a report to `FILE`: .html, .md, .txt, .json or .sarif (repeatable)")
	flags.StringVar(&f.failOn, "fail-on", "", "the `LEVEL` that gives exit status 1: error, warning, unverified (also a stop that was not checked) or never (default error)")
	flags.StringVar(&f.baseline, "baseline", "", "accept the findings listed in `FILE`")
}

// A judge checks packs and reports on them, as the flags and settings ask.
type judge struct {
	*app
	job     *engine.Job
	format  report.Format
	reports []reportFile
	failOn  result.FailOn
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
	j, s := &judge{app: a, job: job}, job.Settings
	if j.format, err = report.ParseFormat(cmp.Or(f.format, s.Format, string(report.Text))); err != nil {
		return nil, err
	}
	if j.failOn, err = settings.ParseFailOn(cmp.Or(f.failOn, s.FailOn)); err != nil {
		return nil, err
	}
	for _, path := range slices.Concat(s.Report, f.reports) {
		format, err := report.FormatOf(path)
		if err == nil {
			err = output.Writable(path)
		}
		if err != nil {
			return nil, err
		}
		j.reports = append(j.reports, reportFile{path, format})
	}
	job.Options.Calendars = j.format == report.HTML || slices.ContainsFunc(j.reports, func(file reportFile) bool { return file.format == report.HTML })
	return j, nil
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
	err := report.Write(&text, j.format, r, report.Options{Color: j.color})
	if err == nil {
		err = j.print(text.String())
	}
	j.warnOfUnusedPins(r.UnusedPins)
	if checked.Stale > 0 {
		j.say("%s lists %s that this check did not give; if mended, write the baseline again", j.job.Settings.Baseline, report.Count(checked.Stale, "finding"))
	}
	return multierror.Append(filesErr, err).ErrorOrNil()
}

func (j *judge) writeReports(r *result.Result) error {
	var failures *multierror.Error
	for _, file := range j.reports {
		err := spareInputs(r, file.path)
		if err == nil && input.SameFile(file.path, j.job.Settings.Baseline) {
			err = fmt.Errorf("cannot write %s: it is the baseline", file.path)
		}
		if err == nil {
			err = j.saveFile(file.path, func(w io.Writer) error { return report.Write(w, file.format, r, report.Options{}) })
		}
		failures = multierror.Append(failures, err)
	}
	return failures.ErrorOrNil()
}

// spareInputs keeps "--report content.json" from destroying the author's work.
func spareInputs(r *result.Result, path string) error {
	if exists(path) && slices.ContainsFunc(r.Files, func(file result.PackFile) bool { return input.SameFile(file.File.Path, path) }) {
		return fmt.Errorf("cannot write %s: it is one of the mod's own files", path)
	}
	return nil
}

// verdict is errFindings if the result fails the run.
func (j *judge) verdict(r *result.Result) error {
	if j.failOn.Fails(r.Findings, r.Coverage) {
		return errFindings
	}
	return nil
}
