// Package xnb reads the game's compiled asset files: plain, LZ4 or LZX.
//
// Its errors say what is wrong with a file but not which file; the caller adds the name.
package xnb

import (
	"errors"
	"fmt"
)

// ErrWrongKind marks a file that holds another kind of asset than the one asked for.
var ErrWrongKind = errors.New("the XNB file holds another kind of asset")

// Pair is one entry of a dictionary asset.
type Pair struct{ Key, Value string }

// Strings reads a dictionary of text, such as a schedule file, in stored order. A null value comes out empty.
func Strings(data []byte) ([]Pair, error) {
	b, err := open(data, maxDataSize, wholeBody)
	if err != nil {
		return nil, err
	}
	if b.root.entryType() != "System.String" {
		return nil, b.root.wrongKind("a dictionary of text")
	}
	return b.entries(func() string {
		if !b.present(stringReader) {
			return ""
		}
		return b.text()
	})
}

// Map returns the tBIN file inside a map asset. The result may share memory with data.
func Map(data []byte) (tbin []byte, err error) {
	b, err := open(data, maxMediaSize, wholeBody)
	if err != nil {
		return nil, err
	}
	if b.root.kind != mapReader {
		return nil, b.root.wrongKind("a map")
	}
	tbin = b.take(b.count())
	return tbin, b.err
}

// TextureSize gives an image's size in pixels, expanding no more of the file than it must.
func TextureSize(data []byte) (w, h int, err error) {
	b, err := open(data, maxMediaSize, frameSize)
	if err != nil {
		return 0, 0, err
	}
	if b.root.kind != textureReader {
		return 0, 0, b.root.wrongKind("an image")
	}
	b.int32() // pixel format
	w, h = b.int32(), b.int32()
	b.int32() // level count
	pixelBytes := b.int32()
	switch {
	case b.err != nil:
		return 0, 0, b.err
	case w <= 0 || h <= 0:
		return 0, 0, damaged("its image is %d by %d pixels", w, h)
	case pixelBytes < 0 || pixelBytes > len(b.rest)+b.unexpanded:
		return 0, 0, errCutShort
	}
	return w, h, nil
}

var errCutShort = errors.New("the XNB file is cut short")

func damaged(format string, args ...any) error {
	return fmt.Errorf("the XNB file is damaged: "+format, args...)
}
