package check

import (
	"slices"
	"strings"

	"schedlint/contentpatcher"
	"schedlint/internal/model/merge"
	"schedlint/internal/model/mods"
	"schedlint/internal/model/state"
	"schedlint/internal/result/diag"
)

// leaveHoleToMods takes out of a name's fault the states in which an unseen mod is likely to define it.
func (p *Pass) leaveHoleToMods(n Need) Need {
	if n.Ours {
		return n
	}
	// An add-on that changes one of its mod's names under some condition leaves the original for the rest.
	if evidence := p.Mods.ForName(n.Patch, n.Runs.And(n.Fault), n.NPC); evidence.Found() && p.isUnseenNPC(n.NPC) {
		p.leaveToMods(n, evidence)
		n.Fault = state.Never
		return n
	}
	// A Load that stands back for another mod does so because that mod has a Load of its own.
	for _, load := range n.Loads {
		if ids, installed := p.standsBackFor(load.Patch, load.Guard); n.Runs.And(n.Fault).Overlaps(installed) {
			p.leaveToMods(n, mods.Evidence{Sign: mods.AskedFor, IDs: ids})
			n.Fault = n.Fault.Without(installed)
		}
	}
	// An entry that does so may as well be unwanted beside that mod, above all an animation of the pack's own NPC.
	ofOwnNPC := (n.Unlikely || n.OfOwnNPC) && n.assetName() == merge.AnimationsAsset
	for _, by := range n.definers() {
		if _, installed := p.standsBackFor(by.patch, by.guard); !ofOwnNPC && n.Runs.And(n.Fault).Implies(installed) {
			n.Claim = n.LowerTo(diag.Warning)
		}
	}
	return n
}

// standsBackFor gives the unseen mods that switch a patch off, and the states in which one of them is installed.
func (p *Pass) standsBackFor(patch *merge.Patch, active state.Guard) (ids []string, installed state.Guard) {
	asked, _ := p.Mods.AskedFor(patch)
	for _, id := range asked {
		if has := p.World.HasMod(id); active != state.Never && !active.Overlaps(has) {
			ids, installed = append(ids, id), installed.Or(has)
		}
	}
	return ids, installed
}

// isUnseenNPC reports whether no given mod adds an NPC.
func (p *Pass) isUnseenNPC(name string) bool {
	return name != "" && !slices.ContainsFunc(p.World.Asset(merge.CharactersAsset).Entries, func(entry *merge.Entry) bool {
		return strings.EqualFold(entry.Key, name) && entry.Present != state.Never
	})
}

// needsUnseenMod reports whether some states all need a mod that we were not given: the player must know its NPC,
// have been to its location or, if the pack has such an optional dependency, have seen its event.
func (p *Pass) needsUnseenMod(pack *merge.Pack, states state.Guard) bool {
	hasOptional := slices.ContainsFunc(pack.Dependencies, func(d contentpatcher.Dependency) bool { return mods.IsUnseen(p.World, d.ID) })
	return !states.AtStart(func(v *state.Variable) bool {
		if event, ok := v.Event(); ok {
			return hasOptional && !p.World.HasEvent(event)
		}
		if location, ok := v.Visited(); ok {
			return !slices.ContainsFunc(p.Used.LocationNames(), func(name string) bool { return strings.EqualFold(name, location) })
		}
		npc, ok := v.Person()
		return ok && p.isUnseenNPC(npc)
	}).Possible()
}

// IsOfOwnNPC reports whether an asset is the schedule or the lines of an NPC whom the claim's pack adds.
func (p *Pass) IsOfOwnNPC(asset string, c Claim) bool {
	own := strings.EqualFold(asset, merge.SchedulesFolder+c.NPC) || strings.EqualFold(asset, merge.LinesFolder+c.NPC)
	character := p.World.Asset(merge.CharactersAsset).Entry(c.NPC)
	return own && c.Patch != nil && character != nil && character.Writes[0].Pack() == c.Patch.Pack
}
