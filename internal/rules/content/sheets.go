package content

import (
	"image/png"
	"path"
	"slices"
	"strconv"
	"strings"

	"schedlint/contentpatcher"
	"schedlint/internal/format/source"
	"schedlint/internal/model/merge"
	"schedlint/internal/model/state"
)

type pixels struct{ width, height int }

func (s pixels) frames(frame pixels) int { return s.width / frame.width * (s.height / frame.height) }

func (s pixels) union(other pixels) pixels {
	return pixels{max(s.width, other.width), max(s.height, other.height)}
}

// sheets finds the largest size that a sprite sheet can have in any state, so that a frame beyond it is surely missing.
type sheets struct {
	world       *merge.World
	loadedSizes map[string]sheetSize
	editedSizes map[string]sheetSize
	sprites     map[string]spriteList
	// imageEdits has the EditImage patches by lower-case target, and under "" those whose target is computed.
	imageEdits map[string][]*contentpatcher.Patch
}

type sheetSize struct {
	pixels
	known bool
}

type spriteList struct {
	assets []string
	known  bool
}

func newSheets(w *merge.World) *sheets {
	return &sheets{world: w, loadedSizes: map[string]sheetSize{}, editedSizes: map[string]sheetSize{}, sprites: map[string]spriteList{}}
}

// loaded is the size before edits.
func (s *sheets) loaded(asset string) (pixels, bool) {
	size, done := s.loadedSizes[asset]
	if !done {
		size = s.measureLoads(asset)
		s.loadedSizes[asset] = size
	}
	return size.pixels, size.known
}

func (s *sheets) measureLoads(asset string) sheetSize {
	w := s.world
	if slices.ContainsFunc(w.UnknownNames, func(unknownName merge.UnknownName) bool { return unknownName.Name.Fits(asset) }) {
		return sheetSize{}
	}
	// A missing image is the usual case in a repository, and shows before any condition is worked out.
	for _, patch := range w.PatchesFor(asset) {
		if _, found := patch.Pack.Find(patch.FromFile.Text.Value); !found && patch.FromFile.Parts == nil {
			return sheetSize{}
		}
	}
	var size pixels
	replaced := state.Never
	for _, load := range w.Applications(asset) {
		for _, file := range load.Files() {
			own, known := imageSize(load.Pack.Mod, file.Text.Value)
			if !known {
				return sheetSize{}
			}
			size, replaced = size.union(own), replaced.Or(file.Guard)
		}
	}
	if width, height, inBase := w.Game.SpriteSize(asset); inBase && replaced != state.Always {
		size = size.union(pixels{width, height})
	}
	return sheetSize{size, size != pixels{}}
}

func imageSize(mod *contentpatcher.Mod, name string) (pixels, bool) {
	real, found := mod.Find(name)
	if !found {
		return pixels{}, false
	}
	file, err := mod.FS.Open(real)
	if err != nil {
		return pixels{}, false
	}
	defer func() { _ = file.Close() }() // it was only read
	config, err := png.DecodeConfig(file)
	return pixels{config.Width, config.Height}, err == nil
}

// edited is the size once every EditImage patch has extended the sheet, which they do downwards only.
func (s *sheets) edited(asset string) (pixels, bool) {
	size, done := s.editedSizes[asset]
	if done {
		return size.pixels, size.known
	}
	size.pixels, size.known = s.loaded(asset)
	lower := strings.ToLower(asset)
	for _, edit := range slices.Concat(s.editsOf(lower), s.editsOf("")) {
		start, _, _ := strings.Cut(strings.ToLower(contentpatcher.AssetName(edit.Target.Text.Value)), "{{")
		if size.known && strings.HasPrefix(lower, start) {
			bottom, known := bottomOf(edit)
			size.height, size.known = max(size.height, bottom), known
		}
	}
	s.editedSizes[asset] = size
	return size.pixels, size.known
}

// editsOf reads the EditImage patches, which the merge passes over, out of the files that it has opened.
func (s *sheets) editsOf(target string) []*contentpatcher.Patch {
	if s.imageEdits != nil {
		return s.imageEdits[target]
	}
	s.imageEdits = map[string][]*contentpatcher.Patch{}
	for _, pack := range s.world.Packs {
		patches := slices.Clone(pack.Patches)
		for _, file := range pack.Files() {
			if name := strings.TrimPrefix(file.Path, pack.Path+"/"); strings.EqualFold(path.Ext(name), ".json") && !strings.HasPrefix(name, "i18n/") {
				included, _ := pack.Include(source.Plain(name)) // other files have no patches
				patches = append(patches, included...)
			}
		}
		for _, patch := range patches {
			if patch.Action == contentpatcher.EditImage {
				name, _ := withModID(patch.Pack, patch.Target.Text.Value)
				name = strings.ToLower(name)
				s.imageEdits[name] = append(s.imageEdits[name], patch)
			}
		}
	}
	return s.imageEdits[target]
}

// withModID gives an asset's name if ModId is the only token in it.
func withModID(pack *contentpatcher.Pack, name string) (string, bool) {
	if name = strings.ReplaceAll(name, "{{ModId}}", pack.ID); strings.Contains(name, "{{") {
		return "", false
	}
	return contentpatcher.AssetName(name), true
}

// bottomOf is the lowest row of pixels that an EditImage patch draws on.
func bottomOf(edit *contentpatcher.Patch) (int, bool) {
	for _, area := range []string{"ToArea", "FromArea"} {
		bottom, given := 0, false
		for key, value := range merge.WrittenMembers(edit, area) {
			if strings.EqualFold(key.Value, "Height") || area == "ToArea" && strings.EqualFold(key.Value, "Y") {
				number, err := strconv.Atoi(value.Value)
				if err != nil {
					return 0, false
				}
				bottom, given = bottom+number, true
			}
		}
		if given {
			return bottom, true
		}
	}
	size, known := imageSize(edit.Pack.Mod, edit.FromFile.Text.Value)
	return size.height, known
}

// appearances lists the sheets that packs give an NPC through Appearance, which the merge leaves out.
func (s *sheets) appearances(npc string) ([]string, bool) {
	list, done := s.sprites[npc]
	if done {
		return list.assets, list.known
	}
	list.known = true
	for _, patch := range s.world.PatchesFor(merge.CharactersAsset) {
		if patch.Body == nil {
			continue
		}
		mayBeNPC := func(key contentpatcher.Template) bool {
			name, known := withModID(patch.Pack.Pack, key.Text.Value)
			return !known || name == npc
		}
		data := patch.Body.Data
		for _, member := range slices.Concat(data.Entries, data.Fields) {
			if len(data.TargetField) > 0 && mayBeNPC(data.TargetField[0]) || len(data.TargetField) == 0 && mayBeNPC(member.Key) {
				list.add(patch.Pack.Pack, member)
			}
		}
	}
	s.sprites[npc] = list
	return list.assets, list.known
}

func (l *spriteList) add(pack *contentpatcher.Pack, member contentpatcher.Member) {
	if sprite := member.Value.Text.Text.Value; strings.EqualFold(member.Key.Text.Value, "Sprite") && sprite != "" {
		name, known := withModID(pack, sprite)
		l.assets, l.known = append(l.assets, name), l.known && known
	}
	for _, inner := range member.Value.Members {
		l.add(pack, inner)
	}
	for _, item := range member.Value.Items {
		l.add(pack, contentpatcher.Member{Value: item})
	}
}
