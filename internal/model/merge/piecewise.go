package merge

import (
	"strings"

	"schedlint/contentpatcher"
	"schedlint/internal/format/source"
)

// Unedited gives an asset as the game or a Load supplies it, with its Edits listed but not applied.
// It is for texts that dozens of mods append to, whose variants would be too many.
func (w *World) Unedited(name string) *Asset {
	asset := &Asset{Name: name, world: w, byKey: map[string]*Entry{}}
	asset.gatherPatches()
	asset.load()
	return asset
}

// ExpandParts is Expand for each part of a text between slashes, so that the parts' tokens do not multiply.
// Each part but the last ends with its slash.
func (a *Application) ExpandParts(t contentpatcher.Template) [][]Expansion {
	if t.Parts == nil {
		return [][]Expansion{a.Expand(t)}
	}
	var parts [][]Expansion
	for _, part := range splitStops(t.Parts) {
		parts = append(parts, a.whereActive(a.scope.expandParts(t.Text, part, MaxVariants)))
	}
	return parts
}

// SplitParts cuts an Expansion's text at its slashes, but not at one in the name of a token whose value is lacking.
func SplitParts(text source.Text) []source.Text {
	var parts []source.Text
	start, inGap := 0, false
	for i, r := range text.Value {
		switch {
		case strings.ContainsRune(gapStart+gapEnd, r):
			inGap = string(r) == gapStart
		case r == '/' && !inGap:
			parts, start = append(parts, text.Slice(start, i)), i+1
		}
	}
	return append(parts, text.Slice(start, len(text.Value)))
}
