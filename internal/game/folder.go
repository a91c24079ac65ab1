package game

import (
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"slices"
	"strings"

	"schedlint/internal/format/tilemap"
	"schedlint/schedule"
)

// folder is Data read from files, with a catalogue behind it.
type folder struct {
	notices
	source   string
	version  schedule.Version
	fsys     fs.FS
	files    map[string]assetFile
	sizes    map[string]spriteSize
	fallback *catalog

	dictionaries cache[*Dictionary]
	maps         cache[*tilemap.Map]
	sprites      cache[spriteSize]
}

func (f *folder) Version() schedule.Version { return f.version }

func (f *folder) Source() string { return f.source }

// file finds the file that an asset is made from.
func (f *folder) file(asset string) (assetFile, bool) {
	id := assetID(asset)
	if f.version == schedule.V15 && strings.EqualFold(id, charactersAsset) {
		file, ok := f.files[assetID(dispositionsAsset)]
		file.asset = charactersAsset
		return file, ok
	}
	file, ok := f.files[id]
	if member, known := f.fallback.members[id]; known {
		file.asset = member.asset // a copied folder may have lost the game's spelling
	}
	return file, ok
}

func (f *folder) holdsGameData() bool {
	for id := range f.files {
		if f.fallback.Has(id) || inFolder(id, schedulesFolder) {
			return true
		}
	}
	return false
}

func (f *folder) Names() []string {
	names := map[string]string{}
	for id, size := range f.sizes {
		names[id] = size.asset
	}
	for id, file := range f.files {
		if !isTranslation(id) {
			names[id] = file.asset
		}
	}
	if file, ok := f.file(charactersAsset); ok {
		names[assetID(charactersAsset)] = file.asset
	}
	for id, member := range f.fallback.members {
		names[id] = member.asset
	}
	return slices.Sorted(maps.Values(names))
}

func (f *folder) Has(asset string) bool {
	_, isFile := f.file(asset)
	_, isSized := f.sizes[assetID(asset)]
	return isFile || isSized || f.fallback.Has(asset)
}

// load reads an asset from its file, or else from the catalogue. A file that does not parse gets a notice.
func load[V any](f *folder, cached *cache[V], asset string, read func(assetFile) (V, error), standIn func() (V, bool)) (V, error) {
	return cached.get(assetID(asset), func() (value V, err error) {
		file, ok := f.file(asset)
		if err = fs.ErrNotExist; ok {
			if value, err = read(file); err == nil {
				return value, nil
			}
		}
		value, stoodIn := standIn()
		switch {
		case !ok || errors.Is(err, errOtherKind) && !stoodIn:
			err = fs.ErrNotExist
		case stoodIn:
			f.add(fmt.Sprintf("%s in %s cannot be read (%v), so the built-in catalogue stands in for it.", file.path, f.source, err))
		default:
			f.add(fmt.Sprintf("%s in %s cannot be read (%v), so it is left out.", file.path, f.source, err))
			err = fmt.Errorf("%s in %s: %w", file.path, f.source, err)
		}
		if stoodIn {
			err = nil
		}
		return value, err
	})
}

func (f *folder) Dictionary(asset string) (*Dictionary, bool) {
	dictionary, err := load(f, &f.dictionaries, asset, f.readDictionary, func() (*Dictionary, bool) { return f.fallback.Dictionary(asset) })
	return dictionary, err == nil
}

func (f *folder) Map(asset string) (*tilemap.Map, error) {
	return load(f, &f.maps, asset, f.readMap, func() (*tilemap.Map, bool) {
		m, err := f.fallback.Map(asset)
		return m, err == nil
	})
}

func (f *folder) SpriteSize(asset string) (width, height int, ok bool) {
	size, err := load(f, &f.sprites, asset, f.readSpriteSize, func() (size spriteSize, ok bool) {
		if size, ok = f.sizes[assetID(asset)]; !ok {
			size.width, size.height, ok = f.fallback.SpriteSize(asset)
		}
		return size, ok
	})
	return size.width, size.height, err == nil
}
