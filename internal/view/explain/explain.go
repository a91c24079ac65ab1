package explain

import (
	"fmt"
	"slices"
	"strings"

	"schedlint/contentpatcher"
	"schedlint/internal/format/source"
	"schedlint/internal/game"
	"schedlint/internal/model/gamemap"
	"schedlint/internal/model/merge"
	"schedlint/internal/model/mods"
	"schedlint/internal/model/npcs"
	"schedlint/internal/model/state"
	"schedlint/internal/model/timeline"
	"schedlint/internal/report"
	"schedlint/internal/result"
	"schedlint/schedule"
)

// Input is the mods and the game. Whatever its Pins leave open is as on a new game's first day.
type Input struct {
	merge.Input
	Supplied mods.Supplied
	// Set is the pins as the user typed them, to show.
	Set []string
}

// An explainer fills in one Day.
type explainer struct {
	in       Input
	world    *merge.World
	npc      *npcs.NPC
	timeline *timeline.Timeline
	day      *Day
	// read lists the assets that the day uses.
	read []*merge.Asset
}

// Explain works out the day of an NPC, who may be named in any case. It fails only for a name that nothing knows.
func Explain(in Input, name string) (*Day, error) {
	in.OneState, in.Lean = true, true
	world := merge.New(in.Input)
	npc, absence, err := find(npcs.New(world), strings.TrimSpace(name))
	if err != nil {
		return nil, err
	}
	e := &explainer{in: in, world: world, npc: npc}
	e.day = &Day{NPC: npc.Name, Asset: npc.Asset.Name, Absence: absence, Outcome: schedule.NoSchedule, State: e.state()}
	if absence == nil {
		e.follow()
	}
	e.listSkippedPatches()
	e.day.Game = result.Game{Version: world.Game.Version().String(), Source: world.Game.Source(), Notices: world.Game.Notices()}
	e.day.Tokens, e.day.UnusedPins = world.Assumed(), world.UnusedPins()
	return e.day, nil
}

// HasScripts reports whether game data holds the text of any schedule, which a catalogue does not.
func HasScripts(data game.Data) bool {
	return slices.ContainsFunc(data.Names(), func(name string) bool {
		if _, isSchedule := merge.InFolder(name, merge.SchedulesFolder); !isSchedule {
			return false
		}
		asset, ok := data.Dictionary(name)
		return ok && slices.ContainsFunc(asset.Entries, func(entry game.Entry) bool { return !entry.Hidden })
	})
}

// holds decides a guard in a world of one state, where each is Always or Never.
func holds(g state.Guard) bool { return g == state.Always }

func (e *explainer) state() State {
	space := e.world.Space
	value := func(v *state.Variable) string { return v.Values[v.Initial()] }
	number := func(v *state.Variable) int { return v.Number(v.Initial()) }
	s := State{
		Season: value(space.Season), Day: number(space.Day), Year: number(space.Year), Weather: value(space.Weather),
		Hearts: number(space.Hearts(e.npc.Name)), Set: e.in.Set,
	}
	s.Weekday, s.Festival = state.Weekdays[(s.Day-1)%len(state.Weekdays)], space.Festival(s.Season, s.Day)
	names, guards := space.Relationships(e.npc.Name)
	s.Relationship = names[slices.IndexFunc(guards, holds)]
	for _, festival := range e.npc.Cast.Festivals {
		if holds(e.npc.Cast.FestivalDays(festival.ID, 1, state.DaysInSeason)) {
			s.PassiveFestivals = append(s.PassiveFestivals, festival.ID)
		}
	}
	return s
}

// follow runs the game's morning and puts each step of it into words.
func (e *explainer) follow() {
	maps := gamemap.New(e.npc.Cast)
	e.read = append(e.read, e.npc.Asset)
	if home := e.npc.View(holds).Home(); home.Location != "" {
		e.day.Home = &home
	}
	morning := schedule.Morning{NoAsset: !e.isLoaded(), KeysClash: holds(e.npc.Clash), MaxHearts: state.MaxHearts}
	e.timeline = timeline.Resolve(timeline.Input{NPC: e.npc, Maps: maps, Holds: holds, MayExist: e.mayExist}, morning)
	day := e.timeline.Day
	e.day.Key, e.day.Outcome, e.day.Logged = day.Key, day.Outcome, day.Messages
	e.listAttempts(day.Tried)
	e.listScripts(day.Visits)
	e.listClashes()
	if day.Failure != nil {
		e.explainFailure(day.Failure)
	}
	e.listStops()
	e.placeAtFestival(maps)
	for _, unknownName := range e.npc.Asset.UnknownNames {
		e.assume("the patch at %s is left out, since %s cannot be worked out", report.Place(unknownName.Span), quote(unknownName.Span.Content()))
	}
}

// mayExist reports whether a mod that we cannot see may add a location.
func (e *explainer) mayExist(location string) bool {
	return e.in.Supplied.HasLocation(location) || len(e.unseenMods()) > 0
}

// unseenMods lists the mods that the patches of this schedule rely on, and whose contents we cannot see.
func (e *explainer) unseenMods() []string {
	var ids []string
	for _, patch := range slices.Concat(e.npc.Asset.Loads, e.npc.Asset.Edits) {
		if holds(patch.Guard) {
			ids = append(ids, mods.UnseenMods(e.world, patch.Patch)...)
		}
	}
	slices.Sort(ids)
	return slices.Compact(ids)
}

// isLoaded says whether to take the schedule asset to exist, and notes why where that is not plain.
func (e *explainer) isLoaded() bool {
	asset := e.npc.Asset
	if e.npc.Character == nil {
		e.assume("no given mod adds %s, who is taken to exist, with an unknown home", e.npc.Name)
	}
	edit := slices.IndexFunc(asset.Edits, func(a *merge.Application) bool { return holds(a.Guard) })
	if holds(asset.Exists) || edit < 0 {
		return holds(asset.Exists)
	}
	if e.in.Supplied.HasAsset(asset.Name) || e.npc.Character == nil && len(e.unseenMods()) > 0 {
		e.assume("another mod is taken to load %s, and its own keys are not shown", asset.Name)
		return true
	}
	e.fault(NotLoaded, asset.Edits[edit].Target.Text.Span(), "nothing loads %s, so the game never applies this edit to it", asset.Name)
	return false
}

// listSkippedPatches shows what the game drops of the patches that the day could have used.
func (e *explainer) listSkippedPatches() {
	for _, problem := range e.world.Problems {
		whole := slices.Contains([]contentpatcher.Loss{contentpatcher.LostMod, contentpatcher.LostPack, contentpatcher.LostFile, contentpatcher.LostInclude}, problem.Kind.Loss()) || problem.Asset == "" && problem.Patch != nil
		used := slices.ContainsFunc(e.read, func(asset *merge.Asset) bool { return strings.EqualFold(asset.Name, problem.Asset) })
		own := strings.EqualFold(problem.Asset, merge.CharactersAsset) && (problem.Key == e.npc.Name || problem.Key == "" && e.npc.Character == nil)
		if holds(problem.Runs.And(problem.Fault)) && (whole || used || own) {
			e.fault(SkippedPatch, problem.Span, "%s", problem.Message)
		}
	}
}

func (e *explainer) fault(kind FaultKind, at source.Span, format string, args ...any) {
	if fault := (Fault{kind, fmt.Sprintf(format, args...), at}); !slices.Contains(e.day.Faults, fault) {
		e.day.Faults = append(e.day.Faults, fault)
	}
}

func (e *explainer) assume(format string, args ...any) {
	if text := fmt.Sprintf(format, args...); !slices.Contains(e.day.Assumptions, text) {
		e.day.Assumptions = append(e.day.Assumptions, text)
	}
}

// quote shows a pack's text as the game reads it, with single backslashes.
func quote(text string) string { return `"` + text + `"` }

func tile(at schedule.Place) string { return fmt.Sprintf("%s %d %d", at.Location, at.X, at.Y) }
