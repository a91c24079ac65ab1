package lsp

import (
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"go.lsp.dev/protocol"
	"go.lsp.dev/uri"

	"schedlint/contentpatcher"
	"schedlint/internal/workspace/input"
)

func (s *server) didOpen(params *protocol.DidOpenTextDocumentParams) {
	item := params.TextDocument
	s.update(item.URI, func(*document) *document { return newDocument(item.URI, item.Version, item.Text) })
}

func (s *server) didChange(params *protocol.DidChangeTextDocumentParams) {
	s.update(params.TextDocument.URI, func(doc *document) *document {
		for _, change := range params.ContentChanges {
			if doc != nil {
				doc = doc.changed(params.TextDocument.Version, change)
			}
		}
		return doc
	})
}

func (s *server) didClose(params *protocol.DidCloseTextDocumentParams) {
	s.update(params.TextDocument.URI, func(*document) *document { return nil })
}

// didChangeFiles is for editors that watch the files themselves, on drives where our own watch hears nothing.
func (s *server) didChangeFiles(params *protocol.DidChangeWatchedFilesParams) {
	s.mu.Lock()
	defer s.mu.Unlock()
	for _, p := range s.packs {
		if slices.ContainsFunc(params.Changes, func(event protocol.FileEvent) bool { return p.reads(idOf(event.URI.FsPath())) }) {
			p.recheck(onDisk)
		}
	}
}

// update replaces or closes a document, and checks each pack that reads it.
func (s *server) update(at uri.URI, change func(*document) *document) {
	if !at.IsFile() {
		return
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	id := idOf(at.FsPath())
	// Checks that are under way keep the map that they began with.
	s.documents = maps.Clone(s.documents)
	if doc := change(s.documents[id]); doc == nil {
		delete(s.documents, id)
	} else if s.documents[id] = doc; s.packAround(id) == nil {
		if folder, found := findPack(filepath.Dir(at.FsPath()), s.documents); found {
			s.packs[idOf(folder)] = newPack(s, folder)
		}
	}
	for _, p := range s.packs {
		if p.reads(id) {
			p.recheck(inEditor)
		}
	}
}

// packAround finds the pack that a file belongs to. The caller holds s.mu.
func (s *server) packAround(file fileID) (innermost *pack) {
	for id, p := range s.packs {
		if id.holds(file) && (innermost == nil || len(p.folder) > len(innermost.folder)) {
			innermost = p
		}
	}
	return innermost
}

// findPack looks from a folder upwards for a content pack. Many other programs have a manifest.json too.
func findPack(folder string, open documents) (string, bool) {
	for ; ; folder = filepath.Dir(folder) {
		if looksLikePack(folder, open) {
			return folder, true
		}
		if filepath.Dir(folder) == folder {
			return "", false
		}
	}
}

func looksLikePack(folder string, open documents) bool {
	entries, _ := overlay{os.DirFS(folder), folder, open}.ReadDir(".") // a folder that we cannot read holds no pack
	var manifest string
	hasContent := false
	for _, entry := range entries {
		hasContent = hasContent || strings.EqualFold(entry.Name(), "content.json")
		if strings.EqualFold(entry.Name(), "manifest.json") {
			manifest = filepath.Join(folder, entry.Name())
		}
	}
	if manifest == "" {
		return false
	}
	file, err := input.ReadText(input.Real{}, manifest)
	if doc := open[idOf(manifest)]; doc != nil {
		file, err = doc.File, nil
	}
	// Words are enough, since the manifest may be half written. The engine has the last word.
	mentions := func(word string) bool { return strings.Contains(strings.ToLower(file.Text), strings.ToLower(word)) }
	return err == nil && mentions("UniqueID") && (hasContent || mentions(contentpatcher.FrameworkID) && mentions("ContentPackFor"))
}

func (s *server) closePacks() {
	s.mu.Lock()
	packs := slices.Collect(maps.Values(s.packs))
	s.mu.Unlock()
	for _, p := range packs {
		p.close()
	}
}
