package check

import (
	"cmp"
	"fmt"

	"schedlint/internal/format/source"
	"schedlint/internal/model/merge"
	"schedlint/internal/model/mods"
	"schedlint/internal/model/state"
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
	// OfOwnNPC marks an animation, the schedule or the lines of an NPC whom the pack adds.
	OfOwnNPC bool
	// Unlikely says that an optional mod is no likely source of the name, unless the patch asks for it.
	Unlikely bool
	// Loads are those that supply the name, if it is an asset's.
	Loads []*merge.Application
	// Image says that the name is an image's.
	Image bool
	// Borrowed says that an unseen mod may well have the name, however like a known one it is.
	Borrowed bool
	// ShowsHost says that using the name is itself a sign that the pack is an add-on to the unseen mods that it requires.
	ShowsHost bool

	// meant is the real name of which this is a near miss, if any.
	meant string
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
	p.reportUndefined(n)
}

func (n Need) assetName() string {
	if n.In == nil {
		return ""
	}
	return n.In.Name
}

// reportHole reports a name that is defined, though not in every state that needs it.
func (p *Pass) reportHole(n Need) {
	if ids, installed := p.Mods.AskedFor(n.Patch); installed != state.Never {
		if !n.Runs.Overlaps(n.Fault.Without(installed)) && !n.Ours {
			p.leaveToMods(n, mods.Evidence{Sign: mods.AskedFor, IDs: ids})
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
	if n.NPC != "" && p.World.Space.OnlyWhileEngaged(n.NPC, n.Runs, n.Fault) {
		c = c.WithHelp(`Spouse holds from the proposal on, but the unmarried keys run until the wedding: use "Relationship:%s": "Married" in place of Spouse`, n.NPC)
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
	excuse := func(unknownName merge.UnknownName) {
		if !isTypo && n.Runs.And(n.Fault).Overlaps(unknownName.Guard) {
			n.Fault = n.Fault.Without(unknownName.Guard)
			p.UnverifiedGap(n.Claim, n.Name, unknownName.Name.Gap, fmt.Sprintf("the %s %s may come from a patch that uses", n.Kind, Quote(n.Name)))
		}
	}
	assetName := n.Name
	if n.In != nil {
		assetName = n.In.Name
		for _, unknownName := range n.In.UnknownNames {
			if unknownName.Name.Fits(n.Name) {
				excuse(unknownName)
			}
		}
	}
	for _, unknownName := range p.World.UnknownNames {
		if unknownName.Patch.Pack == n.Patch.Pack && unknownName.Name.Fits(assetName) {
			excuse(unknownName)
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
	p.Report(p.atMisspeltDefinition(n))
}
