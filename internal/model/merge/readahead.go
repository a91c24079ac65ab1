package merge

import (
	"runtime"
	"sync"

	"schedlint/contentpatcher"
	"schedlint/internal/base/parallel"
	"schedlint/internal/game"
)

// readAhead has another core parse the patches to schedules, festivals and maps, while this one builds guards.
// Parsing touches no file and no guard, so nothing needs to wait for it.
func (w *World) readAhead() {
	if runtime.GOMAXPROCS(0) == 1 {
		return
	}
	var tasks []func() (*contentpatcher.Body, *contentpatcher.Problem)
	for _, target := range w.Targets() {
		_, festival := InFolder(target, game.FestivalsFolder)
		core := IsCore(target) || festival
		for _, patch := range w.PatchesFor(target) {
			if (core || patch.Action == contentpatcher.EditMap) && !patch.read && patch.ahead == nil {
				patch.ahead = sync.OnceValues(patch.parseNow)
				tasks = append(tasks, patch.ahead)
			}
		}
	}
	go parallel.Ahead(func() {
		// The merge works from the other end, so the two seldom wait for each other.
		for i := len(tasks) - 1; i >= 0; i-- {
			tasks[i]()
		}
	})
}

func (p *Patch) parse() (*contentpatcher.Body, *contentpatcher.Problem) {
	if p.ahead != nil {
		return p.ahead()
	}
	return p.parseNow()
}

func (p *Patch) parseNow() (*contentpatcher.Body, *contentpatcher.Problem) {
	return p.Read(p.staticScope())
}

// isAccepted reports whether the game takes the patch, and records nothing.
func (p *Patch) isAccepted() bool {
	_, problem := p.parse()
	return problem == nil
}
