package editor

import (
	"cmp"
	"fmt"
	"image"
	"slices"
	"strings"

	"schedlint/internal/format/tilemap"
	"schedlint/internal/model/gamemap"
	"schedlint/internal/model/merge"
	"schedlint/internal/model/npcs"
	"schedlint/internal/model/state"
	"schedlint/internal/model/timeline"
	"schedlint/schedule"
)

func (m *Model) stopCard(stop writtenStop) Card {
	script := stop.script
	card := Card{Title: fmt.Sprintf("The %s stop of %s's %s schedule", stop.TimeWord.Text, script.NPC.Name, quote(script.Entry.Key))}
	switch d := m.dayOf(stop); {
	case script.IsFragment:
		card.add("Walk", "not known, because the rest of this script is not at hand")
		m.addWrittenAct(&card, stop)
	case d == nil:
		card.add("Walk", "not known, because no day was found that gets to this stop")
		m.addWrittenAct(&card, stop)
	default:
		m.addDay(&card, d, stop)
	}
	whole := script.Span(stop.At)
	for _, item := range m.result.Unverified {
		if row := (Row{"Not checked", item.Reason}); !whole.IsZero() && whole.Contains(item.Span) && !slices.Contains(card.Rows, row) {
			card.Rows = append(card.Rows, row)
		}
	}
	return card
}

func (m *Model) addDay(card *Card, d *day, stop writtenStop) {
	witness := m.world.Space.Witness(d.run.Guard)
	switch timed := m.timed(d, stop); {
	case timed != nil:
		card.add("Walk", walkWords(timed))
		card.add("Time", timeWords(timed))
		card.add("Tile", m.tileWords(timed.Stop, timed.Legs, witness.Values))
		card.add("Also there", m.neighbours(d.run, stop, timed.Place))
		m.addAct(card, d.timeline.Act(timed.Stop), timed.Animation)
	case stop.Time == 0 && d.run.Day.Start != nil:
		card.add("Walk", "none: the day starts here")
		card.add("Tile", m.tileWords(d.run.Day.Start, nil, witness.Values))
	default:
		card.add("Walk", "none, because the game cannot plan this day")
		m.addWrittenAct(card, stop)
	}
	if d.run.Hypothetical {
		card.add("Day shown", "none that comes now, because no day uses this script")
	} else {
		card.add("Day shown", witness.Words)
	}
}

func walkWords(stop *timeline.Stop) string {
	var route []string
	for _, leg := range stop.Legs {
		route = append(route, leg.In.Name)
	}
	switch stop.Walk.Outcome {
	case schedule.WalkOK:
		if stop.From == stop.Place {
			return "none, already there"
		}
		return fmt.Sprintf("%s, %s from %s", strings.Join(route, " → "), count(stop.Walk.Steps, "tile"), placeWords(stop.From))
	case schedule.WalkUnknown:
		return "not known, because a map or the starting place is not at hand"
	}
	return "the maps at hand have no way here from " + placeWords(stop.From)
}

func placeWords(place schedule.Place) string {
	return fmt.Sprintf("%s %d %d", place.Location, place.X, place.Y)
}

func count(number int, thing string) string {
	if number != 1 {
		thing += "s"
	}
	return fmt.Sprintf("%d %s", number, thing)
}

func timeWords(stop *timeline.Stop) string {
	switch {
	case !stop.Fires:
		return "the game's clock never starts this stop"
	case stop.Leaves == 0:
		return ""
	}
	words := "sets off at " + stop.Leaves.String()
	if late := stop.Leaves.Since(stop.Due()); late > 0 {
		words += fmt.Sprintf(" (%d minutes late, after the walk before)", late)
	}
	if stop.Arrives != 0 {
		words += ", arrives at about " + stop.Arrives.String()
	}
	return words
}

// facings are in the order of the game's numbers.
var facings = []string{"up", "right", "down", "left"}

var grounds = map[tilemap.Terrain]string{tilemap.Stone: "stone", tilemap.Wood: "wood", tilemap.Dirt: "dirt", tilemap.Grass: "grass"}

func (m *Model) tileWords(stop *schedule.Stop, legs []gamemap.PlannedLeg, values state.Assignment) string {
	if stop.PlaceUnknown {
		return ""
	}
	words := placeWords(stop.Place)
	location := m.maps.Location(stop.Place.Location)
	if len(legs) > 0 && stop.Walk.Outcome == schedule.WalkOK {
		location = legs[len(legs)-1].In // it may be a stand-in, such as the larger trailer
	}
	if what := terrainWords(location, image.Pt(stop.Place.X, stop.Place.Y), stop.Walk, values); what != "" {
		words += " is " + what
	}
	if 0 <= stop.Facing && stop.Facing < len(facings) {
		words += "; facing " + facings[stop.Facing]
	}
	return words
}

func terrainWords(location *gamemap.Location, tile image.Point, walk schedule.Walk, values state.Assignment) string {
	if location == nil {
		return ""
	}
	layout := location.LayoutIn(values.Meets)
	if layout == nil {
		return ""
	}
	grid := layout.Grid(values.Meets)
	for _, exit := range layout.Exits() {
		if exit.Tile == tile && values.Meets(exit.Guard) {
			return "the way to " + exit.Target
		}
	}
	switch terrain := grid.At(tile); {
	case !tile.In(grid.Bounds()):
		return fmt.Sprintf("off the map, which has %d by %d tiles", grid.Bounds().Dx(), grid.Bounds().Dy())
	case terrain&tilemap.Wall != 0 && walk.Outcome == schedule.WalkOK:
		return "solid, like a seat or a bed, but the walk can end on it"
	case terrain&tilemap.Wall != 0:
		return "blocked"
	case terrain&tilemap.Water != 0:
		return "water"
	case terrain&tilemap.Planted != 0:
		return "under a tree or bush"
	default:
		return "open " + cmp.Or(grounds[terrain&tilemap.GroundMask], "ground")
	}
}

// A stay is the time from when one stop is due until the next one is.
type stay struct {
	run         *npcs.Run
	from, until int
}

func stayAt(run *npcs.Run, stop *schedule.Stop) stay {
	s := stay{run, stop.Time, npcs.DayEnd}
	for i := range run.Day.Stops {
		if next := &run.Day.Stops[i]; next.Fires && next.Time > s.from {
			s.until = min(s.until, next.Time)
		}
	}
	return s
}

// neighbours names the other NPCs who go to a tile on a day when the stop runs, with their hours.
func (m *Model) neighbours(run *npcs.Run, stop writtenStop, place schedule.Place) string {
	const mostNamed, mostTried = 5, 40
	own := stayAt(run, &run.Day.Stops[slices.IndexFunc(run.Day.Stops, func(s schedule.Stop) bool { return s.Written == stop.WrittenStop })])
	days := stop.script.StopRuns(stop.WrittenStop)
	var named []string
	for _, npc := range m.npcs {
		if npc.Name == run.NPC.Name || len(named) == mostNamed {
			continue
		}
		stays := staysAt(npc, place, own)
		if i := slices.IndexFunc(stays[:min(len(stays), mostTried)], func(s stay) bool { return s.run.Guard.Overlaps(days) }); i >= 0 {
			named = append(named, fmt.Sprintf("%s from %d to %d (%s)", npc.Name, stays[i].from, stays[i].until, quote(stays[i].run.Last().Entry.Key)))
		}
	}
	return strings.Join(named, "; ")
}

// staysAt lists an NPC's stays on a tile, first those at the same hours as another's.
func staysAt(npc *npcs.NPC, place schedule.Place, other stay) []stay {
	var together, apart []stay
	for _, run := range npc.Runs {
		for i := range run.Day.Stops {
			if stop := &run.Day.Stops[i]; stop.Place != place || !stop.Fires || run.Hypothetical {
				continue
			} else if s := stayAt(run, stop); s.from < other.until && other.from < s.until {
				together = append(together, s)
			} else {
				apart = append(apart, s)
			}
		}
	}
	return append(together, apart...)
}

func (m *Model) addAct(card *Card, act timeline.Act, animation string) {
	if act.Animation != nil {
		animation += " (" + shorten(act.Animation.Variant.Text.Value) + ")"
	}
	card.add("Animation", animation)
	line := act.Line
	if line == nil {
		return
	}
	switch line.Outcome {
	case timeline.Said:
		card.add("Says", quote(shorten(line.Text)))
	case timeline.Silent:
		card.add("Says", "nothing")
	case timeline.BaseText:
		card.add("Says", line.Reference+", one of the game's own lines")
	case timeline.OnlyForSpouse:
		card.add("Says to a spouse", cmp.Or(m.lineText(line.Reference), line.Reference))
	default:
		card.add("Says", line.Reference+", which has no text on the day shown")
	}
}

// addWrittenAct is addAct for a stop that belongs to no day.
func (m *Model) addWrittenAct(card *Card, stop writtenStop) {
	card.add("Animation", stop.Animation.Text)
	card.add("Says", m.lineText(stop.Dialogue.Text))
}

func (m *Model) lineText(reference string) string {
	if line, ok := lineName(reference); ok && !merge.IsPackFile(line.asset) {
		if text := m.valueOf(m.world.Asset(line.asset).Entry(line.key)); text != "" {
			return quote(text)
		}
	}
	return ""
}
