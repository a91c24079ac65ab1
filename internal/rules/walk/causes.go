package walk

import (
	"image"
	"iter"
	"slices"
	"strings"

	"schedlint/internal/base/budget"
	"schedlint/internal/check"
	"schedlint/internal/model/gamemap"
	"schedlint/internal/model/refused"
	"schedlint/internal/model/route"
	"schedlint/internal/model/state"
	"schedlint/internal/result/diag"
	"schedlint/schedule"
)

// reportAtCause reports a walk's fault at the text to change: a refused patch, a broken door, the day's start, or the stop.
func (p *walker) reportAtCause(c check.Claim, t trip, fault gamemap.Fault) {
	if !p.IsChecked(c) || c.AtMost == diag.Note || !c.Runs.Overlaps(c.Fault) {
		p.Report(c)
		return
	}
	// take splits off the states that one cause explains.
	take := func(explained state.Guard) check.Claim {
		part := c
		part.Fault, c.Fault = c.Fault.And(explained), c.Fault.Without(explained)
		return part
	}
	mayHelp := p.exitTest(t, c.Runs.And(c.Fault))
	if i := t.arrival(); i >= 0 && fault.Leg == 0 && fault.Kind == gamemap.NoPath && c.Runs.And(c.Fault).Overlaps(t.failed[i]) {
		// That stop has been weighed already, and this walk adds nothing to its level.
		p.ReportAsEffectOf(t.script.Span(tileWords(t.stops[i].Written)), take(t.failed[i]).LowerTo(diag.Note))
	}
	locations := locationsAtFault(t.walkIn(p.Maps), fault)
	for location, patch := range p.refusedIn(locations...) {
		if fault.Kind == gamemap.NoRoute && !mayHelp(location, p.namedBy(patch), patch.Areas()) {
			continue
		}
		if bad := c.Runs.And(c.Fault).And(patch.Guard); bad.Possible() && p.wouldMend(patch, t, fault, location, bad) {
			p.ReportAsEffectOf(patch.Problem.Span, take(patch.Guard))
		}
	}
	for location, patch := range p.refusedIn(locations...) {
		if fault.Kind != gamemap.NoRoute || p.blameWork.Spent() {
			break
		}
		if bad := c.Runs.And(c.Fault).And(patch.Guard); bad.Possible() && p.startsLostChain(patch, location, t, bad) {
			p.ReportAsEffectOf(patch.Problem.Span, take(patch.Guard))
		}
	}
	for _, location := range locations {
		if fault.Kind > gamemap.MissingExit || p.blameWork.Spent() {
			break
		}
		p.blameWork.Spend(len(location.FailedExits()), 10*budget.Step)
		for _, exit := range location.FailedExits() {
			areas := []image.Rectangle{{exit.Tile, exit.Tile.Add(image.Pt(1, 1))}}
			if fault.Kind == gamemap.NoRoute && !mayHelp(location, exit.Meant, areas) {
				continue
			}
			if bad := c.Runs.And(c.Fault).And(exit.Guard); bad.Possible() {
				if next := p.wayOn(t, fault, location, exit.Meant, areas, bad); next != "" {
					p.Report(p.blameExit(take(exit.Guard), exit, location, next))
				}
			}
		}
	}
	if c.Runs.Overlaps(c.Fault) {
		p.Report(p.weighStart(p.weighParking(c, t, fault), t, fault))
	}
}

// refusedIn yields the refused patches to the maps of some locations.
func (p *walker) refusedIn(locations ...*gamemap.Location) iter.Seq2[*gamemap.Location, *refused.Patch] {
	return func(yield func(*gamemap.Location, *refused.Patch) bool) {
		for _, location := range locations {
			for _, asset := range location.MapAssets() {
				for _, patch := range p.RefusedFor(asset) {
					if !yield(location, patch) {
						return
					}
				}
			}
		}
	}
}

// locationsAtFault lists those whose maps could make a fault go away.
func locationsAtFault(walk *gamemap.Walk, fault gamemap.Fault) []*gamemap.Location {
	if fault.Kind == gamemap.NoRoute {
		return slices.Collect(walk.Locations())
	}
	return []*gamemap.Location{fault.Legs[fault.Leg].In}
}

// wouldMend reports whether a refused patch to a location's map may be all that a walk lacks, in some states.
func (p *walker) wouldMend(patch *refused.Patch, t trip, fault gamemap.Fault, in *gamemap.Location, bad state.Guard) bool {
	switch fault.Kind {
	case gamemap.NoMap:
		return patch.Loads
	case gamemap.NoRoute, gamemap.MissingExit:
		return p.wayOn(t, fault, in, p.namedBy(patch), patch.Areas(), bad) != ""
	}
	areas := patch.Areas()
	return len(areas) > 0 && fault.Layout.ConnectsIfOpen(fault.Legs[fault.Leg], areas, p.World.Space.Sample(bad).Meets)
}

// namedBy lists the locations that a refused patch's warps and doors lead to.
func (p *walker) namedBy(patch *refused.Patch) []string {
	named, done := p.named[patch]
	if !done {
		for _, value := range patch.Values() {
			if isWarpOrDoor := strings.Count(value, " ") >= 2 && strings.ContainsAny(value, "0123456789"); isWarpOrDoor {
				named = append(named, p.Maps.LocationsIn(value)...)
			} else if by := patch.Problem.Patch; by != nil {
				named = append(named, p.Maps.TargetsInFile(by.Pack, value, patch.Loads)...)
			}
		}
		p.named[patch] = named
	}
	return named
}

// besideDoor is how far from a door the way back arrives.
const besideDoor = 2

// exitTest gives a quick test for a walk with no route. It fails only for a missing exit of which wayOn would say no,
// whatever that exit's own conditions are. A large Mods folder has hundreds of those.
func (p *walker) exitTest(t trip, bad state.Guard) func(in *gamemap.Location, named []string, areas []image.Rectangle) bool {
	leadsOn := map[string]bool{}
	return func(in *gamemap.Location, named []string, areas []image.Rectangle) bool {
		if p.blameWork.Spend(1+len(named), budget.Question); len(named)+len(areas) == 0 || p.blameWork.Spent() {
			return false
		}
		if len(named) == 0 {
			back := p.Maps.Walk(t.Place, schedule.Place{Location: in.Name}, t.Gender)
			return in.Name == t.From.Location || back != nil && slices.ContainsFunc(areas, func(area image.Rectangle) bool { return back.MayEnter(area.Inset(-besideDoor)) })
		}
		return slices.ContainsFunc(named, func(next string) bool {
			if _, done := leadsOn[next]; !done {
				leadsOn[next] = p.leads(next, t.Place.Location, t, bad)
			}
			return leadsOn[next]
		})
	}
}

// startsLostChain reports whether a refused patch to a location's map is the first of several that a route needs,
// all lost to one problem. One unreadable file can break a route in many places.
func (p *walker) startsLostChain(first *refused.Patch, in *gamemap.Location, t trip, bad state.Guard) bool {
	seen := map[*gamemap.Location]bool{nil: true}
	for queue := slices.Clone(p.namedBy(first)); len(queue) > 0; queue = queue[1:] {
		location := p.Maps.Location(queue[0])
		if seen[location] {
			continue
		}
		p.blameWork.Spend(1, budget.Question)
		if seen[location] = true; location.Name == t.Place.Location {
			return p.leads(t.From.Location, in.Name, t, bad)
		}
		if p.leads(t.From.Location, location.Name, t, bad) {
			continue
		}
		for _, exit := range location.ExitsWhere(func(route.Exit) bool { return true }) {
			queue = append(queue, exit.Target)
		}
		for _, patch := range p.refusedIn(location) {
			if patch.Problem.Span == first.Problem.Span {
				queue = append(queue, p.namedBy(patch)...)
			}
		}
	}
	return false
}

// wayOn gives the location to which a missing exit would take a walk that has no route, or "" if it would not help.
// The exit is in some location, and is known by the locations that it names or by the areas that it lies in.
func (p *walker) wayOn(t trip, fault gamemap.Fault, in *gamemap.Location, named []string, areas []image.Rectangle, bad state.Guard) string {
	from, to := t.From.Location, t.Place.Location
	switch {
	case fault.Kind == gamemap.MissingExit && slices.Contains(named, fault.Next):
		return fault.Next
	case fault.Kind == gamemap.MissingExit || len(named)+len(areas) == 0 || !p.leads(from, in.Name, t, bad):
		return ""
	}
	if i := slices.IndexFunc(named, func(next string) bool { return p.leads(next, to, t, bad) }); i >= 0 {
		return named[i]
	}
	if len(areas) == 0 || len(named) > 0 {
		return ""
	}
	if in.Name == from && !p.leads(from, hub, t, bad) && p.leads(hub, to, t, bad) {
		return hub
	}
	legs := p.Maps.Plan(t.script.NPC, p.World.Space.Sample(bad).Meets, t.Place, schedule.Place{Location: in.Name}).Legs
	if last := len(legs) - 1; last > 0 && !p.leads(from, legs[last-1].Name, t, bad) &&
		slices.ContainsFunc(areas, func(area image.Rectangle) bool { return legs[last].From.In(area.Inset(-besideDoor)) }) {
		return legs[last-1].Name
	}
	return ""
}

// hub is the location that all others are reached from.
const hub = "Town"

// leads reports whether there is a route between two locations in some of the states.
func (p *walker) leads(from, to string, t trip, within state.Guard) bool {
	walk := p.Maps.Walk(schedule.Place{Location: from}, schedule.Place{Location: to}, t.Gender)
	return walk != nil && walk.Routed().Overlaps(within)
}

// blameExit words a missing route as the fault of a warp or door, which was meant to lead to the next location.
func (p *walker) blameExit(c check.Claim, exit gamemap.FailedExit, in *gamemap.Location, next string) check.Claim {
	wrong, effect := check.Quote(exit.Wrong), c.Message
	door := "the door at " + tileText(exit.Tile) + " of " + in.Name
	switch exit.Why {
	case gamemap.UnknownTarget:
		c = c.Say("the exit at %s of %s leads to %s, a location that does not exist", tileText(exit.Tile), in.Name, wrong).
			WithHelp("did you mean %s?", check.Quote(next))
	case gamemap.BadDoorText:
		c = c.Say("%s has the Action %s, which the game cannot read as a warp", door, check.Quote(exit.Text)).
			WithHelp(`write "Warp X Y %s", with the tile at which one arrives before the name`, next)
	case gamemap.BadWarpText:
		c = c.Say("the game cannot read the warps %s of %s", check.Quote(exit.Text), in.Name).
			WithHelp(`write each as five words: "fromX fromY %s toX toY"`, next)
	case gamemap.WrongTileProperty:
		c = c.Say("%s is in the property %s, which NPCs do not use", door, wrong).
			WithHelp(`make it the "Action" of a Buildings tile, or add "AddNpcWarps": ["%d %d %s X Y"] to the patch`, exit.Tile.X, exit.Tile.Y, next)
	case gamemap.WrongMapProperty:
		c = c.Say("the game does not read warps from the property %s of %s", wrong, in.Name).WithHelp(`put them in this patch's "AddWarps"`)
	case gamemap.WrongLayer:
		c = c.Say("%s is on the layer %s, where NPCs do not look for doors", door, wrong).WithHelp(`write "Buildings"`)
	case gamemap.OffTheMap:
		c = c.Say("%s is off the map", door).WithHelp("correct its Position")
	case gamemap.UnknownTilesheet:
		c = c.Say("%s is not made, because that map has no tilesheet %s", door, wrong).WithHelp("use the name that the tilesheet has in the map")
	case gamemap.NoTile:
		c = c.Say("%s is not made, because the Buildings layer has no tile there", door).
			WithHelp("correct its Position, or make a tile there with both SetTilesheet and SetIndex")
	case gamemap.NotCopied:
		c = c.Say("EditMap copies this map's tiles onto %s, but not its %s property", in.Name, wrong).
			WithHelp(`put the warp to %s in this patch's "AddWarps"`, next)
	case gamemap.Erased:
		c = c.Say("this replaces all of the %s property of %s, and its warp to %s is lost", wrong, in.Name, next).
			WithHelp(`use "AddWarps" in place of MapProperties, since that keeps the other warps`)
	case gamemap.UnknownField:
		c = c.Say("Content Patcher ignores the field %s of this patch to %s", check.Quote(exit.Span.Content()), in.Name).WithHelp("write it as %s, with its value in brackets or braces", wrong)
	case gamemap.UnknownMap:
		c = c.Say("this patch edits %s, but the map of %s is %s", wrong, in.Name, check.Quote(exit.Map)).WithHelp("write %s", check.Quote(exit.Map))
	}
	if c = c.Say("%s, so %s", c.Message, effect); !exit.By.Pack.Checked {
		return c.Also(exit.By.Pack, exit.Span, "%s sets that here", exit.By.Pack.Name)
	}
	return p.MovedTo(c, exit.By.Patch, exit.Span)
}
