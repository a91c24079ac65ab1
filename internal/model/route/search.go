package route

import (
	"image"
	"slices"
	"sync"

	"schedlint/internal/format/tilemap"
)

// SearchLimit is the number of queue entries after which the game gives up.
const SearchLimit = 30000

const (
	straightBonus = 2
	// lowestScore shifts scores so that they can index the queue.
	lowestScore = -9
)

var groundBonus = [tilemap.GroundMask + 1]int32{tilemap.Stone: 7, tilemap.Wood: 4, tilemap.Dirt: 2, tilemap.Grass: 1}

// An entry is a tile in the queue. Entries are named by their position, and 0 is none.
type entry struct {
	x, y, score                        int16
	steps                              uint8 // the game's counter wraps too
	parent, nextInQueue, earlierOnTile int32
}

// A search holds the queue: one first-in, first-out list for each score. Its memory is reused.
type search struct {
	entries []entry
	lists   []struct{ first, last int32 }
	lowest  int32
	// onTile holds each tile's latest entry, or closed.
	onTile []int32
}

const closed = -1

var searches = sync.Pool{New: func() any { return &search{entries: make([]entry, 0, SearchLimit)} }}

// Undecided stands in a grid for a tile whose terrain depends on the game's state. It counts as a wall,
// except in a search, which asks about it.
const Undecided = tilemap.Wall | tilemap.GroundMask

// Query is one leg to search for.
type Query struct {
	From, To image.Point
	// Obstacles are the flags of the tiles that the path may not cross. It may start and end on any.
	Obstacles tilemap.Terrain
	Limit     int
	// Decide gives an Undecided tile's terrain, when the search comes to it.
	Decide func(image.Point) tilemap.Terrain
}

// Search gives the game's own path, both ends included, or nil. It is not always the shortest.
// It also counts the entries that it took from the queue.
func (g *Grid) Search(q Query) (path []image.Point, tried int) {
	from, to := q.From, q.To
	if near := g.bounds.Inset(-1); !from.In(near) || !to.In(near) {
		if Distance(from, to) > 1 {
			return nil, 0
		}
		return slices.Compact([]image.Point{from, to}), 0
	}
	s := searches.Get().(*search)
	defer s.release(g)
	s.start(g, from)
	goal, previous := g.index(to), from
	cells, onTile := g.cells, s.onTile[:len(g.cells)]
	offsets := [4]int{-1, 1, g.stride, -g.stride}
	for tried = 0; tried < q.Limit; tried++ {
		taken := s.take()
		if taken == 0 {
			break
		}
		here, steps := s.entries[taken].tile(), s.entries[taken].steps+1
		if here == to {
			return s.path(taken), tried
		}
		centre := g.index(here)
		onTile[centre] = closed
		for side, offset := range offsets {
			at := centre + offset
			earlier := onTile[at]
			if earlier == closed {
				continue
			}
			next, terrain := here.Add(sides[side]), cells[at]
			if terrain&Undecided == Undecided {
				terrain = q.Decide(next)
			}
			if terrain&q.Obstacles != 0 && at != goal {
				continue
			}
			score := int32(steps) + int32(Distance(next, to)) - groundBonus[terrain&tilemap.GroundMask] - lowestScore
			if side >= 2 && here.X == previous.X || side < 2 && here.Y == previous.Y {
				score -= straightBonus
			}
			if !s.isWaiting(earlier, score) {
				onTile[at] = s.add(entry{x: int16(next.X), y: int16(next.Y), score: int16(score), parent: taken, earlierOnTile: earlier, steps: steps})
			}
		}
		previous = here
	}
	return nil, tried
}

// sides is Neighbours as offsets.
var sides = Neighbours(image.Point{})

func (e *entry) tile() image.Point { return image.Pt(int(e.x), int(e.y)) }

func (s *search) start(g *Grid, from image.Point) {
	s.onTile = slices.Grow(s.onTile[:0], len(g.cells))
	scores := 256 + g.bounds.Dx() + g.bounds.Dy() + 2*margin - lowestScore
	s.lists = slices.Grow(s.lists[:0], scores)[:scores]
	clear(s.lists)
	s.entries, s.lowest = append(s.entries[:0], entry{}), 0
	s.onTile = s.onTile[:len(g.cells)]
	s.onTile[g.index(from)] = s.add(entry{x: int16(from.X), y: int16(from.Y)})
}

func (s *search) release(g *Grid) {
	// Clearing the whole grid is quicker than finding each tile, unless there are few.
	if len(s.entries) > len(s.onTile)/16 {
		clear(s.onTile)
	} else {
		for i := 1; i < len(s.entries); i++ {
			s.onTile[g.index(s.entries[i].tile())] = 0
		}
	}
	searches.Put(s)
}

// isWaiting looks through a tile's entries from its latest. They are all still queued, since taking one closes the tile.
func (s *search) isWaiting(latest, score int32) bool {
	for i := latest; i != 0; i = s.entries[i].earlierOnTile {
		if int32(s.entries[i].score) == score {
			return true
		}
	}
	return false
}

func (s *search) add(e entry) int32 {
	name := int32(len(s.entries))
	s.entries = append(s.entries, e)
	list := &s.lists[e.score]
	if list.first == 0 {
		list.first = name
	} else {
		s.entries[list.last].nextInQueue = name
	}
	list.last, s.lowest = name, min(s.lowest, int32(e.score))
	return name
}

func (s *search) take() int32 {
	for ; int(s.lowest) < len(s.lists); s.lowest++ {
		if list := &s.lists[s.lowest]; list.first != 0 {
			taken := list.first
			list.first = s.entries[taken].nextInQueue
			return taken
		}
	}
	return 0
}

func (s *search) path(last int32) []image.Point {
	length := 0
	for i := last; i != 0; i = s.entries[i].parent {
		length++
	}
	path := make([]image.Point, length)
	for i := last; i != 0; i = s.entries[i].parent {
		length--
		path[length] = s.entries[i].tile()
	}
	return path
}
