package festivals

import (
	"slices"
	"strings"

	"schedlint/contentpatcher"
	"schedlint/internal/format/eventscript"
	"schedlint/internal/format/source"
	"schedlint/internal/model/merge"
	"schedlint/internal/model/state"
)

// Text is a script or a list over all states. Its value in one state is the pieces that are there, joined by slashes,
// so n mods that append to it make n pieces and not 2^n values.
type Text struct {
	Key string
	// Present holds where the key has a value.
	Present state.Guard
	Pieces  []*Piece
	// Joins and Losses are the edits that harm what was written before.
	Joins  []Join
	Losses []Loss

	// starts divides Present by the write that set the whole value.
	starts []state.Guard
}

// Piece is what stands between two slashes in some states.
type Piece struct {
	merge.Expansion
	// By is nil for the base game. Key is where the patch names the key.
	By  *merge.Application
	Key source.Text
	// Joined marks two pieces that ran into each other.
	Joined bool

	// A piece of a script that the catalogue hides has only cues.
	hidden bool
	cues   []eventscript.Cue
	// first and last mark the ends of the value that a patch adds.
	first, last bool
	read        *readEntry
}

// Join is a piece that an edit adds with no slash between it and what is already there.
type Join struct {
	// Onto is nil where nothing was there.
	Added, Onto *Piece
	Guard       state.Guard
	Operation   *contentpatcher.TextOperation
}

// Loss is a piece that went when an item of Entries set or removed the whole text.
type Loss struct {
	Lost  *Piece
	Guard state.Guard
	By    *merge.Application
	Key   source.Span
}

// Pack is the pack that wrote the piece, or nil for the base game.
func (p *Piece) Pack() *merge.Pack {
	if p.By == nil {
		return nil
	}
	return p.By.Pack
}

func (p *Piece) isBlank() bool { return !p.hidden && strings.TrimSpace(p.Text.Value) == "" }

// cut makes pieces like this one from a text that may hold slashes.
func (p Piece) cut(text source.Text) []*Piece {
	parts := merge.SplitParts(text)
	pieces := make([]*Piece, len(parts))
	for i, part := range parts {
		piece := p
		piece.Text, piece.first, piece.last = part, p.first && i == 0, p.last && i == len(parts)-1
		if !merge.HasGap(part.Value) {
			piece.Gap = nil
		}
		pieces[i] = &piece
	}
	return pieces
}

// clear removes the whole value in some states.
func (t *Text) clear(guard state.Guard, by *merge.Application, key source.Span) {
	t.Pieces = slices.DeleteFunc(t.Pieces, func(piece *Piece) bool {
		if lost := piece.Guard.And(guard); lost != state.Never && piece.By != nil {
			t.Losses = append(t.Losses, Loss{piece, lost, by, key})
		}
		piece.Guard = piece.Guard.Without(guard)
		return piece.Guard == state.Never
	})
	for i := range t.starts {
		t.starts[i] = t.starts[i].Without(guard)
	}
	for i := range t.Joins {
		t.Joins[i].Guard = t.Joins[i].Guard.Without(guard)
	}
	t.Present = t.Present.Without(guard)
}

// start gives a value to the key, in states in which it has none.
func (t *Text) start(guard state.Guard, pieces []*Piece) {
	t.Present, t.Pieces = t.Present.Or(guard), append(t.Pieces, pieces...)
	if guard != state.Never {
		t.starts = append(t.starts, guard)
	}
}

// extend appends or prepends to the whole value.
func (t *Text) extend(op *contentpatcher.TextOperation, guard state.Guard, added []*Piece) {
	if !strings.Contains(op.Delimiter, "/") {
		ends := slices.Backward(t.Pieces)
		if op.Operation == contentpatcher.Prepend {
			ends = slices.All(t.Pieces)
		}
		rest, alone := guard, guard
		for _, end := range ends {
			there := end.Guard
			added, rest = t.join(op, end, rest.And(there), added), rest.Without(there)
			if !end.isBlank() {
				alone = alone.Without(there)
			}
		}
		for _, piece := range added {
			if isEdge(op, piece) && alone.And(piece.Guard) != state.Never {
				t.Joins = append(t.Joins, Join{piece, nil, alone.And(piece.Guard), op})
			}
		}
	}
	t.start(guard.Without(t.Present), nil)
	if op.Operation == contentpatcher.Prepend {
		t.Pieces = slices.Concat(added, t.Pieces)
	} else {
		t.Pieces = append(t.Pieces, added...)
	}
}

// isEdge reports whether a piece of an added value touches the text that it is added to.
func isEdge(op *contentpatcher.TextOperation, added *Piece) bool {
	if added.Joined || added.isBlank() {
		return false
	}
	if op.Operation == contentpatcher.Prepend {
		return added.last
	}
	return added.first
}

// join runs the edge of an added value into the piece beside it, in some states. It gives the added pieces afterwards.
func (t *Text) join(op *contentpatcher.TextOperation, onto *Piece, guard state.Guard, added []*Piece) []*Piece {
	if onto.hidden || onto.isBlank() || guard == state.Never {
		return added
	}
	var out []*Piece
	for _, piece := range added {
		if both := guard.And(piece.Guard); isEdge(op, piece) && both != state.Never {
			joined := *piece
			joined.Text, joined.Guard, joined.Joined = op.Apply(onto.Text, piece.Text, ""), both, true
			if onto.Gap != nil {
				joined.Gap = onto.Gap
			}
			piece.Guard, onto.Guard = piece.Guard.Without(both), onto.Guard.Without(both)
			t.Joins, out = append(t.Joins, Join{piece, onto, both, op}), append(out, &joined)
		}
		out = append(out, piece)
	}
	return out
}

// field finds the piece with a number, for each way in which the value was set. It counts only pieces that are
// surely there, so over all states a conditional piece before it does not shift it. Past the end, at is -1.
func (t *Text) field(number int, guard state.Guard, visit func(at int, where state.Guard)) {
	for _, start := range t.starts {
		where, left := start.And(guard), number
		if where == state.Never {
			continue
		}
		visit(slices.IndexFunc(t.Pieces, func(piece *Piece) bool {
			if where.And(piece.Guard) == where {
				left--
			}
			return left < 0
		}), where)
	}
}

// extendField appends or prepends to one piece.
func (t *Text) extendField(op *contentpatcher.TextOperation, at int, where state.Guard, added []*Piece) {
	if at < 0 {
		t.Pieces = append(t.Pieces, added...)
		return
	}
	if !strings.Contains(op.Delimiter, "/") {
		added = t.join(op, t.Pieces[at], where, added)
	}
	if op.Operation == contentpatcher.Append {
		at++
	}
	t.Pieces = slices.Insert(t.Pieces, at, added...)
}

// replace puts other pieces in the place of one, in some states.
func (t *Text) replace(at int, where state.Guard, with []*Piece) {
	t.Pieces[at].Guard = t.Pieces[at].Guard.Without(where)
	t.Pieces = slices.Insert(t.Pieces, at+1, with...)
}
