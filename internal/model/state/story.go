package state

import (
	"slices"
	"strconv"
	"strings"
)

// EventKey is one way to see an event: one key of a Data/Events asset.
type EventKey struct {
	// Location is where the event plays. It is empty if that says nothing.
	Location string
	// After holds a list for each precondition that asks for earlier events. One event of each list must be seen.
	After [][]string
}

// OrderEvents ties each event to what must happen before it. It takes every key of each event, by its ID in lower case.
func (s *Space) OrderEvents(keys map[string][]EventKey) {
	s.story = &storyOrder{space: s, keys: keys, needs: map[string][]need{}, waiting: map[string][]link{}}
	for _, v := range slices.Clone(s.variables) {
		s.story.tie(v)
	}
	s.diagram.forgetAnswers()
}

// A milestone is a yes/no variable, named by its pinKey, with one of its values.
type milestone struct {
	variable string
	value    bool
}

// A need holds if any one of its milestones does.
type need []milestone

// A link says that a variable is true only where a need holds.
type link struct {
	subject *Variable
	need    need
}

// storyOrder makes the ties between facts of the story. It adds no variable: a tie waits until all of its variables
// are in use. A question uses only the ties among its own variables, so each fact is tied to all that comes before it.
type storyOrder struct {
	space *Space
	keys  map[string][]EventKey
	// needs remembers what each variable needs, and waiting holds the links that lack one variable.
	needs   map[string][]need
	waiting map[string][]link
}

// Leaving a need out only allows more states, so these limits are safe.
const (
	maxNeeds      = 64
	maxMilestones = 4
	maxEventKeys  = 16
	maxChain      = 256
)

const (
	eventPrefix = "hasseenevent:"
	visitPrefix = "hasvisitedlocation:"
	jojaMember  = "JojaMember"
	// The event in which the Community Center becomes Joja's warehouse.
	warehouseEvent = "502261"
	// railroadOpen stands for a date, and is no variable.
	railroadOpen = "the railroad"
)

func seen(event string) milestone  { return milestone{eventPrefix + strings.ToLower(event), true} }
func flag(name string) milestone   { return milestone{pinKey(hasFlag + ":" + name), true} }
func (m milestone) not() milestone { return milestone{m.variable, !m.value} }

// jojaSteps are the facts that only a Joja member has.
var jojaSteps = []milestone{
	seen(warehouseEvent), {pinKey(jojaMartComplete), true},
	flag("jojaBoilerRoom"), flag("jojaCraftsRoom"), flag("jojaFishTank"), flag("jojaPantry"), flag("jojaVault"),
}

// fixedNeeds gives what the game's code, and not its data, asks for: the two routes exclude each other.
func fixedNeeds(variable string) []need {
	switch m := (milestone{variable, true}); {
	case m == seen(reopeningEvent):
		needs := []need{{flag(jojaMember).not()}, {{pinKey(communityCenterComplete), true}}}
		for _, step := range jojaSteps {
			needs = append(needs, need{step.not()})
		}
		return needs
	case slices.Contains(jojaSteps, m):
		return []need{{flag(jojaMember)}, {seen(reopeningEvent).not()}}
	}
	return nil
}

// wayTo gives what a player needs to get into a location. JojaMart closes and the Community Center
// lets the player in before it lets NPCs in, so an event in either says nothing about today.
func wayTo(location string) []need {
	switch strings.ToLower(location) {
	case "railroad", "bathhouse_entry", "bathhouse_pool", "bathhouse_menslocker", "bathhouse_womenslocker", "summit", "witchwarpcave":
		return []need{{{railroadOpen, true}}}
	case "desert", "desertfestival", "sandyhouse", "club", "skullcave":
		return []need{{flag(busRepaired)}}
	}
	return nil
}

// needsOf gives what holds wherever a variable is true, however far back it lies.
func (o *storyOrder) needsOf(variable string, depth int) []need {
	needs, done := o.needs[variable]
	if done || depth > maxChain {
		return needs
	}
	// Events that wait for each other add nothing the second time round.
	o.needs[variable] = nil
	needs = fixedNeeds(variable)
	if location, isVisit := strings.CutPrefix(variable, visitPrefix); isVisit {
		needs = wayTo(location)
	}
	if id, isEvent := strings.CutPrefix(variable, eventPrefix); isEvent && len(o.keys[id]) <= maxEventKeys {
		var ways [][]need
		for _, key := range o.keys[id] {
			ways = append(ways, o.needsOfKey(key, depth))
		}
		needs = withoutRepeats(append(needs, eitherOf(ways)...))
	}
	o.needs[variable] = needs
	return needs
}

func (o *storyOrder) needsOfKey(key EventKey, depth int) []need {
	needs := wayTo(key.Location)
	for _, events := range key.After[:min(len(key.After), maxNeeds)] {
		if len(events) > maxEventKeys {
			continue
		}
		var ways [][]need
		for _, event := range events {
			ways = append(ways, append([]need{{seen(event)}}, o.needsOf(seen(event).variable, depth+1)...))
		}
		needs = append(needs, eitherOf(ways)...)
	}
	return withoutRepeats(needs)
}

// eitherOf gives the needs that hold when all the needs of any one way do.
func eitherOf(ways [][]need) []need {
	if len(ways) == 0 {
		return nil
	}
	needs := ways[0]
	for _, way := range ways[1:] {
		var joined []need
		for _, a := range needs {
			for _, b := range way {
				both := append(slices.DeleteFunc(slices.Clone(a), func(m milestone) bool { return slices.Contains(b, m) }), b...)
				if len(both) <= maxMilestones {
					joined = append(joined, both)
				}
			}
		}
		needs = withoutRepeats(joined)
	}
	return needs
}

// withoutRepeats drops each need that follows from a shorter one, and keeps the shortest of the rest.
func withoutRepeats(needs []need) []need {
	slices.SortStableFunc(needs, func(a, b need) int { return len(a) - len(b) })
	var kept []need
	for _, n := range needs {
		covers := func(other need) bool {
			return !slices.ContainsFunc(other, func(m milestone) bool { return !slices.Contains(n, m) })
		}
		if len(kept) < maxNeeds && !slices.ContainsFunc(kept, covers) {
			kept = append(kept, n)
		}
	}
	return kept
}

// tie adds the ties that a new variable completes.
func (o *storyOrder) tie(v *Variable) {
	if o == nil || v.Kind != Opaque {
		return
	}
	name := pinKey(v.Name)
	links := o.waiting[name]
	delete(o.waiting, name)
	for _, n := range o.needsOf(name, 0) {
		links = append(links, link{v, n})
	}
	for _, l := range links {
		o.add(l)
	}
}

func (o *storyOrder) add(l link) {
	s := o.space
	holds, variables := l.subject.Is("false"), []*Variable{l.subject}
	for _, m := range l.need {
		v := s.byName[m.variable]
		switch {
		case m.variable == railroadOpen:
			holds, variables = holds.Or(s.LocationOpen("Railroad")), append(variables, s.Season, s.Day, s.Year)
		case v == nil:
			o.waiting[m.variable] = append(o.waiting[m.variable], l)
			return
		default:
			holds, variables = holds.Or(v.Is(strconv.FormatBool(m.value))), append(variables, v)
		}
	}
	addStoryTie(holds, variables...)
}
