package merge

import (
	"maps"
	"slices"
	"strings"

	"schedlint/contentpatcher"
	"schedlint/internal/model/state"
)

const contentPatcherID = "pathoschild.contentpatcher"

// Mod finds a loaded mod by its ID, in any case.
func (w *World) Mod(id string) *contentpatcher.Mod { return w.byID[strings.ToLower(id)] }

// Requirements lists the IDs of the mods that a mod cannot run without, directly or through mods that we were given.
func (w *World) Requirements(mod *contentpatcher.Mod) []string {
	ids, known := w.requirements[mod]
	if known {
		return slices.Clone(ids)
	}
	seen := map[string]bool{strings.ToLower(mod.ID): true}
	for queue := []*contentpatcher.Mod{mod}; len(queue) > 0; queue = queue[1:] {
		for _, id := range directRequirements(queue[0]) {
			if key := strings.ToLower(id); !seen[key] {
				seen[key] = true
				ids = append(ids, id)
				if given := w.byID[key]; given != nil {
					queue = append(queue, given)
				}
			}
		}
	}
	w.requirements[mod] = ids
	return slices.Clone(ids)
}

func directRequirements(mod *contentpatcher.Mod) []string {
	var ids []string
	for _, dependency := range mod.Dependencies {
		if dependency.Required {
			ids = append(ids, dependency.ID)
		}
	}
	if mod.ContentPackFor != "" {
		ids = append(ids, mod.ContentPackFor)
	}
	return ids
}

func (w *World) indexMods() {
	w.required, w.requirers = map[string]bool{contentPatcherID: true}, map[string][]*contentpatcher.Mod{}
	for _, mod := range w.Loaded {
		w.byID[strings.ToLower(mod.ID)] = mod
	}
	// Dependents load after what they need, so one pass backwards reaches every requirement.
	for _, mod := range slices.Backward(w.Loaded) {
		own := strings.ToLower(mod.ID)
		w.required[own] = w.required[own] || w.checked[mod] || w.Installed
		for _, id := range directRequirements(mod) {
			id = strings.ToLower(id)
			w.required[id] = w.required[id] || w.required[own]
			w.requirers[id] = append(w.requirers[id], mod)
		}
	}
}

// HasMod holds where a mod is installed.
func (w *World) HasMod(id string) state.Guard {
	key := strings.ToLower(id)
	if w.required[key] || w.Installed {
		return state.When(w.required[key])
	}
	if guard, ok := w.installed[key]; ok {
		return guard
	}
	given := w.byID[key]
	guard := w.Space.HasMod(id, given != nil)
	if given != nil {
		for _, needed := range directRequirements(given) {
			if w.Mod(needed) != nil {
				guard = guard.And(w.HasMod(needed))
			}
		}
	} else {
		for _, requirer := range w.requirers[key] {
			guard = guard.Or(w.HasMod(requirer.ID))
		}
	}
	w.installed[key] = guard
	return guard
}

// Assumed lists the tokens that we cannot compute and that the merges so far have met.
// In a single state each is taken to be false.
func (w *World) Assumed() []string { return slices.Sorted(maps.Keys(w.assumed)) }
