package engine

import (
	"bytes"
	"context"
	"encoding/json"
	"fmt"

	"schedlint/internal/model/merge"
	"schedlint/internal/result/diag"
)

// Merged is the assets that schedules depend on and that a pack changes, in one game state.
type Merged struct {
	Assets []Asset
	// UnusedPins lists each --set that changed nothing.
	UnusedPins []diag.UnusedPin
}

// Asset is one merged asset.
type Asset struct {
	Name string
	JSON []byte
	// LeftOut lists the keys whose text is not at hand.
	LeftOut []string
}

// Merge applies the packs in the state that Input pins, which is otherwise a new game's first day.
func (m *Mods) Merge(ctx context.Context) (*Merged, error) {
	var merged Merged
	err := m.Run(ctx, func(in merge.Input) error {
		m.job.begin("Merging")
		in.OneState = true
		world := merge.New(in)
		for _, asset := range world.Snapshot().Assets {
			data, err := encodeAsset(asset)
			if err != nil {
				return fmt.Errorf("%s: %w", asset.Name, err)
			}
			merged.Assets = append(merged.Assets, Asset{asset.Name, data, asset.LeftOut})
		}
		merged.UnusedPins = world.UnusedPins()
		return nil
	})
	if err != nil {
		return nil, err
	}
	return &merged, nil
}

// encodeAsset writes the entries in one pass: setting them one by one would copy the asset each time.
func encodeAsset(asset merge.SnapshotAsset) ([]byte, error) {
	compact := bytes.NewBufferString("{")
	keys := json.NewEncoder(compact)
	keys.SetEscapeHTML(false)
	for i, entry := range asset.Entries {
		if i > 0 {
			compact.WriteByte(',')
		}
		if err := keys.Encode(entry.Key); err != nil {
			return nil, err
		}
		compact.WriteString(":" + entry.JSON)
	}
	compact.WriteString("}\n")
	var indented bytes.Buffer
	err := json.Indent(&indented, compact.Bytes(), "", "  ")
	return indented.Bytes(), err
}
