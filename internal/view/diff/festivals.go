package diff

import (
	"cmp"
	"fmt"
	"maps"
	"slices"

	"schedlint/internal/base/budget"
	"schedlint/internal/model/festivals"
	"schedlint/internal/model/state"
	"schedlint/internal/result"
)

// A phase is the set-up or the main event of one festival, in one version.
type phase struct {
	festival *festivals.Festival
	main     bool
	// unsure holds where we cannot tell who stands where.
	unsure state.Guard
	spots  map[string][]festivals.Spot
}

func phasesOf(all *festivals.Festivals) map[string]*phase {
	phases := map[string]*phase{}
	for _, f := range all.All {
		for _, scene := range f.Scenes() {
			key := fmt.Sprint(f.ID, scene.Main)
			if phases[key] == nil {
				phases[key] = &phase{festival: f, main: scene.Main, spots: map[string][]festivals.Spot{}}
			}
			p := phases[key]
			p.unsure = p.unsure.Or(scene.Unsure.And(scene.Guard))
			for _, spot := range scene.Spots {
				spot.Guard = spot.Guard.And(scene.Guard)
				p.spots[spot.NPC] = append(p.spots[spot.NPC], spot)
			}
		}
	}
	return phases
}

// A move is an NPC's two spots in one phase, and the states in which they have both. A spot is nil where they have none.
type move struct {
	phase         *phase
	before, after *festivals.Spot
	guard         state.Guard
}

// festivalMoves lists, by NPC, the spots that differ.
func (c *comparison) festivalMoves() map[string][]move {
	moves, all := map[string][]move{}, maps.Clone(c.old.phases)
	maps.Copy(all, c.new.phases)
	for _, key := range slices.Sorted(maps.Keys(all)) {
		old, new := cmp.Or(c.old.phases[key], &phase{}), cmp.Or(c.new.phases[key], &phase{})
		// A token that we cannot compute may move anyone, but the spots that we do know can still be compared.
		if old.unsure.Possible() || new.unsure.Possible() {
			c.cannotComputeFestival(all[key].festival)
		}
		names := map[string][]festivals.Spot{}
		maps.Copy(names, old.spots)
		maps.Copy(names, new.spots)
		for _, name := range slices.Sorted(maps.Keys(names)) {
			for _, m := range c.movesOf(old.spots[name], new.spots[name]) {
				m.phase = all[key]
				moves[name] = append(moves[name], m)
			}
		}
	}
	return moves
}

func (c *comparison) movesOf(old, new []festivals.Spot) (moves []move) {
	c.spend((1+len(old))*len(new), budget.Decision)
	add := func(before, after *festivals.Spot, guard state.Guard) {
		if guard != state.Never {
			moves = append(moves, move{before: before, after: after, guard: guard})
		}
	}
	placed := state.Never
	for i, before := range old {
		rest := c.old.common(before.Guard)
		placed = placed.Or(rest)
		for j, after := range new {
			if before.Tile != after.Tile || before.Facing != after.Facing {
				add(&old[i], &new[j], rest.And(after.Guard))
			}
			rest = rest.Without(after.Guard)
		}
		add(&old[i], nil, rest)
	}
	for j, after := range new {
		add(nil, &new[j], after.Guard.Without(placed))
	}
	return moves
}

func (p *pair) compareSpots(moves []move, both state.Guard) {
	for _, m := range moves {
		row := result.Row{Before: spotWords(m.before), After: spotWords(m.after)}
		p.add(fmt.Sprint("festival", m.phase.festival.ID, m.phase.main, row), both.And(m.guard), entry{kind: result.FestivalDiffers, importance: movesAtFestival, finish: func(s *scene) {
			s.Before.Spot, s.After.Spot, s.Rows = m.phase.describe(m.before), m.phase.describe(m.after), []result.Row{row}
			switch {
			case m.before == nil:
				s.Summary, s.Span = "gets a spot", m.after.Span
			case m.after == nil:
				s.Summary, s.Span = "loses their spot", m.before.Span
			default:
				s.Summary, s.Span = "has another spot", cmp.Or(m.after.Span, m.before.Span)
			}
			s.Summary += fmt.Sprintf(" at the %s (%s)", m.phase.festival.Name, m.phase.name())
		}})
	}
}

func (p *phase) name() string {
	if p.main {
		return "main event"
	}
	return "set-up"
}

func (p *phase) describe(spot *festivals.Spot) *result.FestivalSpot {
	if spot == nil {
		return nil
	}
	return &result.FestivalSpot{Festival: p.festival.Name, Part: p.name(), X: spot.Tile.X, Y: spot.Tile.Y, Facing: spot.Facing}
}

func spotWords(spot *festivals.Spot) string {
	if spot == nil {
		return "no spot"
	}
	return fmt.Sprintf("tile %d %d, %s", spot.Tile.X, spot.Tile.Y, facingWords(spot.Facing))
}
