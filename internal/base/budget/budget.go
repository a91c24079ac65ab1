// Package budget ends a run that is cancelled, or whose input multiplies in a way that no single limit catches.
// It counts work, never time, so equal input ends alike on every computer.
package budget

import (
	"context"
	"fmt"
	"sync/atomic"

	"schedlint/internal/format/source"
)

// Units measure work: one is about a byte kept, or five nanoseconds.
type Units int

const (
	// Budget is the work that one run may do, and PerMod what each of its mods adds to that.
	Budget Units = 400_000_000
	PerMod Units = 500_000
)

// What one of each thing costs, with all that later stages do with it.
const (
	// Value is a JSON value in a patch that is read, an item of a token, or a piece of a text.
	Value Units = 100
	// Write is a patch to an asset, or a change to one of its keys.
	Write Units = 1000
	// Key is an entry of a schedule in one of its forms.
	Key Units = 5000
	// Finding is a fault found, or a doubt.
	Finding Units = 5000
	// Decision is a condition that one way for a day to go depends on.
	Decision Units = 80
	// Name is one name compared with a misspelt one.
	Name Units = 70
	// ParsedByte is a byte of a script, or of a structured entry that is edited.
	ParsedByte Units = 12
	// Tile is a tile of a map that is read.
	Tile Units = 12
	// Question is a test of whether two conditions can hold together.
	Question Units = 100
	// SearchStep is a tile that the game's search for a path comes to.
	SearchStep Units = 10
	// Step is one turn of a tight loop, or a byte copied.
	Step Units = 1
)

// Meter holds what is left of a run's budget. It is safe for concurrent use.
type Meter struct {
	ctx   context.Context
	left  atomic.Int64
	whole Units
}

// NewMeter gives the budget for a number of mods. It is all spent once ctx ends.
func NewMeter(ctx context.Context, mods int) *Meter {
	m := &Meter{ctx: ctx, whole: Budget + Units(mods)*PerMod}
	m.left.Store(int64(m.whole))
	return m
}

// Spend pays for count things that the text at a place asks for. Past the budget it unwinds the stack
// up to Catch, since no loop below that could go on to a sound result.
func (m *Meter) Spend(count int, cost Units, at source.Span) {
	if m.left.Add(-int64(count)*int64(cost)) < 0 {
		panic(&Error{at})
	}
	m.Poll()
}

// Poll is Spend for work that is slow but that input cannot multiply: it only ends a cancelled run.
func (m *Meter) Poll() {
	if m.ctx.Err() != nil {
		panic(&Error{})
	}
}

// Error says that a run passed its budget. The caller that holds the context knows whether that was by a cancel.
type Error struct {
	// At is the text that was being worked on. It may be zero.
	At source.Span
}

func (e *Error) Error() string {
	place := ""
	if !e.At.IsZero() {
		place = fmt.Sprintf("%s:%d: ", e.At.Path(), e.At.From().Line)
	}
	return place + "the patches multiply into more work than schedlint's limit for one run, so it stopped without a result; " +
		"check fewer mods at once, or pin some conditions with --set"
}

// Catch, when deferred, turns a spent budget into an error.
func Catch(err *error) {
	switch cause := recover().(type) {
	case nil:
	case *Error:
		*err = cause
	default:
		panic(cause)
	}
}
