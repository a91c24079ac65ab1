// Package route plans a walk as the game does: the locations to pass through, and the tiles within each.
// It knows nothing of packs or game states.
package route

import (
	"image"
	"strconv"
	"strings"
)

// Exit is a warp or a door.
type Exit struct {
	Tile image.Point
	// Target is the location's name as the map spells it.
	Target  string
	Arrival image.Point
}

// Warp is an exit from a map's Warp or NPCWarp property.
type Warp struct {
	Exit
	// Start and End are the bytes of the property's value that name the target.
	Start, End int
}

// WarpFields is the number of words in one warp.
const WarpFields = 5

// ParseWarps reads a Warp or NPCWarp property. A malformed group of five words is skipped.
func ParseWarps(value string) []Warp {
	var warps []Warp
	var group [WarpFields]string
	var warp Warp
	n, offset := 0, 0
	for word := range strings.SplitSeq(value, " ") {
		if word != "" {
			if group[n] = word; n == 2 {
				warp.Target, warp.Start, warp.End = word, offset, offset+len(word)
			}
			if n = (n + 1) % WarpFields; n == 0 && parsePoint(group[0], group[1], &warp.Tile) && parsePoint(group[3], group[4], &warp.Arrival) {
				warp.Target = resolveBoat(warp.Target)
				warps = append(warps, warp)
			}
		}
		offset += len(word) + 1
	}
	return warps
}

func parsePoint(x, y string, into *image.Point) bool {
	px, errX := strconv.ParseInt(strings.TrimSpace(x), 10, 32)
	py, errY := strconv.ParseInt(strings.TrimSpace(y), 10, 32)
	*into = image.Pt(int(px), int(py))
	return errX == nil && errY == nil
}

// ParseDoor reads the Action of a Buildings tile in a location, whose first word contains "Warp".
func ParseDoor(location string, tile image.Point, action string) (Exit, bool) {
	words := words(action)
	if len(words) == 0 || location == "Mountain" && tile == image.Pt(8, 20) {
		return Exit{}, false
	}
	exit := Exit{Tile: tile}
	switch words[0] {
	case "WarpCommunityCenter":
		exit.Target, exit.Arrival = "CommunityCenter", image.Pt(32, 23)
	case "Warp_Sunroom_Door":
		exit.Target, exit.Arrival = "Sunroom", image.Pt(5, 13)
	case "WarpBoatTunnel":
		exit.Target = boatTunnel
	default:
		if len(words) < 4 || !parsePoint(words[1], words[2], &exit.Arrival) {
			return Exit{}, false
		}
		exit.Target = words[3]
	}
	if exit.Target == boatTunnel {
		exit.Target, exit.Arrival = resolveBoat(exit.Target), image.Pt(17, 43)
	}
	return exit, true
}

func words(text string) []string {
	return strings.FieldsFunc(text, func(r rune) bool { return r == ' ' })
}

const boatTunnel = "BoatTunnel"

// resolveBoat takes NPCs who enter the boat tunnel straight to the island.
func resolveBoat(target string) string {
	if target == boatTunnel {
		return "IslandSouth"
	}
	return target
}
