package calendar

import (
	"encoding/binary"

	"schedlint/internal/model/state"
)

// A subset is what is left of an NPC's kinds of day and marks once some switches are set.
// Equal subsets are one, so that days that are alike are worked out once.
type subset struct {
	active   state.Guard
	dayKinds []guarded[dayKind]
	marks    []guarded[Mark]

	narrowed    map[setting]*subset
	optionLists map[friendship]*optionList
}

type setting struct {
	variable *state.Variable
	value    int
}

type given struct {
	guard state.Guard
	setting
}

// narrow sets one more switch.
func (b *builder) narrow(o *subset, v *state.Variable, value int) *subset {
	set := setting{v, value}
	if done := o.narrowed[set]; done != nil {
		return done
	}
	apply := func(g state.Guard) state.Guard {
		left, done := b.givens[given{g, set}]
		if !done {
			left = g.Given(state.Assignment{v: value})
			b.givens[given{g, set}] = left
		}
		return left
	}
	next := &subset{active: apply(o.active), dayKinds: narrowAll(o.dayKinds, apply), marks: narrowAll(o.marks, apply)}
	identity := b.appendID(nil, next.active)
	for _, c := range next.dayKinds {
		identity = b.appendID(binary.AppendVarint(identity, int64(c.position)), c.guard)
	}
	for _, m := range next.marks {
		identity = b.appendID(binary.AppendVarint(identity, int64(-1-m.position)), m.guard)
	}
	if b.subsets[string(identity)] == nil {
		b.subsets[string(identity)] = next
	}
	if o.narrowed == nil {
		o.narrowed = map[setting]*subset{}
	}
	o.narrowed[set] = b.subsets[string(identity)]
	return o.narrowed[set]
}

func narrowAll[Item any](items []guarded[Item], apply func(state.Guard) state.Guard) []guarded[Item] {
	var left []guarded[Item]
	for _, item := range items {
		if item.guard = apply(item.guard); item.guard != state.Never {
			left = append(left, item)
		}
	}
	return left
}

func (b *builder) appendID(identity []byte, g state.Guard) []byte {
	if _, known := b.ids[g]; !known {
		b.ids[g] = len(b.ids)
	}
	return binary.AppendVarint(identity, int64(b.ids[g]))
}
