package lint

import (
	"context"
	"errors"
	"io"
	"slices"

	"schedlint/internal/engine"
	"schedlint/internal/report"
	"schedlint/internal/result"
	"schedlint/internal/result/diag"
	"schedlint/schedule"
)

// DiffOptions names two versions of some mods. Options.Paths is the new one, and both get its settings.
type DiffOptions struct {
	Options
	// Old is the paths of the old version.
	Old []string
	// Since, in place of Old, is a git revision of Options.Paths. It needs git, and no FS.
	Since string
}

// Changes is what differs for players between two versions.
type Changes struct {
	// Changes has each NPC's together, and the most important first.
	Changes []Change
	// NewFindings also holds those that have become worse. A finding that has only moved is in neither list.
	NewFindings, FixedFindings []Finding
	// NotCompared lists what could not be compared. No Changes means "no day changes" only for the rest.
	NotCompared []Unverified
	// Notices says what the run skipped or had to do without.
	Notices []string

	result *result.Result
}

// Change is one pair of old and new behaviour, however many days it covers.
type Change struct {
	NPC string
	// Kind is "day", "line", "home", "festival", "added" or "removed".
	Kind string
	// Summary is a clause that follows the NPC's name, such as "loses the day".
	Summary string
	// When says in words on which days it shows. It is empty if it always does.
	When string
	// Witness is one state that shows it, in the form of Options.Set. Pass it to Day on each version.
	Witness []string
	// Span is the text behind it, which is in the old version if it was removed.
	Span
	Before, After Behaviour
}

// Behaviour is what an NPC does in one version, in the state of a witness.
type Behaviour struct {
	// Absent is set where the NPC is not in the game.
	Absent bool
	schedule.Day
	// Home is nil where it is not known.
	Home *schedule.Place
	// Shown is the stops, line, home or festival spot in words. Before and After have the same number of rows.
	Shown []string
}

// Diff compares what the villagers do in two versions, in every game state.
func Diff(ctx context.Context, options DiffOptions) (*Changes, error) {
	if (len(options.Old) == 0) == (options.Since == "") {
		return nil, errors.New("a diff needs either Old or Since")
	}
	var notices []string
	job, err := options.job(&notices)
	if err != nil {
		return nil, err
	}
	var r *engine.Checked
	if options.Since != "" {
		r, err = job.DiffSince(ctx, options.Since)
	} else {
		r, err = job.Diff(ctx, options.Old)
	}
	if err != nil {
		return nil, err
	}
	return &Changes{
		Changes: each(r.Diff.Differences, plainChange), NewFindings: each(r.Findings, plainFinding), FixedFindings: each(r.Diff.Fixed, plainFinding),
		NotCompared: each(r.Diff.Uncompared, plainUnverified), Notices: slices.Concat(notices, r.Game.Notices, unusedPinNotices(r.UnusedPins)), result: r.Result,
	}, nil
}

// WriteHTML writes what Diff returned as one page, with no script.
func (c *Changes) WriteHTML(w io.Writer) error {
	if c.result == nil {
		return errors.New("these changes do not come from Diff")
	}
	return report.Write(w, report.HTML, c.result, report.Options{})
}

func plainChange(d result.Difference) Change {
	behaviour := func(b result.Behaviour, side func(result.Row) string) Behaviour {
		return Behaviour{b.Absent, b.Day, b.Home, each(d.Rows, side)}
	}
	return Change{
		NPC: d.NPC, Kind: string(d.Kind), Summary: d.Summary, When: d.When, Witness: plainWitness(d.Witness), Span: plainSpan(d.Span),
		Before: behaviour(d.Before, func(row result.Row) string { return row.Before }),
		After:  behaviour(d.After, func(row result.Row) string { return row.After }),
	}
}

func plainWitness(witness []diag.Setting) []string {
	return each(witness, func(s diag.Setting) string { return s.Name + "=" + s.Value })
}

func plainUnverified(u diag.Unverified) Unverified {
	return Unverified{string(u.Code), u.Pack, plainSpan(u.Span), u.Name, u.Reason, u.Remedy}
}
