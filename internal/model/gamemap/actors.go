package gamemap

import (
	"image"
	"maps"
	"slices"

	"schedlint/internal/base/budget"
	"schedlint/internal/format/source"
	"schedlint/internal/format/tilemap"
	"schedlint/internal/model/merge"
	"schedlint/internal/model/state"
)

// Temporary gives the location that an event makes from a map asset. No route passes through it.
func (m *Maps) Temporary(asset string) *Location {
	return m.add(&Location{Name: "Temp", Exists: state.Always, uses: []*mapUse{{guard: state.Always, asset: asset}}})
}

// ActorTile is a tile of an actor layer that is there in some states.
type ActorTile struct {
	At    image.Point
	Index int
	Guard state.Guard
	// By and Span are the patch that put it there. They are zero for the game's own.
	By   *merge.Application
	Span source.Span
}

// ActorLayer is one actor layer over all states.
type ActorLayer struct {
	// Exists holds where the map has the layer, and Unread where some of its tiles are not known.
	Exists, Unread state.Guard
	// Tiles are in the order in which the game reads them.
	Tiles []ActorTile
}

// An actorEdit is a paste, or an edit of one tile of the named actor layer.
type actorEdit struct {
	areaEdit
	layer string
}

// ActorLayer merges the layer of this exact name.
func (l *Location) ActorLayer(name string) ActorLayer {
	var merged ActorLayer
	for _, use := range l.link().layoutUses {
		own := use.version.actorLayer(name, l.maps.world.Budget)
		merged.Exists, merged.Unread = merged.Exists.Or(own.Exists.And(use.guard)), merged.Unread.Or(own.Unread.And(use.guard))
		for _, tile := range own.Tiles {
			if tile.Guard = tile.Guard.And(use.guard); tile.Guard != state.Never {
				merged.Tiles = append(merged.Tiles, tile)
			}
		}
	}
	slices.SortStableFunc(merged.Tiles, func(a, b ActorTile) int { return tilemap.ByColumns(a.At, b.At) })
	return merged
}

func (v *version) actorLayer(name string, meter *budget.Meter) ActorLayer {
	base, exists := v.base.ActorLayers[name]
	layer := ActorLayer{Exists: state.When(exists), Unread: state.When(base.Unread)}
	for _, at := range slices.SortedFunc(maps.Keys(base.Tiles), tilemap.ByColumns) {
		layer.Tiles = append(layer.Tiles, ActorTile{at, base.Tiles[at], state.Always, v.by, v.span})
	}
	for _, e := range v.actorEdits {
		meter.Spend(len(layer.Tiles), 4*budget.Step, e.by.Span)
		switch {
		case e.paste != nil:
			meter.Spend(len(e.paste.Source.ActorLayers[name].Tiles), budget.Value+budget.Units(len(layer.Tiles)), e.by.Span)
			layer.paste(e, name)
		case e.layer == name:
			layer.edit(e)
		}
	}
	return layer
}

// clear empties an area in some states, and gives those in which it held a tile.
func (l *ActorLayer) clear(area image.Rectangle, guard state.Guard) (held state.Guard) {
	for i := range l.Tiles {
		if tile := &l.Tiles[i]; tile.At.In(area) {
			held, tile.Guard = held.Or(tile.Guard.And(guard)), tile.Guard.Without(guard)
		}
	}
	return held
}

func (l *ActorLayer) paste(e actorEdit, name string) {
	from, has := e.paste.Source.ActorLayers[name]
	if e.paste.Mode == tilemap.Replace || e.paste.Mode == tilemap.ReplaceByLayer && has {
		l.clear(e.area, e.guard)
	}
	if has {
		l.Exists = l.Exists.Or(e.guard)
	}
	if from.Unread {
		l.Unread = l.Unread.Or(e.guard)
	}
	for _, at := range slices.SortedFunc(maps.Keys(from.Tiles), tilemap.ByColumns) {
		if at.In(e.paste.From) {
			to := at.Sub(e.paste.From.Min).Add(e.area.Min)
			l.clear(tileAt(to), e.guard)
			l.Tiles = append(l.Tiles, ActorTile{to, from.Tiles[at], e.guard, e.by, e.by.FromFile.Text.Span()})
		}
	}
}

func (l *ActorLayer) edit(e actorEdit) {
	if e.tile.Index == nil && !e.tile.Remove {
		return
	}
	placed := l.clear(e.area, e.guard)
	switch {
	case e.tile.Index == nil:
		return
	case e.tile.Sheet != nil:
		placed, l.Exists = e.guard, l.Exists.Or(e.guard)
	case e.tile.Remove:
		return
	}
	l.Tiles = append(l.Tiles, ActorTile{e.area.Min, *e.tile.Index, placed, e.by, e.by.Target.Text.Span()})
}
