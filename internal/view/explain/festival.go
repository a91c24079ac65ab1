package explain

import (
	"fmt"

	"schedlint/internal/format/source"
	"schedlint/internal/model/festivals"
	"schedlint/internal/model/gamemap"
	"schedlint/internal/model/state"
	"schedlint/internal/report"
)

// Festival is where the NPC stands at the day's festival.
type Festival struct {
	ID, Name string
	// Phases is empty where the festival's script or map is not known.
	Phases []Phase
}

// Phase is one part of a festival, for which everyone is placed anew.
type Phase struct {
	Layer, Map string
	Main       bool
	// Spot is nil if the NPC is not placed.
	Spot *Spot
	// Complete is false where a patch that cannot be worked out may place or move the NPC.
	Complete bool
}

// Spot is an NPC's tile in a phase.
type Spot struct {
	X, Y, Facing  int
	Walks, OffMap bool
	// Pack and Span give the tile. They are zero for the game's own.
	Pack string
	Span source.Span
	// With lists the others on that tile.
	With []string
}

func (e *explainer) placeAtFestival(maps *gamemap.Maps) {
	today := festivals.New(e.npc.Cast, maps).Today(holds)
	if today == nil {
		return
	}
	e.day.Festival = &Festival{ID: today.ID, Name: today.Name}
	for _, lineup := range today.In(holds) {
		phase := Phase{Layer: lineup.Layer, Map: lineup.Map, Main: lineup.Main, Complete: lineup.Complete}
		if own, placed := lineup.Spot(e.npc.Name); placed {
			phase.Spot = &Spot{
				X: own.Tile.X, Y: own.Tile.Y, Facing: own.Facing, Span: own.Span,
				Walks: holds(own.Walks), OffMap: !holds(lineup.Location.Inside(own.Tile).Or(lineup.Elsewhere)),
			}
			if pack := own.Pack(); pack != nil {
				phase.Spot.Pack = pack.ID
			}
			for _, other := range lineup.Spots {
				if other.Tile == own.Tile && other.NPC != own.NPC {
					phase.Spot.With = append(phase.Spot.With, other.NPC)
				}
			}
		}
		e.day.Festival.Phases = append(e.day.Festival.Phases, phase)
	}
}

func (d *Day) writeFestival(p *page) {
	if d.Festival == nil {
		if d.State.Festival != "" {
			p.line("Today is the %s, which can suspend any schedule.", d.State.Festival)
		}
		return
	}
	p.heading("Today's festival: %s. If the player goes, it takes the place of the rest of the schedule.", d.Festival.Name)
	if len(d.Festival.Phases) == 0 {
		p.line("  Its script or its map is not known, so the spots are not.")
	}
	for _, phase := range d.Festival.Phases {
		p.line("  %s, on %s: %s", phase.Layer, phase.Map, phase.words(d.NPC))
		if phase.Spot != nil && !phase.Spot.Span.IsZero() {
			p.line("    set by %s at %s", phase.Spot.Pack, report.Place(phase.Spot.Span))
		}
	}
}

func (p Phase) words(npc string) string {
	words := npc + " is not there"
	if s := p.Spot; s != nil {
		words = fmt.Sprintf("%s stands at %d %d, facing %s", npc, s.X, s.Y, festivals.Facings[s.Facing])
		if s.OffMap {
			words += ", off the map"
		}
		if len(s.With) > 0 {
			words += ", on the same tile as " + state.List(s.With, "and")
		}
		if s.Walks {
			words += ", and may walk off"
		}
	}
	if !p.Complete {
		words += " (unless a patch that cannot be worked out changes that)"
	}
	return words
}

type jsonFestival struct {
	ID     string      `json:"id"`
	Name   string      `json:"name"`
	Phases []jsonPhase `json:"phases"`
}

type jsonPhase struct {
	Phase    string    `json:"phase"`
	Main     bool      `json:"main"`
	Map      string    `json:"map"`
	Spot     *jsonSpot `json:"spot"`
	Complete bool      `json:"complete"`
}

type jsonSpot struct {
	X      int      `json:"x"`
	Y      int      `json:"y"`
	Facing int      `json:"facing"`
	Walks  bool     `json:"walks"`
	OffMap bool     `json:"offMap"`
	With   []string `json:"with"`
	Pack   string   `json:"pack,omitempty"`
	jsonSpan
}

func festivalJSON(f *Festival) *jsonFestival {
	if f == nil {
		return nil
	}
	return &jsonFestival{f.ID, f.Name, report.Each(f.Phases, func(p Phase) jsonPhase {
		out := jsonPhase{Phase: p.Layer, Main: p.Main, Map: p.Map, Complete: p.Complete}
		if s := p.Spot; s != nil {
			out.Spot = &jsonSpot{s.X, s.Y, s.Facing, s.Walks, s.OffMap, append([]string{}, s.With...), s.Pack, spanJSON(s.Span)}
		}
		return out
	})}
}
