package walk

import (
	"fmt"
	"slices"
	"strings"

	"schedlint/contentpatcher"
	"schedlint/internal/base/budget"
	"schedlint/internal/check"
	"schedlint/internal/model/gamemap"
	"schedlint/internal/model/merge"
	"schedlint/internal/model/npcs"
	"schedlint/internal/model/state"
	"schedlint/internal/result/diag"
)

// maxSuspects bounds the patches that are left out one by one, to find the one that breaks a walk.
const maxSuspects = 32

// A retrial gives the states in which a walk's fault shows on other maps.
type retrial func(*gamemap.Atlas) state.Guard

// weighWalk keeps of a walk's fault the states in which the maps are known, and no other pack causes it.
// It reports the rest itself.
func (p *walker) weighWalk(c check.Claim, t trip, doubts []gamemap.Doubt, retry retrial) check.Claim {
	if t.Time == npcs.DayEnd && c.Effect != p.LostDay(c.NPC) {
		c = c.LowerTo(diag.Note).WithEffect("none, as the day ends when that walk starts")
	}
	if c = p.whereMapsAreKnown(c, t, doubts, c.AtMost != diag.Note); !c.Runs.Overlaps(c.Fault) {
		return c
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
				return c
			}
		}
	}
	if storyMayOpenWay(c) {
		c = c.LowerTo(diag.Note).Say("%s, at some points of the story", c.Message).
			WithHelp("if the script can run then, give it the same conditions as the map patch that opens the way")
	}
	return c
}

// storyMayOpenWay reports whether a script waits for some event or flag, and others decide whether its walk works.
// Authors tie a script to one event of a story and its door to another, and we cannot see which comes first.
func storyMayOpenWay(c check.Claim) bool {
	return c.AtMost != diag.Note && waitsForStory(c.Runs) && c.Runs.And(c.Fault).Implies(c.Runs.Without(c.Fault).ForSome(state.Opaque))
}

func waitsForStory(runs state.Guard) bool {
	return !runs.AtStart(func(v *state.Variable) bool { return v.Kind == state.Opaque }).Possible()
}

// suspectPacks lists the packs that change a map of the walk without its author's knowledge.
func (p *walker) suspectPacks(c check.Claim, t trip, retry retrial) []*merge.Pack {
	var suspects []*merge.Pack
	seen := map[*merge.Pack]bool{}
	for location := range t.walkIn(p.Maps).Locations() {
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
		if !c.Runs.Overlaps(c.Fault.Without(retry(p.Maps.Without(func(patch *merge.Application) bool { return others[patch.Pack] })))) {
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

func (p *walker) atlasWithoutPack(pack *merge.Pack) *gamemap.Atlas {
	return atlasWithout(p, p.withoutPack, pack, func(patch *merge.Application) bool { return patch.Pack == pack })
}

func atlasWithout[Key comparable](p *walker, made map[Key]*gamemap.Atlas, key Key, omits func(*merge.Application) bool) *gamemap.Atlas {
	if made[key] == nil {
		made[key] = p.Maps.Without(omits)
	}
	return made[key]
}

// culprit finds the one patch of a pack without which a walk works, or else its first on the walk's maps.
func (p *walker) culprit(c check.Claim, t trip, pack *merge.Pack, retry retrial) *merge.Application {
	sample := p.World.Space.Sample(c.Runs.And(c.Fault))
	var locations []*gamemap.Location
	walk := t.walkIn(p.Maps)
	for _, fault := range walk.Faults {
		if len(fault.Legs) > 0 && sample.Meets(fault.Guard) {
			locations = append(locations, fault.Legs[fault.Leg].In)
		}
	}
	for location := range t.walkIn(p.atlasWithoutPack(pack)).Locations() {
		locations = append(locations, p.Maps.Location(location.Name))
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
		without := atlasWithout(p, p.withoutPatch, suspect, func(patch *merge.Application) bool { return patch == suspect })
		if !sample.Meets(retry(without)) {
			return suspect
		}
	}
	if len(suspects) == 0 {
		return nil
	}
	return suspects[0]
}

func (p *walker) reportMapConflict(c check.Claim, t trip, pack *merge.Pack, retry retrial) {
	edit := p.culprit(c, t, pack, retry)
	if edit == nil {
		p.Report(c)
		return
	}
	verb, at := "edit to", edit.Target.Text.Span()
	if edit.Action == contentpatcher.Load {
		verb = "map for"
	}
	c.As, c.Cause, c.Related, c.Fix = ConflictMapEdit, fmt.Sprint(edit.Position, edit.Asset), nil, nil
	if c.Patch == nil {
		c = c.Say("with this %s %s, %s", verb, edit.Asset, c.Message).WithHelp("keep that walk as the game has it, or replace the schedule too")
		c.Mod, c.Patch, c.Span = pack.Mod, edit.Patch, at
		p.Report(p.whereMapsAreKnown(c, t, nil, true))
		return
	}
	c = c.Say("with %s's %s %s, a walk from %s fails: %s", pack.Name, verb, edit.Asset, c.Mod.Name, c.Message).
		WithHelp("keep that walk open in %s, or give %s other stops under \"HasMod\": %q", pack.Name, c.NPC, pack.ID)
	if unseen := p.Mods.SuppliersOf(pack).Unseen; len(unseen) > 0 {
		c = c.LowerTo(diag.Warning).WithHelp("%s; if %s changes that map too, pass that mod with --with", c.Suggestion, state.List(unseen, "or"))
	}
	if !pack.Checked {
		p.Report(c.Also(pack, at, "%s changes the map here", pack.Name))
		return
	}
	c = c.Also(c.Patch.Pack, c.Span, "%s is here", t.where(c))
	c.Mod, c.Patch, c.Span = pack.Mod, edit.Patch, at
	p.Report(c)
}
