package lint

import (
	"context"

	"schedlint/internal/engine"
)

// Merged is the assets that schedules depend on and that a pack changes.
type Merged struct {
	Assets []Asset
	// Notices says what the run skipped.
	Notices []string
}

// Asset is one asset as the game would get it.
type Asset struct {
	// Name is such as "Characters/schedules/Abigail".
	Name string
	// JSON is an object with the entries in the game's order.
	JSON []byte
	// LeftOut lists the keys whose text is not at hand: the catalogue's, and those that a C# mod computes.
	LeftOut []string
}

// Merge applies the packs in one game state. What Options.Set leaves open is as on a new game's first day.
func Merge(ctx context.Context, options Options) (*Merged, error) {
	var notices []string
	job, err := options.job(&notices)
	if err != nil {
		return nil, err
	}
	mods, err := job.Open(ctx)
	if err != nil {
		return nil, err
	}
	defer mods.Close()
	merged, err := mods.Merge(ctx)
	if err != nil {
		return nil, err
	}
	return &Merged{each(merged.Assets, func(a engine.Asset) Asset { return Asset(a) }), append(notices, unusedPinNotices(merged.UnusedPins)...)}, nil
}
