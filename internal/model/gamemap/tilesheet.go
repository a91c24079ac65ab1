package gamemap

import (
	"path"
	"slices"
	"strings"

	"schedlint/contentpatcher"
	"schedlint/internal/format/source"
	"schedlint/internal/format/tilemap"
	"schedlint/internal/model/merge"
	"schedlint/internal/model/state"
)

// Image is where SMAPI finds the image of a tilesheet in a pack's map. With both fields empty, it refuses the path.
type Image struct {
	// File is the image's path in the pack, if it is there. Otherwise Asset names it.
	File, Asset string
}

// findImage resolves a tilesheet's image, for a map file of a pack.
func findImage(pack *merge.Pack, mapFile string, sheet *tilemap.Sheet) Image {
	written := strings.ReplaceAll(sheet.Image, `\`, "/")
	rest, climbs := strings.CutPrefix(written, "../")
	hasDrive := len(written) > 1 && written[1] == ':'
	if strings.TrimSpace(rest) == "" || strings.HasPrefix(written, "/") || hasDrive || strings.Contains("/"+rest+"/", "/../") {
		return Image{}
	}
	// Authors put a dot before a copy that is only for Tiled.
	folder, name := path.Split(rest)
	rest = folder + strings.TrimLeft(name, ".")
	if !climbs {
		beside := path.Join(path.Dir(mapFile), rest)
		for _, candidate := range []string{beside, beside + ".png"} {
			if file, found := pack.Find(candidate); found {
				return Image{File: file}
			}
		}
	}
	if strings.EqualFold(path.Ext(rest), ".png") {
		rest = rest[:len(rest)-len(".png")]
	}
	if _, doubled := merge.InFolder(rest, "Maps/"); !climbs && !doubled {
		rest = "Maps/" + rest
	}
	return Image{Asset: contentpatcher.AssetName(rest)}
}

// findImages resolves each tilesheet of a map that was just read, and marks those whose images are in the pack.
func findImages(pack *merge.Pack, mapFile string, m *tilemap.Map) []Image {
	images := make([]Image, len(m.Sheets))
	for i, sheet := range m.Sheets {
		if images[i] = findImage(pack, mapFile, sheet); images[i].File != "" {
			sheet.Own = pack.ID + "/" + images[i].File
		}
	}
	return images
}

// File is a pack's map file that a location uses in some states.
type File struct {
	*tilemap.Map
	// Images holds the image of each of its Sheets.
	Images []Image
	// Path is its name in the pack, and Span the text that names it.
	Path  string
	Span  source.Span
	By    *merge.Application
	Guard state.Guard
	// Asset is the map that it supplies, or that it is pasted onto.
	Asset  string
	Pasted bool
}

// Files reads the files that the checked packs load as the location's map, or paste onto it. It leaves out those that cannot be read.
func (l *Location) Files() []File {
	var files []File
	add := func(f *file, own File) {
		if !own.By.Pack.Checked || own.Guard == state.Never {
			return
		}
		if m, err := f.read(); err == nil {
			own.Map, own.Images, own.Path = m, f.images, f.name
			files = append(files, own)
		}
	}
	for _, use := range l.uses {
		if !slices.ContainsFunc(l.maps.world.PatchesFor(use.asset), func(patch *merge.Patch) bool { return patch.Pack.Checked }) && len(l.maps.world.CustomLocations) == 0 {
			continue
		}
		r := use.mapAsset(l.maps.shared)
		for _, load := range r.loads {
			add(load.file, File{Span: load.span, By: load.by, Guard: load.guard.And(use.guard), Asset: r.asset})
		}
		for _, e := range r.edits {
			for _, step := range e.pastes {
				add(step.file, File{Span: e.by.FromFile.Text.Span(), By: e.by, Guard: step.guard.And(use.guard), Asset: r.asset, Pasted: true})
			}
		}
	}
	return files
}

// HasLayer holds where the location's map has a layer, once its patches are applied.
func (l *Location) HasLayer(layer tilemap.Layer) state.Guard {
	return l.overLayouts(func(layout *Layout) state.Guard {
		has := state.When(layout.version.base.HasLayer(layer))
		for _, e := range layout.version.areaEdits {
			if e.paste != nil && e.paste.Source.HasLayer(layer) || e.tile != nil && e.tile.Layer == layer {
				has = has.Or(e.guard)
			}
		}
		return has
	})
}
