package check

import (
	"cmp"
	"fmt"
	"iter"
	"slices"

	"schedlint/contentpatcher"
	"schedlint/internal/base/budget"
	"schedlint/internal/format/source"
	"schedlint/internal/model/merge"
	"schedlint/internal/model/state"
	"schedlint/internal/result/diag"
)

// IsBlamed reports whether a removal already has a finding for what it breaks in a pack.
func (p *Pass) IsBlamed(at source.Span, in *merge.Pack) bool { return p.blamed[harm{at, in}] }

// A harm is what one place in a pack does to another pack.
type harm struct {
	at source.Span
	to *merge.Pack
}

// ledger gathers claims into findings, one for each cause.
type ledger struct {
	causes   map[cause]*verdict
	verdicts []*verdict
	// causeAt holds the Cause of the first missing name at each place.
	causeAt    map[cause]string
	unverified map[doubt]diag.Unverified
	// unchecked holds the stops of which something is unverified.
	unchecked map[stopID]bool
	// leftToMods holds the names of the unverified items.
	leftToMods map[string]bool
	// blamed holds the removals that already have a finding for what they break.
	blamed  map[harm]bool
	effects []effect
}

type cause struct {
	rule *Rule
	mod  *contentpatcher.Mod
	name string
	span source.Span
}

type doubt struct {
	code diag.UnverifiedCode
	span source.Span
	name string
}

// A verdict is the worst claim of a cause, and the others.
type verdict struct {
	worst  Claim
	others []Claim
}

func newLedger() ledger {
	return ledger{
		causes: map[cause]*verdict{}, causeAt: map[cause]string{}, unverified: map[doubt]diag.Unverified{}, unchecked: map[stopID]bool{},
		leftToMods: map[string]bool{}, blamed: map[harm]bool{},
	}
}

// IsChecked reports whether the claim is about the user's packs.
func (p *Pass) IsChecked(c Claim) bool { return c.Mod != nil && p.World.IsChecked(c.Mod) }

// Report weighs a claim, and records it if its fault can happen in a checked pack.
func (p *Pass) Report(c Claim) {
	if !p.IsChecked(c) || p.isOutOfFocus(c) {
		return
	}
	if p.findingWork.Spend(1+len(c.Related), budget.Value); p.findingWork.Spent() {
		p.LeaveUndone(c, "there are too many other findings to weigh this one")
		return
	}
	c = p.asArtLeftOut(c)
	rule := cmp.Or(c.As, p.rule)
	if c.Combined {
		rule = p.combination
	}
	c.Rule, c.Severity, c.Pack = rule.ID, min(rule.Severity, cmp.Or(c.AtMost, diag.Error)), c.Mod.ID
	switch certainty(c) {
	case state.Impossible:
		return
	case state.Undecided:
		p.Unverified(c, diag.PastLimit, c.Key, "its conditions combine in too many ways to check", PinRemedy)
		return
	case state.Doubtful:
		c.Severity = min(c.Severity, diag.Warning)
	case state.Certain:
		if c.Severity == diag.Error && p.needsImpossibleRomance(c) {
			c.Severity = diag.Warning
		}
	}
	p.findingWork.Spend(1, budget.Finding)
	if c.Idle != "" {
		c.Severity = min(c.Severity, diag.Warning)
	}
	key := cause{rule: rule, mod: c.Mod, name: c.Cause}
	if c.Cause == "" {
		key.span = c.Span
	}
	v := p.causes[key]
	if v == nil {
		p.causes[key] = &verdict{worst: c}
		p.verdicts = append(p.verdicts, p.causes[key])
		return
	}
	if c.Severity > v.worst.Severity || c.Severity == v.worst.Severity && outranks(c, v.worst) {
		v.worst, c = c, v.worst
	}
	v.others = append(v.others, c)
}

// certainty takes the trouble to tell a certain fault from a doubtful one only where that decides the level.
func certainty(c Claim) state.Certainty {
	if bad := c.Runs.And(c.Fault); (c.Severity < diag.Error || c.Idle != "") && !state.InDoubt(bad) {
		if bad.Possible() {
			return state.Doubtful
		}
		return state.Impossible
	}
	return state.Judge(c.Runs, c.Fault)
}

// needsImpossibleRomance reports whether a fault shows only once another mod makes some NPC datable.
// A script that is written for the romance says that its author expects one.
func (p *Pass) needsImpossibleRomance(c Claim) bool {
	asFriends := c.Runs.And(state.WithoutRomance(c.Fault, p.Cast.Undatable))
	return asFriends.Possible() && !asFriends.Overlaps(c.Fault)
}

// outranks prefers text that the game uses, and then the earlier place.
func outranks(c, other Claim) bool {
	if (c.Idle == "") != (other.Idle == "") {
		return c.Idle == ""
	}
	return c.Span.Compare(other.Span) < 0
}

// PinRemedy is the way out of a limit on conditions.
const PinRemedy = "pin some of the conditions with --set, and check each case"

// LeaveUndone lists a claim's text as unverified, because the work of checking it is past the budget.
func (p *Pass) LeaveUndone(c Claim, reason string) {
	p.Unverified(c, diag.PastLimit, c.Key, reason, FewerModsRemedy)
}

// FewerModsRemedy is the remedy for work that is past the budget.
const FewerModsRemedy = "check fewer mods at once, or one villager with --npc"

// Unverified records that the text of a claim could not be checked.
func (p *Pass) Unverified(c Claim, code diag.UnverifiedCode, name, reason, remedy string) {
	p.MarkUnchecked(c)
	p.leftToMods[name] = true
	key := doubt{code, c.Span, name}
	if _, known := p.unverified[key]; !known && p.IsChecked(c) && p.concernsFocus(c) {
		p.unverified[key] = diag.Unverified{Code: code, Pack: c.Mod.ID, Span: c.Span, Name: name, Reason: reason, Remedy: remedy}
	}
}

// Claims yields every claim that was recorded, after the one that speaks for its cause.
func (p *Pass) Claims() iter.Seq2[Claim, Claim] {
	return func(yield func(worst, c Claim) bool) {
		for _, v := range p.verdicts {
			for _, c := range append([]Claim{v.worst}, v.others...) {
				if !yield(v.worst, c) {
					return
				}
			}
		}
	}
}

// Findings gives one finding for each cause, worst first.
func (p *Pass) Findings() []diag.Finding {
	findings := make([]diag.Finding, len(p.verdicts))
	for i, v := range p.verdicts {
		findings[i] = p.finding(v)
	}
	slices.SortStableFunc(findings, func(a, b diag.Finding) int {
		return cmp.Or(cmp.Compare(b.Severity, a.Severity), a.Span.Compare(b.Span), cmp.Compare(a.Rule, b.Rule))
	})
	return findings
}

func (p *Pass) finding(v *verdict) diag.Finding {
	c := v.worst
	finding := c.Finding
	if c.Idle != "" {
		finding.Effect = fmt.Sprintf("none yet, as %s; if that changes, %s", c.Idle, c.Effect)
	} else if bad := c.Runs.And(c.Fault); bad != state.Always {
		witness := p.World.Space.Witness(bad)
		finding.When, finding.Witness = witness.Words, witness.Settings
	}
	finding.Related, finding.Formerly = slices.Clone(finding.Related), slices.Clone(finding.Formerly)
	seen := map[source.Span]bool{finding.Span: true}
	for _, related := range finding.Related {
		seen[related.Span] = true
	}
	slices.SortStableFunc(v.others, func(a, b Claim) int { return a.Span.Compare(b.Span) })
	for _, other := range v.others {
		finding.Formerly = append(append(finding.Formerly, other.AsFormer()), other.Formerly...)
		if other.Fix != nil && other.Span != finding.Span {
			finding.MoreFixes = append(finding.MoreFixes, *other.Fix)
		}
		message := "also here"
		if other.NPC != "" && other.Key != "" {
			message = "also in " + other.ScheduleName()
		}
		for _, related := range append([]diag.Related{{NPC: other.NPC, Pack: other.Pack, Span: other.Span, Message: message}}, other.Related...) {
			if !seen[related.Span] {
				seen[related.Span] = true
				finding.Related = append(finding.Related, related)
			}
		}
	}
	return finding
}

// UnverifiedItems gives what could not be checked, by place.
func (p *Pass) UnverifiedItems() []diag.Unverified {
	items := make([]diag.Unverified, 0, len(p.unverified))
	for _, item := range p.unverified {
		items = append(items, item)
	}
	slices.SortFunc(items, func(a, b diag.Unverified) int {
		return cmp.Or(a.Span.Compare(b.Span), cmp.Compare(a.Code, b.Code), cmp.Compare(a.Name, b.Name))
	})
	return items
}

// GameRemedy is the way to the text of the game's own scripts.
const GameRemedy = "pass the game's folder with --game"

// UnverifiedGap records text with a token that has no value. The reason leads up to that token.
func (p *Pass) UnverifiedGap(c Claim, name string, gap *merge.Gap, reason string) {
	if gap.PastLimit {
		p.Unverified(c, diag.PastLimit, name, reason+" tokens or includes that multiply past a limit", PinRemedy)
		return
	}
	p.Unverified(c, diag.ComputedValue, name, fmt.Sprintf("%s {{%s}}, whose value is not known", reason, gap.Token),
		"give the token's values with --set, or in the [supplied] table of schedlint.toml")
}
