package lsp

import (
	"context"
	"strings"

	"go.lsp.dev/protocol"

	"schedlint/internal/engine"
	"schedlint/internal/report"
)

// reportMethod is our own request. It takes an open document, and gives the report page of its pack.
const reportMethod = "schedlint/report"

func (q question) report(ctx context.Context, _ *aboutDocument) (protocol.String, error) {
	if err := q.pack.settle(ctx); err != nil {
		return "", err
	}
	q.pack.mu.Lock()
	options := q.pack.options
	q.pack.mu.Unlock()

	options.Disk, options.Calendars = editedDisk{open: q.open}, true
	job, err := engine.New(options)
	if err != nil {
		return "", err
	}
	checked, err := job.Check(ctx)
	if err != nil {
		return "", err
	}
	var page strings.Builder
	err = report.Write(&page, report.HTML, checked.Result, report.Options{})
	return protocol.String(page.String()), err
}
