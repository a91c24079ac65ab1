package check

import (
	"fmt"
	"image"
	"slices"
	"strings"

	"schedlint/internal/atlas"
	"schedlint/internal/diag"
	"schedlint/internal/merge"
	"schedlint/internal/route"
	"schedlint/internal/source"
	"schedlint/internal/state"
	"schedlint/schedule"
)

// A trip is the walk to one stop of an outing, for an NPC of one gender.
type trip struct {
	*outing
	*schedule.Stop
	atlas.Gendered
}

func (t trip) walkIn(a *atlas.Atlas) *atlas.Walk { return a.Walk(t.From, t.Place, t.Gender) }

// where names the stop as a message does.
func (t trip) where(c Claim) string { return stopName(t.Written, c) }

func stopName(stop *schedule.WrittenStop, c Claim) string {
	return "the " + stop.TimeWord.Text + " stop of " + c.schedule()
}

// checkWalks reports every walk that cannot be made, under the rule for its fault.
func (p *Pass) checkWalks() {
	walkedOn := map[*atlas.Location]bool{}
	for _, o := range p.outings() {
		misplaced := false
		for i := range o.stops {
			stop := &o.stops[i]
			// A stop whose words are misread has its own finding, and so do those that take their place from it.
			how, _ := p.misread(o.script, stop.Written)
			wasMisplaced := misplaced
			misplaced = how == repeatsTime || how == locationAfterTile || misplaced && stop.Written.Location.Text == ""
			if misplaced || wasMisplaced || stop.From.Location == "" || stop.PlaceUnknown {
				o.failed[i] = state.Always
				continue
			}
			for _, gender := range p.atlas().Genders(o.script.NPC) {
				p.checkTrip(trip{o, stop, gender}, i, walkedOn)
			}
		}
	}
	p.walks.walkedOn = map[string]bool{}
	for location := range walkedOn {
		for _, asset := range location.MapAssets() {
			p.walks.walkedOn[strings.ToLower(asset)] = true
		}
	}
}

func (p *Pass) checkTrip(t trip, index int, walkedOn map[*atlas.Location]bool) {
	walk := t.walkIn(p.atlas())
	if walk == nil {
		t.failed[index] = state.Always
		return
	}
	for location := range walk.Locations() {
		walkedOn[location] = true
	}
	t.failed[index] = t.failed[index].Or(walk.Broken().And(t.Guard))
	if t.isUsers() {
		walk.Foresee(t.sample)
	}
	p.checkOrigin(t, walk)
	for _, fault := range walk.Faults {
		fault.Guard = fault.Guard.And(t.Guard)
		if index > 0 && fault.Leg <= 0 && t.stops[index-1].Place == t.From && fault.Kind != atlas.MissingExit {
			fault.Guard = fault.Guard.Without(t.failed[index-1]) // the stop before is the cause
		}
		if !t.guard.Overlaps(fault.Guard) {
			continue
		}
		var c Claim
		switch fault.Kind {
		case atlas.TooMany:
			c = p.aboutOuting(t.outing, locationWords(t.Written))
			p.Unverified(c, diag.PastLimit, t.Place.Location, "the route to "+t.where(c)+" can go in too many ways to check", pinRemedy)
			continue
		case atlas.NoRoute:
			c = p.explainNoRoute(t, fault)
		case atlas.MissingExit:
			c = p.explainMissingExit(t, fault)
		case atlas.NoMap:
			c = p.explainNoMap(t, fault)
		default:
			c = p.explainNoPath(t, fault, walk)
		}
		c.Fault = c.Fault.And(fault.Guard)
		p.reportWalk(c, t, fault.Doubts, func(a *atlas.Atlas) state.Guard { return failsAsBadly(t.walkIn(a), fault.Kind) })
	}
}

// failsAsBadly holds where a walk has a fault of some kind, or a worse one.
func failsAsBadly(walk *atlas.Walk, kind atlas.FaultKind) state.Guard {
	fails := walk.Broken()
	for _, fault := range walk.Faults {
		if fault.Kind <= kind {
			fails = fails.Or(fault.Guard)
		}
	}
	return fails
}

// checkOrigin is for game 1.5, which minds tile 0 0 only at the start of a route.
func (p *Pass) checkOrigin(t trip, walk *atlas.Walk) {
	if tileOf(t.From) == (image.Point{}) && t.From.Location != t.Place.Location {
		c := p.aboutOuting(t.outing, t.Written.At)
		c.As, c.Fault = startAtOrigin, walk.Broken().Not()
		p.Report(c.say("a walk in %s starts at tile 0 0", c.schedule()).effect("%s", p.lostDay(c.NPC)).help("use any other tile"))
	}
}

func (p *Pass) explainNoRoute(t trip, fault atlas.Fault) Claim {
	c := p.aboutOuting(t.outing, locationWords(t.Written))
	bad, from, to := t.guard.And(fault.Guard), t.From.Location, t.Place.Location
	c = c.say("%s has no route from %s to %s", t.where(c), from, to).
		effect("%s stays put at %s, and later walks start from the wrong place", c.NPC, t.Written.TimeWord.Text)
	cutOff := func(from, to string, gender route.Gender) bool {
		walk := p.atlas().Walk(schedule.Place{Location: from}, schedule.Place{Location: to}, gender)
		return walk != nil && slices.ContainsFunc(walk.Faults, func(f atlas.Fault) bool { return f.Kind == atlas.NoRoute && f.Guard.Overlaps(bad) })
	}
	const hub = "Town"
	var cause string
	switch {
	case p.atlas().Location(to).Excluded().Overlaps(bad):
		c, cause = c.help("the game keeps %s out of all NPC routes: choose another location, or start the day there with a stop at time 0", to), to
	case p.atlas().Location(from).Excluded().Overlaps(bad):
		c, cause = c.help("the game keeps %s out of all NPC routes: start from another location", from), from
	case !cutOff(from, to, route.Undefined):
		c, cause = c.help("the way is through the other locker room: choose another location, or check %s's Gender", c.NPC), to
	case cutOff(from, hub, route.Undefined):
		c, cause = c.help("give %s a Warp, NPCWarp or door that leads out; NPCs do not use TouchAction warps", from), from
	default:
		c, cause = c.help("add a Warp, NPCWarp or door that leads to %s; NPCs do not use TouchAction warps", to), to
	}
	c.Cause = cause
	return c
}

func (p *Pass) explainMissingExit(t trip, fault atlas.Fault) Claim {
	c, leg := p.aboutOuting(t.outing, locationWords(t.Written)), fault.Legs[fault.Leg]
	c = c.say("the route to %s needs a warp from %s to %s, which that map lacks", t.where(c), leg.In.Name, fault.Next).
		effect("%s", p.lostDay(c.NPC)).help("add the warp to %s too, or give those days another schedule", leg.In.Name)
	c.As, c.Cause = missingWarp, leg.In.Name+" "+fault.Next
	for _, exit := range leg.In.ExitsWhere(func(exit route.Exit) bool { return strings.EqualFold(exit.Target, fault.Next) }) {
		if exit.By == nil || !exit.Guard.Overlaps(t.guard.And(fault.Guard)) {
			continue
		}
		at := c
		if exit.Target == fault.Next {
			at = at.say("the warp from %s to %s is on tile 0 0, which the game takes for no warp", leg.In.Name, fault.Next).help("move it to any other tile")
		} else {
			at = at.say("the warp from %s at %s names %s, but the location is %s", leg.In.Name, tileText(exit.Tile), quote(exit.Target), quote(fault.Next)).
				help("write %s: the game minds capital letters here", quote(fault.Next)).fix(source.StandingFor(exit.Target, exit.Span), fault.Next)
		}
		if exit.By.Pack.Mod != c.Mod {
			at.Fix = nil
			return at.also(exit.By.Pack, exit.Span, "the warp is set here")
		}
		at.Span = exit.Span
		return at.also(exit.By.Pack, c.Span, "%s needs it", c.schedule())
	}
	return c
}

func (p *Pass) explainNoMap(t trip, fault atlas.Fault) Claim {
	location := fault.Legs[fault.Leg].In
	c, asset := p.aboutOuting(t.outing, locationWords(t.Written)), location.MapAssets()[0]
	c.As, c.Cause = missingMap, location.Name
	for _, problem := range p.World.Problems {
		if strings.EqualFold(problem.Asset, asset) && problem.Patch != nil && problem.Kind.Lost() != "edit" {
			c.Fault = c.Fault.Without(problem.Runs.And(problem.Fault)) // that has a finding of its own
		}
	}
	if p.isSuppliedAsset(asset) {
		c.Fault = state.Never
	}
	write := p.World.Asset(merge.LocationsAsset).Entry(location.Name).Writes[0]
	return c.say("%s needs %s, whose map %s nothing loads", t.where(c), location.Name, quote(asset)).
		effect("the game logs an error and leaves the location out, so %s cannot go there", c.NPC).
		help("add a Load patch with that Target, or correct MapPath").also(write.Pack(), write.Key, "the location is added here")
}

func tileText(p image.Point) string { return fmt.Sprintf("%d, %d", p.X, p.Y) }

func (p *Pass) explainNoPath(t trip, fault atlas.Fault, walk *atlas.Walk) Claim {
	var c Claim
	leg := fault.Legs[fault.Leg]
	if fault.Leg == len(fault.Legs)-1 {
		c = p.explainTile(t, fault)
	} else {
		c = p.explainBlockedExit(t, fault)
	}
	if t.Written.Arrive && len(fault.Legs) == 1 {
		c = c.effect("%s", p.lostDay(c.NPC))
	}
	switch {
	case fault.Kind == atlas.Overgrown:
		return c.atMost(diag.Warning).say("%s while trees or bushes stand in the way", c.Message)
	case fault.Kind == atlas.NeedsChange && fault.Flag != "":
		c = c.say("%s until the game changes that map", c.Message).help("use this stop only with the flag %s", fault.Flag)
	case fault.Kind == atlas.NeedsChange:
		c = c.say("%s until the game changes that map", c.Message).help("use this stop only once the way is open")
	case leg.Name != route.Trailer || !p.worksInOtherTrailer(t, fault, walk):
		return c
	case leg.In.Name == route.Trailer:
		c = c.help("it works only in Pam's larger house: use this stop only with the flag %s", route.TrailerFlag)
	default:
		return c.atMost(diag.Note).help("it works only until Pam's house is rebuilt: give it another tile under the flag %s", route.TrailerFlag)
	}
	// A script that waits for some event or flag may well be waiting for this change.
	if !t.guard.AtStart(func(v *state.Variable) bool { return v.Kind == state.Opaque }).Possible() {
		c.Fault = state.Never
	}
	return c.atMost(diag.Note)
}

// worksInOtherTrailer reports whether the script also runs with the trailer's other map, and the leg can be walked there.
func (p *Pass) worksInOtherTrailer(t trip, fault atlas.Fault, walk *atlas.Walk) bool {
	other := p.atlas().TrailerUpgraded()
	if fault.Legs[fault.Leg].In.Name == route.BigTrailer {
		other = other.Not()
	}
	for _, f := range walk.Faults {
		if f.Kind == atlas.NoPath && f.Legs[f.Leg].Name == route.Trailer {
			other = other.Without(f.Guard)
		}
	}
	return t.guard.Overlaps(other)
}

// isOldFarmGate reports whether a stop heads for the farm as it did before game version 1.6.
func (p *Pass) isOldFarmGate(stop *schedule.Stop) bool {
	return p.Cast.Version == schedule.V16 && stop.Place.Location == "BusStop" && stop.Place.X <= oldFarmGate && !stop.Written.Bed
}

// oldFarmGate is the last column of the bus stop that led to the farm before 1.6, and farmGate is that since.
const oldFarmGate, farmGate = 0, 9

func (p *Pass) explainTile(t trip, fault atlas.Fault) Claim {
	c, leg := p.aboutOuting(t.outing, tileWords(t.Written)), fault.Legs[fault.Leg]
	goal, size := fmt.Sprintf("%s goes to tile %s of %s", t.where(c), tileText(leg.To), leg.In.Name), fault.Layout.Bounds().Max
	c.As, c.Cause = unreachableTile, fmt.Sprint(c.NPC, t.Place)
	c = c.say("%s, which cannot be reached from %s", goal, tileText(leg.From)).
		effect("%s stays put, and later walks start from the wrong place", c.NPC).help("open a way to it, or choose another tile")
	if len(fault.Legs) > 1 {
		c = c.say("%s, which cannot be reached from the entrance at %s", goal, tileText(leg.From)).
			effect("%s stops at the entrance, and later walks start from the wrong place", c.NPC)
	}
	if !leg.To.In(fault.Layout.Bounds()) {
		c = c.say("%s, which is only %d by %d tiles", goal, size.X, size.Y)
	}
	c.Fault = fault.Guard
	if shown := c.Runs.And(p.whereMapsAreKnown(c, t, fault.Doubts, false).Fault); shown.Possible() {
		if nearest, found := fault.Layout.Nearest(leg.From, leg.To, p.World.Space.Sample(shown).Meets); found {
			c = c.help("the nearest tile that %s can reach is %d %d", c.NPC, nearest.X, nearest.Y)
		}
	}
	if key := t.run.Script(t.PlaceKey); t.PlaceKey != "" && key != nil {
		write := key.Variant.Last()
		c = c.say("%s; the tile comes from %s", c.Message, quote(t.PlaceKey)).also(write.Pack(), write.Key, "the tile is set here")
	}
	if p.isOldFarmGate(t.Stop) {
		c = c.say("%s, where the way to the farm was before game version 1.6", goal).
			help("write \"%s bed\", which takes a spouse home; the way is now at %d 23", t.Written.TimeWord.Text, farmGate)
	}
	return c
}

func (p *Pass) explainBlockedExit(t trip, fault atlas.Fault) Claim {
	c, leg, next := p.aboutOuting(t.outing, locationWords(t.Written)), fault.Legs[fault.Leg], fault.Legs[fault.Leg+1].Name
	c.As, c.Cause = blockedRoute, fmt.Sprint(leg.In.Name, leg.To)
	c = c.say("the route to %s leaves %s for %s at tile %s, which cannot be reached from %s", t.where(c), leg.In.Name, next, tileText(leg.To), tileText(leg.From)).
		effect("%s stops at the entrance of %s, or strays", c.NPC, leg.In.Name).
		help("open a way between the two tiles, or put a warp to %s that can be reached ahead of this one", next)
	if fault.Leg == 0 {
		c = c.effect("%s sets off along the next map's path, and may walk through walls or off the map", c.NPC)
	}
	for _, exit := range fault.Layout.Exits() {
		if exit.Tile == leg.To && exit.By != nil {
			return c.also(exit.By.Pack, exit.Span, "that exit comes from here")
		}
	}
	return c
}
