// Package mods says how mods stand to each other: which loads after which, and which could
// supply a name out of our sight.
package mods

import (
	"schedlint/contentpatcher"
	"schedlint/internal/model/merge"
)

// Relations answers questions about the mods of one world, and keeps the answers.
type Relations struct {
	World *merge.World

	suppliers map[*merge.Pack]*Suppliers
	code      []*contentpatcher.Mod
	// loadsBefore holds, for a mod, all the mods that its dependencies put before it.
	loadsBefore map[*contentpatcher.Mod]map[*contentpatcher.Mod]bool
}

// New starts with no answers.
func New(w *merge.World) *Relations {
	return &Relations{World: w, suppliers: map[*merge.Pack]*Suppliers{}, loadsBefore: map[*contentpatcher.Mod]map[*contentpatcher.Mod]bool{}}
}
