package game

import (
	"archive/zip"
	"bytes"
	"compress/flate"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"strings"

	"schedlint/internal/format/record"
	"schedlint/schedule"
)

// WriteCatalog writes the facts of some game data, without its scripts, dialogue or art. Equal data gives equal bytes.
func WriteCatalog(w io.Writer, d Data) error {
	var out bytes.Buffer
	archive := zip.NewWriter(&out)
	archive.RegisterCompressor(zip.Deflate, func(w io.Writer) (io.WriteCloser, error) { return flate.NewWriter(w, flate.BestCompression) })
	for _, asset := range d.Names() {
		kind, facts, err := factsOf(d, asset)
		if err != nil {
			return err
		}
		header := &zip.FileHeader{Name: kind + "/" + asset, Method: zip.Deflate}
		if kind == spriteMember || kind == nameMember {
			header.Method = zip.Store
		}
		member, err := archive.CreateHeader(header)
		if err != nil {
			return err
		}
		if _, err := member.Write(facts); err != nil {
			return err
		}
	}
	if err := errors.Join(archive.SetComment(label(d.Version())+strings.Repeat("0", checksumSize)), archive.Close()); err != nil {
		return err
	}
	body := out.Bytes()[:out.Len()-checksumSize]
	_, err := w.Write(append(body, checksum(body)...))
	return err
}

func factsOf(d Data, asset string) (kind string, facts []byte, err error) {
	if inFolder(asset, mapsFolder) {
		m, err := d.Map(asset)
		if errors.Is(err, fs.ErrNotExist) {
			return nameMember, nil, nil // a tilesheet
		} else if err != nil {
			return "", nil, err
		}
		facts, err = m.MarshalBinary()
		return mapMember, facts, err
	}
	if dictionary, ok := d.Dictionary(asset); ok {
		stored := make([]storedEntry, len(dictionary.Entries))
		for i, entry := range dictionary.Entries {
			stored[i] = entryFacts(d.Version(), asset, entry)
		}
		facts, err = json.Marshal(stored)
		return dictionaryMember, facts, err
	}
	if inFolder(asset, spritesFolder) {
		if width, height, ok := d.SpriteSize(asset); ok {
			return spriteMember, fmt.Appendf(nil, "%d %d", width, height), nil
		}
	}
	return nameMember, nil, nil
}

func entryFacts(version schedule.Version, asset string, entry Entry) storedEntry {
	stored := storedEntry{Key: entry.Key}
	switch model := record.For(asset); {
	case entry.Hidden:
		return storedEntry{entry.Key, entry.Value, entry.Summary, entry.Place}
	case model != nil:
		stored.Value = model.Project(entry.Value)
	case strings.EqualFold(asset, festivalDatesAsset):
		stored.Value = entry.Value
	case inFolder(asset, schedulesFolder):
		stored.Summary = schedule.Summarize(version, entry.Value)
		if !strings.EqualFold(entry.Key, "default") && !strings.EqualFold(entry.Key, "spring") {
			stored.Summary.Bed = nil // no bed stop reads another key, and it would give a stop away
		}
		if place, _, ok := schedule.ParseReplacement(version, entry.Value); ok && strings.HasSuffix(strings.ToLower(entry.Key), "_replacement") {
			stored.Place = &place
		}
	}
	return stored
}
