package walk

import (
	"slices"
	"strings"

	"schedlint/internal/check"
	"schedlint/internal/model/gamemap"
	"schedlint/internal/model/npcs"
	"schedlint/internal/model/state"
	"schedlint/internal/result/diag"
	"schedlint/schedule"
)

// NoIslandRoute is a villager who can be sent to the resort and cannot get there.
var NoIslandRoute = &check.Rule{
	ID:       "no-route-to-island",
	Severity: diag.Warning,
	Summary:  "An NPC can be drawn for the island resort, and no route leads there from their home.",
	Doc: "Once the resort is open, the game picks social adults and teens for a day there, in place of their own schedule. " +
		"The walk is planned from the home, so with no route the NPC is not where they should be that day. " +
		"Only an NPC whose `CanVisitIsland` is empty or `TRUE` is reported, and not one whom `Data/CustomNPCExclusions` names, or who has a route at some point of the story.",
	Bad:  `"Wren": { "Home": [{ "Id": "Default", "Location": "Hermitage", "Tile": { "X": 3, "Y": 3 } }] }`,
	Good: `"Wren": { "Home": [{ "Id": "Default", "Location": "Hermitage", "Tile": { "X": 3, "Y": 3 } }], "CanVisitIsland": "FALSE" }`,
	Run: walking(func(p *walker) {
		for _, r := range p.Cast.Records() {
			mayVisit := strings.TrimSpace(r.CanVisitIsland) == "" || strings.EqualFold(strings.TrimSpace(r.CanVisitIsland), "TRUE")
			if p.Cast.Version == schedule.V16 && r.Spawns != state.Never && r.Variant.Gap == nil && r.Social() && r.Age != "Child" && mayVisit {
				p.checkIslandRoute(r)
			}
		}
	}),
}

var resort = schedule.Place{Location: "IslandSouth", X: 17, Y: 28}

func (p *walker) checkIslandRoute(r *npcs.Record) {
	npc := p.Cast.Villager(r.Name)
	gender := p.Maps.Genders(npc)[0].Gender
	// The resort opens late, by when an NPC who ever gets a way out most likely has it.
	if slices.ContainsFunc(npc.Homes, func(home npcs.Home) bool {
		walk := p.Maps.Walk(home.Place, resort, gender)
		return walk == nil || walk.Routed() != state.Never || !slices.ContainsFunc(walk.Faults, func(f gamemap.Fault) bool { return f.Kind == gamemap.NoRoute })
	}) || p.isExcludedFromIsland(r.Name) {
		return
	}
	for _, home := range p.Cast.HomesIn(r.Variant) {
		c, _ := check.AboutHome(npc, home)
		c.Runs, c.Cause = home.Guard.And(r.Spawns).And(p.World.Space.GameQuery(r.CanSocialize)), r.Name
		leaves := func(stop schedule.Stop) bool {
			return stop.From.Location == home.Place.Location && stop.Place.Location != home.Place.Location
		}
		if !p.IsChecked(c) || p.Mods.Hosts(c.Patch.Pack).Found() || p.failsFrom(r.Name, leaves) {
			continue
		}
		for location := range p.Maps.Walk(home.Place, resort, gender).Locations() {
			c = p.onKnownMap(c, location)
		}
		p.Report(c.Say("%s can be drawn for the island resort, but no route leads there from %s", r.Name, home.Place.Location).
			WithEffect("on those days %s has neither the trip nor the usual schedule", r.Name).
			WithHelp(`add "CanVisitIsland": "FALSE" to the entry, or give %s a way out`, home.Place.Location))
	}
}

// isExcludedFromIsland reports whether a pack names the NPC to the mod Custom NPC Exclusions, or may.
func (p *walker) isExcludedFromIsland(name string) bool {
	exclusions := p.World.Asset("Data/CustomNPCExclusions")
	return len(exclusions.UnknownNames) > 0 || slices.ContainsFunc(exclusions.Keys(), func(key string) bool { return strings.EqualFold(key, name) })
}
