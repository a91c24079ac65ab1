package walk

import (
	"fmt"
	"slices"
	"strings"

	"schedlint/internal/base/budget"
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
	if s.isBase() || !s.script.NPC.Asset.InBase {
		return s.isBase()
	}
	base, ok := p.World.Game.Dictionary(s.script.NPC.Asset.Name)
	return ok && slices.ContainsFunc(base.Entries, func(entry game.Entry) bool {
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

// briefly is how many minutes two NPCs may share a tile, as one comes and the other goes. Under noticeably it is a note.
const briefly, noticeably = 10, 30

// maxStandPairs bounds the pairs of stops on one tile whose conditions are compared.
const maxStandPairs = 10_000

func (p *walker) checkSharedTiles() {
	places, byPlace := p.stands()
	work := p.World.Budget.Allowance(16)
	for _, place := range places {
		if c, found := p.worstSharing(byPlace[place], work); found {
			p.Report(c)
		}
	}
}

// A sharer is a stand, with all that lets most pairs be told apart without comparing their conditions.
type sharer struct {
	stand
	pack                               *merge.Pack
	dates                              state.Dates
	asleep, gamesOwn, married, inFocus bool
}

var married = schedule.Condition{Kind: schedule.Married}

func (p *walker) sharerOf(s stand) sharer {
	return sharer{
		s, s.author(), p.World.Space.DatesOf(s.guard), s.isAsleep(), p.isGamesOwn(s), s.guard.Implies(s.script.NPC.Holds(married)),
		p.Focus.Has(s.script.NPC.Name),
	}
}

// worstSharing finds two NPCs on a tile together, of different authors if it can.
func (p *walker) worstSharing(stands []stand, work *budget.Allowance) (worst check.Claim, found bool) {
	sharers := make([]sharer, len(stands))
	for i, s := range stands {
		sharers[i] = p.sharerOf(s)
	}
	compared := 0
	for i := range sharers {
		s := &sharers[i]
		if s.pack == nil || !s.pack.Checked {
			continue
		}
		if work.Spend(len(sharers), budget.Step); work.Spent() || compared > maxStandPairs {
			c := p.aboutOuting(s.outing, tileWords(s.stop.Written))
			p.Unverified(c, diag.PastLimit, s.stop.Place.Location, "too many stops are on the tile of "+check.StopName(s.stop.Written, c)+" to compare them all", check.FewerModsRemedy)
			continue
		}
		for j := range sharers {
			other := &sharers[j]
			from, to := max(s.from, other.from), min(s.to, other.to)
			// Only a mod lets the player marry both.
			if to-from <= briefly || s.married && other.married || !s.dates.Meet(other.dates) || !s.inFocus && !other.inFocus {
				continue
			}
			harmless := other.pack == s.pack || to-from < noticeably || s.asleep || other.asleep || s.gamesOwn && other.gamesOwn
			if found && harmless || other.script.NPC.Name == s.script.NPC.Name {
				continue
			}
			compared++
			work.Spend(4, budget.Question)
			together := s.guard.And(other.guard)
			if together != state.Never {
				together = together.Without(s.script.NPC.Holds(married).And(other.script.NPC.Holds(married)))
			}
			if !together.Possible() {
				continue
			}
			c, theirs := p.aboutOuting(s.outing, tileWords(s.stop.Written)), p.aboutOuting(other.outing, tileWords(other.stop.Written))
			c.Runs, c.Cause = together, fmt.Sprint(s.stop.Place)
			c = c.Say("%s and %s both stand on tile %s of %s from about %s to %s", c.ScheduleName(), theirs.ScheduleName(), tileText(tileOf(s.stop.Place)), s.stop.Place.Location, from, to).
				WithEffect("%s and %s are drawn inside each other", c.NPC, theirs.NPC).WithHelp("move one of them by a tile").
				AlsoAbout(theirs, theirs.NPC+" stands there too")
			if !harmless {
				return c, true
			}
			worst, found = c.LowerTo(diag.Note), true
		}
	}
	return worst, found
}
