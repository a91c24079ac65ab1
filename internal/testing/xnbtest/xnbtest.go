// Package xnbtest writes small uncompressed XNB files for tests.
package xnbtest

import "encoding/binary"

const (
	framework  = "Microsoft.Xna.Framework.Content."
	stringType = "[System.String, mscorlib, Version=4.0.0.0, Culture=neutral]"
)

// Strings is a dictionary of text. Its arguments are keys and values in turn.
func Strings(keysAndValues ...string) []byte {
	const stringTag = 2
	root := appendInts(nil, len(keysAndValues)/2)
	for _, text := range keysAndValues {
		root = AppendString(append(root, stringTag), text)
	}
	return File(root, framework+"DictionaryReader`2["+stringType+","+stringType+"]", framework+"StringReader")
}

// Map is a map asset that holds the given tBIN file.
func Map(tbin []byte) []byte {
	return File(append(appendInts(nil, len(tbin)), tbin...), "xTile.Pipeline.TideReader, xTile")
}

// Texture is a blank image.
func Texture(width, height int) []byte {
	const colorFormat, levels = 0, 1
	pixels := make([]byte, width*height*4)
	root := appendInts(nil, colorFormat, width, height, levels, len(pixels))
	return File(append(root, pixels...), framework+"Texture2DReader, Microsoft.Xna.Framework.Graphics, Version=4.0.0.0")
}

// File wraps the bytes of a root object, whose type is the first of the readers.
func File(root []byte, readers ...string) []byte {
	const headerSize, sharedResources, rootTag = 10, 0, 1
	body := binary.AppendUvarint(nil, uint64(len(readers)))
	for _, reader := range readers {
		body = appendInts(AppendString(body, reader), 0)
	}
	body = append(append(body, sharedResources, rootTag), root...)
	return append(appendInts([]byte("XNBw\x05\x00"), headerSize+len(body)), body...)
}

// AppendString appends a string as XNB stores it, without a tag.
func AppendString(data []byte, text string) []byte {
	return append(binary.AppendUvarint(data, uint64(len(text))), text...)
}

func appendInts(data []byte, values ...int) []byte {
	for _, value := range values {
		data = binary.LittleEndian.AppendUint32(data, uint32(value))
	}
	return data
}
