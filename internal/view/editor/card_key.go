package editor

import (
	"cmp"
	"fmt"
	"path"
	"slices"

	"schedlint/internal/model/merge"
	"schedlint/internal/model/npcs"
	"schedlint/internal/model/state"
)

// mostExplained bounds the rivals of a key whose days are put into words.
const mostExplained = 4

// keyCard says when the game uses one write of a key, or with no write, any of them.
func (m *Model) keyCard(npc *npcs.NPC, entry *merge.Entry, write *merge.Write) Card {
	card := Card{Title: fmt.Sprintf("%s's %s schedule", npc.Name, quote(entry.Key))}
	written, survives := entry.Present, entry.Present
	if write != nil {
		written, survives = write.Guard, write.Survives
	}
	if write != nil && len(write.Gives) == 0 {
		card.add("Removed", m.caseWords(written, npc.Active))
		return card
	}

	used := state.Never
	if i := slices.IndexFunc(npc.Choices, func(c *npcs.Choice) bool { return c.Entry == entry }); i >= 0 {
		due := npc.Active.And(npc.Choices[i].Applies).And(written)
		used = due.And(npc.Choices[i].Chosen).And(survives)
		card.add("Can run", m.dateWords(used))
		words := m.keyUse(npc, entry.Key)
		if married := npc.Holds(unmarried).Not(); !npc.Choices[i].Applies.Overlaps(married) && entry.Present.Overlaps(married) {
			words += "; not once " + npc.Name + " is married"
		}
		card.add("Applies", words)
		card.add("Set only", m.limitWords(written, npc.Active))
		m.addBetterKeys(&card, npc, entry, due.And(survives))
	} else {
		card.add("Applies", cmp.Or(otherKeyUse(entry.Key), "never by itself: only a GOTO or a C# mod can lead here"))
		card.add("Set only", m.limitWords(written, npc.Active))
	}
	sources := keysLeadingTo(npc, entry, survives)
	card.add("Also runs in place of", shortList(sources))
	if write != nil {
		m.addLaterWrites(&card, npc, entry, write)
	}
	if !used.Possible() && len(sources) == 0 && otherKeyUse(entry.Key) == "" {
		card.Rows = slices.Insert(card.Rows, 0, Row{"Can run", "on no day, with the mods that were given"})
	}
	return card
}

// caseWords says what sets some states apart from the others, or "" if there are none.
func (m *Model) caseWords(some, among state.Guard) string {
	if !some.Overlaps(among) {
		return ""
	}
	words, _ := m.world.Space.Case(some, among)
	return cmp.Or(words, "always")
}

// limitWords is caseWords, or "" if some states are all of them.
func (m *Model) limitWords(some, among state.Guard) string {
	if among.Implies(some) {
		return ""
	}
	return m.caseWords(some, among)
}

// addBetterKeys lists the keys that the game prefers on some of a key's days, best first.
func (m *Model) addBetterKeys(card *Card, npc *npcs.NPC, entry *merge.Entry, due state.Guard) {
	var better []*npcs.Choice
	for _, choice := range npc.Choices {
		if choice.Entry != entry && choice.Chosen.Overlaps(due) {
			better = append(better, choice)
		}
	}
	var names []string
	for _, choice := range better {
		if name := quote(choice.Entry.Key); len(better) > mostExplained {
			names = append(names, name)
		} else {
			words := m.keyUse(npc, choice.Entry.Key)
			if limit := m.limitWords(choice.Entry.Present, due); limit != "" {
				words += ", but only " + limit
			}
			card.add("Overridden by "+name, words)
		}
	}
	card.add("Overridden on their days by", shortList(names))
}

// addLaterWrites lists the patches that replace or remove what a write gave.
func (m *Model) addLaterWrites(card *Card, npc *npcs.NPC, entry *merge.Entry, write *merge.Write) {
	lost, shown := npc.Active.And(write.Guard).Without(write.Survives), 0
	for _, later := range entry.Writes[slices.Index(entry.Writes, write)+1:] {
		if later.By == nil || later.Partial || !lost.Overlaps(later.Guard) {
			continue
		}
		if shown++; shown > mostExplained {
			card.add("Also replaced by", "more patches")
			return
		}
		verb, place := "Replaced", fmt.Sprintf("%s:%d", path.Base(later.Key.Path()), later.Key.From().Line)
		if len(later.Gives) == 0 {
			verb = "Removed"
		}
		if later.Pack() != write.Pack() {
			place += " of " + later.Pack().ID
		}
		card.add(verb+" at "+place, m.caseWords(later.Guard, npc.Active.And(write.Guard)))
	}
}

// keysLeadingTo lists the keys whose day goes on to an entry, by a GOTO or as a fallback.
func keysLeadingTo(npc *npcs.NPC, entry *merge.Entry, where state.Guard) []string {
	var keys []string
	for _, run := range npc.Runs {
		first := quote(run.Day.Visits[0].Key)
		for _, visit := range run.Day.Visits[1:] {
			if visit.Key == entry.Key && !run.Hypothetical && !slices.Contains(keys, first) && run.Guard.Overlaps(where) {
				keys = append(keys, first)
			}
		}
	}
	return keys
}

func shortList(names []string) string {
	const mostNamed = 12
	if more := len(names) - mostNamed; more > 1 {
		names = append(names[:mostNamed:mostNamed], fmt.Sprintf("%d more", more))
	}
	if len(names) == 0 {
		return ""
	}
	return state.List(names, "and")
}
