package xnb

import (
	"encoding/binary"
	"slices"
)

// testBlock asks for a block of at most size bytes, whose main and length codes all have codeBits bits.
type testBlock struct {
	kind     blockType
	size     int
	codeBits uint8
}

// lzxWriter is a naive encoder, which exists to reach every path of the decoder.
type lzxWriter struct {
	data       []byte
	at         int // in data
	packed     []byte
	frameStart int // in data
	frame      []byte
	word, used int
	recent     [3]int
	lastSeen   map[[3]byte]int
	lengths    [mainSymbols + lengthSymbols]uint8
	latePad    bool // a pad byte at a frame's end goes into the next frame
}

// token is a literal, or a match's symbols and extra bits.
type token struct{ size, main, length, extra, extraBits int }

// compressLZX encodes data, repeating the list of blocks as often as needed.
func compressLZX(data []byte, latePad bool, blocks ...testBlock) []byte {
	w := &lzxWriter{data: data, recent: [3]int{1, 1, 1}, lastSeen: map[[3]byte]int{}, latePad: latePad}
	w.put(0, 1)
	for i := 0; w.at < len(data); i++ {
		block := blocks[i%len(blocks)]
		block.size = min(block.size, len(data)-w.at)
		w.put(int(block.kind), 3)
		w.put(block.size, 24)
		if block.kind == storedBlock {
			w.stored(block.size)
		} else {
			w.coded(block)
		}
	}
	return append(w.packed, 0, 0, 0, 0, 0)
}

func (w *lzxWriter) put(value, bits int) {
	for bit := bits - 1; bit >= 0; bit-- {
		w.word = w.word<<1 | value>>bit&1
		if w.used++; w.used == 16 {
			w.frame = binary.LittleEndian.AppendUint16(w.frame, uint16(w.word))
			w.word, w.used = 0, 0
		}
	}
}

// advance counts n bytes as written, and closes the frame if that fills it.
func (w *lzxWriter) advance(n int) {
	w.at += n
	size := w.at - w.frameStart
	if size < frameSize && w.at < len(w.data) {
		return
	}
	w.put(0, (16-w.used)%16)
	if size != frameSize || len(w.frame)>>8 == sizedFrameMark {
		w.packed = binary.BigEndian.AppendUint16(append(w.packed, sizedFrameMark), uint16(size))
	}
	w.packed = append(binary.BigEndian.AppendUint16(w.packed, uint16(len(w.frame))), w.frame...)
	w.frame, w.frameStart = nil, w.at
}

func (w *lzxWriter) stored(size int) {
	w.put(0, 16-w.used)
	w.recent = [3]int{7, 5, 3} // unlike any that carried over, so the decoder must read them
	for _, distance := range w.recent {
		w.frame = binary.LittleEndian.AppendUint32(w.frame, uint32(distance))
	}
	for range size - 1 {
		w.frame = append(w.frame, w.data[w.at])
		w.advance(1)
	}
	w.frame = append(w.frame, w.data[w.at])
	pad := make([]byte, size%2)
	if w.latePad {
		w.advance(1)
		w.frame = append(w.frame, pad...)
	} else {
		w.frame = append(w.frame, pad...)
		w.advance(1)
	}
}

func (w *lzxWriter) coded(block testBlock) {
	var tokens []token
	var lengths [mainSymbols + lengthSymbols]uint8
	for at, end := w.at, w.at+block.size; at < end; {
		next := w.tokenAt(at, min(end, (at/frameSize+1)*frameSize))
		lengths[next.main] = block.codeBits
		if next.length >= 0 {
			lengths[mainSymbols+next.length] = block.codeBits
		}
		tokens = append(tokens, next)
		at += next.size
	}
	if block.kind == alignedBlock {
		w.put(0o12345677, 24) // so symbol n is n ones and a zero, and the last has no zero
	}
	w.putLengths(lengths[:256], w.lengths[:256])
	w.putLengths(lengths[256:512], w.lengths[256:512])
	w.putLengths(lengths[512:], w.lengths[512:])
	w.lengths = lengths
	mainCodes, lengthCodes := ranks(lengths[:mainSymbols]), ranks(lengths[mainSymbols:])
	for _, next := range tokens {
		w.put(mainCodes[next.main], int(block.codeBits))
		if next.length >= 0 {
			w.put(lengthCodes[next.length], int(block.codeBits))
		}
		if block.kind == alignedBlock && next.extraBits >= 3 {
			w.put(next.extra>>3, next.extraBits-3)
			w.put(0xFF, next.extra&7)
			w.put(0, min(1, 7-next.extra&7))
		} else {
			w.put(next.extra, next.extraBits)
		}
		w.advance(next.size)
	}
}

// ranks gives each symbol's canonical code, where all used symbols have one length.
func ranks(lengths []uint8) []int {
	codes, next := make([]int, len(lengths)), 0
	for symbol, length := range lengths {
		if length > 0 {
			codes[symbol] = next
			next++
		}
	}
	return codes
}

func (w *lzxWriter) putLengths(lengths, old []uint8) {
	for range listSymbols {
		w.put(5, 4) // so each symbol is its own number in five bits
	}
	for i := 0; i < len(lengths); {
		run := 1
		for i+run < len(lengths) && lengths[i+run] == lengths[i] && run < 51 {
			run++
		}
		change := (int(old[i]) - int(lengths[i]) + 17) % 17
		switch {
		case lengths[i] == 0 && run >= 20:
			w.put(18<<5|(run-20), 10)
		case lengths[i] == 0 && run >= 4:
			w.put(17<<4|(run-4), 9)
		case run >= 4:
			run = min(run, 5)
			w.put(19<<6|(run-4)<<5|change, 11)
		default:
			run = 1
			w.put(change, 5)
		}
		i += run
	}
}

func (w *lzxWriter) tokenAt(at, end int) token {
	candidates := slices.Clone(w.recent[:])
	if at+3 <= len(w.data) {
		start := [3]byte(w.data[at:])
		if earlier, ok := w.lastSeen[start]; ok && at-earlier <= 65533 {
			candidates = append(candidates, at-earlier)
		}
		w.lastSeen[start] = at
	}
	size, distance := 0, 0
	for _, candidate := range candidates {
		n := 0
		for candidate <= at && at+n < end && n < 257 && w.data[at+n] == w.data[at+n-candidate] {
			n++
		}
		if n > size {
			size, distance = n, candidate
		}
	}
	if size < 2 {
		return token{size: 1, main: int(w.data[at]), length: -1}
	}
	match := token{size: size, length: size - 9}
	slot := slices.Index(w.recent[:], distance)
	if slot >= 0 {
		w.recent[0], w.recent[slot] = w.recent[slot], w.recent[0]
	} else {
		w.recent = [3]int{distance, w.recent[0], w.recent[1]}
		for slot, match.extra = 3, distance-1; match.extra >= 1<<match.extraBits; match.extraBits = slot/2 - 1 {
			match.extra -= 1 << match.extraBits
			slot++
		}
	}
	match.main = 256 + slot<<3 + min(size-2, 7)
	return match
}
