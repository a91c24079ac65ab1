package contentpatcher

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"schedlint/internal/format/source"
)

// Scope is what a patch inherits from the Include patches above it.
type Scope struct {
	// Locals are the names of their local tokens.
	Locals []string
	// KeysOnly leaves the texts of Entries and Fields unread, and so their faults unseen. Event scripts are most of a large pack.
	KeysOnly bool
}

// Read gives the rest of a patch, or the first reason for which it applies in no game.
// It is safe for concurrent use, and keeps nothing.
func (p *Patch) Read(scope Scope) (*Body, *Problem) {
	fields := readRecord(p.written.value, patchShape)
	r, body := p.readCommon(fields, scope)
	switch p.Action {
	case Load, Include:
		p.requireFile(r, fields)
	case EditData:
		body.Data = p.readData(r, fields)
	case EditMap:
		body.Map = r.mapEdit(fields)
	case EditImage:
		p.requireFile(r, fields)
		r.keyword(fields, "PatchMode", []string{"Replace", "Overlay", "Mask"}, PatchInvalidField)
		r.area(fields, "FromArea")
		r.area(fields, "ToArea")
	}
	if problem := cmp.Or(r.rejection, r.neverReady); problem != nil {
		return nil, problem
	}
	return body, nil
}

// readCommon reads the fields that every action has, and leaves the reader ready for the others.
func (p *Patch) readCommon(fields record, scope Scope) (*reader, *Body) {
	r := &reader{pack: p.Pack, locals: scope.Locals, keysOnly: scope.KeysOnly, hasTarget: p.target.Value != "", hasFile: p.file.Value != ""}
	if _, given := r.keyword(fields, "Action", actionNames, PatchInvalidAction); !given {
		r.reject(fields.lacks(p.Pack.Mod, PatchInvalidAction, "the patch", "Action", `"EditData" or another action`))
	}
	switch {
	case p.Action == Include && r.hasTarget:
		r.reject(p.Pack.problem(PatchInvalidField, fields.keySpan("Target"), "an Include patch cannot have a Target").
			suggest("remove it: each included patch has its own"))
	case p.Action != Include && !r.hasTarget:
		r.reject(fields.lacks(p.Pack.Mod, PatchInvalidField, "the patch", "Target", `"Characters/schedules/Name" or another asset`))
	}
	locals := fields.pairs("LocalTokens")
	if !r.withinLimit(locals, "LocalTokens") {
		locals = nil
	}
	for _, local := range locals {
		r.ownLocals = append(r.ownLocals, strings.TrimSpace(local.key.Value))
	}
	body := &Body{}
	allLocals := slices.Concat(scope.Locals, r.ownLocals)
	r.locals = allLocals
	body.When = r.conditions(fields.pairs("When"))

	r.locals = scope.Locals
	p.checkHeading(r)
	body.Locals = r.localTokens(locals)

	r.locals = allLocals
	r.readEnabled(fields, body)
	r.readUpdate(fields, body)
	if p.Action != Include {
		r.readPriority(fields, p.Action, body)
	}
	// The game forgets TargetLocale when it copies a patch.
	if locale := fields.value("TargetLocale"); isScalar(locale) && !p.written.copied {
		body.TargetLocale = new(r.template(locale.Text()))
	}
	return r, body
}

func (p *Patch) checkHeading(r *reader) {
	target, file := r.template(p.target), r.template(p.file)
	circular := func(at source.Span, message string) {
		r.reject(p.Pack.problem(PatchInvalidField, at, "%s", message).suggest("write one of them out"))
	}
	if at, found := target.findToken(targetTokens); found {
		circular(at, "Target cannot be made from the patch's own target")
	}
	if at, found := file.findToken(fileTokens); found {
		circular(at, "FromFile cannot be made from the patch's own FromFile")
	}
	if at, found := target.findToken(fileTokens); found {
		if _, both := file.findToken(targetTokens); both {
			circular(at, "Target and FromFile cannot each be made from the other")
		}
	}
	if file.Parts == nil && leavesFolder(p.file.Value) {
		r.reject(p.Pack.problem(PatchInvalidField, p.file.Span(), "the path %q leaves the pack's folder", p.file.Value).
			suggest(`start it at the folder of content.json, with no ".." and no leading slash`))
	}
}

func (p *Patch) requireFile(r *reader, fields record) {
	if !r.hasFile {
		r.reject(fields.lacks(p.Pack.Mod, PatchInvalidField, "the "+p.Action.String()+" patch", "FromFile", `"assets/file.json" or another path`))
	}
}

func (r *reader) localTokens(pairs []pair) []LocalToken {
	var locals []LocalToken
	for i, p := range pairs {
		name := r.ownLocals[i]
		if containsFold(targetTokens, name) || containsFold(fileTokens, name) {
			r.reject(r.pack.problem(PatchInvalidField, p.key.Span(), "a local token cannot be called %q", name).suggest("rename it"))
		}
		earlier := r.rejection
		locals = append(locals, LocalToken{name, r.template(textOf(p.value))})
		// The game accepts a value that uses a sibling, and then never finds it.
		if earlier == nil && r.rejection != nil && containsFold(r.ownLocals, r.rejection.Span.Content()) {
			r.stall(r.rejection)
			r.rejection = nil
		}
	}
	return locals
}

// keyword gives the index of a field's value among names, or 0 if it is blank or unknown.
func (r *reader) keyword(fields record, name string, names []string, kind ProblemKind) (index int, given bool) {
	word := fields.text(name).TrimSpace()
	if word.Value == "" {
		return 0, false
	}
	return r.oneOf(word, name, names, kind), true
}

func (r *reader) oneOf(word source.Text, field string, names []string, kind ProblemKind) int {
	index := indexFold(names, word.Value)
	if index < 0 {
		r.reject(r.mayBeNew(r.pack.problem(kind, word.Span(), "%s cannot be %q", field, word.Value).
			suggest("use one of %s", listOf(names)).suggestNearest(word.Value, names)))
	}
	return max(0, index)
}

func (r *reader) readEnabled(fields record, body *Body) {
	text := fields.text("Enabled").TrimSpace()
	enabled, plain := parseBool(text.Value)
	if text.Value == "" || enabled {
		return
	}
	format := r.pack.Format
	if plain && format.Before(1, 25) {
		body.Disabled = true
		return
	}
	if format.Before(1, 21) {
		if t := r.template(text); len(t.Parts) == 1 && t.Parts[0].Token != nil {
			body.When = append(body.When, Condition{t.Text, t.Parts[0].Token, Template{Text: source.StandingFor("true", text.Span())}})
			return
		}
	}
	r.reject(r.pack.problem(PatchInvalidField, text.Span(), "Enabled cannot be %q in Format %s", text.Value, format).
		suggest("remove Enabled, and switch the patch on and off with When"))
}

func (r *reader) readUpdate(fields record, body *Body) {
	const onLocationChange, onTimeChange = 1, 2
	text := fields.text("Update")
	body.UpdateSpan = text.Span()
	for _, rate := range splitList(text) {
		if rate.Value == "" {
			continue
		}
		switch r.oneOf(rate, "Update", []string{"OnDayStart", "OnLocationChange", "OnTimeChange"}, PatchInvalidField) {
		case onLocationChange:
			body.OnLocationChange = true
		case onTimeChange:
			body.OnTimeChange = true
		}
	}
}

func (r *reader) readPriority(fields record, action Action, body *Body) {
	names, values := []string{"Early", "Default", "Late"}, []int32{-1000, 0, 1000}
	if action == Load {
		names, values = []string{"Low", "Medium", "High", "Exclusive"}, append(values, Exclusive)
		body.Priority = Exclusive
	}
	text := fields.text("Priority").TrimSpace()
	if text.Value == "" {
		return
	}
	body.PrioritySpan = text.Span()
	// A bare number passes only as the value of a name.
	if number, err := strconv.ParseInt(text.Value, 10, 32); err == nil && slices.Contains(values, int32(number)) {
		body.Priority = int32(number)
		return
	}
	name, offset := text, int64(0)
	if sign := strings.IndexAny(text.Value, "+-"); sign > 0 {
		var err error
		name = text.Slice(0, sign).TrimSpace()
		if offset, err = strconv.ParseInt(text.Value[sign:sign+1]+strings.TrimSpace(text.Value[sign+1:]), 10, 32); err != nil {
			r.reject(r.pack.problem(PatchInvalidPriority, text.SpanOf(sign, len(text.Value)), "Priority cannot be %q", text.Value).
				suggest(`add or subtract one whole number, like "%s + 10"`, names[1]))
		}
	}
	// The sum wraps round, as in the game.
	body.Priority = values[r.oneOf(name, "on a patch with the "+action.String()+" action, Priority", names, PatchInvalidPriority)] + int32(offset)
}
