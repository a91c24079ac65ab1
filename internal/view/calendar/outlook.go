package calendar

import (
	"encoding/binary"

	"schedlint/internal/model/state"
)

// An outlook is what is left of an NPC's courses and marks once some switches are set.
// Equal outlooks are one, so that days that are alike are worked out once.
type outlook struct {
	active  state.Guard
	courses []guarded[course]
	marks   []guarded[Mark]

	narrowed map[setting]*outlook
	choices  map[standing]*choice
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
func (b *builder) narrow(o *outlook, v *state.Variable, value int) *outlook {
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
	next := &outlook{active: apply(o.active), courses: narrowAll(o.courses, apply), marks: narrowAll(o.marks, apply)}
	identity := b.appendID(nil, next.active)
	for _, c := range next.courses {
		identity = b.appendID(binary.AppendVarint(identity, int64(c.position)), c.guard)
	}
	for _, m := range next.marks {
		identity = b.appendID(binary.AppendVarint(identity, int64(-1-m.position)), m.guard)
	}
	if b.views[string(identity)] == nil {
		b.views[string(identity)] = next
	}
	if o.narrowed == nil {
		o.narrowed = map[setting]*outlook{}
	}
	o.narrowed[set] = b.views[string(identity)]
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
