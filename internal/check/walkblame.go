package check

import (
	"fmt"
	"slices"
	"strings"

	"schedlint/contentpatcher"
	"schedlint/internal/base/budget"
	"schedlint/internal/model/gamemap"
	"schedlint/internal/model/merge"
	"schedlint/internal/model/state"
	"schedlint/internal/result/diag"
)

// maxSuspects bounds the patches that are left out one by one, to find the one that breaks a walk.
const maxSuspects = 32

// A retrial gives the states in which a walk's fault shows on other maps.
type retrial func(*gamemap.Atlas) state.Guard

// reportWalk reports a walk's fault where the maps are known, and lays it at the door of whoever causes it.
func (p *Pass) reportWalk(c Claim, t trip, doubts []gamemap.Doubt, retry retrial) {
	if t.Time == dayEnd && c.Effect != p.lostDay(c.NPC) {
		c = c.atMost(diag.Note).effect("none, as the day ends when that walk starts")
	}
	if c = p.whereMapsAreKnown(c, t, doubts, c.AtMost != diag.Note); !c.Runs.Overlaps(c.Fault) {
		return
	}
	for _, pack := range p.suspectPacks(c, t, retry) {
		if caused := c.Fault.Without(retry(p.atlasWithoutPack(pack))); c.Runs.Overlaps(caused) {
			conflict := c
			conflict.Fault, c.Fault = caused, c.Fault.Without(caused)
			if conflict.AtMost != diag.Note && conflict.Idle == "" {
				p.reportMapConflict(conflict, t, pack, retry)
			}
			// What is left may rest on an absent mod, though the whole did not.
			if c = p.whereMapsAreKnown(c, t, doubts, false); !c.Runs.Overlaps(c.Fault) {
				return
			}
		}
	}
	if storyMayOpenWay(c) {
		c = c.atMost(diag.Note).say("%s, at some points of the story", c.Message).
			help("if the script can run then, give it the same conditions as the map patch that opens the way")
	}
	p.Report(c)
}

// storyMayOpenWay reports whether a script waits for some event or flag, and others decide whether its walk works.
// Authors tie a script to one event of a story and its door to another, and we cannot see which comes first.
func storyMayOpenWay(c Claim) bool {
	return c.AtMost != diag.Note && waitsForStory(c.Runs) && c.Runs.And(c.Fault).Implies(c.Runs.Without(c.Fault).ForSome(state.Opaque))
}

func waitsForStory(runs state.Guard) bool {
	return !runs.AtStart(func(v *state.Variable) bool { return v.Kind == state.Opaque }).Possible()
}

// suspectPacks lists the packs that change a map of the walk without its author's knowledge.
func (p *Pass) suspectPacks(c Claim, t trip, retry retrial) []*merge.Pack {
	var suspects []*merge.Pack
	seen := map[*merge.Pack]bool{}
	for location := range t.walkIn(p.atlas()).Locations() {
		patches := location.Patches(state.Guard.Possible)
		p.World.Effort.Spend(5+len(patches), 10*budget.Step, c.Span)
		for _, patch := range patches {
			if pack := patch.Pack; !seen[pack] {
				if seen[pack] = true; (c.Patch == nil || !isWrittenFor(c.Patch, pack, p.World)) && c.Runs.Overlaps(c.Fault.And(pack.Present)) {
					suspects = append(suspects, pack)
				}
			}
		}
	}
	// In a large Mods folder, one trial without them all usually clears them all.
	if len(suspects) > maxSuspects {
		others := map[*merge.Pack]bool{}
		for _, pack := range suspects {
			others[pack] = true
		}
		if !c.Runs.Overlaps(c.Fault.Without(retry(p.atlas().Without(func(patch *merge.Application) bool { return others[patch.Pack] })))) {
			return nil
		}
	}
	return suspects
}

// isWrittenFor reports whether a patch's author had a pack's maps in mind.
func isWrittenFor(patch *merge.Patch, pack *merge.Pack, w *merge.World) bool {
	named := func(id string) bool { return strings.EqualFold(id, pack.ID) }
	return patch.Pack == pack || slices.ContainsFunc(w.Requirements(patch.Pack.Mod), named) || slices.ContainsFunc(patch.ModsAskedAbout(), named)
}

func (p *Pass) atlasWithoutPack(pack *merge.Pack) *gamemap.Atlas {
	return atlasWithout(p, p.walks.withoutPack, pack, func(patch *merge.Application) bool { return patch.Pack == pack })
}

func atlasWithout[Key comparable](p *Pass, made map[Key]*gamemap.Atlas, key Key, omits func(*merge.Application) bool) *gamemap.Atlas {
	if made[key] == nil {
		made[key] = p.atlas().Without(omits)
	}
	return made[key]
}

// culprit finds the one patch of a pack without which a walk works, or else its first on the walk's maps.
func (p *Pass) culprit(c Claim, t trip, pack *merge.Pack, retry retrial) *merge.Application {
	sample := p.World.Space.Sample(c.Runs.And(c.Fault))
	var locations []*gamemap.Location
	walk := t.walkIn(p.atlas())
	for _, fault := range walk.Faults {
		if len(fault.Legs) > 0 && sample.Meets(fault.Guard) {
			locations = append(locations, fault.Legs[fault.Leg].In)
		}
	}
	for location := range t.walkIn(p.atlasWithoutPack(pack)).Locations() {
		locations = append(locations, p.atlas().Location(location.Name))
	}
	var suspects []*merge.Application
	for _, location := range slices.AppendSeq(locations, walk.Locations()) {
		for _, patch := range location.Patches(sample.Meets) {
			if patch.Pack == pack && !slices.Contains(suspects, patch) {
				suspects = append(suspects, patch)
			}
		}
	}
	for _, suspect := range suspects[:min(len(suspects), maxSuspects)] {
		without := atlasWithout(p, p.walks.withoutPatch, suspect, func(patch *merge.Application) bool { return patch == suspect })
		if !sample.Meets(retry(without)) {
			return suspect
		}
	}
	if len(suspects) == 0 {
		return nil
	}
	return suspects[0]
}

func (p *Pass) reportMapConflict(c Claim, t trip, pack *merge.Pack, retry retrial) {
	edit := p.culprit(c, t, pack, retry)
	if edit == nil {
		p.Report(c)
		return
	}
	verb, at := "edit to", edit.Target.Text.Span()
	if edit.Action == contentpatcher.Load {
		verb = "map for"
	}
	c.As, c.Cause, c.Related, c.Fix = conflictMapEdit, fmt.Sprint(edit.Position, edit.Asset), nil, nil
	if c.Patch == nil {
		c = c.say("with this %s %s, %s", verb, edit.Asset, c.Message).help("keep that walk as the game has it, or replace the schedule too")
		c.Mod, c.Patch, c.Span = pack.Mod, edit.Patch, at
		p.Report(p.whereMapsAreKnown(c, t, nil, true))
		return
	}
	c = c.say("with %s's %s %s, a walk from %s fails: %s", pack.Name, verb, edit.Asset, c.Mod.Name, c.Message).
		help("keep that walk open in %s, or give %s other stops under \"HasMod\": %q", pack.Name, c.NPC, pack.ID)
	if unseen := p.suppliersOf(pack).unseen; len(unseen) > 0 {
		c = c.atMost(diag.Warning).help("%s; if %s changes that map too, pass that mod with --with", c.Suggestion, state.List(unseen, "or"))
	}
	if !pack.Checked {
		p.Report(c.also(pack, at, "%s changes the map here", pack.Name))
		return
	}
	c = c.also(c.Patch.Pack, c.Span, "%s is here", t.where(c))
	c.Mod, c.Patch, c.Span = pack.Mod, edit.Patch, at
	p.Report(c)
}
