package mods

import (
	"path"
	"slices"

	"schedlint/contentpatcher"
	"schedlint/internal/model/merge"
	"schedlint/internal/model/state"
)

// A Sign is a kind of evidence that a mod which we cannot see supplies a name or changes a map.
type Sign int

// The signs, strongest first.
const (
	NoSign Sign = iota
	// AskedFor is a HasMod condition on the patch.
	AskedFor
	// LikeID is a name whose prefix resembles the mod's ID.
	LikeID
	// Host is a required mod of which the pack is an add-on.
	Host
	// PartGiven is a host of whose download only a part was given.
	PartGiven
)

// Evidence is a sign, and the mods that it points to. Without it, an absent mod excuses nothing.
type Evidence struct {
	Sign Sign
	IDs  []string
}

// Found reports whether there is any evidence.
func (e Evidence) Found() bool { return e.Sign != NoSign }

// ForName looks for a mod that supplies a name which a patch lacks in some states.
func (r *Relations) ForName(patch *merge.Patch, where state.Guard, name string) Evidence {
	if e := r.askedForThroughout(patch, where); e.Found() {
		return e
	}
	if e := likeID(name, r.SuppliersOf(patch.Pack).Unseen); e.Found() {
		return e
	}
	return r.Hosts(patch.Pack)
}

func evidence(sign Sign, ids []string) Evidence {
	if len(ids) == 0 {
		return Evidence{}
	}
	return Evidence{sign, ids}
}

func (r *Relations) askedForThroughout(patch *merge.Patch, where state.Guard) Evidence {
	if ids, installed := r.AskedFor(patch); installed != state.Never && where.Implies(installed) {
		return evidence(AskedFor, ids)
	}
	return Evidence{}
}

func likeID(name string, ids []string) Evidence {
	return evidence(LikeID, slices.DeleteFunc(slices.Clone(ids), func(id string) bool { return !Resembles(name, id) }))
}

// Hosts gives the absent mods that a pack is an add-on to. They may supply names and change the game's maps.
func (r *Relations) Hosts(pack *merge.Pack) Evidence {
	e, done := r.hosts[pack]
	if !done {
		required := r.SuppliersOf(pack)
		if e = evidence(Host, r.hostsAmong(pack, required.Unseen)); !e.Found() {
			e = evidence(PartGiven, r.hostsAmong(pack, slices.DeleteFunc(slices.Clone(required.Code), r.hasItsPack)))
		}
		r.hosts[pack] = e
	}
	return e
}

// severalLocations is how many unknown locations show that a pack is an add-on. One may be a mistake.
const severalLocations = 2

func (r *Relations) hostsAmong(pack *merge.Pack, ids []string) []string {
	if len(ids) == 0 {
		return nil
	}
	unknown := r.unknownNamesOf(pack)
	named := slices.DeleteFunc(slices.Clone(ids), func(id string) bool {
		return !slices.ContainsFunc(unknown.maps, func(name string) bool { return Resembles(name, id) })
	})
	foreign := slices.DeleteFunc(slices.Clone(unknown.locations), func(name string) bool { return r.IsLikeOwnLocations(pack, name) })
	// An expansion's names often have no prefix, so any of the mods may be the one.
	if len(named) == 0 && (len(unknown.npcs) > 0 || len(foreign) >= severalLocations) {
		return ids
	}
	return named
}

// hasItsPack reports whether a C# mod was given with a content pack of its author, or the folder is a player's whole one.
func (r *Relations) hasItsPack(id string) bool {
	return r.World.Installed || slices.ContainsFunc(r.World.Packs, func(pack *merge.Pack) bool { return sameAuthor(pack.ID, id) })
}

// GivenAlone lists the required packs that a name resembles, and that came without the other parts that their manifests name.
// A pack beside them in their download may have the name.
func (r *Relations) GivenAlone(pack *merge.Pack, name string) []string {
	return slices.DeleteFunc(r.World.Requirements(pack.Mod), func(id string) bool {
		mod := r.World.Mod(id)
		if r.World.Installed || mod == nil || !Resembles(name, id) {
			return true
		}
		hasParts := slices.ContainsFunc(mod.Dependencies, func(d contentpatcher.Dependency) bool { return sameAuthor(d.ID, id) })
		return !hasParts || slices.ContainsFunc(r.World.Loaded, func(other *contentpatcher.Mod) bool {
			return other != pack.Mod && isBeside(other, mod) && sameAuthor(other.ID, id)
		})
	})
}

func isBeside(a, b *contentpatcher.Mod) bool { return a != b && path.Dir(a.Path) == path.Dir(b.Path) }

// OwnParts lists the other parts of a pack's own mod that we cannot look into: its author's C# mods and absent packs.
// They are the only ones that could supply one of the pack's own names.
func (r *Relations) OwnParts(pack *merge.Pack) []string {
	required := r.SuppliersOf(pack)
	return slices.DeleteFunc(slices.Concat(required.Unseen, required.Code), func(id string) bool { return !sameAuthor(id, pack.ID) })
}

// CodeWith lists the mods whose code may come with a pack: those that it requires, and those that its author ships beside it.
func (r *Relations) CodeWith(pack *merge.Pack) []string {
	required := r.SuppliersOf(pack)
	ids := slices.Concat(required.Code, required.Unseen)
	for _, mod := range r.codeMods() {
		// A download that holds a few mods is one author's. A Mods folder is not.
		const mostInDownload = 8
		inDownload := isBeside(mod, pack.Mod) && !r.World.Installed && len(r.World.Loaded) <= mostInDownload
		if (sameAuthor(mod.ID, pack.ID) || inDownload) && !containsID(ids, mod.ID) {
			ids = append(ids, mod.ID)
		}
	}
	return ids
}

// UsesUnknownLocations reports whether a pack's NPCs live or walk in locations that nothing given has,
// which shows an add-on even where the manifest names no host.
func (r *Relations) UsesUnknownLocations(pack *merge.Pack) bool {
	return !r.World.Installed && len(r.unknownNamesOf(pack).locations) >= severalLocations
}
