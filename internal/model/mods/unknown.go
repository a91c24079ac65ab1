package mods

import (
	"slices"
	"strings"

	"schedlint/contentpatcher"
	"schedlint/internal/base/budget"
	"schedlint/internal/base/typo"
	"schedlint/internal/model/merge"
	"schedlint/internal/model/npcs"
	"schedlint/internal/model/state"
)

// unknownNames are the NPCs and locations that a pack uses, and that neither the game nor a given mod has.
// Typos of the pack's own names, and names that a patch uses only with some optional mod, are left out.
type unknownNames struct {
	// npcs and locations are no near miss of a real name either.
	npcs, locations []string
	// maps has all the locations, and the maps that the pack edits.
	maps []string
}

func (r *Relations) unknownNamesOf(pack *merge.Pack) *unknownNames {
	if r.unknown == nil {
		r.findUnknownNames()
	}
	if r.unknown[pack] == nil {
		r.unknown[pack] = &unknownNames{}
	}
	return r.unknown[pack]
}

func (r *Relations) findUnknownNames() {
	r.unknown = map[*merge.Pack]*unknownNames{}
	seen := map[usedName]bool{}
	visit := func(by *merge.Application, location string) {
		if by != nil && location != "" && r.Cast.LocationExists(location) == state.Never && !seen[usedName{by.Pack, location}] && !r.isOptional(by.Patch) {
			seen[usedName{by.Pack, location}] = true
			r.addLocation(by, location)
		}
	}
	for _, npc := range r.Cast.Touched() {
		r.addNPC(npc)
		for _, home := range npc.Homes {
			visit(home.Record.Last().By, home.Place.Location)
		}
		for _, script := range npc.Scripts {
			if script.Parsed == nil {
				continue
			}
			for _, stop := range script.Parsed.Stops {
				if name := stop.Location.Text; !stop.Bed && name != "" && r.Cast.LocationExists(name) == state.Never {
					visit(script.Author(script.Span(stop.Location.At)).By, name)
				}
			}
		}
	}
	for _, target := range r.World.Targets() {
		if name, isMap := merge.InFolder(target, "Maps/"); isMap && !r.World.Game.Has(target) {
			r.addMap(name, r.World.PatchesFor(target))
		}
	}
}

type usedName struct {
	pack *merge.Pack
	name string
}

// isOptional reports whether a patch asks about a mod that we were not given and that its pack can do without.
func (r *Relations) isOptional(patch *merge.Patch) bool {
	return slices.ContainsFunc(patch.ModsAskedAbout(), func(id string) bool {
		return IsUnseen(r.World, id) && !containsID(r.SuppliersOf(patch.Pack).Unseen, id)
	})
}

func containsID(ids []string, id string) bool {
	return slices.ContainsFunc(ids, func(other string) bool { return strings.EqualFold(other, id) })
}

func (r *Relations) addLocation(by *merge.Application, name string) {
	if r.locations == nil {
		r.locations = r.World.Asset(merge.LocationsAsset).Keys()
	}
	r.World.Budget.Spend(len(r.locations), budget.Name, by.Span)
	meant, isTypo := typo.Nearest(name, r.locations)
	locations := r.World.Asset(merge.LocationsAsset)
	if locations.Entry(name) != nil || strings.Contains(name, "{{") || r.HasOwnPrefix(by.Pack, name) ||
		isTypo && (strings.EqualFold(name, meant) || locations.Entry(meant).Writes[0].Pack() == by.Pack) {
		return
	}
	names := r.unknownNamesOf(by.Pack)
	if names.maps = append(names.maps, name); !isTypo && ByEverydayName(name) == "" {
		names.locations = append(names.locations, name)
	}
}

// IsLikeOwnLocations reports whether a name has the prefix of a location that the pack adds, and that prefix is like the pack's ID.
func (r *Relations) IsLikeOwnLocations(pack *merge.Pack, name string) bool {
	prefix, locations := Prefix(name), r.World.Asset(merge.LocationsAsset)
	r.World.Budget.Spend(len(locations.Entries), budget.Name, pack.Span)
	return prefix != "" && Resembles(name, pack.ID) && slices.ContainsFunc(locations.Entries, func(known *merge.Entry) bool {
		return strings.EqualFold(Prefix(known.Key), prefix) && known.Writes[0].Pack() == pack
	})
}

func (r *Relations) addNPC(npc *npcs.NPC) {
	// Short names are often one letter apart: Alec is likelier a host's NPC than a typo for Alex.
	const shortName = 4
	if !r.IsUnknownNPC(npc.Name) && (npc.Character != nil || npc.Asset.InBase || len(npc.Name) > shortName) {
		return
	}
	for _, patch := range slices.Concat(npc.Asset.Loads, npc.Asset.Edits) {
		if names := r.unknownNamesOf(patch.Pack); !r.isOptional(patch.Patch) && !r.HasOwnPrefix(patch.Pack, npc.Name) && !slices.Contains(names.npcs, npc.Name) {
			names.npcs = append(names.npcs, npc.Name)
		}
	}
}

func (r *Relations) addMap(name string, patches []*merge.Patch) {
	if slices.ContainsFunc(patches, func(patch *merge.Patch) bool { return patch.Action == contentpatcher.Load }) {
		return
	}
	for _, patch := range patches {
		if patch.Action == contentpatcher.EditMap && !r.HasOwnPrefix(patch.Pack, name) && !Resembles(name, patch.Pack.Name) {
			r.unknownNamesOf(patch.Pack).maps = append(r.unknownNamesOf(patch.Pack).maps, name)
		}
	}
}

// IsUnknownNPC reports whether nothing defines an NPC, and the name is no typo of one that exists.
func (r *Relations) IsUnknownNPC(name string) bool {
	unknown, done := r.unknownNPCs[name]
	if !done {
		if r.characters == nil {
			r.characters = r.Cast.Characters()
		}
		if name != "" && r.Cast.NPC(name).Character == nil && !r.Cast.NPC(name).Asset.InBase {
			r.World.Budget.Spend(len(r.characters), budget.Name, r.World.Packs[0].Span)
			_, isTypo := typo.NearestPerson(name, r.characters)
			unknown = !isTypo
		}
		r.unknownNPCs[name] = unknown
	}
	return unknown
}

// HasOwnPrefix reports whether a name starts with the pack's ID, and not with the longer one of a mod that it needs.
func (r *Relations) HasOwnPrefix(pack *merge.Pack, name string) bool {
	return startsWithID(name, pack.ID) && !slices.ContainsFunc(pack.Dependencies, func(d contentpatcher.Dependency) bool {
		return len(d.ID) > len(pack.ID) && startsWithID(name, d.ID)
	})
}

// UndeclaredPrefix gives the prefix that a missing location shares with others, if it is like nothing that we know:
// it must then be that of a mod which the manifest does not name.
func (r *Relations) UndeclaredPrefix(pack *merge.Pack, location string) (prefix string, names []string) {
	prefix = Prefix(location)
	unknown := r.unknownNamesOf(pack)
	shares := func(name string) bool { return strings.EqualFold(Prefix(name), prefix) }
	r.World.Budget.Spend(len(unknown.locations)+len(r.locations), budget.Name, pack.Span)
	names = slices.DeleteFunc(slices.Clone(unknown.locations), func(name string) bool { return !shares(name) })
	if prefix == "" || len(names) < 2 || !slices.Contains(names, location) {
		return "", nil
	}
	// An add-on may give its own rooms the prefix of its host, but then it also edits the host's maps.
	editsHostMaps := slices.ContainsFunc(unknown.maps, func(name string) bool { return shares(name) && !slices.Contains(names, name) })
	for _, known := range r.locations {
		if shares(known) && (!editsHostMaps || r.World.Asset(merge.LocationsAsset).Entry(known).Writes[0].Pack() != pack) {
			return "", nil
		}
	}
	if Resembles(location, pack.ID) && !editsHostMaps {
		return "", nil
	}
	return prefix, names
}
