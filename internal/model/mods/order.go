package mods

import (
	"slices"
	"strings"

	"schedlint/contentpatcher"
	"schedlint/internal/model/merge"
)

// LoadsAfter reports whether a chain of dependencies, optional ones included, puts a pack after another.
func (r *Relations) LoadsAfter(pack, other *merge.Pack) bool {
	if pack.Order < other.Order {
		return false
	}
	before := r.loadsBefore[pack.Mod]
	if before == nil {
		before = map[*contentpatcher.Mod]bool{}
		r.loadsBefore[pack.Mod] = before
		for queue := []*contentpatcher.Mod{pack.Mod}; len(queue) > 0; queue = queue[1:] {
			for _, dependency := range queue[0].Dependencies {
				if mod := r.World.Mod(dependency.ID); mod != nil && !before[mod] {
					before[mod], queue = true, append(queue, mod)
				}
			}
		}
	}
	return before[other.Mod]
}

func isID(pack *merge.Pack) func(string) bool {
	return func(id string) bool { return strings.EqualFold(id, pack.ID) }
}

// Requires reports whether a pack cannot run without another.
func (r *Relations) Requires(pack, other *merge.Pack) bool {
	return slices.ContainsFunc(r.World.Requirements(pack.Mod), isID(other))
}

// DependsOn is requires, or an optional dependency of the pack's own.
func (r *Relations) DependsOn(pack, other *merge.Pack) bool {
	names := func(dependency contentpatcher.Dependency) bool { return isID(other)(dependency.ID) }
	return slices.ContainsFunc(pack.Dependencies, names) || r.LoadsAfter(pack, other) && r.Requires(pack, other)
}

// AsksAbout reports whether a patch's HasMod names a pack.
func AsksAbout(patch *merge.Patch, other *merge.Pack) bool {
	return slices.ContainsFunc(patch.ModsAskedAbout(), isID(other))
}

// KnowsOf reports whether a patch was written with another pack in mind, so that what it does to that pack is deliberate.
func (r *Relations) KnowsOf(patch *merge.Patch, other *merge.Pack) bool {
	return AsksAbout(patch, other) || r.DependsOn(patch.Pack, other)
}

// IsRequired matches a required dependency on a pack.
func IsRequired(pack *merge.Pack) func(contentpatcher.Dependency) bool {
	return func(dependency contentpatcher.Dependency) bool {
		return dependency.Required && isID(pack)(dependency.ID)
	}
}
