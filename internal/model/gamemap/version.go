package gamemap

import (
	"fmt"
	"image"
	"slices"

	"schedlint/contentpatcher"
	"schedlint/internal/format/source"
	"schedlint/internal/format/tilemap"
	"schedlint/internal/model/merge"
	"schedlint/internal/model/state"
)

// maxWork bounds the comparisons made in applying one map's edits. Past it the map is in doubt.
const maxWork = 10_000_000

// A version is one file of a map, with the edits that can apply to it. Guards within it are
// relative to its own: they say nothing of the states in which another file is loaded.
type version struct {
	load
	mapAsset   *mapAsset
	base       *tilemap.Map
	sheets     tilemap.Sheets
	properties map[string]*property
	areaEdits  []areaEdit
	actorEdits []actorEdit
	// size is the largest that pastes can make the map.
	size image.Point
	work int
}

// An areaEdit is a paste or a tile edit.
type areaEdit struct {
	guard state.Guard
	area  image.Rectangle
	paste *tilemap.Paste
	tile  *tilemap.TileEdit
	by    *merge.Application
}

func newVersion(r *mapAsset, l load, base *tilemap.Map, allProperties bool) *version {
	v := &version{load: l, mapAsset: r, base: base, sheets: base.Sheets, properties: map[string]*property{}, size: base.Bounds().Max}
	for name, value := range base.Properties {
		if allProperties || tilemap.AffectsWalks(name) {
			v.properties[name] = &property{state.Always, []piece{{guard: state.Always, text: source.Plain(value)}}}
		}
	}
	return v
}

// relative simplifies a guard, given that this version is the one in use.
func (v *version) relative(g state.Guard) state.Guard {
	switch {
	case !v.guard.Overlaps(g):
		return state.Never
	case v.guard.Implies(g):
		return state.Always
	}
	return g
}

// apply adds one edit, and if asked records what is wrong with it.
func (v *version) apply(e *edit, record bool) {
	if v.relative(e.guard) == state.Never {
		return
	}
	for _, step := range e.pastes {
		if guard := v.relative(step.guard); guard != state.Never {
			v.addPaste(step, guard, e.by, record)
		}
	}
	for _, step := range e.tiles {
		if step.sheet != "" {
			if step.edit.Sheet = v.sheets.Find(step.sheet); step.edit.Sheet == nil {
				continue
			}
		}
		if guard := v.relative(step.guard); guard != state.Never && step.at.In(image.Rectangle{Max: v.size}) {
			if edit := (areaEdit{guard: guard, area: tileAt(step.at), tile: &step.edit, by: e.by}); step.actors == "" {
				v.areaEdits = append(v.areaEdits, edit)
			} else {
				v.actorEdits = append(v.actorEdits, actorEdit{edit, step.actors})
			}
		}
	}
	for _, step := range e.properties {
		if v.properties[step.name] == nil {
			v.properties[step.name] = &property{}
		}
		if guard := v.relative(step.guard); guard != state.Never {
			if lost := v.properties[step.name].change(step, guard, e.by); record && lost != state.Never {
				v.mapAsset.doubtGap(e.by.Pack, lost.And(v.guard), step.operation.Span, nil)
			}
		}
	}
}

func tileAt(p image.Point) image.Rectangle { return image.Rectangle{p, p.Add(image.Pt(1, 1))} }

func (v *version) addPaste(step pasteStep, guard state.Guard, by *merge.Application, record bool) {
	span, where := by.FromFile.Text.Span(), guard.And(v.guard)
	from, err := step.file.read()
	if err != nil {
		if record {
			v.mapAsset.doubtFile(where, by, span, step.file, err)
		}
		return
	}
	if record {
		reportGroups(from, step.file, by, where, span)
	}
	paste := &tilemap.Paste{Source: from, From: from.Bounds(), Mode: pasteMode(by.Body.Map.Mode)}
	if step.from != nil {
		paste.From = *step.from
	}
	if paste.To = (image.Rectangle{Max: paste.From.Size()}); step.to != nil {
		paste.To = *step.to
	}
	if err := paste.Check(); err != nil {
		if record {
			by.Fail(BadArea, where, span, "", fmt.Sprintf("%q is not copied onto %s: %v", step.file.name, v.mapAsset.asset, err), "correct FromArea or ToArea")
		}
		return
	}
	if max(paste.To.Max.X, paste.To.Max.Y) > tilemap.MaxSide {
		if record {
			v.mapAsset.doubtFile(where, by, span, step.file, fmt.Errorf("it would make the map more than %d tiles a side", tilemap.MaxSide))
		}
		return
	}
	v.sheets = paste.MatchSheets(v.sheets)
	v.size = image.Pt(max(v.size.X, paste.To.Max.X), max(v.size.Y, paste.To.Max.Y))
	v.areaEdits = append(v.areaEdits, areaEdit{guard: guard, area: paste.To, paste: paste, by: by})
	if len(v.base.ActorLayers)+len(from.ActorLayers)+len(v.actorEdits) > 0 {
		v.actorEdits = append(v.actorEdits, actorEdit{areaEdit: v.areaEdits[len(v.areaEdits)-1]})
	}
}

func pasteMode(mode contentpatcher.PatchMode) tilemap.PasteMode {
	switch mode {
	case contentpatcher.Overlay:
		return tilemap.Overlay
	case contentpatcher.Replace:
		return tilemap.Replace
	}
	return tilemap.ReplaceByLayer
}

// A cellCase is what one cell holds in some states.
type cellCase = caseOf[tilemap.Stack]

type caseOf[Content comparable] struct {
	guard state.Guard
	stack Content
	// by is the last patch to change the cell, if any.
	by *merge.Application
}

// cellCases applies the edits to one cell. Each state is in exactly one of the cases, whose memory is that of scratch.
func (v *version) cellCases(at image.Point, edits []areaEdit, scratch []cellCase) []cellCase {
	return applyToCell(v, at, edits, append(scratch[:0], cellCase{guard: state.Always, stack: v.base.At(at)}), func(e *areaEdit, old tilemap.Stack) tilemap.Stack {
		if e.paste != nil {
			return e.paste.Apply(at, old)
		}
		return e.tile.Apply(old)
	})
}

// meaningCases is cellCases for a cell that only pastes change. It does not tell apart tiles that differ only in their art.
func (v *version) meaningCases(at image.Point, edits []areaEdit, scratch []caseOf[tilemap.Meaning]) []caseOf[tilemap.Meaning] {
	start := append(scratch[:0], caseOf[tilemap.Meaning]{guard: state.Always, stack: v.base.MeaningAt(at)})
	return applyToCell(v, at, edits, start, func(e *areaEdit, old tilemap.Meaning) tilemap.Meaning { return e.paste.ApplyToMeaning(at, old) })
}

func applyToCell[Content comparable](v *version, at image.Point, edits []areaEdit, cases []caseOf[Content], apply func(*areaEdit, Content) Content) []caseOf[Content] {
	for i := 0; i < len(edits) && v.work <= maxWork; i++ {
		e := &edits[i]
		if v.work++; !at.In(e.area) {
			continue
		}
		for j := range len(cases) {
			old := &cases[j]
			next := caseOf[Content]{stack: apply(e, old.stack), by: e.by}
			if next.stack == old.stack {
				continue
			}
			if next.guard = old.guard.And(e.guard); next.guard == old.guard {
				*old = next
			} else if next.guard != state.Never {
				old.guard = old.guard.Without(e.guard)
				cases = append(cases, next)
			}
		}
		if v.work += len(cases) * len(cases); len(cases) > 1 {
			cases = joinEqual(cases)
		}
	}
	return cases
}

func joinEqual[Content comparable](cases []caseOf[Content]) []caseOf[Content] {
	kept := cases[:1]
	for i := 1; i < len(cases); i++ {
		j := 0
		for j < len(kept) && kept[j].stack != cases[i].stack {
			j++
		}
		if j < len(kept) {
			kept[j].guard = kept[j].guard.Or(cases[i].guard)
		} else {
			kept = append(kept, cases[i])
		}
	}
	return kept
}

// doorCells lists, row by row, the cells that can hold a door.
func (v *version) doorCells() []image.Point {
	var cells []image.Point
	for at := range v.base.Doors() {
		cells = append(cells, at)
	}
	for _, s := range v.areaEdits {
		if s.tile != nil {
			if slices.ContainsFunc(s.tile.Properties, tilemap.PropertyEdit.MakesDoor) {
				cells = append(cells, s.area.Min)
			}
			continue
		}
		for at := range s.paste.Source.Doors() {
			if at.In(s.paste.From) {
				cells = append(cells, at.Sub(s.paste.From.Min).Add(s.paste.To.Min))
			}
		}
	}
	slices.SortFunc(cells, byRow)
	return slices.Compact(cells)
}

// includes holds where the map has grown to include a coordinate, which side picks from a point.
func (v *version) includes(coordinate int, side func(image.Point) int) state.Guard {
	includes := state.When(coordinate < side(v.base.Bounds().Max))
	for i := 0; i < len(v.areaEdits) && includes != state.Always; i++ {
		if s := &v.areaEdits[i]; s.paste != nil && coordinate < side(s.area.Max) {
			includes = includes.Or(s.guard)
		}
	}
	return includes
}

// text gives a property's value, without the pieces that are there only in some states.
func (v *version) text(name string) (value string, present bool) {
	p := v.properties[name]
	if p == nil || p.present != state.Always {
		return "", false
	}
	return p.join(func(g state.Guard) bool { return g == state.Always }).Value, true
}
