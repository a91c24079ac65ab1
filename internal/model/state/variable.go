package state

import (
	"slices"
	"strings"
)

// Kind says what decides a variable's value, which decides how sure a finding is.
// Kinds combine as a bit set.
type Kind uint8

// The kinds of variable.
const (
	// Free values all occur in any story: the date, the weather, a config option.
	Free Kind = 1 << iota
	// Progress values come with play: the year, hearts, marriage.
	Progress
	// Opaque facts are set by the story in ways that we cannot follow: events, flags.
	Opaque
	// Uncomputable values come from code that we cannot run.
	Uncomputable
	// Moment values change during the day: the clock, the player's location.
	Moment
)

// Variable is one part of the game state, with a finite list of values.
type Variable struct {
	// Name is what --set calls it.
	Name   string
	Kind   Kind
	Values []string

	initial int
	pinned  bool
	level   int
	mark    uint32
	diagram *diagram
	ties    []*tie
	// notRoommate is the tie that keeps an NPC from being a roommate until a pack asks about it.
	// notSpouse keeps a roommate from being a spouse until then.
	notRoommate, notSpouse *tie
	askedAsSpouse          bool

	// A yes/no fact about one item of a token has its family and item.
	family *family
	item   string
	// A draw of a Random token has its label.
	draw string
	// phrase puts some of the values into words; nil gives "Name is value".
	phrase func(values []int) string
	// A quiet variable is left out of a witness while it has its value of a new game.
	quiet bool
}

// Initial is the index of the value on a new game, or of the pinned value.
func (v *Variable) Initial() int { return v.initial }

// Where holds in the states in which the variable's value, given by index, passes the test.
func (v *Variable) Where(test func(index int) bool) Guard {
	if v.pinned {
		return When(test(v.initial))
	}
	v.diagram.begin()
	return v.diagram.end(v.diagram.build(v, func(index int) *node { return When(test(index)).n }))
}

// At holds where the variable has the value with this index.
func (v *Variable) At(index int) Guard { return v.Where(func(i int) bool { return i == index }) }

// Is holds where the variable has one of the values, ignoring case.
func (v *Variable) Is(values ...string) Guard {
	return v.Where(func(i int) bool { return indexFold(values, v.Values[i]) >= 0 })
}

// Mod is the ID of the mod whose presence the variable stands for, if it does.
func (v *Variable) Mod() (id string, ok bool) {
	return v.item, v.family != nil && v.family.Token == hasMod
}

// Event is the ID of the event that the variable says was seen, if it does.
func (v *Variable) Event() (id string, ok bool) {
	return v.item, v.family != nil && v.family.Token == hasSeenEvent
}

// Visited is the location that the variable says was visited, if it does.
func (v *Variable) Visited() (location string, ok bool) {
	return v.item, v.family != nil && v.family.Token == hasVisitedLocation
}

func indexFold(list []string, value string) int {
	return slices.IndexFunc(list, func(item string) bool { return strings.EqualFold(item, value) })
}
