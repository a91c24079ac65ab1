package result

import (
	"schedlint/internal/format/source"
	"schedlint/internal/result/diag"
	"schedlint/schedule"
)

// Diff is what changes for players between two versions of some mods.
type Diff struct {
	// Old and New name the versions.
	Old, New string
	// Differences has each NPC's together, and the most important first.
	Differences []Difference
	// Fixed is the findings that only the old version has.
	Fixed []diag.Finding
	// Uncompared lists what could not be compared.
	Uncompared []diag.Unverified
}

// DifferenceKind is what a difference is about.
type DifferenceKind string

// The kinds of difference.
const (
	DayDiffers      DifferenceKind = "day"
	LineDiffers     DifferenceKind = "line"
	HomeDiffers     DifferenceKind = "home"
	FestivalDiffers DifferenceKind = "festival"
	NPCAdded        DifferenceKind = "added"
	NPCRemoved      DifferenceKind = "removed"
)

// Difference is one pair of old and new behaviour, however many days it covers.
type Difference struct {
	NPC  string
	Kind DifferenceKind
	// Summary is a clause that follows the NPC's name, such as "loses the day".
	Summary string
	// Harmful is set where something that worked no longer does.
	Harmful bool
	// When says in words on which days it shows. It is empty if it always does.
	When string
	// Witness is one state that shows it, in both versions.
	Witness []diag.Setting
	// Span is the text behind it. That is in the old version if it was removed, and zero if no pack wrote it.
	Span          source.Span
	Before, After Behaviour
	// Rows shows the two side by side.
	Rows []Row
}

// Behaviour is what an NPC does in one version, in the state of a witness.
type Behaviour struct {
	// Absent is set where the NPC is not in the game. The day is then empty.
	Absent bool
	// Day has its walks planned.
	Day schedule.Day
	// Home is nil where it is not known.
	Home *schedule.Place
	// Line is set for a difference in a line, and Spot for one at a festival, where the NPC has one.
	Line *SaidLine
	Spot *FestivalSpot
}

// SaidLine is a stop's line. Text is nil where the game has none, or it is not at hand.
type SaidLine struct {
	Reference string  `json:"reference"`
	Text      *string `json:"text"`
}

// FestivalSpot is where an NPC stands in one part of a festival.
type FestivalSpot struct {
	Festival string `json:"name"`
	Part     string `json:"part"`
	X        int    `json:"x"`
	Y        int    `json:"y"`
	Facing   int    `json:"facing"`
}

// Row is one thing in words, before and after. A side is empty where that version lacks it.
type Row struct{ Before, After string }

// Changed reports whether the two sides differ.
func (r Row) Changed() bool { return r.Before != r.After }
