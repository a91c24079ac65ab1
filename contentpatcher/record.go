package contentpatcher

import (
	"slices"
	"strings"

	"schedlint/internal/base/typo"
	"schedlint/internal/format/source"
)

// A record is a JSON object read through its shape, so that its fields are known by their canonical names.
type record struct {
	shape   *shape
	span    source.Span
	members []recordMember
}

type recordMember struct {
	field      *field // nil if the game does not know it
	key, value source.Value
}

// A pair is one key of a dictionary that ignores case.
type pair struct {
	key      source.Text
	value    source.Value
	shadowed []pair
}

func readRecord(v source.Value, s *shape) record {
	r := record{shape: s, members: make([]recordMember, 0, source.CountMembers(v))}
	r.reload(v)
	return r
}

// reload reads another object into the same memory.
func (r *record) reload(v source.Value) {
	r.span, r.members = v.Span(), r.members[:0]
	for key, value := range v.Members() {
		r.members = append(r.members, recordMember{r.shape.field(key.Str()), key, value})
	}
	// Asking which leading members the game swallows allocates, and nearly no record has any.
	if len(r.members) > 0 && strings.HasPrefix(r.members[0].key.Str(), "$") {
		swallowed := len(r.members)
		for range members(v) {
			swallowed--
		}
		r.members = r.members[swallowed:]
	}
}

// opening is the record's first brace: the place of a problem that no field has.
func (r record) opening() source.Span {
	return source.Span{File: r.span.File, Start: r.span.Start, End: min(r.span.End, r.span.Start+1)}
}

func (m *recordMember) is(name string) bool { return m.field != nil && m.field.name == name }

func (r record) last(name string) recordMember {
	for i := len(r.members) - 1; i >= 0; i-- {
		if r.members[i].is(name) {
			return r.members[i]
		}
	}
	return recordMember{}
}

func (r record) value(name string) source.Value { return r.last(name).value }

// keySpan is where a field is named.
func (r record) keySpan(name string) source.Span {
	if m := r.last(name); m.field != nil {
		return m.key.Text().Span()
	}
	return r.opening()
}

// text is empty for a field that is absent or null.
func (r record) text(name string) source.Text { return textOf(r.value(name)) }

func textOf(v source.Value) source.Text {
	if !isScalar(v) {
		return source.Text{}
	}
	return v.Text()
}

// word is a field's text, trimmed.
func (r record) word(name string) string {
	if v := r.value(name); isScalar(v) {
		return strings.TrimSpace(v.Str())
	}
	return ""
}

func (r record) flag(name string) bool {
	value, _ := parseFlag(r.value(name))
	return value
}

// containers lists the values that make up a list or dictionary field.
func (r record) containers(name string) []source.Value {
	var found []source.Value
	for i := range r.members {
		m := &r.members[i]
		if !m.is(name) {
			continue
		}
		if !m.field.gathers {
			found = nil
		}
		if isContainer(m.value) {
			found = append(found, m.value)
		}
	}
	return found
}

// has reports whether a field holds anything.
func (r record) has(name string) bool {
	m := r.last(name)
	switch {
	case m.field == nil:
		return false
	case m.field.shape.kind == listKind:
		return len(r.items(name)) > 0
	case m.field.shape.kind != dictionaryKind:
		return !isNothing(m.value)
	}
	for _, container := range r.containers(name) {
		for range members(container) {
			return true
		}
	}
	return false
}

// items is a list field without its null items.
func (r record) items(name string) []source.Value {
	var items []source.Value
	for _, container := range r.containers(name) {
		ofText := r.shape.field(name).shape.item == textShape
		for item := range container.Items() {
			if !isNothing(item) || ofText && isScalar(item) {
				items = append(items, item)
			}
		}
	}
	return items
}

func (r record) records(name string) []record {
	var records []record
	for _, item := range r.items(name) {
		records = append(records, readRecord(item, r.shape.field(name).shape.item))
	}
	return records
}

func (r record) record(name string) record {
	return readRecord(r.value(name), r.shape.field(name).shape)
}

func (r record) pairs(name string) []pair { return collapse(r.containers(name)...) }

// collapse merges objects into one whose keys ignore case. A repeated key keeps its first spelling and
// position, and its last value.
func collapse(objects ...source.Value) []pair {
	count := 0
	for _, object := range objects {
		count += source.CountMembers(object)
	}
	if count == 0 {
		return nil
	}
	pairs, index := make([]pair, 0, count), make(map[string]int, count)
	var respelt map[int]source.Text // the key under which a pair's value was written, if that is not its first
	for _, object := range objects {
		for key, value := range members(object) {
			text := key.Text()
			lower := ""
			if count > 1 {
				lower = strings.ToLower(text.Value)
			}
			i, repeated := index[lower]
			if !repeated {
				index[lower] = len(pairs)
				pairs = append(pairs, pair{key: text, value: value})
				continue
			}
			p := &pairs[i]
			written, again := respelt[i]
			if !again {
				written = p.key
			}
			if respelt == nil {
				respelt = map[int]source.Text{}
			}
			p.shadowed = append(p.shadowed, pair{key: written, value: p.value})
			p.value, respelt[i] = value, text
			if text.Value == p.key.Value {
				p.key = text
			}
		}
	}
	return pairs
}

// lacks is the problem of a required field that is absent or blank. It points at a misspelling of the name if there is one.
func (r record) lacks(m *Mod, kind ProblemKind, owner, name, example string) *Problem {
	for _, member := range r.members {
		if member.field != nil {
			continue
		}
		if _, misspelt := typo.Nearest(member.key.Str(), []string{name}); misspelt {
			return m.problem(kind, member.key.Text().Span(), "%s has no %s, only an unknown field %q", owner, name, member.key.Str()).
				suggest("did you mean %q?", name)
		}
	}
	return m.problem(kind, r.keySpan(name), "%s has no %s", owner, name).suggest("add %q: %s", name, example)
}

func containsFold(names []string, name string) bool { return indexFold(names, name) >= 0 }

func indexFold(names []string, name string) int {
	return slices.IndexFunc(names, func(n string) bool { return strings.EqualFold(n, name) })
}

// check is the shape's check of v, the value that the record was read from, without another pass over it.
func (r record) check(v source.Value, what string) *source.Error {
	if len(r.members) == 0 {
		return r.shape.check(v, what)
	}
	for i := range r.members {
		if fault := r.shape.checkMember(r.members[i].key, r.members[i].value); fault != nil {
			return fault
		}
	}
	return nil
}
