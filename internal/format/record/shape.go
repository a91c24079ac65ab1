package record

import (
	"slices"
	"strings"

	"github.com/tidwall/gjson"
)

type kind int

const (
	textKind kind = iota
	integerKind
	decimalKind
	booleanKind
	enumKind
	recordKind
	listKind
	dictionaryKind
)

// shape is one of the game's types.
type shape struct {
	kind kind
	// zero is the JSON of a cleared value. It is null for every type that may be null.
	zero string
	// item is the type that a list or dictionary holds.
	item *shape
	// names are an enum's values, from 0.
	names []string
	// booleans are the values that false and true stand for, in an enum that once was a bool.
	booleans []string
	members  []member
	// numbers marks a point or a rectangle, which may also be written as its numbers in a string.
	numbers bool
}

type member struct {
	name  string
	shape *shape
	// initial is the JSON of the value in a new record.
	initial string
	matters bool
}

func (s *shape) memberIndex(name string) int {
	for i := range s.members {
		if len(s.members[i].name) == len(name) && strings.EqualFold(s.members[i].name, name) {
			return i
		}
	}
	return -1
}

func (s *shape) member(name string) *member {
	if i := s.memberIndex(name); i >= 0 {
		return &s.members[i]
	}
	return nil
}

// expected says, for a message, what may be written for this type.
func (s *shape) expected() string {
	switch s.kind {
	case textKind:
		return "text"
	case integerKind:
		return "a whole number"
	case decimalKind:
		return "a number"
	case booleanKind:
		return "true or false"
	case enumKind:
		return "one of " + strings.Join(s.names, ", ")
	case listKind:
		return "a list in [ ]"
	}
	if s.numbers {
		return "an object like " + s.withDefaults(gjson.Parse("{}"))
	}
	return "an object in { }"
}

func enum(names ...string) *shape { return &shape{kind: enumKind, zero: quote(names[0]), names: names} }

func list(item *shape) *shape { return &shape{kind: listKind, zero: null, item: item} }

func dictionary(item *shape) *shape { return &shape{kind: dictionaryKind, zero: null, item: item} }

func nullable(s *shape) *shape {
	optional := *s
	optional.zero = null
	return &optional
}

func class(groups ...[]member) *shape {
	return &shape{kind: recordKind, zero: null, members: slices.Concat(groups...)}
}

// numbers is a structure of whole numbers.
func numbers(names string) *shape {
	s := class(of(integer, names))
	s.numbers = true
	s.zero = s.withDefaults(gjson.Parse("{}"))
	return s
}

// of declares members of one type. Each is a name, then "=" and its JSON in a new record where that is not the zero value.
func of(s *shape, declarations string) []member {
	var members []member
	for declaration := range strings.FieldsSeq(declarations) {
		name, initial, ok := strings.Cut(declaration, "=")
		if !ok {
			initial = s.zero
		}
		members = append(members, member{name: name, shape: s, initial: initial})
	}
	return members
}

// model makes a Model in which schedules depend on the named members.
func model(s *shape, matter ...string) *Model {
	for _, name := range matter {
		s.member(name).matters = true
	}
	return &Model{s}
}
