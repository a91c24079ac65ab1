package state

import (
	"cmp"
	"maps"
	"slices"
	"strconv"
	"strings"

	"schedlint/internal/result/diag"
)

// Witness is the state of a guard that lies nearest to a new game.
type Witness struct {
	Values Assignment
	// Settings reproduce the state through --set.
	Settings []diag.Setting
	// Words describes it and the states like it: "on Tuesdays in summer, married to Sophia".
	// It is empty for a guard that always holds.
	Words string
}

// Witness finds one state of g. It is empty if g is impossible or too complex.
func (s *Space) Witness(g Guard) Witness {
	ties := tiesOf(g)
	if slices.Contains(g.Variables(), s.Weather) {
		// Any weather is possible on some day, but the witness must name that day.
		ties = tiesOf(g, s.Season.At(0), s.Day.At(0))
	}
	tied := g.And(ties)
	if tied.n.isLeaf() {
		return Witness{}
	}
	values := s.nearest(tied.n)
	deciding := decidingVariables(g, values)
	return Witness{values, s.Settings(s.worthSetting(g, values, deciding)), s.describe(g, ties, values, deciding)}
}

// A step is the cheapest value at a node, and the cost from there on.
type step struct{ cost, value int }

// nearest follows the path that changes the least from a new game.
func (s *Space) nearest(root *node) Assignment {
	if root.isLeaf() {
		return Assignment{}
	}
	d := s.diagram
	d.mark, s.steps = d.mark+1, s.steps[:0]
	var cost func(*node) int
	cost = func(n *node) int {
		if n.isLeaf() {
			return 0
		}
		if n.mark == d.mark {
			return s.steps[n.place].cost
		}
		cheapest := step{cost: -1}
		for value, kid := range n.kids {
			if kid == nil {
				continue
			}
			if total := s.distance(n.variable, value) + cost(kid); cheapest.cost < 0 || total < cheapest.cost {
				cheapest = step{total, value}
			}
		}
		n.mark, n.place, s.steps = d.mark, int32(len(s.steps)), append(s.steps, cheapest)
		return cheapest.cost
	}
	cost(root)
	values := Assignment{}
	for n := root; !n.isLeaf(); n = n.kids[s.steps[n.place].value] {
		values[n.variable] = s.steps[n.place].value
	}
	return values
}

// distance is the cost of a change: waiting for a date costs less than anything else that must happen.
func (s *Space) distance(v *Variable, value int) int {
	const change = 4 * DaysInSeason
	switch {
	case value == v.initial:
		return 0
	case v == s.Day:
		return value
	case v == s.Season:
		return value * DaysInSeason
	case v.isRelationship() && value == engaged:
		// Marriage lasts longer, so it is the better example.
		return change + married + 1
	case v.Kind == Free || v.Kind == Progress:
		return change + value
	}
	return 2*change + value
}

// decidingVariables lists the variables that g consults in one state.
func decidingVariables(g Guard, values Assignment) []*Variable {
	var deciding []*Variable
	for n := g.n; !n.isLeaf(); n = n.kids[values.of(n.variable)] {
		deciding = append(deciding, n.variable)
	}
	return deciding
}

func (a Assignment) of(v *Variable) int {
	if value, ok := a[v]; ok {
		return value
	}
	return v.initial
}

// worthSetting keeps the values that differ from a new game, the date, and the options that decide g.
func (s *Space) worthSetting(g Guard, values Assignment, deciding []*Variable) Assignment {
	kept := Assignment{}
	used := g.Variables()
	for v, value := range values {
		inTie := v == s.Season || v == s.Day || v == s.Weather || v.family != nil
		if value != v.initial && (inTie || slices.Contains(used, v)) {
			kept[v] = value
		}
	}
	for _, v := range deciding {
		if v == s.Season || v == s.Day || v.Kind == Free && !v.quiet && v.family == nil {
			kept[v] = values.of(v)
		}
	}
	return kept
}

// Settings spells values as --set takes them.
func (s *Space) Settings(values Assignment) []diag.Setting {
	var settings []diag.Setting
	set := func(name, value string, join bool) {
		i := slices.IndexFunc(settings, func(setting diag.Setting) bool { return setting.Name == name })
		if i < 0 {
			settings = append(settings, diag.Setting{Name: name, Value: value})
		} else if join {
			settings[i].Value += "," + value
		}
	}
	for _, v := range slices.SortedFunc(maps.Keys(values), func(a, b *Variable) int { return cmp.Compare(a.level, b.level) }) {
		value := v.Values[values[v]]
		switch {
		case v.draw != "":
			set(v.Name, strconv.Itoa(s.drawnNumber(v.draw, values)), false)
		case v.family != nil && !isStoryList(v.family.Token):
			set(v.family.Token, v.family.value(values), false)
		case v.family != nil && value == "true" && !strings.ContainsAny(v.item, ",="):
			set(v.family.Token, v.item, true)
		case v.isRelationship() && value == relationships[roommate]:
			set("Roommate", v.item, true)
		default:
			set(v.Name, value, false)
		}
	}
	return settings
}

// value is the whole token's value in one state.
func (f *family) value(values Assignment) string {
	var items []string
	for _, fact := range f.facts {
		if _, chosen := values[fact]; values.of(fact) == 1 {
			if f.Single && chosen {
				return fact.item
			}
			items = append(items, fact.item)
		}
	}
	if len(items) == 0 && f.Single {
		return "other"
	}
	return strings.Join(items, ",")
}

// drawnNumber is the least number that gives every list of a label its index.
func (s *Space) drawnNumber(label string, values Assignment) int {
	number, step := 0, 1
	for _, v := range s.draws[label] {
		if index, chosen := values[v]; chosen {
			length := len(v.Values)
			for tries := 0; number%length != index && tries < length; tries++ {
				number += step
			}
			step *= length / gcd(step, length)
		}
	}
	return number
}
