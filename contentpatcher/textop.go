package contentpatcher

import (
	"slices"

	"schedlint/internal/format/source"
)

// TextOperation is one item of TextOperations.
type TextOperation struct {
	Operation Operation
	// Target has at least two steps, such as "Entries" and a key.
	Target        []Template
	Value, Search Template
	Delimiter     string
	Mode          ReplaceMode
	Span          source.Span
}

// Operation is what a text operation does.
type Operation int

// The text operations.
const (
	Append Operation = iota
	Prepend
	RemoveDelimited
	ReplaceDelimited
)

var operationNames = []string{Append: "Append", Prepend: "Prepend", RemoveDelimited: "RemoveDelimited", ReplaceDelimited: "ReplaceDelimited"}

// ReplaceMode says which of the pieces that match are removed or replaced.
type ReplaceMode int

// The modes of RemoveDelimited and ReplaceDelimited.
const (
	All ReplaceMode = iota
	First
	Last
)

// Apply gives what the operation makes of a text. The value and search are the operation's own, with their tokens expanded.
func (op TextOperation) Apply(old, value source.Text, search string) source.Text {
	switch {
	case op.Operation <= Prepend && old.Value == "":
		return value
	case op.Operation == Append:
		return source.Join([]source.Text{old, value}, op.Delimiter)
	case op.Operation == Prepend:
		return source.Join([]source.Text{value, old}, op.Delimiter)
	case old.Value == "" || op.Delimiter == "":
		return old
	}
	pieces := old.Split(op.Delimiter)
	if op.Mode == Last {
		slices.Reverse(pieces)
	}
	var kept []source.Text
	matched := false
	for _, piece := range pieces {
		if piece.Value != search || matched && op.Mode != All {
			kept = append(kept, piece)
			continue
		}
		matched = true
		if op.Operation == ReplaceDelimited {
			kept = append(kept, value)
		}
	}
	if op.Mode == Last {
		slices.Reverse(kept)
	}
	switch {
	case !matched:
		return old
	case len(kept) == 0:
		return old.Slice(0, 0)
	}
	return source.Join(kept, op.Delimiter)
}

func (r *reader) textOperations(fields record) []TextOperation {
	var operations []TextOperation
	for _, item := range fields.records("TextOperations") {
		require := func(given bool, name, example string) {
			if !given {
				r.reject(item.lacks(r.pack.Mod, PatchInvalidField, "the text operation", name, example))
			}
		}
		operation, given := r.keyword(item, "Operation", operationNames, PatchInvalidField)
		require(given, "Operation", `"Append" or another operation`)
		mode, _ := r.keyword(item, "ReplaceMode", []string{All: "All", First: "First", Last: "Last"}, PatchInvalidField)
		op := TextOperation{
			Operation: Operation(operation),
			Target:    r.templates(item.items("Target")),
			Value:     r.template(item.text("Value")),
			Search:    r.template(item.text("Search")),
			Delimiter: item.text("Delimiter").Value,
			Mode:      ReplaceMode(mode),
			Span:      item.span,
		}
		require(len(op.Target) > 0, "Target", `["Entries", "key"]`)
		if len(op.Target) == 1 {
			r.reject(r.pack.problem(PatchInvalidField, item.value("Target").Span(), "a text operation's Target needs at least two steps").
				suggest(`write it like ["Entries", "key"]`))
		}
		if op.Operation >= RemoveDelimited {
			require(op.Delimiter != "", "Delimiter", `"/" or whatever stands between the pieces`)
			require(item.word("Search") != "", "Search", `"the piece to find"`)
		}
		operations = append(operations, op)
	}
	return operations
}
