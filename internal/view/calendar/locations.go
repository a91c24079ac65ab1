package calendar

import (
	"maps"

	"schedlint/internal/model/gamemap"
	"schedlint/internal/model/npcs"
	"schedlint/internal/model/state"
	"schedlint/internal/result"
)

// A place is a location, in the state nearest to a new game that has it.
type place struct {
	*gamemap.Location
	values state.Assignment
	// layout is nil if its map is not known there.
	layout *gamemap.Layout
}

func placesOf(cast *npcs.Cast, maps *gamemap.Maps) []place {
	var places []place
	for _, name := range cast.Locations() {
		cast.World.Budget.Poll()
		if location := maps.Location(name); location != nil && len(location.MapAssets()) > 0 && location.Exists.Possible() {
			values, _ := cast.World.Space.Nearest(location.Exists)
			places = append(places, place{location, values, location.LayoutIn(values.Meets)})
		}
	}
	return places
}

// openDates gives the values of each date, or nil for one that --set rules out.
func openDates(space *state.Space) []state.Assignment {
	dates := make([]state.Assignment, result.DaysInYear)
	for date := range dates {
		if space.OnDate(seasonAndDay(date)).Possible() {
			dates[date] = onDate(space, date)
		}
	}
	return dates
}

// year draws the location on each date.
func (p place) year(space *state.Space, dates []state.Assignment, drawings *drawings) result.Location {
	location := result.Location{Name: p.Name, Note: "The map is drawn as in a new game."}
	if !(state.Assignment{}).Meets(p.Exists) {
		when, _ := space.Case(p.Exists, state.Always)
		location.Note = "This location exists only " + when + "."
	}
	values := state.Assignment{}
	maps.Copy(values, p.values)
	for date := range location.Drawings {
		maps.Copy(values, dates[date])
		layout, holds := p.LayoutIn(values.Meets), values.Meets
		if layout == nil {
			layout, holds = p.layout, p.values.Meets
		}
		if layout != nil {
			location.Drawings[date] = drawings.of(mapToDraw{layout: layout, location: p.Name}, holds)
		}
	}
	return location
}
