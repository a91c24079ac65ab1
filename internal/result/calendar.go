package result

import (
	"image"

	"schedlint/internal/format/source"
)

// DaysInYear is four seasons of 28 days, from spring 1.
const DaysInYear = 112

// Calendar is one NPC's year under each setting of the page's switches.
// Equal days, plans and drawings are shared by pointer.
type Calendar struct {
	NPC, Asset string
	// LineAssets names the assets from which the NPC's stops take their lines.
	LineAssets []string
	// Untouched marks a villager whom no pack changes, and who is there only to be seen on the maps.
	Untouched bool
	Years     []Year
}

// Year is the days under one weather, marriage and heart level.
type Year struct {
	Weather string
	Married bool
	Hearts  int
	Days    [DaysInYear]*Day
}

// Day is what an NPC may do on one date.
type Day struct {
	// Note says where the date overrules a switch, as a festival does the weather.
	Note string
	// Only says when the NPC follows this schedule at all. It is empty if that is always.
	Only string
	// Alternatives starts with the one nearest to a new game.
	Alternatives []Alternative
}

// Alternative is one plan for a day, and what else must hold for it.
type Alternative struct {
	// When is what sets it apart from a new game, and is empty if the plan is the only one.
	// InFull is all its conditions, if there are more.
	When, InFull string
	Plan         *Plan
	// Causes names the findings that can show in it.
	Causes []Cause
}

// Cause identifies a finding, which an ignore comment or the baseline may since have hidden.
type Cause struct {
	Rule string
	Span source.Span
}

// Plan is one resolved day.
type Plan struct {
	// Keys starts with the key chosen and ends with the one whose stops are walked. It is empty if none is chosen.
	Keys []KeyUse
	// Label stands for the day in the calendar where no key is chosen.
	Label string
	// Outcome says what happens, if it is not simply the stops.
	Outcome string
	// Failed is set where the day is lost or the game crashes.
	Failed bool
	// Unknown is set where the stops are not known.
	Unknown bool
	Stops   []Stop
}

// KeyUse is one script that a day enters.
type KeyUse struct {
	Key string
	// Via says how the day got here; empty for the key chosen.
	Via string
	// Pack is empty for the base game.
	Pack string
	Span source.Span
}

// Stop is one line of a day's timeline.
type Stop struct {
	// Time is the departure, as the game writes it; 0 is where the day starts.
	Time int
	// Arrives is 0 where it is not known.
	Arrives  int
	Facing   int
	Location string
	Tile     image.Point
	// Details holds short facts in words: the facing, the animation, the length of the walk.
	Details []string
	// Line is what the NPC says there, one text for each box of dialogue.
	Line []string
	// Trouble says why the stop is not reached, if it is not.
	Trouble string
	// Causes names the findings that are about that trouble.
	Causes []Cause
	Legs   []*Leg
}

// Leg is the part of a walk that lies in one location.
type Leg struct {
	Drawing  *Drawing
	From, To image.Point
	// Moves has one of L, R, U and D for each step.
	Moves string
	// Blocked is set where no path leads from From to To.
	Blocked bool
}
