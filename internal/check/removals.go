package check

import (
	"cmp"
	"fmt"
	"slices"

	"schedlint/contentpatcher"
	"schedlint/internal/model/merge"
	"schedlint/internal/model/npcs"
	"schedlint/internal/model/state"
	"schedlint/internal/result"
	"schedlint/internal/result/diag"
	"schedlint/source"
)

var conflictInCombination = &Rule{
	ID:       "conflict-in-combination",
	Severity: diag.Error,
	Summary:  "Two mods that each work alone break a schedule together.",
	Doc: "One mod removes or replaces a key, line, animation or location that the other's schedule uses, " +
		"or both add stops to one script and the times collide. The finding has the level of the fault and names both mods. " +
		"Either author can guard the patch with HasMod; a mod that loads a whole asset can use EditData instead.",
	Bad:  `{ "Action": "EditData", "Target": "Characters/schedules/Wren", "Entries": { "market": null } }`,
	Good: `{ "Action": "EditData", "Target": "Characters/schedules/Wren", "Entries": { "market": null },` + "\n" + `  "When": { "HasMod |contains=Other.Mod": false } }`,
}

// A removal is a patch that takes a key away in some states.
type removal struct {
	by    *merge.Application
	at    source.Span
	verb  string
	guard state.Guard
}

// removals lists the patches that take a key out of an asset: by deleting it, or by loading a file that lacks it.
func removals(asset *merge.Asset, key string) []removal {
	entry := asset.Entry(key)
	if entry == nil {
		return nil
	}
	var found []removal
	before := state.Never
	for _, write := range entry.Writes {
		if write.Action == result.Base || write.Action == result.Load {
			before = before.Or(write.Guard)
		}
	}
	for _, load := range asset.Loads {
		if !slices.ContainsFunc(entry.Writes, func(write *merge.Write) bool { return write.By == load }) {
			found = append(found, removal{load, load.FromFile.Text.Span(), "loads a file without", load.Wins.And(before)})
		}
	}
	for _, write := range entry.Writes {
		switch {
		case write.Action == result.Delete:
			found = append(found, removal{write.By, write.Key, "removes", write.Survives.And(before)})
		case asset.Name == merge.LocationsAsset && write.Action == result.Edit:
			// An entry that is written again without CreateOnLoad is no longer a location.
			found = append(found, removal{write.By, write.Key, "replaces", write.Survives.And(before)})
			fallthrough
		default:
			before = before.Or(write.Guard)
		}
	}
	return found
}

func (r removal) side(key string) side { return side{r.by.Patch, r.at, key} }

// reportRemovals blames the patches of other authors that take a needed name away, and returns the states that they explain.
func (p *Pass) reportRemovals(n need) (explained state.Guard) {
	if n.asset == nil {
		return state.Never
	}
	for _, gone := range removals(n.asset, n.name) {
		fault := n.Fault.And(gone.guard)
		if gone.by.Pack.Mod == n.Mod || !n.Runs.Overlaps(fault) {
			continue
		}
		explained = explained.Or(fault)
		c := n.Claim
		c.Fault, c.Fix = fault, nil
		if n.Mod != nil {
			p.reportRemoval(c, n, gone)
			continue
		}
		c = c.say("this patch %s the %s %s, which the game's own %s needs", gone.verb, n.kind, quote(n.name), c.schedule()).
			help("keep %s, or replace that schedule too", quote(n.name))
		c.Mod, c.Patch, c.Span = gone.by.Pack.Mod, gone.by.Patch, gone.at
		p.Report(c)
	}
	return explained.Or(cancelledLoads(n.asset, n.name))
}

// cancelledLoads holds where a key would be loaded, but no Load applies. Loads that cancel each other have their own finding.
func cancelledLoads(asset *merge.Asset, key string) state.Guard {
	cancelled := state.Never
	if entry := asset.Entry(key); entry != nil {
		for _, write := range entry.Writes {
			if write.Action == result.Load {
				cancelled = cancelled.Or(write.Guard)
			}
		}
	}
	for _, load := range asset.Loads {
		cancelled = cancelled.Without(load.Wins)
	}
	return cancelled
}

// reportRemoval reports that one pack takes away what another's text needs.
func (p *Pass) reportRemoval(c Claim, n need, gone removal) {
	user, remover := side{c.Patch, c.Span, n.name}, gone.side(n.name)
	if !areRivals(user.Pack, remover.Pack) {
		return
	}
	if p.conflicts.blamed == nil {
		p.conflicts.blamed = map[harm]bool{}
	}
	p.conflicts.blamed[harm{gone.at, user.Pack}] = true
	needer := "a patch"
	if _, script := merge.InFolder(c.Asset, merge.SchedulesFolder); script && c.Key != "" && n.kind != "entry" {
		needer = c.schedule()
	} else if c.Asset == merge.CharactersAsset && n.kind == "location" {
		needer = c.NPC + "'s home"
	}
	c = c.say("%s %s the %s %s, which %s in %s needs", remover.Pack.Name, gone.verb, n.kind, quote(n.name), needer, user.Pack.Name).
		atMost(cmp.Or(c.As, p.rule).Severity)
	c.As, c.Cause = conflictInCombination, fmt.Sprint(user.Pack.ID, " ", remover.Pack.ID, " ", n.asset.Name, " ", c.NPC)
	if !user.Pack.Checked {
		c.Mod, c.Patch, c.Span = remover.Pack.Mod, remover.Patch, remover.at
		p.Report(c.help("%s", p.spare(remover, user.Pack)).also(user.Pack, user.at, "%s needs %s here", user.Pack.Name, quote(n.name)))
		return
	}
	// Writing the name again is the point, wherever the pack has it now.
	restore := p.overrule([]side{{Patch: user.Patch}}, []side{remover}, "write "+quote(n.name)+" of "+n.asset.Name)
	if n.kind == "entry" {
		restore = "write " + quote(n.name) + " with Entries, in a patch of the same priority just before this one"
	}
	p.Report(c.help("%s", ways(restore, p.giveWay([]side{user}, remover.Pack, "the entry that needs it"))).
		also(remover.Pack, remover.at, "%s %s %s here", remover.Pack.Name, gone.verb, quote(n.name)))
}

// reportStrandedEdits reports the text that a pack adds to a script which another pack's Load leaves out.
func (p *Pass) reportStrandedEdits(npc *npcs.NPC) {
	if len(npc.Asset.Loads) == 0 || !isContested(npc.Asset) {
		return
	}
	for _, script := range npc.Scripts {
		first := script.Variant.Writes[0]
		if !first.Partial {
			continue
		}
		for _, gone := range removals(npc.Asset, script.Entry.Key) {
			c := aboutWrite(npc.Asset, script.Entry, first)
			if c.NPC, c.Runs, c.Fault = npc.Name, script.Runs, gone.guard; gone.by.Action == contentpatcher.Load && c.Runs.Overlaps(c.Fault) {
				c = c.effect("the text that was meant to be added becomes the whole of %s", c.schedule())
				p.reportRemoval(c, need{kind: "entry", name: c.Key, asset: npc.Asset}, gone)
			}
		}
	}
}

// spare says how a pack can stop taking a name away from another.
func (p *Pass) spare(remover side, other *merge.Pack) string {
	if remover.isLoad() {
		return "add " + quote(remover.key) + " to this file, or write the file's entries with EditData in place of Load"
	}
	return p.giveWay([]side{remover}, other, "this entry")
}

// between makes a claim a conflict if another pack wrote the other half of the fault.
func (c Claim) between(other *merge.Write, at source.Span, what string) Claim {
	pack := other.Pack()
	if pack == nil || pack.Mod == c.Mod {
		return c
	}
	if c.Mod == nil {
		c.Mod, c.Patch, c.Span = pack.Mod, other.By.Patch, at
		return c
	}
	own, rival := side{Patch: c.Patch, at: c.Span}, side{Patch: other.By.Patch, at: at}
	c = c.say("with both %s and %s, %s", own.Pack.Name, pack.Name, c.Message)
	if c.As = conflictInCombination; !own.Pack.Checked {
		own, rival, what = rival, own, "writes its part"
		c.Mod, c.Patch, c.Span, c.Fix = own.Pack.Mod, own.Patch, own.at, nil
	}
	if !own.isLoad() && !asksAbout(own.Patch, rival.Pack) && !slices.ContainsFunc(own.Pack.Dependencies, isRequired(rival.Pack)) {
		c.Suggestion = ways(c.Suggestion, "to leave it to "+rival.Pack.Name+", "+unlessInstalled(own.Pack, rival.Pack, "this patch"))
	}
	return c.also(rival.Pack, rival.at, "%s %s here", rival.Pack.Name, what)
}

func isRequired(pack *merge.Pack) func(contentpatcher.Dependency) bool {
	return func(dependency contentpatcher.Dependency) bool {
		return dependency.Required && isID(pack)(dependency.ID)
	}
}
