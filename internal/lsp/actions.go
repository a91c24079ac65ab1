package lsp

import (
	"context"
	"fmt"

	"go.lsp.dev/protocol"
	"go.lsp.dev/uri"

	"schedlint/internal/report"
	"schedlint/internal/result/diag"
	"schedlint/internal/workspace/fix"
	"schedlint/internal/workspace/suppress"
)

// mostMended bounds the findings that get quick fixes at once, since each fix is tried on the whole file.
const mostMended = 20

func (q question) codeActions(ctx context.Context, params *protocol.CodeActionParams) ([]protocol.CodeAction, error) {
	actions := []protocol.CodeAction{}
	if err := q.pack.settle(ctx); err != nil {
		return nil, err
	}
	q.pack.mu.Lock()
	findings := q.pack.findings
	q.pack.mu.Unlock()

	start, end, mended := q.doc.offset(params.Range.Start), q.doc.offset(params.Range.End), 0
	for _, f := range findings {
		if f.Span.Start <= end && start <= f.Span.End && idOf(f.Span.Path()) == idOf(q.doc.Path) && f.Span.File.Text == q.doc.Text && mended < mostMended {
			actions = append(actions, q.open.quickFixes(f)...)
			mended++
		}
	}
	return actions, nil
}

func (open documents) quickFixes(f diag.Finding) []protocol.CodeAction {
	var actions []protocol.CodeAction
	offer := func(title string, isCertain bool, edits ...diag.Fix) {
		changes := map[uri.URI][]protocol.TextEdit{}
		for _, edit := range edits {
			at := open.locate(edit.Span)
			changes[at.URI] = append(changes[at.URI], protocol.TextEdit{Range: at.Range, NewText: edit.Replacement})
		}
		actions = append(actions, protocol.CodeAction{
			Title: report.Printable(title), Kind: new(protocol.CodeActionKindQuickFix), IsPreferred: &isCertain,
			Diagnostics: []protocol.Diagnostic{open.diagnostic(f)}, Edit: &protocol.WorkspaceEdit{Changes: changes},
		})
	}
	switch repairs := fix.Safe(f.Fixes()); {
	case len(repairs) > 1:
		offer(fmt.Sprintf("%s, and repair the other places of this fault", describe(repairs[0])), true, repairs...)
	case len(repairs) == 1:
		offer(describe(repairs[0]), true, repairs...)
	case f.Guess != nil && len(fix.Safe([]diag.Fix{*f.Guess})) > 0:
		offer(describe(*f.Guess), false, *f.Guess)
	}
	if comment, ok := suppress.Comment(f); ok {
		offer("Ignore "+f.Rule+" on this line", false, comment)
	}
	return actions
}

func describe(edit diag.Fix) string {
	switch old := edit.Span.Content(); {
	case old == "":
		return fmt.Sprintf("Add '%s'", edit.Replacement)
	case edit.Replacement == "":
		return fmt.Sprintf("Remove '%s'", old)
	default:
		return fmt.Sprintf("Change '%s' to '%s'", old, edit.Replacement)
	}
}
