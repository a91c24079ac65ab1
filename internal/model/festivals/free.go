package festivals

import (
	"image"
	"slices"

	"schedlint/internal/base/budget"
	"schedlint/internal/format/source"
	"schedlint/internal/format/tilemap"
	"schedlint/internal/model/state"
)

// maxTried bounds the tiles that are looked at for a free one.
const maxTried = 200

// FreeTile finds the tile nearest to a spot that is open ground, and nobody else's, wherever the NPC is placed by that
// spot's text: on each map and in each year. It goes round walls, so the tile is on the same side of a fence.
// A reserved tile is passed over.
func (s *Scene) FreeTile(spot Spot, reserved func(image.Point) bool) (image.Point, bool) {
	uses := map[*Scene]state.Guard{}
	var scenes []*Scene
	for _, scene := range s.Festival.Scenes() {
		s.Festival.of.world.Budget.Spend(len(scene.Spots), 4*budget.Step, spot.Span)
		for _, other := range scene.Spots {
			if other.NPC == spot.NPC && other.Tile == spot.Tile && other.Span == spot.Span {
				uses[scene] = uses[scene].Or(other.Guard)
			}
		}
		if uses[scene] != state.Never {
			scenes = append(scenes, scene)
		}
	}
	queue, seen := []image.Point{spot.Tile}, map[image.Point]bool{spot.Tile: true}
	for i := 0; i < min(len(queue), maxTried); i++ {
		at := queue[i]
		if i > 0 && slices.ContainsFunc(scenes, func(scene *Scene) bool {
			return !uses[scene].Implies(scene.Location.Where(at, tilemap.Stack.OpenGround))
		}) {
			continue
		}
		if i > 0 && !reserved(at) && !slices.ContainsFunc(scenes, func(scene *Scene) bool { return scene.isTaken(at, spot.NPC, uses[scene]) }) {
			return at, true
		}
		for _, step := range []image.Point{{X: 1}, {X: -1}, {Y: 1}, {Y: -1}} {
			if next := at.Add(step); !seen[next] {
				seen[next], queue = true, append(queue, next)
			}
		}
	}
	return image.Point{}, false
}

func (s *Scene) isTaken(at image.Point, by string, within state.Guard) bool {
	s.Festival.of.world.Budget.Spend(len(s.Spots), 2*budget.Step, source.Span{})
	return slices.ContainsFunc(s.Spots, func(other Spot) bool { return other.Tile == at && other.NPC != by && other.Guard.Overlaps(within) })
}
