package source

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"slices"
	"sync"
	"unicode/utf8"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/encoding/unicode/utf32"

	"schedlint/internal/base/limit"
)

// MaxFileSize is the most bytes that are read from one file.
const MaxFileSize = 64 << 20

var (
	errNotRegular = errors.New("it is not an ordinary file")
	errTooLarge   = fmt.Errorf("it is larger than %w of 64 MiB", limit.ErrOurs)
)

// ReadBytes reads a regular file of at most MaxFileSize bytes.
func ReadBytes(fsys fs.FS, name string) ([]byte, error) { return readInto(nil, fsys, name) }

var spareBytes = sync.Pool{New: func() any {
	// Room for most files at once, since each step of growth touches new memory.
	return new(make([]byte, 0, 2<<20))
}}

// ReadWith is ReadBytes for a reader that keeps no part of the bytes, so that their memory serves the next file.
func ReadWith[T any](fsys fs.FS, name string, read func(data []byte) (T, error)) (result T, err error) {
	spare := spareBytes.Get().(*[]byte)
	defer spareBytes.Put(spare)
	data, err := readInto(*spare, fsys, name)
	if err != nil {
		return result, err
	}
	*spare = data
	return read(data)
}

func readInto(spare []byte, fsys fs.FS, name string) ([]byte, error) {
	// Opening a named pipe would block, so look first.
	info, err := fs.Stat(fsys, name)
	switch {
	case err != nil:
		return nil, err
	case !info.Mode().IsRegular():
		return nil, &fs.PathError{Op: "read", Path: name, Err: errNotRegular}
	case info.Size() < 0 || info.Size() > MaxFileSize:
		return nil, &fs.PathError{Op: "read", Path: name, Err: errTooLarge}
	}
	file, err := fsys.Open(name)
	if err != nil {
		return nil, err
	}
	defer func() { _ = file.Close() }()
	data := bytes.NewBuffer(slices.Grow(spare[:0], int(info.Size())+bytes.MinRead))
	if _, err := data.ReadFrom(io.LimitReader(file, MaxFileSize+1)); err != nil {
		return nil, fmt.Errorf("read %s: %w", name, err)
	}
	if data.Len() > MaxFileSize {
		return nil, &fs.PathError{Op: "read", Path: name, Err: errTooLarge}
	}
	return data.Bytes(), nil
}

// splitMark cuts off the byte-order mark. unicode.BOMOverride will not do: it lacks UTF-32, which the game
// reads, and it cannot encode.
func splitMark(data []byte) (mark, body []byte, scheme encoding.Encoding) {
	has := func(mark string) bool { return bytes.HasPrefix(data, []byte(mark)) }
	switch {
	case has("\xEF\xBB\xBF"):
		return data[:3], data[3:], unicode.UTF8
	case has("\xFF\xFE\x00\x00"):
		return data[:4], data[4:], utf32.UTF32(utf32.LittleEndian, utf32.IgnoreBOM)
	case has("\x00\x00\xFE\xFF"):
		return data[:4], data[4:], utf32.UTF32(utf32.BigEndian, utf32.IgnoreBOM)
	case has("\xFF\xFE"):
		return data[:2], data[2:], unicode.UTF16(unicode.LittleEndian, unicode.IgnoreBOM)
	case has("\xFE\xFF"):
		return data[:2], data[2:], unicode.UTF16(unicode.BigEndian, unicode.IgnoreBOM)
	}
	return nil, data, unicode.UTF8
}

// Decode turns bytes into text as the game does. A byte-order mark selects UTF-8, UTF-16 or UTF-32,
// and bad bytes become U+FFFD.
func Decode(path string, data []byte) *File {
	_, body, scheme := splitMark(data)
	if scheme != unicode.UTF8 || !utf8.Valid(body) { // sound UTF-8 needs no slow copy
		body, _ = scheme.NewDecoder().Bytes(body) // these decoders never fail
	}
	return &File{Path: path, Text: string(body)}
}

// Encode gives text in the encoding of original, with the same byte-order mark. It refuses an original
// that has bad bytes, since writing its text back would destroy them.
func Encode(original []byte, text string) ([]byte, error) {
	mark, body, scheme := splitMark(original)
	if again, err := scheme.NewEncoder().String(Decode("", original).Text); err != nil || again != string(body) {
		return nil, errors.New("the file has characters that are not valid Unicode; save it as UTF-8 first")
	}
	encoded, err := scheme.NewEncoder().String(text)
	if err != nil {
		return nil, err
	}
	return append(bytes.Clone(mark), encoded...), nil
}
