package xnb

import (
	"fmt"
	"strings"
)

// readerKind is how a tagged value is stored. Value types have no tag, so they need no kind.
type readerKind int

const (
	otherReader readerKind = iota
	stringReader
	listReader
	dictionaryReader
	classReader
	textureReader
	mapReader
)

// typeReader is one of the .NET types that a file lists ahead of its content.
type typeReader struct {
	kind readerKind
	name string // without assemblies or the framework's namespace: DictionaryReader`2[[System.String],[System.String]]
}

func parseTypeReader(fullName string) typeReader {
	name := strings.TrimPrefix(dropAssemblies(fullName), "Microsoft.Xna.Framework.Content.")
	reader := typeReader{name: name}
	switch generic, _, _ := strings.Cut(name, "`"); generic {
	case "StringReader":
		reader.kind = stringReader
	case "ListReader", "ArrayReader":
		reader.kind = listReader
	case "DictionaryReader":
		reader.kind = dictionaryReader
	case "ReflectiveReader":
		reader.kind = classReader
	case "Texture2DReader":
		reader.kind = textureReader
	case "xTile.Pipeline.TideReader":
		reader.kind = mapReader
	}
	return reader
}

// dropAssemblies removes the parts of a type name that vary by build. Each runs from a comma to the
// closing bracket or the end; a comma before an opening bracket only separates generic arguments.
func dropAssemblies(name string) string {
	var kept strings.Builder
	inAssembly := false
	for i := range len(name) {
		switch name[i] {
		case ',':
			inAssembly = !strings.HasPrefix(name[i+1:], "[")
		case ']':
			inAssembly = false
		}
		if !inAssembly {
			kept.WriteByte(name[i])
		}
	}
	return kept.String()
}

// entryType is the type of the values of a dictionary with string keys, and empty for anything else.
func (r typeReader) entryType() string {
	rest, ok := strings.CutPrefix(r.name, "DictionaryReader`2[[System.String],[")
	if !ok {
		return ""
	}
	return strings.TrimSuffix(rest, "]]")
}

func (r typeReader) wrongKind(wanted string) error {
	return fmt.Errorf("%w, not %s (its type is %.200q)", ErrWrongKind, wanted, r.name)
}
