package tilemap

import (
	"encoding/binary"
	"errors"
	"maps"
	"math"
	"slices"
)

// binaryVersion 1 had no actor layers, and no width for a tilesheet.
const binaryVersion = 2

// walkProperties lists the map properties that affect walks.
var walkProperties = [...]string{"NPCWarp", "Warp", "Outdoors", "TreatAsOutdoors", "forceLoadObjects", "Trees"}

// AffectsWalks reports whether a map property affects walks.
func AffectsWalks(property string) bool { return slices.Contains(walkProperties[:], property) }

// Facts gives the map's binary form, uncompressed. No picture can be drawn from it: each tile's index is replaced
// by the first one in its sheet that means the same to a walker. Only a seat, found by its SeatKey, keeps its own.
func (m *Map) Facts(seats map[string]bool) []byte {
	out := appendNumbers([]byte{binaryVersion}, m.Width, m.Height)
	for _, name := range walkProperties {
		if value, present := m.Properties[name]; present {
			out = appendText(append(out, 1), value)
		} else {
			out = append(out, 0)
		}
	}
	out = appendNumbers(out, len(m.Sheets))
	for _, sheet := range m.Sheets {
		out = sheet.appendTo(out)
	}
	for kind := range layerCount {
		out = m.appendLayer(out, kind, seats)
	}
	return m.appendActorLayers(out)
}

func appendNumbers(out []byte, numbers ...int) []byte {
	for _, n := range numbers {
		out = binary.AppendUvarint(out, uint64(n))
	}
	return out
}

func appendText(out []byte, text string) []byte {
	return append(appendNumbers(out, len(text)), text...)
}

// appendTo writes the sheet's flags as runs.
func (s *Sheet) appendTo(out []byte) []byte {
	out = appendNumbers(appendText(appendText(out, s.ID), s.Image), max(s.Columns, 0), len(s.tileFlags))
	for start, end := 0, 0; start < len(s.tileFlags); start = end {
		for end < len(s.tileFlags) && s.tileFlags[end] == s.tileFlags[start] {
			end++
		}
		out = appendNumbers(out, end-start-1, int(s.tileFlags[start]))
	}
	return out
}

// appendLayer writes a palette, each cell's place in it, and the tiles' own properties.
func (m *Map) appendLayer(out []byte, kind Layer, seats map[string]bool) []byte {
	l := &m.layers[kind]
	if l.cells == nil {
		return append(out, 0)
	}
	palette := []cell{0}
	places := map[cell]int{0: 0}
	var body []byte
	for _, c := range l.cells {
		place, known := places[c]
		if !known {
			plain := m.withoutArt(c, kind, seats)
			if place = slices.Index(palette, plain); place < 0 {
				place, palette = len(palette), append(palette, plain)
			}
			places[c] = place
		}
		body = appendNumbers(body, place)
	}
	out = appendNumbers(out, len(palette))
	for _, c := range palette[1:] {
		out = appendNumbers(out, c.sheet(), c.index())
	}
	out = appendNumbers(append(out, body...), len(l.own))
	previous := 0
	for _, at := range slices.Sorted(maps.Keys(l.own)) {
		out = appendText(appendNumbers(out, at-previous, int(l.own[at].tileFlags)), l.own[at].Door)
		previous = at
	}
	return out
}

func (m *Map) withoutArt(c cell, kind Layer, seats map[string]bool) cell {
	if kind == Paths {
		if plantWidth(c.index()) > 0 {
			return c &^ hasOwn
		}
		return newCell(c.sheet(), 0)
	}
	sheet := m.Sheets[c.sheet()]
	isSeat := func(index int) bool { return kind == Buildings && seats[Tile{Sheet: sheet, Index: index}.SeatKey()] }
	if isSeat(c.index()) {
		return c &^ hasOwn
	}
	index := 0
	for sheet.at(index) != sheet.at(c.index()) || isSeat(index) {
		index++
	}
	return newCell(c.sheet(), index)
}

// UnmarshalBinary reads what Facts wrote, in this version or an earlier one.
func (m *Map) UnmarshalBinary(data []byte) error {
	c := &cursor{rest: data}
	version := c.byte()
	if version < 1 || version > binaryVersion {
		return errors.New("the map's facts were written by another version of schedlint")
	}
	read := Map{Width: c.upTo(MaxSide), Height: c.upTo(MaxSide), Properties: map[string]string{}}
	for _, name := range walkProperties {
		if c.byte() != 0 {
			read.Properties[name] = c.shortText()
		}
	}
	for range c.upTo(MaxSheets) {
		read.Sheets = append(read.Sheets, c.sheet(version))
	}
	for kind := range layerCount {
		read.layers[kind] = c.layer(read.Width*read.Height, len(read.Sheets))
	}
	if version > 1 {
		read.ActorLayers = c.actorLayers()
	}
	if len(c.rest) > 0 {
		c.fail(errDamaged)
	}
	if c.err == nil {
		*m = read
	}
	return c.err
}

func (c *cursor) shortText() string { return string(c.take(c.upTo(len(c.rest)))) }

func (c *cursor) sheet(version byte) *Sheet {
	sheet := &Sheet{ID: c.shortText(), Image: c.shortText()}
	if version > 1 {
		sheet.Columns = c.upTo(math.MaxInt32)
	}
	sheet.tileFlags = make([]tileFlags, c.upTo(MaxSheetTiles))
	for rest := sheet.tileFlags; len(rest) > 0 && c.err == nil; {
		run, value := 1+c.upTo(len(rest)-1), tileFlags(c.upTo(math.MaxUint16))
		for i := range run {
			rest[i] = value
		}
		rest = rest[run:]
	}
	return sheet
}

func (c *cursor) layer(size, sheets int) layer {
	palette := make([]cell, c.upTo(len(c.rest)))
	if len(palette) == 0 {
		return layer{}
	}
	for i := 1; i < len(palette); i++ {
		palette[i] = newCell(c.upTo(sheets-1), c.upTo(indexMask))
	}
	if size > len(c.rest) {
		c.fail(errDamaged)
		return layer{}
	}
	l := layer{cells: make([]cell, size)}
	for at := range l.cells {
		if len(c.rest) > 0 && int(c.rest[0]) < min(len(palette), 0x80) { // one byte, as nearly all are
			l.cells[at], c.rest = palette[c.rest[0]], c.rest[1:]
		} else {
			l.cells[at] = palette[c.upTo(len(palette)-1)]
		}
	}
	at := 0
	for n := c.upTo(size); n > 0 && c.err == nil; n-- {
		at += c.upTo(size - 1 - at)
		l.setOwn(at, Properties{tileFlags: tileFlags(c.upTo(math.MaxUint16)), Door: c.shortText()})
	}
	return l
}
