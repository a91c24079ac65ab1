package xnb

import (
	"encoding/json"
	"errors"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"
)

// Records reads Data/Characters, Data/Locations or Data/PassiveFestivals, in stored order.
// Each Value is a JSON object with the game's member names, and enums by name.
// Members that the file's game version lacks are left out.
func Records(data []byte) ([]Pair, error) {
	start, err := open(data, maxDataSize, wholeBody)
	if err != nil {
		return nil, err
	}
	entryType := start.root.entryType()
	layout, ok := layoutOf(entryType[strings.LastIndexByte(entryType, '.')+1:])
	if !ok {
		return nil, start.root.wrongKind("characters, locations or passive festivals")
	}
	return readAsAnyRelease(start, layout)
}

// readAsAnyRelease finds the layout that accounts for every byte, since a file does not say which release wrote it.
// A wrong one can line up again by chance, so all are tried, and those that fit must agree.
func readAsAnyRelease(start *body, layout shape) ([]Pair, error) {
	var fits [][]Pair
	var faults []error
	for _, release := range []release{release169, release164, release160} {
		r := recordReader{body: *start, release: release}
		if pairs, err := r.all(layout); err != nil {
			faults = append(faults, err)
		} else {
			fits = append(fits, pairs)
		}
	}
	if len(fits) == 0 {
		return nil, fmt.Errorf("its entries fit no known game version, so either the game is newer than this tool or %w", faults[0])
	}
	if len(slices.CompactFunc(fits, slices.Equal)) > 1 {
		return nil, errors.New("its entries read differently in several game versions, and the file does not say which it is from")
	}
	return fits[0], nil
}

// recordReader turns stored values into JSON, as one release of the game laid them out.
type recordReader struct {
	body
	release release
	out     []byte
}

func (r *recordReader) all(layout shape) ([]Pair, error) {
	pairs, err := r.entries(func() string {
		r.out = r.out[:0]
		r.value(&layout)
		return string(r.out)
	})
	if len(r.rest) > 0 {
		return nil, damaged("%d bytes follow its last entry", len(r.rest))
	}
	return pairs, err
}

func (r *recordReader) value(s *shape) {
	if s.tag != otherReader && !r.present(s.tag) || s.nullable && !r.flag() {
		r.out = append(r.out, "null"...)
		return
	}
	switch s.form {
	case textForm:
		r.quote(r.text())
	case boolForm:
		r.out = strconv.AppendBool(r.out, r.flag())
	case intForm:
		r.integer(r.int32(), s.names)
	case singleForm:
		r.float(float64(math.Float32frombits(uint32(r.unsigned(4)))), 32)
	case doubleForm:
		r.float(math.Float64frombits(r.unsigned(8)), 64)
	case listForm:
		r.collection(s, '[', ']')
	case dictionaryForm:
		r.collection(s, '{', '}')
	case membersForm:
		r.members(s.members)
	}
}

func (r *recordReader) collection(s *shape, opening, closing byte) {
	r.out = append(r.out, opening)
	for i, n := 0, r.count(); i < n && r.err == nil; i++ {
		if i > 0 {
			r.out = append(r.out, ',')
		}
		if s.form == dictionaryForm {
			r.quote(r.key())
			r.out = append(r.out, ':')
		}
		r.value(s.element)
	}
	r.out = append(r.out, closing)
}

func (r *recordReader) members(members []member) {
	r.out = append(r.out, '{')
	start := len(r.out)
	for i := range members {
		m := &members[i]
		if m.shape.since > r.release {
			continue
		}
		if len(r.out) > start {
			r.out = append(r.out, ',')
		}
		r.out = append(strconv.AppendQuote(r.out, m.name), ':')
		r.value(&m.shape)
	}
	r.out = append(r.out, '}')
}

// integer writes a number, or its name where it is an enum value that has one.
func (r *recordReader) integer(value int, names []string) {
	if value >= 0 && value < len(names) {
		r.quote(names[value])
	} else {
		r.out = strconv.AppendInt(r.out, int64(value), 10)
	}
}

func (r *recordReader) float(value float64, bitSize int) {
	if math.IsNaN(value) || math.IsInf(value, 0) {
		r.fail(damaged("a number is %v", value))
	}
	r.out = strconv.AppendFloat(r.out, value, 'g', -1, bitSize)
}

func (r *recordReader) quote(text string) {
	quoted, _ := json.Marshal(text) // a string always has an encoding
	r.out = append(r.out, quoted...)
}
