package contentpatcher

import (
	"cmp"
	"slices"
	"strings"

	"schedlint/contentpatcher/token"
	"schedlint/internal/format/source"
)

var dataFields = []string{"Entries", "Fields", "MoveEntries"}

func (p *Patch) readData(r *reader, fields record) DataEdit {
	inline := slices.ContainsFunc(dataFields, fields.has)
	switch {
	case r.hasFile && !p.Pack.Format.Before(1, 18):
		r.reject(p.Pack.problem(PatchInvalidField, fields.keySpan("FromFile"), "an EditData patch cannot have FromFile since Format 1.18.0").
			suggest(`write the entries in the patch, or use "Action": "Load" to replace the whole asset`))
	case r.hasFile && inline:
		r.reject(p.Pack.problem(PatchInvalidField, fields.keySpan("FromFile"), "an EditData patch cannot have FromFile beside Entries, Fields or MoveEntries").
			suggest("split it into two patches"))
	case !r.hasFile && !inline && !fields.has("TextOperations"):
		r.rejectIdle(fields, EditData, append(dataFields, "TextOperations"))
	}
	return r.dataEdit(fields)
}

// rejectIdle rejects an edit that has none of the fields that would give it something to do.
func (r *reader) rejectIdle(fields record, action Action, names []string) {
	problem := r.pack.problem(PatchInvalidField, fields.keySpan(names[0]), "the %s patch changes nothing", action).
		suggest("fill in one of %s, or remove the patch", listOf(names))
	for _, oddity := range fields.oddities(nil) {
		switch {
		case oddity.Kind == IgnoredValue && containsFold(names, oddity.Name.Value):
			problem.Span = oddity.Name.Span()
			problem.suggest("%s is ignored because it is not in brackets or braces", oddity.Name.Value)
		case slices.Contains(names, oddity.Meant):
			problem.Span = oddity.Name.Span()
			problem.suggest("did you mean %q?", oddity.Meant)
		case oddity.Kind == UnknownField && oddity.Meant == "" && problem.Kind != PatchUnverified:
			r.mayBeNew(problem)
		}
	}
	r.reject(problem)
}

// ReadEditFile reads the file that an EditData patch names in FromFile, which only formats before 1.18 allow.
// A file that is missing gives the kind EditMissingFile.
func (p *Patch) ReadEditFile(path source.Text, scope Scope) (DataEdit, *Problem) {
	if _, exists := p.Pack.Find(path.Value); !exists {
		return DataEdit{}, p.Pack.missingFile(EditMissingFile, source.StandingFor(path.Value, cmp.Or(path.Span(), p.Span)))
	}
	root, start, problem := p.Pack.readShaped(path.Value, patchShape, EditUnreadableFile)
	if problem != nil {
		return DataEdit{}, problem
	}
	fields := readRecord(root, patchShape)
	fields.span = cmp.Or(fields.span, start)
	fields.members = slices.DeleteFunc(fields.members, func(m recordMember) bool { return m.field != nil && !slices.Contains(dataFields, m.field.name) })
	r, _ := p.readCommon(readRecord(p.written.value, patchShape), scope)
	if !slices.ContainsFunc(dataFields, fields.has) {
		r.rejectIdle(fields, EditData, dataFields)
	}
	edit := r.dataEdit(fields)
	if problem := cmp.Or(r.rejection, r.neverReady); problem != nil {
		return DataEdit{}, problem
	}
	return edit, nil
}

func (r *reader) dataEdit(fields record) DataEdit {
	return DataEdit{
		TargetField:    r.templates(fields.items("TargetField")),
		Entries:        r.members(fields.pairs("Entries"), (*reader).freeValue),
		Fields:         r.members(fields.pairs("Fields"), (*reader).fieldValues),
		TextOperations: r.textOperations(fields),
		Moves:          r.moves(fields),
	}
}

func (r *reader) members(pairs []pair, read func(*reader, source.Value) Value) []Member {
	if len(pairs) == 0 {
		return nil
	}
	members := make([]Member, len(pairs))
	for i, p := range pairs {
		members[i] = Member{Key: r.template(p.key), Value: read(r, p.value)}
		if p.shadowed != nil {
			// The game never sees these, so their mistakes cost nothing.
			unheard := *r
			members[i].Shadowed = unheard.members(p.shadowed, read)
		}
	}
	return members
}

func (r *reader) freeValue(v source.Value) Value {
	value := Value{Kind: v.Kind(), Raw: v.Raw(), Span: v.Span()}
	switch v.Kind() {
	case source.Null, source.Hole:
		value.Kind, value.Raw = source.Null, "null"
	case source.Array:
		for item := range v.Items() {
			value.Items = append(value.Items, r.freeValue(item))
		}
	case source.Object:
		value.Members = r.members(freePairs(v), (*reader).freeValue)
	default:
		if !r.keysOnly {
			value.Text = r.template(v.FreeText())
		}
	}
	return value
}

// freePairs reads an object inside an entry: keys are case-sensitive, and a repeat takes the last position.
func freePairs(v source.Value) []pair {
	var pairs []pair
	latest := map[string]int{}
	lost := map[int]bool{}
	for key, value := range v.Members() {
		p := pair{key: key.Text(), value: value}
		if i, repeated := latest[p.key.Value]; repeated {
			p.shadowed, lost[i] = append(pairs[i].shadowed, pair{key: pairs[i].key, value: pairs[i].value}), true
		}
		latest[p.key.Value], pairs = len(pairs), append(pairs, p)
	}
	kept := pairs[:0]
	for i, p := range pairs {
		if !lost[i] {
			kept = append(kept, p)
		}
	}
	return kept
}

// textValue reads a value that the game keeps as it is spelt.
func (r *reader) textValue(v source.Value) Value {
	if !isScalar(v) {
		return r.freeValue(v)
	}
	return Value{Kind: v.Kind(), Text: r.template(v.Text()), Raw: v.Raw(), Span: v.Span()}
}

// fieldValues reads what Fields sets in one entry.
func (r *reader) fieldValues(v source.Value) Value {
	value := Value{Kind: source.Object, Raw: "{}", Span: v.Span()}
	if v.Kind() == source.Object {
		value.Raw, value.Members = v.Raw(), r.members(collapse(v), (*reader).freeValue)
	}
	for _, field := range value.Members {
		t := field.Value.Text
		i := slices.IndexFunc(t.Parts, func(part token.Part) bool { return strings.Contains(part.Literal, "/") })
		if i >= 0 && r.changes(t) {
			r.reject(r.pack.problem(PatchSlashInField, spanWithin(t.Text, t.Parts[i].Start, t.Parts[i].End, "/"), "a value in Fields cannot hold both a slash and a token that can change").
				suggest("set one field for each part, or set the whole entry in Entries"))
		}
	}
	return value
}

func (r *reader) moves(fields record) []Move {
	var moves []Move
	for _, item := range fields.records("MoveEntries") {
		if item.word("ID") == "" {
			r.reject(item.lacks(r.pack.Mod, PatchInvalidField, "an item of MoveEntries", "ID", `"the entry to move"`))
		}
		places := slices.DeleteFunc([]string{"BeforeID", "AfterID", "ToPosition"}, func(name string) bool { return item.word(name) == "" })
		if len(places) != 1 {
			r.reject(r.pack.problem(PatchInvalidField, item.keySpan("ID"), "an item of MoveEntries must name one place to move to, but names %d", len(places)).
				suggest("give exactly one of BeforeID, AfterID and ToPosition"))
			continue
		}
		move := Move{ID: r.template(item.text("ID")), Span: item.span}
		switch places[0] {
		case "BeforeID":
			move.Before = r.template(item.text("BeforeID"))
		case "AfterID":
			move.After = r.template(item.text("AfterID"))
		default:
			end, _ := r.keyword(item, "ToPosition", []string{"Top", "Bottom"}, PatchInvalidField)
			move.ToTop, move.ToBottom = end == 0, end == 1
		}
		moves = append(moves, move)
	}
	return moves
}
