package merge

import (
	"slices"
	"strings"

	"schedlint/internal/format/source"
	"schedlint/internal/model/state"
)

// A value is what a token gives, state by state. Its options do not overlap,
// and outside them the token is not ready.
type value []option

// An option is a set of strings: either its items, or open.
type option struct {
	guard state.Guard
	items []source.Text
	open  *openSet
}

// An openSet cannot be listed, but can be asked whether it holds an item.
type openSet struct {
	name string
	has  func(item string) state.Guard
	// list lists the set in the states in which that can be done. It may be nil.
	list func() value
	// blank holds where the set is empty. It may be nil.
	blank func() state.Guard
	// facts is set for a token that only code can compute.
	facts *state.Set
	// pastLimit says that the set could be computed, but has too many forms.
	pastLimit bool
}

func plainItems(items []string) []source.Text {
	texts := make([]source.Text, len(items))
	for i, item := range items {
		texts[i] = source.Plain(item)
	}
	return texts
}

func itemValues(items []source.Text) []string {
	values := make([]string, len(items))
	for i, item := range items {
		values[i] = item.Value
	}
	return values
}

func constant(items ...string) value { return value{{guard: state.Always, items: plainItems(items)}} }

func open(set *openSet) value { return value{{guard: state.Always, open: set}} }

func boolean(holds state.Guard) value {
	return value{}.with(holds, "true").with(holds.Not(), "false")
}

func fromVariable(v *state.Variable) value {
	var out value
	for i, item := range v.Values {
		out = out.with(v.At(i), item)
	}
	return out
}

// with adds an option of at most one item.
func (v value) with(guard state.Guard, item string) value {
	if guard == state.Never {
		return v
	}
	if item == "" {
		return append(v, option{guard: guard})
	}
	return append(v, option{guard: guard, items: []source.Text{source.Plain(item)}})
}

// ready holds where the token has a value, even an empty one.
func (v value) ready() state.Guard {
	ready := state.Never
	for _, o := range slices.Backward(v) {
		ready = ready.Or(o.guard)
	}
	return ready
}

// within keeps the options' parts that lie in guard.
func (v value) within(guard state.Guard) value {
	if guard == state.Always {
		return v
	}
	var out value
	for _, o := range v {
		if o.guard = o.guard.And(guard); o.guard != state.Never {
			out = append(out, o)
		}
	}
	return out
}

// compact joins the options that list the same items.
func (v value) compact() value {
	if len(v) < 2 {
		return v
	}
	var out value
	places := map[string]int{}
	for _, o := range v {
		if o.open == nil {
			key := strings.Join(itemValues(o.items), "\x00")
			if i, seen := places[key]; seen {
				out[i].guard = out[i].guard.Or(o.guard)
				continue
			}
			places[key] = len(out)
		}
		out = append(out, o)
	}
	return out
}

// listed lists the open options wherever that can be done.
func (v value) listed() value {
	if !slices.ContainsFunc(v, func(o option) bool { return o.open != nil && o.open.list != nil }) {
		return v
	}
	var out value
	for _, o := range v {
		if o.open != nil && o.open.list != nil {
			listed := o.open.list().within(o.guard)
			out = append(out, listed...)
			o.guard = o.guard.Without(listed.ready())
		}
		if o.guard.Possible() {
			out = append(out, o)
		}
	}
	return out
}

// hasAny holds where the option's set holds one of the items, ignoring case.
func (o option) hasAny(items []string) state.Guard {
	some := state.Never
	for _, item := range slices.Backward(items) {
		if o.open != nil {
			some = some.Or(o.open.has(item))
		} else if slices.ContainsFunc(o.items, func(own source.Text) bool { return strings.EqualFold(own.Value, item) }) {
			return state.Always
		}
	}
	return some
}

// hasAny holds where the token is ready and holds one of the items.
func (v value) hasAny(items ...string) state.Guard {
	cases := make([]state.Guard, 0, 16)
	for _, o := range v {
		if holds := o.guard.And(o.hasAny(items)); holds != state.Never {
			cases = append(cases, holds)
		}
	}
	return state.Any(cases)
}

// listOf is a token whose values are facts of the state.
func (w *World) listOf(set state.Set) *openSet {
	return &openSet{
		name: set.Token,
		has:  func(item string) state.Guard { return w.Space.Has(set, item) },
		list: func() value {
			if items, known := w.Space.Items(set); known {
				return constant(items...)
			}
			if set.Single && len(set.Initial) == 1 {
				return value{}.with(w.Space.Has(set, set.Initial[0]), set.Initial[0])
			}
			return nil
		},
	}
}

// uncomputable is a token, or an expression, whose value comes from code that we cannot run.
func (w *World) uncomputable(name string) value {
	set := state.Set{Token: name, Kind: state.Uncomputable}
	if items, known := w.Space.Items(set); known && len(items) > 0 {
		return constant(items...)
	}
	list := func() (guessed value) {
		for _, item := range w.guessed[strings.ToLower(name)] {
			guessed = guessed.with(w.Space.Has(set, item).Without(guessed.ready()), item)
		}
		return guessed
	}
	return open(&openSet{name: name, facts: &set, list: list, has: func(item string) state.Guard {
		w.assumed[name] = true
		if strings.EqualFold(item, "false") {
			return w.Space.Has(set, "true").Not()
		}
		return w.Space.Has(set, item)
	}})
}

// WithoutGaps is the text with a space for each gap.
func (e Expansion) WithoutGaps() string { return strings.Join(e.fixedParts(), " ") }
