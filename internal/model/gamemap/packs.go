package gamemap

import (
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

// WithAllPatches gives the location as it is in the atlas that leaves no patch out.
func (l *Location) WithAllPatches() *Location { return l.atlas.numbered[l.number] }
