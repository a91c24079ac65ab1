package merge

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"schedlint/contentpatcher"
	"schedlint/contentpatcher/token"
	"schedlint/internal/base/budget"
	"schedlint/internal/format/source"
	"schedlint/internal/model/state"
)

// Uses reports whether one of the tokens, named in lower case, affects whether or where the patch applies:
// in its heading, conditions or local tokens, in those of the includes above it, or behind a dynamic token.
func (p *Patch) Uses(names ...string) bool {
	return p.usesAny(func(name string) bool { return slices.Contains(names, name) })
}

// FixedBySetup reports whether the patch depends on something that we take as given and that may differ
// for other players: a file, a mod that is known to be there or not, or an option that config.json sets.
func (p *Patch) FixedBySetup() bool {
	w := p.Pack.world
	settled := func(id string) bool { return w.HasMod(id) == state.Always || w.HasMod(id) == state.Never }
	return slices.ContainsFunc(p.ModsAskedAbout(), settled) || p.usesAny(func(name string) bool {
		return name == "hasfile" || name == "firstvalidfile" || w.Installed && p.Pack.config[name] != nil || len(w.Tokens) > 0 && strings.Contains(name, "/")
	})
}

// DynamicTokensUsed lists the items of DynamicTokens that have a say in whether or where the patch applies.
func (p *Patch) DynamicTokensUsed() (indexes []int) {
	p.usesAny(func(name string) bool {
		indexes = append(indexes, p.Pack.dynamics[name]...)
		return false
	})
	p.Pack.world.Budget.Spend(len(indexes), budget.Value, p.Span)
	return indexes
}

func (p *Patch) usesAny(wanted func(name string) bool) bool {
	search := tokenSearch{scope: scope{pack: p.Pack}, seen: map[string]bool{}}
	for patch := p; patch != nil; patch = patch.Parent {
		search.addParts(patch.Target.Parts)
		search.addParts(patch.FromFile.Parts)
		if patch.Body != nil {
			search.addConditions(patch.Body.When)
			for _, local := range patch.Body.Locals {
				search.addParts(local.Value.Parts)
			}
		}
	}
	for i := 0; i < len(search.found); i++ {
		if wanted(search.found[i]) {
			return true
		}
		for _, index := range p.Pack.dynamics[search.found[i]] {
			search.addConditions(p.Pack.DynamicTokens[index].When)
			search.addParts(p.Pack.DynamicTokens[index].Value.Parts)
		}
	}
	return false
}

// A tokenSearch gathers the names of tokens, each once.
type tokenSearch struct {
	scope scope
	seen  map[string]bool
	found []string
}

func (s *tokenSearch) addConditions(conditions []contentpatcher.Condition) {
	for _, condition := range conditions {
		s.addParts([]token.Part{{Token: condition.Token}})
		s.addParts(condition.Value.Parts)
	}
}

func (s *tokenSearch) addParts(parts []token.Part) {
	for _, part := range parts {
		if part.Token == nil {
			continue
		}
		if name := s.scope.resolve(part.Token.Name); !s.seen[name] {
			s.seen[name], s.found = true, append(s.found, name)
		}
		s.addParts(part.Token.Input)
	}
}

// BlockedIncludes lists, in order, the Include patches of the checked packs that a condition leaves inactive in every state.
// The merge never opens their files.
func (w *World) BlockedIncludes() []*Application {
	type use struct {
		include *contentpatcher.Patch
		parent  *Patch
	}
	followed, reached := map[use]bool{}, map[*Patch]state.Guard{}
	for _, named := range w.targets {
		for _, targeted := range named.patches {
			for child := targeted.patch; child.Pack.Checked && child.Parent != nil && reached[child.Parent] == state.Never; child = child.Parent {
				followed[use{child.Parent.Patch, child.Parent.Parent}], reached[child.Parent] = true, child.Reached
			}
		}
	}
	parents := slices.SortedFunc(maps.Keys(reached), func(a, b *Patch) int {
		return cmp.Or(cmp.Compare(a.Position, b.Position), cmp.Compare(a.included, b.included))
	})
	var blocked []*Application
	try := func(pack *Pack, list []*contentpatcher.Patch, parent *Patch, guard state.Guard) {
		for _, written := range list {
			if written.Action != contentpatcher.Include || followed[use{written, parent}] {
				continue
			}
			patch := &Patch{Patch: written, Pack: pack, Parent: parent, Reached: guard, read: true}
			if patch.Body, _ = written.Read(patch.staticScope()); patch.Body != nil {
				if a := patch.apply("", state.Always); !a.Blocker.IsZero() {
					blocked = append(blocked, a)
				}
			}
		}
	}
	for _, pack := range w.Packs {
		if pack.Checked {
			try(pack, pack.Patches, nil, pack.Present)
		}
	}
	for _, parent := range parents {
		list, _ := parent.Pack.Include(source.Plain(parent.included))
		try(parent.Pack, list, parent, reached[parent])
	}
	return blocked
}
