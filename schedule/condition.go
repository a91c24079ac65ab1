package schedule

import "fmt"

// ConditionKind is a question about the game's state.
type ConditionKind int

// The questions that schedules depend on.
const (
	InSeason        ConditionKind = iota // the season is Name, in lower case
	OnDay                                // the day of the month is Number
	OnWeekday                            // the weekday is Number; 0 is Monday
	InFirstYear                          // it is year 1
	GreenRain                            // green rain is falling
	Raining                              // rain, a storm or green rain
	Rain2Roll                            // the coin toss for the rain2 key is won
	Married                              // the NPC is a player's spouse or roommate
	HeartsAtLeast                        // hearts with Name are Number or more
	HeartsEvenAbove                      // hearts with Name are Number, Number+2, Number+4 ...
	HasMail                              // the mail flag or world state ID Name is set
	FestivalActive                       // the passive festival Name is on
	FestivalDay                          // it is day Number, from 1, of the passive festival Name
	LocationOpen                         // JojaMart, Railroad or CommunityCenter, in Name, is open
)

// Condition is a yes-or-no fact about the game's state. Hearts with no Name are the NPC's own.
type Condition struct {
	Kind   ConditionKind `json:"kind"`
	Name   string        `json:"name,omitempty"`
	Number int           `json:"number,omitempty"`
	// Not reverses the fact.
	Not bool `json:"not,omitempty"`
}

var (
	seasons  = [...]string{"spring", "summer", "fall", "winter"}
	weekdays = [...]string{"Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "Saturday", "Sunday"}
)

// String states the condition in plain words, such as "it is not raining".
func (c Condition) String() string {
	subject, complement := c.words()
	if c.Not {
		return subject + " not " + complement
	}
	return subject + " " + complement
}

func (c Condition) words() (subject, complement string) {
	switch c.Kind {
	case InSeason:
		return "it is", c.Name
	case OnDay:
		return "it is", fmt.Sprintf("day %d", c.Number)
	case OnWeekday:
		if c.Number < 0 || c.Number >= len(weekdays) {
			return "it is", fmt.Sprintf("weekday %d", c.Number)
		}
		return "it is", weekdays[c.Number]
	case InFirstYear:
		return "it is", "year 1"
	case GreenRain:
		return "green rain is", "falling"
	case Raining:
		return "it is", "raining"
	case Rain2Roll:
		return "the coin toss for rain2 is", "won"
	case Married:
		return "the NPC is", "married"
	case HeartsAtLeast:
		return c.heartsSubject(), fmt.Sprintf("%d or more", c.Number)
	case HeartsEvenAbove:
		return c.heartsSubject(), fmt.Sprintf("one of %d, %d, %d and so on", c.Number, c.Number+2, c.Number+4)
	case HasMail:
		return "the mail flag " + c.Name + " is", "set"
	case FestivalActive:
		return "the festival " + c.Name + " is", "on"
	case FestivalDay:
		return "it is", fmt.Sprintf("day %d of the festival %s", c.Number, c.Name)
	case LocationOpen:
		return c.Name + " is", "open"
	}
	return fmt.Sprintf("condition %d is", c.Kind), "met"
}

func (c Condition) heartsSubject() string {
	if c.Name == "" {
		return "hearts with the NPC are"
	}
	return "hearts with " + c.Name + " are"
}

// firstUnmet is the index of the first condition that does not hold, or -1.
func firstUnmet(conditions []Condition, w World) int {
	for i, c := range conditions {
		if !holds(c, w) {
			return i
		}
	}
	return -1
}

// holds spares every World the handling of Not.
func holds(c Condition, w World) bool {
	want := !c.Not
	c.Not = false
	return w.Holds(c) == want
}
