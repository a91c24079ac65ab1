// Package record edits one entry of Data/Characters, Data/Locations or Data/PassiveFestivals as Content Patcher does.
//
// An entry is a string of strict JSON. Every function but Convert expects one that Convert, or an edit, has returned.
package record

import (
	"fmt"
	"strings"

	"github.com/tidwall/gjson"
)

// The kinds of Failure.
const (
	WrongValueType   = "edit: wrong value type"
	UnknownMember    = "edit: unknown member"
	MissingEntry     = "edit: missing entry"
	BadFieldIndex    = "edit: bad field index"
	BadTargetField   = "edit: bad target field"
	BadTextOperation = "edit: bad text operation"
	NotAList         = "edit: not a list"
)

// Failure is an edit that Content Patcher skips with a warning.
type Failure struct {
	Kind string
	// Message is the cause, as a clause with no full stop.
	Message string
	// PastLimit marks an edit that only schedlint refuses.
	PastLimit bool
}

func failf(kind, format string, args ...any) *Failure {
	return &Failure{Kind: kind, Message: fmt.Sprintf(format, args...)}
}

// Model is the class of one structured asset's entries.
type Model struct {
	shape *shape
}

// For gives the model of a structured asset, named in any case, and nil for any other asset.
func For(asset string) *Model {
	switch {
	case strings.EqualFold(asset, "Data/Characters"):
		return characters()
	case strings.EqualFold(asset, "Data/Locations"):
		return locations()
	case strings.EqualFold(asset, "Data/PassiveFestivals"):
		return festivals()
	}
	return nil
}

// Has reports whether entries have a member of this name, in any case.
func (m *Model) Has(member string) bool { return m.shape.member(member) != nil }

// Matters reports whether schedules depend on a member, named in any case.
func (m *Model) Matters(member string) bool {
	found := m.shape.member(member)
	return found != nil && found.matters
}

// Project keeps only the members that schedules depend on.
func (m *Model) Project(entry string) string {
	parsed := gjson.Parse(entry)
	if !parsed.IsObject() {
		return entry
	}
	var kept object
	for key, value := range parsed.ForEach {
		if m.Matters(key.Str) {
			kept.add(key.Raw, value.Raw)
		}
	}
	return kept.String()
}

// WithDefaults gives every member that the entry leaves out, at any depth, the value that it has in the game.
func (m *Model) WithDefaults(entry string) string { return m.shape.withDefaults(gjson.Parse(entry)) }

func (s *shape) withDefaults(value gjson.Result) string {
	var out object
	switch {
	case s.kind == listKind && value.IsArray():
		var items []string
		for _, item := range value.ForEach {
			items = append(items, s.item.withDefaults(item))
		}
		return array(items)
	case s.kind == dictionaryKind && value.IsObject():
		for key, item := range value.ForEach {
			out.add(key.Raw, s.item.withDefaults(item))
		}
	case s.kind == recordKind && value.IsObject():
		given := value.Map()
		for _, m := range s.members {
			if item, ok := given[m.name]; ok {
				out.add(quote(m.name), m.shape.withDefaults(item))
			} else {
				out.add(quote(m.name), m.initial)
			}
		}
	default:
		return value.Raw
	}
	return out.String()
}
