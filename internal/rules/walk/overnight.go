package walk

import (
	"fmt"
	"slices"

	"schedlint/internal/check"
	"schedlint/internal/model/gamemap"
	"schedlint/internal/model/merge"
	"schedlint/internal/model/state"
	"schedlint/internal/result/diag"
)

// PlannedOvernight is a walk that needs a map patch which was off the night before.
var PlannedOvernight = &check.Rule{
	ID:       "way-closed-overnight",
	Severity: diag.Warning,
	Summary:  "A walk needs a map patch that hangs on the day, the weather or the time.",
	Doc: "The game plans the day's walks overnight, before Content Patcher updates the maps. A way that exists only on Fridays is not there when `Fri` is planned, " +
		"except on the morning on which the save is loaded. Keep the way open the night before too. A patch that hangs on the season or the story is only one day late, and is not reported.",
	Bad:  `"AddWarps": ["26 58 MarketHall 3 6"], "When": { "DayOfWeek": "Friday" }`,
	Good: `"AddWarps": ["26 58 MarketHall 3 6"], "When": { "DayOfWeek": "Thursday, Friday" }`,
	Run: walking(func(p *walker) {
		n := night{walker: p, passing: map[*gamemap.Location][]*merge.Application{}, offBefore: map[state.Guard]state.Guard{}}
		n.lasting = p.Maps.Without(n.isPassing)
		p.eachRoute(n.check)
	}),
}

type night struct {
	*walker
	// passing holds each location's map patches that hang on the day, and lasting is the maps without any such.
	passing   map[*gamemap.Location][]*merge.Application
	lasting   *gamemap.Maps
	offBefore map[state.Guard]state.Guard
}

func (n night) before(g state.Guard) state.Guard {
	if _, done := n.offBefore[g]; !done {
		if n.offBefore[g] = g; n.World.Space.HangsOnTheDay(g) {
			n.offBefore[g] = n.World.Space.NightBefore(g)
		}
	}
	return n.offBefore[g]
}

func (n night) isPassing(patch *merge.Application) bool {
	return n.World.Space.HangsOnTheDay(patch.Guard) && !n.Maps.OnlyDraws(patch)
}

func (n night) passingIn(in *gamemap.Location) []*merge.Application {
	patches, done := n.passing[in]
	if !done {
		patches = slices.DeleteFunc(in.Patches(func(g state.Guard) bool { return g != state.Never }), func(patch *merge.Application) bool { return !n.isPassing(patch) })
		n.passing[in] = patches
	}
	return patches
}

func (n night) check(t routedTrip) {
	space, broken := n.World.Space, t.walkIn(n.Maps).Broken()
	brokenBefore := state.Never
	for _, leg := range t.legs {
		if len(n.passingIn(leg.In)) > 0 && n.before(broken) != broken {
			brokenBefore = n.before(broken).And(t.works)
			break
		}
	}
	for _, leg := range t.legs {
		for _, patch := range n.passingIn(leg.In) {
			// The walk's own faults are those of the morning, so they do not show a patch that goes off later in the day.
			fault, morning := brokenBefore, space.InTheMorning(patch.Guard)
			if morning != patch.Guard {
				fault = t.works
			}
			if fault == state.Never {
				continue
			}
			if fault = fault.And(morning).And(n.before(patch.Guard.Not())); t.guard.Overlaps(fault) && n.report(t, leg, patch, fault) {
				return
			}
		}
	}
}

// report gives the finding if the walk does need the patch.
func (n night) report(t routedTrip, leg gamemap.Leg, patch *merge.Application, fault state.Guard) bool {
	if fault = fault.And(t.walkIn(n.lasting).Broken()); !t.guard.Overlaps(fault) {
		return false
	}
	c := n.aboutOuting(t.outing, locationWords(t.Written))
	without := mapsWithout(n.walker, n.withoutPatch, patch, func(other *merge.Application) bool { return other == patch })
	c.Fault, c.Cause = fault.And(t.walkIn(without).Broken()), fmt.Sprint(patch.Position)
	if c = n.onKnownMap(c, leg.In); !c.Runs.Overlaps(c.Fault) {
		return false
	}
	n.Report(c.Say("the walk to %s needs a patch to %s that can be off the night before, when the game plans it", t.where(c), patch.Asset).
		WithEffect("%s stays put or strays, unless the save was loaded that morning", c.NPC).
		WithHelp("make that patch apply the night before too, or remove its condition on the day, the weather or the time").
		Also(patch.Pack, patch.Target.Text.Span(), "the patch is here%s", check.Prefixed(", when ", patch.ConditionWords())))
	return true
}
