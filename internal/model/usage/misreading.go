package usage

import (
	"slices"
	"strconv"
	"strings"

	"schedlint/internal/model/merge"
	"schedlint/internal/model/npcs"
	"schedlint/internal/model/state"
	"schedlint/schedule"
)

// A Misreading is a way in which the game takes a stop's words for something else than the author meant.
// The other rules leave a misread stop's animation and dialogue alone, so that one cause gives one finding.
type Misreading int

const (
	ReadRightly Misreading = iota
	// SwallowsNext has the next stop among its words, for want of a slash.
	SwallowsNext
	// RepeatsTime has its time again where x should be.
	RepeatsTime
	// LocationAfterTile has its location in the animation's place.
	LocationAfterTile
	// FacingInWords has a word such as "left" for its facing.
	FacingInWords
	// ExtraNumber has a number in the animation's place.
	ExtraNumber
	// GluedDialogue has no space before the dialogue's quote.
	GluedDialogue
	// TextAfterDialogue goes on after the closing quote.
	TextAfterDialogue
	// LeftoverWords has more words than a stop takes.
	LeftoverWords
)

// Facings names the directions, by their numbers.
var Facings = []string{"up", "right", "down", "left"}

// IsNumber reports whether a word is a whole number.
func IsNumber(word string) bool {
	_, err := strconv.Atoi(word)
	return err == nil
}

// Misread finds the first way in which a stop is misread, and the text at fault.
func (u *Usage) Misread(script *npcs.Script, stop *schedule.WrittenStop) (Misreading, schedule.Range) {
	animation := stop.Animation
	if at, found := swallowedTime(script, stop); found {
		return SwallowsNext, at
	}
	switch {
	case !stop.Bed && stop.X == stop.Time && stop.Time >= 600:
		return RepeatsTime, stop.XWord.At
	case strings.Contains(animation.Text, `"`) && !strings.Contains(strings.SplitN(animation.Text, `"`, 2)[0], ":"):
		return GluedDialogue, animation.At
	case animation.Text != "" && u.World.Asset(merge.AnimationsAsset).Entry(animation.Text) == nil:
		switch {
		case stop.Location.Text == "" && u.Cast.LocationExists(animation.Text) != state.Never:
			return LocationAfterTile, animation.At
		case slices.Contains(Facings, strings.ToLower(animation.Text)):
			return FacingInWords, animation.At
		case IsNumber(animation.Text):
			return ExtraNumber, animation.At
		}
	}
	if tail := afterClosingQuote(script, stop); tail.End > tail.Start {
		return TextAfterDialogue, tail
	}
	if len(stop.Ignored) > 0 {
		return LeftoverWords, schedule.Range{Start: stop.Ignored[0].At.Start, End: stop.Ignored[len(stop.Ignored)-1].At.End}
	}
	return ReadRightly, schedule.Range{}
}

// afterClosingQuote is the text that follows a stop's dialogue, which the game adds to its key.
func afterClosingQuote(script *npcs.Script, stop *schedule.WrittenStop) schedule.Range {
	at := stop.Dialogue.At
	inner := strings.TrimLeft(script.Text.Value[at.Start:at.End], `"`)
	_, tail, _ := strings.Cut(inner, `"`)
	if tail = strings.TrimLeft(tail, `"`); strings.Trim(tail, `" `) == "" {
		return schedule.Range{}
	}
	return schedule.Range{Start: at.End - len(strings.TrimLeft(tail, " \t\r\n")), End: at.End}
}

// swallowedTime finds a time, followed by a place, among the words after a stop's tile.
func swallowedTime(script *npcs.Script, stop *schedule.WrittenStop) (schedule.Range, bool) {
	start := max(stop.YWord.At.End, stop.Location.At.End)
	if tail := afterClosingQuote(script, stop); tail.End > 0 {
		start = tail.Start
	} else if len(stop.Ignored) == 0 && stop.Animation.Text != "bed" {
		return schedule.Range{}, false
	}
	rest := script.Text.Value[start:stop.At.End]
	words := strings.Fields(rest)
	for i, word := range words {
		time, err := strconv.Atoi(strings.TrimPrefix(word, "a"))
		after := words[i+1:]
		if err != nil || time < 600 || len(after) == 0 {
			continue
		}
		if after[0] == "bed" || len(after) > 1 && IsNumber(after[1]) && (IsNumber(after[0]) || len(after) > 2 && IsNumber(after[2])) {
			at := start + strings.Index(rest, word)
			return schedule.Range{Start: at, End: at + len(word)}, true
		}
	}
	return schedule.Range{}, false
}
