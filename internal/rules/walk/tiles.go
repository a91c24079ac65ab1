package walk

import (
	"fmt"
	"slices"

	"schedlint/internal/check"
	"schedlint/internal/model/route"
	"schedlint/internal/model/timeline"
	"schedlint/internal/result/diag"
	"schedlint/schedule"
)

// goesHome reports whether a place is a spouse's way back to the farm.
func (p *walker) goesHome(place schedule.Place) bool {
	gate := farmGate
	if p.Cast.Version == schedule.V15 {
		gate = oldFarmGate
	}
	return place.Location == "BusStop" && place.X <= gate
}

func (p *walker) checkExits() {
	for _, o := range p.usersOutings() {
		stays := p.sampleDayOf(o).stays
		for i, s := range stays {
			leg := s.Legs[len(s.Legs)-1]
			if p.goesHome(s.Place) {
				continue
			}
			exits := leg.In.ExitsWhere(func(exit route.Exit) bool { return exit.Tile == leg.To })
			if len(exits) == 0 && leg.To.In(leg.Layout.Bounds()) {
				continue
			}
			c := p.aboutOuting(o, tileWords(s.Written))
			c.Cause = fmt.Sprint(c.NPC, s.Place)
			goal := fmt.Sprintf("%s is on tile %s of %s", check.StopName(s.Written, c), tileText(leg.To), leg.In.Name)
			if len(exits) == 0 {
				p.reportTimed(c.LowerTo(diag.Note).Say("%s, one step off the map", goal).
					WithEffect("%s stands out of sight", c.NPC).WithHelp("if that is not meant, choose a tile on the map"), o, s)
			}
			// A next walk that leaves by this very exit loses nothing.
			if i+1 == len(stays) || stays[i+1].Legs[0].To == leg.To {
				continue
			}
			for _, exit := range exits {
				through := c.Say("%s, which is an exit to %s", goal, exit.Target).
					WithEffect("%s is taken to %s, and the next walk starts from the wrong place", c.NPC, exit.Target).WithHelp("choose a tile beside the exit")
				// That is how authors send an NPC away for the night, to a room out of sight.
				if o.stops[len(o.stops)-1].Place.Location == exit.Target && !slices.ContainsFunc(stays[i+1:], func(later timeline.Stop) bool { return isShown(later.Stop) }) {
					through = through.LowerTo(diag.Note).WithEffect("%s gets to %s early, where the day ends anyway", c.NPC, exit.Target).
						WithHelp("if that is not meant, choose a tile beside the exit")
				}
				through.Fault = exit.Guard
				p.reportTimed(through, o, s)
			}
		}
	}
}

func (p *walker) checkWater() {
	for _, o := range p.usersOutings() {
		for _, s := range p.sampleDayOf(o).stays {
			for _, leg := range s.Legs {
				if len(leg.Water) == 0 {
					continue
				}
				c := p.aboutOuting(o, tileWords(s.Written))
				c.Cause = fmt.Sprint(leg.In.Name, leg.Water[0])
				p.reportTimed(c.Say("the walk to %s crosses tile %s of %s, which is water or otherwise impassable", check.StopName(s.Written, c), tileText(leg.Water[0]), leg.In.Name).
					WithEffect("%s is stuck there for the rest of the day", c.NPC).
					WithHelp("move the stop, or give that Back tile the property NoPath so that paths go round it"), o, s)
			}
		}
	}
}
