package contentpatcher

import (
	"fmt"
	"iter"
	"strconv"
	"strings"

	"schedlint/internal/format/source"
)

// A shape is the type into which the game reads a JSON value. A value of another shape rejects its whole file.
type shape struct {
	kind   shapeKind
	item   *shape  // of a list or dictionary
	fields []field // of a record
}

type shapeKind int

const (
	freeKind shapeKind = iota
	textKind
	flagKind
	versionKind
	listKind
	dictionaryKind
	recordKind
)

type field struct {
	name  string
	shape *shape
	// gathers marks a list or dictionary that the game fills rather than replaces:
	// its repeats add up, and a scalar in its place is ignored.
	gathers bool
}

var (
	freeShape    = &shape{kind: freeKind}
	textShape    = &shape{kind: textKind}
	flagShape    = &shape{kind: flagKind}
	versionShape = &shape{kind: versionKind}
	textList     = &shape{kind: listKind, item: textShape}
	textMap      = &shape{kind: dictionaryKind, item: textShape}
	freeMap      = &shape{kind: dictionaryKind, item: freeShape}
)

func (s *shape) field(name string) *field {
	for i := range s.fields {
		if f := &s.fields[i]; len(f.name) == len(name) && strings.EqualFold(f.name, name) {
			return f
		}
	}
	return nil
}

func (s *shape) fieldNames() []string {
	names := make([]string, len(s.fields))
	for i, f := range s.fields {
		names[i] = f.name
	}
	return names
}

func isContainer(v source.Value) bool { return v.Kind() == source.Array || v.Kind() == source.Object }

func isScalar(v source.Value) bool {
	return v.Kind() == source.String || v.Kind() == source.Number || v.Kind() == source.Bool
}

// isNothing reports whether a value stands for an absent list or object.
func isNothing(v source.Value) bool {
	return !isContainer(v) && (!isScalar(v) || v.Kind() == source.String && v.Str() == "")
}

// check finds the first value that does not fit. The message calls v by the name what.
func (s *shape) check(v source.Value, what string) *source.Error {
	switch s.kind {
	case freeKind:
		return nil
	case textKind:
		return checkText(v, what)
	case flagKind:
		if _, ok := parseFlag(v); !ok {
			return misfit(v, what, "true or false", "write true or false")
		}
		return nil
	case versionKind:
		if _, ok := readVersion(v); !ok && !isNothing(v) {
			return misfit(v, what, "a version in quotes", `write it like "2.0.0"`)
		}
		return nil
	}
	switch {
	case isNothing(v):
		return nil
	case s.kind == listKind && v.Kind() != source.Array:
		return misfit(v, what, "a list", "put it between [ and ]")
	case s.kind == listKind:
		what = "each item of " + what
		for item := range v.Items() {
			if fault := s.item.check(item, what); fault != nil {
				return fault
			}
		}
		return nil
	case v.Kind() != source.Object:
		return misfit(v, what, "a block in braces", `write it like { "name": "value" }`)
	}
	all, fault := v.TypedMembers()
	if fault != nil || s.item == freeShape {
		return fault
	}
	for key, value := range all {
		if fault := s.checkMember(key, value); fault != nil {
			return fault
		}
	}
	return nil
}

func (s *shape) checkMember(key, value source.Value) *source.Error {
	want := s.item
	if s.kind == recordKind {
		f := s.field(key.Str())
		if f == nil || f.gathers && !isContainer(value) {
			return nil
		}
		want = f.shape
	}
	if want == textShape && isScalar(value) {
		return nil
	}
	if want.check(value, "") == nil { // nearly always, so the name is worded only for a second look
		return nil
	}
	return want.check(value, strconv.Quote(key.Str()))
}

func checkText(v source.Value, what string) *source.Error {
	switch v.Kind() {
	case source.Array:
		return misfit(v, what, "text", `write several values as one text, like "a, b"`)
	case source.Object:
		return misfit(v, what, "text", "write it between double quotes")
	case source.Hole:
		return misfit(v, what, "text", "add the value or remove the extra comma")
	}
	return nil
}

func misfit(v source.Value, what, want, suggestion string) *source.Error {
	at := v.Span()
	var got string
	switch v.Kind() {
	case source.Array:
		got, at.End = "a list", at.Start+1
	case source.Object:
		got, at.End = "a block in braces", at.Start+1
	case source.Hole:
		got = "missing"
	case source.String:
		got = fmt.Sprintf("the text %.40q", v.Str())
	default:
		got = at.Content()
	}
	return &source.Error{Span: at, Message: fmt.Sprintf("%s must be %s, but is %s", what, want, got), Suggestion: suggestion}
}

func parseFlag(v source.Value) (value, ok bool) {
	if v.Kind() == source.Number {
		number, err := strconv.ParseFloat(v.Raw(), 64)
		return number != 0, err == nil
	}
	if !isScalar(v) {
		return false, false
	}
	return parseBool(v.Str())
}

func parseBool(text string) (value, ok bool) {
	text = strings.TrimSpace(text)
	value = strings.EqualFold(text, "true")
	return value, value || strings.EqualFold(text, "false")
}

// members gives the members of an object whose shape has been checked.
func members(v source.Value) iter.Seq2[source.Value, source.Value] {
	all, _ := v.TypedMembers()
	return all
}
