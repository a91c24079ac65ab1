package calendar

import (
	"fmt"
	"image"
	"slices"

	"schedlint/internal/format/tilemap"
	"schedlint/internal/model/gamemap"
	"schedlint/internal/model/route"
	"schedlint/internal/model/state"
	"schedlint/internal/result"
)

// drawings makes each distinct drawing and leg once, for all NPCs.
type drawings struct {
	entrances map[string][]image.Point
	features  map[*gamemap.Layout]gamemap.Features
	byMap     map[mapToDraw]*memo[*result.Drawing]
	distinct  map[string]*result.Drawing
	legs      map[result.Leg]*result.Leg
}

// A mapToDraw is one layout of a location. What cannot be reached from its entrances is cut off.
type mapToDraw struct {
	layout   *gamemap.Layout
	location string
	// With ownEntrances set, the two ends are the only entrances.
	ownEntrances bool
	ends         [2]image.Point
}

func newDrawings(entrances map[string][]image.Point) *drawings {
	return &drawings{
		entrances: entrances, features: map[*gamemap.Layout]gamemap.Features{}, byMap: map[mapToDraw]*memo[*result.Drawing]{},
		distinct: map[string]*result.Drawing{}, legs: map[result.Leg]*result.Leg{},
	}
}

func (d *drawings) of(m mapToDraw, answer holds) *result.Drawing {
	if d.byMap[m] == nil {
		d.byMap[m] = &memo[*result.Drawing]{}
	}
	return d.byMap[m].get(answer, everyQuestion, func(answer holds) *result.Drawing {
		entrances := d.entrances[m.location]
		if m.ownEntrances {
			entrances = m.ends[:]
		}
		if _, known := d.features[m.layout]; !known {
			d.features[m.layout] = m.layout.Features()
		}
		drawing := m.draw(entrances, d.features[m.layout], answer)
		return intern(d.distinct, fmt.Sprint(drawing), drawing)
	})
}

func (d *drawings) leg(planned gamemap.PlannedLeg, answer holds) *result.Leg {
	leg := result.Leg{From: planned.From, To: planned.To, Moves: moves(planned.Path), Blocked: planned.Path == nil}
	m := mapToDraw{layout: planned.Layout, location: planned.In.Name}
	if leg.Blocked {
		m.ownEntrances, m.ends = true, [2]image.Point{leg.From, leg.From}
	}
	leg.Drawing = d.of(m, answer)
	if slices.ContainsFunc(planned.Path, func(at image.Point) bool { return leg.Drawing.At(at) == result.CutOff }) {
		// The NPC lives in a closed part of the map, or the game opens a way to it.
		m.ownEntrances, m.ends = true, [2]image.Point{leg.From, leg.To}
		leg.Drawing = d.of(m, answer)
	}
	return intern(d.legs, leg, leg)
}

func moves(path []image.Point) string {
	var letters []byte
	for i := 1; i < len(path); i++ {
		for direction, neighbour := range route.Neighbours(path[i-1]) {
			if neighbour == path[i] {
				letters = append(letters, "LRDU"[direction])
			}
		}
	}
	return string(letters)
}

func (m mapToDraw) draw(entrances []image.Point, features gamemap.Features, answer holds) result.Drawing {
	grid := m.layout.Grid(answer)
	bounds := grid.Bounds()
	drawing := result.Drawing{Location: m.location, Width: bounds.Dx()}
	for _, exit := range m.layout.Exits() {
		if answer(exit.Guard) {
			drawing.Warps = append(drawing.Warps, result.Warp{Tile: exit.Tile, To: exit.Target, Arrival: exit.Arrival})
		}
	}
	reach := newReach(grid)
	for _, entrance := range entrances {
		reach.enter(entrance)
	}
	if !reach.entered && !m.ownEntrances {
		reach.enterLargest()
	}
	cells := make([]byte, 0, bounds.Dx()*bounds.Dy())
	for at := range tilemap.Points(bounds) {
		cell := cellOf(grid.At(at), reach.canStopAt(at))
		switch water, seat := features.Water[len(cells)], features.Seats[len(cells)]; {
		case water != state.Never && answer(water):
			cell = result.Water
		case seat != state.Never && cell == result.Edge && answer(seat):
			cell = result.Seat
		}
		cells = append(cells, byte(cell))
	}
	drawing.Cells = string(cells)
	return drawing
}

func cellOf(terrain tilemap.Terrain, reached bool) result.Cell {
	switch ground := terrain & tilemap.GroundMask; {
	case terrain&tilemap.Wall != 0 && reached:
		return result.Edge
	case terrain&tilemap.Wall != 0:
		return result.Wall
	case terrain&tilemap.Water != 0:
		return result.Water
	case !reached:
		return result.CutOff
	case terrain&tilemap.Planted != 0:
		return result.Plant
	case ground == tilemap.Stone || ground == tilemap.Wood || ground == tilemap.Dirt:
		return result.Road
	}
	return result.Floor
}
