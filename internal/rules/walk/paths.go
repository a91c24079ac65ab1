package walk

import (
	"fmt"
	"image"
	"slices"

	"schedlint/internal/check"
	"schedlint/internal/model/gamemap"
	"schedlint/internal/model/route"
	"schedlint/internal/model/state"
	"schedlint/internal/result/diag"
	"schedlint/schedule"
)

func tileText(p image.Point) string { return fmt.Sprintf("%d, %d", p.X, p.Y) }

func (p *walker) explainNoPath(t trip, fault gamemap.Fault, walk *gamemap.Walk) check.Claim {
	var c check.Claim
	leg := fault.Legs[fault.Leg]
	if fault.Leg == len(fault.Legs)-1 {
		c = p.explainTile(t, fault)
	} else {
		c = p.explainBlockedExit(t, fault)
	}
	if t.Written.Arrive && len(fault.Legs) == 1 {
		c = c.WithEffect("%s", p.LostDay(c.NPC))
	}
	switch {
	case fault.Kind == gamemap.BlockedByPlants:
		return c.LowerTo(diag.Warning).Say("%s while trees or bushes stand in the way", c.Message)
	case fault.Kind == gamemap.NeedsChange && fault.Flag != "":
		c = c.Say("%s until the game changes that map", c.Message).WithHelp("use this stop only with the flag %s", fault.Flag)
	case fault.Kind == gamemap.NeedsChange:
		c = c.Say("%s until the game changes that map", c.Message).WithHelp("use this stop only once the way is open")
	case leg.Name != route.Trailer || !p.worksInOtherTrailer(t, fault, walk):
		return c
	case leg.In.Name == route.Trailer:
		c = c.WithHelp("it works only in Pam's larger house: use this stop only with the flag %s", route.TrailerFlag)
	default:
		return c.LowerTo(diag.Note).WithHelp("it works only until Pam's house is rebuilt: give it another tile under the flag %s", route.TrailerFlag)
	}
	// A script that waits for some event or flag may well be waiting for this change.
	if waitsForStory(t.guard) {
		c.Fault = state.Never
	}
	return c.LowerTo(diag.Note)
}

// worksInOtherTrailer reports whether the script also runs with the trailer's other map, and the leg can be walked there.
func (p *walker) worksInOtherTrailer(t trip, fault gamemap.Fault, walk *gamemap.Walk) bool {
	other := p.Maps.TrailerUpgraded()
	if fault.Legs[fault.Leg].In.Name == route.BigTrailer {
		other = other.Not()
	}
	for _, f := range walk.Faults {
		if f.Kind == gamemap.NoPath && f.Legs[f.Leg].Name == route.Trailer {
			other = other.Without(f.Guard)
		}
	}
	return t.guard.Overlaps(other)
}

// isOldFarmGate reports whether a stop heads for the farm as it did before game version 1.6.
func (p *walker) isOldFarmGate(stop *schedule.Stop) bool {
	return p.Cast.Version == schedule.V16 && stop.Place.Location == "BusStop" && stop.Place.X <= oldFarmGate && !stop.Written.Bed &&
		!isParked(tileOf(stop.Place), image.Rectangle{})
}

// oldFarmGate is the last column of the bus stop that led to the farm before 1.6, and farmGate is that since.
const oldFarmGate, farmGate = 0, 9

// busStopShift is how many columns game version 1.6 added on the left of the bus stop.
const busStopShift = 10

// newFarmGate gives the tile that does in game 1.6 what a stop at the old way to the farm did.
func newFarmGate(t trip) string {
	const firstRow, lastRow = 22, 25
	x := farmGate
	if t.Place.X == oldFarmGate && t.Written != t.stops[len(t.stops)-1].Written {
		x++ // the day goes on, so the NPC only waits in front of it
	}
	return fmt.Sprintf("%d %d", x, min(max(t.Place.Y, firstRow), lastRow))
}

// shiftedBusStop gives the advice on a tile of the bus stop that can be reached from another once it is moved as the map was.
func (p *walker) shiftedBusStop(leg gamemap.Leg, layout *gamemap.Layout, from, tile image.Point, holds func(state.Guard) bool) (string, bool) {
	if p.Cast.Version != schedule.V16 || leg.Name != "BusStop" {
		return "", false
	}
	moved := tile.Add(image.Pt(busStopShift, 0))
	nearest, _ := layout.Nearest(from, moved, holds)
	return fmt.Sprintf("game version 1.6 moved the bus stop %d tiles to the right: did you mean %d %d?", busStopShift, moved.X, moved.Y), nearest == moved
}

func (p *walker) explainTile(t trip, fault gamemap.Fault) check.Claim {
	c, leg := p.aboutOuting(t.outing, tileWords(t.Written)), fault.Legs[fault.Leg]
	goal, size := fmt.Sprintf("%s goes to tile %s of %s", t.where(c), tileText(leg.To), leg.In.Name), fault.Layout.Bounds().Max
	c.As, c.Cause = UnreachableTile, fmt.Sprint(c.NPC, t.Place)
	c = c.Say("%s, which cannot be reached from %s", goal, tileText(leg.From)).
		WithEffect("%s stays put, and later walks start from the wrong place", c.NPC).WithHelp("open a way to it, or choose another tile")
	if len(fault.Legs) > 1 {
		c = c.Say("%s, which cannot be reached from the entrance at %s", goal, tileText(leg.From)).
			WithEffect("%s stops at the entrance, and later walks start from the wrong place", c.NPC)
	}
	if !leg.To.In(fault.Layout.Bounds()) {
		c = c.Say("%s, which is only %d by %d tiles", goal, size.X, size.Y)
	}
	c.Fault = fault.Guard
	if shown := c.Runs.And(p.whereMapsAreKnown(c, t, fault.Doubts, false).Fault); shown.Possible() {
		if nearest, found := fault.Layout.Nearest(leg.From, leg.To, p.World.Space.Sample(shown).Meets); found {
			c = c.WithHelp("the nearest tile that %s can reach is %d %d", c.NPC, nearest.X, nearest.Y)
		}
		if moved, found := p.shiftedBusStop(leg, fault.Layout, leg.From, leg.To, p.World.Space.Sample(shown).Meets); found {
			c = c.WithHelp("%s", moved)
		}
	}
	if leg.Name == "BusStop" && t.Written == t.stops[0].Written && t.Written.Location.Text == "" {
		c = c.WithHelp("name the location: a first stop without one is at the bus stop once %s is married", c.NPC)
	}
	if key := t.run.Script(t.PlaceKey); t.PlaceKey != "" && key != nil {
		write := key.Variant.Last()
		c = c.Say("%s; the tile comes from %s", c.Message, check.Quote(t.PlaceKey)).Also(write.Pack(), write.Key, "the tile is set here")
	}
	if p.isOldFarmGate(t.Stop) {
		c = c.Say("%s, where the way to the farm was before game version 1.6", goal).
			WithHelp("write %s, where it is now; or write \"%s bed\", which takes a spouse home", newFarmGate(t), t.Written.TimeWord.Text)
		if t.PlaceKey == "" {
			c = c.WithFix(t.script.Slice(tileWords(t.Written)), newFarmGate(t))
		}
	}
	return c
}

func (p *walker) explainBlockedExit(t trip, fault gamemap.Fault) check.Claim {
	c, leg, next := p.aboutOuting(t.outing, locationWords(t.Written)), fault.Legs[fault.Leg], fault.Legs[fault.Leg+1].Name
	c.As, c.Cause = BlockedRoute, fmt.Sprint(leg.In.Name, leg.To)
	c = c.Say("the route to %s leaves %s for %s at tile %s, which cannot be reached from %s", t.where(c), leg.In.Name, next, tileText(leg.To), tileText(leg.From)).
		WithEffect("%s stops at the entrance of %s, or strays", c.NPC, leg.In.Name).
		WithHelp("open a way between the two tiles, or put a warp to %s that can be reached ahead of this one", next)
	if fault.Leg == 0 {
		c = c.WithEffect("%s sets off along the next map's path, and may walk through walls or off the map", c.NPC)
	}
	for _, exit := range fault.Layout.Exits() {
		if exit.Tile == leg.To && exit.By != nil {
			return c.Also(exit.By.Pack, exit.Span, "that exit comes from here")
		}
	}
	return c
}

// checkLongSearches finds a tile that can be reached, but only after the game's search has given up.
func (p *walker) checkLongSearches() {
	for _, o := range p.usersOutings() {
		if s := p.sampleDayOf(o).abandoned; s != nil {
			leg := s.Legs[slices.IndexFunc(s.Legs, func(leg gamemap.PlannedLeg) bool { return leg.Path == nil })]
			c := p.aboutOuting(o, tileWords(s.Written)).LowerTo(diag.Warning)
			p.reportTimed(c.Say("on the way to %s, the game gives up looking for a path from %s to %s in %s", check.StopName(s.Written, c), tileText(leg.From), tileText(leg.To), leg.In.Name).
				WithEffect("%s does not get there, and later walks start from the wrong place", c.NPC).
				WithHelp("add a stop half way, or open a more direct way"), o, *s)
		}
	}
}
