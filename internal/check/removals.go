package check

import (
	"slices"

	"schedlint/internal/diag"
	"schedlint/internal/merge"
	"schedlint/internal/result"
	"schedlint/internal/source"
	"schedlint/internal/state"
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
		remover := gone.by.Pack
		if n.Mod == nil {
			c = c.say("this patch %s the %s %s, which the game's own %s needs", gone.verb, n.kind, quote(n.name), c.schedule()).
				help("keep %s, or replace that schedule too", quote(n.name))
			c.Mod, c.Patch, c.Span = remover.Mod, gone.by.Patch, gone.at
			p.Report(c)
			continue
		}
		c = c.say("%s %s the %s %s, which %s in %s needs", remover.Name, gone.verb, n.kind, quote(n.name), c.schedule(), n.Mod.Name).
			help("add \"HasMod |contains=%s\": false to the When of this patch of %s, or define %s there with \"Priority\": \"Late\"",
				remover.ID, n.Mod.Name, quote(n.name)).
			also(remover, gone.at, "%s %s it here", remover.Name, gone.verb)
		c.As, c.Shared, c.Cause = conflictInCombination, remover.Checked, remover.ID+" "+n.asset.Name+" "+c.NPC
		p.Report(c)
	}
	return explained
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
	c.As, c.Shared = conflictInCombination, pack.Checked
	return c.say("with both %s and %s, %s", c.Mod.Name, pack.Name, c.Message).
		help("%s, or add \"HasMod |contains=%s\": false to this patch's When", c.Suggestion, pack.ID).
		also(pack, at, "%s %s here", pack.Name, what)
}
