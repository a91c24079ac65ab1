package tilemap

import (
	"fmt"
	"image"
	"strconv"
	"strings"
)

// SeatKey is the key of Data/ChairTiles that makes this Buildings tile the corner of a seat. It is empty for no tile.
func (t Tile) SeatKey() string {
	if t.Sheet == nil || t.Sheet.Columns == 0 {
		return ""
	}
	name := imageName(t.Sheet.Image)
	for _, season := range []string{"summer_", "fall_", "winter_"} {
		if rest, ok := strings.CutPrefix(name, season); ok {
			name = "spring_" + rest
		}
	}
	return fmt.Sprintf("%s/%d/%d", name, t.Index%t.Sheet.Columns, t.Index/t.Sheet.Columns)
}

// SeatSize reads the width and height, in tiles, that start a value of Data/ChairTiles.
func SeatSize(value string) (size image.Point) {
	if fields := strings.SplitN(value, "/", 3); len(fields) >= 2 {
		size.X, _ = strconv.Atoi(fields[0])
		size.Y, _ = strconv.Atoi(fields[1])
	}
	return size
}
