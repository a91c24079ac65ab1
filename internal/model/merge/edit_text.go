package merge

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
	"sync"

	"schedlint/contentpatcher"
	"schedlint/internal/format/record"
	"schedlint/internal/format/source"
	"schedlint/internal/model/state"
)

// setText applies one item of Entries to a dictionary of text.
func (e editor) setText(member contentpatcher.Member) {
	e.each([]contentpatcher.Template{member.Key}, func(e editor, keys []source.Text) {
		key := keys[0].Value
		switch {
		case member.Value.Kind == source.Object || member.Value.Kind == source.Array:
			e.fail(record.WrongValueType, state.Always, member.Value.Span, key,
				fmt.Sprintf("the value of %q in %s must be text, not a list or an object", key, e.Asset), "write it as one string, in quotes")
		case e.asset.model != nil:
			e.setRow(key, member)
		case member.Value.Kind == source.Null:
			e.remove(key, member)
		default:
			e.asset.entry(key).replace(e.memberWrite(member), e.textVariants(member.Value.Text))
		}
	})
}

func (e editor) textVariants(t contentpatcher.Template) []Variant {
	_, script := InFolder(e.asset.Name, SchedulesFolder)
	expand := e.scope.expand
	switch {
	case script:
		expand = e.scope.expandScript
	case t.Parts != nil && !e.asset.world.keepsAll() && !strings.EqualFold(e.asset.Name, AnimationsAsset):
		return []Variant{{
			Expansion: Expansion{Guard: e.where, Text: t.Text},
			deferred:  sync.OnceValue(func() []Expansion { return e.within(e.scope.expand(t)) }),
		}}
	}
	var variants []Variant
	for _, form := range e.within(expand(t)) {
		variants = append(variants, Variant{Expansion: form})
	}
	return variants
}

// A textEdit changes part of a text.
type textEdit struct {
	value contentpatcher.Template
	// wholeParts says that the value goes in between slashes.
	wholeParts bool
	// change returns false to leave the text alone.
	change func(old Expansion, value source.Text) (source.Text, bool)
}

// changeText updates an entry with each form of the edit's value.
func (e editor) changeText(entry *Entry, write *Write, edit textEdit, created []Variant) {
	forms, change := e.within(e.scope.expand(edit.value)), edit.change
	entry.update(write, func(old Variant) ([]Variant, bool) {
		if e.asset.model != nil {
			return e.changeRow(old, forms, change)
		}
		if old.Hidden != nil {
			return changeHidden(old, forms, edit.wholeParts), true
		}
		var out []Variant
		changed := false
		for _, text := range old.Texts() {
			for _, form := range forms {
				next := Variant{Expansion: text}
				if next.Guard = text.Guard.And(form.Guard); !next.Guard.Possible() {
					continue
				}
				if result, ok := change(next.Expansion, form.Text); ok {
					if next.Text, changed = result, true; form.Gap != nil {
						next.Gap = form.Gap
					}
				}
				if len(next.Text.Value) > MaxTextLength {
					next.Expansion = pastLimit(next.Guard, form.Text)
				}
				out = append(out, next)
			}
		}
		return out, changed
	}, created)
}

// changeHidden keeps what a pack adds to a base text that we lack, so that at least that can be checked.
func changeHidden(old Variant, forms []Expansion, wholeParts bool) []Variant {
	var out []Variant
	for _, form := range forms {
		next := old
		next.Guard, next.Gap = old.Guard.And(form.Guard), &Gap{Token: "the base game's text"}
		if wholeParts && form.Gap == nil && strings.TrimSpace(form.Text.Value) != "" {
			next.Fragments = append(slices.Clip(old.Fragments), form.Text)
		}
		if next.Guard.Possible() {
			out = append(out, next)
		}
	}
	return out
}

// setFields applies one item of Fields to a dictionary of text, and returns the states in which that ends the patch.
func (e editor) setFields(member contentpatcher.Member) (ended state.Guard) {
	e.each([]contentpatcher.Template{member.Key}, func(e editor, keys []source.Text) {
		key := keys[0].Value
		entry := e.existing(record.MissingEntry, "Fields", keys[0])
		if entry == nil {
			return
		}
		for _, field := range member.Value.Members {
			if kind := field.Value.Kind; kind == source.Object || kind == source.Array {
				e.fail(record.WrongValueType, entry.Present, field.Value.Span, key,
					fmt.Sprintf("a field of %q must be text, not a list or an object", key), "write it as one string, in quotes")
				ended = ended.Or(e.where.And(entry.Present))
				return
			}
			e.each([]contentpatcher.Template{field.Key}, func(e editor, names []source.Text) { e.setField(entry, names[0], field) })
		}
	})
	return ended
}

func (e editor) setField(entry *Entry, name source.Text, field contentpatcher.Member) {
	index, err := strconv.Atoi(strings.TrimSpace(name.Value))
	value := field.Value.Text
	if field.Value.Kind == source.Null {
		value = contentpatcher.Template{}
	}
	write := e.memberWrite(field)
	write.Field = strconv.Itoa(index)
	e.changeText(entry, write, textEdit{value, true, func(old Expansion, value source.Text) (source.Text, bool) {
		parts := old.Text.Split("/")
		if err == nil && 0 <= index && index < len(parts) {
			parts[index] = value
			return source.Join(parts, "/"), true
		}
		if old.Gap == nil {
			e.fail(record.BadFieldIndex, old.Guard, name.Span(), entry.Key,
				fmt.Sprintf("Fields changes part %q of %q, whose parts are numbered 0 to %d", name.Value, entry.Key, len(parts)-1),
				`count the parts from 0; to add one, use an "Append" text operation`)
		}
		return old.Text, false
	}}, nil)
}

// A text operation pads a value with empty fields up to the one that it names.
const maxPaddedFields = 10_000

// operate applies one text operation to a dictionary of text.
func (e editor) operate(op contentpatcher.TextOperation) {
	e.each(append([]contentpatcher.Template{op.Search}, op.Target...), func(e editor, texts []source.Text) {
		search, target := texts[0].Value, texts[1:]
		switch {
		case len(target) == 2 && strings.EqualFold(target[0].Value, "Entries"):
			e.operateOnEntry(op, search, target[1])
		case len(target) == 3 && strings.EqualFold(target[0].Value, "Fields"):
			e.operateOnField(op, search, target[1], target[2])
		default:
			e.badOperationTarget(op)
		}
	})
}

func (e editor) badOperationTarget(op contentpatcher.TextOperation) {
	e.fail(record.BadTextOperation, state.Always, op.Span, "",
		"this text operation's Target does not lead to a text", `write ["Entries", key] or ["Fields", key, field]`)
}

func addsText(op contentpatcher.TextOperation) bool {
	return op.Operation == contentpatcher.Append || op.Operation == contentpatcher.Prepend
}

func (e editor) operateOnEntry(op contentpatcher.TextOperation, search string, key source.Text) {
	var created []Variant
	if absent := (editor{e.Application, e.asset, e.where.Without(e.asset.Has(key.Value))}); addsText(op) && e.asset.model == nil && absent.where.Possible() {
		created = absent.textVariants(op.Value)
	}
	if e.asset.Entry(key.Value) == nil && len(created) == 0 {
		return
	}
	wholeParts := op.Delimiter == "/" || op.Operation == contentpatcher.Append && strings.HasPrefix(op.Value.Text.Value, "/")
	e.changeText(e.asset.entry(key.Value), e.newWrite(key.Span(), op.Value.Text), textEdit{op.Value, wholeParts, func(old Expansion, value source.Text) (source.Text, bool) {
		return op.Apply(old.Text, value, search), true
	}}, created)
}

func (e editor) operateOnField(op contentpatcher.TextOperation, search string, key, field source.Text) {
	index, err := strconv.Atoi(strings.TrimSpace(field.Value))
	switch {
	case err != nil || index < 0:
		e.badOperationTarget(op)
		return
	case index > maxPaddedFields:
		message := fmt.Sprintf("field %d lies past schedlint's limit of %d fields", index, maxPaddedFields)
		e.skip(contentpatcher.Problem{Kind: record.BadTextOperation, Span: op.Span, Message: message, PastLimit: true}, state.Always, "")
		return
	}
	entry := e.existing(record.BadTextOperation, "a text operation", key)
	if entry == nil {
		return
	}
	e.changeText(entry, e.newWrite(key.Span(), op.Value.Text), textEdit{op.Value, false, func(old Expansion, value source.Text) (source.Text, bool) {
		parts := old.Text.Split("/")
		parts = append(parts, make([]source.Text, max(0, index+1-len(parts)))...)
		parts[index] = op.Apply(parts[index], value, search)
		return source.Join(parts, "/"), true
	}}, nil)
}
