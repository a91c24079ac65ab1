package schedule_test

import (
	"slices"
	"strings"

	"schedlint/schedule"
)

// state is one plain game state, in the shape of the conformance cases.
type state struct {
	Season                                         string
	Day, Year, FestivalDay, WalkSteps              int
	Raining, GreenRain, Rain2Roll, Married, Island bool
	Festival                                       string
	Hearts                                         map[string]int
	Mail, Animations, MissingLocations             []string
	Accessible                                     map[string]bool
}

// world is a schedule.World with nothing undecided.
type world struct {
	state
	version schedule.Version
	npc     string
	home    schedule.Place
	entries map[string]schedule.Entry
	// exactKeys says that lookups heed letter case.
	exactKeys bool
	// walk, if set, is the answer for every walk.
	walk *schedule.Walk
}

// newWorld is Wednesday the 10th of summer, with every location closed that can be.
func newWorld(v schedule.Version, scripts map[string]string) *world {
	w := &world{
		state:   state{Season: "summer", Day: 10, Year: 2},
		version: v, npc: "Wren", home: schedule.Place{Location: "WrenHouse", X: 4, Y: 6},
		entries: map[string]schedule.Entry{},
	}
	folded := map[string]bool{}
	for key, text := range scripts {
		w.entries[key] = schedule.Entry{Key: key, Text: text}
		folded[strings.ToLower(key)] = true
	}
	w.exactKeys = v == schedule.V15 || len(folded) < len(scripts)
	return w
}

func (w *world) follow(key string) schedule.Day { return schedule.Follow(w.version, w.npc, key, w) }

func (w *world) Holds(c schedule.Condition) bool {
	hearts := w.Hearts[c.Name]
	if c.Name == "" {
		hearts = w.Hearts[w.npc]
	}
	switch c.Kind {
	case schedule.InSeason:
		return w.Season == c.Name
	case schedule.OnDay:
		return w.Day == c.Number
	case schedule.OnWeekday:
		return (w.Day-1)%7 == c.Number
	case schedule.InFirstYear:
		return w.Year == 1
	case schedule.GreenRain:
		return w.GreenRain
	case schedule.Raining:
		return w.Raining
	case schedule.Rain2Roll:
		return w.Rain2Roll
	case schedule.Married:
		return w.Married
	case schedule.HeartsAtLeast:
		return hearts >= c.Number
	case schedule.HeartsEvenAbove:
		return hearts >= c.Number && (hearts-c.Number)%2 == 0
	case schedule.HasMail:
		return slices.Contains(w.Mail, c.Name)
	case schedule.FestivalActive:
		return w.Festival == c.Name
	case schedule.FestivalDay:
		return w.Festival == c.Name && w.FestivalDay == c.Number
	case schedule.LocationOpen:
		return w.Accessible[c.Name]
	}
	panic("unknown condition: " + c.String())
}

func (w *world) Entry(key string) (schedule.Entry, bool) {
	if entry, ok := w.entries[key]; ok || w.exactKeys {
		return entry, ok
	}
	for spelling, entry := range w.entries {
		if strings.EqualFold(spelling, key) {
			return entry, true
		}
	}
	return schedule.Entry{}, false
}

func (w *world) Home() schedule.Place { return w.home }

func (w *world) HasAnimation(name string) bool { return slices.Contains(w.Animations, name) }

func (w *world) HasLocation(name string) bool {
	return name != "" && !slices.Contains(w.MissingLocations, name)
}

func (w *world) Walk(from, to schedule.Place) schedule.Walk {
	switch {
	case w.walk != nil:
		return *w.walk
	case !w.HasLocation(from.Location) || !w.HasLocation(to.Location):
		return schedule.Walk{Outcome: schedule.WalkNoRoute}
	case w.WalkSteps < 0:
		return schedule.Walk{Outcome: schedule.WalkNoPath}
	}
	return schedule.Walk{Steps: w.WalkSteps, Outcome: schedule.WalkOK}
}

func excerpt(text string, at schedule.Range) string { return text[at.Start:at.End] }
