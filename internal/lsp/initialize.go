package lsp

import (
	"cmp"
	"slices"

	"go.lsp.dev/protocol"

	"schedlint/internal/engine"
)

// client is what the editor has said about itself.
type client struct {
	// folders are those that the author has opened.
	folders                       []string
	showsMarkdown, refreshesHints bool
}

func (s *server) initialize(params *protocol.InitializeParams) *protocol.InitializeResult {
	var c client
	folders, _ := params.WorkspaceFolders.Get()
	if root := params.RootURI; root != nil && len(folders) == 0 { //nolint:staticcheck // older editors send only this
		folders = []protocol.WorkspaceFolder{{URI: *root}}
	}
	c.folders = pathsOf(folders)
	if text := params.Capabilities.TextDocument; text != nil && text.Hover != nil {
		c.showsMarkdown = slices.Contains(text.Hover.ContentFormat, protocol.MarkupKindMarkdown)
	}
	if workspace := params.Capabilities.Workspace; workspace != nil && workspace.InlayHint != nil {
		c.refreshesHints = workspace.InlayHint.RefreshSupport != nil && *workspace.InlayHint.RefreshSupport
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	s.phase, s.client = serving, c

	const yes = protocol.Boolean(true)
	return &protocol.InitializeResult{
		ServerInfo: protocol.ServerInfo{Name: "schedlint", Version: protocol.NewOptional(cmp.Or(s.options.Tool, engine.Version))},
		Capabilities: protocol.ServerCapabilities{
			PositionEncoding:   protocol.PositionEncodingKindUTF16,
			TextDocumentSync:   &protocol.TextDocumentSyncOptions{OpenClose: new(true), Change: new(protocol.TextDocumentSyncKindIncremental)},
			CompletionProvider: &protocol.CompletionOptions{TriggerCharacters: []string{" ", `"`, "/", `\`, ":", "_"}},
			CodeActionProvider: &protocol.CodeActionOptions{CodeActionKinds: []protocol.CodeActionKind{protocol.CodeActionKindQuickFix}},
			HoverProvider:      yes, DefinitionProvider: yes, ReferencesProvider: yes, InlayHintProvider: yes,
			Workspace: &protocol.WorkspaceOptions{
				WorkspaceFolders: &protocol.WorkspaceFoldersServerCapabilities{Supported: new(true), ChangeNotifications: yes},
			},
		},
	}
}

func pathsOf(folders []protocol.WorkspaceFolder) []string {
	var paths []string
	for _, folder := range folders {
		if folder.URI.IsFile() {
			paths = append(paths, folder.URI.FsPath())
		}
	}
	return paths
}

func (s *server) didChangeFolders(params *protocol.DidChangeWorkspaceFoldersParams) {
	s.mu.Lock()
	defer s.mu.Unlock()
	removed := pathsOf(params.Event.Removed)
	kept := slices.DeleteFunc(slices.Clone(s.client.folders), func(folder string) bool { return slices.Contains(removed, folder) })
	s.client.folders = append(kept, pathsOf(params.Event.Added)...)
	for _, p := range s.packs {
		p.recheck(onDisk)
	}
}

// folderAround is the outermost of the opened folders that holds a path, or else the path itself.
func (c client) folderAround(path string) string {
	for _, folder := range c.folders {
		if idOf(folder).holds(idOf(path)) {
			path = folder
		}
	}
	return path
}
