package tilemap

import (
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
	"math"
	"slices"
	"strconv"
)

type tbinReader struct {
	cursor
	m *Map
	// sheet is the position of the tilesheet that the last T command named.
	sheet int
}

// ReadTBIN reads a .tbin file, or the same bytes from inside an XNB. The Map does not refer to data afterwards.
func ReadTBIN(data []byte) (*Map, error) {
	rest, ok := bytes.CutPrefix(data, []byte("tBIN10"))
	if !ok {
		return nil, errors.New("this is not a tBIN map: it does not start with \"tBIN10\"")
	}
	r := &tbinReader{cursor: cursor{rest: rest}, m: &Map{Properties: map[string]string{}}}
	r.text() // ID
	r.text() // description
	for n := r.int32(); n > 0 && r.err == nil; n-- {
		name, value := r.property()
		r.m.Properties[string(name)] = string(value)
	}
	for n := r.int32(); n > 0 && r.err == nil; n-- {
		r.readSheet()
	}
	for n := r.int32(); n > 0 && r.err == nil; n-- {
		r.readLayer()
	}
	if r.m.Width == 0 {
		r.fail(errors.New("the map has no tile layer"))
	}
	if r.err != nil {
		return nil, r.err
	}
	r.m.finishActorLayers()
	return r.m, nil
}

func (r *tbinReader) text() []byte { return r.take(r.int32()) }

// property reads one property, with its value as text.
func (r *tbinReader) property() (name, value []byte) {
	name = r.text()
	switch r.byte() {
	case 0:
		if r.byte() != 0 {
			return name, []byte("True")
		}
		return name, []byte("False")
	case 1:
		return name, strconv.AppendInt(nil, int64(r.int32()), 10)
	case 2:
		if b := r.take(4); b != nil {
			value = strconv.AppendFloat(nil, float64(math.Float32frombits(binary.LittleEndian.Uint32(b))), 'g', -1, 32)
		}
		return name, value
	case 3:
		return name, r.text()
	}
	r.fail(errDamaged)
	return nil, nil
}

func (r *tbinReader) tileProperties() Properties {
	var own Properties
	for n := r.int32(); n > 0 && r.err == nil; n-- {
		if name, value := r.property(); flagsOf(string(name)) != 0 {
			own.Set(string(name), string(value))
		}
	}
	return own
}

func (r *tbinReader) readSheet() {
	sheet := &Sheet{ID: string(r.text())}
	r.text() // description
	sheet.Image = string(r.text())
	sheet.Columns = max(r.int32(), 0)
	r.take(7 * 4) // rows, tile size, margin, spacing
	for n := r.int32(); n > 0 && r.err == nil; n-- {
		key, value := r.property()
		key, isIndexed := bytes.CutPrefix(key, []byte("@TileIndex@"))
		digits, name, _ := bytes.Cut(key, []byte("@"))
		if !isIndexed || flagsOf(string(name)) == 0 {
			continue
		}
		if index, err := strconv.Atoi(string(digits)); err == nil && index >= 0 {
			if err := sheet.SetProperty(index, string(name), string(value)); err != nil {
				r.fail(err)
			}
		}
	}
	if err := r.m.addSheet(sheet); err != nil {
		r.fail(err)
	}
}

func (r *tbinReader) readLayer() {
	name := string(r.text())
	r.byte() // visibility
	r.text() // description
	width, height := r.int32(), r.int32()
	r.take(2 * 4) // tile size
	r.tileProperties()
	into, err := r.m.startLayer(name, width, height)
	if err != nil {
		r.fail(err)
	}
	r.sheet = -1
	for y := 0; y < height && r.err == nil; y++ {
		for x := 0; x < width && r.err == nil; {
			if x = r.plainTiles(into, x, y, width); x == width {
				break
			}
			var tile cell
			var own Properties
			switch r.byte() {
			case 'T':
				r.selectSheet()
				continue
			case 'N':
				x += min(max(r.int32(), 0), width)
				continue
			case 'S':
				tile, own = r.staticTile()
			case 'A':
				tile, own = r.animatedTile()
			default:
				r.fail(errDamaged)
			}
			if into != nil && tile != 0 && x < r.m.Width && y < r.m.Height {
				into.cells[y*r.m.Width+x] = tile
				into.setOwn(y*r.m.Width+x, own)
			}
			x++
		}
	}
}

// plainTiles reads the static tiles without properties that follow in a row, which most tiles are. It gives the next column.
func (r *tbinReader) plainTiles(into *layer, x, y, width int) int {
	const size = len("S") + 4 + 1 + 4 // index, blend mode, number of properties
	var row []cell
	if into != nil && y < r.m.Height {
		row = into.cells[y*r.m.Width:][:r.m.Width]
	}
	rest := r.rest
	for ; r.sheet >= 0 && x < width && len(rest) >= size && rest[0] == 'S' && binary.LittleEndian.Uint32(rest[6:]) == 0; x++ {
		if x < len(row) {
			row[x] = newCell(r.sheet, int(int32(binary.LittleEndian.Uint32(rest[1:]))))
		}
		rest = rest[size:]
	}
	r.rest = rest
	return x
}

func (r *tbinReader) selectSheet() {
	id := r.text()
	r.sheet = slices.IndexFunc(r.m.Sheets, func(sheet *Sheet) bool { return sheet.ID == string(id) })
	if r.sheet < 0 {
		r.fail(fmt.Errorf("a tile uses the tilesheet %q, which the map does not have", id))
	}
}

func (r *tbinReader) staticTile() (cell, Properties) {
	index := r.int32()
	r.byte() // blend mode
	if r.sheet < 0 {
		r.fail(errDamaged)
	}
	return newCell(r.sheet, index), r.tileProperties()
}

// animatedTile gives the first frame. A sheet named among the frames holds only for them.
func (r *tbinReader) animatedTile() (cell, Properties) {
	outer := r.sheet
	r.int32() // interval
	var first cell
	for frames := r.int32(); frames > 0 && r.err == nil; {
		switch r.byte() {
		case 'T':
			r.selectSheet()
		case 'S':
			if frame, _ := r.staticTile(); first == 0 {
				first = frame
			}
			frames--
		default:
			r.fail(errDamaged)
		}
	}
	if outer >= 0 {
		r.sheet = outer
	}
	return first, r.tileProperties()
}
