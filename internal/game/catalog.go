package game

import (
	"archive/zip"
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"hash/crc32"
	"io"
	"io/fs"
	"slices"
	"strings"

	"schedlint/internal/format/eventscript"
	"schedlint/internal/format/tilemap"
	"schedlint/schedule"
)

// A catalogue is a zip with one member for each asset, named "<kind>/<asset>", so that a run decodes only what it needs.
// Its comment, the file's last bytes, is a label that ends with a checksum of all that comes before.
const (
	// catalogFormat changes whenever a member's encoding does, including tilemap's binary form and schedule.Summary.
	catalogFormat = 2
	labelStart    = "schedlint catalogue, format %d"
	labelRest     = ", game %s crc32 "
	checksumSize  = 8

	maxMemberSize = 16 << 20
)

// The kinds of member.
const (
	dictionaryMember = "dictionary" // storedEntry values, as JSON
	mapMember        = "map"        // tilemap's binary form
	spriteMember     = "sprite"     // any image: "width height"
	nameMember       = "name"       // empty: the asset is only known to exist
)

type storedEntry struct {
	Key     string
	Value   string            `json:",omitempty"`
	Summary schedule.Summary  `json:",omitzero"`
	Place   *schedule.Place   `json:",omitempty"`
	Cues    []eventscript.Cue `json:",omitempty"`
}

type catalogMember struct {
	kind, asset string
	file        *zip.File
}

// catalog is Data read from a catalogue.
type catalog struct {
	notices
	source       string
	version      schedule.Version
	members      map[string]catalogMember
	dictionaries cache[*Dictionary]
	maps         cache[*tilemap.Map]
	format       int
	// newer supplies what an older format lacks. It is nil for the current one.
	newer *catalog
}

var (
	errNotCatalog = errors.New("it is not a catalogue, or it was cut short; give the game's folder, or a file made by `schedlint catalog`")
	errDamaged    = errors.New("the catalogue is damaged; make it again with `schedlint catalog`")
)

func checksum(data []byte) string { return fmt.Sprintf("%08x", crc32.ChecksumIEEE(data)) }

// readCatalog opens a user's catalogue. Damage is found now, since later it would look like an asset that the game lacks.
func readCatalog(data []byte, source string) (*catalog, error) {
	c, err := indexCatalog(bytes.NewReader(data), int64(len(data)), source)
	if err != nil {
		return nil, err
	}
	if end := len(data) - checksumSize; checksum(data[:end]) != string(data[end:]) {
		return nil, errDamaged
	}
	if c.format < catalogFormat {
		c.completeFrom(builtin(c.version))
	}
	return c, nil
}

func indexCatalog(r io.ReaderAt, size int64, source string) (*catalog, error) {
	archive, err := zip.NewReader(r, size)
	if err != nil {
		return nil, errNotCatalog
	}
	format, version, err := readLabel(archive.Comment)
	if err != nil {
		return nil, err
	}
	c := &catalog{source: source, version: version, format: format, members: make(map[string]catalogMember, len(archive.File))}
	for _, file := range archive.File {
		kind, asset, _ := strings.Cut(file.Name, "/")
		c.members[assetID(asset)] = catalogMember{kind, asset, file}
	}
	return c, nil
}

func label(format int, version schedule.Version) string {
	return fmt.Sprintf(labelStart+labelRest, format, version)
}

func readLabel(comment string) (format int, version schedule.Version, err error) {
	if _, err := fmt.Sscanf(comment, labelStart, &format); err != nil {
		return 0, 0, errNotCatalog
	}
	if format > catalogFormat {
		return 0, 0, fmt.Errorf("a newer schedlint made this catalogue (format %d; this one reads format %d); "+
			"update schedlint, or make it again with `schedlint catalog`", format, catalogFormat)
	}
	for _, version := range []schedule.Version{schedule.V16, schedule.V15} {
		if format > 0 && strings.HasPrefix(comment, label(format, version)) {
			return format, version, nil
		}
	}
	return 0, 0, errDamaged
}

func (c *catalog) Version() schedule.Version { return c.version }

func (c *catalog) Source() string { return c.source }

func (c *catalog) Names() []string {
	names := make([]string, 0, len(c.members))
	for _, member := range c.members {
		names = append(names, member.asset)
	}
	slices.Sort(names)
	return names
}

func (c *catalog) Has(asset string) bool {
	_, ok := c.members[assetID(asset)]
	return ok
}

// decode hands an asset's member to a parser, if the asset is of that kind.
func (c *catalog) decode(asset, kind string, parse func([]byte) error) error {
	member := c.members[assetID(asset)]
	if member.kind != kind {
		return fs.ErrNotExist
	}
	data, err := inflate(member.file)
	if err == nil {
		err = parse(data)
	}
	if err != nil {
		err = fmt.Errorf("%s: %s cannot be read (%w): %w", c.source, member.asset, err, errDamaged)
		c.add(err.Error())
	}
	return err
}

func inflate(file *zip.File) ([]byte, error) {
	if file.UncompressedSize64 > maxMemberSize {
		return nil, fmt.Errorf("it is over %d MB", maxMemberSize>>20)
	}
	reader, err := file.Open()
	if err != nil {
		return nil, err
	}
	data := make([]byte, file.UncompressedSize64)
	_, err = io.ReadFull(reader, data)
	return data, errors.Join(err, reader.Close())
}

func (c *catalog) Dictionary(asset string) (*Dictionary, bool) {
	id := assetID(asset)
	dictionary, err := c.dictionaries.get(id, func() (*Dictionary, error) {
		var stored []storedEntry
		if err := c.decode(id, dictionaryMember, func(data []byte) error { return json.Unmarshal(data, &stored) }); err != nil {
			return nil, err
		}
		dictionary := &Dictionary{Name: c.members[id].asset, Entries: make([]Entry, len(stored))}
		hidden := !strings.EqualFold(id, festivalDatesAsset)
		for i, entry := range stored {
			dictionary.Entries[i] = Entry{entry.Key, entry.Value, hidden, entry.Summary, entry.Place, entry.Cues}
		}
		if c.newer != nil {
			c.completeDictionary(dictionary)
		}
		return dictionary, nil
	})
	return dictionary, err == nil
}

func (c *catalog) Map(asset string) (*tilemap.Map, error) {
	return c.maps.get(assetID(asset), func() (*tilemap.Map, error) {
		m := new(tilemap.Map)
		if err := c.decode(asset, mapMember, m.UnmarshalBinary); err != nil {
			return nil, err
		}
		if c.newer != nil {
			return c.completeMap(asset, m), nil
		}
		return m, nil
	})
}

func (c *catalog) SpriteSize(asset string) (width, height int, ok bool) {
	err := c.decode(asset, spriteMember, func(data []byte) error {
		_, err := fmt.Sscan(string(data), &width, &height)
		return err
	})
	return width, height, err == nil
}
