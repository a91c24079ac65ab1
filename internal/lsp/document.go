package lsp

import (
	"path/filepath"
	"runtime"
	"strings"
	"unicode/utf16"

	"go.lsp.dev/protocol"
	"go.lsp.dev/uri"

	"schedlint/internal/format/source"
)

// A fileID is an absolute path in the form in which this system compares them.
type fileID string

func idOf(path string) fileID {
	path = filepath.ToSlash(filepath.Clean(path))
	if runtime.GOOS == "windows" || runtime.GOOS == "darwin" {
		path = strings.ToLower(path)
	}
	return fileID(path)
}

// holds reports whether another path is this one, or below it.
func (id fileID) holds(other fileID) bool {
	return strings.HasPrefix(string(other)+"/", strings.TrimSuffix(string(id), "/")+"/")
}

const byteOrderMark = "\uFEFF"

// A document is one version of a file's text. It never changes.
type document struct {
	*source.File
	uri uri.URI
	// version is set for a file that is open in the editor.
	version protocol.Optional[int32]
	// hasMark says that the editor counts a byte-order mark before the File's text.
	hasMark bool
}

// documents are those that are open.
type documents map[fileID]*document

func newDocument(at uri.URI, version int32, text string) *document {
	text, hasMark := strings.CutPrefix(text, byteOrderMark)
	return &document{&source.File{Path: filepath.ToSlash(at.FsPath()), Text: text}, at, protocol.NewOptional(version), hasMark}
}

// showing gives a file that a check read, with positions as the editor counts them.
func (open documents) showing(file *source.File) *document {
	if doc := open[idOf(file.Path)]; doc != nil {
		return &document{file, doc.uri, doc.version, doc.hasMark}
	}
	return &document{File: file, uri: uri.File(filepath.FromSlash(file.Path))}
}

func (d *document) changed(version int32, change protocol.TextDocumentContentChangeEvent) *document {
	switch change := change.(type) {
	case *protocol.TextDocumentContentChangeWholeDocument:
		return newDocument(d.uri, version, change.Text)
	case *protocol.TextDocumentContentChangePartial:
		// The mark is text like any other here, since the edit may remove it.
		whole := &document{File: d.File}
		if d.hasMark {
			whole.File = &source.File{Text: byteOrderMark + d.Text}
		}
		start := whole.offset(change.Range.Start)
		end := max(start, whole.offset(change.Range.End))
		return newDocument(d.uri, version, whole.Text[:start]+change.Text+whole.Text[end:])
	}
	return d
}

// offset finds a position, or the nearest one that the text has.
func (d *document) offset(at protocol.Position) int {
	line, left := d.Line(int(at.Line)+1), int(at.Character)
	if d.hasMark && at.Line == 0 {
		left--
	}
	for i, r := range line.Content() {
		if left -= utf16.RuneLen(r); left < 0 {
			return line.Start + i
		}
	}
	return line.End
}

func (d *document) position(offset int) protocol.Position {
	at := protocol.Position{Line: uint32(d.Position(offset).Line - 1), Character: uint32(d.UTF16Column(offset) - 1)}
	if d.hasMark && at.Line == 0 {
		at.Character++
	}
	return at
}

func (d *document) between(start, end int) protocol.Range {
	return protocol.Range{Start: d.position(start), End: d.position(end)}
}

// locate gives the place of a span in the text that a check read.
func (open documents) locate(span source.Span) protocol.Location {
	doc := open.showing(span.File)
	return protocol.Location{URI: doc.uri, Range: doc.between(span.Start, span.End)}
}
