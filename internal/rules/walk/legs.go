package walk

import (
	"fmt"
	"slices"

	"schedlint/internal/check"
	"schedlint/internal/model/gamemap"
	"schedlint/internal/model/route"
	"schedlint/internal/model/state"
	"schedlint/internal/result/diag"
)

// LegOnExit is a part of a walk that starts on a warp or door.
var LegOnExit = &check.Rule{
	ID:       "walk-starts-on-exit",
	Severity: diag.Error,
	Summary:  "An NPC arrives on a map, or starts the day, on top of a warp or door.",
	Doc: "A walker who touches any exit is taken through it. So a warp that lands on the way out throws the NPC back at the first step. " +
		"It is fine if that exit is the one that the route takes next, and a warning if it leads to the same location.",
	Bad:  `"AddWarps": ["26 58 Pantry 3 7"] // the pantry's way out is on 3 7`,
	Good: `"AddWarps": ["26 58 Pantry 3 6"]`,
	Run: walking(func(p *walker) {
		p.eachRoute(func(t routedTrip) {
			for i, leg := range t.legs {
				// A stop on an exit has its own rule.
				if leg.From != leg.To && (i > 0 || t.Written == t.stops[0].Written) {
					p.checkLegStart(t, i)
				}
			}
		})
	}),
}

func (p *walker) checkLegStart(t routedTrip, i int) {
	leg := t.legs[i]
	exits, done := p.exitsAt[locationTile{leg.In, leg.From}]
	if !done {
		exits = leg.In.ExitsAt(leg.From)
		p.exitsAt[locationTile{leg.In, leg.From}] = exits
	}
	for _, exit := range exits {
		target := p.Maps.Location(exit.Target)
		if target == nil {
			continue
		}
		c := p.aboutOuting(t.outing, locationWords(t.Written))
		c.Fault, c.Cause = t.works.And(exit.Guard).And(target.Exists), fmt.Sprint(leg.In.Name, leg.From)
		c = c.Say("the walk to %s starts on tile %s of %s, which is an exit to %s", t.where(c), tileText(leg.From), leg.In.Name, exit.Target).
			WithEffect("%s is taken to %s at the first step, and the rest of the walk goes wrong", c.NPC, exit.Target).WithHelp("start one tile further in")
		if i+1 < len(t.legs) && t.legs[i+1].Name == exit.Target {
			c = c.LowerTo(diag.Warning)
		}
		if c = p.onKnownMap(c, leg.In); c.Runs.Overlaps(c.Fault) {
			p.Report(p.blameLegStart(c, t, i, exit))
		}
	}
}

// blameLegStart points at the warp that lands on an exit, the start of the day, or else the exit itself.
func (p *walker) blameLegStart(c check.Claim, t routedTrip, i int, exit gamemap.Exit) check.Claim {
	leg, isUsers := t.legs[i], func(e gamemap.Exit) bool { return e.By != nil && e.By.Pack.Checked }
	if exit.By != nil {
		c = c.Also(exit.By.Pack, exit.Span, "that exit is set here")
	}
	if i == 0 {
		var start check.Claim
		if home, first := t.startHome(), t.run.Day.Start; home != nil {
			start = aboutHomeTile(t.script.NPC, *home)
		} else if first != nil {
			start = p.aboutOuting(t.outing, tileWords(first.Written))
		}
		if p.IsChecked(start) {
			return p.MovedTo(c, start.Patch, start.Span)
		}
		return c
	}
	before := t.legs[i-1]
	c = c.Say("the way from %s into %s lands on tile %s, which is an exit to %s", before.In.Name, leg.In.Name, tileText(leg.From), exit.Target).
		WithHelp("make the way in land one tile further in, off that exit")
	ways := before.In.ExitsAt(before.To)
	if way := slices.IndexFunc(ways, func(e gamemap.Exit) bool { return e.Arrival == leg.From && e.Guard.Overlaps(c.Runs.And(c.Fault)) }); way >= 0 && isUsers(ways[way]) {
		return p.MovedTo(c, ways[way].By.Patch, ways[way].Span)
	}
	if isUsers(exit) {
		c.Related = nil
		return p.MovedTo(c.WithHelp("move this exit to another tile"), exit.By.Patch, exit.Span)
	}
	// The map is another mod's, and the author of the schedule can only go round it.
	return c.LowerTo(diag.Warning)
}

// UnopenedWay is a walk over the beach bridge, or through Leo's door, before it is there.
var UnopenedWay = &check.Rule{
	ID:       "way-not-open-yet",
	Severity: diag.Warning,
	Summary:  "A walk needs the beach bridge or Leo's door, and can run before the game adds it.",
	Doc: "The bridge to the tide pools is there with the flag `beachBridgeFixed`, and the door of the tree house with `leoMoved`. Until then the NPC stops short. " +
		"Start the script with `MAIL`, or give its patch `HasFlag`. It is a note if the script waits for some other part of the story, " +
		"or if it is for one of the game's own villagers, some of whom cross the bridge too early in the game's own schedules.",
	Bad:  `"Sat": "900 Beach 70 16 2"`,
	Good: `"Sat": "MAIL beachBridgeFixed/GOTO spring/900 Beach 70 16 2"`,
	Run: walking(func(p *walker) {
		p.eachRoute(func(t routedTrip) {
			for i, leg := range t.legs {
				p.reportUnopened(t, leg, leg.NeedsBridge(), "the beach bridge", route.BridgeFlag)
				if i+1 < len(t.legs) && t.script.NPC.Name != "Leo" && usesAddedDoor(leg) {
					p.reportUnopened(t, leg, state.Always, "the door of Leo's tree house", route.LeoFlag)
				}
			}
		})
	}),
}

// usesAddedDoor reports whether a leg ends at a door that only the game's code makes.
func usesAddedDoor(leg gamemap.Leg) bool {
	return slices.ContainsFunc(route.AddedDoors(leg.In.Name), func(door route.Exit) bool { return door.Tile == leg.To }) &&
		!slices.ContainsFunc(leg.In.ExitsAt(leg.To), func(exit gamemap.Exit) bool { return exit.By != nil })
}

func (p *walker) reportUnopened(t routedTrip, leg gamemap.Leg, needs state.Guard, way, flag string) {
	if needs == state.Never {
		return
	}
	c := p.aboutOuting(t.outing, tileWords(t.Written))
	c.Fault, c.Cause = t.works.And(needs).Without(p.World.Space.Fact("HasFlag", flag)), c.NPC+" "+flag
	if c = p.onKnownMap(c, leg.In); !c.Runs.Overlaps(c.Fault) {
		return
	}
	atNewGame := c.Runs.And(c.Fault).AtStart(func(v *state.Variable) bool { return v.Kind&(state.Progress|state.Opaque) != 0 })
	if !atNewGame.Possible() || flag == route.BridgeFlag && t.script.Entry.Writes[0].By == nil {
		c = c.LowerTo(diag.Note)
	}
	p.Report(c.Say("the walk to %s needs %s, which is not there at first", t.where(c), way).
		WithEffect("until then %s stops short, and later walks start from the wrong place", c.NPC).
		WithHelp(`start the script with "MAIL %s/GOTO <another key>/", or give its patch "HasFlag": %q`, flag, flag))
}
