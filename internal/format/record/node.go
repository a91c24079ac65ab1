package record

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"github.com/tidwall/gjson"
)

// node is a value inside an entry, with its type.
type node struct {
	raw   string
	shape *shape
	// name is what messages call it.
	name string
}

func (n node) isContainer() bool {
	return n.shape.kind == recordKind || n.shape.kind == listKind || n.shape.kind == dictionaryKind
}

// created is the node, or an empty container in place of a null one.
func (n node) created() node {
	switch {
	case n.raw != null || !n.isContainer():
	case n.shape.kind == listKind:
		n.raw = "[]"
	default:
		n.raw = "{}"
	}
	return n
}

// child finds a key of a container. Where it is missing, the node is null and has the type that a new one would have:
// none, in a record.
func (n node) child(key string) (child node, exists bool) {
	child = node{null, n.shape.item, strconv.Quote(key)}
	switch n.shape.kind {
	case recordKind:
		if m := n.shape.member(key); m != nil {
			raw, _ := lookup(n.raw, m.name)
			return node{cmp.Or(raw, m.initial), m.shape, m.name}, true
		}
	case dictionaryKind:
		if raw, ok := lookup(n.raw, key); ok {
			child.raw, exists = raw, true
		}
	case listKind:
		items := rawItems(n.raw)
		if i := itemIndex(items, key); i >= 0 {
			child.raw, exists = items[i], true
		}
	}
	return child, exists
}

// with gives the container's JSON after a key is set to a converted value. Null deletes the key, or clears a member.
func (n node) with(key, raw string) string {
	switch n.shape.kind {
	case recordKind:
		m := n.shape.member(key)
		if raw == null {
			raw = m.shape.zero
		}
		return setMember(n.raw, m.name, raw)
	case dictionaryKind:
		return setKey(n.raw, key, raw)
	}
	items := rawItems(n.raw)
	switch i := itemIndex(items, key); {
	case i >= 0 && raw == null:
		items = slices.Delete(items, i, i+1)
	case i >= 0:
		items[i] = raw
	case raw != null:
		items = append(items, raw)
	}
	return array(items)
}

// itemIndex finds a list item by its ID, or by its position written as #n. It gives -1 for none.
func itemIndex(items []string, key string) int {
	if position, ok := strings.CutPrefix(key, "#"); ok {
		if i, ok := parseInteger(position); ok && 0 <= i && i < len(items) {
			return i
		}
	}
	return slices.IndexFunc(items, func(item string) bool {
		id := itemID(gjson.Parse(item))
		return id.Type != gjson.Null && id.String() == key
	})
}

// itemID is a plain item's own value, or a record's Id, for which items and music fall back on what they name.
func itemID(item gjson.Result) gjson.Result {
	if !item.IsObject() {
		return item
	}
	for _, name := range [...]string{"Id", "ItemId", "Track"} {
		if id := item.Get(name); id.Type != gjson.Null {
			return id
		}
	}
	return gjson.Result{}
}

// update gives the node's JSON with the value at the end of a path changed. A step that leads nowhere fails as kind.
func (n node) update(path []string, kind string, change func(node) (string, *Failure)) (string, *Failure) {
	if len(path) == 0 {
		return change(n)
	}
	n, failure := n.container(kind)
	if failure != nil {
		return "", failure
	}
	child, exists := n.child(path[0])
	if !exists {
		return "", failf(kind, "%s has no %q", n.name, path[0])
	}
	raw, failure := child.update(path[1:], kind, change)
	if failure != nil {
		return "", failure
	}
	if raw == child.raw {
		return n.raw, nil
	}
	return n.with(path[0], raw), nil
}

// container is the node as something whose keys can be edited. A null list or dictionary is created, but not a null record.
func (n node) container(kind string) (node, *Failure) {
	if !n.isContainer() {
		return n, failf(kind, "%s is a single value, with no entries inside it", n.name)
	}
	if n.raw == null && n.shape.kind == recordKind {
		return n, failf(kind, "%s is not set, so there is nothing inside it to edit", n.name)
	}
	return n.created(), nil
}
