// Package tilemap reads TMX and tBIN maps, keeping only what a walker, a festival and an EditMap patch need.
package tilemap

import (
	"fmt"
	"image"
	"iter"
	"maps"
	"slices"
)

// Limits on one map. The largest real maps are about 200 tiles a side, with 30 tilesheets.
const (
	MaxSide   = 1000
	MaxSheets = 255
	// MaxSheetTiles bounds the indexes that may have properties or an animation.
	MaxSheetTiles = 1 << 17
)

// Layer is one of the layers that affect walking.
type Layer int

// The layers that a Map keeps.
const (
	Back Layer = iota
	Buildings
	Paths
	layerCount
)

// LayerNamed finds a layer by its exact name.
func LayerNamed(name string) (Layer, bool) {
	i := slices.Index([]string{"Back", "Buildings", "Paths"}, name)
	return Layer(i), i >= 0
}

// Map is a tile map without its art. It does not change once read.
type Map struct {
	// Width and Height are those of the first layer, in tiles.
	Width, Height int
	// Properties holds the map's own properties. The binary form keeps only those that affect walks.
	Properties map[string]string
	Sheets     Sheets
	// Grouped names the layers that affect walking and lie in a Tiled group, where the game does not read them.
	Grouped []string
	// ActorLayers is keyed by exact name.
	ActorLayers map[string]ActorLayer

	layers [layerCount]layer
	// reading holds the actor layers while a file is read.
	reading map[string]*layer
}

type layer struct {
	cells []cell // row by row; nil if the map lacks the layer
	own   map[int]Properties
}

// A cell is a tilesheet's position plus one in its top byte, then hasOwn, then an index in that sheet. Zero is empty.
type cell uint32

const (
	indexBits = 24
	// hasOwn marks a tile with properties of its own, and saves looking for those of the others.
	hasOwn    = 1 << (indexBits - 1)
	indexMask = hasOwn - 1
)

func newCell(sheet, index int) cell { return cell(sheet+1)<<indexBits | cell(index)&indexMask }
func (c cell) sheet() int           { return int(c>>indexBits) - 1 }
func (c cell) index() int           { return int(c & indexMask) }

// Bounds is the rectangle of the map's tiles.
func (m *Map) Bounds() image.Rectangle { return image.Rect(0, 0, m.Width, m.Height) }

// HasLayer reports whether the map has the layer, even an empty one.
func (m *Map) HasLayer(l Layer) bool { return m.layers[l].cells != nil }

// IsBlank reports whether no layer that affects walking has a tile.
func (m *Map) IsBlank() bool {
	return !slices.ContainsFunc(m.layers[:], func(l layer) bool { return len(l.cells) > 0 && slices.Max(l.cells) != 0 })
}

// At gives the tiles on one cell. Off the map they are empty.
func (m *Map) At(p image.Point) Stack {
	var stack Stack
	if !p.In(m.Bounds()) {
		return stack
	}
	at := p.Y*m.Width + p.X
	for i := range m.layers {
		if l := &m.layers[i]; l.cells != nil && l.cells[at] != 0 {
			l.read(at, m.Sheets, &stack[i])
		}
	}
	return stack
}

// Doors lists the cells whose Buildings tile has a door action, row by row, with that action.
func (m *Map) Doors() iter.Seq2[image.Point, string] {
	return func(yield func(image.Point, string) bool) {
		own := m.layers[Buildings].own
		for _, at := range slices.Sorted(maps.Keys(own)) {
			if door := own[at].Door; door != "" && !yield(image.Pt(at%m.Width, at/m.Width), door) {
				return
			}
		}
	}
}

// Terrain gives Stack.Terrain for every cell, row by row.
func (m *Map) Terrain() []Terrain {
	terrain := make([]Terrain, m.Width*m.Height)
	for i := range m.layers {
		l := &m.layers[i]
		var last cell
		var meaning Terrain
		for at, c := range l.cells {
			if c == 0 {
				continue
			}
			if c != last {
				last, meaning = c, Tile{Sheet: m.Sheets[c.sheet()], Index: c.index()}.terrain(Layer(i))
			}
			terrain[at] |= meaning
		}
	}
	for i := range m.layers {
		for at := range m.layers[i].own {
			terrain[at] = m.At(image.Pt(at%m.Width, at/m.Width)).Terrain()
		}
	}
	return terrain
}

// WalksLike reports whether two maps have the same size, terrain, doors and warps.
func (m *Map) WalksLike(other *Map) bool {
	differs := func(property string) bool { return m.Properties[property] != other.Properties[property] }
	return m.Bounds() == other.Bounds() && !slices.ContainsFunc(walkProperties[:], differs) &&
		slices.Equal(m.Terrain(), other.Terrain()) && maps.Equal(maps.Collect(m.Doors()), maps.Collect(other.Doors()))
}

// startLayer sizes the map by its first layer, and gives the storage for a layer that is kept.
func (m *Map) startLayer(name string, width, height int) (*layer, error) {
	if width < 1 || height < 1 || width > MaxSide || height > MaxSide {
		return nil, fmt.Errorf("layer %q is %d by %d tiles; each side must be from 1 to %d", name, width, height, MaxSide)
	}
	if m.Width == 0 {
		m.Width, m.Height = width, height
	}
	if IsActorLayer(name) {
		return m.startActorLayer(name), nil
	}
	kind, kept := LayerNamed(name)
	if !kept || m.HasLayer(kind) {
		return nil, nil
	}
	m.layers[kind].cells = make([]cell, m.Width*m.Height)
	return &m.layers[kind], nil
}

// read gives the tile in a cell that is not empty.
func (l *layer) read(at int, sheets Sheets, into *Tile) {
	c := l.cells[at]
	if *into = (Tile{Sheet: sheets[c.sheet()], Index: c.index()}); c&hasOwn != 0 {
		into.Own = l.own[at]
	}
}

func (l *layer) setOwn(at int, own Properties) {
	if own == (Properties{}) || l.cells[at] == 0 {
		return
	}
	if l.own == nil {
		l.own = map[int]Properties{}
	}
	l.own[at] = own
	l.cells[at] |= hasOwn
}

func (m *Map) addSheet(sheet *Sheet) error {
	if len(m.Sheets) == MaxSheets {
		return fmt.Errorf("the map has more than %d tilesheets", MaxSheets)
	}
	m.Sheets = append(m.Sheets, sheet)
	return nil
}

// Points lists the cells of a rectangle, row by row.
func Points(area image.Rectangle) iter.Seq[image.Point] {
	return func(yield func(image.Point) bool) {
		for y := area.Min.Y; y < area.Max.Y; y++ {
			for x := area.Min.X; x < area.Max.X; x++ {
				if !yield(image.Pt(x, y)) {
					return
				}
			}
		}
	}
}
