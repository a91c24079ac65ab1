package npcs

import "schedlint/internal/model/state"

// Villager gives the schedule that a villager follows in a world of one state. For Leo, by the name of
// either asset, that is the one which goes with his home. Over all states it is the first that he ever uses.
func (c *Cast) Villager(name string) *NPC {
	npc := c.NPC(ownerOf(name))
	if npc.Name == leo && npc.usesAssetOfLeo(leo) == state.Never {
		return c.NPC(mainlandLeo)
	}
	return npc
}

// Schedules gives every schedule that a villager can follow: one, or Leo's two.
func (c *Cast) Schedules(name string) []*NPC {
	npc := c.NPC(ownerOf(name))
	if npc.Name == leo {
		return []*NPC{npc, c.NPC(mainlandLeo)}
	}
	return []*NPC{npc}
}
