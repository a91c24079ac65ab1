package check

import (
	"cmp"
	"fmt"
	"slices"

	"schedlint/internal/base/budget"
	"schedlint/internal/base/typo"
	"schedlint/internal/format/source"
	"schedlint/internal/model/merge"
	"schedlint/internal/model/state"
	"schedlint/internal/result/diag"
)

// A Need is a name that some text relies on: a key, a line, an animation, a location, an asset.
type Need struct {
	// Claim says what is wrong without the name; its Fault holds where the name is lacking.
	Claim
	// Kind is what messages call the name, and setting the list in schedlint.toml that can declare it.
	Kind, Setting string
	Name          string
	// Written is the name in the text, for a fix. It may be empty.
	Written source.Text
	// In is where the name would be a key; nil if the name is itself an asset's.
	In *merge.Asset
	// Defined says that the name exists in some state.
	Defined bool
	// Known lists the real names.
	Known func() []string
	// Ours says that no other mod can be expected to supply the name.
	Ours bool
	// Unlikely says that only a mod which the patch asks for is a likely source of it.
	Unlikely bool
	// Loads are those that supply the name, if it is an asset's.
	Loads []*merge.Application
	// Borrowed says that an unseen mod may well have the name, however like a known one it is.
	Borrowed bool
}

// ReportMissing gives the verdict on a name that may be lacking: see "How sure we are" in docs/verdicts.md.
func (p *Pass) ReportMissing(n Need) {
	if !n.Runs.Overlaps(n.Fault) {
		return
	}
	if n.Fault = n.Fault.Without(p.reportRemovals(n)); !p.IsChecked(n.Claim) || !n.Runs.Overlaps(n.Fault) {
		return
	}
	if n.Fault = n.Fault.Without(p.lostToRefusals(n)); !n.Runs.Overlaps(n.Fault) {
		return
	}
	if n.Defined {
		p.reportHole(n)
		return
	}
	ids, installed := p.Mods.AskedFor(n.Patch)
	guarded := installed != state.Never && n.Runs.And(n.Fault).Implies(installed)
	required := p.Mods.SuppliersOf(n.Patch.Pack)
	known := n.Known()
	p.World.Effort.Spend(len(known), budget.Name, n.Span)
	meant, isTypo := typo.Nearest(n.Name, known)
	if isTypo && (guarded || len(required.Unseen)+len(required.Code) > 0 && !n.Ours) && !n.surelyMeans(meant) {
		isTypo = false
	}
	switch series := numberedForms(n.Name, known); {
	case n.Borrowed && (guarded || len(required.Unseen) > 0):
		isTypo = false
	case isTypo:
		n.Claim = n.suggest(meant, known)
	case len(series) > 0:
		// An add-on numbers its names after those of the mod that it extends.
		extends := guarded || len(required.Unseen) > 0 && !n.Ours && !n.Unlikely
		n.Claim, isTypo = n.WithHelp("did you mean %s?", state.List(series, "or")), !extends
	default:
		n.Cause = n.Kind + " " + n.assetName() + ":" + n.Name
	}
	if isTypo || n.Ours {
		p.reportUnlessComputed(n, isTypo)
		return
	}
	switch {
	case guarded:
		p.leaveToMods(n, ids)
	case len(required.Unseen) > 0 && !n.Unlikely:
		p.leaveToMods(n, required.Unseen)
	case len(required.Unseen) > 0:
		n.Claim = n.LowerTo(diag.Warning).WithHelp("%s; if %s adds it, pass that mod with --with", n.Suggestion, state.List(required.Unseen, "or"))
		p.reportUnlessComputed(n, false)
	case len(required.Code) > 0:
		n.Claim = n.LowerTo(diag.Warning).WithHelp("%s; if the code of %s adds it, list it under %s in the [supplied] table of schedlint.toml",
			n.Suggestion, state.List(required.Code, "or"), n.Setting)
		p.reportUnlessComputed(n, false)
	default:
		if p.World.Installed && !n.Unlikely && p.Mods.UsesCodeMod(n.Patch.Pack) || !n.Unlikely && p.needsUnseenNPC(n.Runs.And(n.Fault)) {
			n.Claim = n.LowerTo(diag.Warning)
		}
		p.reportUnlessComputed(n, false)
	}
}

func (n Need) assetName() string {
	if n.In == nil {
		return ""
	}
	return n.In.Name
}

func (p *Pass) leaveToMods(n Need, ids []string) {
	mods := state.List(ids, "or")
	remedy := "pass " + mods + " with --with"
	if !slices.ContainsFunc(ids, func(id string) bool { return p.World.Mod(id) == nil }) {
		remedy = fmt.Sprintf("if %s adds these, list them in the [supplied] table of schedlint.toml", mods)
	}
	p.Unverified(n.Claim, diag.AbsentMod, n.Name, fmt.Sprintf("the %s %s may come from %s", n.Kind, Quote(n.Name), mods), remedy)
}

// reportHole reports a name that is defined, though not in every state that needs it.
func (p *Pass) reportHole(n Need) {
	if ids, installed := p.Mods.AskedFor(n.Patch); installed != state.Never {
		if !n.Runs.Overlaps(n.Fault.Without(installed)) && !n.Ours {
			p.leaveToMods(n, ids)
			return
		}
	}
	if n = p.leaveHoleToMods(n); !n.Runs.Overlaps(n.Fault) {
		return
	}
	c := n.WithHelp("give the %s the same conditions as this patch, or none", n.Kind)
	c.Message += " in some game states"
	// Names that the same patches define share their cause: those patches' conditions.
	c.Cause = n.Kind + " " + n.assetName()
	for _, by := range n.definers() {
		c.Cause += fmt.Sprint(" ", by.patch.Position)
		c = c.Also(by.patch.Pack, by.at, "%s is set here%s", Quote(n.Name), Prefixed(", when ", by.patch.ConditionWords()))
		if other := by.patch.Pack; other != n.Patch.Pack && n.Runs.And(n.Fault).Implies(other.Present.Not()) {
			c = c.WithHelp("it comes from %s: add that mod to Dependencies in manifest.json, or add \"HasMod\": %q to this patch's When", other.Name, other.ID)
		}
	}
	if n.In == nil {
		c.Cause += n.Name
	}
	n.Claim = c
	p.reportUnlessComputed(n, false)
}

type definer struct {
	patch *merge.Patch
	at    source.Span
	guard state.Guard
}

func (n Need) definers() []definer {
	var found []definer
	if n.In != nil && n.In.Entry(n.Name) != nil {
		for _, write := range n.In.Entry(n.Name).Writes {
			if write.By != nil && write.Value.Value != "" {
				found = append(found, definer{write.By.Patch, write.Key, write.Guard})
			}
		}
	}
	return found
}

// reportUnlessComputed leaves out the states in which a patch that we cannot compute may define the name.
func (p *Pass) reportUnlessComputed(n Need, isTypo bool) {
	excuse := func(blind merge.Blind) {
		if !isTypo && n.Runs.And(n.Fault).Overlaps(blind.Guard) {
			n.Fault = n.Fault.Without(blind.Guard)
			p.UnverifiedGap(n.Claim, n.Name, blind.Name.Gap, fmt.Sprintf("the %s %s may come from a patch that uses", n.Kind, Quote(n.Name)))
		}
	}
	assetName := n.Name
	if n.In != nil {
		assetName = n.In.Name
		for _, blind := range n.In.Blinds {
			if blind.Name.Fits(n.Name) {
				excuse(blind)
			}
		}
	}
	for _, blind := range p.World.Blinds {
		if blind.Patch.Pack == n.Patch.Pack && blind.Name.Fits(assetName) {
			excuse(blind)
		}
	}
	// Text that stands for several names, through a token or as GOTO season, is still one thing to mend.
	if n.Runs.Overlaps(n.Fault) {
		place := cause{rule: cmp.Or(n.As, p.rule), span: n.Span}
		if _, seen := p.causeAt[place]; !seen {
			p.causeAt[place] = n.Cause
		}
		n.Cause = p.causeAt[place]
	}
	p.Report(p.blameTarget(n))
}
