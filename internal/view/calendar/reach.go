package calendar

import (
	"image"
	"slices"

	"schedlint/internal/format/tilemap"
	"schedlint/internal/model/gamemap"
	"schedlint/internal/model/route"
)

// A reach is the part of one map that a walker can get to from some entrances. Trees do not count, as they can be felled.
type reach struct {
	bounds  image.Rectangle
	regions *route.Regions
	reached []bool
	entered bool
}

func newReach(grid *route.Grid) *reach {
	regions := grid.Regions(tilemap.Wall)
	return &reach{bounds: grid.Bounds(), regions: regions, reached: make([]bool, regions.Count+1)}
}

// enter adds an entrance, which may itself be solid, and reports whether more can now be reached.
func (r *reach) enter(at image.Point) (grew bool) {
	for _, first := range route.Neighbours(at) {
		if region := r.regions.At(first); region != 0 && !r.reached[region] {
			r.reached[region], r.entered, grew = true, true, true
		}
	}
	return grew
}

// enterLargest serves a map to which no warp leads.
func (r *reach) enterLargest() {
	sizes := make([]int, len(r.reached))
	for at := range tilemap.Points(r.bounds) {
		sizes[r.regions.At(at)]++
	}
	sizes[0] = 0
	if largest := slices.Index(sizes, slices.Max(sizes)); largest != 0 {
		r.reached[largest] = true
	}
}

// canStopAt reports whether a path leads to a tile. As in the game, the last step may be onto a solid one.
func (r *reach) canStopAt(at image.Point) bool {
	if region := r.regions.At(at); region != 0 {
		return r.reached[region]
	}
	for _, last := range route.Neighbours(at) {
		if r.reached[r.regions.At(last)] {
			return true
		}
	}
	return false
}

var townSquare = image.Pt(29, 67)

// findEntrances gives the tiles at which walkers arrive in each location. It follows the warps from the town square,
// so that a door in a closed yard does not make the yard look open. Where none of those leads, every warp counts.
func findEntrances(places []place) map[string][]image.Point {
	byName := map[string]place{}
	for _, p := range places {
		if p.layout != nil {
			byName[p.Name] = p
		}
	}
	entrances, reaches := map[string][]image.Point{}, map[string]*reach{}
	type arrival struct {
		location string
		tile     image.Point
	}
	for pending := []arrival{{"Town", townSquare}}; len(pending) > 0; pending = pending[1:] {
		name, tile := pending[0].location, pending[0].tile
		p, known := byName[name]
		if !known || slices.Contains(entrances[name], tile) {
			continue
		}
		if entrances[name] = append(entrances[name], tile); reaches[name] == nil {
			reaches[name] = newReach(p.layout.Grid(p.values.Meets))
		}
		if reaches[name].enter(tile) {
			for _, exit := range p.exits() {
				if reaches[name].canStopAt(exit.Tile) {
					pending = append(pending, arrival{exit.Target, exit.Arrival})
				}
			}
		}
	}
	for _, p := range places {
		for _, exit := range p.exits() {
			if reaches[exit.Target] == nil {
				entrances[exit.Target] = append(entrances[exit.Target], exit.Arrival)
			}
		}
	}
	return entrances
}

// exits lists the location's warps and doors of every state.
func (p place) exits() []gamemap.Exit { return p.ExitsWhere(func(route.Exit) bool { return true }) }
