package contentpatcher

import (
	"strings"

	"schedlint/internal/format/source"
)

// maxPatchCopies is the most patches that one file may hold, once its lists of targets and files are multiplied out.
const maxPatchCopies = 100_000

// Action is what a patch does.
type Action int

// The actions of a patch. InvalidAction is one that is absent or unknown.
const (
	InvalidAction Action = iota
	Load
	EditData
	EditMap
	EditImage
	Include
)

var actionNames = []string{"Load", "EditData", "EditMap", "EditImage", "Include"}

// String gives the action as a pack writes it.
func (a Action) String() string {
	if a < Load || a > Include {
		return "invalid"
	}
	return actionNames[a-Load]
}

// Patch is the heading of one copy of a patch: one target and one file. It is listed even if the game
// rejects it. Read gives the rest, or the reason.
type Patch struct {
	Pack   *Pack
	Action Action
	// Target and FromFile have no text where the patch lacks them.
	Target, FromFile Template
	// Span is the whole object.
	Span source.Span

	written *writtenPatch
	// target and file are as written, before old syntax is rewritten.
	target, file source.Text
}

// writtenPatch is what the copies of a patch share.
type writtenPatch struct {
	value  source.Value
	copied bool
}

// changes is the outcome of reading one file's Changes.
type changes struct {
	patches []*Patch
	// count is the number of patches as written.
	count int
	// fault makes the file unreadable, and dropped costs it only its patches.
	fault   *source.Error
	dropped *Problem
}

func (p *Pack) readChanges(root record) changes {
	list := root.value("Changes")
	for _, m := range root.members {
		if m.is("Changes") && (m.value.Kind() != source.Array || m.value.Span() != list.Span()) {
			if fault := changesShape.check(m.value, `"Changes"`); fault != nil {
				return changes{fault: fault}
			}
		}
	}
	var c changes
	if list.Kind() != source.Array {
		return c
	}
	gates := gatesAbove(p.Format)
	var newest feature
	r := record{shape: patchShape}
	for item := range list.Items() {
		if isNothing(item) {
			continue
		}
		r.reload(item)
		if fault := r.check(item, `each item of "Changes"`); fault != nil {
			return changes{fault: fault}
		}
		c.count++
		action := Load + Action(indexFold(actionNames, r.word("Action")))
		newest = newestFeature(newest, gates, action, r)
		if c.dropped == nil {
			c.patches, c.dropped = p.appendCopies(c.patches, action, r, item)
		}
	}
	if newest.name != "" {
		c.patches, c.dropped = nil, p.tooNew(FileNeedsNewerFormat, newest)
		c.dropped.Message += ", so no patch in this file applies"
	}
	return c
}

func (p *Pack) appendCopies(patches []*Patch, action Action, r record, v source.Value) ([]*Patch, *Problem) {
	targets, files := splitList(r.text("Target")), splitList(r.text("FromFile"))
	if len(targets) > (maxPatchCopies-len(patches))/len(files) {
		return nil, p.problem(FileTooManyPatches, r.opening(), "with their lists of targets and files, this file's patches number more than %d", maxPatchCopies).
			suggest("shorten the lists")
	}
	written := &writtenPatch{v, len(targets)*len(files) > 1}
	fileTemplates := make([]Template, len(files))
	for i, file := range files {
		fileTemplates[i] = p.heading(file)
	}
	for _, target := range targets {
		targetTemplate := p.heading(target)
		for i, file := range files {
			patches = append(patches, &Patch{p, action, targetTemplate, fileTemplates[i], r.span, written, target, file})
		}
	}
	return patches, nil
}

// heading leaves the faults of a template for Read to report.
func (p *Pack) heading(text source.Text) Template {
	if !hasBraces(text.Value) {
		return Template{Text: text}
	}
	r := reader{pack: p}
	return r.parse(text)
}

// splitList cuts text at the commas outside tokens, and drops blanks and repeats.
// Text with no item gives one empty item.
func splitList(text source.Text) []source.Text {
	if !strings.Contains(text.Value, ",") {
		return []source.Text{text.TrimSpace()}
	}
	var items []source.Text
	seen := map[string]bool{"": true}
	for start, depth, i := 0, 0, 0; i <= len(text.Value); i++ {
		switch rest := text.Value[i:]; {
		case strings.HasPrefix(rest, "{{"):
			depth, i = depth+1, i+1
		case strings.HasPrefix(rest, "}}"):
			depth, i = max(0, depth-1), i+1
		case rest == "" || rest[0] == ',' && depth == 0:
			item := text.Slice(start, i).TrimSpace()
			if lower := strings.ToLower(item.Value); !seen[lower] {
				seen[lower], items = true, append(items, item)
			}
			start = i + 1
		}
	}
	if items == nil {
		return []source.Text{{}}
	}
	return items
}
