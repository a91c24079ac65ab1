package route

import (
	"image"
	"slices"
	"strings"
	"testing"

	"schedlint/internal/format/tilemap"
	"schedlint/internal/testing/testenv"
)

type walkCase struct {
	Name   string
	Grid   []string
	Legend map[string]struct {
		Back, Buildings *caseTile
		Warp            bool
		Feature         string
	}
	Start, End      [2]int
	Limit           int
	Steps, Shortest *int
	Moves           *string
}

type caseTile struct{ Tile, Sheet map[string]string }

func (c *caseTile) build(t *testing.T) tilemap.Tile {
	if c == nil {
		return tilemap.Tile{}
	}
	tile := tilemap.Tile{Sheet: &tilemap.Sheet{}}
	for name, value := range c.Tile {
		tile.Own.Set(name, value)
	}
	for name, value := range c.Sheet {
		if err := tile.Sheet.SetProperty(0, name, value); err != nil {
			t.Fatal(err)
		}
	}
	return tile
}

func (c *walkCase) build(t *testing.T) *Grid {
	pathsIndex := map[string]int{"tree": 9, "grass": 22, "bush1": 26, "bush2": 25, "bush3": 24}
	var terrain []tilemap.Terrain
	for _, letter := range strings.Join(c.Grid, "") {
		kind := c.Legend[string(letter)]
		paths := tilemap.Tile{Sheet: &tilemap.Sheet{}, Index: pathsIndex[kind.Feature]}
		meaning := tilemap.Stack{kind.Back.build(t), kind.Buildings.build(t), paths}.Terrain()
		if kind.Warp {
			meaning |= tilemap.Wall
		}
		terrain = append(terrain, meaning)
	}
	grid := NewGrid(image.Pt(len(terrain)/len(c.Grid), len(c.Grid)), terrain)
	grid.Plant("", func(property string) bool { return property == "Outdoors" }, "")
	return grid
}

func movesOf(path []image.Point) string {
	var moves []byte
	for i := 1; i < len(path); i++ {
		beside := Neighbours(path[i-1])
		moves = append(moves, "LRDU"[slices.Index(beside[:], path[i])])
	}
	return string(moves)
}

func TestConformance(t *testing.T) {
	const obstacles = tilemap.Wall | tilemap.Planted
	for _, c := range testenv.Cases[walkCase](t, "walks.jsonl") {
		t.Run(c.Name, func(t *testing.T) {
			grid, from, to := c.build(t), image.Pt(c.Start[0], c.Start[1]), image.Pt(c.End[0], c.End[1])
			if c.Limit == 0 {
				c.Limit = SearchLimit
			}
			path, _ := grid.Search(Query{From: from, To: to, Obstacles: obstacles, Limit: c.Limit})
			if (path != nil) != (c.Steps != nil) {
				t.Fatalf("found a path: %v, want %v", path != nil, c.Steps != nil)
			}
			if path != nil && (len(path)-1 != *c.Steps || movesOf(path) != *c.Moves) {
				t.Errorf("moves = %s, want %s", movesOf(path), *c.Moves)
			}
			if got := grid.Regions(obstacles).Connected(from, to); got != (c.Shortest != nil) {
				t.Errorf("Connected = %v", got)
			}
		})
	}
}

func TestNearestSkipsWallsWaterAndClosedRooms(t *testing.T) {
	grid := NewGrid(image.Pt(5, 1), []tilemap.Terrain{0, 0, tilemap.Water, tilemap.Wall, 0})
	got, found := grid.Regions(tilemap.Wall).Nearest(image.Pt(0, 0), image.Pt(9, 0))
	if !found || got != image.Pt(1, 0) {
		t.Errorf("Nearest = %v, %v; want (1,0)", got, found)
	}
}

func TestPlantsNeedAnOutdoorMapButTheTreesPropertyDoesNot(t *testing.T) {
	bush := tilemap.Stack{tilemap.Paths: {Sheet: &tilemap.Sheet{}, Index: 24}}.Terrain()
	grid := NewGrid(image.Pt(2, 1), []tilemap.Terrain{0, bush})
	grid.Plant("Shed", func(string) bool { return false }, "0 0 1 99 99 1 7")
	if grid.At(image.Pt(0, 0))&tilemap.Planted == 0 || grid.At(image.Pt(1, 0))&tilemap.Planted != 0 {
		t.Errorf("planted the wrong tiles: %v", grid.cells)
	}
}
