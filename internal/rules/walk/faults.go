package walk

import (
	"image"
	"path"
	"slices"
	"strings"

	"schedlint/contentpatcher"
	"schedlint/internal/base/budget"
	"schedlint/internal/base/typo"
	"schedlint/internal/check"
	"schedlint/internal/format/source"
	"schedlint/internal/model/gamemap"
	"schedlint/internal/model/merge"
	"schedlint/internal/model/route"
	"schedlint/internal/model/state"
	"schedlint/internal/model/usage"
	"schedlint/internal/result/diag"
	"schedlint/schedule"
)

// A trip is the walk to one stop of an outing, for an NPC of one gender.
type trip struct {
	*outing
	*schedule.Stop
	gamemap.GenderCase
}

func (t trip) walkIn(a *gamemap.Maps) *gamemap.Walk { return a.Walk(t.From, t.Place, t.Gender) }

// where names the stop as a message does.
func (t trip) where(c check.Claim) string { return check.StopName(t.Written, c) }

// checkWalks reports every walk that cannot be made, under the rule for its fault.
func (p *walker) checkWalks() {
	walkedOn := map[*gamemap.Location]bool{}
	for _, o := range p.outings() {
		misplaced := false
		for i := range o.stops {
			stop := &o.stops[i]
			// A stop whose words are misread has its own finding, and so do those that take their place from it.
			how, _ := p.Used.Misread(o.script, stop.Written)
			wasMisplaced := misplaced
			misplaced = how == usage.RepeatsTime || how == usage.LocationAfterTile || misplaced && stop.Written.Location.Text == ""
			if misplaced || wasMisplaced || stop.From.Location == "" || stop.PlaceUnknown {
				o.failed[i] = state.Always
				p.markUnwalked(o, stop, nil)
				continue
			}
			for _, gender := range p.Maps.Genders(o.script.NPC) {
				p.checkTrip(trip{o, stop, gender}, i, walkedOn)
			}
		}
	}
	for location := range walkedOn {
		p.listDoubts(location)
		for _, asset := range location.MapAssets() {
			p.Used.MarkWalkedOn(asset)
		}
	}
}

func (p *walker) checkTrip(t trip, index int, walkedOn map[*gamemap.Location]bool) {
	walk := t.walkIn(p.Maps)
	if p.markUnwalked(t.outing, t.Stop, walk); walk == nil {
		t.failed[index] = state.Always
		return
	}
	for location := range walk.Locations() {
		walkedOn[location] = true
	}
	t.failed[index] = t.failed[index].Or(walk.Broken().And(t.Guard))
	if t.isUsers() {
		walk.PlanAhead(t.sample)
	}
	refused := p.checkOrigin(t, walk)
	for _, fault := range walk.Faults {
		fault.Guard = fault.Guard.And(t.Guard).Without(refused)
		if index > 0 && fault.Leg <= 0 && t.stops[index-1].Place == t.From && fault.Kind != gamemap.MissingExit {
			fault.Guard = fault.Guard.Without(t.failed[index-1]) // the stop before is the cause
		}
		if !t.guard.Overlaps(fault.Guard) {
			continue
		}
		var c check.Claim
		switch fault.Kind {
		case gamemap.TooMany:
			c = p.aboutOuting(t.outing, locationWords(t.Written))
			if p.Maps.OutOfWork() {
				p.Unverified(c, diag.PastLimit, t.Place.Location, "the walk to "+t.where(c)+" is past the limit on work for all walks", check.FewerModsRemedy)
			} else {
				p.Unverified(c, diag.PastLimit, t.Place.Location, "the route to "+t.where(c)+" can go in too many ways to check", check.PinRemedy)
			}
			continue
		case gamemap.NoRoute:
			c = p.explainNoRoute(t, fault)
		case gamemap.MissingExit:
			c = p.explainMissingExit(t, fault)
		case gamemap.NoMap:
			c = p.explainNoMap(t, fault)
		default:
			c = p.explainNoPath(t, fault, walk)
		}
		c.Fault = c.Fault.And(fault.Guard)
		c = p.weighWalk(c, t, fault.Doubts, func(a *gamemap.Maps) state.Guard { return failsAsBadly(t.walkIn(a), fault.Kind) })
		p.reportAtCause(c, t, fault)
	}
}

// failsAsBadly holds where a walk has a fault of some kind, or a worse one.
func failsAsBadly(walk *gamemap.Walk, kind gamemap.FaultKind) state.Guard {
	fails := walk.Broken()
	for _, fault := range walk.Faults {
		if fault.Kind <= kind {
			fails = fails.Or(fault.Guard)
		}
	}
	return fails
}

// checkOrigin is for game 1.5, which minds tile 0 0 only at the start of a route. It gives the states in which it does.
func (p *walker) checkOrigin(t trip, walk *gamemap.Walk) state.Guard {
	if tileOf(t.From) != (image.Point{}) || t.From.Location == t.Place.Location {
		return state.Never
	}
	c := p.aboutOuting(t.outing, t.Written.At)
	c.As = StartAtOrigin
	for _, fault := range walk.Faults {
		if len(fault.Legs) == 0 {
			c.Fault = c.Fault.Without(fault.Guard)
		}
	}
	p.Report(c.Say("a walk in %s starts at tile 0 0", c.ScheduleName()).WithEffect("%s", p.LostDay(c.NPC)).WithHelp("use any other tile"))
	return c.Fault
}

func (p *walker) explainNoRoute(t trip, fault gamemap.Fault) check.Claim {
	c := p.aboutOuting(t.outing, locationWords(t.Written))
	bad, from, to := t.guard.And(fault.Guard), t.From.Location, t.Place.Location
	c = c.Say("%s has no route from %s to %s", t.where(c), from, to).
		WithEffect("%s stays put at %s, and later walks start from the wrong place", c.NPC, t.Written.TimeWord.Text)
	cutOff := func(from, to string, gender route.Gender) bool {
		walk := p.Maps.Walk(schedule.Place{Location: from}, schedule.Place{Location: to}, gender)
		return walk != nil && slices.ContainsFunc(walk.Faults, func(f gamemap.Fault) bool { return f.Kind == gamemap.NoRoute && f.Guard.Overlaps(bad) })
	}
	var cause string
	switch usual := p.Maps.StandsInFor(to); {
	case usual != "":
		c, cause = c.WithHelp("write %s: the game itself puts %s in its place when the time comes", check.Quote(usual), to).
			WithFix(t.script.Slice(t.Written.Location.At), usual), to
	case route.Rebuilt(to) && t.guard.Implies(p.World.Space.Married(c.NPC)):
		c, cause = c.WithHelp(`no route leads onto the farm: write "%s bed", which takes a spouse home`, t.Written.TimeWord.Text), to
	case route.OnFarm(to) && !p.Maps.Location(to).Excluded().Overlaps(bad):
		c, cause = c.WithHelp("%s is on the farm, which the game keeps out of all NPC routes: choose another location", to), to
	case p.Maps.Location(to).Excluded().Overlaps(bad):
		c, cause = c.WithHelp("the game keeps %s out of all NPC routes: choose another location, or start the day there with a stop at time 0", to), to
	case p.Maps.Location(from).Excluded().Overlaps(bad):
		c, cause = c.WithHelp("the game keeps %s out of all NPC routes: start from another location", from), from
	case !cutOff(from, to, route.Undefined):
		c, cause = c.WithHelp("the way is through the other locker room: choose another location, or check %s's Gender", c.NPC), to
	case t.walkIn(p.Maps).Routed().Possible():
		c, cause = c.WithHelp("a route exists in other game states: give this script the same conditions as the patch that adds the warp"), to
		c = p.withWaysIn(c, t)
	case p.Maps.Location(from).LayoutIn(p.World.Space.Sample(bad).Meets) == nil && len(p.Maps.Location(from).MapAssets()) > 0:
		asset := p.Maps.Location(from).MapAssets()[0]
		c, cause = c.Say("%s, since nothing loads %s, the map of %s", c.Message, check.Quote(asset), from).WithHelp("%s", p.mapAdvice(asset)), from
	case !p.leads(from, hub, t, bad):
		c, cause = c.WithHelp("give %s a Warp, NPCWarp or door that leads out; NPCs do not use TouchAction warps", from), from
	default:
		c, cause = c.WithHelp("add a Warp, NPCWarp or door that leads to %s from a map that NPCs can reach; NPCs do not use TouchAction warps", to), to
	}
	c.Cause = cause
	return c
}

// withWaysIn relates the exits to a trip's location that packs add, and names a map that is only sometimes in use.
func (p *walker) withWaysIn(c check.Claim, t trip) check.Claim {
	for location := range t.walkIn(p.Maps).Locations() {
		for _, exit := range location.ExitsWhere(func(exit route.Exit) bool { return exit.Target == t.Place.Location }) {
			if exit.By == nil {
				continue
			}
			c = c.Also(exit.By.Pack, exit.Span, "a way in is added here%s", check.Prefixed(", when ", exit.By.ConditionWords()))
			if maps := location.MapAssets(); len(maps) > 1 && exit.By.Guard.Overlaps(t.guard.Without(exit.Guard)) {
				c = c.WithHelp("%s has another map on those days: give the patch that adds the warp the Target %q", location.Name, strings.Join(maps, ", "))
			}
		}
	}
	return c
}

func (p *walker) explainMissingExit(t trip, fault gamemap.Fault) check.Claim {
	c, leg := p.aboutOuting(t.outing, locationWords(t.Written)), fault.Legs[fault.Leg]
	c = c.Say("the route to %s needs a warp from %s to %s, which that map lacks", t.where(c), leg.In.Name, fault.Next).
		WithEffect("%s", p.LostDay(c.NPC)).WithHelp("add the warp to %s too, or give those days another schedule", leg.In.Name)
	c.As, c.Cause = MissingWarp, leg.In.Name+" "+fault.Next
	for _, exit := range leg.In.ExitsWhere(func(exit route.Exit) bool { return strings.EqualFold(exit.Target, fault.Next) }) {
		if exit.By == nil || !exit.Guard.Overlaps(t.guard.And(fault.Guard)) {
			continue
		}
		at := c
		if exit.Target == fault.Next {
			at = at.Say("the warp from %s to %s is on tile 0 0, which the game takes for no warp", leg.In.Name, fault.Next).WithHelp("move it to any other tile")
		} else {
			at = at.Say("the warp from %s at %s names %s, but the location is %s", leg.In.Name, tileText(exit.Tile), check.Quote(exit.Target), check.Quote(fault.Next)).
				WithHelp("write %s: the game minds capital letters here", check.Quote(fault.Next)).WithFix(source.StandingFor(exit.Target, exit.Span), fault.Next)
		}
		if exit.By.Pack.Mod != c.Mod {
			at.Fix = nil
			return at.Also(exit.By.Pack, exit.Span, "the warp is set here")
		}
		at.Span = exit.Span
		return at.Also(exit.By.Pack, c.Span, "%s needs it", c.ScheduleName())
	}
	return c
}

func (p *walker) explainNoMap(t trip, fault gamemap.Fault) check.Claim {
	location := fault.Legs[fault.Leg].In
	c, asset := p.aboutOuting(t.outing, locationWords(t.Written)), location.MapAssets()[0]
	c.As, c.Cause = MissingMap, location.Name
	for _, problem := range p.World.Problems {
		if problem.Kind == merge.ExclusiveConflict && strings.EqualFold(problem.Asset, asset) {
			c.Fault = c.Fault.Without(problem.Runs.And(problem.Fault)) // that has a finding of its own
		}
	}
	if p.Supplied.HasAsset(asset) {
		c.Fault = state.Never
	}
	write := p.World.Asset(merge.LocationsAsset).Entry(location.Name).Writes[0]
	return c.Say("%s needs %s, whose map %s nothing loads", t.where(c), location.Name, check.Quote(asset)).
		WithEffect("the game logs an error and leaves the location out, so %s cannot go there", c.NPC).
		WithHelp("%s", p.mapAdvice(asset)).Also(write.Pack(), write.Key, "the location is added here")
}

// mapAdvice says how to supply a location's map that nothing loads.
func (p *walker) mapAdvice(asset string) string {
	if extension := strings.ToLower(path.Ext(asset)); extension == ".tmx" || extension == ".tbin" {
		return "MapPath names an asset, not a file: write the Target of a Load patch that has this file as its FromFile"
	}
	loaded := slices.DeleteFunc(p.World.Targets(), func(target string) bool {
		return !slices.ContainsFunc(p.World.PatchesFor(target), func(patch *merge.Patch) bool { return patch.Action == contentpatcher.Load })
	})
	p.World.Budget.Spend(len(loaded), budget.Name, source.Span{})
	if meant, ok := typo.Nearest(asset, loaded); ok {
		return "a patch loads " + check.Quote(meant) + ": make its Target and the location's MapPath the same"
	}
	return "add a Load patch with that Target, or correct MapPath"
}
