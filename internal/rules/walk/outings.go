package walk

import (
	"image"
	"slices"

	"schedlint/contentpatcher"
	"schedlint/internal/base/budget"
	"schedlint/internal/check"
	"schedlint/internal/model/gamemap"
	"schedlint/internal/model/merge"
	"schedlint/internal/model/npcs"
	"schedlint/internal/model/refused"
	"schedlint/internal/model/state"
	"schedlint/internal/model/usage"
	"schedlint/schedule"
)

// A walker is a check under way, with what the walk rules share.
type walker struct {
	*check.Pass
	routedTrips  []routedTrip
	grounds      map[locationTile]ground
	exitsAt      map[locationTile][]gamemap.Exit
	allOutings   []*outing
	withoutPack  map[*merge.Pack]*gamemap.Maps
	withoutPatch map[*merge.Application]*gamemap.Maps
	withoutPacks map[string]*gamemap.Maps
	// blamedPacks and blamedPatches have broken a walk so far.
	blamedPacks   []*merge.Pack
	blamedPatches map[*merge.Application]bool
	named         map[*refused.Patch][]string
	doubted       map[*gamemap.Doubt]state.Guard
	blameWork     *budget.Allowance
	told          map[toldMod]bool
}

func newWalker(p *check.Pass) *walker {
	return &walker{
		grounds: map[locationTile]ground{}, exitsAt: map[locationTile][]gamemap.Exit{},
		Pass: p, told: map[toldMod]bool{},
		withoutPacks: map[string]*gamemap.Maps{}, blamedPatches: map[*merge.Application]bool{}, blameWork: p.World.Budget.Allowance(2),
		named:       map[*refused.Patch][]string{},
		doubted:     map[*gamemap.Doubt]state.Guard{},
		withoutPack: map[*merge.Pack]*gamemap.Maps{}, withoutPatch: map[*merge.Application]*gamemap.Maps{},
	}
}

// walking makes the Run of a walk rule.
func walking(run func(*walker)) func(*check.Pass) {
	return func(p *check.Pass) { run(check.Shared(p, newWalker)) }
}

// toldMod is an absent mod on whose account one of a pack's walks is already listed as unverified.
type toldMod struct {
	pack   *contentpatcher.Mod
	absent string
}

// An outing is one script's stops with their places worked out, and the states in which a day goes that way.
type outing struct {
	script *npcs.Script
	guard  state.Guard
	// run is one of those days.
	run   *npcs.Run
	stops []schedule.Stop
	// failed holds, for each stop, the states in which its walk is not made.
	failed []state.Guard
	// sample is the one of the states that is nearest to a new game.
	sample state.Assignment
	// day is the day in that state. It is made when first needed.
	day *sampleDay
}

// outings lists the days of the NPCs whom packs write for, and of the game's own where their scripts are at hand.
func (p *walker) outings() []*outing {
	if p.allOutings != nil {
		return p.allOutings
	}
	found := slices.Clone(p.Used.NPCs)
	for _, name := range p.Cast.ScheduleNames() {
		if p.Cast.HasBaseText(name) && !slices.Contains(found, p.Cast.NPC(name)) {
			found = append(found, p.Cast.NPC(name))
		}
	}
	p.allOutings = []*outing{}
	for _, npc := range p.withTileMates(found) {
		byScript := map[*npcs.Script][]*outing{}
		for _, run := range npc.Runs {
			script, stops := run.Last(), run.Day.Stops
			if run.Day.Outcome != schedule.OK || len(stops) == 0 || !usage.AnswersFor(run, script) {
				continue
			}
			if i := slices.IndexFunc(byScript[script], func(o *outing) bool { return slices.EqualFunc(o.stops, stops, sameWalk) }); i >= 0 {
				byScript[script][i].guard = byScript[script][i].guard.Or(run.Guard)
				continue
			}
			o := &outing{script: script, guard: run.Guard, run: run, stops: stops, failed: make([]state.Guard, len(stops))}
			byScript[script], p.allOutings = append(byScript[script], o), append(p.allOutings, o)
		}
	}
	for _, o := range p.allOutings {
		o.sample = p.World.Space.Sample(o.guard)
	}
	return p.allOutings
}

// withTileMates keeps the NPCs in focus, and those who may share a tile with them.
func (p *walker) withTileMates(all []*npcs.NPC) []*npcs.NPC {
	if p.Focus == nil {
		return all
	}
	places := map[schedule.Place]bool{}
	for _, npc := range p.Focus.Among(all) {
		for _, run := range npc.Runs {
			for _, stop := range run.Day.Stops {
				places[stop.Place] = !p.goesHome(stop.Place)
			}
		}
	}
	return slices.DeleteFunc(all, func(npc *npcs.NPC) bool {
		return !p.Focus.Has(npc.Name) && !slices.ContainsFunc(npc.Runs, func(run *npcs.Run) bool {
			return slices.ContainsFunc(run.Day.Stops, func(stop schedule.Stop) bool { return places[stop.Place] })
		})
	})
}

func sameWalk(a, b schedule.Stop) bool {
	return a.Written == b.Written && a.From == b.From && a.Place == b.Place
}

// isBase reports whether the game alone wrote the script.
func (o *outing) isBase() bool { return o.script.Variant.Last().By == nil }

// aboutOuting starts a claim about a stretch of the outing's script.
func (p *walker) aboutOuting(o *outing, at schedule.Range) check.Claim {
	c := p.About(o.script, at)
	c.Runs = o.guard
	return c
}

// tileWords is a stop's x and y, or the word bed.
func tileWords(stop *schedule.WrittenStop) schedule.Range {
	if stop.Bed {
		return stop.Location.At
	}
	return schedule.Range{Start: stop.XWord.At.Start, End: stop.YWord.At.End}
}

// locationWords is a stop's location, or its tile if it names none.
func locationWords(stop *schedule.WrittenStop) schedule.Range {
	if stop.Location.Text == "" {
		return tileWords(stop)
	}
	return stop.Location.At
}

func tileOf(place schedule.Place) image.Point { return image.Pt(place.X, place.Y) }
