package merge

import (
	"bytes"
	"encoding/json"
	"slices"
	"strings"

	"schedlint/internal/base/budget"
	"schedlint/internal/base/parallel"
	"schedlint/internal/model/state"
	"schedlint/schedule"
)

// Snapshot is the merged assets of a single state.
type Snapshot struct{ Assets []SnapshotAsset }

// SnapshotAsset is one asset as the game would get it.
type SnapshotAsset struct {
	Name    string
	Entries []SnapshotEntry
	// LeftOut lists the keys whose text we do not have: the catalogue's, and those that a C# mod computes.
	LeftOut []string
}

// SnapshotEntry is a key and its value as JSON.
type SnapshotEntry struct{ Key, JSON string }

// MergeAll merges every data asset that a pack touches and that schedules depend on,
// the assets that stops and animations take their lines from included.
func (w *World) MergeAll() {
	w.Asset(LocationsAsset)
	for _, name := range w.Targets() {
		if IsCore(name) {
			w.Asset(name)
		}
	}
	version := w.Game.Version()
	seen := map[string]bool{}
	refer := func(reference string) {
		if name, _, found := strings.Cut(reference, ":"); found && !seen[name] {
			if seen[name] = true; len(w.PatchesFor(name)) > 0 {
				w.Asset(name)
			}
		}
	}
	merged := w.Merged()
	var scripts []*Variant
	for _, asset := range merged {
		if _, isSchedule := InFolder(asset.Name, SchedulesFolder); isSchedule {
			for variant := range asset.variants {
				variant.Last().spend(len(variant.Text.Value), budget.ParsedByte)
				scripts = append(scripts, variant)
			}
		}
	}
	parallel.For(len(scripts), func(i int) { scripts[i].Parsed = schedule.Parse(version, scripts[i].Text.Value) })
	for _, asset := range merged {
		for variant := range asset.variants {
			if variant.Parsed != nil {
				for _, stop := range variant.Parsed.Stops {
					refer(stop.Dialogue.Text)
				}
			} else if asset.Name == AnimationsAsset {
				refer(schedule.ParseAnimation(version, variant.Text.Value).Dialogue.Text)
			}
		}
	}
}

func (a *Asset) variants(yield func(*Variant) bool) {
	for _, entry := range a.Entries {
		for i := range entry.Variants {
			if !yield(&entry.Variants[i]) {
				return
			}
		}
	}
}

// Snapshot gives what MergeAll merges. The World must hold one state.
func (w *World) Snapshot() Snapshot {
	w.MergeAll()
	var snapshot Snapshot
	for _, asset := range w.Merged() {
		if asset.Exists == state.Always && asset.Touched() {
			snapshot.Assets = append(snapshot.Assets, asset.Snapshot())
		}
	}
	return snapshot
}

// Snapshot gives the asset's entries. Its World must hold one state.
func (a *Asset) Snapshot() SnapshotAsset {
	out := SnapshotAsset{Name: a.Name}
	for _, entry := range a.Entries {
		index := slices.IndexFunc(entry.Variants, func(v Variant) bool { return v.Guard == state.Always })
		if index < 0 {
			continue
		}
		switch v := entry.Variants[index]; {
		case v.Hidden != nil || v.Gap != nil && (a.model == nil || v.Gap.PastLimit):
			out.LeftOut = append(out.LeftOut, entry.Key)
		case v.Null:
			out.Entries = append(out.Entries, SnapshotEntry{entry.Key, "null"})
		case a.model != nil:
			out.Entries = append(out.Entries, SnapshotEntry{entry.Key, a.model.WithDefaults(v.Text.Value)})
		default:
			out.Entries = append(out.Entries, SnapshotEntry{entry.Key, quoteJSON(v.Text.Value)})
		}
	}
	return out
}

func quoteJSON(text string) string {
	var quoted bytes.Buffer
	encoder := json.NewEncoder(&quoted)
	encoder.SetEscapeHTML(false)
	_ = encoder.Encode(text) // a string always encodes
	return strings.TrimSuffix(quoted.String(), "\n")
}
