package npcs

import (
	"slices"

	"schedlint/internal/format/gamequery"
	"schedlint/internal/format/record"
	"schedlint/internal/model/merge"
	"schedlint/internal/model/state"
)

// Record is one value of an NPC's entry in Data/Characters.
type Record struct {
	Name    string
	Entry   *merge.Entry
	Variant *merge.Variant
	record.Character
	// Spawns holds where this is the entry's value and its author means the game to put the NPC in the world.
	Spawns state.Guard
}

// Records lists the values of Data/Characters that a checked pack has a part in.
func (c *Cast) Records() []*Record {
	if c.records != nil {
		return c.records
	}
	c.records = []*Record{}
	isChecked := func(write *merge.Write) bool { return write.By != nil && write.By.Pack.Checked }
	for _, entry := range c.World.Asset(merge.CharactersAsset).Entries {
		for i := range entry.Variants {
			if variant := &entry.Variants[i]; slices.ContainsFunc(variant.Writes, isChecked) {
				r := &Record{Name: entry.Key, Entry: entry, Variant: variant, Character: record.ReadCharacter(variant.Text.Value)}
				if r.SpawnIfMissing {
					r.Spawns = variant.Guard.And(c.arrived(r.UnlockConditions))
				}
				c.records = append(c.records, r)
			}
		}
	}
	return c.records
}

// arrived holds where an NPC with these UnlockConditions has arrived. Conditions that never hold because of
// a mistake count as met: the mistake has its own finding, and must not hide the NPC's other faults.
func (c *Cast) arrived(conditions string) state.Guard {
	unlocked := c.World.Space.GameQuerySoFar(conditions)
	return unlocked.Or(state.When(unlocked == state.Never && gamequery.Parse(conditions).Faults() != nil))
}

// IsNew reports whether a pack, and not the game, adds the NPC.
func (r *Record) IsNew() bool { return r.Entry.Writes[0].By != nil }

// Texture is the name of the NPC's portrait and sprite, without their folders.
func (r *Record) Texture() string {
	if r.TextureName == "" {
		return r.Name
	}
	return r.TextureName
}

// Romanceable holds where the player can date and marry an NPC.
func (c *Cast) Romanceable(name string) state.Guard {
	where := state.Never
	if entry := c.World.Asset(merge.CharactersAsset).Entry(name); entry != nil {
		for _, variant := range entry.Variants {
			if record.ReadCharacter(variant.Text.Value).CanBeRomanced {
				where = where.Or(variant.Guard)
			}
		}
	}
	return where
}
