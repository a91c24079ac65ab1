package npcs

import (
	"math"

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
	space, on := c.World.Space, state.Never
	if entry := c.World.Asset(merge.FestivalsAsset).Entry(id); entry != nil {
		for _, variant := range entry.Variants {
			festival := record.ReadFestival(variant.Text.Value)
			dates := space.Day.Between(festival.StartDay+first-1, min(festival.EndDay, festival.StartDay+last-1))
			on = on.Or(variant.Guard.And(space.Season.Is(festival.Season)).And(dates).And(space.GameQuery(festival.Condition)))
		}
	}
	return on
}
