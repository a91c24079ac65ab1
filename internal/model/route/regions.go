package route

import (
	"image"

	"schedlint/internal/format/tilemap"
)

// Regions divides a grid's open tiles into the areas within which a walker can move.
// It answers "can this be reached?" at once, where Search must walk.
type Regions struct {
	grid   *Grid
	labels []int32
	// Count is the number of regions. They are numbered from 1.
	Count int
}

// Regions floods the tiles that have none of the obstacles.
func (g *Grid) Regions(obstacles tilemap.Terrain) *Regions {
	r := &Regions{grid: g, labels: make([]int32, len(g.cells))}
	var pending []int
	for seed, terrain := range g.cells {
		if terrain&obstacles != 0 || r.labels[seed] != 0 {
			continue
		}
		r.Count++
		r.labels[seed] = int32(r.Count)
		for pending = append(pending, seed); len(pending) > 0; {
			at := pending[len(pending)-1]
			pending = pending[:len(pending)-1]
			for _, next := range [4]int{at + g.stride, at - g.stride, at - 1, at + 1} {
				if g.cells[next]&obstacles == 0 && r.labels[next] == 0 {
					r.labels[next] = int32(r.Count)
					pending = append(pending, next)
				}
			}
		}
	}
	return r
}

// At gives a tile's region, or 0 if it is blocked.
func (r *Regions) At(p image.Point) int {
	if !p.In(r.grid.bounds) {
		return 0
	}
	return int(r.labels[r.grid.index(p)])
}

// Connected reports whether there is a path. As in the game, neither end need be open.
func (r *Regions) Connected(from, to image.Point) bool {
	if Distance(from, to) <= 1 {
		return true
	}
	for _, last := range Neighbours(to) {
		if r.reaches(from, last) {
			return true
		}
	}
	return false
}

// reaches reports whether a tile is open and in a region beside the start.
func (r *Regions) reaches(from, tile image.Point) bool {
	if region := r.At(tile); region != 0 {
		for _, first := range Neighbours(from) {
			if r.At(first) == region {
				return true
			}
		}
	}
	return false
}

// Nearest gives the open, dry tile nearest to a goal among those that can be reached.
func (r *Regions) Nearest(from, to image.Point) (nearest image.Point, found bool) {
	for p := range tilemap.Points(r.grid.bounds) {
		if (!found || Distance(p, to) < Distance(nearest, to)) && r.grid.At(p)&tilemap.Water == 0 && r.reaches(from, p) {
			nearest, found = p, true
		}
	}
	return nearest, found
}
