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
type retrial func(*gamemap.Maps) state.Guard

// weighWalk keeps of a walk's fault the states in which the maps are known, and no other pack causes it.
// It reports the rest itself.
func (p *walker) weighWalk(c check.Claim, t trip, doubts []gamemap.Doubt, retry retrial) check.Claim {
	if t.Time == npcs.DayEnd && c.Effect != p.LostDay(c.NPC) {
		c = c.LowerTo(diag.Note).WithEffect("none, as the day ends when that walk starts")
	}
	if c = p.whereMapsAreKnown(c, t, doubts, c.AtMost != diag.Note); !c.Runs.Overlaps(c.Fault) {
		return c
	}
	if c = p.blameOtherPacks(c, t, doubts, retry); !c.Runs.Overlaps(c.Fault) {
		return c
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

// blameOtherPacks reports the states in which the walk would work without some other pack, and gives the rest.
func (p *walker) blameOtherPacks(c check.Claim, t trip, doubts []gamemap.Doubt, retry retrial) check.Claim {
	tried := map[*merge.Pack]bool{}
	// try reports whether the fault is settled.
	try := func(pack *merge.Pack) bool {
		tried[pack] = true
		without := p.mapsWithoutPack(pack)
		stillFails := retry(without)
		if p.blameWork.Spend(2, budget.Question); without.OutOfWork() || p.blameWork.Spent() {
			c = p.leaveUnblamed(c, t)
			return true
		}
		if c.Runs.And(c.Fault).Implies(stillFails) {
			return false
		}
		conflict := c
		conflict.Fault, c.Fault = c.Fault.Without(stillFails), c.Fault.And(stillFails)
		if !slices.Contains(p.blamedPacks, pack) {
			p.blamedPacks = append(p.blamedPacks, pack)
		}
		if conflict.AtMost != diag.Note && conflict.Idle == "" {
			p.reportMapConflict(conflict, t, pack, retry)
		}
		// What is left may rest on an absent mod, though the whole did not.
		c = p.whereMapsAreKnown(c, t, doubts, false)
		return !c.Runs.Overlaps(c.Fault)
	}
	// One wall cuts off many walks, so a pack that has broken one is tried before all the others are listed.
	locations := slices.Collect(t.walkIn(p.Maps).Locations())
	for _, pack := range p.blamedPacks {
		p.blameWork.Spend(len(locations), 4*budget.Step)
		if slices.ContainsFunc(locations, func(l *gamemap.Location) bool { return l.PatchesOf(pack) != nil }) && p.isSuspect(c, pack) && try(pack) {
			return c
		}
	}
	suspects := p.suspectPacks(c, locations, tried)
	// A pack that the walk may need must not be in a joint trial, which would then fail whoever else is at fault.
	minor := slices.DeleteFunc(slices.Clone(suspects), func(pack *merge.Pack) bool { return !p.Maps.OnlyPlacesTiles(pack) })
	if len(minor) > maxSuspects {
		suspects = append(p.narrowDown(c, minor, retry), slices.DeleteFunc(suspects, p.Maps.OnlyPlacesTiles)...)
	}
	_ = slices.ContainsFunc(suspects, try)
	return c
}

// leaveUnblamed lists a walk that fails, where there is no work left to find out whose fault that is.
func (p *walker) leaveUnblamed(c check.Claim, t trip) check.Claim {
	p.Unverified(c, diag.PastLimit, t.Place.Location, "the walk to "+t.where(c)+" fails, and too many mods change its maps to find out which is at fault", check.FewerModsRemedy)
	c.Fault = state.Never
	return c
}

// suspectPacks lists the packs that change some maps and may be at fault, unless they have been seen.
func (p *walker) suspectPacks(c check.Claim, locations []*gamemap.Location, seen map[*merge.Pack]bool) (suspects []*merge.Pack) {
	for _, location := range locations {
		p.blameWork.Spend(1+len(location.Packs()), 10*budget.Step)
		for _, pack := range location.Packs() {
			if !seen[pack] {
				if seen[pack] = true; p.isSuspect(c, pack) {
					suspects = append(suspects, pack)
				}
			}
		}
	}
	return suspects
}

// isSuspect reports whether a pack can be there when a walk fails, without the knowledge of the walk's author.
func (p *walker) isSuspect(c check.Claim, pack *merge.Pack) bool {
	return (c.Patch == nil || !isWrittenFor(c.Patch, pack, p.World)) && (pack.Present == state.Always || c.Runs.Overlaps(c.Fault.And(pack.Present)))
}

// narrowDown halves a list of packs again and again, and drops each part without which the walk still fails.
func (p *walker) narrowDown(c check.Claim, packs []*merge.Pack, retry retrial) []*merge.Pack {
	if len(packs) <= 2 || p.blameWork.Spent() {
		return slices.Clip(packs)
	}
	if p.failsWithoutAll(c, packs, retry) {
		return nil
	}
	return slices.Concat(p.narrowDown(c, packs[:len(packs)/2], retry), p.narrowDown(c, packs[len(packs)/2:], retry))
}

// failsWithoutAll is one trial without many packs.
func (p *walker) failsWithoutAll(c check.Claim, packs []*merge.Pack, retry retrial) bool {
	p.blameWork.Spend(len(p.World.Packs), budget.Step)
	omitted := make([]byte, len(p.World.Packs))
	for _, pack := range packs {
		omitted[pack.Order] = 1
	}
	without := mapsWithout(p, p.withoutPacks, string(omitted), func(patch *merge.Application) bool { return omitted[patch.Pack.Order] == 1 })
	return c.Runs.And(c.Fault).Implies(retry(without)) && !without.OutOfWork()
}

// isWrittenFor reports whether a patch's author had a pack's maps in mind.
func isWrittenFor(patch *merge.Patch, pack *merge.Pack, w *merge.World) bool {
	named := func(id string) bool { return strings.EqualFold(id, pack.ID) }
	return patch.Pack == pack || slices.ContainsFunc(w.Requirements(patch.Pack.Mod), named) || slices.ContainsFunc(patch.ModsAskedAbout(), named)
}

func (p *walker) mapsWithoutPack(pack *merge.Pack) *gamemap.Maps {
	return mapsWithout(p, p.withoutPack, pack, func(patch *merge.Application) bool { return patch.Pack == pack })
}

func mapsWithout[Key comparable](p *walker, made map[Key]*gamemap.Maps, key Key, omits func(*merge.Application) bool) *gamemap.Maps {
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
	for location := range t.walkIn(p.mapsWithoutPack(pack)).Locations() {
		locations = append(locations, location.WithAllPatches())
	}
	var suspects []*merge.Application
	seen := map[*merge.Application]bool{}
	for _, location := range slices.AppendSeq(locations, walk.Locations()) {
		for _, patch := range location.PatchesOf(pack) {
			if len(suspects) < maxSuspects && !seen[patch] && sample.Meets(patch.Guard) {
				seen[patch], suspects = true, append(suspects, patch)
			}
		}
	}
	for _, blamedBefore := range []bool{true, false} {
		for _, suspect := range suspects {
			if p.blamedPatches[suspect] != blamedBefore {
				continue
			}
			without := mapsWithout(p, p.withoutPatch, suspect, func(patch *merge.Application) bool { return patch == suspect })
			if !sample.Meets(retry(without)) && !without.OutOfWork() {
				p.blamedPatches[suspect] = true
				return suspect
			}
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
