package festivals

import (
	"slices"
	"strconv"
	"strings"

	"schedlint/contentpatcher"
	"schedlint/internal/base/budget"
	"schedlint/internal/format/eventscript"
	"schedlint/internal/format/source"
	"schedlint/internal/model/merge"
	"schedlint/internal/model/state"
)

// The keys of a festival's two scripts, and what follows a layer's name in the key of its list.
const (
	setUpKey   = "set-up"
	mainKey    = "mainEvent"
	ListSuffix = "_additionalCharacters"
)

// data is one festival's asset, merged over all states. Only its scripts and lists have pieces.
type data struct {
	world *merge.World
	// exists holds where the game can load the asset.
	exists   state.Guard
	texts    []*Text
	byKey    map[string]*Text
	yearKeys map[string][]YearKey
	// unknownNames are the keys and files that could not be computed.
	unknownNames []merge.UnknownName
}

// isRead reports whether a key's value matters. A list counts however it is misspelt.
func isRead(key string) bool {
	lower := strings.ToLower(key)
	return strings.HasPrefix(key, setUpKey) || strings.HasPrefix(key, mainKey) || strings.Contains(lower, "addit") || strings.Contains(lower, "charact")
}

func (d *data) text(key string) *Text {
	if d.byKey[key] == nil {
		d.byKey[key] = &Text{Key: key}
		d.texts = append(d.texts, d.byKey[key])
	}
	return d.byKey[key]
}

func (d *data) has(key string) state.Guard {
	if text := d.byKey[key]; text != nil {
		return text.Present
	}
	return state.Never
}

// readData merges an asset for the states in which its festival is held.
func readData(w *merge.World, name string, held state.Guard) *data {
	asset := w.Unedited(name)
	d := &data{world: w, exists: asset.Exists, byKey: map[string]*Text{}, yearKeys: map[string][]YearKey{}, unknownNames: asset.UnknownNames}
	for _, entry := range asset.Entries {
		for _, variant := range entry.Variants {
			var pieces []*Piece
			if isRead(entry.Key) {
				pieces = loadedPieces(entry.Key, variant, variant.Guard.And(held))
			}
			d.text(entry.Key).start(variant.Guard.And(held), pieces)
		}
	}
	for _, patch := range asset.Edits {
		if where := patch.Guard.And(held); where != state.Never {
			editor{d, patch}.run(where)
		}
	}
	for _, unknownName := range w.UnknownNames {
		if unknownName.Patch.Action != contentpatcher.EditMap && unknownName.Name.Prefix() != "" && unknownName.Name.Fits(name) {
			d.unknownNames = append(d.unknownNames, unknownName)
		}
	}
	return d
}

func loadedPieces(key string, variant merge.Variant, guard state.Guard) []*Piece {
	write := variant.Last()
	like := Piece{Expansion: merge.Expansion{Guard: guard}, By: write.By, Key: source.StandingFor(key, write.Key)}
	if variant.Hidden == nil {
		return like.cut(variant.Text)
	}
	like.hidden = true
	var pieces []*Piece
	for _, cue := range variant.Hidden.Cues {
		for len(pieces) <= min(cue.Field, maxFields) {
			piece := like
			pieces = append(pieces, &piece)
		}
		last := pieces[len(pieces)-1]
		last.cues = append(last.cues, cue)
	}
	return pieces
}

// maxFields bounds the pieces that a catalogue's cues can ask for. The game's longest script has under 1,000.
const maxFields = 10_000

// Cues gives what the piece does as a command of a script.
func (p *Piece) Cues() []eventscript.Cue {
	if p.hidden || p.Gap != nil {
		return p.cues
	}
	return eventscript.Cues(p.Text.Value)
}

// An editor applies one EditData patch.
type editor struct {
	*data
	by *merge.Application
}

func (e editor) run(where state.Guard) {
	edit := e.by.Body.Data
	for _, file := range e.filesOfEdits() {
		e.unknownNames = append(e.unknownNames, merge.UnknownName{Patch: e.by.Patch, Guard: where.And(file.Guard), Name: file, Span: e.by.FromFile.Text.Span()})
	}
	if len(edit.TargetField) > 0 {
		return // Content Patcher refuses it for plain text
	}
	for _, member := range edit.Entries {
		e.eachKey(member.Key, where, func(t *Text, key source.Text, guard state.Guard) { e.set(t, key, guard, member.Value) })
	}
	for _, member := range edit.Fields {
		e.eachKey(member.Key, where, func(t *Text, key source.Text, guard state.Guard) {
			for _, field := range member.Value.Members {
				e.eachField(t, field.Key, guard, func(at int, where state.Guard) {
					if at >= 0 {
						t.replace(at, where, e.pieces(key, field.Value.Text, where))
					}
				})
			}
		})
	}
	for i := range edit.TextOperations {
		op := &edit.TextOperations[i]
		e.eachKey(op.Target[1], where, func(t *Text, key source.Text, guard state.Guard) { e.operate(op, t, key, guard) })
	}
}

// filesOfEdits gives the files in which a pack before Format 1.18 keeps the patch's edits. They are not followed.
func (e editor) filesOfEdits() []merge.Expansion {
	if e.by.FromFile.Text.Value == "" {
		return nil
	}
	return e.by.Files()
}

func (e editor) eachKey(key contentpatcher.Template, where state.Guard, do func(*Text, source.Text, state.Guard)) {
	for _, form := range e.by.Expand(key) {
		switch guard := where.And(form.Guard); {
		case guard == state.Never:
		case form.Gap == nil:
			text := e.text(form.Text.Value)
			e.world.Budget.Spend(1+len(text.Joins)+len(text.starts)+len(text.Pieces)*max(1, len(text.starts)/4), budget.Value/4, e.by.Span)
			do(text, form.Text, guard)
		case isRead(form.Text.Value):
			e.unknownNames = append(e.unknownNames, merge.UnknownName{Patch: e.by.Patch, Guard: guard, Name: form, Span: key.Text.Span()})
		}
	}
}

func (e editor) eachField(t *Text, number contentpatcher.Template, guard state.Guard, do func(at int, where state.Guard)) {
	for _, form := range e.by.Expand(number) {
		if n, err := strconv.Atoi(strings.TrimSpace(form.Text.Value)); err == nil && n >= 0 && isRead(t.Key) {
			t.field(n, guard.And(form.Guard), do)
		}
	}
}

// pieces fills in the tokens of a value that the patch writes to a key.
func (e editor) pieces(key source.Text, value contentpatcher.Template, where state.Guard) []*Piece {
	if !isRead(key.Value) {
		return nil
	}
	var pieces []*Piece
	parts := e.by.ExpandParts(value)
	for i, forms := range parts {
		for _, form := range forms {
			if form.Guard = form.Guard.And(where); form.Guard == state.Never {
				continue
			}
			like := Piece{Expansion: form, By: e.by, Key: key, first: i == 0, last: i == len(parts)-1}
			if !like.last && strings.HasSuffix(form.Text.Value, "/") {
				form.Text = form.Text.Slice(0, len(form.Text.Value)-1)
			}
			e.world.Budget.Spend(1+strings.Count(form.Text.Value, "/"), 4*budget.Value, e.by.Span)
			pieces = append(pieces, like.cut(form.Text)...)
		}
	}
	return pieces
}

func (e editor) set(t *Text, key source.Text, guard state.Guard, value contentpatcher.Value) {
	if value.Kind == source.Object || value.Kind == source.Array {
		return
	}
	if t.clear(guard, e.by, key.Span()); value.Kind != source.Null {
		t.start(guard, e.pieces(key, value.Text, guard))
	}
}

func (e editor) operate(op *contentpatcher.TextOperation, t *Text, key source.Text, guard state.Guard) {
	adds := op.Operation == contentpatcher.Append || op.Operation == contentpatcher.Prepend
	switch part := op.Target[0].Text.Value; {
	case len(op.Target) == 2 && strings.EqualFold(part, "Entries") && adds:
		added := e.pieces(key, op.Value, guard)
		if !strings.Contains(op.Delimiter, "/") {
			e.world.Budget.Spend(len(added)*len(t.Pieces), budget.Step, op.Span)
		}
		t.extend(op, guard, added)
	case len(op.Target) == 2 && strings.EqualFold(part, "Entries"):
		for at := range slices.Backward(t.Pieces) {
			e.substitute(op, t, key, at, guard)
		}
	case len(op.Target) == 3 && strings.EqualFold(part, "Fields"):
		e.eachField(t, op.Target[2], guard, func(at int, where state.Guard) {
			if adds {
				t.extendField(op, at, where, e.pieces(key, op.Value, where))
			} else if at >= 0 {
				e.substitute(op, t, key, at, where)
			}
		})
	}
}

// substitute applies RemoveDelimited or ReplaceDelimited to one piece.
func (e editor) substitute(op *contentpatcher.TextOperation, t *Text, key source.Text, at int, guard state.Guard) {
	piece := t.Pieces[at]
	e.world.Budget.Spend(1, budget.Value, op.Span)
	for _, search := range e.by.Expand(op.Search) {
		if !piece.mayHold(search.Text.Value, op.Delimiter) {
			continue
		}
		for _, value := range e.by.Expand(op.Value) {
			old := piece.Text
			if piece.hidden {
				old = search.Text
			}
			like := Piece{Expansion: value, By: e.by, Key: key}
			if like.Guard = guard.And(piece.Guard).And(search.Guard).And(value.Guard); like.Guard != state.Never {
				t.replace(at, like.Guard, like.cut(op.Apply(old, value.Text, search.Text.Value)))
			}
		}
	}
}

// mayHold reports whether a search finds something in the piece. A hidden command is known by its cues.
func (p *Piece) mayHold(search, delimiter string) bool {
	if !p.hidden {
		return delimiter != "" && slices.Contains(strings.Split(p.Text.Value, delimiter), search)
	}
	return delimiter == "/" && len(p.cues) > 0 && p.cues[0].Kind != eventscript.Show && slices.EqualFunc(p.cues, eventscript.Cues(search), func(a, b eventscript.Cue) bool {
		a.Field = b.Field
		return a == b
	})
}
