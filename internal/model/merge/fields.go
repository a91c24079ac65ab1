package merge

import (
	"slices"
	"strconv"
	"strings"

	"schedlint/contentpatcher"
	"schedlint/internal/base/budget"
	"schedlint/internal/format/source"
	"schedlint/internal/model/state"
)

// A Field is one text that a patch writes inside an entry of a structured asset. The merge keeps only the members
// that schedules depend on, and not where each is written, so rules that need either read the fields.
type Field struct {
	By *Application
	// Entry is the entry's key, with its tokens filled in. Key is where the patch names it.
	Entry string
	Key   source.Span
	// Path leads from the entry to the text, in lower case. An item of a list is named by its Id, or else by its number.
	Path  []string
	Value contentpatcher.Template
	// Guard holds where the patch writes the field of this entry.
	Guard state.Guard
}

// Is reports whether the field's path starts and ends with these lower-case names.
func (f Field) Is(first, last string) bool {
	return f.Path[0] == first && f.Path[len(f.Path)-1] == last
}

// Fields lists the texts that the patch writes into the entries of an asset and that pass a test.
// The patch's conditions are worked out only if one does. A patch that the game rejects has none.
func (p *Patch) Fields(asset string, wanted func(Field) bool) []Field {
	if p.Action != contentpatcher.EditData || !p.load(asset) {
		return nil
	}
	var fields []Field
	var by *Application
	var visit func(path []contentpatcher.Template, value contentpatcher.Value)
	visit = func(path []contentpatcher.Template, value contentpatcher.Value) {
		p.Pack.world.Budget.Spend(len(path), 4*budget.Step, p.Span)
		for _, member := range value.Members {
			visit(append(path, member.Key), member.Value)
		}
		for i, item := range value.Items {
			visit(append(path, itemName(item, i)), item)
		}
		if value.Kind != source.String || len(path) < 2 {
			return
		}
		field := Field{Value: value.Text}
		for _, step := range path[1:] {
			field.Path = append(field.Path, strings.ToLower(step.Text.Value))
		}
		if !wanted(field) {
			return
		}
		if by == nil {
			by = p.appliedTo(asset)
		}
		if by.Guard == state.Never {
			return
		}
		for _, key := range by.Expand(path[0]) {
			field.By, field.Entry, field.Key, field.Guard = by, key.Text.Value, path[0].Text.Span(), key.Guard
			fields = append(fields, field)
		}
	}
	data := p.Body.Data
	for _, member := range slices.Concat(data.Entries, data.Fields) {
		visit(append(slices.Clone(data.TargetField), member.Key), member.Value)
	}
	return fields
}

func itemName(item contentpatcher.Value, index int) contentpatcher.Template {
	for _, member := range item.Members {
		if strings.EqualFold(member.Key.Text.Value, "Id") {
			return member.Value.Text
		}
	}
	return contentpatcher.Template{Text: source.Plain(strconv.Itoa(index))}
}

// appliedTo gives the merge's own Application of the patch if it has one, since writes refer to that.
func (p *Patch) appliedTo(asset string) *Application {
	target := p.Pack.world.targets[strings.ToLower(asset)]
	p.Pack.world.Budget.Spend(len(target.patches), 2*budget.Step, p.Span)
	if i := slices.IndexFunc(target.applied, func(a *Application) bool { return a.Patch == p }); i >= 0 {
		return target.applied[i]
	}
	own := target.patches[slices.IndexFunc(target.patches, func(t targetPatch) bool { return t.patch == p })]
	return p.apply(own.target, own.guard)
}

// Before reports whether the game applies the patch before another one to the same asset.
func (a *Application) Before(other *Application) bool {
	if a.Body.Priority != other.Body.Priority {
		return a.Body.Priority < other.Body.Priority
	}
	return a.Position < other.Position
}
