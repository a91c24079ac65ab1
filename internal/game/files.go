package game

import (
	"bytes"
	"errors"
	"fmt"
	"image/png"
	"path"
	"slices"
	"strings"

	"schedlint/internal/format/record"
	"schedlint/internal/format/source"
	"schedlint/internal/format/tilemap"
	"schedlint/internal/format/xnb"
	"schedlint/schedule"
)

// errOtherKind marks a sound file that holds something else than what was asked for, such as a tilesheet among the maps.
var errOtherKind = errors.New("it holds another kind of asset")

// read gives a file's bytes, if it has one of the extensions.
func (f *folder) read(file assetFile, extensions ...string) ([]byte, error) {
	if !slices.Contains(extensions, file.extension) {
		return nil, errOtherKind
	}
	return source.ReadBytes(f.fsys, file.path)
}

func fromXNB(err error) error {
	if errors.Is(err, xnb.ErrWrongKind) {
		return errOtherKind
	}
	return err
}

func (f *folder) readDictionary(file assetFile) (*Dictionary, error) {
	model := record.For(file.asset)
	var entries []Entry
	var err error
	switch {
	case model == nil:
		entries, err = f.readStrings(file)
	case f.version == schedule.V15:
		entries, err = f.readOldRecords(file)
	default:
		entries, err = f.readRecords(file, model)
	}
	return &Dictionary{Name: file.asset, Entries: entries}, err
}

// readEntries reads a data asset with the parser for its file's format.
func (f *folder) readEntries(file assetFile, binary func([]byte) ([]xnb.Pair, error), text func(source.Value) ([]Entry, error)) ([]Entry, error) {
	data, err := f.read(file, ".xnb", ".json")
	if err != nil {
		return nil, err
	}
	if file.extension == ".xnb" {
		pairs, err := binary(data)
		entries := make([]Entry, len(pairs))
		for i, pair := range pairs {
			entries[i] = Entry{Key: pair.Key, Value: pair.Value}
		}
		return entries, fromXNB(err)
	}
	root, syntax := source.ParseJSON(source.Decode(file.path, data))
	switch {
	case syntax != nil:
		return nil, fmt.Errorf("line %d: %s", syntax.Span.From().Line, strings.TrimSuffix(syntax.Message, "."))
	case root.Kind() != source.Object:
		return nil, errOtherKind
	}
	return text(root)
}

func (f *folder) readStrings(file assetFile) ([]Entry, error) {
	return f.readEntries(file, xnb.Strings, func(root source.Value) ([]Entry, error) {
		pairs, notText := source.Strings(root)
		if notText != nil {
			return nil, errOtherKind
		}
		entries := make([]Entry, len(pairs))
		for i, pair := range pairs {
			entries[i] = Entry{Key: pair.Key.Value, Value: pair.Value.Value}
		}
		return entries, nil
	})
}

func (f *folder) readRecords(file assetFile, model *record.Model) ([]Entry, error) {
	entries, err := f.readEntries(file, xnb.Records, func(root source.Value) ([]Entry, error) {
		var entries []Entry
		positions := map[string]int{}
		for key, value := range root.Members() {
			name := key.Str()
			if _, repeated := positions[name]; !repeated {
				positions[name] = len(entries)
				entries = append(entries, Entry{Key: name})
			}
			entries[positions[name]].Value = value.Raw()
		}
		return entries, nil
	})
	if err != nil {
		return nil, err
	}
	return entries, convertEach(entries, func(entry Entry) (string, *record.Failure) { return model.Convert(entry.Value) })
}

func convertEach(entries []Entry, convert func(Entry) (string, *record.Failure)) error {
	for i, entry := range entries {
		converted, failure := convert(entry)
		if failure != nil {
			return fmt.Errorf("in %q, %s", entry.Key, failure.Message)
		}
		entries[i].Value = converted
	}
	return nil
}

func (f *folder) readMap(file assetFile) (*tilemap.Map, error) {
	data, err := f.read(file, ".xnb", ".tmx", ".tbin")
	if err != nil {
		return nil, err
	}
	switch file.extension {
	case ".tmx":
		return tilemap.ReadTMX(data, func(relative string) ([]byte, error) {
			return source.ReadBytes(f.fsys, path.Join(path.Dir(file.path), strings.ReplaceAll(relative, `\`, "/")))
		})
	case ".xnb":
		if data, err = xnb.Map(data); err != nil {
			return nil, fromXNB(err)
		}
	}
	return tilemap.ReadTBIN(data)
}

func (f *folder) readSpriteSize(file assetFile) (size spriteSize, err error) {
	data, err := f.read(file, ".xnb", ".png")
	if err != nil {
		return size, err
	}
	if file.extension == ".xnb" {
		size.width, size.height, err = xnb.TextureSize(data)
		return size, fromXNB(err)
	}
	config, err := png.DecodeConfig(bytes.NewReader(data))
	return spriteSize{width: config.Width, height: config.Height}, err
}
