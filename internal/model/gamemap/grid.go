package gamemap

import (
	"image"
	"maps"
	"slices"

	"schedlint/internal/format/tilemap"
	"schedlint/internal/model/route"
	"schedlint/internal/model/state"
)

// A guardedGrid is a grid in which some tiles depend on the state.
type guardedGrid struct {
	grid      *route.Grid
	obstacles tilemap.Terrain
	// undecided holds the cases of the grid's Undecided tiles.
	undecided map[image.Point][]terrainCase

	// alwaysOpen treats every such tile as a wall. everOpen treats it as open if it is open in some state.
	alwaysOpen, everOpen *route.Regions
	regionGraph          *regionGraph
}

// A terrainCase is a tile's terrain in some states. Each state is in exactly one of a tile's cases.
type terrainCase struct {
	guard   state.Guard
	terrain tilemap.Terrain
}

func addTerrainCase(cases []terrainCase, next terrainCase) []terrainCase {
	if next.guard == state.Never {
		return cases
	}
	if next.terrain&tilemap.Wall != 0 {
		next.terrain &= tilemap.Wall | tilemap.PlantMask
	}
	for i := range cases {
		if cases[i].terrain == next.terrain {
			cases[i].guard = cases[i].guard.Or(next.guard)
			return cases
		}
	}
	return append(cases, next)
}

func (s *guardedGrid) clone() *guardedGrid {
	return &guardedGrid{grid: s.grid.Clone(), obstacles: s.obstacles, undecided: maps.Clone(s.undecided)}
}

// set gives a tile its cases. Trees belong to the save and not to the map, so one that is there only in some states is left out.
func (s *guardedGrid) set(at image.Point, cases []terrainCase) {
	if s.grid.At(at)&route.Undecided == route.Undecided {
		delete(s.undecided, at)
	}
	plant := cases[0].terrain & tilemap.PlantMask
	if len(cases) > 1 {
		var bare []terrainCase
		for _, c := range cases {
			plant = min(plant, c.terrain&tilemap.PlantMask)
			c.terrain &^= tilemap.PlantMask
			bare = addTerrainCase(bare, c)
		}
		cases = bare
	}
	if len(cases) == 1 {
		s.grid.Set(at, cases[0].terrain|plant)
	} else if at.In(s.grid.Bounds()) {
		s.grid.Set(at, route.Undecided|plant)
		s.undecided[at] = cases
	}
}

// block makes a tile a wall in some states.
func (s *guardedGrid) block(at image.Point, where state.Guard) {
	if where == state.Never {
		return
	}
	terrain := s.grid.At(at)
	plant := terrain & tilemap.PlantMask
	old := s.undecided[at]
	if old == nil {
		old = []terrainCase{{state.Always, terrain}}
	}
	var cases []terrainCase
	for _, was := range old {
		cases = addTerrainCase(cases, terrainCase{was.guard.Without(where), was.terrain | plant})
	}
	s.set(at, addTerrainCase(cases, terrainCase{where, tilemap.Wall | plant}))
}

// decide gives an Undecided tile's terrain in one state.
func (s *guardedGrid) decide(at image.Point, holds func(state.Guard) bool) tilemap.Terrain {
	cases := s.undecided[at]
	i := 0
	for i < len(cases)-1 && !holds(cases[i].guard) {
		i++
	}
	return cases[i].terrain | s.grid.At(at)&tilemap.Planted
}

// open holds where an Undecided tile can be crossed.
func (s *guardedGrid) open(at image.Point) state.Guard {
	open := state.Never
	for _, c := range s.undecided[at] {
		if (c.terrain|s.grid.At(at)&tilemap.Planted)&s.obstacles == 0 {
			open = open.Or(c.guard)
		}
	}
	return open
}

func (s *guardedGrid) alwaysOpenRegions() *route.Regions {
	if s.alwaysOpen == nil {
		s.alwaysOpen = s.grid.Regions(s.obstacles)
	}
	return s.alwaysOpen
}

// mayConnect reports whether some choice of cases would give a path.
func (s *guardedGrid) mayConnect(from, to image.Point) bool {
	if connected := s.alwaysOpenRegions().Connected(from, to); connected || len(s.undecided) == 0 {
		return connected
	}
	if s.everOpen == nil {
		grid := s.grid.Clone()
		for at, cases := range s.undecided {
			if slices.ContainsFunc(cases, func(c terrainCase) bool { return c.terrain&tilemap.Wall == 0 }) {
				grid.Set(at, grid.At(at)&tilemap.Planted)
			}
		}
		s.everOpen = grid.Regions(s.obstacles)
	}
	return s.everOpen.Connected(from, to)
}

// connects holds where there is a path. Most legs are decided without building a guard.
func (s *guardedGrid) connects(from, to image.Point) state.Guard {
	switch {
	case s.alwaysOpenRegions().Connected(from, to):
		return state.Always
	case !s.mayConnect(from, to):
		return state.Never
	}
	if s.regionGraph == nil {
		s.regionGraph = newRegionGraph(s)
	}
	reached := s.regionGraph.flood(s.regionGraph.beside(from))
	connects := state.Never
	for _, node := range s.regionGraph.beside(to) {
		if node != 0 {
			connects = connects.Or(reached[node])
		}
	}
	return connects
}
