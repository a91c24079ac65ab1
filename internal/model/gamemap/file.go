package gamemap

import (
	"errors"
	"fmt"
	"io/fs"
	"path"
	"strings"
	"sync"

	"schedlint/internal/base/budget"
	"schedlint/internal/format/source"
	"schedlint/internal/format/tilemap"
	"schedlint/internal/format/xnb"
	"schedlint/internal/model/merge"
	"schedlint/internal/model/state"
)

// maxTilesAhead bounds the maps that are read before anything is known to need them.
const maxTilesAhead = 8_000_000

// A file is a map that is decoded once, by whichever goroutine first needs it.
type file struct {
	name string
	read func() (*tilemap.Map, error)
	// images is set by read, for a pack's file.
	images []Image
}

// A fileKey without a pack names one of the game's assets.
type fileKey struct {
	pack *merge.Pack
	name string
}

func (s *shared) file(pack *merge.Pack, name string) *file {
	key := fileKey{pack, name}
	if s.files[key] == nil {
		f := &file{name: name}
		s.files[key] = f
		decode := sync.OnceValues(func() (*tilemap.Map, error) {
			if pack == nil {
				return s.world.Game.Map(name)
			}
			m, err := s.readMap(pack, name)
			if err == nil {
				f.images = findImages(pack, name, m)
			}
			return m, err
		})
		f.read = sync.OnceValues(func() (*tilemap.Map, error) {
			m, err := decode()
			if err == nil && pack != nil {
				s.world.Budget.Spend(m.Width*m.Height, budget.Tile, pack.Span)
			}
			return m, err
		})
		s.inBackground(func() {
			if s.tilesAhead.Load() > maxTilesAhead {
				return
			}
			if m, err := decode(); err == nil { // whoever needs the file reports its error
				s.tilesAhead.Add(int64(m.Width * m.Height))
			}
		})
	}
	return s.files[key]
}

func (s *shared) readMap(pack *merge.Pack, name string) (*tilemap.Map, error) {
	found, ok := pack.Find(name)
	if !ok {
		return nil, &fs.PathError{Op: "open", Path: name, Err: fs.ErrNotExist}
	}
	return source.ReadWith(pack.FS, found, func(data []byte) (*tilemap.Map, error) { return s.decodeMap(pack, name, data) })
}

func (s *shared) decodeMap(pack *merge.Pack, name string, data []byte) (*tilemap.Map, error) {
	switch strings.ToLower(path.Ext(name)) {
	case ".tmx":
		return s.tilesets.ReadTMX(data, func(relative string) ([]byte, error) {
			return pack.ReadBytes(path.Join(path.Dir(name), strings.ReplaceAll(relative, `\`, "/")))
		})
	case ".tbin":
		return tilemap.ReadTBIN(data)
	case ".xnb":
		data, err := xnb.Map(data)
		if err != nil {
			return nil, err
		}
		return tilemap.ReadTBIN(data)
	}
	return nil, errors.New("a map must come from a .tmx, .tbin or .xnb file")
}

// reportGroups records that the game drops some layers of a patch's file.
func reportGroups(m *tilemap.Map, f *file, by *merge.Application, where state.Guard, at source.Span) {
	if len(m.Grouped) > 0 && by != nil {
		by.Fail(GroupedLayers, where, at, "", fmt.Sprintf("%q has %s inside a group, where the game does not read layers", f.name, state.List(m.Grouped, "and")),
			"in Tiled, drag the layers out of the group")
	}
}
