package walk

import (
	"fmt"
	"slices"
	"strings"

	"schedlint/internal/check"
	"schedlint/internal/game"
	"schedlint/internal/model/merge"
	"schedlint/internal/model/npcs"
	"schedlint/internal/model/route"
	"schedlint/internal/model/state"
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

// A stand is an NPC on a tile, from one minute of the day up to another.
type stand struct {
	*outing
	stop     *schedule.Stop
	from, to timeline.Minute
}

func (s stand) author() *merge.Pack {
	return s.script.Author(s.script.Span(tileWords(s.stop.Written))).Pack()
}

func (s stand) isAsleep() bool {
	return s.stop.Written.Bed || strings.Contains(s.stop.Written.Animation.Text, "sleep")
}

// isGamesOwn reports whether the game's script of that key has the stop too, as where a pack copies one to change another part.
func (p *walker) isGamesOwn(s stand) bool {
	base, ok := p.World.Game.Dictionary(s.script.NPC.Asset.Name)
	return s.isBase() || ok && slices.ContainsFunc(base.Entries, func(entry game.Entry) bool {
		at := s.stop.Place
		return strings.EqualFold(entry.Key, s.script.Entry.Key) &&
			strings.Contains(entry.Value, fmt.Sprintf("%s %s %d %d ", s.stop.Written.TimeWord.Text, at.Location, at.X, at.Y))
	})
}

// stands gathers the stops by place, in the order first met. It times only those that another NPC shares.
func (p *walker) stands() (places []schedule.Place, byPlace map[schedule.Place][]stand) {
	outings := slices.DeleteFunc(slices.Clone(p.outings()), func(o *outing) bool { return o.run.Hypothetical })
	visitor, shared := map[schedule.Place]string{}, map[schedule.Place]bool{}
	for _, o := range outings {
		for _, stop := range o.stops {
			if name, seen := visitor[stop.Place]; !seen {
				visitor[stop.Place] = o.script.NPC.Name
			} else if name != o.script.NPC.Name && !shared[stop.Place] && !p.goesHome(stop.Place) {
				shared[stop.Place], places = true, append(places, stop.Place)
			}
		}
	}
	byPlace = map[schedule.Place][]stand{}
	for _, o := range outings {
		if !slices.ContainsFunc(o.stops, func(stop schedule.Stop) bool { return shared[stop.Place] }) {
			continue
		}
		stays := p.sampleDayOf(o).stays
		for i, s := range stays {
			until := timeline.At(npcs.DayEnd)
			if i+1 < len(stays) {
				until = stays[i+1].Leaves
			} else if i+1 < len(o.stops) {
				break
			}
			leg := s.Legs[len(s.Legs)-1]
			if shared[s.Place] && len(leg.In.ExitsWhere(func(exit route.Exit) bool { return exit.Tile == leg.To })) == 0 {
				byPlace[s.Place] = append(byPlace[s.Place], stand{o, s.Stop, s.Arrives, until})
			}
		}
	}
	return places, byPlace
}

// maxStandPairs bounds the pairs of stops on one tile whose days are compared.
const maxStandPairs = 10_000

// briefly is how many minutes two NPCs may share a tile, as one comes and the other goes. Under noticeably it is a note.
const briefly, noticeably = 10, 30

func (p *walker) checkSharedTiles() {
	places, byPlace := p.stands()
	for _, place := range places {
		if c, found := p.worstSharing(byPlace[place]); found {
			p.Report(c)
		}
	}
}

// worstSharing finds two NPCs on a tile together, of different authors if it can.
func (p *walker) worstSharing(stands []stand) (worst check.Claim, found bool) {
	authors := make([]*merge.Pack, len(stands))
	for i, s := range stands {
		authors[i] = s.author()
	}
	budget := maxStandPairs
	for i, s := range stands {
		for j := 0; j < len(stands) && budget > 0 && authors[i] != nil && authors[i].Checked; j++ {
			other, npc := stands[j], s.script.NPC
			from, to := max(s.from, other.from), min(s.to, other.to)
			if other.script.NPC.Name == npc.Name || to-from <= briefly {
				continue
			}
			harmless := authors[j] == authors[i] || to-from < noticeably || s.isAsleep() || other.isAsleep() || p.isGamesOwn(s) && p.isGamesOwn(other)
			if found && harmless {
				continue
			}
			budget--
			// Only a mod lets the player marry both.
			married := schedule.Condition{Kind: schedule.Married}
			together := s.guard.And(other.guard)
			if together != state.Never {
				together = together.Without(npc.Holds(married).And(other.script.NPC.Holds(married)))
			}
			if !together.Possible() {
				continue
			}
			c, theirs := p.aboutOuting(s.outing, tileWords(s.stop.Written)), p.aboutOuting(other.outing, tileWords(other.stop.Written))
			c.Runs, c.Cause = together, fmt.Sprint(s.stop.Place)
			c = c.Say("%s and %s both stand on tile %s of %s from about %s to %s", c.ScheduleName(), theirs.ScheduleName(), tileText(tileOf(s.stop.Place)), s.stop.Place.Location, from, to).
				WithEffect("%s and %s are drawn inside each other", c.NPC, theirs.NPC).WithHelp("move one of them by a tile").
				Also(authors[j], theirs.Span, "%s stands there too", theirs.NPC)
			if !harmless {
				return c, true
			}
			worst, found = c.LowerTo(diag.Note), true
		}
	}
	return worst, found
}
