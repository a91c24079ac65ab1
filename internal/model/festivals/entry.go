package festivals

import (
	"image"
	"slices"
	"strings"

	"schedlint/internal/format/eventscript"
	"schedlint/internal/format/source"
	"schedlint/internal/model/merge"
)

// Facings names the directions by their numbers.
var Facings = []string{"up", "right", "down", "left"}

// EntryFault is what makes the game skip an entry of a list.
type EntryFault int

// The faults of an entry.
const (
	BadTile EntryFault = iota + 1
	NoFacing
	BadFacing
	// Uncomputed marks an entry with a token whose value we lack. It may well be sound.
	Uncomputed
)

// Entry is a piece of a list, read as "name x y facing".
type Entry struct {
	// Whole is the entry without the spaces around it, and Place its x and y.
	Whole, Name, Place source.Text
	// NPC is empty if the name is not known.
	NPC    string
	Tile   image.Point
	Facing int
	Fault  EntryFault
}

// Entry reads the piece as an entry of a list. The game passes over a blank one.
func (p *Piece) Entry() (e Entry, ok bool) {
	if p.read == nil || p.read.of != p { // a copy of a piece may have another text
		p.read = &readEntry{of: p}
		p.read.entry, p.read.ok = p.readAsEntry()
	}
	return p.read.entry, p.read.ok
}

type readEntry struct {
	of    *Piece
	entry Entry
	ok    bool
}

func (p *Piece) readAsEntry() (e Entry, ok bool) {
	commands := eventscript.Split(p.Text.Value)
	if len(commands) == 0 {
		return e, false
	}
	c := commands[0]
	words := func(first, last int) source.Text { return p.Text.Slice(c.Words[first].Start, c.Words[last].End) }
	// The game fills in its own [tokens] and ${gender} switches before it reads the list.
	uncomputed := func(text string) bool { return merge.HasGap(text) || strings.ContainsAny(text, "[$^¦") }
	if e.Whole, e.Name = p.Text.Slice(c.Start, c.End), words(0, 0); !uncomputed(e.Name.Value) {
		e.NPC = c.Word(0)
	}
	x, y, placed := c.Pair(1)
	if e.Tile = image.Pt(x, y); placed {
		e.Place = words(1, 2)
	}
	number, isNumber := c.Int(3)
	if e.Facing = slices.Index(Facings, strings.ToLower(c.Word(3))); isNumber {
		e.Facing = number
	}
	switch {
	case uncomputed(words(0, min(3, len(c.Words)-1)).Value):
		e.Fault = Uncomputed
	case !placed:
		e.Fault = BadTile
	case c.Word(3) == "":
		e.Fault = NoFacing
	case e.Facing < 0 || e.Facing >= len(Facings):
		e.Fault = BadFacing
	}
	return e, true
}
