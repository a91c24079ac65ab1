package source

import (
	"strings"
	"unicode"
	"unicode/utf8"
)

// maxDepth is the game's own limit on nested objects and lists.
const maxDepth = 64

// maxValues bounds the values of one file, each of which costs its readers far more than its bytes.
const maxValues = 500_000

// A normaliser checks and indexes the game's lenient JSON in one pass. Run on one scalar, it writes that as strict JSON.
// Each method reads on from pos, and returns false once it has set fault.
type normaliser struct {
	rewriter
	pos    int
	depth  int
	values int
	fault  *Error // its span has no file yet

	nodes []node
	// escaped says that the last string had a backslash.
	escaped bool

	// A thorough pass also gathers what the fast one has no use for.
	thorough bool
	comments []Span
	outdent  Span // the first bracket whose partner is indented less than it
}

func (n *normaliser) file() bool {
	if !n.gap() {
		return false
	}
	if n.atEnd() {
		return true
	}
	if !n.value() {
		return false
	}
	if n.full() {
		return n.failLimit(n.copied, "2 million comments and other pieces of non-standard JSON")
	}
	return n.gap() && (n.atEnd() || n.failAfterRoot())
}

func (n *normaliser) atEnd() bool { return n.pos == len(n.text) }

// peek gives 0 at the end of the text.
func (n *normaliser) peek() byte {
	if n.pos < len(n.text) {
		return n.text[n.pos]
	}
	return 0
}

func isBlank(r rune) bool { return r == 0 || unicode.IsSpace(r) }

func (n *normaliser) spaces() {
	text, i := n.text, n.pos
	for i < len(text) {
		c := text[i]
		if c == ' ' || c == '\t' || c == '\n' || c == '\r' {
			i++
			continue
		}
		if c > ' ' && c < utf8.RuneSelf {
			break
		}
		r, size := utf8.DecodeRuneInString(text[i:])
		if !isBlank(r) {
			break
		}
		n.replace(i, i+size, " ")
		i += size
	}
	n.pos = i
}

// gap skips white space and comments.
func (n *normaliser) gap() bool {
	if c := n.peek(); c > '/' && c < utf8.RuneSelf || c == '"' || c == ',' {
		return true
	}
	for n.spaces(); n.peek() == '/'; n.spaces() {
		if !n.comment() {
			return false
		}
	}
	return true
}

func (n *normaliser) comment() bool {
	start, rest := n.pos, n.text[n.pos:]
	switch {
	case rest == "//":
		return n.fail(start, start+2, "The file ends with //, which the game cannot read.", "Remove the //, or add a line break after it.")
	case strings.HasPrefix(rest, "//"):
		n.pos += len(firstLine(rest))
	case strings.HasPrefix(rest, "/*"):
		length := strings.Index(rest[2:], "*/")
		if length < 0 {
			return n.fail(start, start+2, "This comment is never closed.", "Add */ where the comment should end.")
		}
		n.pos += length + 4
	default:
		return n.fail(start, start+1, "A single / cannot stand outside quotes.", "Start a comment with //, or remove the /.")
	}
	if n.thorough && !n.full() {
		n.comments = append(n.comments, Span{Start: start, End: n.pos})
	}
	n.replace(start, n.pos, " ")
	return true
}

func firstLine(text string) string {
	// Two searches for a byte are far quicker than one for either, and chunks keep them from
	// running on through a file that has only one kind of line break.
	const chunkSize = 256
	for at := 0; at < len(text); at += chunkSize {
		chunk := text[at:min(at+chunkSize, len(text))]
		line, _, _ := strings.Cut(chunk, "\n")
		line, _, _ = strings.Cut(line, "\r")
		if len(line) < len(chunk) {
			return text[:at+len(line)]
		}
	}
	return text
}

func (n *normaliser) value() bool {
	at, replaced := len(n.nodes), n.replaced
	n.nodes = append(n.nodes, node{start: int32(n.pos)})
	var kind Kind
	var ok bool
	switch n.peek() {
	case '{':
		kind, ok = Object, n.container('}')
	case '[':
		kind, ok = Array, n.container(']')
	default:
		kind, ok = n.scalar()
	}
	added := &n.nodes[at]
	added.end, added.next, added.kind = int32(n.pos), int32(len(n.nodes)), uint8(kind)
	added.escaped, added.lenient = n.escaped, n.replaced != replaced
	return ok
}

func (n *normaliser) scalar() (Kind, bool) {
	if n.escaped = false; isQuote(n.peek()) {
		return String, n.quoted()
	}
	return n.word()
}

// addLeaf indexes a hole or a key without quotes.
func (n *normaliser) addLeaf(kind Kind, start int) {
	n.nodes = append(n.nodes, node{start: int32(start), end: int32(n.pos), next: int32(len(n.nodes) + 1), kind: uint8(kind)})
}

// container reads an object, a list or a constructor's arguments.
func (n *normaliser) container(closer byte) bool {
	open := n.pos
	if n.depth++; n.depth > maxDepth {
		return n.fail(open, open+1, "Brackets are nested more than 64 deep, which the game refuses.", "Look above for brackets that are never closed.")
	}
	n.pos++
	for {
		if !n.gap() {
			return false
		}
		if n.peek() == closer {
			break
		}
		if closer == '}' && !n.key(open) {
			return false
		}
		start := n.pos
		if n.values++; n.values > maxValues {
			return n.failLimit(start, "500,000 values")
		}
		if !n.item(open) {
			return false
		}
		end := n.pos
		if !n.gap() {
			return false
		}
		if n.peek() == closer {
			break
		}
		if n.peek() != ',' {
			return n.failAfterValue(open, start, end)
		}
		n.pos++
	}
	if n.thorough {
		n.noteOutdent(open)
	}
	n.pos++
	n.depth--
	return true
}

// item reads a value, or the hole before a comma.
func (n *normaliser) item(open int) bool {
	switch c := n.peek(); {
	case c == ',':
		n.addLeaf(Hole, n.pos)
		return true
	case n.atEnd(), c == '}' && n.text[open] != '{':
		return n.failUnclosed(open)
	}
	return n.value()
}

// key reads up to the start of a member's value.
func (n *normaliser) key(open int) bool {
	start := n.pos
	if isQuote(n.peek()) {
		if !n.value() {
			return false
		}
	} else {
		name := bareKey(n.text[start:])
		if name == "" {
			return n.failAtKey(open)
		}
		n.pos += len(name)
		n.addLeaf(String, start)
	}
	end := n.pos
	if n.peek() != ':' {
		n.spaces()
	}
	if n.peek() != ':' {
		return n.failAfterKey(start, end)
	}
	n.pos++
	if !n.gap() {
		return false
	}
	if c := n.peek(); c == '}' || c == ']' {
		return n.fail(start, end, "This name has no value after its colon.", "Write a value after the colon, or remove the name.")
	}
	return true
}

func isQuote(c byte) bool { return c == '"' || c == '\'' }

// bareKey is the name without quotes that text starts with.
func bareKey(text string) string {
	rest := strings.TrimLeftFunc(text, func(r rune) bool {
		return r == '_' || r == '$' || r <= 0xFFFF && (unicode.IsLetter(r) || unicode.IsDigit(r))
	})
	return text[:len(text)-len(rest)]
}
