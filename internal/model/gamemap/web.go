package gamemap

import (
	"image"
	"maps"
	"slices"

	"schedlint/internal/model/route"
	"schedlint/internal/model/state"
)

// A web is a surface as a graph. Its nodes are the sure regions, then the patches of unsure tiles
// that open and close together. Node 0 is the walls.
type web struct {
	regions *route.Regions
	patches map[image.Point]int
	open    []state.Guard
	edges   [][]int
	floods  map[[4]int][]state.Guard
}

func newWeb(s *surface) *web {
	w := &web{regions: s.sureRegions(), patches: map[image.Point]int{}, floods: map[[4]int][]state.Guard{}}
	w.open = slices.Repeat([]state.Guard{state.Always}, w.regions.Count+1)
	tiles := slices.SortedFunc(maps.Keys(s.unsure), byRow)
	for _, seed := range tiles {
		open := s.open(seed)
		if w.patches[seed] != 0 || open == state.Never {
			continue
		}
		w.patches[seed], w.open = len(w.open), append(w.open, open)
		for pending := []image.Point{seed}; len(pending) > 0; pending = pending[1:] {
			for _, next := range route.Neighbours(pending[0]) {
				if w.patches[next] == 0 && s.open(next) == open {
					w.patches[next], pending = w.patches[seed], append(pending, next)
				}
			}
		}
	}
	w.edges = make([][]int, len(w.open))
	for _, at := range tiles {
		node := w.patches[at]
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

func (w *web) beside(at image.Point) (nodes [4]int) {
	for i, next := range route.Neighbours(at) {
		if nodes[i] = w.regions.At(next); nodes[i] == 0 {
			nodes[i] = w.patches[next]
		}
	}
	return nodes
}

// flood gives, for each node, the states in which it can be reached from the starts.
func (w *web) flood(starts [4]int) []state.Guard {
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
