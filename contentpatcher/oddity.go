package contentpatcher

import (
	"schedlint/internal/base/typo"
	"schedlint/internal/format/source"
)

// Oddity is something in a patch that the game ignores without a word.
type Oddity struct {
	Kind OddityKind
	// Name is the field's name, as written.
	Name source.Text
	// Meant is the real name of the field, if there is a near one.
	Meant string
}

// OddityKind says why something is ignored.
type OddityKind int

// The kinds of Oddity.
const (
	// UnknownField is a field that Content Patcher does not have.
	UnknownField OddityKind = iota
	// IgnoredValue is text, a number or a boolean where a block or list belongs, as in "When": "Season: spring".
	IgnoredValue
	// UnverifiedField is an unknown field that is no near miss, in a pack whose Format is newer than any known.
	UnverifiedField
)

// Oddities lists what the game ignores in the patch, in written order. All copies of a patch have the same.
func (p *Patch) Oddities() []Oddity {
	oddities := readRecord(p.written.value, patchShape).oddities(nil)
	for i, oddity := range oddities {
		if p.Pack.newer && oddity.Kind == UnknownField && oddity.Meant == "" {
			oddities[i].Kind = UnverifiedField
		}
	}
	return oddities
}

func (r record) oddities(found []Oddity) []Oddity {
	for _, m := range r.members {
		switch {
		case m.field == nil:
			meant, _ := typo.Nearest(m.key.Str(), r.shape.fieldNames())
			found = append(found, Oddity{UnknownField, m.key.Text(), meant})
		case m.field.gathers && isScalar(m.value) && !isNothing(m.value):
			found = append(found, Oddity{IgnoredValue, m.key.Text(), m.field.name})
		case m.field.shape.kind == recordKind:
			found = readRecord(m.value, m.field.shape).oddities(found)
		case m.value.Kind() == source.Array && m.field.shape.kind == listKind && m.field.shape.item.kind == recordKind:
			for item := range m.value.Items() {
				found = readRecord(item, m.field.shape.item).oddities(found)
			}
		}
	}
	return found
}
