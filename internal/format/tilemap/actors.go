package tilemap

import (
	"image"
	"maps"
	"slices"
	"strings"
)

// Limits on the layers that may place a festival's actors. The game's have 2 on a map, with under 40 tiles each.
const (
	maxActorLayers = 8
	maxActorTiles  = 4096
)

// ActorLayer is a layer that the game does not draw. A festival reads it to place its actors.
type ActorLayer struct {
	// Tiles gives each tile's index in its own tilesheet.
	Tiles map[image.Point]int
	// Unread marks a layer that is damaged or past a limit, so that its tiles are not known.
	Unread bool
}

// IsActorLayer reports whether a layer of this name is neither drawn nor walked on.
func IsActorLayer(name string) bool {
	return !slices.ContainsFunc([]string{"Back", "Buildings", "Front", "AlwaysFront", "Paths"}, func(drawn string) bool {
		return strings.HasPrefix(name, drawn)
	})
}

// startActorLayer gives the storage in which to read an actor layer, until finishActorLayers.
func (m *Map) startActorLayer(name string) *layer {
	if _, repeated := m.ActorLayers[name]; repeated {
		return nil
	}
	if m.ActorLayers == nil {
		m.ActorLayers, m.reading = map[string]ActorLayer{}, map[string]*layer{}
	}
	m.ActorLayers[name] = ActorLayer{Unread: true}
	if len(m.reading) == maxActorLayers {
		return nil
	}
	m.reading[name] = &layer{cells: make([]cell, m.Width*m.Height)}
	return m.reading[name]
}

// finishActorLayers keeps only the tiles, since nearly all cells are empty.
func (m *Map) finishActorLayers() {
	for name, l := range m.reading {
		tiles := map[image.Point]int{}
		for at, c := range l.cells {
			if c != 0 && len(tiles) <= maxActorTiles {
				tiles[image.Pt(at%m.Width, at/m.Width)] = c.index()
			}
		}
		if len(tiles) <= maxActorTiles {
			m.ActorLayers[name] = ActorLayer{Tiles: tiles}
		}
	}
	m.reading = nil
}

func (m *Map) appendActorLayers(out []byte) []byte {
	out = appendNumbers(out, len(m.ActorLayers))
	for _, name := range slices.Sorted(maps.Keys(m.ActorLayers)) {
		l := m.ActorLayers[name]
		if out = appendText(out, name); l.Unread {
			out = append(out, 0)
			continue
		}
		out = appendNumbers(append(out, 1), len(l.Tiles))
		for _, p := range slices.SortedFunc(maps.Keys(l.Tiles), ByColumns) {
			out = appendNumbers(out, p.X, p.Y, l.Tiles[p])
		}
	}
	return out
}

func (c *cursor) actorLayers() map[string]ActorLayer {
	layers := map[string]ActorLayer{}
	for n := c.upTo(len(c.rest)); n > 0 && c.err == nil; n-- {
		name, l := c.shortText(), ActorLayer{Unread: c.byte() == 0}
		if !l.Unread {
			l.Tiles = map[image.Point]int{}
			for tiles := c.upTo(maxActorTiles); tiles > 0 && c.err == nil; tiles-- {
				at := image.Pt(c.upTo(MaxSide), c.upTo(MaxSide))
				l.Tiles[at] = c.upTo(indexMask)
			}
		}
		layers[name] = l
	}
	return layers
}

// ByColumns orders cells as a festival reads them: left to right, each column from the top.
func ByColumns(a, b image.Point) int {
	if a.X != b.X {
		return a.X - b.X
	}
	return a.Y - b.Y
}
