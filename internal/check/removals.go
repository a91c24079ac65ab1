package check

import (
	"cmp"
	"fmt"
	"slices"

	"schedlint/internal/format/source"
	"schedlint/internal/model/merge"
	"schedlint/internal/model/mods"
	"schedlint/internal/model/state"
)

// SideOfRemoval is the side that takes a key away.
func SideOfRemoval(r merge.Removal, key string) Side { return Side{r.By.Patch, r.At, key} }

// reportRemovals blames the patches of other authors that take a needed name away, and returns the states that they explain.
func (p *Pass) reportRemovals(n Need) (explained state.Guard) {
	if n.In == nil {
		return state.Never
	}
	for _, gone := range n.In.Removals(n.Name) {
		fault := n.Fault.And(gone.Guard)
		if gone.By.Pack.Mod == n.Mod || !n.Runs.Overlaps(fault) {
			continue
		}
		explained = explained.Or(fault)
		c := n.Claim
		c.Fault, c.Fix = fault, nil
		if n.Mod != nil {
			p.ReportRemoval(c, n, gone)
			continue
		}
		c = c.Say("this patch %s the %s %s, which the game's own %s needs", gone.Verb, n.Kind, Quote(n.Name), c.ScheduleName()).
			WithHelp("keep %s, or replace that schedule too", Quote(n.Name))
		c.Mod, c.Patch, c.Span = gone.By.Pack.Mod, gone.By.Patch, gone.At
		p.Report(c)
	}
	return explained.Or(n.In.CancelledLoads(n.Name))
}

// ReportRemoval reports that one pack takes away what another's text needs.
func (p *Pass) ReportRemoval(c Claim, n Need, gone merge.Removal) {
	user, remover := Side{c.Patch, c.Span, n.Name}, SideOfRemoval(gone, n.Name)
	if !AreRivals(user.Pack, remover.Pack) {
		return
	}
	p.blamed[harm{gone.At, user.Pack}] = true
	needer := "a patch"
	if _, script := merge.InFolder(c.Asset, merge.SchedulesFolder); script && c.Key != "" && n.Kind != "entry" {
		needer = c.ScheduleName()
	} else if c.Asset == merge.CharactersAsset && n.Kind == "location" {
		needer = c.NPC + "'s home"
	}
	c = c.Say("%s %s the %s %s, which %s in %s needs", remover.Pack.Name, gone.Verb, n.Kind, Quote(n.Name), needer, user.Pack.Name).
		LowerTo(cmp.Or(c.As, p.rule).Severity)
	c.Combined, c.Cause = true, fmt.Sprint(user.Pack.ID, " ", remover.Pack.ID, " ", n.In.Name, " ", c.NPC)
	if !user.Pack.Checked {
		c.Mod, c.Patch, c.Span = remover.Pack.Mod, remover.Patch, remover.At
		p.Report(c.WithHelp("%s", p.Spare(remover, user.Pack)).Also(user.Pack, user.At, "%s needs %s here", user.Pack.Name, Quote(n.Name)))
		return
	}
	// Writing the name again is the point, wherever the pack has it now.
	restore := p.Overrule(n.In, []Side{{Patch: user.Patch}}, []Side{remover}, "write "+Quote(n.Name)+" of "+n.In.Name)
	if n.Kind == "entry" {
		restore = "write " + Quote(n.Name) + " with Entries, in a patch of the same priority just before this one"
	}
	p.Report(c.WithHelp("%s", Ways(restore, p.GiveWay([]Side{user}, remover.Pack, "the entry that needs it"))).
		Also(remover.Pack, remover.At, "%s %s %s here", remover.Pack.Name, gone.Verb, Quote(n.Name)))
}

// Spare says how a pack can stop taking a name away from another.
func (p *Pass) Spare(remover Side, other *merge.Pack) string {
	if remover.IsLoad() {
		return "add " + Quote(remover.Key) + " to this file, or write the file's entries with EditData in place of Load"
	}
	return p.GiveWay([]Side{remover}, other, "this entry")
}

// Between makes a claim a conflict if another pack wrote the other half of the fault.
func (c Claim) Between(other *merge.Write, at source.Span, what string) Claim {
	pack := other.Pack()
	if pack == nil || pack.Mod == c.Mod {
		return c
	}
	if c.Mod == nil {
		c.Mod, c.Patch, c.Span = pack.Mod, other.By.Patch, at
		return c
	}
	own, rival := Side{Patch: c.Patch, At: c.Span}, Side{Patch: other.By.Patch, At: at}
	c = c.Say("with both %s and %s, %s", own.Pack.Name, pack.Name, c.Message)
	if c.Combined = true; !own.Pack.Checked {
		own, rival, what = rival, own, "writes its part"
		c.Mod, c.Patch, c.Span, c.Fix = own.Pack.Mod, own.Patch, own.At, nil
	}
	if !own.IsLoad() && !mods.AsksAbout(own.Patch, rival.Pack) && !slices.ContainsFunc(own.Pack.Dependencies, mods.IsRequired(rival.Pack)) {
		c.Suggestion = Ways(c.Suggestion, "to leave it to "+rival.Pack.Name+", "+UnlessInstalled(own.Pack, rival.Pack, "this patch"))
	}
	return c.Also(rival.Pack, rival.At, "%s %s here", rival.Pack.Name, what)
}
