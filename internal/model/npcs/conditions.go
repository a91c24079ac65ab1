package npcs

import (
	"maps"
	"math"
	"slices"
	"strings"

	"schedlint/internal/format/record"
	"schedlint/internal/model/merge"
	"schedlint/internal/model/state"
	"schedlint/schedule"
)

// Holds gives the states in which one of the game's conditions holds for this NPC.
func (n *NPC) Holds(condition schedule.Condition) state.Guard {
	if isPersonal(condition) && condition.Name == "" {
		condition.Name = n.Name
	}
	c := n.Cast
	guard, done := c.conditions[condition]
	if !done {
		if guard = c.evaluate(condition); condition.Not {
			guard = guard.Not()
		}
		c.conditions[condition] = guard
	}
	return guard
}

func isPersonal(condition schedule.Condition) bool {
	return condition.Kind == schedule.Married || condition.Kind == schedule.HeartsAtLeast || condition.Kind == schedule.HeartsEvenAbove
}

func (c *Cast) evaluate(condition schedule.Condition) state.Guard {
	space, name, number := c.World.Space, condition.Name, condition.Number
	switch condition.Kind {
	case schedule.InSeason:
		return space.Season.Is(name)
	case schedule.OnDay:
		return space.Day.Between(number, number)
	case schedule.OnWeekday:
		return space.OnWeekday(number)
	case schedule.InFirstYear:
		return space.Year.Between(1, 1)
	case schedule.GreenRain:
		return space.Weather.Is("GreenRain")
	case schedule.Raining:
		return space.Raining()
	case schedule.Rain2Roll:
		return space.Rain2()
	case schedule.Married:
		return space.Married(name)
	case schedule.HeartsAtLeast:
		return space.Hearts(name).Between(number, math.MaxInt)
	case schedule.HeartsEvenAbove:
		hearts := space.Hearts(name)
		return hearts.Where(func(i int) bool { return hearts.Number(i) >= number && (hearts.Number(i)-number)%2 == 0 })
	case schedule.HasMail:
		return space.Fact("HasFlag", name)
	case schedule.FestivalActive:
		return c.FestivalDays(name, 1, state.DaysInSeason)
	case schedule.FestivalDay:
		return c.FestivalDays(name, number, number)
	}
	return space.LocationOpen(name)
}

// FestivalDays holds from one day to another, counted from 1, of a passive festival.
func (c *Cast) FestivalDays(id string, first, last int) state.Guard {
	on := state.Never
	if entry := c.World.Asset(merge.FestivalsAsset).Entry(id); entry != nil {
		for _, variant := range entry.Variants {
			on = on.Or(variant.Guard.And(c.daysOf(record.ReadFestival(variant.Text.Value), first, last)))
		}
	}
	return on
}

func (c *Cast) daysOf(festival record.Festival, first, last int) state.Guard {
	space := c.World.Space
	dates := space.Day.Between(festival.StartDay+first-1, min(festival.EndDay, festival.StartDay+last-1))
	return space.Season.Is(festival.Season).And(dates).And(space.GameQuery(festival.Condition))
}

// sunnyFestivalDays holds during each passive festival that replaces a map of the valley.
func (c *Cast) sunnyFestivalDays() state.Guard {
	sunny := state.Never
	for _, entry := range c.World.Asset(merge.FestivalsAsset).Entries {
		for _, variant := range entry.Variants {
			festival := record.ReadFestival(variant.Text.Value)
			if slices.ContainsFunc(slices.Collect(maps.Keys(festival.MapReplacements)), isInValley) {
				sunny = sunny.Or(variant.Guard.And(c.daysOf(festival, 1, state.DaysInSeason)))
			}
		}
	}
	return sunny
}

// isInValley is false for the game's locations in the desert and on the island. A mod's location counts as in the valley.
func isInValley(location string) bool {
	name := strings.ToLower(location)
	elsewhere := []string{"desert", "desertfestival", "sandyhouse", "club", "skullcave", "caldera", "captainroom", "qinutroom"}
	return !strings.HasPrefix(name, "island") && !slices.Contains(elsewhere, name)
}
