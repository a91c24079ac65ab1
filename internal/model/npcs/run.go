package npcs

import (
	"slices"

	"schedlint/internal/base/budget"
	"schedlint/internal/format/source"
	"schedlint/internal/model/merge"
	"schedlint/internal/model/state"
	"schedlint/schedule"
)

// MaxRuns bounds the ways that one key's day can go.
const MaxRuns = 1024

// Run is one way that a day can go. Its walks are not planned, and every location is taken to exist.
type Run struct {
	NPC   *NPC
	Guard state.Guard
	Day   schedule.Day
	// Hypothetical marks the run of an Unused script, made so that its faults show.
	Hypothetical bool
	// Home is nil if the day did not need it, or it is not known.
	Home *Home

	read []*Script
}

// Script is the variant of a key, spelled as in the asset, that the run read. It is nil if it read none.
func (r *Run) Script(key string) *Script {
	if i := slices.IndexFunc(r.read, func(s *Script) bool { return s.Entry.Key == key }); i >= 0 {
		return r.read[i]
	}
	return nil
}

// Last is the script in which the day ended, and which holds its stops.
func (r *Run) Last() *Script { return r.Script(r.Day.Visits[len(r.Day.Visits)-1].Key) }

// View shows the merged world to package schedule as one state.
type View struct {
	// Run collects what is read.
	Run
	// Decide says whether a guard holds.
	Decide func(state.Guard) bool
}

// View starts a run.
func (n *NPC) View(decide func(state.Guard) bool) *View {
	return &View{Run: Run{NPC: n}, Decide: decide}
}

// Holds implements schedule.World.
func (v *View) Holds(condition schedule.Condition) bool { return v.Decide(v.NPC.Holds(condition)) }

// Entry implements schedule.World.
func (v *View) Entry(key string) (schedule.Entry, bool) {
	for _, entry := range v.NPC.Spellings(key) {
		if !v.Decide(v.NPC.answers(entry, key)) {
			continue
		}
		if script := v.Script(entry.Key); script != nil {
			return script.asEntry(), true
		}
		for _, script := range v.NPC.scripts[entry] {
			if v.Decide(script.Variant.Guard) {
				v.read = append(v.read, script)
				return script.asEntry(), true
			}
		}
	}
	return schedule.Entry{}, false
}

// Home implements schedule.World.
func (v *View) Home() schedule.Place {
	for i := range v.NPC.Homes {
		if home := &v.NPC.Homes[i]; v.Decide(home.Guard) {
			v.Run.Home = home
			return home.Place
		}
	}
	return schedule.Place{}
}

// HasAnimation implements schedule.World.
func (v *View) HasAnimation(name string) bool {
	return v.Decide(v.NPC.Cast.World.Asset(merge.AnimationsAsset).Has(name))
}

// HasLocation implements schedule.World. Every location is taken to exist; package timeline knows better.
func (v *View) HasLocation(string) bool { return true }

// Walk implements schedule.World. No walk is planned; package timeline plans them.
func (v *View) Walk(_, _ schedule.Place) schedule.Walk { return schedule.Walk{} }

func (n *NPC) explore() {
	for _, choice := range n.Choices {
		n.follow(choice.Entry.Key, n.Active.And(choice.Chosen), nil)
	}
	for _, script := range n.Scripts {
		if script.Runs == state.Never && !script.Variant.Guard.Overlaps(n.Unexplored) {
			// "Tue": "GOTO day{{Day}}" has a form for day 1 too, which says nothing of the text as written.
			if script.Unused = true; n.runsInOtherForm(script) {
				continue
			}
			if script.Runs = script.Variant.Guard; script.Parsed != nil {
				n.follow(script.Entry.Key, script.Runs, script)
			}
		}
		script.addFragments()
	}
}

func (n *NPC) runsInOtherForm(script *Script) bool {
	return slices.ContainsFunc(n.scripts[script.Entry], func(other *Script) bool {
		return !other.Unused && other.Runs != state.Never && slices.Equal(other.Variant.Writes, script.Variant.Writes)
	})
}

// follow records every way in which a key's day can go. With unused set, only that script is credited with the runs.
func (n *NPC) follow(key string, start state.Guard, unused *Script) {
	rest := state.Explore(start, MaxRuns, func(path *state.Path) {
		view := n.View(func(g state.Guard) bool {
			n.Cast.World.Budget.Spend(1, budget.Decision, source.Span{})
			return path.Decide(g)
		})
		view.Day = schedule.Follow(n.Cast.Version, n.Name, key, view)
		view.Guard, view.Hypothetical = path.Guard(), unused != nil
		if len(view.Day.Visits) == 0 {
			return
		}
		run := &view.Run
		// Each hop looks back over those before it.
		hops := len(run.Day.Visits)
		n.Cast.World.Budget.Spend(2*hops*hops+len(run.Day.Stops)*int(budget.Value), budget.Step, run.Last().Variant.Last().Key)
		n.Runs = append(n.Runs, run)
		if unused == nil {
			run.creditScripts()
		}
		switch last, failure := run.Last(), run.Day.Failure; {
		case unused != nil && last != unused:
		case run.Day.Outcome == schedule.OK:
			run.creditStops(last)
		case failure != nil && failure.Kind != schedule.MissingKey && failure.Kind != schedule.Loop:
			last.fails = last.fails.Or(run.Guard)
		}
	})
	if unused == nil {
		n.Unexplored = n.Unexplored.Or(rest)
	}
}

func (r *Run) creditScripts() {
	for _, script := range r.read {
		entered := slices.ContainsFunc(r.Day.Visits, func(visit schedule.Visit) bool { return visit.Key == script.Entry.Key })
		if entered || IsReplacement(script.Entry.Key) {
			script.Runs = script.Runs.Or(r.Guard)
		}
	}
}

func (r *Run) creditStops(script *Script) {
	if script.stops == nil {
		script.stops = map[*schedule.WrittenStop]state.Guard{}
	}
	for i := range r.Day.Stops {
		written := r.Day.Stops[i].Written
		script.stops[written] = script.stops[written].Or(r.Guard)
	}
	if start := r.Day.Start; start != nil {
		script.stops[start.Written] = script.stops[start.Written].Or(r.Guard)
	}
}
