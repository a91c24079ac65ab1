package route

import (
	"image"
	"slices"

	"schedlint/internal/format/tilemap"
)

// margin is the walled border around a grid. A walk may start or end one tile off the map, and
// the second ring gives such tiles neighbours.
const margin = 2

// Grid is what each tile of a location means to a walker.
type Grid struct {
	bounds image.Rectangle
	stride int
	cells  []tilemap.Terrain
}

// NewGrid copies a map's terrain, given row by row.
func NewGrid(size image.Point, terrain []tilemap.Terrain) *Grid {
	g := &Grid{bounds: image.Rectangle{Max: size}, stride: size.X + 2*margin}
	g.cells = slices.Repeat([]tilemap.Terrain{tilemap.Wall}, g.stride*(size.Y+2*margin))
	for y := range size.Y {
		copy(g.cells[g.index(image.Pt(0, y)):], terrain[y*size.X:][:size.X])
	}
	return g
}

// Clone gives a copy that can be changed.
func (g *Grid) Clone() *Grid { return &Grid{g.bounds, g.stride, slices.Clone(g.cells)} }

// Bounds is the rectangle of the map's tiles.
func (g *Grid) Bounds() image.Rectangle { return g.bounds }

// At gives a tile's terrain. Off the map it is a wall.
func (g *Grid) At(p image.Point) tilemap.Terrain {
	if !p.In(g.bounds) {
		return tilemap.Wall
	}
	return g.cells[g.index(p)]
}

// Set changes a tile's terrain. Off the map it does nothing.
func (g *Grid) Set(p image.Point, terrain tilemap.Terrain) {
	if p.In(g.bounds) {
		g.cells[g.index(p)] = terrain
	}
}

// Add gives a tile more flags.
func (g *Grid) Add(p image.Point, flags tilemap.Terrain) { g.Set(p, g.At(p)|flags) }

// Plant marks the tiles under the Paths layer's trees and bushes, and under the map property Trees.
// has reports whether the map has a property, and trees is the value of that one.
func (g *Grid) Plant(location string, has func(property string) bool, trees string) {
	if location == "BathHouse_Entry" || has("Outdoors") || has("TreatAsOutdoors") || has("forceLoadObjects") {
		for at, terrain := range g.cells {
			for i := range terrain.PlantWidth() {
				g.cells[at+i] |= tilemap.Planted
			}
		}
	}
	for triple := range slices.Chunk(words(trees), 3) {
		var tile image.Point
		if len(triple) == 3 && parsePoint(triple[0], triple[1], &tile) {
			g.Add(tile, tilemap.Planted)
		}
	}
}

func (g *Grid) index(p image.Point) int { return (p.Y+margin)*g.stride + p.X + margin }

// Neighbours gives the four tiles beside one, in the order that the game tries them.
func Neighbours(p image.Point) [4]image.Point {
	return [4]image.Point{{p.X - 1, p.Y}, {p.X + 1, p.Y}, {p.X, p.Y + 1}, {p.X, p.Y - 1}}
}

// Distance is the number of steps between two tiles on open ground.
func Distance(a, b image.Point) int {
	return max(a.X-b.X, b.X-a.X) + max(a.Y-b.Y, b.Y-a.Y)
}
