package mods

import (
	"slices"
	"strings"

	"schedlint/contentpatcher"
	"schedlint/internal/model/merge"
	"schedlint/internal/model/state"
)

// Suppliers are the mods that are always installed with a pack and could define names out of our sight.
type Suppliers struct {
	// Unseen were not given, or are packs for a framework that we cannot read.
	Unseen []string
	// Code are C# mods whose manifests we have.
	Code []string
}

func (r *Relations) SuppliersOf(pack *merge.Pack) *Suppliers {
	if s := r.suppliers[pack]; s != nil {
		return s
	}
	s := &Suppliers{}
	r.suppliers[pack] = s
	for _, id := range r.World.Requirements(pack.Mod) {
		switch mod := r.World.Mod(id); {
		case IsUnseen(r.World, id):
			s.Unseen = append(s.Unseen, id)
		case mod != nil && isCode(mod):
			s.Code = append(s.Code, mod.ID)
		}
	}
	// A mod's C# half often requires its pack, rather than the other way round.
	for _, mod := range r.codeMods() {
		companion := slices.ContainsFunc(mod.Dependencies, func(d contentpatcher.Dependency) bool { return strings.EqualFold(d.ID, pack.ID) })
		if companion && !slices.Contains(s.Code, mod.ID) {
			s.Code = append(s.Code, mod.ID)
		}
	}
	return s
}

func isCode(mod *contentpatcher.Mod) bool { return mod.EntryDLL != "" && !isLibrary(mod.ID) }

// UsesCodeMod reports whether a pack names one of the given C# mods as a dependency, even an optional one.
func (r *Relations) UsesCodeMod(pack *merge.Pack) bool {
	return slices.ContainsFunc(pack.Dependencies, func(d contentpatcher.Dependency) bool {
		mod := r.World.Mod(d.ID)
		return mod != nil && isCode(mod)
	})
}

func (r *Relations) codeMods() []*contentpatcher.Mod {
	if r.code == nil {
		r.code = slices.DeleteFunc(slices.Clone(r.World.Loaded), func(mod *contentpatcher.Mod) bool { return !isCode(mod) })
	}
	return r.code
}

// IsUnseen reports whether a mod could add anything without our knowing.
func IsUnseen(w *merge.World, id string) bool {
	mod := w.Mod(id)
	if mod == nil {
		return !isLibrary(id) && !w.Installed
	}
	return mod.EntryDLL == "" && !isLibrary(mod.ContentPackFor)
}

// UnseenMods lists the installed mods that a patch relies on and that could define names out of our sight.
func UnseenMods(w *merge.World, patch *merge.Patch) []string {
	return slices.DeleteFunc(slices.Concat(w.Requirements(patch.Pack.Mod), patch.ModsAskedAbout()), func(id string) bool {
		return !IsUnseen(w, id) || w.HasMod(id) == state.Never
	})
}

// AskedFor gives the unseen and C# mods that a patch's conditions ask about, and the states in which one of them is installed.
func (r *Relations) AskedFor(patch *merge.Patch) (ids []string, installed state.Guard) {
	for _, asked := range patch.ModsAskedAbout() {
		// A mod brings along those that it requires.
		brought := []string{asked}
		if mod := r.World.Mod(asked); mod != nil {
			brought = append(brought, r.World.Requirements(mod)...)
		}
		for _, id := range brought {
			if mod := r.World.Mod(id); IsUnseen(r.World, id) || mod != nil && isCode(mod) {
				if installed = installed.Or(r.World.HasMod(asked)); !slices.Contains(ids, id) {
					ids = append(ids, id)
				}
			}
		}
	}
	return ids, installed
}

// MayBeSupplied reports whether, throughout some states, a mod is installed that could define what a patch relies on.
func (r *Relations) MayBeSupplied(patch *merge.Patch, where state.Guard) bool {
	s := r.SuppliersOf(patch.Pack)
	_, installed := r.AskedFor(patch)
	return len(s.Unseen)+len(s.Code) > 0 || installed != state.Never && where.Implies(installed)
}

// Absent lists the mods that a pack requires and that we were not given, libraries too: any of them may hold an image.
func (r *Relations) Absent(pack *merge.Pack) []string {
	return slices.DeleteFunc(r.World.Requirements(pack.Mod), func(id string) bool {
		return r.World.Installed || r.World.Mod(id) != nil || strings.EqualFold(id, contentPatcherID)
	})
}
