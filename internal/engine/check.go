package engine

import (
	"cmp"
	"context"
	"slices"

	"schedlint/internal/check"
	"schedlint/internal/model/merge"
	"schedlint/internal/report"
	"schedlint/internal/result"
	"schedlint/internal/view/summary"
	"schedlint/internal/workspace/input"
	"schedlint/internal/workspace/suppress"
)

// Checked is the outcome of a check.
type Checked struct {
	*result.Result
	// Stale counts the baseline's entries that matched no finding.
	Stale int
	// Model is what the rules saw. Use it inside Mods.Run, before the mods are closed or the check's context ends.
	Model *check.Pass
}

// Check reads the mods and checks them.
func (j *Job) Check(ctx context.Context) (*Checked, error) {
	mods, err := j.Open(ctx)
	if err != nil {
		return nil, err
	}
	defer mods.Close()
	return mods.Check(ctx)
}

// Check runs the rules, and takes out what the author has accepted.
func (m *Mods) Check(ctx context.Context) (*Checked, error) {
	var checked Checked
	j := m.job
	err := m.Run(ctx, func(in merge.Input) error {
		baseline, err := j.readBaseline()
		if err != nil {
			return err
		}
		j.begin("Checking " + report.Count(len(m.Mods)+len(m.With), "mod"))
		checked.Result, checked.Model = j.runRules(in)
		checked.Tool = cmp.Or(j.Options.Tool, Version)
		checked.Pins = j.Settings.Set
		checked.LeftOut = summary.LeftOut(checked.Packs, slices.Concat(m.With, m.Copies))
		suppress.Apply(checked.Result, j.Settings.Levels())
		if baseline != nil {
			checked.Stale, err = m.applyBaseline(ctx, baseline, checked.Result)
		}
		return err
	})
	if err != nil {
		return nil, err
	}
	return &checked, nil
}

func (j *Job) readBaseline() (*suppress.Baseline, error) {
	if j.Settings.Baseline == "" {
		return nil, nil
	}
	file, err := input.ReadText(j.Options.Disk, j.Settings.Baseline)
	if err != nil {
		return nil, err
	}
	return suppress.ParseBaseline(file)
}
