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

// MarkChanges sets a mark for each cell of a row where the paste would give a layer another meaning than it has in a map.
// Most of a large paste changes only the art.
func (p *Paste) MarkChanges(base *Map, y int, marks []uint8, mark uint8) {
	first := p.sourceCell(image.Pt(p.To.Min.X, y))
	for kind := range layerCount {
		from, onto := &p.Source.layers[kind], &base.layers[kind]
		clears := p.clears(from)
		var lastPasted, lastOld cell
		differs := false
		for x := p.To.Min.X; x < p.To.Max.X && (clears || from.cells != nil); x++ {
			var pasted, old cell
			if from.cells != nil {
				pasted = from.cells[first+x-p.To.Min.X]
			}
			if pasted == 0 && !clears {
				continue
			}
			if onto.cells != nil && x < base.Width && y < base.Height {
				old = onto.cells[y*base.Width+x]
			}
			if pasted != lastPasted || old != lastOld {
				lastPasted, lastOld = pasted, old
				differs = (pasted|old)&hasOwn != 0 || pasted.terrain(p.targetSheets, kind) != old.terrain(base.Sheets, kind)
			}
			if differs {
				marks[x] |= mark
			}
		}
	}
}

// terrain is the meaning of a cell that has no properties of its own.
func (c cell) terrain(sheets Sheets, kind Layer) Terrain {
	if c == 0 {
		return 0
	}
	return Tile{Sheet: sheets[c.sheet()], Index: c.index()}.terrain(kind)
}
