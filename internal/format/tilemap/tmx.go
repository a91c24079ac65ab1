package tilemap

import (
	"errors"
	"fmt"
	"image"
	"slices"
)

const (
	tilePixels = 16
	// maxTileData bounds the cells times the properties that a map's TileData objects set.
	maxTileData = 4 * MaxSide * MaxSide
)

type tmxReader struct {
	Map
	open     func(relative string) ([]byte, error)
	known    *Tilesets
	tilesets []tileset
	// Layers and objects are placed last, since the tilesets that they need may follow them.
	data    []layerData
	objects []tileData
}

type tileset struct {
	firstID, count int
	// firstFrames holds, for an animated index, the index of its first frame plus one.
	firstFrames []int32
}

type tileData struct {
	layer       Layer
	area        image.Rectangle
	name, value string
}

// ReadTMX reads a Tiled map as the mod loader does. open supplies a .tsx file by its path relative to the
// map, and may be nil. The Map does not refer to data afterwards.
func ReadTMX(data []byte, open func(relative string) ([]byte, error)) (*Map, error) {
	return new(Tilesets).ReadTMX(data, open)
}

// ReadTMX is the function of that name, and reads each distinct tileset once.
func (known *Tilesets) ReadTMX(data []byte, open func(relative string) ([]byte, error)) (*Map, error) {
	s := &xmlScanner{rest: data}
	if !s.child(0) || !s.is("map") {
		return nil, errors.New("this is not a TMX map: it does not start with a <map> element")
	}
	if s.attribute("orientation") != "orthogonal" {
		return nil, errors.New("the map's orientation is not \"orthogonal\"; in Tiled, set Orientation in the map's properties")
	}
	r := &tmxReader{Map: Map{Properties: map[string]string{}}, open: open, known: known}
	for s.child(1) {
		var err error
		switch string(s.name) {
		case "properties":
			for s.child(2) {
				r.Properties[s.attribute("name")] = s.attribute("value")
			}
		case "tileset":
			err = r.readTileset(s)
		case "layer":
			err = r.readLayer(s)
		case "objectgroup":
			r.readObjects(s)
		case "group":
			r.skipGroup(s)
		}
		if err != nil {
			return nil, err
		}
	}
	if s.err != nil {
		return nil, s.err
	}
	if r.Width == 0 && len(r.Grouped) > 0 {
		return nil, errors.New("its layers are inside a group, where the game does not read them; in Tiled, drag them out of the group")
	}
	if r.Width == 0 {
		return nil, errors.New("the map has no tile layer")
	}
	for _, data := range r.data {
		if err := r.placeTiles(data); err != nil && IsActorLayer(data.name) {
			delete(r.reading, data.name)
		} else if err != nil {
			return nil, fmt.Errorf("layer %q: %w", data.name, err)
		}
	}
	if err := r.placeObjects(); err != nil {
		return nil, err
	}
	r.finishActorLayers()
	m := r.Map
	return &m, nil
}

// skipGroup notes the layers that are lost in a group, however deep they lie.
func (r *tmxReader) skipGroup(s *xmlScanner) {
	for outer := s.depth; s.child(s.depth) || s.err == nil && s.depth >= outer; {
		name := s.attribute("name")
		if _, kept := LayerNamed(name); kept && (s.is("layer") || s.is("objectgroup")) && !slices.Contains(r.Grouped, name) {
			r.Grouped = append(r.Grouped, name)
		}
	}
}

func (r *tmxReader) readTileset(s *xmlScanner) error {
	set := tileset{firstID: s.number("firstgid")}
	source := s.attribute("source")
	if source != "" {
		if r.open == nil {
			return fmt.Errorf("the tileset %q is not at hand", source)
		}
		data, err := r.open(source)
		if err != nil {
			return fmt.Errorf("its tileset %q is not at hand (%w); add that file to the pack, or embed the tileset in Tiled", source, err)
		}
		if s = (&xmlScanner{rest: data}); !s.child(0) || !s.is("tileset") {
			return fmt.Errorf("%q is not a tileset", source)
		}
	}
	sheet := &Sheet{ID: s.attribute("name"), Columns: s.number("columns"), External: source != ""}
	set.count = s.number("tilecount")
	if err := r.known.readInside(s, sheet, &set); err != nil {
		return err
	}
	r.tilesets = append(r.tilesets, set)
	return r.addSheet(sheet)
}

func readSheetTile(s *xmlScanner, sheet *Sheet, set *tileset) error {
	index := s.number("id")
	for depth := s.depth; s.child(depth); {
		switch {
		case s.is("properties"):
			for s.child(depth + 1) {
				if name := s.raw("name"); flagsOf(string(name)) != 0 {
					if err := sheet.SetProperty(index, string(name), string(s.raw("value"))); err != nil {
						return err
					}
				}
			}
		case s.is("animation") && s.child(depth+1) && index >= 0 && index < MaxSheetTiles:
			if index >= len(set.firstFrames) {
				set.firstFrames = extended(set.firstFrames, index)
			}
			set.firstFrames[index] = int32(s.number("tileid")&indexMask) + 1
		}
	}
	return nil
}

func (r *tmxReader) readObjects(s *xmlScanner) {
	layer, kept := LayerNamed(string(s.raw("name")))
	for kept && s.child(2) {
		if !s.is("object") || string(s.raw("name")) != "TileData" {
			continue
		}
		object := xmlScanner{attributes: s.attributes}
		for s.child(3) {
			for inProperties := s.is("properties"); inProperties && s.child(4); {
				if name := s.raw("name"); flagsOf(string(name)) != 0 {
					corner := image.Pt(object.number("x"), object.number("y")).Div(tilePixels)
					area := image.Rectangle{corner, corner.Add(image.Pt(object.number("width"), object.number("height")).Div(tilePixels))}
					r.objects = append(r.objects, tileData{layer, area, string(name), s.attribute("value")})
				}
			}
		}
	}
}

func (r *tmxReader) placeObjects() error {
	budget := maxTileData
	for _, object := range r.objects {
		l, area := &r.layers[object.layer], object.area.Intersect(r.Bounds())
		if budget -= area.Dx() * area.Dy(); budget < 0 {
			return fmt.Errorf("the map's TileData objects set more than %d properties", maxTileData)
		}
		if l.cells == nil {
			continue
		}
		var set Properties
		set.Set(object.name, object.value)
		for p := range Points(area) {
			if at := p.Y*r.Width + p.X; l.cells[at] != 0 {
				own := l.own[at]
				own.Delete(object.name)
				l.setOwn(at, Properties{own.Door + set.Door, own.tileFlags | set.tileFlags})
			}
		}
	}
	return nil
}
