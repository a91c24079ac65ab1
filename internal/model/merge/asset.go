package merge

import (
	"slices"
	"strings"

	"schedlint/contentpatcher"
	"schedlint/internal/format/record"
	"schedlint/internal/format/source"
	"schedlint/internal/game"
	"schedlint/internal/model/state"
	"schedlint/internal/result"
	"schedlint/schedule"
)

// The assets that schedules depend on.
const (
	SchedulesFolder   = "Characters/schedules/"
	LinesFolder       = "Strings/schedules/"
	AnimationsAsset   = "Data/animationDescriptions"
	CharactersAsset   = "Data/Characters"
	DispositionsAsset = "Data/NPCDispositions"
	LocationsAsset    = "Data/Locations"
	FestivalsAsset    = "Data/PassiveFestivals"
)

// The folders of an NPC's images.
const PortraitsFolder, SpritesFolder = "Portraits/", "Characters/"

// InFolder gives the rest of an asset's name if it starts with the folder, in any case.
func InFolder(asset, folder string) (string, bool) {
	if len(asset) > len(folder) && strings.EqualFold(asset[:len(folder)], folder) {
		return asset[len(folder):], true
	}
	return "", false
}

// IsCore reports whether schedules depend on an asset whatever they say.
func IsCore(asset string) bool {
	_, schedule := InFolder(asset, SchedulesFolder)
	_, lines := InFolder(asset, LinesFolder)
	return schedule || lines || strings.EqualFold(asset, AnimationsAsset) || record.For(asset) != nil
}

// Asset is one data asset, merged over all states.
type Asset struct {
	Name string
	// InBase says that the base game has it.
	InBase bool
	// Exists holds where the game can load it. If that is nowhere, Entries still shows
	// what the edits would give, in case a mod that we were not given loads it.
	Exists state.Guard
	// Entries are in the order first written.
	Entries []*Entry
	// Loads and Edits are in the order applied.
	Loads, Edits []*Application
	// UnknownNames lists the keys, and loaded files, that could not be computed.
	UnknownNames []UnknownName

	world *World
	model *record.Model
	byKey map[string]*Entry
}

// Entry is one key of an asset.
type Entry struct {
	Key string
	// Variants do not overlap. Outside them the key is absent.
	Variants []Variant
	// Writes is the key's history, in the order applied.
	Writes []*Write
	// Present holds where the key has a value.
	Present state.Guard

	// surviving is the writes that later ones have not yet wholly replaced.
	surviving []*Write
}

// Variant is an entry's value in some states. For a structured asset Text is JSON, and unless there is
// only one state it holds just the members that schedules depend on.
type Variant struct {
	Expansion
	// Writes made the value: the one that set it, then those that changed a part.
	Writes []*Write
	// Hidden is the base entry behind a value whose text the catalogue lacks, in whole or in part.
	Hidden *game.Entry
	// Fragments are the whole stops that packs put into a Hidden script.
	Fragments []source.Text
	// Null marks a null in a loaded file.
	Null bool

	// Parsed is Text as a script, once MergeAll has read it.
	Parsed *schedule.Script

	// deferred replaces Text in dialogue, which is expanded only on request.
	deferred func() []Expansion
}

// Texts gives the variant's value, with dialogue's tokens filled in.
func (v Variant) Texts() []Expansion {
	if v.deferred == nil {
		return []Expansion{v.Expansion}
	}
	var out []Expansion
	for _, e := range v.deferred() {
		if e.Guard = e.Guard.And(v.Guard); e.Guard.Possible() {
			out = append(out, e)
		}
	}
	return out
}

// Last is the write that last changed the value.
func (v Variant) Last() *Write { return v.Writes[len(v.Writes)-1] }

// Write is one change to a key.
type Write struct {
	// By is nil for the base game.
	By     *Application
	Action result.Action
	// Key is where the key is written, and Value the value as written, with its tokens.
	Key   source.Span
	Value source.Text
	// Partial is set for a change to part of a value: Fields, TextOperations and TargetField.
	Partial bool
	// Field is the number of the part that Fields sets in a text; empty for any other write.
	Field string
	// Gives is the value just after the write, in the states in which it takes effect. A removal gives none.
	Gives []Variant
	// Shadowed is where the same block wrote this key before, to no effect.
	Shadowed []Shadowed
	// Guard holds where the write is made, and Survives where the game gets its result.
	Guard, Survives state.Guard
}

// Shadowed is a key that a later one in the same block replaces.
type Shadowed struct{ Key, Value source.Text }

// Pack is the pack that made the write, or nil for the base game.
func (w *Write) Pack() *Pack {
	if w.By == nil {
		return nil
	}
	return w.By.Pack
}

// Asset merges a data asset, named in any case, the first time that it is asked for.
func (w *World) Asset(name string) *Asset {
	asset := w.bySpelling[name]
	if asset == nil {
		asset = w.merge(contentpatcher.AssetName(name))
		w.bySpelling[name] = asset
	}
	return asset
}

func (w *World) merge(name string) *Asset {
	key := strings.ToLower(name)
	if asset := w.assets[key]; asset != nil {
		return asset
	}
	asset := &Asset{Name: name, world: w, model: record.For(name), byKey: map[string]*Entry{}}
	w.assets[key] = asset
	if named := w.targets[key]; named != nil {
		asset.Name = named.name
	}
	for _, folder := range []string{SchedulesFolder, LinesFolder} {
		if rest, ok := InFolder(asset.Name, folder); ok {
			asset.Name = folder + rest
		}
	}
	asset.gatherPatches()
	asset.load()
	asset.edit()
	return asset
}

func (a *Asset) gatherPatches() {
	for _, patch := range a.world.Applications(a.Name) {
		switch patch.Action {
		case contentpatcher.Load:
			a.Loads = append(a.Loads, patch)
		case contentpatcher.EditData:
			a.Edits = append(a.Edits, patch)
		}
	}
}

// Merged lists the assets merged so far, sorted by name.
func (w *World) Merged() []*Asset {
	assets := make([]*Asset, 0, len(w.assets))
	for _, asset := range w.assets {
		assets = append(assets, asset)
	}
	slices.SortFunc(assets, func(a, b *Asset) int { return strings.Compare(a.Name, b.Name) })
	return assets
}

// Entry finds a key by its exact spelling. It is nil for a key that nothing writes.
func (a *Asset) Entry(key string) *Entry { return a.byKey[key] }

// Has holds where the key is present.
func (a *Asset) Has(key string) state.Guard {
	if entry := a.byKey[key]; entry != nil {
		return entry.Present
	}
	return state.Never
}

// Keys lists the keys that are present in some state.
func (a *Asset) Keys() []string {
	keys := make([]string, 0, len(a.Entries))
	for _, entry := range a.Entries {
		if entry.Present != state.Never {
			keys = append(keys, entry.Key)
		}
	}
	return keys
}

// Touched reports whether any pack writes to the asset.
func (a *Asset) Touched() bool {
	active := func(a *Application) bool { return a.Guard != state.Never }
	return slices.ContainsFunc(a.Loads, active) || slices.ContainsFunc(a.Edits, active) ||
		slices.ContainsFunc(a.Entries, func(e *Entry) bool { return e.Writes[0].By != nil })
}

func (a *Asset) entry(key string) *Entry {
	entry := a.byKey[key]
	if entry == nil {
		entry = &Entry{Key: key}
		a.byKey[key] = entry
		a.Entries = append(a.Entries, entry)
	}
	return entry
}
