package calendar

import (
	"maps"
	"slices"
	"strconv"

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

// year draws the location on each date.
func (p place) year(space *state.Space, drawings *drawings) result.Location {
	location := result.Location{Name: p.Name, Note: "The map is drawn as in a new game."}
	if !(state.Assignment{}).Meets(p.Exists) {
		when, _ := space.Case(p.Exists, state.Always)
		location.Note = "This location exists only " + when + "."
	}
	values := state.Assignment{}
	maps.Copy(values, p.values)
	for date := range location.Drawings {
		season, day := date/state.DaysInSeason, date%state.DaysInSeason+1
		if space.OnDate(state.Seasons[season], day).Possible() {
			values[space.Season], values[space.Day] = season, slices.Index(space.Day.Values, strconv.Itoa(day))
		}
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
