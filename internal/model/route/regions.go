package route

import (
	"image"
	"slices"

	"schedlint/internal/format/tilemap"
)

// Regions divides a grid's open tiles into the areas within which a walker can move.
// It answers "can this be reached?" at once, where Search must walk.
type Regions struct {
	grid *Grid
	// runs holds the stretches of open tiles, row by row. Those of row y start at rows[y].
	runs []run
	rows []int32
	// Count is the number of regions. They are numbered from 1.
	Count int
}

type run struct {
	start, end int16
	// region names an earlier run of the same region, or this one, until the regions are numbered.
	region int32
}

// Regions joins the tiles that have none of the obstacles.
func (g *Grid) Regions(obstacles tilemap.Terrain) *Regions {
	width, height := g.bounds.Dx(), g.bounds.Dy()
	r := &Regions{grid: g, runs: make([]run, 0, 4*height), rows: make([]int32, height+1)}
	for y := range height {
		row, above := g.cells[g.index(image.Pt(0, y)):][:width], r.rows[max(0, y-1)]
		for x := 0; x < width; x++ {
			start := x
			for x < width && row[x]&obstacles == 0 {
				x++
			}
			if x == start {
				continue
			}
			added := int32(len(r.runs))
			r.runs = append(r.runs, run{int16(start), int16(x), added})
			for above < r.rows[y] && int(r.runs[above].end) <= start {
				above++
			}
			for i := above; i < r.rows[y] && int(r.runs[i].start) < x; i++ {
				a, b := r.firstRun(i), r.firstRun(added)
				r.runs[max(a, b)].region = min(a, b)
			}
		}
		r.rows[y+1] = int32(len(r.runs))
	}
	for i := range r.runs {
		if own := &r.runs[i].region; int(*own) == i {
			r.Count++
			*own = int32(r.Count)
		} else {
			*own = r.runs[*own].region
		}
	}
	return r
}

// firstRun finds the earliest run that another is known to be joined to, and shortens the way there.
func (r *Regions) firstRun(i int32) int32 {
	for r.runs[i].region != i {
		r.runs[i].region = r.runs[r.runs[i].region].region
		i = r.runs[i].region
	}
	return i
}

// At gives a tile's region, or 0 if it is blocked.
func (r *Regions) At(p image.Point) int {
	if p.In(r.grid.bounds) {
		for _, run := range r.runs[r.rows[p.Y]:r.rows[p.Y+1]] {
			if p.X < int(run.start) {
				break
			} else if p.X < int(run.end) {
				return int(run.region)
			}
		}
	}
	return 0
}

// beside gives the regions of a tile's neighbours.
func (r *Regions) beside(p image.Point) (regions [4]int) {
	for i, next := range Neighbours(p) {
		regions[i] = r.At(next)
	}
	return regions
}

// Connected reports whether there is a path. As in the game, neither end need be open.
func (r *Regions) Connected(from, to image.Point) bool {
	if Distance(from, to) <= 1 {
		return true
	}
	starts := r.beside(from)
	for _, last := range Neighbours(to) {
		if region := r.At(last); region != 0 && slices.Contains(starts[:], region) {
			return true
		}
	}
	return false
}

// Nearest gives the open, dry tile nearest to a goal among those that can be reached.
func (r *Regions) Nearest(from, to image.Point) (nearest image.Point, found bool) {
	starts := r.beside(from)
	for y := range r.grid.bounds.Dy() {
		for _, run := range r.runs[r.rows[y]:r.rows[y+1]] {
			if !slices.Contains(starts[:], int(run.region)) {
				continue
			}
			for p := image.Pt(int(run.start), y); p.X < int(run.end); p.X++ {
				if (!found || Distance(p, to) < Distance(nearest, to)) && r.grid.At(p)&tilemap.Water == 0 {
					nearest, found = p, true
				}
			}
		}
	}
	return nearest, found
}
