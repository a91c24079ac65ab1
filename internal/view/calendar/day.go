package calendar

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"schedlint/internal/model/state"
	"schedlint/internal/result"
)

// maxAlternatives bounds the plans listed for one day. Those with a serious finding are kept first.
const maxAlternatives = 16

// friendship is what the marriage and hearts switches say of the relationship. Dating and the like stay open.
type friendship struct{ married, met bool }

// An optionList is the alternatives of all the days that have one subset.
type optionList struct {
	note, only string
	options    []*option
	// days holds the distinct days made of it so far.
	days []*result.Day
	// readsHearts is set once a map or a line of one of its plans is found to depend on the hearts.
	readsHearts bool
}

// An option is a kind of day, in states that all have the same serious findings.
type option struct {
	dayKind *dayKind
	guard   state.Guard
	causes  []result.Cause
	serious bool
	plans   memo[*result.Plan]
	// values is its state nearest to a new game, and distance how far that is.
	values       state.Assignment
	distance     int
	when, inFull string
}

func (b *builder) optionList(o *subset, s friendship) *optionList {
	if o.optionLists == nil {
		o.optionLists = map[friendship]*optionList{}
	}
	if o.optionLists[s] == nil {
		o.optionLists[s] = b.newOptionList(o, b.relationship(s))
	}
	return o.optionLists[s]
}

func (b *builder) relationship(s friendship) state.Guard {
	married := b.space.Married(b.npc.Name)
	if s.married {
		return married
	}
	single := married.Not()
	// With no marriage on offer there is no divorce either, unless --set asks for one.
	if !slices.Contains(b.marriages, true) {
		if unwed := single.Without(b.space.Divorced(b.npc.Name)); unwed != state.Never {
			single = unwed
		}
	}
	// The hearts are fixed by now, so their tie to having met is no longer applied for us.
	if names, guards := b.space.Relationships(b.npc.Name); s.met {
		if met := single.Without(guards[slices.Index(names, "Unmet")]); met != state.Never {
			return met
		}
	}
	return single
}

func (b *builder) newOptionList(o *subset, relationship state.Guard) *optionList {
	only := func(plan result.Plan) *optionList {
		return &optionList{options: []*option{{dayKind: &dayKind{fixed: plan}, values: state.Assignment{}}}}
	}
	among := o.active.And(relationship)
	if !among.Possible() {
		return only(result.Plan{Label: "absent", Outcome: b.npc.Name + " is not in the game, or does not use this schedule."})
	}
	c := &optionList{}
	for _, dayKind := range o.dayKinds {
		guard := dayKind.guard.And(among)
		if guard.TooComplex() {
			return only(tooComplex())
		}
		c.options = append(c.options, split(dayKind.item, guard, o.marks)...)
	}
	if len(c.options) == 0 { // only a limit on guards can hide them all
		return only(tooComplex())
	}
	if relationship.Without(among).Possible() {
		c.only, _ = b.space.Case(among, relationship)
	}
	if extra := len(c.options) - maxAlternatives; extra > 0 {
		c.note = fmt.Sprintf("%d more alternatives are not listed; pin their conditions with --set.", extra)
	}
	c.options = b.rank(c.options, among)
	return c
}

// split sets apart the states with each serious finding, so that the plan drawn for it is one that shows it.
func split(c *dayKind, guard state.Guard, marks []guarded[Mark]) []*option {
	var parts []state.Guard
	for _, mark := range marks {
		if part := guard.And(mark.guard); mark.item.Serious && part.Possible() && guard.Without(part).Possible() {
			parts, guard = append(parts, part), guard.Without(part)
		}
	}
	if guard.Possible() {
		parts = append(parts, guard)
	}
	options := make([]*option, len(parts))
	for i, part := range parts {
		o := &option{dayKind: c, guard: part}
		for _, mark := range marks {
			if !slices.Contains(o.causes, mark.item.Cause) && part.Overlaps(mark.guard) {
				o.causes, o.serious = append(o.causes, mark.item.Cause), o.serious || mark.item.Serious
			}
		}
		options[i] = o
	}
	return options
}

// rank puts the options in words, nearest to a new game first, and drops those past the limit.
func (b *builder) rank(options []*option, among state.Guard) []*option {
	for _, o := range options {
		o.values, o.distance = b.space.Nearest(o.guard)
	}
	slices.SortStableFunc(options, func(a, b *option) int { return cmp.Compare(a.distance, b.distance) })
	for _, serious := range []bool{false, true} {
		for i := len(options) - 1; i > 0 && len(options) > maxAlternatives; i-- {
			if options[i].serious == serious {
				options = slices.Delete(options, i, i+1)
			}
		}
	}
	for _, o := range options {
		o.when, o.inFull = b.conditions(o, among)
	}
	return options
}

// conditions names an option by what a save must have done to get it. What a new game already meets is only in the full form.
func (b *builder) conditions(o *option, among state.Guard) (when, inFull string) {
	inFull, _ = b.space.Case(o.guard, among)
	variables := o.guard.Variables()
	common := among.Variables()
	own := slices.DeleteFunc(slices.Clone(variables), func(v *state.Variable) bool { return slices.Contains(common, v) })
	if len(own) <= 1 || inFull == "" {
		return inFull, ""
	}
	asInNewGame := among
	for _, v := range variables {
		for value := range v.Values {
			if at := v.At(value); o.values.Meets(at) && (state.Assignment{}).Meets(at) {
				asInNewGame = asInNewGame.And(at)
			}
		}
	}
	when, _ = b.space.Case(o.guard, asInNewGame)
	if when == inFull {
		return when, ""
	}
	return cmp.Or(when, "by default"), inFull
}

// day looks up each option's walks and lines, in its state nearest to a new game.
func (b *builder) day(c *optionList, switches state.Assignment) *result.Day {
	day := result.Day{Note: c.note, Only: c.only, Alternatives: make([]result.Alternative, len(c.options))}
	matters := func(g state.Guard) bool {
		depends := b.dependence(g)
		c.readsHearts = c.readsHearts || depends.onHearts
		return depends.onHearts || depends.onDay
	}
	for i, o := range c.options {
		maps.Copy(o.values, switches)
		plan := o.plans.get(func(g state.Guard) bool { return g.Holds(o.values) }, matters, func(answer holds) *result.Plan {
			return b.plan(o.dayKind, o.values, answer)
		})
		day.Alternatives[i] = result.Alternative{When: o.when, InFull: o.inFull, Plan: plan, Causes: o.causes}
	}
	for _, earlier := range c.days {
		if slices.EqualFunc(earlier.Alternatives, day.Alternatives, func(a, b result.Alternative) bool { return a.Plan == b.Plan }) {
			return earlier
		}
	}
	c.days = append(c.days, b.internDay(day))
	return c.days[len(c.days)-1]
}

// dependence says whether a guard depends on the date or weather, and on the NPC's hearts.
type dependence struct{ onDay, onHearts bool }

func (b *builder) dependence(g state.Guard) dependence {
	depends, known := b.varies[g]
	if !known {
		for _, v := range g.Variables() {
			depends.onDay = depends.onDay || v == b.space.Season || v == b.space.Day || v == b.space.Weather
			depends.onHearts = depends.onHearts || v == b.hearts
		}
		b.varies[g] = depends
	}
	return depends
}

func (b *builder) internDay(day result.Day) *result.Day {
	// Within a struct, %v prints a pointer as its address, and equal plans have one address.
	return intern(b.days, fmt.Sprintf("%v", day), day)
}

func (b *builder) onlyPlan(plan result.Plan) *result.Day {
	return b.internDay(result.Day{Alternatives: []result.Alternative{{Plan: b.internPlan(plan)}}})
}

type notedDay struct {
	day  *result.Day
	note string
}

func (b *builder) withNote(day *result.Day, note string) *result.Day {
	if note == "" {
		return day
	}
	key := notedDay{day, note}
	if b.noted[key] == nil {
		b.noted[key] = &result.Day{Note: strings.TrimSpace(strings.TrimSpace(note) + " " + day.Note), Only: day.Only, Alternatives: day.Alternatives}
	}
	return b.noted[key]
}
