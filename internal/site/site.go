// Package site answers the website's requests: it runs the engine on a visitor's files, and writes the pages.
package site

import (
	"cmp"
	"context"
	"slices"
	"strings"

	"schedlint/internal/base/causes"
	"schedlint/internal/engine"
	"schedlint/internal/report"
	"schedlint/internal/result"
	"schedlint/internal/workspace/input"
)

// Request is one check; web/messages.js describes it too.
type Request struct {
	Files []File `json:"files"`
	// Mine is reported on, and Other is only merged with. Old, if given, is an older version of Mine to compare with.
	Mine  []string `json:"mine"`
	Other []string `json:"other"`
	Old   []string `json:"old"`
	// Installed says that Mine is a player's whole Mods folder.
	Installed bool `json:"installed"`
}

// Reply is the pages of a check, or why there are none.
type Reply struct {
	Errors  []string `json:"errors"`
	Notices []string `json:"notices"`
	Packs   []Pack   `json:"packs"`
	// Report is the report page, and Diff the comparison if one was asked for.
	Report, Diff string `json:"-"`
}

// Pack is a pack that the check found.
type Pack struct {
	Name string `json:"name"`
	Path string `json:"path"`
}

// Check does what `schedlint check` and `schedlint diff` do. Progress hears each step begin.
func Check(ctx context.Context, request Request, read Reader, progress func(step string)) Reply {
	reply := Reply{Errors: []string{}, Notices: []string{}, Packs: []Pack{}}
	// A file that cannot be read is the browser's doing, and must not pass for a fault of the mod.
	var unreadable error
	files := newTree(request.Files, slices.Concat(request.Mine, request.Other, request.Old), func(index int, offset, length int64) ([]byte, error) {
		data, err := read(index, offset, length)
		unreadable = cmp.Or(unreadable, err)
		return data, err
	})
	err := reply.fill(ctx, request, input.InFS(files), progress)
	if err = cmp.Or(unreadable, err); err != nil {
		return Failure(err, reply.Notices...)
	}
	return reply
}

// Failure is the reply to a check that gave no page. Each cause is a message of its own.
func Failure(err error, notices ...string) Reply {
	messages := report.Each(causes.Of(err), func(cause error) string { return report.Printable(cause.Error()) })
	return Reply{Errors: messages, Notices: append([]string{}, notices...), Packs: []Pack{}}
}

func (r *Reply) fill(ctx context.Context, request Request, disk input.Disk, progress func(string)) error {
	options := engine.Options{Disk: disk, Paths: request.Mine, With: request.Other, Calendars: true, Notify: r.notify, Progress: progress}
	if request.Installed {
		options.Installed = &request.Installed
	}
	job, err := engine.New(options)
	if err != nil {
		return err
	}
	checked, err := job.Check(ctx)
	if err != nil {
		return err
	}
	r.Packs = report.Each(checked.Packs, func(pack result.Pack) Pack { return Pack{cmp.Or(pack.Name, pack.Path), pack.Path} })
	for _, pin := range checked.UnusedPins {
		r.notify(engine.UnusedPinNotice(pin))
	}
	progress("Writing the report")
	if r.Report, err = page(checked); err != nil || len(request.Old) == 0 {
		return err
	}
	if checked, err = job.Diff(ctx, request.Old); err == nil {
		r.Diff, err = page(checked)
	}
	return err
}

func (r *Reply) notify(text string) {
	if text = report.Printable(text); !slices.Contains(r.Notices, text) {
		r.Notices = append(r.Notices, text)
	}
}

func page(checked *engine.Checked) (string, error) {
	var text strings.Builder
	err := report.Write(&text, report.HTML, checked.Result, report.Options{})
	return text.String(), err
}
