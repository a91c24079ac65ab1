package source

import (
	"iter"
	"strings"

	"github.com/tidwall/gjson"
)

// A document leads from a file's strict JSON back to its text.
type document struct {
	file         *File
	normalised   offsetMap
	straightened offsetMap // empty unless curly quotes were replaced first
}

func (d *document) span(start, end int) Span {
	original := func(offset int) int { return d.straightened.original(d.normalised.original(offset)) }
	return Span{d.file, original(start), original(end)}
}

// ParseJSON reads a file in the game's lenient JSON. A file with no value gives the kind Missing.
func ParseJSON(f *File) (Value, *Error) {
	n, straightened := normalise(f.Text, false)
	if n.fault != nil {
		n, _ = normalise(f.Text, true)
		n.fault.Span.File = f
		return Value{}, n.fault
	}
	root := Value{doc: &document{f, n.offsets, straightened}, raw: n.result()[n.rootStart:n.rootEnd], index: n.rootStart}
	if root.Kind() == String {
		root.str = gjson.Parse(root.raw).Str
	}
	return root, nil
}

// Comments lists a file's comments with their markers, up to its first syntax error.
func Comments(f *File) []Span {
	n, straightened := normalise(f.Text, true)
	for i, comment := range n.comments {
		n.comments[i] = Span{f, straightened.original(comment.Start), straightened.original(comment.End)}
	}
	return n.comments
}

// normalise reads a text and, like the game, tries a failed one again with its curly quotes made straight.
func normalise(text string, thorough bool) (*normaliser, offsetMap) {
	first := &normaliser{rewriter: rewriter{text: text}, thorough: thorough}
	if first.file() {
		return first, nil
	}
	straight := rewriter{text: text}
	for i, r := range text {
		if r == '“' || r == '”' {
			straight.replace(i, i+len("“"), `"`)
		}
	}
	second := &normaliser{rewriter: rewriter{text: straight.result()}, thorough: thorough}
	if len(straight.offsets) > 0 && !straight.full() && second.file() {
		return second, straight.offsets
	}
	return first, nil
}

// Kind is the type of a JSON value.
type Kind int

// The kinds of value. A Hole is nothing before a comma, or the word undefined.
const (
	Missing Kind = iota
	Null
	Hole
	Bool
	Number
	String
	Array
	Object
)

// String names the kind in words that fit in a message.
func (k Kind) String() string {
	return [...]string{"nothing", "null", "an empty place", "true or false", "a number", "a text", "a [ ] list", "a { } block"}[k]
}

// Value is a JSON value that knows where it was written. What it holds is read on demand.
// It is cheap to copy and safe for concurrent use, and the zero Value is Missing.
type Value struct {
	doc   *document
	raw   string // strict JSON
	str   string // a string's content
	index int    // of raw in the whole strict text
}

// Kind is the type of the value.
func (v Value) Kind() Kind {
	if v.raw == "" {
		return Missing
	}
	switch v.raw[0] {
	case '"':
		return String
	case '{':
		return Object
	case '[':
		return Array
	case 't', 'f':
		return Bool
	case 'n':
		if v.Span().Content() == "null" {
			return Null
		}
		return Hole
	}
	return Number
}

// Span covers the value with its quotes or brackets.
func (v Value) Span() Span {
	if v.doc == nil {
		return Span{}
	}
	return v.doc.span(v.index, v.index+len(v.raw))
}

func (v Value) child(r gjson.Result) Value { return Value{v.doc, r.Raw, r.Str, r.Index} }

func (v Value) result() gjson.Result {
	return gjson.Result{Type: gjson.JSON, Raw: v.raw, Index: v.index}
}

// Members gives an object's keys and values in written order, repeats included. Other kinds have none.
func (v Value) Members() iter.Seq2[Value, Value] {
	return func(yield func(Value, Value) bool) {
		if strings.HasPrefix(v.raw, "{") {
			v.result().ForEach(func(key, value gjson.Result) bool { return yield(v.child(key), v.child(value)) })
		}
	}
}

// Items gives a list's values, holes included. Other kinds have none.
func (v Value) Items() iter.Seq[Value] {
	return func(yield func(Value) bool) {
		if strings.HasPrefix(v.raw, "[") {
			v.result().ForEach(func(_, item gjson.Result) bool { return yield(v.child(item)) })
		}
	}
}

// Raw is the value as strict JSON without white space. A hole is null.
func (v Value) Raw() string {
	if kind := v.Kind(); kind == Object || kind == Array {
		return gjson.Get(v.raw, "@ugly").Raw
	}
	return v.raw
}
