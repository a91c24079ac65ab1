package main

import (
	"cmp"
	"errors"

	"github.com/spf13/cobra"

	"schedlint/internal/engine"
	"schedlint/internal/report"
	"schedlint/internal/workspace/fix"
)

// maxFixRounds bounds a chain in which each repair uncovers another.
const maxFixRounds = 20

type checkFlags struct {
	world                  worldFlags
	verdict                verdictFlags
	writeBaseline          string
	npcs                   []string
	fix, watch, githubStep bool
}

func (a *app) checkCommand() *cobra.Command {
	var f checkFlags
	command := &cobra.Command{
		Use:   "check [PATH...]",
		Short: "Merge packs onto the game and report their schedules' faults",
		Long: `Merge packs onto the game's data, in every game state, and report the faults in their schedules.

PATH is a pack's folder, its content.json, a zip, or any folder with packs below it.
It defaults to the current folder.

Exit status: 0 clean, 1 findings at or above --fail-on, 2 could not run.`,
		Example: `  schedlint check "[CP] My Mod"
  schedlint check "[CP] My Mod" --report report.html
  schedlint check "[CP] My Mod" --with "Other Mod.zip"
  schedlint check "[CP] My Mod" --fix
  schedlint check Mods --installed
  schedlint check Mods --installed --npc Abigail`,
		RunE: func(_ *cobra.Command, paths []string) error {
			if len(f.npcs) > 0 && f.writeBaseline != "" {
				return errors.New("--write-baseline lists every finding, so it does not go with --npc")
			}
			if f.watch {
				return a.watch(&f, paths)
			}
			return a.checkOnce(&f, paths)
		},
	}
	f.verdict.addTo(command)
	flags := command.Flags()
	flags.StringVar(&f.writeBaseline, "write-baseline", "", "accept all of today's findings, and list them in `FILE`")
	flags.StringArrayVar(&f.npcs, "npc", nil, "report only what concerns the NPC of this `NAME` (repeatable)")
	flags.BoolVar(&f.fix, "fix", false, "repair the faults that have exactly one right answer")
	flags.BoolVar(&f.watch, "watch", false, "check again on each save, and show what is new and what is gone")
	flags.BoolVar(&f.githubStep, "github-step", false, "in GitHub Actions, also write the step's summary and outputs")
	f.world.addTo(command)
	return command
}

func (a *app) checkOnce(f *checkFlags, paths []string) error {
	j, err := a.newJudge(&f.verdict, &f.world, paths)
	if err != nil {
		return err
	}
	j.job.Options.NPCs = f.npcs
	var step *githubStep
	if f.githubStep {
		if step, err = findGitHubStep(); err != nil {
			return err
		}
	}
	if f.writeBaseline != "" {
		if err := j.mayWrite(f.writeBaseline); err != nil {
			return err
		}
		j.job.Options.NoBaseline = true // the new one lists everything
	}

	r, err := j.check(f.fix)
	if err != nil {
		return err
	}
	var failures []error
	if f.writeBaseline != "" {
		failures = append(failures, j.acceptAll(r, f.writeBaseline))
	}
	if step != nil {
		failures = append(failures, a.save(func() error { return step.write(r.Result) }))
	}
	return cmp.Or(errors.Join(append(failures, j.publish(r))...), j.verdict(r))
}

// check gives the findings that remain, after any repairs that are asked for.
func (j *judge) check(repair bool) (*engine.Checked, error) {
	for round := 0; ; round++ {
		r, err := j.job.Check(j.ctx)
		if err != nil || !repair || round == maxFixRounds {
			return r, err
		}

		var changes []fix.Change
		err = j.save(func() error {
			changes, err = fix.Apply(j.ctx, r.Findings, r.Editable)
			return err
		})
		for _, change := range changes {
			j.say("%v", change)
		}
		if len(changes) == 0 {
			j.complain(err) // only now, since each round would meet the same files again
			return r, nil
		}
	}
}

func (j *judge) acceptAll(checked *engine.Checked, path string) error {
	r := checked.Result
	baseline, err := j.job.NewBaseline(j.ctx, r)
	if err != nil {
		return err
	}
	if err := spareInputs(r, path); err != nil {
		return err
	}
	if err := j.saveFile(path, baseline.Write); err != nil {
		return err
	}
	j.say("Wrote %s, which accepts %s.", path, report.Count(len(baseline.Findings), "finding"))
	baseline.Hide(r, baseline.Game)
	for _, part := range checked.Parts {
		part.Findings = nil
	}
	return nil
}
