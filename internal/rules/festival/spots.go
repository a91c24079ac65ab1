package festival

import (
	"fmt"
	"image"
	"slices"

	"schedlint/contentpatcher"
	"schedlint/internal/base/budget"
	"schedlint/internal/check"
	"schedlint/internal/format/tilemap"
	"schedlint/internal/model/festivals"
	"schedlint/internal/model/merge"
	"schedlint/internal/model/mods"
	"schedlint/internal/model/state"
	"schedlint/internal/result/diag"
)

// Overlap is two actors on one tile.
var Overlap = &check.Rule{
	ID:       "festival-overlap",
	Severity: diag.Warning,
	Summary:  "Two NPCs stand on one tile at a festival.",
	Doc: "They are drawn inside each other, and a click reaches only one. The finding names the nearest tile that is free in every game state, given the mods in this check. " +
		"It is a note if the festival's script makes one of them walk away. Odd and even years have different maps, and each phase places everyone anew. " +
		"Where one mod's `Load` takes the place of the map that another mod's tiles were chosen for, there is one finding, for the `Load`.",
	Bad:  `"Value": "Wren 27 65 down" // Emily's tile at the Egg Festival`,
	Good: `"Value": "Wren 27 63 down"`,
	Run: eachScene(func(p *checker, s *festivals.Scene) {
		onTile := map[image.Point][]festivals.Spot{}
		for _, spot := range s.Spots {
			p.World.Budget.Spend(len(onTile[spot.Tile]), budget.Value, spot.Span)
			for _, earlier := range onTile[spot.Tile] {
				if earlier.NPC != spot.NPC {
					p.checkPair(s, spot, earlier)
				}
			}
			onTile[spot.Tile] = append(onTile[spot.Tile], spot)
		}
	}),
}

func isChecked(spot festivals.Spot) bool { return spot.By != nil && spot.By.Pack.Checked }

// checkPair blames the later spot if it can. A spot of the map's layer is the earlier.
func (p *checker) checkPair(s *festivals.Scene, own, other festivals.Spot) {
	if !isChecked(own) && !isChecked(other) {
		return
	}
	both := own.Guard.And(other.Guard)
	if both == state.Never {
		return
	}
	both = both.And(s.Location.Inside(own.Tile)).Without(s.Unsure)
	walks := own.Walks.Or(other.Walks)
	if other.Origin == festivals.FromLayer {
		displaced := p.reportDisplaced(s, own, both.Without(walks), fmt.Sprintf("%s stands inside %s", own.NPC, other.NPC))
		both = both.Without(displaced)
	}
	if !isChecked(own) {
		own, other = other, own
	}
	c := aboutSpot(own)
	if c.Fault = both; other.By == nil {
		c = p.whereMapIsKnown(c, s, false)
	}
	if !c.Runs.Overlaps(c.Fault) {
		return
	}
	whose := ""
	if pack := other.Pack(); pack != nil && pack != own.Pack() {
		whose = ", whom " + pack.Name + " puts there,"
	}
	c.Cause = fmt.Sprint(s.Festival.ID, s.Main, own.Tile, own.NPC, other.NPC)
	c = c.Say("%s and %s%s both stand on tile %d %d at %s", own.NPC, other.NPC, whose, own.Tile.X, own.Tile.Y, sceneName(s)).
		Also(other.Pack(), other.Span, "%s is put there here", other.NPC)
	if lasting := c.Fault.Without(walks); c.Runs.Overlaps(lasting) {
		c = c.WithEffect("they are drawn inside each other")
		c.Fault = lasting
	} else {
		c = c.LowerTo(diag.Note).WithEffect("they overlap until one of them walks off")
	}
	p.Report(p.withFreeTile(c, s, own))
}

func (p *checker) withFreeTile(c check.Claim, s *festivals.Scene, spot festivals.Spot) check.Claim {
	free, found := s.FreeTile(spot, func(tile image.Point) bool {
		holder, taken := p.suggested[suggestion{s.Festival, s.Main, tile}]
		return taken && holder != spot.Span
	})
	if !found {
		return c.WithHelp("move %s to another tile", spot.NPC)
	}
	p.suggested[suggestion{s.Festival, s.Main, free}] = spot.Span
	return c.WithHelp("move %s to %d %d, the nearest tile that is always free", spot.NPC, free.X, free.Y)
}

// reportDisplaced gives one finding for all that goes wrong with a pack's spots where another pack's Load beats its own map.
// It returns those states.
func (p *checker) reportDisplaced(s *festivals.Scene, spot festivals.Spot, bad state.Guard, what string) (displaced state.Guard) {
	loads := slices.DeleteFunc(slices.Clone(p.World.Applications(s.Map)), func(patch *merge.Application) bool { return patch.Action != contentpatcher.Load })
	p.World.Budget.Spend(len(p.World.Applications(s.Map))+len(loads)*len(loads), 4*budget.Step, spot.Span)
	for _, lost := range loads {
		for _, winner := range loads {
			if lost.Pack != spot.Pack() || winner.Pack == lost.Pack {
				continue
			}
			where := lost.Guard.And(winner.Wins)
			displaced = displaced.Or(where)
			c := about(winner, winner.Target.Text.Span(), spot.NPC, bad.And(where)).Also(lost.Pack, lost.Target.Text.Span(), "%s loads its map here", lost.Pack.Name).
				WithHelp("change the map with EditMap patches, or leave this Load out with \"HasMod |contains=%s\": false", lost.Pack.ID)
			if !winner.Pack.Checked {
				c = about(lost, lost.Target.Text.Span(), spot.NPC, c.Runs).Also(winner.Pack, winner.Target.Text.Span(), "%s loads its map here", winner.Pack.Name).
					WithHelp("give your NPCs other tiles under \"HasMod\": %q", winner.Pack.ID)
			}
			c.Cause = winner.Pack.ID + " " + lost.Pack.ID
			p.Report(c.Say("%s loads %s in place of the map of %s, whose NPCs keep the tiles that were chosen for that map", winner.Pack.Name, s.Map, lost.Pack.Name).
				WithEffect("at %s, %s", sceneName(s), what).Also(spot.Pack(), spot.Span, "%s", what))
		}
	}
	return displaced
}

// whereMapIsKnown leaves out the states in which a spot is meant for the map of a mod that we were not given.
// A pack that asks about such a mod has chosen its tiles for it. One that merely needs a host may not have.
func (p *checker) whereMapIsKnown(c check.Claim, s *festivals.Scene, hostExcuses bool) check.Claim {
	if !c.Runs.Overlaps(c.Fault) {
		return c
	}
	reason := fmt.Sprintf("the tile of %s at %s does not suit the map given, but", c.NPC, sceneName(s))
	for _, id := range c.Patch.ModsAskedAbout() {
		if installed := p.World.HasMod(id); mods.IsUnseen(p.World, id) && installed != state.Always && c.Runs.And(c.Fault).Implies(installed) {
			evidence := mods.Evidence{Sign: mods.AskedFor, IDs: []string{id}}
			p.Unverified(c, diag.AbsentMod, s.Map, fmt.Sprintf("%s that may be changed by %s, %s", reason, id, check.Because(evidence)), p.AbsentRemedy(evidence))
			c.Fault = state.Never
			return c
		}
	}
	if hosts := p.Mods.Hosts(c.Patch.Pack); hosts.Found() && hostExcuses {
		p.Unverified(c, diag.AbsentMod, s.Map, fmt.Sprintf("%s that may be changed by %s, %s", reason, state.List(hosts.IDs, "or"), check.Because(hosts)), p.AbsentRemedy(hosts))
		c.Fault = state.Never
	}
	return c
}

// OffMap is an actor whom the player cannot reach.
var OffMap = &check.Rule{
	ID:       "festival-spot-off-map",
	Severity: diag.Warning,
	Summary:  "An NPC's tile at a festival is off the map.",
	Doc: "The game does not check the tile, so the NPC stands where nobody can see them. A negative tile is taken to hide the NPC on purpose, " +
		"and an NPC whom the script then warps or walks is not reported. The maps of odd and even years can differ in size.",
	Bad:  `"Value": "Wren 30 66 down" // the Luau's map has 50 rows`,
	Good: `"Value": "Wren 37 5 down"`,
	Run: eachScene(func(p *checker, s *festivals.Scene) {
		for _, spot := range s.Spots {
			if spot.Origin != festivals.FromList || min(spot.Tile.X, spot.Tile.Y) < 0 {
				continue
			}
			c := aboutSpot(spot)
			c.Fault = s.Location.Inside(spot.Tile).Not().Without(spot.Walks).Without(s.Elsewhere).Without(s.Unsure)
			if !c.Runs.Overlaps(c.Fault) {
				continue
			}
			if c.Fault = c.Fault.Without(p.reportDisplaced(s, spot, c.Runs.And(c.Fault), spot.NPC+" is off the map")); !p.IsChecked(c) {
				continue
			}
			if c = p.whereMapIsKnown(c, s, true); c.Runs.Overlaps(c.Fault) {
				size := s.Location.LayoutIn(p.World.Space.Sample(c.Runs.And(c.Fault)).Meets).Bounds().Max
				p.Report(c.Say("%s is on tile %d %d at %s, but %s is only %d by %d tiles", spot.NPC, spot.Tile.X, spot.Tile.Y, sceneName(s), s.Map, size.X, size.Y).
					WithEffect("the player cannot find %s", spot.NPC).WithHelp("choose a tile on that map"))
			}
		}
	}),
}

// Blocked is an actor on scenery or in water.
var Blocked = &check.Rule{
	ID:       "festival-spot-blocked",
	Severity: diag.Note,
	Summary:  "An NPC's tile at a festival is solid, or open water.",
	Doc:      "The NPC is drawn on the scenery. That is often meant, as for a roof or a stall, so this is a note, once for each NPC and festival. A seat is not reported.",
	Bad:      `"Value": "Wren 29 61 down" // a table at the Egg Festival`,
	Good:     `"Value": "Wren 27 63 down"`,
	Run: eachScene(func(p *checker, s *festivals.Scene) {
		for _, spot := range s.Spots {
			c := aboutSpot(spot)
			if spot.Origin != festivals.FromList || !p.IsChecked(c) {
				continue
			}
			c.Fault = s.Location.Where(spot.Tile, func(cell tilemap.Stack) bool { return cell.Solid() || cell.OpenWater() }).Without(s.Elsewhere).Without(s.Unsure)
			if c.Runs.And(c.Fault) == state.Never || len(mods.UnseenMods(p.World, c.Patch)) > 0 {
				continue
			}
			if c.Fault, c.Cause = c.Fault.Without(s.Location.Seat(spot.Tile)), spot.NPC+s.Festival.ID; c.Runs.Overlaps(c.Fault) {
				c = p.withFreeTile(c, s, spot)
				p.Report(c.Say("%s is on tile %d %d at %s, which is solid or water", spot.NPC, spot.Tile.X, spot.Tile.Y, sceneName(s)).
					WithEffect("%s is drawn on the scenery", spot.NPC).WithHelp("if that is not meant, %s", c.Suggestion))
			}
		}
	}),
}
