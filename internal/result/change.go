package result

import "strings"

// Change is what the packs, taken together, do to one key.
type Change string

// The changes to a key. Each holds in at least some game states.
const (
	Unchanged Change = "unchanged"
	Added     Change = "added"
	Replaced  Change = "replaced"
	Removed   Change = "removed"
)

// Change sums up the key's writes.
func (e Entry) Change() Change {
	var inBase, baseLost, written, delivered, deleted bool
	for _, write := range e.Writes {
		switch write.Action {
		case Base:
			inBase, baseLost = true, write.Survives != Always
		case Delete:
			deleted = deleted || written && write.Survives != Never
		default:
			written = true
			delivered = delivered || write.Survives != Never
		}
	}
	switch {
	case delivered && inBase:
		return Replaced
	case delivered:
		return Added
	case baseLost || deleted:
		return Removed
	}
	return Unchanged
}

// KeepsBase reports whether the packs only change parts of the base game's value, as an append does.
func (e Entry) KeepsBase() bool {
	return len(e.Writes) > 1 && e.Writes[0].Action == Base && e.Writes[0].Survives == Always
}

// Keys lists the keys that underwent one kind of change.
func (a Asset) Keys(change Change) []string {
	var keys []string
	for _, entry := range a.Entries {
		if entry.Change() == change {
			keys = append(keys, entry.Key)
		}
	}
	return keys
}

// IsSchedule reports whether the asset is an NPC's schedule, and not their lines or shared data.
func (a Asset) IsSchedule() bool {
	return a.NPC != "" && strings.HasPrefix(strings.ToLower(a.Name), "characters/schedules/")
}
