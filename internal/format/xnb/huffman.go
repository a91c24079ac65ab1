package xnb

// bitReader reads one LZX frame: 16-bit little-endian words, highest bit first.
// Past the end it supplies zeros, since decoding looks ahead; overrun says whether any were used.
type bitReader struct {
	input    []byte
	position int    // of the next word to load
	buffer   uint64 // loaded bits, at the top
	loaded   uint
}

const wordBits = 16

// peek returns the next n bits, at most a word.
func (r *bitReader) peek(n uint) int {
	if r.loaded < wordBits {
		r.loadWord()
	}
	return int(r.buffer >> (64 - n))
}

func (r *bitReader) loadWord() {
	if r.position+1 < len(r.input) {
		word := uint64(r.input[r.position]) | uint64(r.input[r.position+1])<<8
		r.buffer |= word << (64 - wordBits - r.loaded)
	}
	r.position += 2
	r.loaded += wordBits
}

func (r *bitReader) drop(n uint) {
	r.buffer <<= n
	r.loaded -= n
}

func (r *bitReader) bits(n uint) int {
	value := r.peek(n)
	r.drop(n)
	return value
}

func (r *bitReader) overrun() bool {
	return r.position-int(r.loaded/wordBits)*2 > len(r.input)
}

// align skips to the next word boundary, a whole word if already on one, and empties the buffer.
func (r *bitReader) align() {
	r.bits(1)
	r.position -= int(r.loaded/wordBits) * 2
	r.buffer, r.loaded = 0, 0
}

// bytes takes n bytes from a reader whose buffer is empty.
func (r *bitReader) bytes(n int) ([]byte, bool) {
	if n > len(r.input)-r.position {
		return nil, false
	}
	r.position += n
	return r.input[r.position-n : r.position], true
}

const (
	maxCodeBits = 16
	quickBits   = 10 // codes up to this long take one table look-up
	lengthBits  = 4  // of a quick entry, under the symbol
)

// huffman is a canonical code. It may have gaps, or be empty, so long as no unused code is read.
type huffman struct {
	quick   [1 << quickBits]uint16 // symbol and length, by the next bits; 0 for a longer or unused code
	count   [maxCodeBits + 1]int   // codes of each length
	first   [maxCodeBits + 1]int   // the lowest code of each length
	offset  [maxCodeBits + 1]int   // where each length starts in symbols
	symbols [mainSymbols]uint16    // in code order
}

// build sets the code from each symbol's length. It fails if the lengths need more codes than exist.
func (h *huffman) build(lengths []uint8) bool {
	*h = huffman{}
	for _, length := range lengths {
		h.count[length]++
	}
	code, offset := 0, 0
	for length := 1; length <= maxCodeBits; length++ {
		h.first[length], h.offset[length] = code, offset
		code += h.count[length]
		offset += h.count[length]
		if code > 1<<length {
			return false
		}
		code <<= 1
	}
	var placed [maxCodeBits + 1]int
	for symbol, length := range lengths {
		if length == 0 {
			continue
		}
		rank := placed[length]
		placed[length]++
		h.symbols[h.offset[length]+rank] = uint16(symbol)
		if length <= quickBits {
			spare := quickBits - length
			start := (h.first[length] + rank) << spare
			for i := range 1 << spare {
				h.quick[start+i] = uint16(symbol)<<lengthBits | uint16(length)
			}
		}
	}
	return true
}

// read decodes one symbol. It fails on a code that is not in use.
func (h *huffman) read(r *bitReader) (symbol int, ok bool) {
	next := r.peek(maxCodeBits)
	if entry := h.quick[next>>(maxCodeBits-quickBits)]; entry != 0 {
		r.drop(uint(entry & (1<<lengthBits - 1)))
		return int(entry >> lengthBits), true
	}
	for length := uint(quickBits + 1); length <= maxCodeBits; length++ {
		if rank := next>>(maxCodeBits-length) - h.first[length]; rank >= 0 && rank < h.count[length] {
			r.drop(length)
			return int(h.symbols[h.offset[length]+rank]), true
		}
	}
	return 0, false
}
