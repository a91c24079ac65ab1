package walk

import (
	"fmt"
	"image"
	"slices"

	"schedlint/internal/check"
	"schedlint/internal/format/tilemap"
	"schedlint/internal/model/gamemap"
	"schedlint/internal/model/mods"
	"schedlint/internal/model/npcs"
	"schedlint/internal/model/route"
	"schedlint/internal/model/state"
	"schedlint/internal/result/diag"
	"schedlint/schedule"
)

// StartInWall is a day that starts deep in a wall.
var StartInWall = &check.Rule{
	ID:       "start-in-wall",
	Severity: diag.Warning,
	Summary:  "An NPC's home, or a stop at time 0, is deep inside a wall.",
	Doc: "The game puts the NPC on any tile. Where that tile and all four beside it are solid, the player cannot reach them. " +
		"A solid tile with an open one beside it is fine, as for a bed or a chair. So is a room with no exit, which keeps an NPC out of sight.",
	Bad:  `"Home": [{ "Id": "Default", "Location": "Town", "Tile": { "X": 43, "Y": 52 } }]`,
	Good: `"Home": [{ "Id": "Default", "Location": "Town", "Tile": { "X": 47, "Y": 58 } }]`,
	Run:  walking((*walker).checkStarts),
}

// SolidStop is a walk that ends on furniture, or in a festival's scenery.
var SolidStop = &check.Rule{
	ID:       "stop-on-solid-tile",
	Severity: diag.Warning,
	Summary:  "A stop is on a solid tile that is no seat.",
	Doc: "The walk works, and the NPC ends up standing on the furniture. That is often meant, so it is a note. " +
		"It is a warning if the tile is solid only on the map of a passive festival, such as the Night Market. A seat, a bed and a stop with an animation are not reported.",
	Bad:  `"winter": "900 Beach 31 34 2" // inside the Night Market's scenery`,
	Good: `"winter": "900 Beach 31 35 2"`,
	Run:  walking(func(p *walker) { p.eachRoute(p.checkSolidGoal) }),
}

// StopInWater is a walk that ends in a lake.
var StopInWater = &check.Rule{
	ID:       "stop-in-water",
	Severity: diag.Warning,
	Summary:  "A stop is on open water.",
	Doc: "The game's paths cross a `Back` tile with `Water` where no `Buildings` tile is in the way, and the NPC stands in it. " +
		"A stop with an animation is taken to be a swim.",
	Bad:  `"Sat": "1200 Millpond 3 2 0"`,
	Good: `"Sat": "1200 Millpond 3 2 0 wren_swim"`,
	Run:  walking(func(p *walker) { p.eachRoute(p.checkWetGoal) }),
}

// A routedTrip is a trip of a checked pack, in the states in which it takes one route and gets to its end.
type routedTrip struct {
	trip
	works state.Guard
	legs  []gamemap.Leg
}

func (t routedTrip) replacedLegs() (count int) {
	for _, leg := range t.legs {
		if leg.In.Name != leg.Name {
			count++
		}
	}
	return count
}

func (p *walker) eachRoute(visit func(routedTrip)) {
	if p.routedTrips == nil {
		p.routedTrips = []routedTrip{}
		for _, o := range p.usersOutings() {
			for i := range o.stops {
				p.addRoutes(o, i)
			}
		}
		// Of the claims with one cause the first speaks for all, and it should be about an ordinary day.
		slices.SortStableFunc(p.routedTrips, func(a, b routedTrip) int { return a.replacedLegs() - b.replacedLegs() })
	}
	for _, t := range p.routedTrips {
		visit(t)
	}
}

func (p *walker) addRoutes(o *outing, index int) {
	stop := &o.stops[index]
	if o.failed[index] == state.Always || stop.Time >= npcs.DayEnd {
		return
	}
	for _, gender := range p.Maps.Genders(o.script.NPC) {
		t := trip{o, stop, gender}
		for guard, legs := range t.walkIn(p.Maps).Routes() {
			if works := guard.And(gender.Guard).Without(o.failed[index]); works == state.Always || works.And(o.guard) != state.Never {
				p.routedTrips = append(p.routedTrips, routedTrip{t, works, legs})
			}
		}
	}
}

// onKnownMap leaves of a claim the states in which no absent mod is likely to have changed a location's map.
// It lists nothing as unverified, since the walk itself works.
func (p *walker) onKnownMap(c check.Claim, in *gamemap.Location) check.Claim {
	if !p.IsChecked(c) || !c.Runs.Overlaps(c.Fault) {
		c.Fault = state.Never
		return c
	}
	for _, doubt := range in.Doubts() {
		c.Fault = c.Fault.Without(doubt.Guard)
	}
	for _, variable := range c.Runs.And(c.Fault).Variables() {
		if id, isMod := variable.Mod(); isMod && mods.IsUnseen(p.World, id) {
			c.Fault = c.Fault.Without(p.World.HasMod(id))
		}
	}
	switch pack := c.Patch.Pack; {
	case p.Supplied.HasLocation(in.Name):
		c.Fault = state.Never
	case p.isOwnMap(in, pack):
	case p.Mods.Hosts(pack).Found() || needsCode(c):
		c.Fault = state.Never
	case len(p.Mods.SuppliersOf(pack).Unseen) > 0:
		c = p.DoubtAbsent(c, p.Mods.SuppliersOf(pack).Unseen, "changes the map")
	}
	return c
}

// ground is what a tile of a location is, over all states.
type ground struct{ solid, water state.Guard }

type locationTile struct {
	in *gamemap.Location
	at image.Point
}

// groundAt does not count an exit or a seat as solid, nor water in which a walker sticks: other rules have those.
func (p *walker) groundAt(in *gamemap.Location, at image.Point) ground {
	g, done := p.grounds[locationTile{in, at}]
	if done || route.Rebuilt(in.Name) {
		return g
	}
	g.water = in.Where(at, func(cell tilemap.Stack) bool { return cell.OpenWater() && cell.Terrain()&tilemap.Water == 0 })
	if g.solid = in.Where(at, tilemap.Stack.Solid); g.solid != state.Never {
		g.solid = g.solid.Without(in.Seat(at))
		for _, exit := range in.ExitsAt(at) {
			g.solid = g.solid.Without(exit.Guard)
		}
	}
	p.grounds[locationTile{in, at}] = g
	return g
}

// justStands reports whether nothing in a stop suggests that the NPC sits, lies or swims there.
func (t trip) justStands() bool {
	isHome := func(home npcs.Home) bool { return home.Place == t.Place }
	return !t.Written.Bed && t.Animation == "" && t.PlaceKey == "" && !slices.ContainsFunc(t.script.NPC.Homes, isHome)
}

func (p *walker) aboutGoal(t routedTrip, fault state.Guard) (check.Claim, string) {
	c, leg := p.aboutOuting(t.outing, tileWords(t.Written)), t.legs[len(t.legs)-1]
	c.Fault, c.Cause = t.works.And(fault), fmt.Sprint(c.NPC, t.Place)
	return p.onKnownMap(c, leg.In), fmt.Sprintf("%s is on tile %s of %s", t.where(c), tileText(leg.To), leg.Name)
}

// openNeighbour offers a tile near another on which an NPC can stand whenever a claim's text is in use.
func (p *walker) openNeighbour(c check.Claim, at image.Point, in ...*gamemap.Location) string {
	const reach = 3
	around := slices.Collect(tilemap.Points(image.Rectangle{Max: image.Pt(1, 1)}.Add(at).Inset(-reach)))
	slices.SortStableFunc(around, func(a, b image.Point) int { return route.Distance(a, at) - route.Distance(b, at) })
	for _, next := range around {
		if !slices.ContainsFunc(in, func(l *gamemap.Location) bool {
			return !c.Runs.And(c.Fault).Implies(l.Where(next, tilemap.Stack.OpenGround)) || len(l.ExitsAt(next)) > 0
		}) {
			return fmt.Sprintf("choose an open tile, such as %d %d", next.X, next.Y)
		}
	}
	return "choose an open tile"
}

func (p *walker) checkSolidGoal(t routedTrip) {
	leg := t.legs[len(t.legs)-1]
	if !t.justStands() || p.goesHome(t.Place) || p.groundAt(leg.In, leg.To).solid == state.Never {
		return
	}
	solid, usual := p.groundAt(leg.In, leg.To).solid, p.Maps.Location(leg.Name)
	if leg.In != usual && leg.Name != route.Trailer {
		if c, goal := p.aboutGoal(t, solid.And(usual.Where(leg.To, tilemap.Stack.OpenGround))); c.Runs.Overlaps(c.Fault) {
			p.Report(c.Say("%s, which is solid while a festival puts %s there", goal, leg.In.Name).
				WithEffect("%s stands inside the festival's scenery", c.NPC).WithHelp("%s", p.openNeighbour(c, leg.To, leg.In, usual)))
			return
		}
	}
	if c, goal := p.aboutGoal(t, solid); c.Runs.Overlaps(c.Fault) {
		p.Report(c.LowerTo(diag.Note).Say("%s, which is solid and no seat", goal).
			WithEffect("%s stands on the furniture or the wall", c.NPC).WithHelp("if that is not meant, %s", p.openNeighbour(c, leg.To, leg.In)))
	}
}

func (p *walker) checkWetGoal(t routedTrip) {
	leg := t.legs[len(t.legs)-1]
	if !t.justStands() || p.groundAt(leg.In, leg.To).water == state.Never {
		return
	}
	if c, goal := p.aboutGoal(t, p.groundAt(leg.In, leg.To).water); c.Runs.Overlaps(c.Fault) {
		p.Report(c.Say("%s, which is open water", goal).WithEffect("%s stands in the water", c.NPC).
			WithHelp("%s, or give the stop an animation if it is a swim", p.openNeighbour(c, leg.To, leg.In)))
	}
}

func (p *walker) checkStarts() {
	for _, r := range p.Cast.Records() {
		for _, home := range p.Cast.HomesIn(r.Variant) {
			p.checkStart(r.Name, home.Place, func() check.Claim {
				npc := p.Cast.Villager(r.Name)
				c := aboutHomeTile(npc, home).Say("%s's home", r.Name)
				c.NPC, c.Runs = r.Name, home.Guard.And(r.Spawns)
				for _, run := range npc.Runs {
					if run.Day.Start != nil && !run.Hypothetical {
						c.Runs = c.Runs.Without(run.Guard)
					}
				}
				return c
			})
		}
	}
	for _, npc := range p.Used.NPCs {
		for _, run := range npc.Runs {
			if start := run.Day.Start; start != nil && !run.Hypothetical && run.Day.Outcome == schedule.OK {
				p.checkStart(npc.Name, start.Place, func() check.Claim {
					c := p.AboutStop(run.Last(), start.Written, tileWords(start.Written))
					c.Runs = run.Guard
					return c.Say("the start of %s", c.ScheduleName())
				})
			}
		}
	}
}

// checkStart looks at a tile on which a day starts. The claim's message names the text that gives it.
func (p *walker) checkStart(npc string, place schedule.Place, about func() check.Claim) {
	// A walk to the same tile gives the map that is in use, which a festival may replace.
	stay := p.Maps.Walk(place, place, route.Undefined)
	if stay == nil {
		return
	}
	for guard, legs := range stay.Routes() {
		in, walled := legs[0].In, guard
		for _, step := range []image.Point{{}, {X: 1}, {X: -1}, {Y: 1}, {Y: -1}} {
			if walled != state.Never {
				walled = walled.And(in.Where(tileOf(place).Add(step), tilemap.Stack.Solid))
			}
		}
		if walled == state.Never || p.isClosedRoom(in.Name) {
			continue
		}
		c := about()
		c.Fault, c.Cause = walled, fmt.Sprint(npc, place)
		if c = p.onKnownMap(c, in); c.Runs.Overlaps(c.Fault) && !p.failsFrom(npc, func(stop schedule.Stop) bool { return stop.From == place }) {
			p.Report(c.Say("%s is on tile %s of %s, deep inside a wall", c.Message, tileText(tileOf(place)), in.Name).
				WithEffect("the player cannot reach %s there", npc).WithHelp("%s", p.openNeighbour(c, tileOf(place), in)))
		}
	}
}

// failsFrom reports whether some walk of an NPC fails that passes a test. That has a finding, which shows the same cause.
func (p *walker) failsFrom(npc string, test func(schedule.Stop) bool) bool {
	for _, o := range p.outings() {
		for i := 0; i < len(o.stops) && o.script.NPC.Name == npc; i++ {
			if test(o.stops[i]) && o.guard.Overlaps(o.failed[i]) {
				return true
			}
		}
	}
	return false
}
