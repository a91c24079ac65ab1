package gamemap

import (
	"image"

	"schedlint/internal/format/tilemap"
	"schedlint/internal/model/state"
)

// Features is where each tile of a layout is open water, and where it is part of a seat. The tiles are in rows.
type Features struct{ Water, Seats []state.Guard }

// Features is Where and Seat for every tile at once, for a drawing.
func (l *Layout) Features() Features {
	v, bounds := l.version, l.Bounds()
	// This is no work of the check's, so it must not bring the map nearer to its limit.
	defer func(work int) { v.work = work }(v.work)
	v.work = 0

	f := Features{make([]state.Guard, bounds.Dx()*bounds.Dy()), make([]state.Guard, bounds.Dx()*bounds.Dy())}
	sizes := map[*tilemap.Sheet]map[int]image.Point{}
	var cases []cellCase
	var onRow []areaEdit
	for y := range bounds.Dy() {
		l.maps.world.Budget.Poll()
		onRow = onRow[:0]
		for _, edit := range v.areaEdits {
			if edit.area.Min.Y <= y && y < edit.area.Max.Y {
				onRow = append(onRow, edit)
			}
		}
		for x := range bounds.Dx() {
			at := image.Pt(x, y)
			cases = v.cellCases(at, onRow, cases)
			for _, c := range cases {
				if i := y*bounds.Dx() + x; c.stack.OpenWater() {
					f.Water[i] = f.Water[i].Or(c.guard)
				}
				corner := c.stack[tilemap.Buildings]
				if corner.Sheet == nil {
					continue
				}
				size, known := sizes[corner.Sheet][corner.Index]
				if !known {
					size = l.maps.seatSizes()[corner.SeatKey()]
					if sizes[corner.Sheet] == nil {
						sizes[corner.Sheet] = map[int]image.Point{}
					}
					sizes[corner.Sheet][corner.Index] = size
				}
				if size == (image.Point{}) {
					continue
				}
				seat := image.Rect(0, 0, maxSeat, maxSeat).Intersect(image.Rectangle{Max: size}).Add(at).Intersect(bounds)
				for tile := range tilemap.Points(seat) {
					i := tile.Y*bounds.Dx() + tile.X
					f.Seats[i] = f.Seats[i].Or(c.guard)
				}
			}
		}
	}
	return f
}
