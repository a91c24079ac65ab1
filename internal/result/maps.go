package result

import "image"

// Location is a place that the page's explorer can show.
type Location struct {
	Name string
	// Note says in which state it is drawn, if that is not a new game.
	Note string
	// Drawings has one for each date, or nil where the map is not known.
	Drawings [DaysInYear]*Drawing
}

// Drawing is what a location's tiles mean to a walker.
type Drawing struct {
	Location string
	Width    int
	// Cells holds one Cell for each tile, row by row.
	Cells string
	Warps []Warp
}

// Warp is a warp or a door. Most warps lie one tile outside their map.
type Warp struct {
	Tile    image.Point
	To      string
	Arrival image.Point
}

// Cell is one tile of a Drawing.
type Cell byte

// The kinds of tile.
const (
	Floor Cell = '.'
	// Road is stone, wood or dirt, which walkers prefer.
	Road Cell = '='
	// Seat and Edge are solid, but beside a tile that can be reached, so that a stop on them works. A Wall is not.
	Seat  Cell = 'h'
	Edge  Cell = 'o'
	Wall  Cell = '#'
	Water Cell = '~'
	Plant Cell = '*'
	// CutOff is floor to which no path leads.
	CutOff Cell = '?'
)

// Festival is who stands where on one date.
type Festival struct {
	Name string
	// Date counts from 0, which is spring 1.
	Date int
	// Scenes is empty where the spots are not worked out.
	Scenes []Scene
}

// Scene is one phase of a festival, in some years.
type Scene struct {
	Title string
	// Note says so if the spots may not be all.
	Note string
	// Drawing is nil where the map is not known.
	Drawing *Drawing
	Spots   []Spot
}

// Spot is where one NPC stands in a Scene.
type Spot struct {
	NPC    string
	Tile   image.Point
	Facing int
	// Pack is empty for the base game.
	Pack string
	// When is empty if the NPC stands there in every state.
	When string
}

// At gives a tile's cell, or 0 off the map.
func (d *Drawing) At(tile image.Point) Cell {
	if i := tile.Y*d.Width + tile.X; tile.X >= 0 && tile.X < d.Width && i >= 0 && i < len(d.Cells) {
		return Cell(d.Cells[i])
	}
	return 0
}
