package merge

import (
	"slices"

	"schedlint/internal/model/state"
	"schedlint/internal/result"
	"schedlint/internal/format/source"
)

func (asset *Asset) LosesBaseEntries() bool {
	return slices.ContainsFunc(asset.Entries, func(entry *Entry) bool {
		return entry.Writes[0].Action == result.Base && entry.Present.Not().Possible()
	})
}

// LoadedBy reports whether the pack of a patch loads an asset itself.
func (asset *Asset) LoadedBy(patch *Patch) bool {
	return patch != nil && slices.ContainsFunc(asset.Loads, func(load *Application) bool {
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
func (asset *Asset) Removals(key string) []Removal {
	entry := asset.Entry(key)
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
	for _, load := range asset.Loads {
		if !slices.ContainsFunc(entry.Writes, func(write *Write) bool { return write.By == load }) {
			found = append(found, Removal{load, load.FromFile.Text.Span(), "loads a file without", load.Wins.And(before)})
		}
	}
	for _, write := range entry.Writes {
		switch {
		case write.Action == result.Delete:
			found = append(found, Removal{write.By, write.Key, "removes", write.Survives.And(before)})
		case asset.Name == LocationsAsset && write.Action == result.Edit:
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
func (asset *Asset) CancelledLoads(key string) state.Guard {
	cancelled := state.Never
	if entry := asset.Entry(key); entry != nil {
		for _, write := range entry.Writes {
			if write.Action == result.Load {
				cancelled = cancelled.Or(write.Guard)
			}
		}
	}
	for _, load := range asset.Loads {
		cancelled = cancelled.Without(load.Wins)
	}
	return cancelled
}
