package main

import (
	"bytes"
	"errors"
	"fmt"
	"os"

	"schedlint/internal/report"
	"schedlint/internal/result"
	"schedlint/internal/result/diag"
	"schedlint/internal/workspace/output"
)

// maxSummary is the size past which GitHub drops a step's whole summary.
const maxSummary = 1 << 20

// A githubStep is the two files through which a workflow step talks to its runner.
type githubStep struct{ summary, outputs string }

func findGitHubStep() (*githubStep, error) {
	step := &githubStep{os.Getenv("GITHUB_STEP_SUMMARY"), os.Getenv("GITHUB_OUTPUT")}
	if *step == (githubStep{}) {
		return nil, errors.New("--github-step is for GitHub Actions: neither GITHUB_STEP_SUMMARY nor GITHUB_OUTPUT is set")
	}
	return step, nil
}

func (s *githubStep) write(r *result.Result) error {
	var failures []error
	if s.outputs != "" {
		failures = append(failures, output.Append(s.outputs, fmt.Appendf(nil, "errors=%d\nwarnings=%d\nnotes=%d\nunverified=%d\ncoverage=%d\n",
			r.Count(diag.Error), r.Count(diag.Warning), r.Count(diag.Note), len(r.Unverified), r.Coverage.Percent())))
	}
	if s.summary != "" {
		failures = append(failures, s.writeSummary(r))
	}
	return errors.Join(failures...)
}

func (s *githubStep) writeSummary(r *result.Result) error {
	room := maxSummary
	if info, err := os.Stat(s.summary); err == nil {
		room -= int(info.Size())
	}
	var summary bytes.Buffer
	if err := report.Write(&summary, report.Markdown, r, report.Options{MaxBytes: max(room, 1)}); err != nil {
		return err
	}
	if summary.Len() > room {
		return nil // what is there already would be lost with it
	}
	return output.Append(s.summary, summary.Bytes())
}
