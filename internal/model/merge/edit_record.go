package merge

import (
	"fmt"
	"slices"
	"strings"

	"schedlint/contentpatcher"
	"schedlint/internal/base/budget"
	"schedlint/internal/format/record"
	"schedlint/internal/format/source"
	"schedlint/internal/model/state"
)

// trim drops the members that no schedule depends on, so that edits to them make no variants.
// A single state keeps them, for the merged files.
func (a *Asset) trim(entry string) string {
	if a.world.keepsAll() {
		return entry
	}
	return a.model.Project(entry)
}

func (e editor) editRecords(data contentpatcher.DataEdit) {
	if len(data.TargetField) > 0 {
		e.each(data.TargetField, func(e editor, path []source.Text) { e.editInside(data, path[0], itemValues(path[1:])) })
		return
	}
	for _, member := range data.Entries {
		e.each([]contentpatcher.Template{member.Key}, func(e editor, keys []source.Text) { e.setRecord(keys[0].Value, member) })
	}
	for _, member := range data.Fields {
		e.each([]contentpatcher.Template{member.Key}, func(e editor, keys []source.Text) {
			if entry := e.existing(record.MissingEntry, "Fields", keys[0]); entry != nil {
				e.setMembers(entry, nil, member.Value.Members, e.asset.model.SetField)
			}
		})
	}
	for _, op := range data.TextOperations {
		e.each(append([]contentpatcher.Template{op.Search}, op.Target...), func(e editor, texts []source.Text) {
			if len(texts) != 4 || !strings.EqualFold(texts[1].Value, "Fields") {
				e.badOperationTarget(op)
			} else if entry := e.existing(record.BadTextOperation, "a text operation", texts[2]); entry != nil {
				e.operateInside(entry, op, texts[0].Value, []string{texts[3].Value})
			}
		})
	}
	for _, move := range data.Moves[:min(1, len(data.Moves))] {
		e.notAList(move)
	}
}

func (e editor) setRecord(key string, member contentpatcher.Member) {
	if member.Value.Kind == source.Null {
		e.remove(key, member)
		return
	}
	value := member.Value
	if !e.asset.world.keepsAll() {
		value = withoutTokens(value, func(name string) bool { return !e.asset.model.Matters(name) })
	}
	write := e.memberWrite(member)
	write.Guard = state.Never
	var variants []Variant
	for _, form := range e.within(e.scope.expandJSON(value)) {
		converted, failure := e.asset.model.Convert(form.Text.Value)
		if failure != nil && form.Gap != nil {
			known := withoutTokens(value, func(string) bool { return true })
			converted, failure = e.asset.model.Convert(e.scope.expandJSON(known)[0].Text.Value)
		}
		if failure != nil {
			e.fail(failure.Kind, form.Guard, member.Key.Text.Span(), key, fmt.Sprintf("the entry %q of %s is skipped: %s", key, e.asset.Name, failure.Message), "")
			continue
		}
		form.Text = source.StandingFor(e.asset.trim(converted), member.Value.Span)
		variants, write.Guard = append(variants, Variant{Expansion: form}), write.Guard.Or(form.Guard)
	}
	if len(variants) > 0 {
		e.asset.entry(key).replace(write, variants)
	}
}

// editInside applies a patch whose TargetField leads into one entry.
func (e editor) editInside(data contentpatcher.DataEdit, key source.Text, path []string) {
	entry := e.existing(record.BadTargetField, "TargetField", key)
	if entry == nil {
		return
	}
	model := e.asset.model
	at := data.TargetField[len(data.TargetField)-1].Text
	if len(path) > 0 {
		failed := e.changeRecord(entry, e.newWrite(at.Span(), at), path, func(old string) (string, *record.Failure) { return model.Reach(old, path) })
		e.where = e.where.Without(failed)
	}
	e.setMembers(entry, path, data.Entries, model.SetEntry)
	for _, member := range data.Fields {
		e.each([]contentpatcher.Template{member.Key}, func(e editor, keys []source.Text) {
			e.setMembers(entry, append(slices.Clip(path), keys[0].Value), member.Value.Members, model.SetField)
		})
	}
	for _, op := range data.TextOperations {
		e.each(append([]contentpatcher.Template{op.Search}, op.Target...), func(e editor, texts []source.Text) {
			if len(texts) < 3 {
				e.badOperationTarget(op)
			} else {
				e.operateInside(entry, op, texts[0].Value, slices.Concat(path, itemValues(texts[2:])))
			}
		})
	}
	for _, move := range data.Moves {
		e.each([]contentpatcher.Template{move.ID, move.Before, move.After}, func(e editor, ids []source.Text) {
			to := record.Position{Before: ids[1].Value, After: ids[2].Value, Top: move.ToTop, Bottom: move.ToBottom}
			e.changeRecord(entry, e.newWrite(move.Span, ids[0]), path, func(old string) (string, *record.Failure) {
				return model.Move(old, path, ids[0].Value, to)
			})
		})
	}
}

type setter func(entry string, path []string, key, raw string) (string, *record.Failure)

func (e editor) setMembers(entry *Entry, path []string, members []contentpatcher.Member, set setter) {
	for _, member := range members {
		e.each([]contentpatcher.Template{member.Key}, func(e editor, keys []source.Text) {
			full := append(slices.Clip(path), keys[0].Value)
			if e.isIrrelevant(full) && !e.asset.world.keepsAll() {
				return
			}
			for _, form := range e.within(e.scope.expandJSON(member.Value)) {
				own := editor{e.Application, e.asset, form.Guard}
				if form.Gap != nil {
					entry.update(own.memberWrite(member), func(old Variant) ([]Variant, bool) {
						old.Gap = form.Gap
						return []Variant{old}, true
					}, nil)
					continue
				}
				own.changeRecord(entry, own.memberWrite(member), full, func(old string) (string, *record.Failure) {
					return set(old, path, keys[0].Value, form.Text.Value)
				})
			}
		})
	}
}

// operateInside applies a text operation to the string that a path leads to.
func (e editor) operateInside(entry *Entry, op contentpatcher.TextOperation, search string, path []string) {
	e.each([]contentpatcher.Template{op.Value}, func(e editor, values []source.Text) {
		e.changeRecord(entry, e.newWrite(op.Span, op.Value.Text), path, func(old string) (string, *record.Failure) {
			return e.asset.model.EditText(old, path[:len(path)-1], path[len(path)-1], func(text string, exists bool) (string, bool) {
				return op.Apply(source.Plain(text), values[0], search).Value, exists || addsText(op)
			})
		})
	})
}

// isIrrelevant reports whether a path leads into a member that no schedule depends on.
func (e editor) isIrrelevant(path []string) bool {
	return len(path) > 0 && e.asset.model.Has(path[0]) && !e.asset.model.Matters(path[0])
}

// changeRecord applies one edit at a path to each variant, and returns the states in which it fails.
func (e editor) changeRecord(entry *Entry, write *Write, path []string, change func(old string) (string, *record.Failure)) (failed state.Guard) {
	entry.update(write, func(old Variant) ([]Variant, bool) {
		if e.isIrrelevant(path) && (old.Hidden != nil || !e.asset.world.keepsAll()) {
			return nil, false
		}
		write.spend(len(old.Text.Value), budget.ParsedByte/3)
		next, failure := change(old.Text.Value)
		if failure != nil && old.Gap == nil {
			message := fmt.Sprintf("an edit to %q in %s is skipped: %s", entry.Key, e.asset.Name, failure.Message)
			e.skip(contentpatcher.Problem{Kind: contentpatcher.ProblemKind(failure.Kind), Span: write.Key, Message: message, PastLimit: failure.PastLimit}, old.Guard, entry.Key)
			failed = failed.Or(old.Guard)
		}
		if failure != nil || next == old.Text.Value {
			return nil, false
		}
		old.Text = source.StandingFor(next, write.Key)
		return []Variant{old}, true
	}, nil)
	return failed
}

// withoutTokens leaves out the chosen members of an object if they hold tokens.
func withoutTokens(v contentpatcher.Value, chosen func(name string) bool) contentpatcher.Value {
	v.Members = slices.DeleteFunc(slices.Clone(v.Members), func(member contentpatcher.Member) bool {
		return chosen(member.Key.Text.Value) && (member.Key.Parts != nil || strings.Contains(member.Value.Raw, "{{"))
	})
	return v
}

// expandJSON fills in the tokens of a JSON value, at any depth.
func (s *scope) expandJSON(v contentpatcher.Value) []Expansion {
	var pieces [][]Expansion
	var fixed strings.Builder
	flush := func() {
		pieces = append(pieces, []Expansion{{Guard: state.Always, Text: source.Plain(fixed.String())}})
		fixed.Reset()
	}
	quote := func(t contentpatcher.Template) {
		forms := s.expand(t)
		for i := range forms {
			forms[i].Text = source.Plain(quoteJSON(forms[i].String()))
		}
		flush()
		pieces = append(pieces, forms)
	}
	var visit func(v contentpatcher.Value)
	visit = func(v contentpatcher.Value) {
		switch {
		case v.Kind == source.Null:
			fixed.WriteString("null")
		case !strings.Contains(v.Raw, "{{") || v.Kind == source.String && v.Text.Parts == nil:
			fixed.WriteString(v.Raw)
		case v.Kind == source.String:
			quote(v.Text)
		case v.Kind == source.Array:
			fixed.WriteByte('[')
			for i, item := range v.Items {
				fixed.WriteString(","[:min(i, 1)])
				visit(item)
			}
			fixed.WriteByte(']')
		default:
			fixed.WriteByte('{')
			for i, member := range v.Members {
				fixed.WriteString(","[:min(i, 1)])
				quote(member.Key)
				fixed.WriteByte(':')
				visit(member.Value)
			}
			fixed.WriteByte('}')
		}
	}
	visit(v)
	flush()
	if forms, ok := s.product(pieces, MaxVariants, v.Span); ok {
		return forms
	}
	return []Expansion{pastLimit(allReady(pieces), source.StandingFor(v.Raw, v.Span))}
}
