package tilemap

import (
	"bytes"
	"compress/gzip"
	"compress/zlib"
	"encoding/base64"
	"encoding/binary"
	"errors"
	"fmt"
	"io"
	"sync"
)

// flipBits turn a tile's picture, and are no part of its number.
const flipBits = 7 << 29

// layerData is a kept layer, not yet decoded.
type layerData struct {
	name                  string
	into                  *layer
	width, height         int
	encoding, compression string
	text                  []byte
	// listed holds the numbers of <tile> children.
	listed []cell
}

func (r *tmxReader) readLayer(s *xmlScanner) error {
	data := layerData{name: s.attribute("name"), width: s.number("width"), height: s.number("height")}
	var err error
	if data.into, err = r.startLayer(data.name, data.width, data.height); data.into == nil {
		return err
	}
	for s.child(2) {
		if !s.is("data") {
			continue
		}
		data.encoding, data.compression, data.text = s.attribute("encoding"), s.attribute("compression"), s.text()
		for s.child(3) {
			if s.is("chunk") {
				return errors.New("the map is infinite, and the game does not place such a map's tiles reliably; in Tiled, untick Infinite in the map's properties")
			}
			var number [1]cell
			readCSV(s.raw("gid"), number[:])
			data.listed = append(data.listed, number[0])
		}
	}
	r.data = append(r.data, data)
	return nil
}

func (r *tmxReader) placeTiles(data layerData) error {
	cells := data.into.cells
	resized := data.width != r.Width || data.height != r.Height
	if resized {
		cells = make([]cell, data.width*data.height)
	}
	if err := data.decode(cells); err != nil {
		return err
	}
	if err := r.resolve(cells); err != nil {
		return err
	}
	for y := 0; resized && y < min(data.height, r.Height); y++ {
		copy(data.into.cells[y*r.Width:][:r.Width], cells[y*data.width:][:data.width])
	}
	return nil
}

// decode fills cells with the layer's tile numbers.
func (d layerData) decode(cells []cell) error {
	switch d.encoding {
	case "":
		copy(cells, d.listed)
	case "csv":
		if !readCSV(d.text, cells) {
			return errors.New("its data holds something other than numbers")
		}
	case "base64":
		return readBase64(d.text, d.compression, cells)
	default:
		return fmt.Errorf("the game cannot read the encoding %q; save the map as CSV or zlib", d.encoding)
	}
	return nil
}

func readCSV(text []byte, cells []cell) (ok bool) {
	var number cell
	at := 0
	for i := 0; i < len(text); i++ {
		switch c := text[i]; {
		case c-'0' <= 9:
			number = number*10 + cell(c-'0')
		case c == ',':
			cells[at], number = number, 0
			// Most cells of most layers are empty, and cells start so.
			const fourEmpty = "0,0,0,0,"
			for at++; at+4 < len(cells) && i+len(fourEmpty) < len(text) && string(text[i+1:i+1+len(fourEmpty)]) == fourEmpty; at += 4 {
				i += len(fourEmpty)
			}
			if at == len(cells) {
				return true
			}
		case c > ' ':
			return false
		}
	}
	cells[at] = number
	return true
}

// An inflater is kept between layers, because making one costs more than most layers do.
type inflater struct {
	zlib          io.ReadCloser
	packed, plain []byte
}

var inflaters = sync.Pool{New: func() any { return new(inflater) }}

func (f *inflater) open(compression string) (io.Reader, error) {
	packed := bytes.NewReader(f.packed)
	switch {
	case compression == "":
		return packed, nil
	case compression == "gzip":
		return gzip.NewReader(packed)
	case compression != "zlib":
		return nil, fmt.Errorf("the game cannot read %s compression; save the map as CSV or zlib", compression)
	case f.zlib != nil:
		return f.zlib, f.zlib.(zlib.Resetter).Reset(packed, nil)
	}
	var err error
	f.zlib, err = zlib.NewReader(packed)
	return f.zlib, err
}

func readBase64(text []byte, compression string, cells []cell) error {
	f := inflaters.Get().(*inflater)
	defer inflaters.Put(f)
	var err error
	if f.packed, err = base64.StdEncoding.AppendDecode(f.packed[:0], bytes.TrimSpace(text)); err != nil {
		if f.packed, err = base64.StdEncoding.AppendDecode(f.packed[:0], bytes.Join(bytes.Fields(text), nil)); err != nil {
			return err
		}
	}
	reader, err := f.open(compression)
	if err != nil {
		return err
	}
	f.plain = append(f.plain[:0], make([]byte, 4*len(cells))...)
	if _, err := io.ReadFull(reader, f.plain); err != nil {
		return fmt.Errorf("its data is cut short or damaged: %w", err)
	}
	for i := range cells {
		cells[i] = cell(binary.LittleEndian.Uint32(f.plain[4*i:]))
	}
	return nil
}

// resolve turns tile numbers into cells, in place.
func (r *tmxReader) resolve(cells []cell) error {
	var lastNumber, last cell
	for i, number := range cells {
		if number == 0 {
			continue
		}
		if number != lastNumber {
			if lastNumber, last = number, r.cellFor(int(number&^flipBits)); last == 0 && number&^flipBits != 0 {
				return fmt.Errorf("tile number %d is in none of the map's tilesets; in Tiled, add the tileset again or erase those tiles", number&^flipBits)
			}
		}
		cells[i] = last
	}
	return nil
}

func (r *tmxReader) cellFor(number int) cell {
	for i := range r.tilesets {
		set := &r.tilesets[i]
		if index := number - set.firstID; index >= 0 && index < set.count {
			if index < len(set.firstFrames) && set.firstFrames[index] != 0 {
				index = int(set.firstFrames[index] - 1)
			}
			return newCell(i, index)
		}
	}
	return 0
}
