package lsp

import (
	"maps"
	"slices"
	"strings"

	"go.lsp.dev/protocol"

	"schedlint/internal/report"
	"schedlint/internal/result/diag"
)

var severities = map[diag.Severity]protocol.DiagnosticSeverity{
	diag.Error: protocol.DiagnosticSeverityError, diag.Warning: protocol.DiagnosticSeverityWarning, diag.Note: protocol.DiagnosticSeverityInformation,
}

var sourceName = protocol.NewOptional("schedlint")

func (open documents) diagnostic(f diag.Finding) protocol.Diagnostic {
	lines := []string{report.Printable(f.Message)}
	for _, part := range [][2]string{{"effect", f.Effect}, {"when", f.When}, {"help", f.Suggestion}} {
		if part[1] != "" {
			lines = append(lines, part[0]+": "+report.Printable(part[1]))
		}
	}
	d := protocol.Diagnostic{
		Range: open.locate(f.Span).Range, Severity: severities[f.Severity], Code: protocol.String(f.Rule), Source: sourceName,
		Message: protocol.String(strings.Join(lines, "\n")),
	}
	for _, related := range f.Related {
		if !related.Span.IsZero() {
			d.RelatedInformation = append(d.RelatedInformation,
				protocol.DiagnosticRelatedInformation{Location: open.locate(related.Span), Message: report.Printable(related.Message)})
		}
	}
	return d
}

// publish replaces all that the editor shows for the pack. A check that failed must not look like a clean one,
// so its failure stands in each open file.
func (p *pack) publish(open documents, findings []diag.Finding, failure error) {
	p.mu.Lock()
	p.findings = findings
	p.mu.Unlock()

	files, lists := map[fileID]*document{}, map[fileID][]protocol.Diagnostic{}
	for _, f := range findings {
		id := idOf(f.Span.Path())
		files[id], lists[id] = open.showing(f.Span.File), append(lists[id], open.diagnostic(f))
	}
	for id, doc := range open {
		if !idOf(p.folder).holds(id) {
			continue
		}
		if files[id] = doc; failure != nil {
			lists[id] = []protocol.Diagnostic{{
				Range: doc.between(0, doc.Line(1).End), Severity: protocol.DiagnosticSeverityError, Source: sourceName,
				Message: protocol.String("this pack was not checked: " + failure.Error()),
			}}
		}
	}
	for id, doc := range p.published {
		if files[id] == nil {
			p.server.notify(protocol.MethodTextDocumentPublishDiagnostics, &protocol.PublishDiagnosticsParams{URI: doc.uri, Diagnostics: []protocol.Diagnostic{}})
		}
	}
	for _, id := range slices.Sorted(maps.Keys(files)) {
		p.server.notify(protocol.MethodTextDocumentPublishDiagnostics,
			&protocol.PublishDiagnosticsParams{URI: files[id].uri, Version: files[id].version, Diagnostics: append([]protocol.Diagnostic{}, lists[id]...)})
	}
	p.published = files
}
