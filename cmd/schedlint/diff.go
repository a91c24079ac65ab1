package main

import (
	"cmp"
	"errors"

	"github.com/spf13/cobra"

	"schedlint/internal/engine"
)

type diffFlags struct {
	world      worldFlags
	verdict    verdictFlags
	since      string
	githubStep bool
}

func (a *app) diffCommand() *cobra.Command {
	var f diffFlags
	command := &cobra.Command{
		Use:   "diff (OLD NEW | --since REV [PATH...])",
		Short: "Show what changes in the villagers' days between two versions",
		Long: `Show what changes for players between two versions of a mod: days, lines, homes, festival spots
and NPCs, and the findings that are new or mended. It compares what happens in every game state,
so renaming or moving things gives "No day changes".

OLD and NEW are each a folder or a zip. Both get the settings of NEW.

Exit status: 0, or 1 for new findings at or above --fail-on; 2 could not run.`,
		Example: `  schedlint diff "My Mod 1.0.zip" "[CP] My Mod"
  schedlint diff --since HEAD
  schedlint diff --since main "[CP] My Mod" --report changes.html`,
		RunE: func(command *cobra.Command, paths []string) error {
			if command.Flags().Changed("since") {
				return a.diff(&f, paths, func(job *engine.Job) (*engine.Checked, error) { return job.DiffSince(a.ctx, f.since) })
			}
			if len(paths) != 2 {
				return errors.New("diff takes two versions, OLD and NEW, or --since REV; put a path that has spaces in quotes")
			}
			return a.diff(&f, paths[1:], func(job *engine.Job) (*engine.Checked, error) { return job.Diff(a.ctx, paths[:1]) })
		},
	}
	command.Flags().StringVar(&f.since, "since", "", "compare with the git revision `REV`, such as HEAD, main or a tag")
	f.verdict.addTo(command)
	command.Flags().BoolVar(&f.githubStep, "github-step", false, "in GitHub Actions, also write the step's summary and outputs")
	f.world.addTo(command)
	return command
}

func (a *app) diff(f *diffFlags, paths []string, compare func(*engine.Job) (*engine.Checked, error)) error {
	j, err := a.newJudge(&f.verdict, &f.world, paths)
	if err != nil {
		return err
	}
	// The files that the settings name are for the reports of check.
	j.reports = j.reports[len(j.job.Settings.Report):]
	var step *githubStep
	if f.githubStep {
		if step, err = findGitHubStep(); err != nil {
			return err
		}
	}
	r, err := compare(j.job)
	if err != nil {
		return err
	}
	var failures []error
	if step != nil {
		failures = append(failures, a.save(func() error { return step.write(r.Result) }))
	}
	return cmp.Or(errors.Join(append(failures, j.publish(r))...), j.verdict(r))
}
