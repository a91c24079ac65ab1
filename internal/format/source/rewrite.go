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
	// A dry rewriter only counts: the replacements, and those among them that change the length.
	dry              bool
	replaced, shifts int
}

// replace needs a replacement that is not empty, so that the offsets before and after it stay apart.
func (r *rewriter) replace(start, end int, with string) {
	if r.full() {
		return
	}
	shifted := len(with) != end-start
	if r.replaced++; shifted {
		r.shifts++
	}
	if !r.dry {
		r.copyTo(start)
		if r.out = append(r.out, with...); shifted {
			r.offsets = append(r.offsets, shift{int32(len(r.out)), int32(end)})
		}
	}
	r.copied = end
}

// full reports whether replacements are being dropped, which leaves the result unusable.
func (r *rewriter) full() bool { return r.shifts == maxShifts }

func (r *rewriter) copyTo(offset int) {
	if r.out == nil {
		r.out = make([]byte, 0, len(r.text)+len(r.text)/16)
	}
	r.out = append(r.out, r.text[r.copied:offset]...)
	r.copied = offset
}

func (r *rewriter) result() string {
	if r.out == nil {
		return r.text
	}
	r.copyTo(len(r.text))
	return string(r.out)
}
