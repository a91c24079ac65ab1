package check

import (
	"slices"
	"strings"

	"schedlint/contentpatcher"
	"schedlint/internal/model/merge"
)

// A reason is why the game takes one pack's patch over another's.
type reason int

const (
	byFolder reason = iota
	byDependency
	byPriority
	byAction
	byKeyOrder
)

// whyLater says what puts one patch after another.
func (p *Pass) whyLater(winner, loser side) reason {
	switch {
	case loser.isLoad() && !winner.isLoad():
		return byAction
	case winner.Body.Priority != loser.Body.Priority:
		return byPriority
	case p.loadsAfter(winner.Pack, loser.Pack):
		return byDependency
	}
	return byFolder
}

// words follows "and wins".
func (r reason) words(loser *merge.Pack) string {
	switch r {
	case byAction:
		return "because edits apply after every Load"
	case byPriority:
		return "by its higher priority"
	case byDependency:
		return "because a dependency makes it load after " + loser.Name
	}
	return "only by the order of the mods' folders"
}

func (r reason) caveat() string {
	if r != byFolder {
		return ""
	}
	return "; folder order differs between Windows and Linux, so for some players it is the other way round"
}

// loadsAfter reports whether a chain of dependencies, optional ones included, puts a pack after another.
func (p *Pass) loadsAfter(pack, other *merge.Pack) bool {
	if pack.Order < other.Order {
		return false
	}
	if p.conflicts.loadsAfter == nil {
		p.conflicts.loadsAfter = map[*contentpatcher.Mod]map[*contentpatcher.Mod]bool{}
	}
	before := p.conflicts.loadsAfter[pack.Mod]
	if before == nil {
		before = map[*contentpatcher.Mod]bool{}
		p.conflicts.loadsAfter[pack.Mod] = before
		for queue := []*contentpatcher.Mod{pack.Mod}; len(queue) > 0; queue = queue[1:] {
			for _, dependency := range queue[0].Dependencies {
				if mod := p.World.Mod(dependency.ID); mod != nil && !before[mod] {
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

// requires reports whether a pack cannot run without another.
func (p *Pass) requires(pack, other *merge.Pack) bool {
	return slices.ContainsFunc(p.World.Requirements(pack.Mod), isID(other))
}

// dependsOn is requires, or an optional dependency of the pack's own.
func (p *Pass) dependsOn(pack, other *merge.Pack) bool {
	names := func(dependency contentpatcher.Dependency) bool { return isID(other)(dependency.ID) }
	return slices.ContainsFunc(pack.Dependencies, names) || p.loadsAfter(pack, other) && p.requires(pack, other)
}

func asksAbout(patch *merge.Patch, other *merge.Pack) bool {
	return slices.ContainsFunc(patch.ModsAskedAbout(), isID(other))
}

// knowsOf reports whether a patch was written with another pack in mind, so that what it does to that pack is deliberate.
func (p *Pass) knowsOf(patch *merge.Patch, other *merge.Pack) bool {
	return asksAbout(patch, other) || p.dependsOn(patch.Pack, other)
}
