package xnb

import (
	"encoding/binary"
	"errors"
	"slices"
)

const (
	frameSize       = 32768 // a frame's output, unless its header says otherwise
	sizedFrameMark  = 0xFF
	literalSymbols  = 256
	mainSymbols     = 512
	lengthSymbols   = 249
	alignedSymbols  = 8
	listSymbols     = 20
	shortestMatch   = 2
	longLengthCode  = 7
	recentDistances = 3

	// likelyRatio sizes the output at first, so that a header's claim alone allocates little.
	likelyRatio = 32
)

type blockType int

const (
	verbatimBlock blockType = 1 + iota
	alignedBlock
	storedBlock
)

// Symbols that stand for a run in a list of code lengths.
const (
	shortZeroRun = 17 + iota
	longZeroRun
	sameLengthRun
)

var (
	errBadCode         = errors.New("the XNB file is damaged: its compressed data has an invalid code")
	errBadMatch        = errors.New("the XNB file is damaged: its compressed data copies from or to a place that does not exist")
	errCallTranslation = errors.New("the XNB file is compressed as program code, which no asset is")
)

// lzxDecoder holds what carries over from frame to frame. The output so far serves as the window.
type lzxDecoder struct {
	in        bitReader
	out       []byte
	recent    [recentDistances]int
	block     blockType
	blockLeft int
	padded    bool // the current block is stored and ends in a pad byte

	mainLengths   [mainSymbols]uint8
	lengthLengths [lengthSymbols]uint8

	main, length, aligned, list huffman
}

// expandLZX expands frames whose output totals size bytes. It stops at the first frame that reaches need.
func expandLZX(packed []byte, size, need int) ([]byte, error) {
	need = min(need, size)
	d := &lzxDecoder{recent: [...]int{1, 1, 1}, out: make([]byte, 0, min(need, len(packed)*likelyRatio))}
	for len(d.out) < need {
		input, outputSize, rest, ok := cutFrame(packed)
		if !ok {
			return nil, errCutShort
		}
		if outputSize == 0 || outputSize > size-len(d.out) {
			return nil, damaged("its compressed frames do not add up to the stated %d bytes", size)
		}
		if err := d.frame(input, outputSize); err != nil {
			return nil, err
		}
		packed = rest
	}
	return d.out, nil
}

func cutFrame(packed []byte) (input []byte, outputSize int, rest []byte, ok bool) {
	outputSize = frameSize
	if len(packed) >= 3 && packed[0] == sizedFrameMark {
		outputSize, packed = int(binary.BigEndian.Uint16(packed[1:])), packed[3:]
	}
	if len(packed) < 2 {
		return nil, 0, nil, false
	}
	end := 2 + int(binary.BigEndian.Uint16(packed))
	if end > len(packed) {
		return nil, 0, nil, false
	}
	return packed[2:end], outputSize, packed[end:], true
}

func (d *lzxDecoder) frame(input []byte, outputSize int) error {
	d.in = bitReader{input: input}
	if len(d.out) == 0 && d.in.bits(1) == 1 {
		return errCallTranslation
	}
	d.out = slices.Grow(d.out, outputSize)
	for outputSize > 0 {
		// The pad byte of a block that ended with its frame may lie on either side of the boundary.
		d.skipPad()
		if d.blockLeft == 0 {
			if err := d.blockHeader(); err != nil {
				return err
			}
		}
		n := min(outputSize, d.blockLeft)
		if err := d.blockData(n); err != nil {
			return err
		}
		if d.in.overrun() {
			return errCutShort
		}
		outputSize -= n
		d.blockLeft -= n
	}
	d.skipPad()
	return nil
}

func (d *lzxDecoder) skipPad() {
	if d.padded && d.blockLeft == 0 {
		_, skipped := d.in.bytes(1)
		d.padded = !skipped
	}
}

func (d *lzxDecoder) blockHeader() error {
	d.block = blockType(d.in.bits(3))
	d.blockLeft = d.in.bits(16) << 8
	d.blockLeft |= d.in.bits(8)
	switch d.block {
	case storedBlock:
		return d.storedHeader()
	case alignedBlock:
		if !d.plainCode(&d.aligned, alignedSymbols, 3) {
			return errBadCode
		}
	case verbatimBlock:
	default:
		return damaged("its compressed data has a block of unknown type %d", d.block)
	}
	if d.updateLengths(d.mainLengths[:literalSymbols]) &&
		d.updateLengths(d.mainLengths[literalSymbols:]) &&
		d.updateLengths(d.lengthLengths[:]) &&
		d.main.build(d.mainLengths[:]) &&
		d.length.build(d.lengthLengths[:]) {
		return nil
	}
	return errBadCode
}

func (d *lzxDecoder) storedHeader() error {
	d.in.align()
	d.padded = d.blockLeft%2 == 1
	for i := range d.recent {
		distance, ok := d.in.bytes(4)
		if !ok {
			return errCutShort
		}
		d.recent[i] = int(int32(binary.LittleEndian.Uint32(distance)))
	}
	return nil
}

// plainCode reads a small code whose lengths are written out, each in width bits.
func (d *lzxDecoder) plainCode(code *huffman, symbols int, width uint) bool {
	var lengths [listSymbols]uint8
	for i := range symbols {
		lengths[i] = uint8(d.in.bits(width))
	}
	return code.build(lengths[:symbols])
}

// updateLengths reads a list of changes to the previous block's code lengths.
func (d *lzxDecoder) updateLengths(lengths []uint8) bool {
	if !d.plainCode(&d.list, listSymbols, 4) {
		return false
	}
	for len(lengths) > 0 {
		old := int(lengths[0])
		run := 1
		change, ok := d.list.read(&d.in)
		switch change {
		case shortZeroRun:
			run, change = d.in.bits(4)+4, old
		case longZeroRun:
			run, change = d.in.bits(5)+20, old
		case sameLengthRun:
			run = d.in.bits(1) + 4
			change, ok = d.list.read(&d.in)
		}
		if !ok || change > maxCodeBits || run > len(lengths) {
			return false
		}
		const modulus = maxCodeBits + 1
		for i := range run {
			lengths[i] = uint8((old - change + modulus) % modulus)
		}
		lengths = lengths[run:]
	}
	return true
}

// blockData appends the current block's next n bytes, for which the output has room.
func (d *lzxDecoder) blockData(n int) error {
	if d.block == storedBlock {
		stored, ok := d.in.bytes(n)
		if !ok {
			return errCutShort
		}
		d.out = append(d.out, stored...)
		return nil
	}
	at := len(d.out)
	out := d.out[:at+n]
	for at < len(out) {
		symbol, ok := d.main.read(&d.in)
		if !ok {
			return errBadCode
		}
		if symbol < literalSymbols {
			out[at] = byte(symbol)
			at++
			continue
		}
		length, lengthOK := d.matchLength(symbol & 7)
		distance, distanceOK := d.matchDistance((symbol - literalSymbols) >> 3)
		if !lengthOK || !distanceOK {
			return errBadCode
		}
		if distance < 1 || distance > at || length > len(out)-at {
			return errBadMatch
		}
		// A match may overlap its own output, so each pass copies only what is already there.
		for from, end := at-distance, at+length; at < end; {
			at += copy(out[at:end], out[from:at])
		}
	}
	d.out = out
	return nil
}

func (d *lzxDecoder) matchLength(code int) (length int, ok bool) {
	if code < longLengthCode {
		return shortestMatch + code, true
	}
	more, ok := d.length.read(&d.in)
	return shortestMatch + code + more, ok
}

func (d *lzxDecoder) matchDistance(slot int) (distance int, ok bool) {
	if slot < recentDistances {
		d.recent[0], d.recent[slot] = d.recent[slot], d.recent[0]
		return d.recent[0], true
	}
	// Each pair of slots covers twice the range of the pair before: bases 3, 4, 6, 8, 12, 16 and so on.
	extraBits := uint(slot/2 - 1)
	distance, ok = (2+slot%2)<<extraBits-2, true
	if d.block == alignedBlock && extraBits >= 3 {
		distance += d.in.bits(extraBits-3) << 3
		var low int
		low, ok = d.aligned.read(&d.in)
		distance += low
	} else {
		distance += d.in.bits(extraBits)
	}
	d.recent = [...]int{distance, d.recent[0], d.recent[1]}
	return distance, ok
}
