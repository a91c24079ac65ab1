package tilemap

import (
	"bytes"
	"hash/maphash"
	"sync"
)

// Tilesets remembers what is inside the tilesets of some TMX maps. Each map holds a whole copy of those that it uses,
// and a pack's maps use the same few. It is safe for concurrent use, and the zero value is ready.
type Tilesets struct {
	mu     sync.Mutex
	byText map[digest]tilesetInside
	size   int
}

// A digest stands for a text. With 128 bits, and seeds that no file can know, no two texts share one.
type digest [2]uint64

var seeds = [2]maphash.Seed{maphash.MakeSeed(), maphash.MakeSeed()}

// maxRemembered bounds the bytes that Tilesets keeps.
const maxRemembered = 32 << 20

type tilesetInside struct {
	image       string
	tileFlags   []tileFlags
	firstFrames []int32
}

// readInside reads the children of the tileset element that has just been opened.
func (known *Tilesets) readInside(s *xmlScanner, sheet *Sheet, set *tileset) error {
	if s.selfClosing {
		return nil
	}
	const closing = "</tileset>"
	text, after, closed := bytes.Cut(s.rest, []byte(closing))
	key := digest{maphash.Bytes(seeds[0], text), maphash.Bytes(seeds[1], text)}
	known.mu.Lock()
	inside, met := known.byText[key]
	known.mu.Unlock()
	if met && closed {
		sheet.Image, sheet.tileFlags, set.firstFrames = inside.image, inside.tileFlags, inside.firstFrames
		s.rest, s.depth = after, s.depth-1
		return nil
	}
	for depth := s.depth; s.child(depth); {
		switch {
		case s.is("image"):
			sheet.Image = s.attribute("source")
		case s.is("tile"):
			if err := readSheetTile(s, sheet, set); err != nil {
				return err
			}
		}
	}
	if s.err == nil && closed && len(s.rest) == len(after) {
		known.remember(key, tilesetInside{sheet.Image, sheet.tileFlags, set.firstFrames})
	}
	return s.err
}

func (known *Tilesets) remember(key digest, inside tilesetInside) {
	known.mu.Lock()
	defer known.mu.Unlock()
	if known.size += len(inside.image) + 2*cap(inside.tileFlags) + 4*cap(inside.firstFrames); known.size > maxRemembered {
		return
	}
	if known.byText == nil {
		known.byText = map[digest]tilesetInside{}
	}
	known.byText[key] = inside
}
