package tilemap

import (
	"errors"
	"fmt"
	"image"
	"path"
	"slices"
	"strconv"
	"strings"
)

// PasteMode is EditMap's PatchMode.
type PasteMode int

// What a paste does where its source has no tile.
const (
	// ReplaceByLayer clears the cell, on the layers that the source has.
	ReplaceByLayer PasteMode = iota
	// Overlay keeps the cell.
	Overlay
	// Replace clears the cell on every layer.
	Replace
)

// Paste is EditMap's FromFile step. It works cell by cell, so that a caller can keep each cell's history.
type Paste struct {
	Source   *Map
	From, To image.Rectangle
	Mode     PasteMode

	// targetSheets holds the target's tilesheet for each of Source's.
	targetSheets Sheets
}

// Check says why Content Patcher would skip the paste.
func (p *Paste) Check() error {
	switch {
	case min(p.From.Min.X, p.From.Min.Y, p.To.Min.X, p.To.Min.Y, p.From.Dx(), p.From.Dy()) < 0:
		return errors.New("an area has a negative number in it")
	case p.From.Size() != p.To.Size():
		return fmt.Errorf("FromArea is %d by %d tiles, but ToArea is %d by %d", p.From.Dx(), p.From.Dy(), p.To.Dx(), p.To.Dy())
	case p.From.Max.X > p.Source.Width || p.From.Max.Y > p.Source.Height:
		return fmt.Errorf("FromArea reaches past the edge of its file, which is %d by %d tiles", p.Source.Width, p.Source.Height)
	}
	return nil
}

// MatchSheets pairs the source's tilesheets with the target's, and gives the target's afterwards. It must
// precede Apply. A sheet with the same ID and image takes on the target's index properties.
func (p *Paste) MatchSheets(target Sheets) Sheets {
	target = slices.Clip(target)
	p.targetSheets = nil
	for _, sheet := range p.Source.Sheets {
		match := target.Find(sheet.ID)
		if match == nil || match.Own != sheet.Own || !strings.EqualFold(imageName(match.Image), imageName(sheet.Image)) {
			renamed := *sheet
			renamed.ID, match = target.unusedID(sheet.ID), &renamed
			target = append(target, match)
		}
		p.targetSheets = append(p.targetSheets, match)
	}
	return target
}

// imageName drops what differs between the ways in which maps name one image.
func imageName(source string) string {
	name := path.Base(strings.ReplaceAll(source, `\`, "/"))
	return strings.TrimPrefix(strings.TrimSuffix(name, ".png"), ".")
}

func (s Sheets) unusedID(id string) string {
	if !strings.HasPrefix(strings.ToLower(id), "z_") {
		id = "z_" + id
	}
	unused := id
	for n := 2; s.Find(unused) != nil; n++ {
		unused = id + "_" + strconv.Itoa(n)
	}
	return unused
}

// Apply gives what the target's cell at a point within To holds after the paste.
func (p *Paste) Apply(at image.Point, stack Stack) Stack {
	i := p.sourceCell(at)
	for kind := range layerCount {
		l := &p.Source.layers[kind]
		switch {
		case l.cells != nil && l.cells[i] != 0:
			l.read(i, p.targetSheets, &stack[kind])
		case p.clears(l):
			stack[kind] = Tile{}
		}
	}
	return stack
}

func (p *Paste) sourceCell(at image.Point) int {
	from := at.Sub(p.To.Min).Add(p.From.Min)
	return from.Y*p.Source.Width + from.X
}

// clears reports whether an empty cell on a layer of the source empties the target's.
func (p *Paste) clears(l *layer) bool {
	return p.Mode == Replace || p.Mode == ReplaceByLayer && l.cells != nil
}

// TileEdit is one item of EditMap's MapTiles.
type TileEdit struct {
	Layer Layer
	// Sheet and Index are nil where the item does not set them.
	Sheet      *Sheet
	Index      *int
	Remove     bool
	Properties []PropertyEdit
}

// PropertyEdit sets or deletes one of a tile's own properties.
type PropertyEdit struct {
	Name, Value string
	Delete      bool
}

// DecidedByStart reports whether the start of a property's value shows what it means to a walker. For an Action that
// is a whole first word that is no warp; the rest is taken not to hold the words that let walkers through.
func DecidedByStart(name, start string) bool {
	word, _, whole := strings.Cut(strings.TrimLeft(start, " "), " ")
	return name != "Type" && (name != "Action" || whole && !strings.Contains(word, "Warp"))
}

// MakesDoor reports whether the property is the action of a door.
func (e PropertyEdit) MakesDoor() bool {
	var set Properties
	set.Set(e.Name, e.Value)
	return !e.Delete && set.Door != ""
}

// Apply gives the cell after the edit. One that would have to make a tile from too little changes nothing.
func (e *TileEdit) Apply(stack Stack) Stack {
	tile := &stack[e.Layer]
	if e.Sheet == nil && e.Index == nil && len(e.Properties) == 0 {
		if e.Remove {
			*tile = Tile{}
		}
		return stack
	}
	if (e.Remove || tile.Sheet == nil) && (e.Sheet == nil || e.Index == nil) {
		return stack
	}
	if e.Sheet != nil {
		tile.Sheet = e.Sheet
	}
	if e.Index != nil {
		tile.Index = *e.Index
	}
	for _, property := range e.Properties {
		if property.Delete {
			tile.Own.Delete(property.Name)
		} else {
			tile.Own.Set(property.Name, property.Value)
		}
	}
	return stack
}
