package check

import (
	"cmp"
	"fmt"
	"slices"

	"schedlint/internal/base/budget"
	"schedlint/internal/base/typo"
	"schedlint/internal/model/merge"
	"schedlint/internal/model/state"
	"schedlint/internal/result/diag"
	"schedlint/source"
)

// A need is a name that some text relies on: a key, a line, an animation, a location, an asset.
type need struct {
	// Claim says what is wrong without the name; its Fault holds where the name is lacking.
	Claim
	// kind is what messages call the name, and setting the list in schedlint.toml that can declare it.
	kind, setting string
	name          string
	// written is the name in the text, for a fix. It may be empty.
	written source.Text
	// asset is where the name would be a key; nil if the name is itself an asset's.
	asset *merge.Asset
	// defined says that the name exists in some state.
	defined bool
	// known lists the real names.
	known func() []string
	// ours says that no other mod can be expected to supply the name.
	ours bool
	// unlikely says that only a mod which the patch asks for is a likely source of it.
	unlikely bool
	// loads are those that supply the name, if it is an asset's.
	loads []*merge.Application
	// borrowed says that an unseen mod may well have the name, however like a known one it is.
	borrowed bool
}

// reportMissing gives the verdict on a name that may be lacking: see "How sure we are" in docs/verdicts.md.
func (p *Pass) reportMissing(n need) {
	if !n.Runs.Overlaps(n.Fault) {
		return
	}
	if n.Fault = n.Fault.Without(p.reportRemovals(n)); !p.isUsers(n.Claim) || !n.Runs.Overlaps(n.Fault) {
		return
	}
	if n.Fault = n.Fault.Without(p.lostToRefusals(n)); !n.Runs.Overlaps(n.Fault) {
		return
	}
	if n.defined {
		p.reportHole(n)
		return
	}
	ids, installed := p.askedFor(n.Patch)
	guarded := installed != state.Never && n.Runs.And(n.Fault).Implies(installed)
	required := p.suppliersOf(n.Patch.Pack)
	known := n.known()
	p.World.Effort.Spend(len(known), budget.Name, n.Span)
	meant, isTypo := typo.Nearest(n.name, known)
	if isTypo && (guarded || len(required.unseen)+len(required.code) > 0 && !n.ours) && !n.surelyMeans(meant) {
		isTypo = false
	}
	switch series := numberedForms(n.name, known); {
	case n.borrowed && (guarded || len(required.unseen) > 0):
		isTypo = false
	case isTypo:
		n.Claim = n.suggest(meant, known)
	case len(series) > 0:
		// An add-on numbers its names after those of the mod that it extends.
		extends := guarded || len(required.unseen) > 0 && !n.ours && !n.unlikely
		n.Claim, isTypo = n.help("did you mean %s?", state.List(series, "or")), !extends
	default:
		n.Cause = n.kind + " " + n.assetName() + ":" + n.name
	}
	if isTypo || n.ours {
		p.reportUnlessComputed(n, isTypo)
		return
	}
	switch {
	case guarded:
		p.leaveToMods(n, ids)
	case len(required.unseen) > 0 && !n.unlikely:
		p.leaveToMods(n, required.unseen)
	case len(required.unseen) > 0:
		n.Claim = n.atMost(diag.Warning).help("%s; if %s adds it, pass that mod with --with", n.Suggestion, state.List(required.unseen, "or"))
		p.reportUnlessComputed(n, false)
	case len(required.code) > 0:
		n.Claim = n.atMost(diag.Warning).help("%s; if the code of %s adds it, list it under %s in the [supplied] table of schedlint.toml",
			n.Suggestion, state.List(required.code, "or"), n.setting)
		p.reportUnlessComputed(n, false)
	default:
		if p.World.Installed && !n.unlikely && p.usesCodeMod(n.Patch.Pack) || !n.unlikely && p.needsUnseenNPC(n.Runs.And(n.Fault)) {
			n.Claim = n.atMost(diag.Warning)
		}
		p.reportUnlessComputed(n, false)
	}
}

func (n need) assetName() string {
	if n.asset == nil {
		return ""
	}
	return n.asset.Name
}

func (p *Pass) leaveToMods(n need, ids []string) {
	mods := state.List(ids, "or")
	remedy := "pass " + mods + " with --with"
	if !slices.ContainsFunc(ids, func(id string) bool { return p.World.Mod(id) == nil }) {
		remedy = fmt.Sprintf("if %s adds these, list them in the [supplied] table of schedlint.toml", mods)
	}
	p.Unverified(n.Claim, diag.AbsentMod, n.name, fmt.Sprintf("the %s %s may come from %s", n.kind, quote(n.name), mods), remedy)
}

// reportHole reports a name that is defined, though not in every state that needs it.
func (p *Pass) reportHole(n need) {
	if ids, installed := p.askedFor(n.Patch); installed != state.Never {
		if !n.Runs.Overlaps(n.Fault.Without(installed)) && !n.ours {
			p.leaveToMods(n, ids)
			return
		}
	}
	if n = p.leaveHoleToMods(n); !n.Runs.Overlaps(n.Fault) {
		return
	}
	c := n.help("give the %s the same conditions as this patch, or none", n.kind)
	c.Message += " in some game states"
	// Names that the same patches define share their cause: those patches' conditions.
	c.Cause = n.kind + " " + n.assetName()
	for _, by := range n.definers() {
		c.Cause += fmt.Sprint(" ", by.patch.Position)
		c = c.also(by.patch.Pack, by.at, "%s is set here%s", quote(n.name), prefixed(", when ", conditionWords(by.patch)))
		if other := by.patch.Pack; other != n.Patch.Pack && n.Runs.And(n.Fault).Implies(other.Present.Not()) {
			c = c.help("it comes from %s: add that mod to Dependencies in manifest.json, or add \"HasMod\": %q to this patch's When", other.Name, other.ID)
		}
	}
	if n.asset == nil {
		c.Cause += n.name
	}
	n.Claim = c
	p.reportUnlessComputed(n, false)
}

func prefixed(prefix, text string) string {
	if text == "" {
		return ""
	}
	return prefix + text
}

type definer struct {
	patch *merge.Patch
	at    source.Span
	guard state.Guard
}

func (n need) definers() []definer {
	var found []definer
	if n.asset != nil && n.asset.Entry(n.name) != nil {
		for _, write := range n.asset.Entry(n.name).Writes {
			if write.By != nil && write.Value.Value != "" {
				found = append(found, definer{write.By.Patch, write.Key, write.Guard})
			}
		}
	}
	return found
}

// reportUnlessComputed leaves out the states in which a patch that we cannot compute may define the name.
func (p *Pass) reportUnlessComputed(n need, isTypo bool) {
	excuse := func(blind merge.Blind) {
		if !isTypo && n.Runs.And(n.Fault).Overlaps(blind.Guard) {
			n.Fault = n.Fault.Without(blind.Guard)
			p.unverifiedGap(n.Claim, n.name, blind.Name.Gap, fmt.Sprintf("the %s %s may come from a patch that uses", n.kind, quote(n.name)))
		}
	}
	assetName := n.name
	if n.asset != nil {
		assetName = n.asset.Name
		for _, blind := range n.asset.Blinds {
			if blind.Name.Fits(n.name) {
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
