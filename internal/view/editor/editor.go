// Package editor answers an editor's questions about a pack, as plain data: what may be typed here, what this
// word means, and where else it is. It reads the model that a check has left, and knows no protocol.
package editor

import (
	"slices"
	"strings"

	"schedlint/internal/format/source"
	"schedlint/internal/model/gamemap"
	"schedlint/internal/model/merge"
	"schedlint/internal/model/npcs"
	"schedlint/internal/result"
)

// Model is a finished check. Like the merged world within it, it is not safe for concurrent use.
type Model struct {
	cast   *npcs.Cast
	world  *merge.World
	maps   *gamemap.Maps
	result *result.Result

	npcs []*npcs.NPC
	// scripts are those of the packs that have a text, and the known parts of the others.
	scripts []*npcs.Script
	// days holds the days that end in a script, the nearest to a new game first.
	days map[*npcs.Script][]*day
}

// New does the slow work at once, so that each answer is quick.
func New(cast *npcs.Cast, maps *gamemap.Maps, r *result.Result) *Model {
	m := &Model{cast: cast, world: cast.World, maps: maps, result: r, days: map[*npcs.Script][]*day{}}
	for _, name := range cast.ScheduleNames() {
		npc := cast.NPC(name)
		m.npcs = append(m.npcs, npc)
		for _, script := range slices.Concat(npc.Scripts, npc.Overwritten()) {
			if script.Parsed != nil || script.Text.Value != "" {
				m.scripts = append(m.scripts, script)
			}
			m.scripts = append(m.scripts, script.Fragments...)
		}
	}
	return m
}

// Card is what a hover shows. All of it is plain text.
type Card struct {
	Title string
	Rows  []Row
}

// Row is one fact on a Card.
type Row struct{ Label, Text string }

func (c *Card) add(label, text string) {
	if text != "" {
		c.Rows = append(c.Rows, Row{label, text})
	}
}

// Hover describes the key or the stop at an offset, with a card for each NPC who has it.
func (m *Model) Hover(doc Document, offset int) []Card {
	const mostCards = 3
	at := doc.checkedAt(offset)
	if at.IsZero() {
		return nil
	}
	var cards []Card
	for _, npc := range m.npcs {
		if len(cards) == mostCards {
			break
		}
		if entry, write := writeAt(npc.Asset, at); write != nil {
			cards = append(cards, m.keyCard(npc, entry, write))
		} else if card, ok := m.scriptCard(npc, at); ok {
			cards = append(cards, card)
		}
	}
	return cards
}

// scriptCard describes a stop, or the key that a GOTO leads to.
func (m *Model) scriptCard(npc *npcs.NPC, at source.Span) (Card, bool) {
	var stops []writtenStop
	for _, script := range m.scripts {
		if script.NPC != npc || script.Parsed == nil || !mayHold(script, at) {
			continue
		}
		for _, jump := range script.Parsed.Jumps {
			if entries := npc.Spellings(jump.Target); len(entries) > 0 && script.Span(jump.At).Contains(at) {
				return m.keyCard(npc, entries[0], nil), true
			}
		}
		for _, written := range script.Parsed.Stops {
			if stop := (writtenStop{script, written}); stop.covers(at) {
				stops = append(stops, stop)
			}
		}
	}
	if len(stops) == 0 {
		return Card{}, false
	}
	return m.stopCard(m.firstMet(stops)), true
}

// writeAt finds the key of an asset that is written at a place.
func writeAt(asset *merge.Asset, at source.Span) (*merge.Entry, *merge.Write) {
	for _, entry := range asset.Entries {
		for _, write := range entry.Writes {
			if write.Key.Contains(at) {
				return entry, write
			}
		}
	}
	return nil, nil
}

// mayHold is a quick test of whether some of a script is written at a place. A token's value may be anywhere.
func mayHold(script *npcs.Script, at source.Span) bool {
	return slices.ContainsFunc(script.Variant.Writes, func(write *merge.Write) bool {
		return write.Key.File == at.File && write.Value.Span().Contains(at) || strings.Contains(write.Value.Value, "{{")
	})
}

func quote(text string) string { return `"` + text + `"` }

// shorten cuts a pack's text to a length that fits in a list or on a card.
func shorten(text string) string {
	const longest = 400
	if len(text) > longest {
		return strings.ToValidUTF8(text[:longest], "") + "..."
	}
	return text
}

// valueOf is a key's text in the state nearest to a new game. It is empty where the text is not at hand.
func (m *Model) valueOf(entry *merge.Entry) string {
	if entry == nil {
		return ""
	}
	inState := m.world.Space.Sample(entry.Present)
	for _, variant := range entry.Variants {
		if variant.Hidden != nil || !inState.Meets(variant.Guard) {
			continue
		}
		for _, text := range variant.Texts() {
			if inState.Meets(text.Guard) {
				return shorten(text.String())
			}
		}
	}
	return ""
}
