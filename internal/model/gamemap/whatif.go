package gamemap

import (
	"image"
	"path"
	"slices"
	"strings"

	"schedlint/internal/base/budget"
	"schedlint/internal/format/tilemap"
	"schedlint/internal/model/merge"
	"schedlint/internal/model/route"
	"schedlint/internal/model/state"
)

// ConnectsIfOpen reports whether a leg could be walked in one state, if some areas were open ground.
// An area past the map's edge would make the map grow. Once the trials are out of work, the answer is no.
func (l *Layout) ConnectsIfOpen(leg Leg, areas []image.Rectangle, holds func(state.Guard) bool) bool {
	if l.maps.trials.Spend((1+len(areas))*l.version.size.X*l.version.size.Y, budget.Step); l.maps.trials.Spent() {
		return false
	}
	grid := l.Grid(holds)
	for _, area := range areas {
		if !leg.To.In(l.Bounds()) && leg.To.In(area) || !leg.From.In(l.Bounds()) && leg.From.In(area) {
			return true
		}
		for at := range tilemap.Points(area.Intersect(l.Bounds())) {
			grid.Set(at, 0)
		}
	}
	return grid.Regions(tilemap.Wall).Connected(leg.From, leg.To)
}

// Entrances lists the tiles at which walkers arrive from the locations that this one leads to, in one state.
func (l *Location) Entrances(holds func(state.Guard) bool) []image.Point {
	var tiles []image.Point
	for _, next := range l.link().targets {
		for _, exit := range l.maps.numbered[next].ExitsWhere(func(exit route.Exit) bool { return exit.Target == l.Name }) {
			if holds(exit.Guard) {
				tiles = append(tiles, exit.Arrival)
			}
		}
	}
	return tiles
}

// StartIsCutOff reports whether a leg fails for where it starts: off the map, or walled off from
// every entrance while its goal is not.
func (l *Layout) StartIsCutOff(leg Leg, holds func(state.Guard) bool) bool {
	if !leg.From.In(l.Bounds().Inset(-1)) {
		return true
	}
	entrances := leg.In.Entrances(holds)
	isReached := func(tile image.Point) bool {
		return slices.ContainsFunc(entrances, func(entrance image.Point) bool { return holds(l.openedGrid().connects(entrance, tile)) })
	}
	return isReached(leg.To) && !isReached(leg.From)
}

// StandsInFor names the location whose place this one takes on some days, or "". Schedules must name that one.
func (m *Maps) StandsInFor(name string) string {
	if name == route.BigTrailer {
		return route.Trailer
	}
	for _, r := range m.replacements {
		if r.to == name {
			return r.from
		}
	}
	return ""
}

// mapsOf gives the maps that a location has as the story goes on. The game's code swaps only the Community Center's.
func (m *Maps) mapsOf(location, asset string) []mapUse {
	if location != route.CommunityCenter {
		return []mapUse{{guard: state.Always, asset: asset}}
	}
	space := m.world.Space
	reopened, member := space.LocationOpen(location), space.Fact("HasFlag", "JojaMember")
	restored := reopened.Or(space.CommunityCenterComplete().Without(member))
	return []mapUse{
		{guard: restored, asset: route.RestoredCommunityCenter},
		{guard: member.Without(reopened), asset: route.JojaWarehouse},
		{guard: restored.Or(member).Not(), asset: asset},
	}
}

// TargetsInFile lists where the doors of a pack's map file lead, and its warps too if it is loaded and not pasted.
// It has none for any other text.
func (m *Maps) TargetsInFile(pack *merge.Pack, file string, loaded bool) []string {
	if extension := strings.ToLower(path.Ext(file)); extension != ".tmx" && extension != ".tbin" {
		return nil
	}
	name, found := pack.Find(file)
	if !found {
		return nil
	}
	read, err := m.file(pack, name).read()
	if err != nil {
		return nil
	}
	var targets []string
	for at, action := range read.Doors() {
		if door, ok := route.ParseDoor("", at, action); ok {
			targets = append(targets, door.Target)
		}
	}
	for _, warp := range route.ParseWarps(read.Properties["NPCWarp"] + " " + read.Properties["Warp"]) {
		if loaded {
			targets = append(targets, warp.Target)
		}
	}
	return targets
}
