package calendar

import (
	"image"

	"schedlint/internal/format/tilemap"
	"schedlint/internal/model/gamemap"
	"schedlint/internal/model/route"
	"schedlint/internal/result"
)

// drawings makes each distinct drawing and leg once, for all NPCs.
type drawings struct {
	byMap    map[mapToDraw]*memo[*result.Drawing]
	distinct map[result.Drawing]*result.Drawing
	legs     map[result.Leg]*result.Leg
}

// A mapToDraw is one layout of a location. For a blocked leg, it also shows what is cut off from the start.
type mapToDraw struct {
	layout   *gamemap.Layout
	location string
	blocked  bool
	start    image.Point
}

func newDrawings() *drawings {
	return &drawings{map[mapToDraw]*memo[*result.Drawing]{}, map[result.Drawing]*result.Drawing{}, map[result.Leg]*result.Leg{}}
}

func (d *drawings) leg(planned gamemap.PlannedLeg, answer holds) *result.Leg {
	s := mapToDraw{layout: planned.Layout, location: planned.In.Name}
	if planned.Path == nil {
		s.blocked, s.start = true, planned.From
	}
	if d.byMap[s] == nil {
		d.byMap[s] = &memo[*result.Drawing]{}
	}
	drawing := d.byMap[s].get(answer, everyQuestion, func(answer holds) *result.Drawing {
		drawing := s.draw(answer)
		return intern(d.distinct, drawing, drawing)
	})
	leg := result.Leg{Drawing: drawing, From: planned.From, To: planned.To, Moves: moves(planned.Path), Blocked: s.blocked}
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

func (s mapToDraw) draw(answer holds) result.Drawing {
	grid := s.layout.Grid(answer)
	bounds := grid.Bounds()
	cells := make([]byte, 0, bounds.Dx()*bounds.Dy())
	var regions *route.Regions
	if s.blocked {
		regions = grid.Regions(tilemap.Wall)
	}
	for at := range tilemap.Points(bounds) {
		cell := cellOf(grid.At(at))
		if s.blocked && (cell == result.Floor || cell == result.Road) && !regions.Connected(s.start, at) {
			cell = result.CutOff
		}
		cells = append(cells, byte(cell))
	}
	for _, exit := range s.layout.Exits() {
		// Most warps lie one tile outside the map, and are drawn on its edge.
		at := image.Pt(min(max(exit.Tile.X, 0), bounds.Dx()-1), min(max(exit.Tile.Y, 0), bounds.Dy()-1))
		if at.In(bounds) && route.Distance(at, exit.Tile) <= 1 && answer(exit.Guard) {
			cells[at.Y*bounds.Dx()+at.X] = byte(result.Exit)
		}
	}
	return result.Drawing{Location: s.location, Width: bounds.Dx(), Cells: string(cells)}
}

func cellOf(terrain tilemap.Terrain) result.Cell {
	switch ground := terrain & tilemap.GroundMask; {
	case terrain&tilemap.Wall != 0:
		return result.Wall
	case terrain&tilemap.Planted != 0:
		return result.Plant
	case terrain&tilemap.Water != 0:
		return result.Water
	case ground == tilemap.Stone || ground == tilemap.Wood || ground == tilemap.Dirt:
		return result.Road
	}
	return result.Floor
}
