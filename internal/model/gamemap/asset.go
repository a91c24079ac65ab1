package gamemap

import (
	"fmt"
	"slices"
	"strings"

	"schedlint/contentpatcher"
	"schedlint/internal/format/source"
	"schedlint/internal/model/merge"
	"schedlint/internal/model/state"
	"schedlint/internal/result/diag"
)

// A mapAsset is what the game and the packs do to one map asset, before any file is read.
type mapAsset struct {
	asset string
	// base is nil if the game has no such map.
	base   *file
	loads  []load
	edits  []*edit
	doubts []Doubt
	// possible lists the patches that change the map in some state.
	possible []*merge.Application
}

// A load supplies the whole map in the states of its guard, which no other load shares.
type load struct {
	guard state.Guard
	file  *file
	by    *merge.Application
	span  source.Span
}

func (s *shared) mapAsset(asset string) *mapAsset {
	asset = contentpatcher.AssetName(asset)
	key := strings.ToLower(asset)
	if r := s.mapAssets[key]; r != nil {
		return r
	}
	r := &mapAsset{asset: asset}
	s.mapAssets[key] = r
	var loads []*merge.Application
	for _, patch := range s.world.Applications(asset) {
		switch {
		case patch.Action == contentpatcher.Load:
			loads = append(loads, patch)
		case patch.Action == contentpatcher.EditMap && patch.Guard != state.Never:
			if e := s.readEdit(r, patch); len(e.pastes)+len(e.tiles)+len(e.properties) > 0 {
				r.edits, s.edits[patch] = append(r.edits, e), e
			}
		}
	}
	s.chooseLoads(r, loads)
	if s.world.Game.Has(asset) {
		r.base = s.file(nil, asset)
	}
	for _, unknownName := range s.world.UnknownNames {
		if unknownName.Patch.Action != contentpatcher.EditData && unknownName.Name.Fits(asset) {
			r.doubtGap(unknownName.Patch.Pack, unknownName.Guard, unknownName.Span, unknownName.Name.Gap)
			r.doubts[len(r.doubts)-1].TargetUnknown = true
		}
	}
	r.possible = r.patches(state.Guard.Possible)
	return r
}

func (s *shared) chooseLoads(r *mapAsset, loads []*merge.Application) {
	custom := state.Never
	for _, location := range s.world.CustomLocations {
		if name, ok := merge.InFolder(r.asset, "Maps/"); ok && strings.EqualFold(name, location.Name.Value) {
			by := location.By
			real, _ := by.Pack.Find(location.MapFile.Value)
			r.loads = append(r.loads, load{by.Guard.Without(custom), s.file(by.Pack, real), by, location.MapFile.Span()})
			custom = custom.Or(by.Guard)
		}
	}
	if custom == state.Always {
		return
	}
	for _, chosen := range s.world.ChooseLoads(r.asset, loads) {
		wins, span := s.morning(chosen.Wins).Without(custom), chosen.By.FromFile.Text.Span()
		switch {
		case !wins.Possible():
		case chosen.Name.Gap != nil:
			r.doubtGap(chosen.By.Pack, wins, span, chosen.Name.Gap)
		default:
			r.loads = append(r.loads, load{wins, s.file(chosen.By.Pack, chosen.Path), chosen.By, span})
		}
	}
}

// morning gives a guard as it is when the day's walks are planned.
func (s *shared) morning(g state.Guard) state.Guard { return s.world.Space.InTheMorning(g) }

func (r *mapAsset) doubtGap(pack *merge.Pack, guard state.Guard, span source.Span, gap *merge.Gap) {
	doubt := Doubt{Guard: guard, Code: diag.PastLimit, Pack: pack, Span: span, Asset: r.asset, Reason: "a patch that may change it has too many forms"}
	if gap != nil && !gap.PastLimit {
		doubt.Code, doubt.Reason = diag.ComputedValue, fmt.Sprintf("a patch that may change it depends on {{%s}}, which only the game can compute", gap.Token)
	}
	r.doubts = append(r.doubts, doubt)
}

func (r *mapAsset) doubtFile(guard state.Guard, by *merge.Application, span source.Span, f *file, err error) {
	doubt := Doubt{Guard: guard, Code: diag.UnreadableMap, Span: span, Asset: r.asset, Reason: fmt.Sprintf("%q cannot be read: %v", f.name, err)}
	if by != nil {
		doubt.Pack = by.Pack
	}
	r.doubts = append(r.doubts, doubt)
}

// patches lists those that change the map in a state, in the order applied.
func (r *mapAsset) patches(holds func(state.Guard) bool) []*merge.Application {
	var patches []*merge.Application
	for _, l := range r.loads {
		if r.base != nil && holds(l.guard) {
			patches = append(patches, l.by)
		}
	}
	for _, e := range r.edits {
		if holds(e.guard) {
			patches = append(patches, e.by)
		}
	}
	return patches
}

// merged gives the map's versions. Where they do not cover a state, there is no map that we can read.
func (m *Maps) merged(r *mapAsset) []*version {
	if versions, done := m.versions[r]; done {
		return versions
	}
	var versions []*version
	if m.whole != nil && !slices.ContainsFunc(r.possible, m.omits) {
		versions = m.whole.merged(r)
	} else {
		versions = m.merge(r)
	}
	m.versions[r] = versions
	return versions
}

func (m *Maps) merge(r *mapAsset) []*version {
	loads, edits := slices.Clone(r.loads), r.edits
	if m.whole != nil {
		m.whole.merged(r) // it alone records doubts and problems
		loads = slices.DeleteFunc(loads, func(l load) bool { return r.base != nil && m.omits(l.by) })
		edits = slices.DeleteFunc(slices.Clone(edits), func(e *edit) bool { return m.omits(e.by) })
	}
	unloaded := state.Always
	for _, l := range loads {
		unloaded = unloaded.Without(l.guard)
	}
	if r.base != nil && unloaded.Possible() {
		loads = append(loads, load{guard: unloaded, file: r.base})
	}
	var versions []*version
	for _, l := range loads {
		base, err := l.file.read()
		if err != nil {
			if m.whole == nil {
				r.doubtFile(l.guard, l.by, l.span, l.file, err)
			}
			continue
		}
		if m.whole == nil {
			reportGroups(base, l.file, l.by, l.guard, l.span)
		}
		v := newVersion(r, l, base, m.world.OneState)
		for _, e := range edits {
			v.apply(e, m.whole == nil)
		}
		versions = append(versions, v)
	}
	return versions
}
