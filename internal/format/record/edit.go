package record

import (
	"slices"
	"strings"

	"github.com/tidwall/gjson"
)

// maxPaddedFields bounds the empty fields that a text operation adds to reach its index.
const maxPaddedFields = 1000

// In every edit, path leads down from the entry, as TargetField does after its first item. A failed edit returns the entry unchanged.

func (m *Model) edit(entry string, path []string, kind string, change func(node) (string, *Failure)) (string, *Failure) {
	edited, failure := node{entry, m.shape, "the entry"}.update(path, kind, change)
	if failure != nil {
		return entry, failure
	}
	return edited, nil
}

func (m *Model) editContainer(entry string, path []string, change func(node) (string, *Failure)) (string, *Failure) {
	return m.edit(entry, path, BadTargetField, func(n node) (string, *Failure) {
		n, failure := n.container(BadTargetField)
		if failure != nil {
			return "", failure
		}
		return change(n)
	})
}

// Reach follows a TargetField, creating the null lists and dictionaries on its way.
func (m *Model) Reach(entry string, path []string) (string, *Failure) {
	return m.editContainer(entry, path, func(n node) (string, *Failure) { return n.raw, nil })
}

// SetEntry applies one item of Entries to the container at path. A raw of null deletes the key, or clears a record's member.
func (m *Model) SetEntry(entry string, path []string, key, raw string) (string, *Failure) {
	return m.editContainer(entry, path, func(n node) (string, *Failure) { return n.set(key, raw) })
}

func (n node) set(key, raw string) (string, *Failure) {
	child, _ := n.child(key)
	if child.shape == nil {
		return "", failf(UnknownMember, "%s has no field named %q", n.name, key)
	}
	if raw == null {
		return n.with(key, null), nil
	}
	converted, failure := child.shape.convertRaw(raw, child.name)
	if failure != nil {
		return "", failure
	}
	return n.with(key, converted), nil
}

// SetField applies one field of Fields to the record, dictionary or string at path. A record ignores an unknown field.
func (m *Model) SetField(entry string, path []string, field, raw string) (string, *Failure) {
	return m.edit(entry, path, MissingEntry, func(n node) (string, *Failure) {
		switch n.shape.kind {
		case textKind:
			return n.setSegment(field, gjson.Parse(raw))
		case recordKind:
			if n.shape.member(field) == nil {
				return n.created().raw, nil
			}
		case dictionaryKind:
		default:
			return "", failf(WrongValueType, "%s is %s, which has no fields", n.name, n.shape.expected())
		}
		return n.created().set(field, raw)
	})
}

func (n node) segments() []string { return strings.Split(gjson.Parse(n.raw).Str, "/") }

func (n node) setSegment(field string, value gjson.Result) (string, *Failure) {
	segments := n.segments()
	index, ok := parseInteger(field)
	if !ok || index < 0 || index >= len(segments) {
		return "", failf(BadFieldIndex, "%s is text with fields 0 to %d, and has no field %q", n.name, len(segments)-1, field)
	}
	if value.Type == gjson.JSON {
		return "", failf(WrongValueType, "field %d of %s must be text, not a list or an object", index, n.name)
	}
	segments[index] = asText(value)
	return quote(strings.Join(segments, "/")), nil
}

// EditText applies a text operation to a key of the container at path, or to a numbered field of the string there.
// The edit returns false to leave things as they are.
func (m *Model) EditText(entry string, path []string, key string, edit func(old string, exists bool) (string, bool)) (string, *Failure) {
	return m.edit(entry, path, BadTextOperation, func(n node) (string, *Failure) {
		if n.shape.kind == textKind {
			return n.editSegment(key, edit)
		}
		n, failure := n.container(BadTextOperation)
		if failure != nil {
			return "", failure
		}
		child, _ := n.child(key)
		if child.shape == nil {
			return "", failf(BadTextOperation, "%s has no field named %q", n.name, key)
		}
		if child.shape.kind != textKind {
			return "", failf(BadTextOperation, "%s is %s, not text", child.name, child.shape.expected())
		}
		if edited, ok := edit(gjson.Parse(child.raw).Str, child.raw != null); ok {
			return n.with(key, quote(edited)), nil
		}
		return n.raw, nil
	})
}

func (n node) editSegment(field string, edit func(old string, exists bool) (string, bool)) (string, *Failure) {
	segments := n.segments()
	index, ok := parseInteger(field)
	switch {
	case !ok || index < 0:
		return "", failf(BadTextOperation, "%s is text, and %q is not the number of one of its fields", n.name, field)
	case index >= len(segments)+maxPaddedFields:
		failure := failf(BadTextOperation, "field %d of %s lies past schedlint's limit of %d added fields", index, n.name, maxPaddedFields)
		failure.PastLimit = true
		return "", failure
	}
	exists := index < len(segments)
	if !exists {
		segments = append(segments, make([]string, index+1-len(segments))...)
	}
	if segments[index], ok = edit(segments[index], exists); !ok {
		return n.raw, nil
	}
	return quote(strings.Join(segments, "/")), nil
}

// Position is where MoveEntries puts an item. One of its fields is set.
type Position struct {
	Before, After string
	Top, Bottom   bool
}

// Move applies one item of MoveEntries to the list at path. A missing item or anchor changes nothing.
func (m *Model) Move(entry string, path []string, id string, to Position) (string, *Failure) {
	return m.editContainer(entry, path, func(n node) (string, *Failure) {
		if n.shape.kind != listKind {
			return "", failf(NotAList, "%s is not a list, so its entries have no order", n.name)
		}
		items := rawItems(n.raw)
		from, gap := itemIndex(items, id), to.gap(items)
		if from < 0 || gap < 0 {
			return n.raw, nil
		}
		if gap > from {
			gap--
		}
		moved := items[from]
		return array(slices.Insert(slices.Delete(items, from, from+1), gap, moved)), nil
	})
}

// gap is the number of items before the position, or -1 if its anchor is missing.
func (p Position) gap(items []string) int {
	switch {
	case p.Top:
		return 0
	case p.Bottom:
		return len(items)
	case p.Before != "":
		return itemIndex(items, p.Before)
	}
	if anchor := itemIndex(items, p.After); anchor >= 0 {
		return anchor + 1
	}
	return -1
}
