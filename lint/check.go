package lint

import (
	"context"
	"slices"

	"schedlint/internal/format/source"
	"schedlint/internal/result"
	"schedlint/internal/result/diag"
)

// Report is what a check found.
type Report struct {
	// Packs is in load order.
	Packs []Pack
	// Findings is sorted worst first, then by place.
	Findings []Finding
	// Unverified lists what could not be checked. A report is a clean bill only for the rest.
	Unverified []Unverified
	Coverage   Coverage
	// Accepted counts the findings hidden by ignore comments and the baseline.
	Accepted int
	// Notices says what the run skipped or had to do without.
	Notices []string
}

// Coverage says how much a check looked at.
type Coverage struct {
	// Stops counts those that the checked packs write, and Checked those of them with nothing unverified.
	Stops, Checked int
}

// Pack is one Content Patcher pack.
type Pack struct {
	ID, Name, Version, Path string
	// Checked is false for a pack that was only merged with.
	Checked bool
}

// Severity is how much a finding matters.
type Severity string

// The levels of a finding.
const (
	Error   Severity = "error"
	Warning Severity = "warning"
	Note    Severity = "note"
)

// Span is a range of text in a file. Lines and columns count from 1, and the end is one past the last character.
// The zero Span is nowhere.
type Span struct {
	File                             string
	Line, Column, EndLine, EndColumn int
}

// Finding is one cause, however many game states it touches.
type Finding struct {
	// Rule is the rule's name, such as "missing-goto-target".
	Rule     string
	Severity Severity
	// Message says what is wrong, Effect what the player sees, and Suggestion what to change.
	Message, Effect, Suggestion string
	// Pack is the ID of the mod that holds the Span, which is the text to change.
	Pack string
	Span
	NPC, Asset, Key string
	// When says in words on which days the fault shows. It is empty if that does not depend on the state.
	When string
	// Witness is one state that shows the fault, in the form of Options.Set.
	Witness []string
	// Related holds the other places of the cause.
	Related []Related
	// Fix is set only where exactly one repair is right.
	Fix *Fix
	// Fingerprint names the finding in a baseline. It survives reformatting and moved lines.
	Fingerprint string
}

// Related is another place that a finding involves.
type Related struct {
	Pack string
	Span
	Message string
}

// Fix replaces a Span with text that is already escaped for the file.
type Fix struct {
	Span
	Replacement string
}

// Unverified is something that could not be checked for want of data.
type Unverified struct {
	// Code says which data was lacking, such as "absent-mod".
	Code string
	Pack string
	Span
	// Name is the thing that was not checked, Reason says why, and Remedy what to pass so that it can be.
	Name, Reason, Remedy string
}

// Check merges the packs onto the game's data, in every game state, and finds the faults in their schedules.
func Check(ctx context.Context, options Options) (*Report, error) {
	var notices []string
	job, err := options.job(&notices)
	if err != nil {
		return nil, err
	}
	r, err := job.Check(ctx)
	if err != nil {
		return nil, err
	}
	return &Report{
		Packs:      each(r.Packs, func(p result.Pack) Pack { return Pack{p.ID, p.Name, p.Version, p.Path, p.Checked} }),
		Findings:   each(r.Findings, plainFinding),
		Unverified: each(r.Unverified, plainUnverified),
		Coverage:   Coverage(r.Coverage),
		Accepted:   r.Accepted,
		Notices:    slices.Concat(notices, r.Game.Notices, unusedPinNotices(r.UnusedPins)),
	}, nil
}

func plainFinding(f diag.Finding) Finding {
	plain := Finding{
		Rule: f.Rule, Severity: Severity(f.Severity.String()), Message: f.Message, Effect: f.Effect, Suggestion: f.Suggestion,
		Pack: f.Pack, Span: plainSpan(f.Span), NPC: f.NPC, Asset: f.Asset, Key: f.Key, When: f.When, Fingerprint: f.Fingerprint,
		Witness: plainWitness(f.Witness),
		Related: each(f.Related, func(r diag.Related) Related { return Related{r.Pack, plainSpan(r.Span), r.Message} }),
	}
	if f.Fix != nil {
		plain.Fix = &Fix{plainSpan(f.Fix.Span), f.Fix.Replacement}
	}
	return plain
}

func plainSpan(span source.Span) Span {
	from, to := span.From(), span.To()
	return Span{span.Path(), from.Line, from.Column, to.Line, to.Column}
}
