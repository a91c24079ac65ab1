package engine

import (
	"cmp"
	"context"
	"slices"

	"schedlint/internal/check"
	"schedlint/internal/format/source"
	"schedlint/internal/model/merge"
	"schedlint/internal/report"
	"schedlint/internal/result"
	"schedlint/internal/result/diag"
	"schedlint/internal/view/summary"
	"schedlint/internal/workspace/input"
	"schedlint/internal/workspace/settings"
	"schedlint/internal/workspace/suppress"
)

// Checked is the outcome of a check.
type Checked struct {
	*result.Result
	// Parts holds what each settings file rules. Most runs have one part.
	Parts []Part
	// Editable lists the files that were read and that are the user's to change.
	Editable []*source.File
	// Model is what the rules saw. Use it inside Mods.Run, before the mods are closed or the check's context ends.
	Model *check.Pass
}

// A Part is the outcome for the paths that share their settings.
type Part struct {
	*result.Result
	Settings *settings.Settings
	// Stale counts the entries of their baseline that matched no finding.
	Stale int
}

// Check reads the mods and checks them. Where the paths have different settings, it checks them all
// under each, and keeps of each check what those settings rule.
func (j *Job) Check(ctx context.Context) (*Checked, error) {
	var all *Checked
	for _, s := range j.scopes {
		mods, err := j.within(s).Open(ctx)
		if err != nil {
			return nil, err
		}
		checked, err := mods.Check(ctx)
		mods.Close()
		if err != nil {
			return nil, err
		}
		if all == nil {
			all = checked
		} else {
			all.add(checked)
		}
	}
	return all, nil
}

func (c *Checked) add(next *Checked) {
	whole := *c.Result
	whole.Findings = slices.Concat(c.Findings, next.Findings)
	suppress.Sort(whole.Findings)
	whole.Unverified = slices.Concat(c.Unverified, next.Unverified)
	whole.Accepted, whole.AcceptedFindings = c.Accepted+next.Accepted, slices.Concat(c.AcceptedFindings, next.AcceptedFindings)
	whole.Coverage = next.Coverage // the last settings are the least likely to vouch for another mod's stops
	*c = Checked{&whole, append(c.Parts, next.Parts...), append(c.Editable, next.Editable...), c.Model}
}

// Check runs the rules, and takes out what the author has accepted.
func (m *Mods) Check(ctx context.Context) (*Checked, error) {
	j := m.job
	var model *check.Pass
	part := Part{Settings: j.Settings}
	err := m.Run(ctx, func(in merge.Input) error {
		baseline, err := j.readBaseline()
		if err != nil {
			return err
		}
		j.begin("Checking " + report.Count(len(m.Mods)+len(m.With), "mod"))
		var r *result.Result
		if r, model, err = j.runRules(in); err != nil {
			return err
		}
		r.Pins = j.Settings.Set
		r.LeftOut = summary.LeftOut(r.Packs, slices.Concat(m.With, m.Copies))
		r.Tool = cmp.Or(j.Options.Tool, Version)
		for _, gap := range m.Gaps() {
			r.Unverified = append(r.Unverified, diag.Unverified{
				Code: diag.NotRead, Span: source.Span{File: &source.File{Path: gap.Path}}, Name: gap.Path, Reason: gap.Cause.Error(), Remedy: gap.Remedy,
			})
		}
		suppress.Apply(r, j.levels())
		j.keepOwn(r)
		if baseline != nil {
			part.Stale, err = m.applyBaseline(ctx, baseline, r)
		}
		if part.Result = r; len(r.NPCs) > 0 {
			part.Stale = 0 // the other entries were not looked for
		}
		return err
	})
	if err != nil {
		return nil, err
	}
	return &Checked{part.Result, []Part{part}, m.Editable(), model}, nil
}

// levels gives the rules whose level is set. A narrowed check cannot tell that an ignore comment is unused.
func (j *Job) levels() map[string]diag.Severity {
	levels := j.Settings.Levels()
	if len(j.Options.NPCs) > 0 {
		levels[suppress.UnusedRule] = 0
	}
	return levels
}

func (j *Job) readBaseline() (*suppress.Baseline, error) {
	if j.Settings.Baseline == "" || j.Options.NoBaseline {
		return nil, nil
	}
	file, err := input.ReadText(j.Options.Disk, j.Settings.Baseline)
	if err != nil {
		return nil, err
	}
	return suppress.ParseBaseline(file)
}
