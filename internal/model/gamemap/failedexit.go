package gamemap

import (
	"cmp"
	"image"
	"path"
	"slices"
	"strings"

	"schedlint/contentpatcher"
	"schedlint/internal/base/budget"
	"schedlint/internal/base/typo"
	"schedlint/internal/format/source"
	"schedlint/internal/format/tilemap"
	"schedlint/internal/model/merge"
	"schedlint/internal/model/route"
	"schedlint/internal/model/state"
)

// ExitFailure is why text that reads like a warp or door makes none that NPCs use.
type ExitFailure int

// The ways in which a warp or door goes wrong.
const (
	// UnknownTarget: it leads to no location.
	UnknownTarget ExitFailure = iota + 1
	// BadDoorText and BadWarpText: its words are too few, or in the wrong order or case.
	BadDoorText
	BadWarpText
	// WrongTileProperty and WrongMapProperty: NPCs do not read a property of that name.
	WrongTileProperty
	WrongMapProperty
	// WrongLayer: the door is not on the Buildings layer.
	WrongLayer
	// OffTheMap, UnknownTilesheet and NoTile: the item of MapTiles is skipped.
	OffTheMap
	UnknownTilesheet
	NoTile
	// NotCopied: the warp is a property of a map that is only pasted.
	NotCopied
	// Erased: MapProperties replaces the list that held the warp.
	Erased
	// UnknownMap: the patch's Target is no map.
	UnknownMap
	// UnknownField: the field of the patch that holds it is misspelt.
	UnknownField
)

// FailedExit is something that a pack wrote as a warp or door, and that NPCs cannot use.
type FailedExit struct {
	Why   ExitFailure
	Guard state.Guard
	// By and Span are the patch and the text to change.
	By   *merge.Application
	Span source.Span
	// Text is the warp or the action, and Wrong the word or name at fault in it, if one is.
	Text, Wrong string
	// Map is the asset that it was meant for.
	Map string
	// Tile is where it would be, if that is known.
	Tile image.Point
	// Meant lists the locations that its words name, or are near misses of.
	Meant []string
}

// FailedExits lists what packs meant as ways out of the location. It is for explaining a route that is missing.
func (l *Location) FailedExits() []FailedExit {
	if l.failedExits != nil {
		return l.failedExits
	}
	l.failedExits = []FailedExit{}
	for _, use := range l.link().layoutUses {
		f := exitFinder{Layout: use.Layout}
		for _, patch := range l.maps.world.Applications(use.version.mapAsset.asset) {
			if patch.Action == contentpatcher.EditMap && patch.Guard != state.Never {
				f.checkPatch(patch)
			}
		}
		f.checkExits()
		f.checkWarpLists()
		f.checkStrayPatches()
		for _, exit := range f.found {
			exit.Guard = l.maps.morning(exit.Guard).And(use.guard)
			l.failedExits = append(l.failedExits, exit)
		}
	}
	return l.failedExits
}

// LocationsIn lists the locations that the words of a text name, or are near misses of.
func (m *Maps) LocationsIn(text string) []string {
	var names []string
	for word := range strings.FieldsSeq(text) {
		if location := m.locationMeantBy(word); location != nil && !slices.Contains(names, location.Name) {
			names = append(names, location.Name)
		}
	}
	return names
}

func (m *Maps) locationMeantBy(word string) *Location {
	meant, done := m.meant[word]
	if done || m.trials.Spent() {
		return meant
	}
	if _, isNumber := integers([]source.Text{source.Plain(word)}); !isNumber {
		known := m.world.Asset(merge.LocationsAsset).Keys()
		m.trials.Spend(len(known), budget.Name)
		nearest, _ := typo.Nearest(word, known)
		meant = m.Location(cmp.Or(nearest, word))
	}
	m.meant[word] = meant
	return meant
}

type exitFinder struct {
	*Layout
	found []FailedExit
}

// add keeps an exit unless it is the game's own. Where no text of a patch is at fault, the map's file is.
func (f *exitFinder) add(exit FailedExit) {
	if exit.By == nil {
		exit.By, exit.Span = f.version.by, f.version.span
	}
	if exit.By == nil {
		return
	}
	if exit.Span.IsZero() {
		exit.Span = exit.By.FromFile.Text.Span()
	}
	if !exit.Span.IsZero() {
		exit.Map, exit.Meant = f.version.mapAsset.asset, f.maps.LocationsIn(exit.Text)
		f.found = append(f.found, exit)
	}
}

func mentionsWarp(text string) bool {
	word, _, _ := strings.Cut(strings.TrimSpace(text), " ")
	return strings.Contains(strings.ToLower(word), "warp")
}

func isWarpList(property string) bool { return property == "Warp" || property == "NPCWarp" }

func (f *exitFinder) checkPatch(patch *merge.Application) {
	for i := range patch.Body.Map.Tiles {
		item := &patch.Body.Map.Tiles[i]
		for _, property := range item.Properties {
			for _, value := range patch.Expand(property.Value.Text) {
				if value.Gap == nil && mentionsWarp(value.Text.Value) {
					f.checkDoor(patch, item, property.Key.Text, value)
				}
			}
		}
	}
	for _, oddity := range patch.Oddities() {
		if slices.Contains([]string{"AddWarps", "AddNpcWarps", "MapTiles", "SetProperties"}, oddity.Meant) {
			words := strings.NewReplacer(`"`, " ", "{{ModId}}", patch.Pack.ID).Replace(patch.Span.Content())
			f.add(FailedExit{Why: UnknownField, Guard: patch.Guard, By: patch, Span: oddity.Name.Span(), Text: words, Wrong: oddity.Meant})
		}
	}
	for _, property := range patch.Body.Map.Properties {
		if name := property.Key.Text; mentionsWarp(name.Value) && !isWarpList(name.Value) {
			for _, value := range patch.Expand(property.Value.Text) {
				f.add(FailedExit{Why: WrongMapProperty, Guard: value.Guard, By: patch, Span: name.Span(), Text: value.Text.Value, Wrong: name.Value})
			}
		}
	}
}

// checkDoor follows an item of MapTiles to the first thing that keeps it from being a door.
func (f *exitFinder) checkDoor(patch *merge.Application, item *contentpatcher.TileEdit, property source.Text, action merge.Expansion) {
	exit := FailedExit{Guard: action.Guard, By: patch, Span: action.Text.Span(), Text: action.Text.Value}
	fail := func(why ExitFailure, wrong source.Text) {
		exit.Why, exit.Span, exit.Wrong = why, wrong.Span(), wrong.Value
		f.add(exit)
	}
	at, placed := integers([]source.Text{item.X.Text, item.Y.Text})
	if placed {
		exit.Tile = image.Pt(at[0], at[1])
	}
	door, readable := route.ParseDoor(f.location, exit.Tile, exit.Text)
	first, _, _ := strings.Cut(strings.TrimSpace(exit.Text), " ")
	sheet, layer := item.Tilesheet, item.Layer
	switch {
	case property.Value != "Action":
		fail(WrongTileProperty, property)
	case layer.Parts == nil && layer.Text.Value != "Buildings":
		fail(WrongLayer, layer.Text)
	case !readable || !strings.Contains(first, "Warp"):
		fail(BadDoorText, action.Text)
	case f.maps.Location(door.Target) == nil:
		exit.Why, exit.Wrong = UnknownTarget, door.Target
		f.add(exit)
	case !placed:
	case !exit.Tile.In(f.Bounds()):
		fail(OffTheMap, item.X.Text)
	case sheet.Parts == nil && sheet.Text.Value != "" && f.version.sheets.Find(sheet.Text.Value) == nil:
		fail(UnknownTilesheet, sheet.Text)
	default:
		exit.Guard = exit.Guard.And(f.lacksBuildingsTile(exit.Tile))
		fail(NoTile, item.X.Text)
	}
}

func (f *exitFinder) lacksBuildingsTile(at image.Point) state.Guard {
	lacks := state.Never
	for _, cell := range f.version.cellCases(at, f.version.areaEdits, nil) {
		if cell.stack[tilemap.Buildings].Sheet == nil {
			lacks = lacks.Or(cell.guard)
		}
	}
	return lacks
}

// checkExits looks at the warps, and at the doors that come from map files.
func (f *exitFinder) checkExits() {
	for _, exit := range f.exits {
		if exit.isWarp && exit.By != nil && f.maps.Location(exit.Target) == nil {
			f.add(FailedExit{Why: UnknownTarget, Guard: exit.Guard, By: exit.By, Span: exit.Span, Text: exit.Target, Wrong: exit.Target, Tile: exit.Tile})
		}
	}
	for _, at := range f.version.doorCells() {
		for _, cell := range f.version.cellCases(at, f.version.areaEdits, nil) {
			exit := FailedExit{Why: BadDoorText, Guard: cell.guard, By: cell.by, Text: cell.stack[tilemap.Buildings].Own.Door, Tile: at}
			door, readable := route.ParseDoor(f.location, at, exit.Text)
			if readable {
				exit.Why, exit.Wrong = UnknownTarget, door.Target
			}
			if exit.Text != "" && (!readable || f.maps.Location(door.Target) == nil) {
				f.add(exit)
			}
		}
	}
}

// checkWarpLists finds the warps that are malformed, left behind in a pasted map, or erased.
func (f *exitFinder) checkWarpLists() {
	for _, name := range []string{"NPCWarp", "Warp"} {
		if list := f.version.properties[name]; list != nil {
			for _, piece := range list.pieces {
				if text := piece.text.Value; len(route.ParseWarps(text))*route.WarpFields != len(strings.Fields(text)) {
					f.add(FailedExit{Why: BadWarpText, Guard: piece.guard, By: piece.by, Span: piece.text.Span(), Text: text})
				}
			}
		}
		for _, area := range f.version.areaEdits {
			if area.paste == nil {
				continue
			}
			// A piece that was cut from a whole map keeps all that map's warps, which nobody means to copy.
			for _, warp := range route.ParseWarps(area.paste.Source.Properties[name]) {
				if warp.Tile.In(area.paste.From.Inset(-1)) {
					f.add(FailedExit{Why: NotCopied, Guard: area.guard, By: area.by, Text: warp.Target, Wrong: name})
				}
			}
		}
		earlier := []string{f.version.base.Properties[name]}
		for _, e := range f.version.mapAsset.edits {
			for _, step := range e.properties {
				if step.name != name {
					continue
				}
				if step.operation == nil {
					f.add(FailedExit{Why: Erased, Guard: step.guard, By: e.by, Span: step.value.Span(), Text: strings.Join(earlier, " "), Wrong: name})
				}
				earlier = append(earlier, step.value.Value)
			}
		}
	}
}

// checkStrayPatches finds the patches whose Target is no map, but is like this one's name or its location's.
func (f *exitFinder) checkStrayPatches() {
	names := []string{path.Base(f.version.mapAsset.asset), f.location}
	for _, target := range f.maps.strayTargets() {
		leaf := strings.TrimSuffix(strings.TrimSuffix(path.Base(target), ".tmx"), ".tbin")
		if _, alike := typo.Nearest(leaf, names); !alike && !slices.Contains(names, leaf) {
			continue
		}
		for _, patch := range f.maps.world.Applications(target) {
			warps := slices.Concat(patch.Body.Map.AddWarps, patch.Body.Map.AddNPCWarps)
			for _, item := range patch.Body.Map.Tiles {
				for _, property := range item.Properties {
					warps = append(warps, property.Value.Text)
				}
			}
			for _, warp := range warps {
				for _, text := range patch.Expand(warp) {
					f.add(FailedExit{Why: UnknownMap, Guard: text.Guard, By: patch, Span: patch.Target.Text.Span(), Text: text.Text.Value, Wrong: target})
				}
			}
		}
	}
}

// strayTargets lists the assets that only EditMap patches name, so that nothing supplies them.
func (s *shared) strayTargets() []string {
	if s.strays == nil {
		isCustom := func(target string) bool {
			return slices.ContainsFunc(s.world.CustomLocations, func(l merge.CustomLocation) bool { return strings.EqualFold("Maps/"+l.Name.Value, target) })
		}
		s.strays = slices.DeleteFunc(s.world.Targets(), func(target string) bool {
			return slices.ContainsFunc(s.world.PatchesFor(target), func(patch *merge.Patch) bool { return patch.Action != contentpatcher.EditMap }) ||
				s.world.Game.Has(target) || isCustom(target)
		})
	}
	return s.strays
}
