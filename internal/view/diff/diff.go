// Package diff compares what the villagers do in two versions of some mods, over all game states.
// It compares what happens and never the text, so a change that moves or renames things is no difference.
package diff

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"schedlint/internal/base/budget"
	"schedlint/internal/format/source"
	"schedlint/internal/model/state"
	"schedlint/internal/result"
	"schedlint/internal/result/diag"
	"schedlint/schedule"
)

// importance orders differences, the most important first.
type importance int

const (
	losesDay importance = iota
	breaks
	removesNPC
	addsNPC
	movesHome
	changesDay
	movesAtFestival
	changesLine
	shiftsTime
)

// An entry is a difference whose states are still being gathered.
type entry struct {
	kind       result.DifferenceKind
	importance importance
	guard      state.Guard
	// finish adds what depends on the state shown, once the days before and after are filled in.
	finish func(*scene)
}

// A comparison has its guards in the new version's space.
type comparison struct {
	old, new   *Version
	space      *state.Space
	translator *state.Translator
	uncompared []diag.Unverified
}

// A pair is one villager in both versions.
type pair struct {
	*comparison
	name             string
	before, after    *villager
	oldWays, newWays []*way
	// inOld and inNew hold where the villager is in the game.
	inOld, inNew state.Guard
	entries      []*entry
	byIdentity   map[string]*entry
}

// Compare gives the differences, each NPC's together and the most important first, and what it could not compare.
func Compare(old, new *Version) ([]result.Difference, []diag.Unverified) {
	c := &comparison{old: old, new: new, space: new.cast.World.Space}
	c.translator = state.NewTranslator(old.cast.World.Space, c.space, matchDraws(old.cast.World, new.cast.World))
	old.common = c.translator.Guard

	moves := c.festivalMoves()
	for _, name := range slices.Sorted(maps.Keys(moves)) {
		new.villager(name)
	}
	names := maps.Clone(old.villagers)
	maps.Copy(names, new.villagers)
	var ranked [][]rankedDifference
	for _, key := range slices.Sorted(maps.Keys(names)) {
		if differences := c.pair(names[key].Name).compare(moves[names[key].Name]); len(differences) > 0 {
			ranked = append(ranked, differences)
		}
	}
	slices.SortStableFunc(ranked, func(a, b []rankedDifference) int { return a[0].compare(b[0]) })
	var differences []result.Difference
	for _, d := range slices.Concat(ranked...) {
		differences = append(differences, d.Difference)
	}
	c.listUncomparedPatches()
	return differences, c.uncompared
}

func (c *comparison) pair(name string) *pair {
	p := &pair{comparison: c, name: name, before: c.old.villager(name), after: c.new.villager(name), byIdentity: map[string]*entry{}}
	p.inOld, p.inNew = c.old.common(p.before.Unlocked()), p.after.Unlocked()
	if p.before.Character == nil && p.after.Character == nil {
		p.inOld, p.inNew = state.Always, state.Always // another mod's NPC
	}
	p.oldWays, p.newWays = c.old.waysOf(p.before, p.after), c.new.waysOf(p.after, p.before)
	return p
}

// waysOf gives a villager's ways over the common variables.
func (v *Version) waysOf(own, other *villager) []*way {
	loadedElsewhere := v.supplied.HasAsset(own.Asset.Name) || own.Character == nil && other.Asset.Exists == state.Never
	if own.Asset.Exists == state.Never && !loadedElsewhere {
		return []*way{withoutScript(schedule.NoSchedule, state.Always)}
	}
	ways := make([]*way, len(own.ways))
	for i, w := range own.ways {
		ways[i] = new(*w)
		ways[i].guard = v.common(w.guard)
	}
	return ways
}

func (p *pair) compare(moves []move) []rankedDifference {
	p.add("added", p.inNew.Without(p.inOld), entry{kind: result.NPCAdded, importance: addsNPC, finish: (*scene).showPresence})
	p.add("removed", p.inOld.Without(p.inNew), entry{kind: result.NPCRemoved, importance: removesNPC, finish: (*scene).showPresence})
	both := p.inOld.And(p.inNew)
	p.compareHomes(both)
	p.compareDays(both)
	p.compareBaseLines(both)
	p.compareSpots(moves, both)
	p.listUncomparedDays(both)

	differences := make([]rankedDifference, len(p.entries))
	for i, e := range p.entries {
		differences[i] = p.describe(e)
	}
	slices.SortStableFunc(differences, rankedDifference.compare)
	return differences
}

// add gives more states to the entry of an identity, and reports whether it did.
func (p *pair) add(identity string, guard state.Guard, e entry) bool {
	if guard == state.Never || !guard.Possible() {
		return false
	}
	known := p.byIdentity[identity]
	if known != nil {
		guard = guard.Or(known.guard)
	}
	if guard.TooComplex() {
		p.tooManyWays()
		return false
	}
	if known == nil {
		p.spend(4, budget.Finding) // it is shown with two whole days
		known = &e
		p.byIdentity[identity], p.entries = known, append(p.entries, known)
	}
	known.guard = guard
	return true
}

func (c *comparison) spend(count int, cost budget.Units) {
	c.new.cast.World.Budget.Spend(count, cost, source.Span{})
}

func (p *pair) compareHomes(both state.Guard) {
	for _, before := range p.before.Homes {
		for _, after := range p.after.Homes {
			p.spend(1, budget.Decision)
			if before.Place == after.Place {
				continue
			}
			identity := strings.Join([]string{"home", placeWords(before.Place), placeWords(after.Place)}, "\n")
			p.add(identity, both.And(p.old.common(before.Guard)).And(after.Guard), entry{kind: result.HomeDiffers, importance: movesHome, finish: func(s *scene) {
				s.Summary, s.Span = "has another home", cmp.Or(after.Record.Last().Key, before.Record.Last().Key)
				s.Rows = []result.Row{{Before: placeWords(before.Place), After: placeWords(after.Place)}}
			}})
		}
	}
}

// compareDays visits each pair of an old and a new way that can meet in one state.
func (p *pair) compareDays(both state.Guard) {
	twins := map[string]*way{}
	for _, after := range p.newWays {
		twins[after.identity] = after
	}
	for _, before := range p.oldWays {
		rest := before.guard.And(both)
		// Nearly every way has a twin in the same states, which spares the search.
		if twin := twins[before.identity]; twin != nil {
			p.compareWays(before, twin, rest.And(twin.guard))
			rest = rest.Without(twin.guard)
		}
		for _, after := range p.newWays {
			if rest == state.Never {
				break
			}
			p.spend(1, budget.Decision)
			p.compareWays(before, after, rest.And(after.guard))
			rest = rest.Without(after.guard)
		}
	}
}

func (p *pair) compareWays(before, after *way, guard state.Guard) {
	if guard.TooComplex() {
		p.tooManyWays()
		return
	}
	if !guard.Possible() {
		return
	}
	if before.behaviour == after.behaviour {
		p.compareWalks(before, after, guard)
		p.compareAnimations(after, guard)
	} else if from, to, moved := movedBed(before, after); moved {
		p.add(fmt.Sprint("bed", from, to), guard, entry{kind: result.DayDiffers, importance: changesDay, finish: func(s *scene) {
			s.showDays()
			s.Summary = "goes to bed at " + placeWords(to)
		}})
	} else {
		p.add("day\n"+before.shown()+"\n\n"+after.shown(), guard, entry{kind: result.DayDiffers, importance: changesDay, finish: (*scene).showDays})
	}
	p.compareLines(before, after, guard)
}

// movedBed reports whether two days differ only in where "bed" leads. One edit does that to every day that ends so.
func movedBed(before, after *way) (from, to schedule.Place, moved bool) {
	if before.run == nil || after.run == nil || len(before.stops()) != len(after.stops()) {
		return from, to, false
	}
	day := before.run.Day
	day.Stops = slices.Clone(day.Stops)
	for i, stop := range after.stops() {
		if stop.Written.Bed && day.Stops[i].Written.Bed {
			from, to, day.Stops[i].Place = day.Stops[i].Place, stop.Place, stop.Place
		}
	}
	return from, to, from != to && behaviourOf(before.run, &day) == after.behaviour
}

// A rankedDifference also has what decides its place.
type rankedDifference struct {
	result.Difference
	importance importance
	// dates is on how many days of the year it can show, and distance how far that is from a new game.
	dates, distance int
}

func (d rankedDifference) compare(other rankedDifference) int {
	return cmp.Or(cmp.Compare(d.importance, other.importance), cmp.Compare(other.dates, d.dates), cmp.Compare(d.distance, other.distance))
}

func (p *pair) describe(e *entry) rankedDifference {
	witness := p.space.Witness(e.guard)
	s := p.sceneAt(witness.Values)
	s.NPC, s.Kind, s.When, s.Witness = p.name, e.kind, witness.Words, p.translator.Settings(witness)
	e.finish(s)
	ranked := rankedDifference{Difference: s.Difference, importance: e.importance}
	if s.Harmful && e.kind == result.DayDiffers && fails(s.After.Day.Outcome) {
		ranked.importance = losesDay
	} else if s.Harmful {
		ranked.importance = breaks
	}
	_, ranked.distance = p.space.Nearest(e.guard)
	for season := range p.space.Season.Values {
		inSeason := e.guard.And(p.space.Season.At(season))
		for day := range p.space.Day.Values {
			if inSeason.And(p.space.Day.At(day)) != state.Never {
				ranked.dates++
			}
		}
	}
	return ranked
}
