// Package explain works out one NPC's day in one game state, and why it goes that way.
package explain

import (
	"schedlint/internal/format/source"
	"schedlint/internal/model/timeline"
	"schedlint/internal/result"
	"schedlint/internal/result/diag"
	"schedlint/schedule"
)

// Day is one NPC's day, as plain data that the text and the JSON are written from.
type Day struct {
	// NPC is the villager's internal name, and Asset the schedule that the game reads for them.
	NPC, Asset string
	Game       result.Game
	State      State
	// Absence is set where the NPC is not in the game in this state.
	Absence *Absence
	// Key is the selected key, before any redirect. It is empty if none was.
	Key     string
	Outcome schedule.Outcome
	// Tried is in the game's order, and ends with Key.
	Tried []Attempt
	// Scripts are those entered, in order. The stops come from the last.
	Scripts []Script
	// Home is nil where it is not known.
	Home *schedule.Place
	// Start is the stop at time 0, if any. Stops are the others, in written order.
	Start *Stop
	Stops []Stop
	// Festival is nil on an ordinary day.
	Festival *Festival
	// Faults are those that belong to no single stop.
	Faults []Fault
	Logged []schedule.Message
	// Tokens lists the tokens of C# mods that were taken to be false.
	Tokens []string
	// Assumptions says what else was assumed.
	Assumptions []string
	// UnusedPins lists each --set that changed nothing.
	UnusedPins []diag.UnusedPin
}

// State is the parts of the game state that choose a key.
type State struct {
	Season       string `json:"season"`
	Day          int    `json:"day"`
	Weekday      string `json:"weekday"`
	Year         int    `json:"year"`
	Weather      string `json:"weather"`
	Hearts       int    `json:"hearts"`
	Relationship string `json:"relationship"`
	// Festival is the ordinary festival of the date, which has no key of its own.
	Festival         string   `json:"festival,omitempty"`
	PassiveFestivals []string `json:"passiveFestivals,omitempty"`
	// Set is what the user pinned, as typed.
	Set []string `json:"set,omitempty"`
}

// Absence says why an NPC is not in the game.
type Absence struct {
	Reason string
	// Witness is a state in which the NPC is there, if any is.
	Witness []diag.Setting
}

// Attempt is one key that the game considered.
type Attempt struct {
	Key     string  `json:"key"`
	Verdict Verdict `json:"verdict"`
	// Why says in words why the key was passed over.
	Why string `json:"why,omitempty"`
	// Writes has the patches that removed an Absent key, or would have set it.
	Writes []Write `json:"-"`
}

// Verdict is what became of a key.
type Verdict string

// The verdicts on a key.
const (
	Chosen Verdict = "chosen"
	Absent Verdict = "absent"  // it fits this day, but the schedule lacks it
	NotDue Verdict = "not-due" // the schedule has it for other days
)

// Script is one entry that the game read.
type Script struct {
	Key string
	Via schedule.Via
	// Why says in words what led here. It is empty for the selected key.
	Why string
	// From is the word in the script before that led here.
	From source.Span
	// Text has its tokens filled in. It is nil where it is not at hand.
	Text *string
	// Writes is in the order applied, followed by the patches that are inactive.
	Writes []Write
}

// Write is one value given to a key, or its removal.
type Write struct {
	// Pack is empty for the base game.
	Pack   string
	Action result.Action
	Span   source.Span
	// When is the patch's conditions as written. For an Inactive write it is the one that does not hold.
	When string
	// Value has its tokens unexpanded.
	Value string
	Fate  Fate
}

// Fate is what became of a write.
type Fate string

// The fates of a write.
const (
	Won         Fate = "won"
	Amends      Fate = "amends" // it changes a part of the winner's value
	Overwritten Fate = "overwritten"
	Inactive    Fate = "inactive"
)

// Stop is a stop, with what the NPC does there.
type Stop struct {
	schedule.Stop
	Span source.Span
	// Route lists the locations walked through, both ends included.
	Route []string
	// Leaves is Time, or later if an earlier walk is still going on. It and Arrives are zero where not known.
	Leaves, Arrives int
	// Line is nil where the stop offers none.
	Line   *Line
	Faults []Fault
}

// Line is what the NPC says at a stop.
type Line struct {
	// Reference is the asset and key that the game uses: the animation's, if that has one.
	Reference string `json:"reference"`
	// Text is nil where the line is missing or not at hand.
	Text *string `json:"text"`
	// Note says who hears the line, or why there is no Text.
	Note string `json:"note,omitempty"`
}

// Fault is something that goes wrong on the day.
type Fault struct {
	Kind    FaultKind
	Message string
	// Span is zero in the base game's text.
	Span source.Span
}

// FaultKind is a way in which a day goes wrong.
type FaultKind = timeline.FaultKind

// The ways in which a day goes wrong, beside those that package timeline names.
const (
	DayLost      FaultKind = "day-lost"
	MissingKey   FaultKind = "missing-key"
	KeysClash    FaultKind = "keys-clash"
	NotLoaded    FaultKind = "not-loaded"
	SkippedPatch FaultKind = "skipped-patch"
	UnreadText   FaultKind = "unread-text"
	Late         FaultKind = "late"
	MissingLine  FaultKind = "missing-line"
)
