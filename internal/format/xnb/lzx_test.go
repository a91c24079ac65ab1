package xnb

import (
	"bytes"
	"errors"
	"math/rand/v2"
	"strings"
	"testing"
)

// sampleData mixes noise with repeats at every scale of distance and length.
func sampleData(size int) []byte {
	random := rand.New(rand.NewPCG(1, uint64(size)))
	var data []byte
	for len(data) < size {
		for range 1 + random.IntN(12) {
			data = append(data, byte(random.IntN(200)))
		}
		distance := 1 + random.IntN(min(len(data), 1<<random.IntN(17)))
		for range random.IntN(1 << random.IntN(10)) {
			data = append(data, data[len(data)-distance])
		}
	}
	return data[:size]
}

var mixedBlocks = []testBlock{{verbatimBlock, 150, 9}, {storedBlock, 31, 0}, {alignedBlock, 200, 12}}

func TestLZXExpandsWhatWasCompressed(t *testing.T) {
	data := sampleData(3*frameSize + 123)
	tests := []struct {
		name    string
		latePad bool
		blocks  []testBlock
	}{
		{"a verbatim block spanning frames", false, []testBlock{{verbatimBlock, len(data), 9}}},
		{"an aligned block spanning frames", false, []testBlock{{alignedBlock, len(data), 10}}},
		{"a stored block spanning frames", false, []testBlock{{storedBlock, len(data), 0}}},
		{"long codes", false, []testBlock{{verbatimBlock, 9000, 16}, {alignedBlock, 9000, 11}}},
		{"many small blocks", false, mixedBlocks},
		{"stored blocks in a row", false, []testBlock{{storedBlock, 1001, 0}, {storedBlock, 1000, 0}}},
		{"blocks that end with their frames", false, []testBlock{{verbatimBlock, frameSize, 9}, {storedBlock, frameSize, 0}}},
		{"a pad byte ends a frame", false, []testBlock{{verbatimBlock, frameSize - 5, 9}, {storedBlock, 5, 0}}},
		{"a pad byte starts a frame", true, []testBlock{{verbatimBlock, frameSize - 5, 9}, {storedBlock, 5, 0}}},
	}
	for _, test := range tests {
		t.Run(test.name, func(t *testing.T) {
			got, err := expandLZX(compressLZX(data, test.latePad, test.blocks...), len(data), wholeBody)
			if err != nil || !bytes.Equal(got, data) {
				t.Errorf("got %d bytes that differ from the %d compressed: %v", len(got), len(data), err)
			}
		})
	}
}

func TestLZXStoredBlockAtEveryBitOffset(t *testing.T) {
	data := sampleData(200)
	for size := 1; size < 100; size++ {
		packed := compressLZX(data, false, testBlock{verbatimBlock, size, 9}, testBlock{storedBlock, 200, 0})
		if got, err := expandLZX(packed, len(data), wholeBody); err != nil || !bytes.Equal(got, data) {
			t.Errorf("after a block of %d bytes: wrong output: %v", size, err)
		}
	}
}

// oneFrame is a frame that claims size bytes of output, with the bits that write puts in it.
func oneFrame(size int, write func(*lzxWriter)) []byte {
	w := &lzxWriter{data: make([]byte, size)}
	write(w)
	w.advance(size)
	return w.packed
}

// verbatimFrame has one block, whose only codes are 0 for the letter a and 1 for the given main symbol.
func verbatimFrame(frameBytes, blockBytes, symbol int, bits ...int) []byte {
	return oneFrame(frameBytes, func(w *lzxWriter) {
		w.put(int(verbatimBlock), 4)
		w.put(blockBytes, 24)
		var lengths, none [mainSymbols]uint8
		lengths['a'], lengths[symbol] = 1, 1
		w.putLengths(lengths[:256], none[:])
		w.putLengths(lengths[256:], none[:])
		w.putLengths(none[:lengthSymbols], none[:])
		for _, bit := range bits {
			w.put(bit, 1)
		}
	})
}

func TestLZXRefusesDamage(t *testing.T) {
	const repeatThree, repeatLong = 256 + 1, 256 + 7
	if got, err := expandLZX(verbatimFrame(4, 4, repeatThree, 0, 1), 4, wholeBody); string(got) != "aaaa" {
		t.Fatalf("the sound frame gave %q, %v", got, err)
	}
	firstList := func(codeBits int, symbols ...int) []byte {
		return oneFrame(4, func(w *lzxWriter) {
			w.put(int(verbatimBlock)<<24|4, 28)
			for range listSymbols {
				w.put(codeBits, 4)
			}
			for _, symbol := range symbols {
				w.put(symbol, 5)
			}
		})
	}
	tests := []struct {
		name   string
		packed []byte
		size   int
		want   string
	}{
		{"no frame", nil, 4, "cut short"},
		{"too few bits", verbatimFrame(400, 400, repeatThree), 400, "cut short"},
		{"no recent distances", oneFrame(4, func(w *lzxWriter) { w.put(int(storedBlock)<<24|4, 28) }), 4, "cut short"},
		{"too few stored bytes", oneFrame(4, func(w *lzxWriter) { w.put(int(storedBlock)<<24|4, 28); w.put(0, 4+14*8) }), 4, "cut short"},
		{"a frame past the end", verbatimFrame(4, 4, repeatThree, 0, 1), 3, "do not add up"},
		{"an empty frame", []byte{0xFF, 0, 0, 0, 0}, 4, "do not add up"},
		{"call translation", oneFrame(4, func(w *lzxWriter) { w.put(1, 1) }), 4, "program code"},
		{"block type 4", oneFrame(4, func(w *lzxWriter) { w.put(4<<24|4, 28) }), 4, "unknown type 4"},
		{"a match before the start", verbatimFrame(4, 4, repeatThree, 1, 0), 4, "does not exist"},
		{"a match past its block", verbatimFrame(4, 3, repeatThree, 0, 1), 4, "does not exist"},
		{"a match past its frame", verbatimFrame(3, 4, repeatThree, 0, 1), 4, "does not exist"},
		{"an empty code is read", verbatimFrame(20, 20, repeatLong, 0, 1), 20, "invalid code"},
		{"more codes than fit", firstList(4), 4, "invalid code"},
		{"a run past its list", firstList(5, 18, 31, 18, 31, 18, 31, 18, 31, 18, 31, 18, 31), 4, "invalid code"},
	}
	for _, test := range tests {
		t.Run(test.name, func(t *testing.T) {
			_, err := expandLZX(test.packed, test.size, wholeBody)
			assertError(t, err, test.want)
		})
	}
}

func TestLZXStopsAtTheFrameThatIsNeeded(t *testing.T) {
	data := sampleData(2 * frameSize)
	packed := compressLZX(data, false, mixedBlocks...)
	packed = packed[:len(packed)-100]
	if got, err := expandLZX(packed, len(data), 10); err != nil || !bytes.Equal(got, data[:frameSize]) {
		t.Errorf("got %d bytes, %v; want the first frame", len(got), err)
	}
	if _, err := expandLZX(packed, len(data), wholeBody); !errors.Is(err, errCutShort) {
		t.Errorf("the whole gave %v", err)
	}
}

func assertError(t *testing.T, err error, want string) {
	t.Helper()
	if err == nil || !strings.Contains(err.Error(), want) {
		t.Errorf("got error %v, want one with %q", err, want)
	}
}

func FuzzLZX(f *testing.F) {
	for _, block := range mixedBlocks {
		f.Add(compressLZX(sampleData(100), false, block), uint32(100))
	}
	f.Add(compressLZX(sampleData(400), false, mixedBlocks...), uint32(400))
	f.Add(compressLZX(make([]byte, frameSize+9), false, testBlock{alignedBlock, 2 * frameSize, 9}), uint32(frameSize+9))
	f.Fuzz(func(t *testing.T, input []byte, claimed uint32) {
		size := int(claimed % maxDataSize)
		if got, err := expandLZX(input, size, wholeBody); err == nil && len(got) != size {
			t.Errorf("got %d bytes, want %d", len(got), size)
		}
		if len(input) > frameSize/4 {
			return // too much for one frame of the naive encoder
		}
		if got, err := expandLZX(compressLZX(input, false, mixedBlocks...), len(input), wholeBody); !bytes.Equal(got, input) {
			t.Errorf("the input changed when compressed and expanded: %v", err)
		}
	})
}
