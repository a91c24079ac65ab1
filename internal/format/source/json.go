package source

import (
	"iter"
	"slices"
	"sync"
)

// A document is a file, and an index of the values in it.
type document struct {
	file *File
	// text is the file's text, with curly quotes made straight if the game would do that.
	text         string
	straightened offsetMap
	nodes        []node
}

// A node is a key or a value. The nodes of what a list or an object holds follow its own.
type node struct {
	start, end int32
	// next is the first node after this one and all that it holds.
	next int32
	kind uint8
	// escaped marks a string with a backslash, and lenient a scalar that is not strict JSON as it is written.
	escaped, lenient bool
}

func (d *document) span(start, end int) Span {
	if d.straightened != nil {
		start, end = d.straightened.original(start), d.straightened.original(end)
	}
	return Span{d.file, start, end}
}

// ParseJSON reads a file in the game's lenient JSON. A file with no value gives the kind Missing.
// It only finds where each value is: most of a pack is text that no check reads.
func ParseJSON(f *File) (Value, *Error) {
	spare := spareNodes.Get().(*[]node)
	defer spareNodes.Put(spare)
	const usualBytesPerNode = 16
	n, straightened := normalise(f.Text, false, slices.Grow(*spare, min(len(f.Text)/usualBytesPerNode, maxValues)))
	if *spare = n.nodes[:0]; n.fault != nil {
		n, _ = normalise(f.Text, true, *spare)
		n.fault.Span.File = f
		return Value{}, n.fault
	}
	if len(n.nodes) == 0 {
		n.nodes = append(n.nodes, node{})
	}
	return Value{doc: &document{f, n.text, straightened, slices.Clone(n.nodes)}}, nil
}

var spareNodes = sync.Pool{New: func() any { return new([]node) }}

// Comments lists a file's comments with their markers, up to its first syntax error.
func Comments(f *File) []Span {
	n, straightened := normalise(f.Text, true, nil)
	for i, comment := range n.comments {
		n.comments[i] = Span{f, straightened.original(comment.Start), straightened.original(comment.End)}
	}
	return n.comments
}

// normalise reads a text and, like the game, tries a failed one again with its curly quotes made straight.
func normalise(text string, thorough bool, spare []node) (*normaliser, offsetMap) {
	first := &normaliser{rewriter: rewriter{text: text, dry: true}, thorough: thorough, nodes: spare}
	if first.file() {
		return first, nil
	}
	straight := rewriter{text: text}
	for i, r := range text {
		if r == '“' || r == '”' {
			straight.replace(i, i+len("“"), `"`)
		}
	}
	second := &normaliser{rewriter: rewriter{text: straight.result(), dry: true}, thorough: thorough, nodes: first.nodes[:0]}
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
	doc *document
	at  int32
}

// Kind is the type of the value.
func (v Value) Kind() Kind {
	if v.doc == nil {
		return Missing
	}
	return Kind(v.node().kind)
}

func (v Value) node() *node { return &v.doc.nodes[v.at] }

func (v Value) written() string { return v.doc.text[v.node().start:v.node().end] }

// Span covers the value with its quotes or brackets.
func (v Value) Span() Span {
	if v.doc == nil {
		return Span{}
	}
	return v.doc.span(int(v.node().start), int(v.node().end))
}

// Members gives an object's keys and values in written order, repeats included. Other kinds have none.
func (v Value) Members() iter.Seq2[Value, Value] {
	return func(yield func(Value, Value) bool) {
		if v.Kind() != Object {
			return
		}
		for key := v.at + 1; key < v.node().next && yield(Value{v.doc, key}, Value{v.doc, key + 1}); {
			key = v.doc.nodes[key+1].next
		}
	}
}

// Items gives a list's values, holes included. Other kinds have none.
func (v Value) Items() iter.Seq[Value] {
	return func(yield func(Value) bool) {
		if v.Kind() != Array {
			return
		}
		for item := v.at + 1; item < v.node().next && yield(Value{v.doc, item}); {
			item = v.doc.nodes[item].next
		}
	}
}

// CountMembers is the number of an object's members, repeats included.
func CountMembers(v Value) (count int) {
	for range v.Members() {
		count++
	}
	return count
}

// Raw is the value as strict JSON without white space. A hole is null.
func (v Value) Raw() string {
	switch v.Kind() {
	case Missing:
		return ""
	case Object, Array:
		return string(v.appendRaw(make([]byte, 0, len(v.written()))))
	case Hole:
		return "null"
	case String:
		if !isQuote(v.written()[0]) {
			return `"` + v.Str() + `"`
		}
	default:
	}
	if !v.node().lenient {
		return v.written()
	}
	n := normaliser{rewriter: rewriter{text: v.written()}}
	n.scalar()
	return n.result()
}

func (v Value) appendRaw(out []byte) []byte {
	switch first := len(out) + 1; v.Kind() {
	case Object:
		out = append(out, '{')
		for key, value := range v.Members() {
			out = value.appendRaw(append(key.appendRaw(separated(out, first)), ':'))
		}
		return append(out, '}')
	case Array:
		out = append(out, '[')
		for item := range v.Items() {
			out = item.appendRaw(separated(out, first))
		}
		return append(out, ']')
	default:
		return append(out, v.Raw()...)
	}
}

func separated(out []byte, first int) []byte {
	if len(out) > first {
		return append(out, ',')
	}
	return out
}
