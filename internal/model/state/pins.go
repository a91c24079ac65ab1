package state

import (
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"
)

// Pins holds the parts of the game state that the user fixed with --set.
//
// NAME=VALUE gives a variable its value (Season=fall, Hearts:Abigail=6, Pack.ID/Option=x).
// For a token that lists story facts or mods, HasFlag=a,b says that those hold, HasFlag:a=false that
// one does not, and HasFlag= that none does. Names and values ignore case.
type Pins struct{ byName map[string]pin }

type pin struct{ name, value string }

// ParsePins reads NAME=VALUE settings. A later one wins, except that lists of facts add up.
func ParsePins(settings []string) (*Pins, error) {
	pins := &Pins{map[string]pin{}}
	for _, setting := range settings {
		// The name of a Query may itself hold "=".
		cut := strings.LastIndexByte(setting, '=')
		if cut < 0 || strings.TrimSpace(setting[:cut]) == "" {
			return nil, fmt.Errorf("--set %q: write NAME=VALUE, such as Season=fall", setting)
		}
		name, value := strings.TrimSpace(setting[:cut]), strings.TrimSpace(setting[cut+1:])
		key := pinKey(name)
		value, err := checkPin(key, value)
		if err != nil {
			return nil, fmt.Errorf("--set %q: %w", setting, err)
		}
		if earlier := pins.byName[key].value; earlier != "" && value != "" && isStoryList(key) {
			value = earlier + "," + value
		}
		pins.byName[key] = pin{name, value}
	}
	day, _ := strconv.Atoi(pins.byName["day"].value)
	if weekday := pins.byName["dayofweek"].value; weekday != "" && day > 0 && weekday != Weekdays[(day-1)%len(Weekdays)] {
		return nil, fmt.Errorf("--set: day %d is a %s, not a %s; set only one of Day and DayOfWeek", day, Weekdays[(day-1)%len(Weekdays)], weekday)
	}
	return pins, nil
}

func pinKey(name string) string {
	name = strings.ToLower(name)
	if token, argument, found := strings.Cut(name, ":"); found {
		return strings.TrimSpace(token) + ":" + strings.TrimSpace(argument)
	}
	return name
}

// checkPin refuses a value that a built-in variable cannot have, and gives the usual spelling of one that it can.
func checkPin(key, value string) (string, error) {
	if strings.Contains(key, "{{") {
		return value, nil // a witness's name for a token whose input we cannot compute
	}
	token, argument, _ := strings.Cut(key, ":")
	switch token {
	case "season":
		return oneOf(value, Seasons)
	case "dayofweek":
		return oneOf(value, Weekdays)
	case "weather":
		return oneOf(value, weathers)
	case "rain2":
		return oneOf(value, booleans)
	case "day":
		return numberIn(value, 1, DaysInSeason)
	case "year":
		return numberIn(value, 1, 9999)
	case "time":
		number, err := numberIn(value, 600, 2600)
		return fmt.Sprintf("%04s", number), err
	case "hearts", "relationship":
		if argument == "" {
			return "", fmt.Errorf("name the NPC, as in Hearts:Abigail=6 or Relationship:Sam=Dating")
		}
		if token == "hearts" {
			return numberIn(value, 0, MaxHearts)
		}
		return oneOf(value, relationships[:roommate])
	}
	if argument != "" && isStoryList(token) {
		return oneOf(value, booleans)
	}
	return value, nil
}

func oneOf(value string, allowed []string) (string, error) {
	if i := indexFold(allowed, value); i >= 0 {
		return allowed[i], nil
	}
	return "", fmt.Errorf("the value must be one of %s", strings.Join(allowed, ", "))
}

func numberIn(value string, low, high int) (string, error) {
	number, err := strconv.Atoi(value)
	if err != nil || number < low || number > high {
		return "", fmt.Errorf("the value must be a whole number from %d to %d", low, high)
	}
	return strconv.Itoa(number), nil
}

// Pinned gives the value that the user set under the first of the names that has one.
func (s *Space) Pinned(names ...string) (string, bool) {
	if len(s.pins) == 0 {
		return "", false
	}
	for _, name := range names {
		key := pinKey(name)
		if p, ok := s.pins[key]; ok {
			s.usedPins[key] = true
			return p.value, true
		}
	}
	return "", false
}

// UnusedPins lists the --set names that nothing has asked for.
func (s *Space) UnusedPins() []string {
	var names []string
	for _, key := range slices.Sorted(maps.Keys(s.pins)) {
		if !s.usedPins[key] {
			names = append(names, s.pins[key].name)
		}
	}
	return names
}

// HasPins reports whether the user has fixed any part of the state. If so, "in no state" says nothing about the real game.
func (s *Space) HasPins() bool { return len(s.pins) > 0 || s.options.OneState }

// PinnedNPC is a name that a --set gives as an NPC's.
type PinnedNPC struct {
	// Setting is the whole NAME=VALUE.
	Setting, Name string
}

// UnaskedNPCs lists the NPCs that the pins name and that nothing has asked about.
func (s *Space) UnaskedNPCs() []PinnedNPC {
	var npcs []PinnedNPC
	for _, key := range slices.Sorted(maps.Keys(s.pins)) {
		p := s.pins[key]
		var names []string
		switch token, _, _ := strings.Cut(key, ":"); {
		case strings.Contains(key, "{{"):
		case key == "spouse" || key == "roommate":
			names = splitList(p.value)
		case token == "hearts" || token == "relationship":
			_, name, _ := strings.Cut(p.name, ":")
			names = []string{strings.TrimSpace(name)}
		}
		for _, name := range names {
			if s.byName[pinKey("Hearts:"+name)] == nil {
				npcs = append(npcs, PinnedNPC{p.name + "=" + p.value, name})
			}
		}
	}
	return npcs
}

func splitList(text string) []string {
	var items []string
	for item := range strings.SplitSeq(text, ",") {
		if item = strings.TrimSpace(item); item != "" {
			items = append(items, item)
		}
	}
	return items
}
