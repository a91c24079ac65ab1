package gamemap

import (
	"image"
	"slices"

	"schedlint/internal/base/budget"
	"schedlint/internal/format/source"
	"schedlint/internal/format/tilemap"
	"schedlint/internal/model/merge"
	"schedlint/internal/model/route"
	"schedlint/internal/model/state"
)

// Layout is one version of a map, as one location uses it.
type Layout struct {
	maps     *Maps
	location string
	version  *version
	exits    []Exit
	// plain is the map as the packs leave it, treeless is that without trees and bushes, and opened is
	// that with all that the game's code can open. Each is made when first needed.
	plain, treeless, opened *guardedGrid
	changes                 []opening
	// bridgeless is treeless without the beach bridge.
	bridgeless *guardedGrid
	legs       map[[2]image.Point][]func() *search
	legFaults  map[[2]image.Point][]Fault
}

type layoutKey struct {
	location string
	version  *version
}

// Exit is a warp or door that is there in some states.
type Exit struct {
	route.Exit
	Guard state.Guard
	// By and Span are the patch and the text that put it there, or the map's file. They are zero for the game's own.
	By   *merge.Application
	Span source.Span

	isWarp bool
}

func (m *Maps) layout(location string, v *version) *Layout {
	if m.whole != nil && slices.Contains(m.whole.versions[v.mapAsset], v) {
		return m.whole.layout(location, v)
	}
	key := layoutKey{location, v}
	if m.layouts[key] == nil {
		l := &Layout{maps: m, location: location, version: v, legs: map[[2]image.Point][]func() *search{}}
		l.addWarps("NPCWarp")
		l.addWarps("Warp")
		l.addDoors()
		m.work.Spend(10+len(v.areaEdits)+len(l.exits)+v.work/100, 2*budget.Value)
		m.layouts[key] = l
	}
	return m.layouts[key]
}

func (l *Layout) addExit(exit Exit) {
	switch {
	case exit.By == nil:
		exit.By, exit.Span = l.version.by, l.version.span
	case exit.Span.IsZero():
		exit.Span = exit.By.Target.Text.Span()
	}
	l.exits = append(l.exits, exit)
}

func (l *Layout) addWarps(name string) {
	if p := l.version.properties[name]; p != nil {
		for _, piece := range p.pieces {
			for _, warp := range route.ParseWarps(piece.text.Value) {
				l.addExit(Exit{warp.Exit, piece.guard, piece.by, piece.text.SpanOf(warp.Start, warp.End), true})
			}
		}
	}
}

func (l *Layout) addDoors() {
	var cellCases []cellCase
	for _, at := range l.version.doorCells() {
		cellCases = l.version.cellCases(at, l.version.areaEdits, cellCases)
		first := len(l.exits)
		for _, f := range cellCases {
			door, ok := route.ParseDoor(l.location, at, f.stack[tilemap.Buildings].Own.Door)
			if !ok {
				continue
			}
			if i := slices.IndexFunc(l.exits[first:], func(e Exit) bool { return e.Exit == door }); i >= 0 {
				l.exits[first+i].Guard = l.exits[first+i].Guard.Or(f.guard)
			} else {
				l.addExit(Exit{Exit: door, Guard: f.guard, By: f.by})
			}
		}
	}
	for _, door := range route.AddedDoors(l.location) {
		l.exits = append(l.exits, Exit{Exit: door, Guard: state.Always})
	}
}

// Bounds is the map's tiles, at the largest that edits can make it.
func (l *Layout) Bounds() image.Rectangle { return image.Rectangle{Max: l.version.size} }

// Exits lists the warps and then the doors, in the game's order.
func (l *Layout) Exits() []Exit { return l.exits }

// Grid gives the tiles in one state.
func (l *Layout) Grid(holds func(state.Guard) bool) *route.Grid {
	s := l.plainGrid()
	grid := s.grid.Clone()
	for at := range s.undecided {
		grid.Set(at, s.decide(at, holds))
	}
	return grid
}

func (l *Layout) plainGrid() *guardedGrid {
	if l.plain != nil {
		return l.plain
	}
	v := l.version
	terrain := v.base.Terrain()
	if v.size != v.base.Bounds().Max {
		grown := make([]tilemap.Terrain, v.size.X*v.size.Y)
		for y := range v.base.Height {
			copy(grown[y*v.size.X:], terrain[y*v.base.Width:][:v.base.Width])
		}
		terrain = grown
	}
	s := &guardedGrid{grid: route.NewGrid(v.size, terrain), obstacles: tilemap.Wall | tilemap.Planted, undecided: map[image.Point][]terrainCase{}}
	l.applyEdits(s)
	l.blockOutside(s)
	for _, change := range route.Changes(l.location) {
		if change.Assumed {
			for _, at := range l.opens(change) {
				s.set(at, []terrainCase{{state.Always, change.Ground}})
			}
		}
	}
	for _, exit := range l.exits {
		if exit.isWarp {
			s.block(exit.Tile, exit.Guard)
		}
	}
	trees, _ := v.text("Trees")
	s.grid.Plant(l.location, func(name string) bool { _, present := v.text(name); return present }, trees)
	l.maps.work.Spend(v.size.X*v.size.Y+v.work, 4*budget.Step)
	l.plain = s
	return s
}

// applyEdits applies the area edits row by row, so that each cell is compared only with the edits of its row.
func (l *Layout) applyEdits(s *guardedGrid) {
	const covered, changed, edited = 1, 2, 4
	v := l.version
	var cells []cellCase
	var meanings []caseOf[tilemap.Meaning]
	var cases []terrainCase
	var onRow []areaEdit
	touched := make([]uint8, v.size.X)
	for y := 0; y < v.size.Y && v.work <= maxWork; y++ {
		onRow = onRow[:0]
		clear(touched)
		for _, e := range v.areaEdits {
			if area := e.area; area.Min.Y <= y && y < area.Max.Y {
				onRow = append(onRow, e)
				for x := area.Min.X; x < area.Max.X; x++ {
					touched[x] |= covered
				}
				if v.work += area.Dx(); e.tile != nil {
					touched[area.Min.X] |= edited
				} else {
					e.paste.MarkChanges(v.base, y, touched, changed)
				}
			}
		}
		for x := 0; x < len(touched) && len(onRow) > 0; x++ {
			at := image.Pt(x, y)
			switch cases = cases[:0]; touched[x] {
			case 0:
				continue
			case covered:
				cases = addTerrainCase(cases, terrainCase{state.Always, s.grid.At(at)})
			case covered | changed:
				meanings = v.meaningCases(at, onRow, meanings)
				for _, c := range meanings {
					cases = addTerrainCase(cases, terrainCase{c.guard, c.stack.Terrain()})
				}
			default:
				cells = v.cellCases(at, onRow, cells)
				for i := range cells {
					cases = addTerrainCase(cases, terrainCase{cells[i].guard, cells[i].stack.Terrain()})
				}
			}
			s.set(at, cases)
		}
	}
}

// blockOutside blocks each cell in the states in which no paste has made the map large enough to hold it.
func (l *Layout) blockOutside(s *guardedGrid) {
	v := l.version
	if v.size == v.base.Bounds().Max {
		return
	}
	columns := make([]state.Guard, v.size.X)
	for x := range columns {
		columns[x] = v.includes(x, func(p image.Point) int { return p.X })
	}
	for y := range v.size.Y {
		row := v.includes(y, func(p image.Point) int { return p.Y })
		for x, column := range columns {
			s.block(image.Pt(x, y), row.And(column).Not())
		}
	}
}

// An opening is the tiles that one of the game's own changes opens.
type opening struct {
	flag  string
	tiles []image.Point
}

func (l *Layout) opens(change route.Change) []image.Point {
	var tiles []image.Point
	for _, area := range change.Clears {
		tiles = slices.AppendSeq(tiles, tilemap.Points(area))
	}
	if change.Overlay == "" {
		return tiles
	}
	for _, v := range l.maps.merged(l.maps.mapAsset("Maps/" + change.Overlay)) {
		var cells []cellCase
		cut := change.Cut
		if cut.Empty() {
			cut = v.base.Bounds()
		}
		for at := range tilemap.Points(cut) {
			if cells = v.cellCases(at, v.areaEdits, cells); slices.ContainsFunc(cells, func(f cellCase) bool {
				return (f.stack[tilemap.Back].Sheet != nil || f.stack[tilemap.Buildings].Sheet != nil) && f.stack.Terrain()&tilemap.Wall == 0
			}) {
				tiles = append(tiles, at.Sub(cut.Min).Add(change.At))
			}
		}
	}
	return tiles
}

func (l *Layout) treelessGrid() *guardedGrid {
	if l.treeless == nil {
		plain := l.plainGrid()
		l.treeless = &guardedGrid{grid: plain.grid, obstacles: tilemap.Wall, undecided: plain.undecided}
	}
	return l.treeless
}

func (l *Layout) openedGrid() *guardedGrid {
	if l.opened != nil {
		return l.opened
	}
	l.opened = l.treelessGrid()
	for _, change := range route.Changes(l.location) {
		if l.opened == l.treeless {
			l.opened = l.treeless.clone()
		}
		tiles := slices.DeleteFunc(l.opens(change), func(at image.Point) bool { return l.treeless.grid.At(at)&tilemap.Wall == 0 })
		for _, at := range tiles {
			l.opened.set(at, []terrainCase{{guard: state.Always}})
		}
		l.changes = append(l.changes, opening{change.Flag, tiles})
	}
	return l.opened
}
