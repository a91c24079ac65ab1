package check

import (
	"slices"
	"strings"

	"schedlint/contentpatcher"
	"schedlint/internal/model/merge"
	"schedlint/internal/result/diag"
)

// otherParties gives the manifests of the mods over which SMAPI refuses another.
func (p *Pass) otherParties(problem merge.Problem) []diag.Related {
	var id, message string
	switch problem.Kind {
	case contentpatcher.ModDuplicateID:
		id, message = problem.Mod.ID, "this mod has the same ID"
	case contentpatcher.ModDependencyTooOld, contentpatcher.ModDependencyCycle:
		for _, dependency := range problem.Mod.Dependencies {
			if dependency.Span == problem.Span {
				id, message = dependency.ID, "this is the mod that it needs"
			}
		}
	}
	if id == "" {
		return nil
	}
	var parties []diag.Related
	for _, mod := range slices.Concat(p.World.Mods, p.World.With) {
		if mod != problem.Mod && strings.EqualFold(mod.ID, id) {
			parties = append(parties, diag.Related{Pack: mod.ID, Span: mod.Span, Message: message})
		}
	}
	return parties
}
