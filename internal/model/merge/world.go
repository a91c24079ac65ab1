// Package merge applies packs to the base game over all game states at once.
// Each entry of each asset becomes a short list of guarded variants that remember who wrote them.
// One state is the same merge with every variable pinned.
package merge

import (
	"cmp"
	"context"
	"slices"
	"strings"
	"sync"

	"schedlint/contentpatcher"
	"schedlint/internal/base/budget"
	"schedlint/internal/base/parallel"
	"schedlint/internal/format/source"
	"schedlint/internal/game"
	"schedlint/internal/model/state"
	"schedlint/schedule"
)

// Input is what to merge.
type Input struct {
	// Mods are installed and reported on. With are optional and only merged with. Both are in scan order.
	Mods, With []*contentpatcher.Mod
	Game       game.Data
	// Installed says that these are all of a player's mods, and that each config.json is used as it is.
	Installed bool
	Pins      *state.Pins
	// OneState takes whatever is not pinned to be as on a new game's first day.
	OneState bool
	// Lean makes a single state, like all states, keep only what schedules depend on and expand dialogue on request.
	// A token that we cannot compute, in an NPC's display name, then does not hide their home.
	Lean bool
	// Tokens gives the values that the tokens of C# mods can have, one at a time.
	Tokens map[string][]string
	// Folders gives some mods another folder name to be ordered by.
	Folders map[*contentpatcher.Mod]string
	// Meter is the run's budget. With none, the world has its own, which nothing cancels.
	Meter *budget.Meter
}

// World is the packs, ready to be merged into any asset. Assets are merged when first asked for.
// It is not safe for concurrent use.
type World struct {
	Input
	Space *state.Space
	// Budget is charged by every stage for work that input can multiply.
	Budget *budget.Meter
	// Loaded is every mod that the game would load, in load order.
	Loaded []*contentpatcher.Mod
	// Packs is the Content Patcher packs among them that could be read.
	Packs []*Pack
	// CustomLocations is the items of that field that the game accepts.
	CustomLocations []CustomLocation
	// Problems grows as assets are merged.
	Problems []Problem
	// UnknownNames lists the patches whose target or file is computed by something that we cannot run.
	UnknownNames []UnknownName
	// Draws lists the Random tokens with no key that have been met.
	Draws []Draw

	checked   map[*contentpatcher.Mod]bool
	byID      map[string]*contentpatcher.Mod
	required  map[string]bool
	requirers map[string][]*contentpatcher.Mod
	installed map[string]state.Guard
	builtins  map[string]value
	assumed   map[string]bool
	drawn     map[string]bool
	// guessed holds the values of C# mods' tokens that the names of a pack's files suggest.
	guessed map[string][]string
	targets map[string]*targetAsset
	assets  map[string]*Asset
	// bySpelling finds an asset by a name as it was asked for, since rules ask at every stop.
	bySpelling   map[string]*Asset
	positions    int
	translating  sync.WaitGroup
	targetNames  []string
	requirements map[*contentpatcher.Mod][]string
	supplies     map[string]*Supply
	// events is nil until eventKeys has read them.
	events map[string][]state.EventKey
	// asked collects the IDs passed to the HasMod token while one patch or dynamic token is evaluated.
	asked []string
}

// Pack is a Content Patcher pack in its place.
type Pack struct {
	*contentpatcher.Pack
	// Checked is false for a pack that is only merged with.
	Checked bool
	// Order is its place in the load order.
	Order int
	// Present holds where it is installed.
	Present state.Guard

	world    *World
	patches  int
	config   map[string]*configToken
	dynamics map[string][]int
	// imagePatches are those whose FromFile is an image.
	imagePatches []*contentpatcher.Patch
	art          *MissingArt
	artKnown     bool
	memo         map[int]dynamicValue
	files        []string
}

// Problem is a mistake for which the game drops something.
type Problem struct {
	contentpatcher.Problem
	// Runs holds where the faulty text is in use, and Fault where it then fails.
	Runs, Fault state.Guard
	// Patch, Asset and Key are set where they are known.
	Patch      *Patch
	Asset, Key string
	// Rivals are the other exclusive loads of an ExclusiveConflict.
	Rivals []*Application
}

// The kinds of problem that only show when patches are applied. Package record has those of edits.
const (
	LoadMissingFile    contentpatcher.ProblemKind = "load: missing file"
	LoadUnreadableFile contentpatcher.ProblemKind = "load: unreadable file"
	ExclusiveConflict  contentpatcher.ProblemKind = "load: exclusive conflict"
)

// New orders the mods, reads the packs and follows their includes. It, and any use of the World, needs budget.Catch above it.
func New(in Input) *World {
	w := &World{
		Input: in, requirements: map[*contentpatcher.Mod][]string{},
		checked: map[*contentpatcher.Mod]bool{}, byID: map[string]*contentpatcher.Mod{},
		installed: map[string]state.Guard{}, builtins: map[string]value{}, assumed: map[string]bool{}, drawn: map[string]bool{},
		guessed: map[string][]string{}, targets: map[string]*targetAsset{}, assets: map[string]*Asset{}, bySpelling: map[string]*Asset{},
		supplies: map[string]*Supply{},
	}
	if w.Budget = in.Meter; w.Budget == nil {
		w.Budget = budget.NewMeter(context.Background(), len(in.Mods)+len(in.With))
	}
	w.Space = state.NewSpace(state.Options{
		Pins: in.Pins, Mods: len(in.Mods) + len(in.With), OneState: in.OneState, Festivals: festivalDates(in.Game), NoGreenRain: in.Game.Version() == schedule.V15,
	})
	ids := map[string]bool{}
	for _, mod := range in.Mods {
		w.checked[mod], ids[strings.ToLower(mod.ID)] = true, true
	}
	if !in.Installed {
		// An author's Mods folder holds an older copy of the very pack that is being checked.
		w.With = slices.DeleteFunc(slices.Clone(in.With), func(mod *contentpatcher.Mod) bool { return ids[strings.ToLower(mod.ID)] })
	}
	var problems []contentpatcher.Problem
	w.Loaded, problems = contentpatcher.LoadOrder(w.scanOrder(), in.Installed)
	w.refuse(problems, state.Always, nil)
	w.indexMods()
	w.openPacks()
	for _, pack := range w.Packs {
		pack.collect(pack.Patches, nil, pack.Present)
	}
	w.readAhead()
	if !in.OneState {
		w.Space.OrderEvents(w.eventKeys())
	}
	return w
}

// scanOrder merges two lists as if their mods were in one Mods folder.
func (w *World) scanOrder() []*contentpatcher.Mod {
	mods, with := w.Mods, w.With
	folder := func(mod *contentpatcher.Mod) string {
		return strings.ToUpper(cmp.Or(w.Folders[mod], mod.Path[strings.LastIndexByte(mod.Path, '/')+1:]))
	}
	var all []*contentpatcher.Mod
	for len(mods) > 0 && len(with) > 0 {
		if folder(with[0]) < folder(mods[0]) {
			all, with = append(all, with[0]), with[1:]
		} else {
			all, mods = append(all, mods[0]), mods[1:]
		}
	}
	return slices.Concat(all, mods, with)
}

func festivalDates(data game.Data) map[string]string {
	dates := map[string]string{}
	if dictionary, ok := data.Dictionary("Data/Festivals/FestivalDates"); ok {
		for _, entry := range dictionary.Entries {
			dates[entry.Key] = entry.Value
		}
	}
	return dates
}

func (w *World) openPacks() {
	mods := slices.DeleteFunc(slices.Clone(w.Loaded), func(mod *contentpatcher.Mod) bool { return !mod.IsPack() })
	opened := make([]*contentpatcher.Pack, len(mods))
	problems := make([][]contentpatcher.Problem, len(mods))
	parallel.For(len(mods), func(i int) { opened[i], problems[i] = contentpatcher.Open(mods[i], w.Installed) })
	for i, mod := range mods {
		w.refuse(problems[i], state.Always, nil)
		if opened[i] != nil {
			pack := &Pack{Pack: opened[i], Checked: w.checked[mod], Order: len(w.Packs), Present: w.HasMod(mod.ID), world: w}
			pack.indexTokens()
			w.Packs = append(w.Packs, pack)
		}
	}
	w.claimCustomLocations()
}

func (w *World) refuse(problems []contentpatcher.Problem, where state.Guard, patch *Patch) {
	for _, problem := range problems {
		w.Problems = append(w.Problems, Problem{Problem: problem, Runs: where, Fault: state.Always, Patch: patch})
	}
}

// keepsAll reports whether assets are merged whole, as for writing them out.
func (w *World) keepsAll() bool { return w.OneState && !w.Lean }

// IsChecked reports whether faults in a mod are the user's.
func (w *World) IsChecked(mod *contentpatcher.Mod) bool { return w.checked[mod] }

// UnknownName is a patch, or a key, that could be anything which fits a pattern.
type UnknownName struct {
	Patch *Patch
	Guard state.Guard
	// Name is the asset or key, with its gaps. An unread include could hold any asset.
	Name Expansion
	// Span is the text that could not be computed.
	Span source.Span
}
