package walk

import (
	"fmt"
	"image"
	"regexp"
	"slices"

	"schedlint/internal/check"
	"schedlint/internal/model/gamemap"
	"schedlint/internal/model/merge"
	"schedlint/internal/model/npcs"
	"schedlint/internal/model/route"
	"schedlint/internal/model/state"
	"schedlint/internal/result/diag"
	"schedlint/schedule"
)

// isParked reports whether a tile is so far off a map that it is no slip, but a way to keep an NPC out of sight.
// A slip, such as a digit too many, changes only one of the two numbers.
func isParked(tile image.Point, bounds image.Rectangle) bool {
	const negative, beyond, round = -10, 50, 99
	return !tile.In(bounds) && (min(tile.X, tile.Y) <= negative || tile.X == tile.Y && tile.X >= round ||
		tile.X >= max(round, bounds.Max.X+beyond) && tile.Y >= max(round, bounds.Max.Y+beyond))
}

// isClosedRoom reports whether a pack adds a location with no exit at all, as authors do to keep an NPC out of sight.
func (p *walker) isClosedRoom(name string) bool {
	entry, location := p.World.Asset(merge.LocationsAsset).Entry(name), p.Maps.Location(name)
	return entry != nil && entry.Writes[0].By != nil && len(location.ExitsWhere(func(route.Exit) bool { return true }))+len(location.FailedExits()) == 0
}

// index is the trip's place among its outing's stops.
func (t trip) index() int {
	return slices.IndexFunc(t.stops, func(stop schedule.Stop) bool { return stop.Written == t.Written })
}

// arrival gives the stop that brought the NPC to where a trip sets off, passing over those that stay on one tile.
// It is -1 if the NPC has been there since the day began.
func (t trip) arrival() int {
	i := t.index() - 1
	for i >= 0 && t.stops[i].From == t.stops[i].Place {
		i--
	}
	return i
}

// startHome gives the home that a trip sets off from, if it does.
func (t trip) startHome() *npcs.Home {
	if home := t.run.Home; t.arrival() < 0 && t.run.Day.Start == nil && home != nil && home.Place == t.From {
		return home
	}
	return nil
}

// waitsAtHome reports whether a trip starts from a home that the NPC has in only some states.
func (t trip) waitsAtHome() bool {
	return t.startHome() != nil && slices.ContainsFunc(t.script.NPC.Homes, func(home npcs.Home) bool { return home.Place != t.From })
}

// weighParking lowers the fault of a walk to or from a place that is meant to be out of reach.
func (p *walker) weighParking(c check.Claim, t trip, fault gamemap.Fault) check.Claim {
	const startThere = "no NPC can walk there; to keep %s out of sight, make this a stop at time 0, with no stops after it"
	switch {
	case c.Effect == p.LostDay(c.NPC):
	case fault.Kind == gamemap.NoRoute:
		rest := t.stops[t.index():]
		isSeen := func(stop schedule.Stop) bool {
			return stop.Place.Location != t.Place.Location || stop.Written.HasDialogue
		}
		if p.isClosedRoom(t.Place.Location) && !slices.ContainsFunc(rest, isSeen) {
			return c.LowerTo(diag.Warning).WithHelp(startThere+"; otherwise add warps into and out of %s", c.NPC, t.Place.Location)
		}
		if p.isClosedRoom(t.From.Location) && t.waitsAtHome() {
			return c.LowerTo(diag.Warning).WithHelp("while %s waits in %s, use a script that stays there", c.NPC, t.From.Location)
		}
	case fault.Layout != nil && fault.Leg == len(fault.Legs)-1 && isParked(tileOf(t.Place), fault.Layout.Bounds()):
		if len(fault.Legs) == 1 && isParked(tileOf(t.From), fault.Layout.Bounds()) {
			return c.LowerTo(diag.Note).WithEffect("none, as %s is already out of sight", c.NPC).WithHelp("remove this stop")
		}
		return c.LowerTo(diag.Warning).WithHelp(startThere, c.NPC)
	}
	return c
}

// weighStart moves the fault of the day's first walk to the home or the time-0 stop, if no walk can start there.
func (p *walker) weighStart(c check.Claim, t trip, fault gamemap.Fault) check.Claim {
	if fault.Kind != gamemap.NoPath || fault.Leg != 0 || t.arrival() >= 0 || c.AtMost == diag.Note {
		return c
	}
	leg, bounds, holds := fault.Legs[0], fault.Layout.Bounds(), p.World.Space.Sample(c.Runs.And(c.Fault)).Meets
	// A start that works in other states is not the text to change.
	if leg.From.In(bounds) && !c.Runs.Implies(fault.Guard) || !fault.Layout.StartIsCutOff(leg, holds) {
		return c
	}
	var start check.Claim
	switch home, first := t.startHome(), t.run.Day.Start; {
	case home != nil:
		start = aboutHomeTile(t.script.NPC, *home).Say("%s's home", c.NPC)
	case first != nil:
		start = p.aboutOuting(t.outing, tileWords(first.Written))
		start = start.Say("the start of %s", start.ScheduleName())
	}
	if !p.IsChecked(start) {
		return c
	}
	c = p.MovedTo(c, start.Patch, start.Span)
	c.As = UnreachableTile
	c = c.Say("%s is on tile %s of %s, which is walled in", start.Message, tileText(leg.From), leg.In.Name).
		WithEffect("the day's first walk fails, so %s stays there, or strays through walls", c.NPC).
		WithHelp("%s", p.betterStart(leg, fault.Layout, holds))
	if !leg.From.In(bounds) {
		c = c.Say("%s is on tile %s of %s, which is only %d by %d tiles", start.Message, tileText(leg.From), leg.In.Name, bounds.Max.X, bounds.Max.Y)
	}
	if isParked(leg.From, bounds) && t.waitsAtHome() && !t.Written.Arrive {
		return c.LowerTo(diag.Warning).WithHelp("if that is to keep %s out of sight, give the schedule's patch the opposite When, so that no walk starts there", c.NPC)
	}
	return c
}

func (p *walker) betterStart(leg gamemap.Leg, layout *gamemap.Layout, holds func(state.Guard) bool) string {
	if moved, found := p.shiftedBusStop(leg, layout, leg.To, leg.From, holds); found {
		return moved
	}
	if nearest, found := layout.Nearest(leg.To, leg.From, holds); found {
		return fmt.Sprintf("the nearest tile from which the walk works is %d %d", nearest.X, nearest.Y)
	}
	return "choose an open tile on the map"
}

// aboutHomeTile starts a claim about the x of an NPC's home, at the write that sets it.
func aboutHomeTile(npc *npcs.NPC, home npcs.Home) check.Claim {
	written := regexp.MustCompile(fmt.Sprintf(`(?i)\bX["']?\s*:\s*["']?(%[1]d)\b| (%[1]d %[2]d)\b`, home.Place.X, home.Place.Y))
	for _, write := range slices.Backward(home.Record.Writes) {
		span := write.Value.Span()
		if at := written.FindStringSubmatchIndex(span.Content()); at != nil {
			c := check.AboutWrite(npc.Cast.World.Asset(merge.CharactersAsset), npc.Character, write)
			span.Start, span.End = span.Start+max(at[2], at[4]), span.Start+max(at[3], at[5])
			c.Span = span
			return c
		}
	}
	c, _ := check.AboutHome(npc, home)
	return c
}
