package merge

import (
	"slices"

	"schedlint/internal/format/source"
	"schedlint/internal/model/state"
	"schedlint/internal/result"
)

// LosesBaseEntries reports whether one of the game's own keys is gone in some state.
func (a *Asset) LosesBaseEntries() bool {
	return slices.ContainsFunc(a.Entries, func(entry *Entry) bool {
		return entry.Writes[0].Action == result.Base && entry.Present.Not().Possible()
	})
}

// LoadedBy reports whether the pack of a patch loads an asset itself.
func (a *Asset) LoadedBy(patch *Patch) bool {
	return patch != nil && slices.ContainsFunc(a.Loads, func(load *Application) bool {
		return load.Pack == patch.Pack && load.Wins != state.Never
	})
}

// A Removal is a patch that takes a key away in some states.
type Removal struct {
	By    *Application
	At    source.Span
	Verb  string
	Guard state.Guard
}

// Removals lists the patches that take a key out of an asset: by deleting it, or by loading a file that lacks it.
func (a *Asset) Removals(key string) []Removal {
	entry := a.Entry(key)
	if entry == nil {
		return nil
	}
	var found []Removal
	before := state.Never
	for _, write := range entry.Writes {
		if write.Action == result.Base || write.Action == result.Load {
			before = before.Or(write.Guard)
		}
	}
	for _, load := range a.Loads {
		if !slices.ContainsFunc(entry.Writes, func(write *Write) bool { return write.By == load }) {
			found = append(found, Removal{load, load.FromFile.Text.Span(), "loads a file without", load.Wins.And(before)})
		}
	}
	for _, write := range entry.Writes {
		switch {
		case write.Action == result.Delete:
			found = append(found, Removal{write.By, write.Key, "removes", write.Survives.And(before)})
		case a.Name == LocationsAsset && write.Action == result.Edit:
			// An entry that is written again without CreateOnLoad is no longer a location.
			found = append(found, Removal{write.By, write.Key, "replaces", write.Survives.And(before)})
			fallthrough
		default:
			before = before.Or(write.Guard)
		}
	}
	return found
}

// CancelledLoads holds where a key would be loaded, but no Load applies. Loads that cancel each other have their own finding.
func (a *Asset) CancelledLoads(key string) state.Guard {
	cancelled := state.Never
	if entry := a.Entry(key); entry != nil {
		for _, write := range entry.Writes {
			if write.Action == result.Load {
				cancelled = cancelled.Or(write.Guard)
			}
		}
	}
	for _, load := range a.Loads {
		cancelled = cancelled.Without(load.Wins)
	}
	return cancelled
}
