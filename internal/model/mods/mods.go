// Package mods says how mods stand to each other: which loads after which, and which could
// supply a name out of our sight.
package mods

import (
	"schedlint/contentpatcher"
	"schedlint/internal/model/merge"
	"schedlint/internal/model/npcs"
)

// Relations answers questions about the mods of one world, and keeps the answers.
type Relations struct {
	World *merge.World
	Cast  *npcs.Cast

	suppliers   map[*merge.Pack]*Suppliers
	code        []*contentpatcher.Mod
	hosts       map[*merge.Pack]Evidence
	unknown     map[*merge.Pack]*unknownNames
	unknownNPCs map[string]bool
	// locations and characters are the keys of those two assets.
	locations, characters []string
	// loadsBefore holds, for a mod, all the mods that its dependencies put before it.
	loadsBefore map[*contentpatcher.Mod]map[*contentpatcher.Mod]bool
}

// New starts with no answers.
func New(cast *npcs.Cast) *Relations {
	return &Relations{
		World: cast.World, Cast: cast, suppliers: map[*merge.Pack]*Suppliers{}, hosts: map[*merge.Pack]Evidence{}, unknownNPCs: map[string]bool{},
		loadsBefore: map[*contentpatcher.Mod]map[*contentpatcher.Mod]bool{},
	}
}
