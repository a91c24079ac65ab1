package gamemap

import (
	"image"
	"maps"
	"slices"

	"schedlint/internal/format/tilemap"
	"schedlint/internal/model/route"
	"schedlint/internal/model/state"
)

// A surface is a grid in which some tiles depend on the state.
type surface struct {
	grid      *route.Grid
	obstacles tilemap.Terrain
	// unsure holds the shades of the grid's Undecided tiles.
	unsure map[image.Point][]shade

	// sure takes every such tile for a wall, and hopeful takes it for open if it ever is.
	sure, hopeful *route.Regions
	web           *web
}

// A shade is a tile's terrain in some states. A tile's shades share out all states.
type shade struct {
	guard   state.Guard
	terrain tilemap.Terrain
}

func addShade(shades []shade, next shade) []shade {
	if next.guard == state.Never {
		return shades
	}
	if next.terrain&tilemap.Wall != 0 {
		next.terrain &= tilemap.Wall | tilemap.PlantMask
	}
	for i := range shades {
		if shades[i].terrain == next.terrain {
			shades[i].guard = shades[i].guard.Or(next.guard)
			return shades
		}
	}
	return append(shades, next)
}

func (s *surface) clone() *surface {
	return &surface{grid: s.grid.Clone(), obstacles: s.obstacles, unsure: maps.Clone(s.unsure)}
}

// set gives a tile its shades. Trees belong to the save and not to the map, so one that comes and goes is left out.
func (s *surface) set(at image.Point, shades []shade) {
	if s.grid.At(at)&route.Undecided == route.Undecided {
		delete(s.unsure, at)
	}
	plant := shades[0].terrain & tilemap.PlantMask
	if len(shades) > 1 {
		var bare []shade
		for _, shade := range shades {
			plant = min(plant, shade.terrain&tilemap.PlantMask)
			shade.terrain &^= tilemap.PlantMask
			bare = addShade(bare, shade)
		}
		shades = bare
	}
	if len(shades) == 1 {
		s.grid.Set(at, shades[0].terrain|plant)
	} else if at.In(s.grid.Bounds()) {
		s.grid.Set(at, route.Undecided|plant)
		s.unsure[at] = shades
	}
}

// block makes a tile a wall in some states.
func (s *surface) block(at image.Point, where state.Guard) {
	if where == state.Never {
		return
	}
	terrain := s.grid.At(at)
	plant := terrain & tilemap.PlantMask
	old := s.unsure[at]
	if old == nil {
		old = []shade{{state.Always, terrain}}
	}
	var shades []shade
	for _, was := range old {
		shades = addShade(shades, shade{was.guard.Without(where), was.terrain | plant})
	}
	s.set(at, addShade(shades, shade{where, tilemap.Wall | plant}))
}

// decide gives an Undecided tile's terrain in one state.
func (s *surface) decide(at image.Point, holds func(state.Guard) bool) tilemap.Terrain {
	shades := s.unsure[at]
	i := 0
	for i < len(shades)-1 && !holds(shades[i].guard) {
		i++
	}
	return shades[i].terrain | s.grid.At(at)&tilemap.Planted
}

// open holds where an Undecided tile can be crossed.
func (s *surface) open(at image.Point) state.Guard {
	open := state.Never
	for _, shade := range s.unsure[at] {
		if (shade.terrain|s.grid.At(at)&tilemap.Planted)&s.obstacles == 0 {
			open = open.Or(shade.guard)
		}
	}
	return open
}

func (s *surface) sureRegions() *route.Regions {
	if s.sure == nil {
		s.sure = s.grid.Regions(s.obstacles)
	}
	return s.sure
}

// mayConnect reports whether some choice of shades would give a path.
func (s *surface) mayConnect(from, to image.Point) bool {
	if connected := s.sureRegions().Connected(from, to); connected || len(s.unsure) == 0 {
		return connected
	}
	if s.hopeful == nil {
		grid := s.grid.Clone()
		for at, shades := range s.unsure {
			if slices.ContainsFunc(shades, func(shade shade) bool { return shade.terrain&tilemap.Wall == 0 }) {
				grid.Set(at, grid.At(at)&tilemap.Planted)
			}
		}
		s.hopeful = grid.Regions(s.obstacles)
	}
	return s.hopeful.Connected(from, to)
}

// connects holds where there is a path. Most legs are settled without a guard being touched.
func (s *surface) connects(from, to image.Point) state.Guard {
	switch {
	case s.sureRegions().Connected(from, to):
		return state.Always
	case !s.mayConnect(from, to):
		return state.Never
	}
	if s.web == nil {
		s.web = newWeb(s)
	}
	reached := s.web.flood(s.web.beside(from))
	connects := state.Never
	for _, node := range s.web.beside(to) {
		if node != 0 {
			connects = connects.Or(reached[node])
		}
	}
	return connects
}
