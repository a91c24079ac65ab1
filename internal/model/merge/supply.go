package merge

import (
	"io"
	"path"
	"slices"
	"strings"

	"schedlint/contentpatcher"
	"schedlint/internal/base/budget"
	"schedlint/internal/base/typo"
	"schedlint/internal/format/source"
	"schedlint/internal/model/state"
)

// Supply says where an asset that we do not merge, such as an image, comes from.
type Supply struct {
	// Exists holds where the game or a Load has the asset. A Load whose file's name cannot be computed counts.
	Exists state.Guard
	Loads  []*Application
	// Pointers are the loaded files that hold a Git LFS pointer in place of an image. They supply nothing.
	Pointers []LoadedFile
	// Problems are those of the loads.
	Problems []Problem
}

// Supply looks for an asset in the game and in the packs' Load patches, and reads none of its content.
func (w *World) Supply(asset string) *Supply {
	asset = contentpatcher.AssetName(asset)
	key := strings.ToLower(asset)
	if s := w.supplies[key]; s != nil {
		return s
	}
	s := &Supply{Exists: state.Always}
	if w.supplies[key] = s; w.Game.Has(asset) {
		return s
	}
	s.Exists = state.Never
	for _, patch := range w.Applications(asset) {
		if patch.Action == contentpatcher.Load {
			s.Loads = append(s.Loads, patch)
		}
	}
	for _, file := range w.ChooseLoads(asset, s.Loads) {
		if isImage(file.Path) && file.By.Pack.isPointer(file.Path) {
			s.Pointers = append(s.Pointers, file)
		} else {
			s.Exists = s.Exists.Or(file.Wins)
		}
	}
	if s.Exists != state.Always {
		w.Budget.Spend(len(w.Problems), budget.Step, source.Span{})
		s.Problems = slices.DeleteFunc(slices.Clone(w.Problems), func(p Problem) bool { return !strings.EqualFold(p.Asset, asset) })
	}
	return s
}

func isImage(file string) bool { return strings.EqualFold(path.Ext(strings.TrimSpace(file)), ".png") }

// isPointer reports whether a file is the short text that Git LFS leaves in place of a large one.
func (p *Pack) isPointer(file string) bool {
	const start = "version https://git-lfs"
	f, err := p.FS.Open(file)
	if err != nil {
		return false
	}
	defer func() { _ = f.Close() }() // it was only read
	head := make([]byte, len(start))
	_, err = io.ReadFull(f, head)
	return err == nil && string(head) == start
}

// MissingArt describes a pack whose repository leaves its images out.
type MissingArt struct {
	// First is the first patch that names an image, and Images counts the names.
	First  *contentpatcher.Patch
	Images int
	// Pointers says that Git LFS pointers are there in place of images.
	Pointers bool
}

// MissingArt is nil unless the pack's FromFile fields name images and none of them is there.
// One missing image is a mistake, so it takes two, or a Git LFS pointer.
func (p *Pack) MissingArt() *MissingArt {
	if !p.artKnown {
		p.art, p.artKnown = p.findMissingArt(), true
	}
	return p.art
}

func (p *Pack) findMissingArt() *MissingArt {
	art, named := &MissingArt{}, map[string]bool{}
	for _, patch := range p.imagePatches {
		name := strings.ToLower(contentpatcher.AssetName(patch.FromFile.Text.Value))
		// One FromFile can name a file for each target.
		key := name
		if strings.Contains(name, "{{target") {
			key += patch.Target.Text.Value
		}
		if named[key] {
			continue
		}
		if named[key] = true; art.First == nil {
			art.First = patch
		}
		for _, file := range p.filesFor(patch.FromFile) {
			if !p.isPointer(file) {
				return nil
			}
			art.Pointers = true
		}
	}
	if art.Images = len(named); art.Images < 2 && !art.Pointers {
		return nil
	}
	return art
}

// filesFor lists the files that a FromFile may name, whatever the values of its tokens.
func (p *Pack) filesFor(name contentpatcher.Template) []string {
	if name.Parts == nil {
		if file, found := p.Find(name.Text.Value); found {
			return []string{file}
		}
		return nil
	}
	fixed := []string{""}
	for _, part := range name.Parts {
		if part.Token != nil {
			fixed = append(fixed, "")
		} else {
			fixed[len(fixed)-1] += strings.ToLower(strings.ReplaceAll(part.Literal, `\`, "/"))
		}
	}
	p.world.Budget.Spend(len(p.allFiles()), budget.Name, name.Text.Span())
	return slices.DeleteFunc(slices.Clone(p.allFiles()), func(file string) bool { return !typo.Fits(strings.ToLower(file), fixed) })
}
