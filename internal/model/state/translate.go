package state

import (
	"slices"
	"strings"

	"schedlint/internal/result/diag"
)

// A Translator carries guards from one Space into another, so that two merges can be compared over one set of
// variables. Variables of one name are one variable. Those that the target lacks are added to it.
type Translator struct {
	from, to *Space
	labels   map[string]string
	twins    map[*Variable]*Variable
	guards   map[*node]Guard
	ties     map[*tie]bool
}

// NewTranslator prepares to carry guards from one space to another.
// Labels gives the target's label for each Random draw that has another there.
func NewTranslator(from, to *Space, labels map[string]string) *Translator {
	t := &Translator{from, to, labels, map[*Variable]*Variable{}, map[*node]Guard{}, map[*tie]bool{}}
	for _, v := range from.variables {
		if to.byName[pinKey(v.Name)] != nil {
			t.twin(v) // this may lift ties, which must come before any question
		}
	}
	return t
}

// Guard gives the same states in the target. A value that only the target knows counts as the variable's
// first value, as Content Patcher puts an option that it does not allow back to its default.
func (t *Translator) Guard(g Guard) Guard {
	if g.n.isLeaf() {
		return g
	}
	out, done := t.guards[g.n]
	if done {
		return out
	}
	v, twin := g.n.variable, t.twin(g.n.variable)
	kids, inOrder := make([]Guard, len(twin.Values)), !twin.pinned
	for i, value := range twin.Values {
		own := i
		if i >= len(v.Values) || v.Values[i] != value {
			if own = indexFold(v.Values, value); own < 0 {
				own = v.initial
			}
		}
		kids[i] = t.Guard(Guard{g.n.kids[own]})
		inOrder = inOrder && (kids[i].n.isLeaf() || kids[i].n.variable.level > twin.level)
	}
	if d := twin.diagram; inOrder {
		d.begin()
		out = d.end(d.build(twin, func(value int) *node { return kids[value].n }))
	} else {
		for i, kid := range kids {
			if slices.Index(kids, kid) == i {
				out = out.Or(twin.Where(func(value int) bool { return kids[value] == kid }).And(kid))
			}
		}
	}
	t.guards[g.n] = out
	return out
}

// twin finds or makes the target's variable.
func (t *Translator) twin(v *Variable) *Variable {
	if twin := t.twins[v]; twin != nil {
		return twin
	}
	twin := t.to.byName[pinKey(v.Name)]
	isNew := twin == nil
	switch npc, isPerson := v.Person(); {
	case v.draw != "":
		label, moved := t.labels[v.draw]
		if !moved {
			label = v.draw
		}
		twin, isNew = t.to.draw(label, len(v.Values), v.phrase), false
	case isPerson:
		t.to.addPerson(npc)
		twin, isNew = t.to.byName[pinKey(v.Name)], false
		if v.notRoommate == nil {
			twin.notRoommate.remove()
			twin.notRoommate = nil
		}
		if v.notSpouse == nil {
			twin.notSpouse.remove()
			twin.notSpouse = nil
		}
	case !isNew:
	case v.family != nil:
		twin = t.to.fact(v.family.Set, v.item, v.initial == 1)
	default:
		twin = t.to.add(v.Name, v.Kind, v.Values, v.Values[v.initial], v.pinned)
		twin.phrase, twin.quiet = v.phrase, v.quiet
	}
	t.twins[v] = twin
	for _, own := range v.ties {
		if isNew && !t.ties[own] {
			t.ties[own] = true
			addTie(t.Guard(own.guard))
		}
	}
	return twin
}

// startsElsewhere reports whether a variable and its twin differ on a new game.
func (t *Translator) startsElsewhere(v *Variable) bool {
	twin := t.twins[v]
	return twin != nil && !strings.EqualFold(v.Values[v.initial], twin.Values[twin.initial])
}

// ChangedOptions names the config options whose default differs, or that have lost a value.
func (t *Translator) ChangedOptions() (names []string) {
	for _, v := range t.from.variables {
		twin, name := t.twins[v], v.Name
		if _, isMod := v.Mod(); twin == nil || isMod || v.draw != "" {
			continue
		}
		if v.family != nil {
			name = v.family.Token
		}
		lost := slices.ContainsFunc(v.Values, func(value string) bool { return indexFold(twin.Values, value) < 0 })
		if (lost || t.startsElsewhere(v)) && !slices.Contains(names, name) {
			names = append(names, name)
		}
	}
	return names
}

// Settings spells a witness of the target as --set values that give the same state in both spaces.
func (t *Translator) Settings(w Witness) []diag.Setting {
	settings := slices.Clone(w.Settings)
	find := func(list []diag.Setting, name string) int {
		return slices.IndexFunc(list, func(s diag.Setting) bool { return s.Name == name })
	}
	for _, v := range t.from.variables {
		twin := t.twins[v]
		if twin == nil || find(settings, v.Name) >= 0 {
			continue
		}
		if i := find(w.Settings, twin.Name); v.draw != "" && i >= 0 {
			settings = append(settings, diag.Setting{Name: v.Name, Value: w.Settings[i].Value})
		} else if t.startsElsewhere(v) {
			settings = append(settings, diag.Setting{Name: v.Name, Value: twin.Values[w.Values.of(twin)]})
		}
	}
	return settings
}
