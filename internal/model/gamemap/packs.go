package gamemap

import (
	"slices"

	"schedlint/contentpatcher"
	"schedlint/internal/format/tilemap"
	"schedlint/internal/model/merge"
	"schedlint/internal/model/state"
)

// Packs lists the packs that change the location's map in some state, in the order applied.
func (l *Location) Packs() []*merge.Pack {
	l.indexPatches()
	return l.packs
}

// PatchesOf lists one pack's patches that change the location's map in some state.
func (l *Location) PatchesOf(pack *merge.Pack) []*merge.Application {
	l.indexPatches()
	return l.patchesByPack[pack]
}

func (l *Location) indexPatches() {
	if l.patchesByPack != nil {
		return
	}
	l.patchesByPack = map[*merge.Pack][]*merge.Application{}
	for _, patch := range l.Patches(state.Guard.Possible) {
		if l.patchesByPack[patch.Pack] == nil {
			l.packs = append(l.packs, patch.Pack)
		}
		l.patchesByPack[patch.Pack] = append(l.patchesByPack[patch.Pack], patch)
	}
}

// WithAllPatches gives the location as it is with no patch left out.
func (l *Location) WithAllPatches() *Location { return l.maps.numbered[l.number] }

// OnlyPlacesTiles reports whether a pack does no more to the maps of routes than put down single tiles that are no doors.
// No walk is then likely to need it.
func (m *Maps) OnlyPlacesTiles(pack *merge.Pack) bool {
	if m.reshapers == nil {
		m.reshapers = map[*merge.Pack]bool{}
		for _, asset := range m.routableAssets() {
			for _, l := range asset.loads {
				m.reshapers[l.by.Pack] = true
			}
			for _, e := range asset.edits {
				if len(e.pastes)+len(e.properties) > 0 || slices.ContainsFunc(e.tiles, tileStep.mayOpenWay) {
					m.reshapers[e.by.Pack] = true
				}
			}
		}
	}
	return !m.reshapers[pack]
}

func (step tileStep) mayOpenWay() bool {
	return step.edit.Remove || slices.ContainsFunc(step.edit.Properties, func(p tilemap.PropertyEdit) bool { return p.Name != "Action" || p.Delete || p.MakesDoor() })
}

// OnlyDraws reports whether a patch lays nothing over its map but pictures, on layers that mean nothing to a walker.
func (m *Maps) OnlyDraws(patch *merge.Application) bool {
	e := m.edits[patch]
	if e == nil || len(e.tiles)+len(e.properties) > 0 || patch.Body.Map.Mode != contentpatcher.Overlay {
		return false
	}
	return !slices.ContainsFunc(e.pastes, func(step pasteStep) bool {
		pasted, err := step.file.read()
		return err != nil || !pasted.IsBlank()
	})
}
