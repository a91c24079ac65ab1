package festivals

import (
	"strconv"

	"schedlint/internal/model/state"
)

// YearKey is the form of a key that the game reads in some states.
type YearKey struct {
	Key string
	// Variant is 1 for the plain key, 2 for the one that ends in _y2, and so on.
	Variant int
	Guard   state.Guard
}

// maxYearVariants bounds the run of a key's forms that is followed. No state of ours has a later exact year.
const maxYearVariants = 20

// VariantKey names a key's form for one year of its cycle.
func VariantKey(key string, variant int) string {
	if variant == 1 {
		return key
	}
	return key + "_y" + strconv.Itoa(variant)
}

// YearKeys divides all states by the form of a key that the game reads. Each key goes round its own forms, with no fallback.
func (f *Festival) YearKeys(key string) []YearKey {
	d, year := f.read(), f.of.world.Space.Year
	keys := d.yearKeys[key]
	if keys != nil {
		return keys
	}
	for longer := state.Always; longer != state.Never; {
		n := len(keys) + 1
		keys = append(keys, YearKey{Key: VariantKey(key, n), Variant: n})
		exactly := longer
		if longer = longer.And(d.has(VariantKey(key, n+1))); n == maxYearVariants {
			longer = state.Never
		}
		exactly = exactly.Without(longer)
		for i := range keys {
			keys[i].Guard = keys[i].Guard.Or(exactly.And(year.Where(func(value int) bool { return (year.Number(value)-1)%n == i })))
		}
	}
	d.yearKeys[key] = keys
	return keys
}

// Has holds where the game finds a key in this year's form.
func (f *Festival) Has(key string) state.Guard {
	found := state.Never
	for _, form := range f.YearKeys(key) {
		found = found.Or(form.Guard.And(f.data.has(form.Key)))
	}
	return found
}

// Texts lists the festival's keys, in the order first written.
func (f *Festival) Texts() []*Text { return f.read().texts }

// Text finds a key by its exact spelling. It is nil if nothing writes it.
func (f *Festival) Text(key string) *Text { return f.read().byKey[key] }

func (f *Festival) read() *data {
	if f.data == nil {
		f.data = readData(f.of.world, f.Asset, f.Held)
	}
	return f.data
}

// eachPiece visits the pieces that the game reads for a key within some states, in order.
func (f *Festival) eachPiece(key string, within state.Guard, visit func(piece *Piece, where state.Guard)) {
	for _, form := range f.YearKeys(key) {
		text, read := f.Text(form.Key), form.Guard.And(within)
		if text == nil || read == state.Never {
			continue
		}
		for _, piece := range text.Pieces {
			if where := piece.Guard.And(read); where != state.Never {
				visit(piece, where)
			}
		}
	}
}
