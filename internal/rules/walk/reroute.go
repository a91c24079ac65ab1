package walk

import (
	"slices"

	"schedlint/internal/check"
	"schedlint/internal/model/gamemap"
	"schedlint/internal/model/merge"
	"schedlint/internal/model/route"
	"schedlint/internal/result/diag"
	"schedlint/schedule"
)

// Reroute is a new location that the game's villagers take for a through road.
var Reroute = &check.Rule{
	ID:       "reroutes-villagers",
	Severity: diag.Note,
	Summary:  "A pack's warps make all villagers walk through its new location.",
	Doc: "The game takes the first chain of exits that it finds, and a warp from `AddWarps` comes before the map's own. " +
		"So a house with a second way out can become the road between two parts of the valley. That is often meant for a new outdoor area. " +
		"If it is not, make the second way a `TouchAction` warp, which NPCs do not use.",
	Bad:  `"AddWarps": ["3 8 Town 26 59", "3 1 Forest 100 26"] // on the map of a cottage in town`,
	Good: `"AddWarps": ["3 8 Town 26 59"]`,
	Run: walking(func(p *walker) {
		isNew := func(entry *merge.Entry) bool { return entry.Writes[0].By != nil && entry.Writes[0].By.Pack.Checked }
		if !slices.ContainsFunc(p.World.Asset(merge.LocationsAsset).Entries, isNew) {
			return
		}
		for _, far := range []string{"Forest", "Mountain", "Beach", "BusStop"} {
			p.checkRoad(hub, far)
			p.checkRoad(far, hub)
		}
	}),
}

// checkRoad looks for a new location on the way between two of the game's that are side by side.
func (p *walker) checkRoad(from, to string) {
	walk := p.Maps.Walk(schedule.Place{Location: from}, schedule.Place{Location: to}, route.Undefined)
	if walk == nil {
		return
	}
	for guard, legs := range walk.Routes() {
		i := slices.IndexFunc(legs, func(leg gamemap.Leg) bool {
			entry := p.World.Asset(merge.LocationsAsset).Entry(leg.Name)
			return entry != nil && entry.Writes[0].By != nil
		})
		if i < 1 {
			continue
		}
		for _, exit := range legs[i-1].In.ExitsAt(legs[i-1].To) {
			if exit.By == nil || exit.Target != legs[i].Name {
				continue
			}
			c := check.AboutPatch(exit.By, exit.Span)
			c.Runs, c.Cause = guard.And(exit.Guard), exit.Target
			p.Report(c.Say("with this warp, the route from %s to %s goes through %s", from, to, exit.Target).
				WithEffect("every villager takes that way, and may arrive later").
				WithHelp("if that is not meant, make one of the ways out of %s a TouchAction warp, which NPCs do not use", exit.Target))
		}
	}
}
