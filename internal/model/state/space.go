package state

import (
	"slices"
	"strconv"
	"strings"
)

var booleans = []string{"false", "true"}

// Options says which states a Space holds.
type Options struct {
	Pins *Pins
	// OneState pins everything else as on a new game's first day, so that every guard is Always or Never.
	OneState bool
	// Festivals maps dates, such as "spring13", to the names of the ordinary festivals.
	Festivals map[string]string
	// Mods is the number of mods, each of which raises the limits on guards.
	Mods int
	// NoGreenRain is for game 1.5.
	NoGreenRain bool
}

// Space holds the variables of one run. They are ordered by first use, which keeps guards small.
type Space struct {
	Season, Day, Year, Weather *Variable

	options   Options
	diagram   *diagram
	steps     []step
	pins      map[string]pin
	usedPins  map[string]bool
	byName    map[string]*Variable
	variables []*Variable
	families  map[string]*family
	anySpouse *Variable
	draws     map[string][]*Variable
	drawsAt   map[string][]*Variable
	answers   map[question]Guard
	story     *storyOrder
	// weatherTie says which weather each date can have.
	weatherTie   *tie
	festivalDays Guard
	afterWeather []Guard
	mornings     map[Guard]Guard
}

// NewSpace makes a space that holds the calendar; other variables join as they are asked for.
func NewSpace(options Options) *Space {
	s := &Space{
		options: options, diagram: newDiagram(options.Mods), usedPins: map[string]bool{}, byName: map[string]*Variable{},
		families: map[string]*family{}, draws: map[string][]*Variable{}, drawsAt: map[string][]*Variable{},
		answers: map[question]Guard{}, mornings: map[Guard]Guard{},
	}
	if options.Pins != nil {
		s.pins = options.Pins.byName
	}
	s.addCalendar()
	return s
}

// OneState reports whether every variable is pinned.
func (s *Space) OneState() bool { return s.options.OneState }

// Variables lists the variables in use that are not pinned.
func (s *Space) Variables() []*Variable {
	return slices.DeleteFunc(slices.Clone(s.variables), func(v *Variable) bool { return v.pinned })
}

// Overflowed reports whether any guard has passed a size limit.
func (s *Space) Overflowed() bool { return s.diagram.overflows > 0 }

// Choice is the variable that has exactly one of some values. It starts at the value initial, which like
// a pinned value joins the list if it is not there. Aliases are other names by which it may be pinned.
func (s *Space) Choice(name string, kind Kind, values []string, initial string, aliases ...string) *Variable {
	if v := s.byName[pinKey(name)]; v != nil {
		return v
	}
	value, pinned := s.Pinned(append([]string{name}, aliases...)...)
	if !pinned {
		value = initial
	}
	return s.add(name, kind, values, value, pinned)
}

func (s *Space) add(name string, kind Kind, values []string, value string, pinned bool) *Variable {
	index := indexFold(values, value)
	if index < 0 {
		index, values = len(values), append(slices.Clip(values), value)
	}
	v := &Variable{
		Name: name, Kind: kind, Values: values,
		initial: index, pinned: pinned || s.options.OneState, level: len(s.variables), diagram: s.diagram,
	}
	s.byName[pinKey(name)] = v
	s.variables = append(s.variables, v)
	s.story.tie(v)
	return v
}

// Flag holds where a yes/no variable, false on a new game, is true.
func (s *Space) Flag(name string, kind Kind) Guard {
	return s.Choice(name, kind, booleans, "false").Is("true")
}

// Draw is the index that a Random token picks from its items. Place says where the token is written: "line 37".
// Each label draws one number a day, so lists with one label agree modulo the common divisor of their lengths.
func (s *Space) Draw(label string, items []string, place string) *Variable {
	v := s.draw(label, len(items), func(values []int) string { return drawPhrase(items, place, len(s.drawsAt[place]) > 1, values) })
	if !slices.Contains(s.drawsAt[place], v) && len(s.drawsAt[place]) < 2 {
		s.drawsAt[place] = append(s.drawsAt[place], v)
	}
	return v
}

func (s *Space) draw(label string, length int, phrase func(values []int) string) *Variable {
	for _, v := range s.draws[label] {
		if len(v.Values) == length {
			return v
		}
	}
	name := "Random:" + label
	text, pinned := s.Pinned(name)
	number, _ := strconv.Atoi(text)
	v := s.add(name, Free, numbers(0, length-1), strconv.Itoa(max(number, 0)%length), pinned)
	v.draw, v.phrase = label, phrase
	for _, other := range s.draws[label] {
		divisor := gcd(length, len(other.Values))
		agree := Never
		for rest := range divisor {
			leaves := func(i int) bool { return i%divisor == rest }
			agree = agree.Or(v.Where(leaves).And(other.Where(leaves)))
		}
		addTie(agree, v, other)
	}
	s.draws[label] = append(s.draws[label], v)
	return v
}

func gcd(a, b int) int {
	for b != 0 {
		a, b = b, a%b
	}
	return a
}

func numbers(low, high int) []string {
	values := make([]string, 0, high-low+1)
	for n := low; n <= high; n++ {
		values = append(values, strconv.Itoa(n))
	}
	return values
}

// Number is the value with this index as an integer.
func (v *Variable) Number(index int) int {
	number, _ := strconv.Atoi(strings.TrimSpace(v.Values[index]))
	return number
}

// Between holds where a numeric variable lies from low to high.
func (v *Variable) Between(low, high int) Guard {
	return v.Where(func(i int) bool { return low <= v.Number(i) && v.Number(i) <= high })
}
