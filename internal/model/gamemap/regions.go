package gamemap

import (
	"image"
	"maps"
	"slices"

	"schedlint/internal/model/route"
	"schedlint/internal/model/state"
)

// A regionGraph is a guardedGrid as a graph. Its nodes are the regions that are always open, then the groups of tiles
// that open and close together. Node 0 is the walls.
type regionGraph struct {
	regions *route.Regions
	groups  map[image.Point]int
	open    []state.Guard
	edges   [][]int
	floods  map[[4]int][]state.Guard
}

func newRegionGraph(s *guardedGrid) *regionGraph {
	w := &regionGraph{regions: s.alwaysOpenRegions(), groups: map[image.Point]int{}, floods: map[[4]int][]state.Guard{}}
	w.open = slices.Repeat([]state.Guard{state.Always}, w.regions.Count+1)
	tiles := slices.SortedFunc(maps.Keys(s.undecided), byRow)
	for _, seed := range tiles {
		open := s.open(seed)
		if w.groups[seed] != 0 || open == state.Never {
			continue
		}
		w.groups[seed], w.open = len(w.open), append(w.open, open)
		for pending := []image.Point{seed}; len(pending) > 0; pending = pending[1:] {
			for _, next := range route.Neighbours(pending[0]) {
				if w.groups[next] == 0 && s.open(next) == open {
					w.groups[next], pending = w.groups[seed], append(pending, next)
				}
			}
		}
	}
	w.edges = make([][]int, len(w.open))
	for _, at := range tiles {
		node := w.groups[at]
		for _, other := range w.beside(at) {
			if node != 0 && other != 0 && other != node && !slices.Contains(w.edges[node], other) {
				w.edges[node], w.edges[other] = append(w.edges[node], other), append(w.edges[other], node)
			}
		}
	}
	return w
}

func byRow(a, b image.Point) int {
	if a.Y != b.Y {
		return a.Y - b.Y
	}
	return a.X - b.X
}

func (w *regionGraph) beside(at image.Point) (nodes [4]int) {
	for i, next := range route.Neighbours(at) {
		if nodes[i] = w.regions.At(next); nodes[i] == 0 {
			nodes[i] = w.groups[next]
		}
	}
	return nodes
}

// flood gives, for each node, the states in which it can be reached from the starts.
func (w *regionGraph) flood(starts [4]int) []state.Guard {
	slices.Sort(starts[:])
	if reached, done := w.floods[starts]; done {
		return reached
	}
	reached := make([]state.Guard, len(w.open))
	var pending []int
	spread := func(node int, from state.Guard) {
		if more := reached[node].Or(from.And(w.open[node])); node != 0 && more != reached[node] {
			reached[node], pending = more, append(pending, node)
		}
	}
	for _, node := range starts {
		spread(node, state.Always)
	}
	for ; len(pending) > 0; pending = pending[1:] {
		for _, next := range w.edges[pending[0]] {
			spread(next, reached[pending[0]])
		}
	}
	w.floods[starts] = reached
	return reached
}
