package check

import (
	"slices"

	"schedlint/internal/merge"
	"schedlint/internal/state"
)

// HasLocation reports whether the settings declare a location.
func (s Supplied) HasLocation(name string) bool { return isSupplied(s.Locations, name) }

// HasAnimation reports whether the settings declare an animation.
func (s Supplied) HasAnimation(name string) bool { return isSupplied(s.Animations, name) }

// HasKey reports whether the settings declare a key.
func (s Supplied) HasKey(name string) bool { return isSupplied(s.Keys, name) }

// HasAsset reports whether the settings declare an asset.
func (s Supplied) HasAsset(name string) bool { return (&Pass{Supplied: s}).isSuppliedAsset(name) }

// UnseenMods lists the installed mods that a patch relies on and that could define names out of our sight.
func UnseenMods(w *merge.World, patch *merge.Patch) []string {
	p := &Pass{World: w}
	return slices.DeleteFunc(slices.Concat(w.Requirements(patch.Pack.Mod), patch.ModsAskedAbout()), func(id string) bool {
		return !p.isUnseen(id) || w.HasMod(id) == state.Never
	})
}
