package npcs

import (
	"slices"

	"schedlint/internal/model/merge"
)

// HasBaseText reports whether the game has a schedule of this name, and its scripts are at hand.
func (c *Cast) HasBaseText(scheduleName string) bool {
	base, ok := c.World.Game.Dictionary(merge.SchedulesFolder + scheduleName)
	return ok && len(base.Entries) > 0 && !base.Entries[0].Hidden
}

// LacksBaseText reports whether the scripts of some of the game's schedules are not at hand, as with a catalogue.
func (c *Cast) LacksBaseText() bool {
	return slices.ContainsFunc(c.ScheduleNames(), func(name string) bool {
		return c.World.Game.Has(merge.SchedulesFolder+name) && !c.HasBaseText(name)
	})
}
