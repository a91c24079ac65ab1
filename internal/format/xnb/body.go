package xnb

import "encoding/binary"

// maxTypeReaders is far above the few dozen that the most varied asset lists.
const maxTypeReaders = 1024

// body is a cursor over an expanded file. After the first fault, kept in err, every read gives zero.
type body struct {
	rest       []byte
	unexpanded int // bytes of the body that follow rest but were not asked for
	readers    []typeReader
	root       typeReader
	err        error
}

// open expands a file and reads up to the value of its root object.
func open(data []byte, limit, need int) (*body, error) {
	payload, size, err := expand(data, limit, need)
	if err != nil {
		return nil, err
	}
	b := &body{rest: payload, unexpanded: size - len(payload)}
	readers := b.varint()
	if readers > maxTypeReaders {
		return nil, damaged("it lists %d types", readers)
	}
	for range readers {
		b.readers = append(b.readers, parseTypeReader(b.text()))
		b.int32() // the reader's version
	}
	b.varint() // shared resources, which would follow the root
	root, ok := b.tag()
	if !ok {
		b.fail(damaged("it holds no asset"))
	}
	b.root = root
	return b, b.err
}

func (b *body) fail(err error) {
	if b.err == nil {
		b.err, b.rest = err, nil
	}
}

// take returns the next n bytes, or nil if there are fewer.
func (b *body) take(n int) []byte {
	if n > len(b.rest) {
		b.fail(errCutShort)
		return nil
	}
	taken := b.rest[:n:n]
	b.rest = b.rest[n:]
	return taken
}

// unsigned reads a little-endian number of up to eight bytes.
func (b *body) unsigned(size int) uint64 {
	var padded [8]byte
	copy(padded[:], b.take(size))
	return binary.LittleEndian.Uint64(padded[:])
}

func (b *body) int32() int { return int(int32(b.unsigned(4))) }

func (b *body) varint() int {
	value, size := binary.Uvarint(b.rest)
	switch {
	case size == 0:
		b.fail(errCutShort)
	case size < 0 || value >= 1<<31:
		b.fail(damaged("a length is impossibly large"))
	default:
		b.take(size)
		return int(value)
	}
	return 0
}

func (b *body) text() string { return string(b.take(b.varint())) }

func (b *body) flag() bool {
	value := b.unsigned(1)
	if value > 1 {
		b.fail(damaged("a yes/no value is %d", value))
	}
	return value == 1
}

// count reads a number of items. Each takes a byte or more, which bounds the loop that reads them.
func (b *body) count() int {
	switch n := b.int32(); {
	case n < 0:
		b.fail(damaged("a count is negative"))
	case n > len(b.rest):
		b.fail(errCutShort)
	default:
		return n
	}
	return 0
}

// tag reads what precedes an object. It gives false for null.
func (b *body) tag() (typeReader, bool) {
	number := b.varint()
	if number > len(b.readers) {
		b.fail(damaged("a value has type %d, but only %d are listed", number, len(b.readers)))
	}
	if number == 0 || b.err != nil {
		return typeReader{}, false
	}
	return b.readers[number-1], true
}

// present reads a tag, which must be null or of the given kind, and says whether a value follows.
func (b *body) present(kind readerKind) bool {
	reader, ok := b.tag()
	if ok && reader.kind != kind {
		b.fail(damaged("a value has the unexpected type %.100q", reader.name))
		return false
	}
	return ok
}

func (b *body) key() string {
	if !b.present(stringReader) {
		b.fail(damaged("an entry has no key"))
	}
	return b.text()
}

// entries reads a dictionary with string keys, calling value for each entry.
func (b *body) entries(value func() string) ([]Pair, error) {
	var pairs []Pair
	seen := map[string]bool{}
	for n := b.count(); n > 0 && b.err == nil; n-- {
		key := b.key()
		if seen[key] {
			b.fail(damaged("it has the key %.100q twice", key))
		}
		seen[key] = true
		pairs = append(pairs, Pair{Key: key, Value: value()})
	}
	if b.err != nil {
		return nil, b.err
	}
	return pairs, nil
}
