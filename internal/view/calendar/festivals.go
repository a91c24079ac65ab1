package calendar

import (
	"fmt"
	"slices"

	"schedlint/internal/model/festivals"
	"schedlint/internal/model/state"
	"schedlint/internal/result"
)

// shownYears covers both of a festival's maps, and the villagers who come after the first year.
const shownYears = 3

func festivalsOf(space *state.Space, all *festivals.Festivals, drawings *drawings) []result.Festival {
	var list []result.Festival
	for date := range result.DaysInYear {
		season, day := seasonAndDay(date)
		if i := slices.IndexFunc(all.All, func(f *festivals.Festival) bool { return f.Season == season && f.Day == day }); i >= 0 {
			list = append(list, result.Festival{Name: all.All[i].Name, Date: date, Scenes: scenesOf(space, all.All[i], drawings)})
		} else if name := space.Festival(season, day); name != "" {
			list = append(list, result.Festival{Name: name, Date: date})
		}
	}
	return list
}

// scenesOf gives each phase in each of the first years that --set leaves open.
func scenesOf(space *state.Space, festival *festivals.Festival, drawings *drawings) (scenes []result.Scene) {
	years := 0
	for index, year := range space.Year.Values {
		held := festival.Held.And(space.Year.At(index))
		if !held.Possible() || years == shownYears {
			continue
		}
		years++
		values := space.Sample(held)
		for _, lineup := range festival.In(values.Meets) {
			scene := result.Scene{Title: "year " + year, Spots: spotsOf(space, lineup.Scene, held.And(lineup.Guard), values)}
			if lineup.Main {
				scene.Title += ", main event"
			}
			if !lineup.Complete {
				scene.Note = "Something that cannot be worked out here may place or move more NPCs."
			}
			if layout := lineup.Location.LayoutIn(values.Meets); layout != nil {
				// No warp leads to a festival's grounds, which are wherever its villagers stand.
				grounds := fmt.Sprintf("%s (%s)", festival.Name, lineup.Map)
				for _, spot := range lineup.Spots {
					drawings.entrances[grounds] = append(drawings.entrances[grounds], spot.Tile)
				}
				scene.Drawing = drawings.of(mapToDraw{layout: layout, location: grounds}, values.Meets)
			}
			scenes = append(scenes, scene)
		}
	}
	return scenes
}

// spotsOf lists the spots of one state, and those of the other states with their conditions.
func spotsOf(space *state.Space, scene *festivals.Scene, among state.Guard, values state.Assignment) []result.Spot {
	var spots []result.Spot
	guards := map[result.Spot]state.Guard{}
	for _, placed := range scene.Spots {
		spot := result.Spot{NPC: placed.NPC, Tile: placed.Tile, Facing: placed.Facing}
		if pack := placed.Pack(); pack != nil {
			spot.Pack = pack.ID
		}
		if placed.Guard.Overlaps(among) {
			if guards[spot] == state.Never {
				spots = append(spots, spot)
			}
			guards[spot] = guards[spot].Or(placed.Guard)
		}
	}
	for i, spot := range spots {
		if !values.Meets(guards[spot]) {
			spots[i].When, _ = space.Case(guards[spot], among)
		}
	}
	return spots
}
