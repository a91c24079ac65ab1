package report

import (
	"image"
	"strconv"

	"schedlint/internal/result"
)

// pageMaps is the locations and festivals, and the tables that they index.
type pageMaps struct {
	Locations []pageLocation     `json:"locations"`
	Festivals []pageFestival     `json:"festivals"`
	Spots     table[pageSpot]    `json:"spots"`
	Drawings  table[pageDrawing] `json:"drawings"`
	Warps     table[[]pageWarp]  `json:"warps"`

	drawn map[*result.Drawing]int
}

type pageTile [2]int

func newPageTile(at image.Point) pageTile { return pageTile{at.X, at.Y} }

type pageLocation struct {
	Name string `json:"name"`
	Note string `json:"note,omitempty"`
	// Drawings has a date and a drawing for each day on which the map changes.
	Drawings [][2]int `json:"drawings"`
}

type pageDrawing struct {
	Location string `json:"location"`
	Width    int    `json:"width"`
	Cells    string `json:"cells"`
	Warps    int    `json:"warps"`
}

type pageWarp struct {
	Tile    pageTile `json:"tile"`
	To      string   `json:"to"`
	Arrival pageTile `json:"arrival"`
}

type pageFestival struct {
	Name   string      `json:"name"`
	Date   int         `json:"date"`
	Scenes []pageScene `json:"scenes"`
}

type pageScene struct {
	Title   string `json:"title"`
	Note    string `json:"note,omitempty"`
	Drawing int    `json:"drawing"`
	Spots   []int  `json:"spots"`
}

type pageSpot struct {
	NPC    string   `json:"npc"`
	Tile   pageTile `json:"tile"`
	Facing int      `json:"facing"`
	Pack   int      `json:"pack"`
	When   int      `json:"when,omitempty"`
}

// noDrawing is the index of a map that is not known.
const noDrawing = -1

func (p *pageData) addMaps(r *result.Result) {
	p.Locations = Each(r.Locations, func(location result.Location) pageLocation {
		out := pageLocation{Name: location.Name, Note: location.Note}
		for date, drawing := range location.Drawings {
			if date == 0 || drawing != location.Drawings[date-1] {
				out.Drawings = append(out.Drawings, [2]int{date, p.drawing(drawing)})
			}
		}
		return out
	})
	spot := func(s result.Spot) int {
		return p.Spots.share(pageSpot{s.NPC, newPageTile(s.Tile), s.Facing, p.packs.byID(s.Pack), p.phrase(s.When)})
	}
	p.Festivals = Each(r.Festivals, func(festival result.Festival) pageFestival {
		return pageFestival{festival.Name, festival.Date, Each(festival.Scenes, func(scene result.Scene) pageScene {
			return pageScene{scene.Title, scene.Note, p.drawing(scene.Drawing), Each(scene.Spots, spot)}
		})}
	})
}

func (m *pageMaps) drawing(d *result.Drawing) int {
	if m.drawn == nil {
		m.drawn = map[*result.Drawing]int{nil: noDrawing}
	}
	if _, done := m.drawn[d]; !done {
		warps := Each(d.Warps, func(w result.Warp) pageWarp { return pageWarp{newPageTile(w.Tile), w.To, newPageTile(w.Arrival)} })
		m.drawn[d] = m.Drawings.share(pageDrawing{d.Location, d.Width, runLengths(d.Cells), m.Warps.share(warps)})
	}
	return m.drawn[d]
}

// runLengths writes "aaab" as "3ab". The text holds no digits.
func runLengths(text string) string {
	var out []byte
	for start, end := 0, 0; start < len(text); start = end {
		for end < len(text) && text[end] == text[start] {
			end++
		}
		if end-start > 1 {
			out = strconv.AppendInt(out, int64(end-start), 10)
		}
		out = append(out, text[start])
	}
	return string(out)
}
