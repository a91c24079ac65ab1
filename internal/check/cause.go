package check

import (
	"cmp"
	"slices"

	"schedlint/internal/base/budget"
	"schedlint/internal/format/source"
	"schedlint/internal/model/merge"
	"schedlint/internal/result/diag"
)

// MovedTo points a claim at the text that causes its fault, in a patch of a checked pack.
// Its own place stays as a related one, and all that is moved to one place is one finding.
func (p *Pass) MovedTo(c Claim, patch *merge.Patch, at source.Span) Claim {
	moved := p.showingIn(c, c)
	moved.Mod, moved.Patch, moved.Span, moved.Cause, moved.Fix = patch.Pack.Mod, patch, at, "", nil
	return moved
}

// showingIn adds to the claim about a cause the place at which its fault shows.
func (p *Pass) showingIn(cause, effect Claim) Claim {
	message := "the fault shows here"
	if effect.NPC != "" && effect.Key != "" && effect.Asset != merge.CharactersAsset {
		message = "it shows in " + effect.ScheduleName()
	}
	cause.Related = append(slices.Clip(cause.Related), diag.Related{Pack: effect.Mod.ID, Span: effect.Span, Message: message})
	effect.Rule, effect.Pack = cmp.Or(effect.As, p.rule).ID, effect.Mod.ID
	cause.Formerly = append(slices.Clip(cause.Formerly), effect.AsFormer())
	return cause
}

// IsReportedAt reports whether a finding has its place at some text.
func (p *Pass) IsReportedAt(at source.Span) bool {
	p.World.Budget.Spend(len(p.verdicts), budget.Step, at)
	return slices.ContainsFunc(p.verdicts, func(v *verdict) bool { return v.worst.Span == at })
}

// An effect is a claim whose cause has a finding of its own, at some place.
type effect struct {
	Claim
	cause source.Span
}

// ReportAsEffectOf adds a claim to the finding at the place of its cause, which is then at least as serious as
// the claim. If no rule reports that place, the claim is reported as it is.
func (p *Pass) ReportAsEffectOf(cause source.Span, c Claim) {
	if c.As = cmp.Or(c.As, p.rule); p.IsChecked(c) {
		p.effects = append(p.effects, effect{c, cause})
	}
}

// joinEffects comes after all rules, so that their order does not matter.
func (p *Pass) joinEffects() {
	if len(p.effects) == 0 {
		return
	}
	causes := map[source.Span]Claim{}
	for _, c := range p.Claims() {
		if known, seen := causes[c.Span]; !seen || c.Severity > known.Severity {
			causes[c.Span] = c
		}
	}
	for _, e := range p.effects {
		c, reported := causes[e.cause]
		if !reported {
			p.Report(e.Claim)
			continue
		}
		c.As = p.Rules[slices.IndexFunc(p.Rules, func(rule *Rule) bool { return rule.ID == c.Rule })]
		c.NPC, c.Runs, c.Fault, c.Idle, c.AtMost = e.NPC, e.Runs, e.Fault, e.Idle, e.LowerTo(e.As.Severity).AtMost
		p.Report(p.showingIn(c.WithEffect("%s; so %s", c.Effect, e.Message), e.Claim))
	}
}
