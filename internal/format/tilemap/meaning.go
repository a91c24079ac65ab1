package tilemap

import "image"

// Meaning is a Stack with only what each layer means to a walker. That is all that pastes need.
type Meaning [layerCount]Terrain

// Terrain joins the layers.
func (m Meaning) Terrain() Terrain { return m[Back] | m[Buildings] | m[Paths] }

// MeaningAt is At, as a Meaning.
func (m *Map) MeaningAt(p image.Point) (meaning Meaning) {
	if p.In(m.Bounds()) {
		at := p.Y*m.Width + p.X
		for kind := range layerCount {
			if l := &m.layers[kind]; l.cells != nil && l.cells[at] != 0 {
				meaning[kind] = l.terrain(at, m.Sheets, kind)
			}
		}
	}
	return meaning
}

// ApplyToMeaning is Apply, on a Meaning.
func (p *Paste) ApplyToMeaning(at image.Point, meaning Meaning) Meaning {
	i := p.sourceCell(at)
	for kind := range layerCount {
		if l := &p.Source.layers[kind]; l.cells != nil && l.cells[i] != 0 {
			meaning[kind] = l.terrain(i, p.targetSheets, kind)
		} else if p.clears(l) {
			meaning[kind] = 0
		}
	}
	return meaning
}

func (l *layer) terrain(at int, sheets Sheets, kind Layer) Terrain {
	var tile Tile
	l.read(at, sheets, &tile)
	return tile.terrain(kind)
}
