package contentpatcher

import (
	"iter"
	"math"

	"schedlint/internal/format/source"
)

// Exclusive is the priority of a Load that names none.
const Exclusive int32 = math.MaxInt32

// Body is all that a patch says beyond its heading.
type Body struct {
	When   []Condition
	Locals []LocalToken
	// PrioritySpan is zero where the patch has the default priority of its action.
	Priority     int32
	PrioritySpan source.Span
	// OnTimeChange and OnLocationChange are the update rates beyond the start of the day.
	OnTimeChange, OnLocationChange bool
	UpdateSpan                     source.Span
	// Disabled is set by "Enabled": false, before Format 1.25.
	Disabled bool
	// TargetLocale is nil where the patch applies to every language.
	TargetLocale *Template
	Data         DataEdit
	Map          MapEdit
}

// LocalToken is a token that one patch defines, for itself and for what it includes.
type LocalToken struct {
	Name  string
	Value Template
}

// DataEdit is what an EditData patch does, in the order of its fields.
type DataEdit struct {
	TargetField []Template
	Entries     []Member
	// Each Value of Fields is an object from field to value.
	Fields         []Member
	TextOperations []TextOperation
	Moves          []Move
}

// Member is one key of an object and its value.
type Member struct {
	Key   Template
	Value Value
	// Shadowed lists, as written, the earlier members that had this key and so are lost.
	Shadowed []Member
}

// Value is JSON whose strings and keys may hold tokens.
type Value struct {
	// Kind is never Hole: a hole is Null.
	Kind source.Kind
	// Text is any scalar, as a text asset would store it.
	Text Template
	// Raw is the value in strict JSON, with tokens unexpanded.
	Raw     string
	Members []Member
	Items   []Value
	Span    source.Span
}

// Move is one item of MoveEntries. Exactly one of Before, After, ToTop and ToBottom is set.
type Move struct {
	ID, Before, After Template
	ToTop, ToBottom   bool
	Span              source.Span
}

// MapEdit is what an EditMap patch does.
type MapEdit struct {
	// FromArea and ToArea are nil where the patch leaves them out.
	FromArea, ToArea      *Area
	Mode                  PatchMode
	Tiles                 []TileEdit
	Properties            []Member
	AddWarps, AddNPCWarps []Template
	TextOperations        []TextOperation
}

// Area is a rectangle of tiles.
type Area struct{ X, Y, Width, Height Template }

// PatchMode says how the tiles of one map go onto another.
type PatchMode int

// The modes of an EditMap patch.
const (
	// ReplaceByLayer replaces and clears tiles on the layers that the source has.
	ReplaceByLayer PatchMode = iota
	// Overlay replaces tiles only where the source has one.
	Overlay
	// Replace also clears the layers that the source lacks.
	Replace
)

// TileEdit is one item of MapTiles. A field that was left out has no text.
type TileEdit struct {
	Layer, X, Y              Template
	Tilesheet, Index, Remove Template
	// A Null value in Properties deletes that property.
	Properties []Member
	Span       source.Span
}

// Templates yields every template with tokens in Data, Map and TargetLocale.
// The patch is active only when all of them are ready.
func (b *Body) Templates() iter.Seq[Template] {
	return func(yield func(Template) bool) {
		w := templateWalk{yield: yield}
		if b.TargetLocale != nil {
			w.visit(*b.TargetLocale)
		}
		w.dataEdit(b.Data)
		w.mapEdit(b.Map)
	}
}

type templateWalk struct {
	yield   func(Template) bool
	stopped bool
}

func (w *templateWalk) visit(templates ...Template) {
	for _, t := range templates {
		if !w.stopped && t.Parts != nil {
			w.stopped = !w.yield(t)
		}
	}
}

func (w *templateWalk) members(members []Member) {
	for i := range members {
		w.visit(members[i].Key)
		w.value(&members[i].Value)
	}
}

func (w *templateWalk) value(v *Value) {
	w.visit(v.Text)
	w.members(v.Members)
	for i := range v.Items {
		w.value(&v.Items[i])
	}
}

func (w *templateWalk) operations(operations []TextOperation) {
	for _, op := range operations {
		w.visit(op.Target...)
		w.visit(op.Value, op.Search)
	}
}

func (w *templateWalk) dataEdit(edit DataEdit) {
	w.visit(edit.TargetField...)
	w.members(edit.Entries)
	w.members(edit.Fields)
	w.operations(edit.TextOperations)
	for _, move := range edit.Moves {
		w.visit(move.ID, move.Before, move.After)
	}
}

func (w *templateWalk) mapEdit(edit MapEdit) {
	for _, area := range []*Area{edit.FromArea, edit.ToArea} {
		if area != nil {
			w.visit(area.X, area.Y, area.Width, area.Height)
		}
	}
	for _, tile := range edit.Tiles {
		w.visit(tile.Layer, tile.X, tile.Y, tile.Tilesheet, tile.Index, tile.Remove)
		w.members(tile.Properties)
	}
	w.members(edit.Properties)
	w.visit(edit.AddWarps...)
	w.visit(edit.AddNPCWarps...)
	w.operations(edit.TextOperations)
}
