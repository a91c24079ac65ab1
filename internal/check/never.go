package check

import (
	"slices"

	"schedlint/internal/model/merge"
)

// SeesEveryState reports whether "never" is true of some patches for every player, and not just for this run's pins and files.
func (p *Pass) SeesEveryState(patches ...*merge.Application) bool {
	return !p.World.Space.HasPins() && !p.World.Space.Overflowed() &&
		!slices.ContainsFunc(patches, func(a *merge.Application) bool { return a.FixedBySetup() || a.Uses(roughTokens...) })
}

// roughTokens can have values in the game that no state of ours has.
var roughTokens = []string{"language", "daysplayed", "ismainplayer", "skilllevel"}
