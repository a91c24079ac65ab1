package calendar

import (
	"fmt"
	"slices"
	"strings"

	"schedlint/contentpatcher"
	"schedlint/internal/model/merge"
	"schedlint/internal/model/npcs"
	"schedlint/internal/model/state"
	"schedlint/internal/result"
	"schedlint/schedule"
)

// A dayKind is one way that a day can go, before its walks and lines are looked up.
type dayKind struct {
	// run is nil where no script runs, and fixed is then the plan.
	run   *npcs.Run
	fixed result.Plan
	plans memo[*result.Plan]
}

// guarded is an item and the states in which it holds.
type guarded[Item any] struct {
	item  *Item
	guard state.Guard
	// position is its place in the NPC's whole list.
	position int
}

// dayKinds divides the states in which the NPC is in the game. Runs that would look alike are joined.
func (b *builder) dayKinds() []guarded[dayKind] {
	var dayKinds []guarded[dayKind]
	rest := b.npc.Active
	add := func(c *dayKind, guard state.Guard) {
		dayKinds, rest = append(dayKinds, guarded[dayKind]{c, guard, len(dayKinds)}), rest.Without(guard)
	}
	index := map[string]int{}
	for _, run := range b.npc.Runs {
		if run.Hypothetical {
			continue
		}
		identity := identityOf(run)
		if i, seen := index[identity]; seen {
			dayKinds[i].guard, rest = dayKinds[i].guard.Or(run.Guard), rest.Without(run.Guard)
			continue
		}
		index[identity] = len(dayKinds)
		add(&dayKind{run: run}, run.Guard)
	}
	for _, lack := range b.npc.Lacking {
		outcome := fmt.Sprintf("The game crashes: it needs the key %q today.", lack.Key)
		add(&dayKind{fixed: result.Plan{Label: "crash", Outcome: outcome, Failed: true}}, rest.And(lack.Guard))
	}
	add(&dayKind{fixed: tooComplex()}, rest.And(b.npc.Unexplored))
	add(&dayKind{fixed: result.Plan{Label: "home", Outcome: "No key applies, so " + b.npc.Name + " stays at home."}}, rest)
	for i := range dayKinds {
		dayKinds[i].guard = b.space.InTheMorning(dayKinds[i].guard)
	}
	return dayKinds
}

func tooComplex() result.Plan {
	return result.Plan{Label: "unknown", Unknown: true, Outcome: "This day's conditions combine in too many ways to follow. Pin some of them with --set."}
}

// identityOf spells all that a run's timeline depends on, apart from maps and lines.
func identityOf(run *npcs.Run) string {
	var identity strings.Builder
	for _, visit := range run.Day.Visits {
		fmt.Fprintf(&identity, "%p %d %s\n", run.Script(visit.Key), visit.Via, visit.Wanted)
	}
	fmt.Fprintln(&identity, run.Day.Outcome, run.Day.Start != nil)
	for _, stop := range run.Day.Stops {
		fmt.Fprintln(&identity, stop.Time, stop.From, stop.Place, stop.Facing, stop.Animation)
	}
	return identity.String()
}

// place narrows each of the NPC's marks to the days that use its key. A finding's own states can be wider:
// two mods conflict over "rain" in any weather.
func (b *builder) place(marks []Mark, dayKinds []guarded[dayKind]) []guarded[Mark] {
	var placed []guarded[Mark]
	for i := range marks {
		mark := &marks[i]
		own := strings.EqualFold(mark.Asset, b.npc.Asset.Name)
		_, ofAnother := merge.InFolder(mark.Asset, merge.SchedulesFolder)
		if !own && (ofAnother || mark.NPC != "" && mark.NPC != b.npc.Name) {
			continue
		}
		used := state.When(own && mark.Key == "" && mark.Serious)
		for _, c := range dayKinds {
			if c.item.run != nil && (own && usesKey(c.item.run, mark.Key) || !own && refersTo(c.item.run, mark.Asset, mark.Key)) {
				used = used.Or(c.guard)
			}
		}
		guard := b.space.InTheMorning(mark.Guard)
		if own && !guard.Overlaps(used) {
			// The finding is that the key is not used, so it shows on the days that the key was written for.
			used = state.Never
			for _, choice := range b.npc.Choices {
				if choice.Entry.Key == mark.Key {
					used = b.space.InTheMorning(choice.Applies)
				}
			}
		}
		if guard = guard.And(used); guard.Possible() && !guard.TooComplex() {
			placed = append(placed, guarded[Mark]{mark, guard, len(placed)})
		}
	}
	return placed
}

func usesKey(run *npcs.Run, key string) bool {
	return slices.ContainsFunc(run.Day.Visits, func(visit schedule.Visit) bool { return visit.Key == key }) ||
		npcs.IsReplacement(key) && run.Script(key) != nil
}

// refersTo reports whether a stop of the run plays the animation, or says the line.
func refersTo(run *npcs.Run, asset, key string) bool {
	return slices.ContainsFunc(run.Day.Stops, func(stop schedule.Stop) bool {
		if strings.EqualFold(asset, merge.AnimationsAsset) {
			return stop.Animation == key
		}
		lines, line, ok := strings.Cut(stop.Dialogue, ":")
		return ok && line == key && strings.EqualFold(contentpatcher.AssetName(lines), asset)
	})
}
