package merge

import (
	"fmt"
	"slices"
	"sort"
	"strings"

	"schedlint/contentpatcher"
	"schedlint/internal/base/budget"
	"schedlint/internal/format/record"
	"schedlint/internal/format/source"
	"schedlint/internal/model/state"
	"schedlint/internal/result"
)

// An editor applies one EditData patch to one asset, in some of the states in which it is active.
type editor struct {
	*Application
	asset *Asset
	// where narrows as the patch meets a fault that ends it.
	where state.Guard
}

func (a *Asset) edit() {
	translated := state.Never
	for _, load := range a.Loads {
		if load.Body.TargetLocale != nil {
			translated = translated.Or(load.Wins)
		}
	}
	early := sort.Search(len(a.Edits), func(i int) bool { return a.Edits[i].Body.Priority >= earlyPriority })
	a.applyEdits(a.Edits[:early], translated)
	if a.model == record.For(LocationsAsset) {
		a.addCustomLocations()
	}
	a.applyEdits(a.Edits[early:], translated)
}

// applyEdits is given the states in which a pack loads a translation of the asset.
func (a *Asset) applyEdits(edits []*Application, translated state.Guard) {
	for _, patch := range edits {
		e := editor{patch, a, patch.Guard}
		if a.Exists != state.Never {
			e.where = e.where.And(a.Exists)
		}
		if patch.Body.TargetLocale != nil && !a.world.isTranslated(a.Name) {
			e.where = e.where.And(translated)
		}
		if e.where == state.Never {
			continue
		}
		if patch.FromFile.Text.Value == "" {
			e.run(patch.Body.Data)
		} else {
			e.runFiles()
		}
	}
}

// runFiles is EditData with FromFile, as it was before Format 1.18.
func (e editor) runFiles() {
	for _, file := range e.Files() {
		own := e
		own.where = e.where.And(file.Guard)
		if file.Gap != nil {
			own.addUnknownKey(gapAt(file.Guard, file.Gap, file.Text.Span()))
			continue
		}
		data, problem := e.ReadEditFile(file.Text, e.staticScope())
		if problem != nil {
			own.skip(*problem, state.Always, "")
			continue
		}
		for template := range (&contentpatcher.Body{Data: data}).Templates() {
			own.where = own.where.And(e.asOfUpdate(e.scope.ready(template.Text, template.Parts)))
		}
		own.run(data)
	}
}

func (e editor) run(data contentpatcher.DataEdit) {
	if e.asset.model != nil && !e.asset.keepsBase(e.Application) {
		e.editRecords(data)
		return
	}
	if len(data.TargetField) > 0 {
		e.fail(record.BadTargetField, state.Always, data.TargetField[0].Text.Span(), "",
			fmt.Sprintf("TargetField leads nowhere: the entries of %s are plain text", e.Asset), `remove "TargetField"`)
		return
	}
	for _, member := range data.Entries {
		e.setText(member)
	}
	for _, member := range data.Fields {
		e.where = e.where.Without(e.setFields(member))
	}
	for _, operation := range data.TextOperations {
		e.operate(operation)
	}
	for _, move := range data.Moves[:min(1, len(data.Moves))] {
		e.notAList(move)
	}
}

func (e editor) notAList(move contentpatcher.Move) {
	e.fail(record.NotAList, state.Always, move.Span, "",
		fmt.Sprintf("MoveEntries works only on lists, and %s has no order", e.Asset), `remove "MoveEntries"`)
}

// fail records a skipped item. Nothing is known to fail in an asset that none of the given mods loads.
func (e editor) fail(kind string, fault state.Guard, at source.Span, key, message, suggestion string) {
	e.skip(contentpatcher.Problem{Kind: contentpatcher.ProblemKind(kind), Span: at, Message: message, Suggestion: suggestion}, fault, key)
}

func (e editor) skip(problem contentpatcher.Problem, fault state.Guard, key string) {
	e.refuse(problem, fault.And(e.where).And(e.asset.Exists), key)
}

// each runs an edit once for every combination of the templates' forms. A form with a gap could name any key.
func (e editor) each(templates []contentpatcher.Template, do func(own editor, texts []source.Text)) {
	pieces := make([][]Expansion, len(templates))
	for i, template := range templates {
		pieces[i] = e.within(e.scope.expand(template))
	}
	budget := MaxVariants
	var visit func(guard state.Guard, texts []source.Text)
	visit = func(guard state.Guard, texts []source.Text) {
		own := editor{e.Application, e.asset, guard}
		if len(texts) == len(pieces) {
			budget--
			do(own, texts)
			return
		}
		for _, form := range pieces[len(texts)] {
			switch own.where = guard.And(form.Guard); {
			case !own.where.Possible():
			case budget <= 0:
				own.where = guard
				own.addUnknownKey(pastLimit(guard, form.Text))
				return
			case form.Gap != nil:
				own.addUnknownKey(form)
			default:
				visit(own.where, append(slices.Clip(texts), form.Text))
			}
		}
	}
	visit(e.where, nil)
}

// within cuts expansions down to the states that the editor works on.
func (e editor) within(expansions []Expansion) []Expansion {
	var kept []Expansion
	for _, form := range expansions {
		if form.Guard = e.where.And(e.asOfUpdate(form.Guard)); form.Guard.Possible() {
			kept = append(kept, form)
		}
	}
	return kept
}

func (e editor) addUnknownKey(key Expansion) {
	e.asset.UnknownNames = append(e.asset.UnknownNames, UnknownName{e.Patch, e.where, key, key.Text.Span()})
}

func (e editor) newWrite(key source.Span, value source.Text) *Write {
	return &Write{By: e.Application, Action: result.Edit, Key: key, Value: value, Guard: e.where}
}

func (e editor) memberWrite(member contentpatcher.Member) *Write {
	write := e.newWrite(member.Key.Text.Span(), writtenValue(member.Value))
	for _, lost := range member.Shadowed {
		write.Shadowed = append(write.Shadowed, Shadowed{lost.Key.Text, writtenValue(lost.Value)})
	}
	return write
}

func writtenValue(v contentpatcher.Value) source.Text {
	if v.Kind == source.Object || v.Kind == source.Array {
		return source.StandingFor(v.Raw, v.Span)
	}
	return v.Text.Text
}

func (e editor) remove(key string, member contentpatcher.Member) {
	write := e.memberWrite(member)
	write.Action, write.Value = result.Delete, source.Text{}
	e.asset.entry(key).replace(write, nil)
}

// existing finds an entry that an edit needs, and records the states in which it is absent.
func (e editor) existing(kind, purpose string, key source.Text) *Entry {
	entry := e.asset.Entry(key.Value)
	absent := e.asset.Has(key.Value).Not()
	for _, unknown := range e.asset.UnknownNames {
		if unknown.Name.Fits(key.Value) {
			absent = absent.Without(unknown.Guard)
		}
	}
	if e.where.Overlaps(absent) {
		e.asset.world.Budget.Spend(len(e.asset.Entries), budget.Name, key.Span())
		others := slices.DeleteFunc(e.asset.Keys(), func(other string) bool { return other == key.Value })
		e.fail(kind, absent, key.Span(), key.Value,
			fmt.Sprintf("%s changes %q, but %s has no such entry at that point", purpose, key.Value, e.asset.Name),
			didYouMean(key.Value, others, `add the entry with "Entries" first`))
	}
	return entry
}

// canAffect reports whether the patch can change anything that schedules depend on.
// Most edits of the structured assets are about fish or outfits, and their conditions would only add variables.
func (p *Patch) canAffect(asset string) bool {
	model, data := record.For(asset), p.Body.Data
	if model == nil || p.Pack.world.keepsAll() || p.Action != contentpatcher.EditData {
		return true
	}
	irrelevant := func(member contentpatcher.Template) bool {
		return member.Parts == nil && model.Has(member.Text.Value) && !model.Matters(member.Text.Value)
	}
	if len(data.TargetField) > 1 {
		return !irrelevant(data.TargetField[1])
	}
	// Only text can be operated on: a member, or in a 1.x pack a whole row.
	depth := 2 - len(data.TargetField)
	operates := slices.ContainsFunc(data.TextOperations, func(op contentpatcher.TextOperation) bool {
		return p.Pack.Format.Before(2, 0) || len(op.Target) > depth && !irrelevant(op.Target[depth])
	})
	if operates || strings.TrimSpace(p.FromFile.Text.Value) != "" {
		return true
	}
	matters := func(member contentpatcher.Member) bool { return !irrelevant(member.Key) }
	if len(data.TargetField) == 1 {
		return slices.ContainsFunc(data.Entries, matters) || slices.ContainsFunc(data.Fields, matters)
	}
	return len(data.Entries) > 0 || slices.ContainsFunc(data.Fields, func(entry contentpatcher.Member) bool {
		return slices.ContainsFunc(entry.Value.Members, matters)
	})
}
