package lsp

import (
	"context"
	"fmt"
	"strings"

	"go.lsp.dev/protocol"

	"schedlint/internal/format/source"
	"schedlint/internal/report"
	"schedlint/internal/view/editor"
)

var completionKinds = map[editor.OptionKind]protocol.CompletionItemKind{
	editor.Keyword: protocol.CompletionItemKindKeyword, editor.Key: protocol.CompletionItemKindProperty,
	editor.Person: protocol.CompletionItemKindConstant, editor.Location: protocol.CompletionItemKindModule,
	editor.Facing: protocol.CompletionItemKindEnumMember, editor.Animation: protocol.CompletionItemKindEvent,
	editor.Line: protocol.CompletionItemKindReference,
}

func (q question) completion(ctx context.Context, params *protocol.CompletionParams) (*protocol.CompletionList, error) {
	list := &protocol.CompletionList{Items: []protocol.CompletionItem{}}
	var found editor.Completion
	err := q.ask(ctx, func(m *editor.Model, doc editor.Document) { found = m.Complete(doc, q.doc.offset(params.Position)) })
	replaces := q.doc.between(found.Replaces.Start, found.Replaces.End)
	list.IsIncomplete = found.Partial
	for i, option := range found.Options {
		item := protocol.CompletionItem{
			Label: option.Label, Kind: completionKinds[option.Kind], TextEdit: &protocol.TextEdit{Range: replaces, NewText: option.Text},
			FilterText: protocol.NewOptional(option.Text), SortText: protocol.NewOptional(fmt.Sprintf("%05d", i)),
		}
		if option.Detail != "" {
			item.Detail.Set(report.Printable(option.Detail))
		}
		list.Items = append(list.Items, item)
	}
	return list, err
}

func (q question) hover(ctx context.Context, params *protocol.HoverParams) (*protocol.Hover, error) {
	var cards []editor.Card
	offset, isNew := q.doc.offset(params.Position), false
	read := func(m *editor.Model, doc editor.Document) { cards, isNew = m.Hover(doc, offset), doc.IsNewAt(offset) }
	err := q.ask(ctx, read)
	if isNew {
		err = q.askFresh(ctx, read)
	}
	if len(cards) == 0 {
		return nil, err
	}
	return &protocol.Hover{Contents: q.client.markup(cards)}, err
}

func (c client) markup(cards []editor.Card) *protocol.MarkupContent {
	kind, escape, title, row := protocol.MarkupKindPlainText, report.Printable, "%s\n", "%s: %s\n"
	if c.showsMarkdown {
		kind, escape, title, row = protocol.MarkupKindMarkdown, report.MarkdownText, "**%s**\n\n", "- **%s:** %s\n"
	}
	var text strings.Builder
	for _, card := range cards {
		fmt.Fprintf(&text, "\n"+title, escape(card.Title))
		for _, r := range card.Rows {
			fmt.Fprintf(&text, row, escape(r.Label), escape(r.Text))
		}
	}
	return &protocol.MarkupContent{Kind: kind, Value: strings.TrimSpace(text.String())}
}

func (q question) definition(ctx context.Context, params *protocol.DefinitionParams) (protocol.LocationSlice, error) {
	return q.places(ctx, params.TextDocumentPositionParams, (*editor.Model).Definitions)
}

func (q question) references(ctx context.Context, params *protocol.ReferenceParams) (protocol.LocationSlice, error) {
	return q.places(ctx, params.TextDocumentPositionParams, func(m *editor.Model, doc editor.Document, offset int) []source.Span {
		return m.References(doc, offset, params.Context.IncludeDeclaration)
	})
}

func (q question) places(ctx context.Context, at protocol.TextDocumentPositionParams, find func(*editor.Model, editor.Document, int) []source.Span) (protocol.LocationSlice, error) {
	locations := protocol.LocationSlice{}
	var spans []source.Span
	err := q.askFresh(ctx, func(m *editor.Model, doc editor.Document) { spans = find(m, doc, q.doc.offset(at.Position)) })
	for _, span := range spans {
		doc := q.open[idOf(span.Path())]
		if doc == nil || doc.Text == span.File.Text {
			locations = append(locations, q.open.locate(span))
		} else if now, kept := (editor.Document{Text: doc.Text, Checked: span.File}).Follower()(span); kept {
			locations = append(locations, protocol.Location{URI: doc.uri, Range: doc.between(now.Start, now.End)})
		}
	}
	return locations, err
}

func (q question) inlayHints(ctx context.Context, params *protocol.InlayHintParams) ([]protocol.InlayHint, error) {
	hints := []protocol.InlayHint{}
	// A long file is done a few lines at a time, so that a hover need not wait for all of it.
	const bytesAtOnce = 4096
	for start, end := q.doc.offset(params.Range.Start), q.doc.offset(params.Range.End); start <= end; start += bytesAtOnce {
		err := q.askFresh(ctx, func(m *editor.Model, doc editor.Document) {
			for _, hint := range m.Hints(doc, editor.Range{Start: start, End: min(end, start+bytesAtOnce-1)}) {
				hints = append(hints, protocol.InlayHint{Position: q.doc.position(hint.Offset), Label: protocol.String(hint.Text), PaddingLeft: new(true)})
			}
		})
		if err != nil {
			return nil, err
		}
	}
	return hints, nil
}
