package npcs

import (
	"schedlint/internal/model/merge"
	"schedlint/internal/model/state"
	"schedlint/schedule"
)

// Preference is one place of a key in the game's order. A key such as "spring" has several.
type Preference struct {
	Entry *merge.Entry
	// Due holds where the key's day has come, whether or not the key is there.
	Due state.Guard
}

// Preferences lists the places of every key that anyone writes, best first.
func (n *NPC) Preferences() []Preference {
	var order []Preference
	for _, candidate := range n.Cast.keyOrder(n.Name) {
		for _, entry := range n.folded[candidate.folded] {
			if entry.Key == candidate.Key || n.Cast.Version != schedule.V15 {
				order = append(order, Preference{entry, n.due(candidate)})
			}
		}
	}
	return order
}

func (n *NPC) due(key candidate) state.Guard {
	// Joined apart, the calendar's half is the same guard for every NPC, and is built once.
	calendar, personal := state.Always, state.Always
	for _, condition := range key.When {
		if isPersonal(condition) {
			personal = personal.And(n.Holds(condition))
		} else {
			calendar = calendar.And(n.Holds(condition))
		}
	}
	return calendar.And(personal)
}
