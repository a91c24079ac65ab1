package editor

import (
	"strings"

	"github.com/tidwall/gjson"
)

// A block is a { } or a [ ] of a file that may be half written.
type block struct {
	parent *block
	// name is the key under which it stands.
	name    string
	isList  bool
	start   int
	depth   int
	members []member
	expects expected
}

// A member is a key and, if that is a text, its value as written.
type member struct {
	key, value string
	start      int
}

type expected int

const (
	aKey expected = iota
	aColon
	aValue
	aComma
)

func (b *block) isNamed(name string) bool { return b != nil && strings.EqualFold(b.name, name) }

func (b *block) lastKey() string {
	if len(b.members) == 0 {
		return ""
	}
	return b.members[len(b.members)-1].key
}

// text is the value of a member, named in any case.
func (b *block) text(key string) string {
	for _, m := range b.members {
		if strings.EqualFold(m.key, key) {
			return unescape(m.value)
		}
	}
	return ""
}

// A spot is where the cursor stands in the JSON.
type spot struct {
	in *block
	// isKey is set where a key is or could be. Otherwise the cursor is in the value of key.
	isKey bool
	key   string
	// start and end hold the text around the cursor, without its quotes.
	start, end int
	quoted     bool
	// unclosed is set where the text has its opening quote alone.
	unclosed bool
}

// An outline reads JSON as far as it makes sense, and never fails. The game's reader stops at the first
// fault, and a file has one most of the time while it is being typed.
type outline struct {
	text   string
	cursor int
	top    *block
	// pos is the next byte to read, and lastEnd the end of the token before it.
	pos, lastEnd int

	spot spot
	// mended is text[:copied] with what was missing put in.
	mended strings.Builder
	copied int
}

// These bound the memory of an outline, far above what a pack needs.
const longestOutline, deepestOutline = 8 << 20, 200

func readOutline(text string, cursor int) *outline {
	o := &outline{text: text, cursor: cursor, top: &block{isList: true, expects: aValue}}
	if len(text) > longestOutline {
		return o
	}
	for o.skipBlanks(); o.pos < len(text) && o.top.depth < deepestOutline; o.skipBlanks() {
		switch c := text[o.pos]; c {
		case '{', '[':
			o.open(c == '[')
		case '}', ']':
			o.close(c == ']')
		case ',':
			o.finishMember()
			o.top.startMember()
			o.pos++
		case ':':
			o.top.expects = aValue
			o.pos++
		default:
			o.scalar()
		}
		o.lastEnd = o.pos
	}
	for o.top.parent != nil {
		o.closeUnclosed()
	}
	return o
}

// Mend puts in the quotes, commas and brackets that half-written JSON lacks. The result may still have faults.
func Mend(text string) string {
	o := readOutline(text, -1)
	return o.mended.String() + text[o.copied:]
}

// insert mends the text after the last token.
func (o *outline) insert(missing string) {
	o.mended.WriteString(o.text[o.copied:o.lastEnd])
	o.mended.WriteString(missing)
	o.copied = o.lastEnd
}

func (o *outline) skipBlanks() {
	for {
		start := o.pos
		o.pos = afterSpace(o.text, o.pos)
		if start <= o.cursor && o.cursor <= o.pos && o.spot.in == nil && o.top.expects == aKey {
			o.spot = spot{in: o.top, isKey: true, start: o.cursor, end: o.cursor}
		}
		switch rest := o.text[o.pos:]; {
		case strings.HasPrefix(rest, "//"):
			o.pos = lineEnd(o.text, o.pos)
		case strings.HasPrefix(rest, "/*"):
			_, after, _ := strings.Cut(rest[2:], "*/")
			o.pos = len(o.text) - len(after)
		default:
			return
		}
	}
}

func afterSpace(text string, from int) int {
	return len(text) - len(strings.TrimLeft(text[from:], " \t\r\n\u00a0"))
}

func lineEnd(text string, from int) int { return indexFrom(text, from, "\r\n") }

// indexFrom finds the next of some characters, or the end of the text.
func indexFrom(text string, from int, characters string) int {
	if length := strings.IndexAny(text[from:], characters); length >= 0 {
		return from + length
	}
	return len(text)
}

func (o *outline) isFollowedBy(at int, characters string) bool {
	next := afterSpace(o.text, at)
	return next < len(o.text) && strings.IndexByte(characters, o.text[next]) >= 0
}

func (b *block) startMember() {
	if b.expects = aKey; b.isList {
		b.expects = aValue
	}
}

// finishMember gives a value to a key that has none yet.
func (o *outline) finishMember() {
	switch {
	case o.top.expects == aColon:
		o.insert(`:""`)
	case o.top.expects == aValue && !o.top.isList:
		o.insert(`""`)
	}
}

// startNext begins a member for which no comma has made way.
func (o *outline) startNext() {
	o.finishMember()
	o.insert(",")
	o.top.startMember()
}

func (o *outline) open(isList bool) {
	if o.top.expects == aColon {
		o.insert(":")
		o.top.expects = aValue
	}
	// With no key before it, this can only be the next item of a list further out.
	for !o.top.isList && o.top.expects != aValue {
		o.closeUnclosed()
	}
	if o.top.expects == aComma {
		o.startNext()
	}
	o.top.expects = aComma
	o.top = &block{parent: o.top, name: o.top.lastKey(), isList: isList, start: o.pos, depth: o.top.depth + 1}
	o.top.startMember()
	o.pos++
}

func (o *outline) close(isList bool) {
	for o.top.parent != nil && o.top.isList != isList {
		o.closeUnclosed()
	}
	if o.top.parent != nil {
		o.finishMember()
		o.top = o.top.parent
	}
	o.pos++
}

func (o *outline) closeUnclosed() {
	o.finishMember()
	if o.top.isList {
		o.insert("]")
	} else {
		o.insert("}")
	}
	o.top = o.top.parent
}

func (o *outline) scalar() {
	here, lacks := o.readScalar()
	b := o.top
	valueIsKey := b.expects == aValue && !b.isList && o.isFollowedBy(o.pos, ":")
	if b.expects == aColon || b.expects == aComma || valueIsKey {
		o.startNext()
	}
	written := o.text[here.start:here.end]
	if here.isKey = b.expects == aKey; here.isKey {
		b.members, b.expects = append(b.members, member{key: unescape(written), start: here.start}), aColon
	} else if b.expects = aComma; len(b.members) > 0 {
		b.members[len(b.members)-1].value = written
	}
	if here.in, here.key = b, b.lastKey(); here.start <= o.cursor && o.cursor <= here.end {
		o.spot = here
	}
	if o.lastEnd = o.pos; lacks != "" {
		o.insert(lacks)
	}
}

// readScalar reads a text or a bare word, and gives what it lacks to be whole.
func (o *outline) readScalar() (here spot, lacks string) {
	text, start := o.text, o.pos
	quote := text[start]
	if quote != '"' && quote != '\'' {
		if quote == '\\' {
			o.pos++ // a stray \" starts no text
		}
		o.pos = indexFrom(text, min(o.pos+1, len(text)), " \t\r\n,:{}[]/\"\\")
		return spot{start: start, end: o.pos}, ""
	}
	end := start + 1
	for ; end < len(text) && text[end] != quote; end++ {
		if text[end] == '\\' {
			end++
		}
	}
	end = min(end, len(text))
	// A script may run over several lines. If no punctuation follows, the quote opens the next key instead.
	firstLine := lineEnd(text[:end], start)
	if end < len(text) && (firstLine == end || o.isFollowedBy(end+1, ",:}]/")) {
		o.pos = end + 1
		return spot{start: start + 1, end: end, quoted: true}, ""
	}
	o.pos, lacks = firstLine, string(quote)
	if backslashes := firstLine - len(strings.TrimRight(text[:firstLine], `\`)); backslashes%2 == 1 {
		lacks = `\` + lacks
	}
	return spot{start: start + 1, end: firstLine, quoted: true, unclosed: true}, lacks
}

var lineBreaks = strings.NewReplacer("\n", `\n`, "\r", `\r`, "\t", `\t`)

// unescape reads the inside of a JSON text, up to any escape that is not valid.
func unescape(written string) string {
	if !strings.Contains(written, `\`) {
		return written
	}
	return gjson.Parse(`"` + lineBreaks.Replace(written) + `"`).Str
}
