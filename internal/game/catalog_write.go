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

	"schedlint/internal/format/eventscript"
	"schedlint/internal/format/record"
	"schedlint/internal/format/tilemap"
	"schedlint/schedule"
)

// WriteCatalog writes the facts of some game data, without its scripts, dialogue or art. Equal data gives equal bytes.
func WriteCatalog(w io.Writer, d Data) error {
	var out bytes.Buffer
	archive := zip.NewWriter(&out)
	archive.RegisterCompressor(zip.Deflate, func(w io.Writer) (io.WriteCloser, error) { return flate.NewWriter(w, flate.BestCompression) })
	seats := map[string]bool{}
	if listed, ok := d.Dictionary(SeatsAsset); ok {
		for _, entry := range listed.Entries {
			seats[entry.Key] = true
		}
	}
	for _, asset := range d.Names() {
		kind, facts, err := factsOf(d, asset, seats)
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
	if err := errors.Join(archive.SetComment(label(catalogFormat, d.Version())+strings.Repeat("0", checksumSize)), archive.Close()); err != nil {
		return err
	}
	body := out.Bytes()[:out.Len()-checksumSize]
	_, err := w.Write(append(body, checksum(body)...))
	return err
}

func factsOf(d Data, asset string, seats map[string]bool) (kind string, facts []byte, err error) {
	if inFolder(asset, mapsFolder) {
		if m, err := d.Map(asset); err == nil {
			return mapMember, m.Facts(seats), nil
		} else if !errors.Is(err, fs.ErrNotExist) {
			return "", nil, err
		}
	}
	if dictionary, ok := d.Dictionary(asset); ok {
		stored := make([]storedEntry, len(dictionary.Entries))
		for i, entry := range dictionary.Entries {
			stored[i] = entryFacts(d.Version(), asset, entry)
		}
		facts, err = json.Marshal(stored)
		return dictionaryMember, facts, err
	}
	if width, height, ok := d.SpriteSize(asset); ok {
		return spriteMember, fmt.Appendf(nil, "%d %d", width, height), nil
	}
	return nameMember, nil, nil
}

func entryFacts(version schedule.Version, asset string, entry Entry) storedEntry {
	stored := storedEntry{Key: entry.Key}
	switch model := record.For(asset); {
	case entry.Hidden:
		return storedEntry{entry.Key, entry.Value, entry.Summary, entry.Place, entry.Cues}
	case model != nil:
		stored.Value = model.Project(entry.Value)
	case strings.EqualFold(asset, festivalDatesAsset):
		stored.Value = entry.Value
	case strings.EqualFold(asset, SeatsAsset):
		size := tilemap.SeatSize(entry.Value)
		stored.Value = fmt.Sprintf("%d/%d", size.X, size.Y)
	case inFolder(asset, FestivalsFolder) && (strings.HasPrefix(entry.Key, "set-up") || strings.HasPrefix(entry.Key, "mainEvent")):
		stored.Cues = eventscript.Cues(entry.Value)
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
