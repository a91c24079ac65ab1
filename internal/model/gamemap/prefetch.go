package gamemap

import (
	"image"
	"runtime"
	"slices"
	"sync"

	"schedlint/internal/base/parallel"
	"schedlint/internal/model/state"
)

// prefetchQueue is how many tasks may wait for another core. Any more are done when they are needed.
const prefetchQueue = 8192

// Prefetch sets the other cores to read the maps that routes can pass through, and then to do what
// PlanAhead asks. Call stop before closing the packs' files.
func (m *Maps) Prefetch() (stop func()) {
	queue := make(chan func(), prefetchQueue)
	var workers sync.WaitGroup
	for range runtime.GOMAXPROCS(0) - 1 {
		workers.Go(func() {
			for task := range queue {
				parallel.Ahead(task)
			}
		})
	}
	m.ahead = queue
	m.routableAssets()
	return func() {
		m.ahead = nil
		close(queue)
		for range queue { // what is still waiting is not needed
		}
		workers.Wait()
	}
}

// ReadAhead offers the location's map files to the other cores.
func (l *Location) ReadAhead() {
	for _, use := range l.uses {
		use.mapAsset(l.maps.shared)
	}
}

// inBackground offers a task to another core. It may never run, and must not build guards.
func (s *shared) inBackground(task func()) {
	select {
	case s.ahead <- task:
	default:
	}
}

// PlanAhead says that the walk will be planned in a state, so that its tile searches can start on another core.
func (w *Walk) PlanAhead(values state.Assignment) {
	i := slices.IndexFunc(w.routeCases, func(c *routeCase) bool { return values.Meets(c.guard) })
	if i < 0 || w.routeCases[i].fault != 0 {
		return
	}
	for j := range w.routeCases[i].legs {
		leg := w.leg(w.routeCases[i], j)
		l, ends := leg.In.LayoutIn(values.Meets), [2]image.Point{leg.From, leg.To}
		if l == nil || l.maps.work.Spent() || l.legs[ends] != nil || !leg.In.isFixed() {
			continue
		}
		if plain := l.plainGrid(); plain.mayConnect(leg.From, leg.To) {
			found := sync.OnceValue(func() *search { return plain.trace(ends, values.Meets, nil) })
			l.legs[ends] = append(l.legs[ends], found)
			l.maps.inBackground(func() { found() })
		}
	}
}
