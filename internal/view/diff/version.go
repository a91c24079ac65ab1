package diff

import (
	"fmt"
	"slices"
	"strings"

	"schedlint/internal/model/festivals"
	"schedlint/internal/model/gamemap"
	"schedlint/internal/model/merge"
	"schedlint/internal/model/mods"
	"schedlint/internal/model/npcs"
	"schedlint/internal/model/state"
	"schedlint/internal/model/timeline"
	"schedlint/schedule"
)

// Version is one side of a comparison: a world merged over all states, and what each villager does in it.
type Version struct {
	cast      *npcs.Cast
	maps      *gamemap.Maps
	supplied  mods.Supplied
	villagers map[string]*villager
	phases    map[string]*phase
	lines     map[lineKey]*stopLines
	walks     map[walkKey]walkStates
	// common gives a guard over the variables that both versions share.
	common func(state.Guard) state.Guard
}

// NewVersion works out every villager's days. It shares nothing with the other version, so both can be made at once.
func NewVersion(cast *npcs.Cast, maps *gamemap.Maps, all *festivals.Festivals, supplied mods.Supplied) *Version {
	v := &Version{
		cast: cast, maps: maps, supplied: supplied, phases: phasesOf(all), common: func(g state.Guard) state.Guard { return g },
		villagers: map[string]*villager{}, lines: map[lineKey]*stopLines{}, walks: map[walkKey]walkStates{},
	}
	names := cast.ScheduleNames()
	for _, character := range cast.World.Asset(merge.CharactersAsset).Entries {
		names = append(names, character.Key)
	}
	for _, name := range names {
		if !mayDiffer(cast, name) {
			continue
		}
		for _, w := range v.villager(name).ways {
			for i := range w.stops() {
				v.linesOf(w.run, i)
			}
		}
	}
	return v
}

// mayDiffer reports whether packs can have changed anything of an NPC that we can see.
func mayDiffer(cast *npcs.Cast, name string) bool {
	w := cast.World
	character := w.Asset(merge.CharactersAsset).Entry(name)
	return cast.HasBaseText(name) || character != nil && (len(character.Writes) > 1 || character.Writes[0].By != nil || character.Present != state.Always) ||
		len(w.PatchesFor(merge.SchedulesFolder+name))+len(w.PatchesFor(merge.LinesFolder+name))+len(w.PatchesFor(merge.FestivalsAsset)) > 0
}

// A villager is all that one version says of an NPC.
type villager struct {
	*npcs.NPC
	// schedules has a second item for Leo.
	schedules []*npcs.NPC
	// ways do not overlap. With unexplored they cover every state.
	ways       []*way
	unexplored state.Guard
}

// A way is one way that a day goes, and the states in which it does.
type way struct {
	guard state.Guard
	// runs are all that go this way, and run is the first. There are none where no script runs.
	runs []*npcs.Run
	run  *npcs.Run
	// outcome is as the script has it, before any walk is planned.
	outcome schedule.Outcome
	// behaviour spells what a player sees, apart from lines. Identity adds the lines' names and where walks start.
	behaviour, identity string
}

func (w *way) stops() []schedule.Stop {
	if w.run == nil {
		return nil
	}
	return w.run.Day.Stops
}

// shown is the behaviour as far as a report can show it: the game's own unread scripts all look alike.
func (w *way) shown() string {
	if w.run != nil && w.outcome == schedule.Unknown && w.run.Last().Variant.Last().By == nil {
		return w.outcome.String()
	}
	return w.behaviour
}

// withoutScript is a way for days on which no script runs.
func withoutScript(outcome schedule.Outcome, guard state.Guard) *way {
	return &way{guard: guard, outcome: outcome, behaviour: outcome.String(), identity: outcome.String()}
}

func (v *Version) villager(name string) *villager {
	npc := v.cast.Villager(name)
	key := strings.ToLower(npc.Name)
	if v.villagers[key] == nil {
		one := &villager{NPC: npc, schedules: v.cast.Schedules(name)}
		one.findWays()
		v.villagers[key] = one
	}
	return v.villagers[key]
}

func (v *villager) findWays() {
	covered, byIdentity := state.Never, map[string]*way{}
	add := func(next *way) {
		covered = covered.Or(next.guard)
		if known := byIdentity[next.identity]; known != nil {
			known.guard, known.runs = known.guard.Or(next.guard), append(known.runs, next.runs...)
		} else if next.guard != state.Never {
			byIdentity[next.identity], v.ways = next, append(v.ways, next)
		}
	}
	for _, npc := range v.schedules {
		for _, run := range npc.Runs {
			if !run.Hypothetical {
				add(wayOf(run))
			}
		}
		for _, lack := range npc.Lacking {
			add(withoutScript(schedule.Crash, lack.Guard.And(npc.Active)))
		}
		v.unexplored = v.unexplored.Or(npc.Unexplored)
	}
	rest := schedule.NoSchedule
	if v.Asset.Exists == state.Never && v.Character == nil {
		rest = schedule.Unknown // the mod that adds the NPC has keys of its own
	}
	add(withoutScript(rest, covered.Or(v.unexplored).Not()))
}

func wayOf(run *npcs.Run) *way {
	behaviour := behaviourOf(run, &run.Day)
	var extra strings.Builder
	for _, stop := range run.Day.Stops {
		fmt.Fprint(&extra, "\n", stop.From, stop.HasDialogue, stop.Dialogue)
	}
	return &way{run.Guard, []*npcs.Run{run}, run, run.Day.Outcome, behaviour, behaviour + extra.String()}
}

func behaviourOf(run *npcs.Run, day *schedule.Day) string {
	var behaviour strings.Builder
	behaviour.WriteString(day.Outcome.String())
	if day.Outcome == schedule.Unknown {
		behaviour.WriteString(unreadScript(run.Last()))
	}
	if start := day.Start; start != nil {
		fmt.Fprint(&behaviour, "\n", start.Place)
		if run.NPC.Cast.Version != schedule.V15 {
			fmt.Fprint(&behaviour, start.Facing)
		}
	}
	for _, stop := range day.Stops {
		fmt.Fprint(&behaviour, "\n", stop.Written.Arrive, stop.Written.Time, stop.Place, stop.Facing, " ", stop.Animation)
	}
	return behaviour.String()
}

// unreadScript spells what is known of a script whose stops are not at hand: which of the game's it is and how
// packs amend it, or its text with the tokens that only the game can fill in.
func unreadScript(script *npcs.Script) string {
	variant := script.Variant
	if variant.Hidden == nil && !variant.Gap.PastLimit {
		return strings.Join(strings.Fields(variant.String()), " ")
	}
	var spelled string
	if variant.Hidden != nil {
		spelled = script.NPC.Asset.Name + ":" + variant.Hidden.Key
	}
	for _, write := range variant.Writes {
		spelled += "\n" + write.Field + " " + write.Value.Value
	}
	return spelled
}

// timeline plans a way's day in one state of the common variables. It is nil where no script runs.
func (v *Version) timeline(w *way, holds func(state.Guard) bool, needsWalk func(from, to schedule.Place) bool) *timeline.Timeline {
	own := func(g state.Guard) bool { return holds(v.common(g)) }
	i := slices.IndexFunc(w.runs, func(run *npcs.Run) bool { return own(run.Guard) })
	if i < 0 {
		return nil
	}
	npc := w.runs[i].NPC
	mayExist := func(location string) bool { return v.supplied.HasLocation(location) || reliesOnUnseen(npc, own) }
	return timeline.Follow(timeline.Input{NPC: npc, Maps: v.maps, Holds: own, MayExist: mayExist, NeedsWalk: needsWalk}, w.runs[i].Day.Key)
}

// reliesOnUnseen reports whether a patch of an NPC's schedule needs a mod whose contents we cannot see.
func reliesOnUnseen(npc *npcs.NPC, holds func(state.Guard) bool) bool {
	return slices.ContainsFunc(slices.Concat(npc.Asset.Loads, npc.Asset.Edits), func(patch *merge.Application) bool {
		return len(mods.UnseenMods(npc.Cast.World, patch.Patch)) > 0 && holds(patch.Guard)
	})
}
