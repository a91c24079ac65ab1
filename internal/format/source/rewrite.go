package source

import "sort"

// maxShifts bounds the memory that a file made of nothing but oddities can take.
const maxShifts = 1 << 21

// A shift says that a rewritten text matches its original again from these offsets on.
type shift struct{ rewritten, original int32 }

// An offsetMap leads from offsets in a rewritten text back to the original.
type offsetMap []shift

func (m offsetMap) original(offset int) int {
	i := sort.Search(len(m), func(i int) bool { return int(m[i].rewritten) > offset })
	if i == 0 {
		return offset
	}
	return offset + int(m[i-1].original-m[i-1].rewritten)
}

// A rewriter replaces ranges of a text, left to right. It copies nothing until the first replacement.
type rewriter struct {
	text    string
	out     []byte
	copied  int // how much of text has gone to out
	offsets offsetMap
}

// replace needs a replacement that is not empty, so that the offsets before and after it stay apart.
func (r *rewriter) replace(start, end int, with string) {
	if r.full() {
		return
	}
	r.copyTo(start)
	r.out = append(r.out, with...)
	r.copied = end
	if len(with) != end-start {
		r.offsets = append(r.offsets, shift{int32(len(r.out)), int32(end)})
	}
}

// full reports whether replacements are being dropped, which leaves the result unusable.
func (r *rewriter) full() bool { return len(r.offsets) == maxShifts }

func (r *rewriter) copyTo(offset int) {
	if r.out == nil {
		r.out = make([]byte, 0, len(r.text)+len(r.text)/64)
	}
	r.out = append(r.out, r.text[r.copied:offset]...)
	r.copied = offset
}

// rewritten is where an offset after the last replacement will land.
func (r *rewriter) rewritten(offset int) int { return len(r.out) + offset - r.copied }

func (r *rewriter) result() string {
	if r.out == nil {
		return r.text
	}
	r.copyTo(len(r.text))
	return string(r.out)
}
