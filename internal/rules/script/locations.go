package script

import (
	"slices"
	"strings"

	"schedlint/internal/check"
	"schedlint/internal/format/record"
	"schedlint/internal/format/source"
	"schedlint/internal/model/merge"
	"schedlint/internal/model/npcs"
	"schedlint/internal/model/state"
	"schedlint/internal/model/usage"
	"schedlint/internal/result/diag"
	"schedlint/schedule"
)

var UnknownLocation = &check.Rule{
	ID:       "unknown-location",
	Severity: diag.Error,
	Summary:  "A stop or a home is in a location that does not exist.",
	Doc: "A location's name is its key in `Data/Locations`, with the same capitals; it is not always the map's name. " +
		"The NPC stays put for that stop and strays afterwards, and nothing is logged. " +
		"At time 0, or for two stops running, the whole day is lost. An NPC whose home is unknown never appears. " +
		"`bed` takes its place from the last stop of `default` or `spring`, which must therefore name its location.",
	Bad:  `"Wed": "900 Seedshop 10 20 2"`,
	Good: `"Wed": "900 SeedShop 10 20 2"`,
	Run: func(p *check.Pass) {
		p.Used.EachStop(func(script *npcs.Script, stop *schedule.WrittenStop) { checkStopLocation(p, script, stop) })
		p.Used.EachRun(func(run *npcs.Run) { checkBed(p, run) })
		for _, npc := range slices.Concat(p.Used.NPCs, rehomedNPCs(p)) {
			for _, home := range npc.Homes {
				checkHome(p, npc, home)
			}
		}
	},
}

// rehomedNPCs gives those who keep the game's own schedule or have none, and whom a pack gives a home that may not exist.
func rehomedNPCs(p *check.Pass) []*npcs.NPC {
	var found []*npcs.NPC
	for _, entry := range p.World.Asset(merge.CharactersAsset).Entries {
		for i := range entry.Variants {
			variant := &entry.Variants[i]
			if variant.Last().By == nil {
				continue
			}
			// An NPC who never walks needs the home only to spawn, and the game then finds it in any case.
			walks, spawns := p.World.Game.Has(merge.SchedulesFolder+entry.Key), record.ReadCharacter(variant.Text.Value).SpawnIfMissing
			if slices.ContainsFunc(p.Cast.HomesIn(variant), func(home npcs.Home) bool {
				return p.Used.LacksLocation(home.Place.Location) && (walks || spawns && !existsInOtherCase(p, home.Place.Location))
			}) {
				if npc := p.Cast.NPC(entry.Key); !slices.Contains(p.Used.NPCs, npc) && !slices.Contains(found, npc) {
					found = append(found, npc)
				}
			}
		}
	}
	return found
}

// needLocation gives the verdict on a location that some text names.
func needLocation(p *check.Pass, c check.Claim, name source.Text) {
	exists := p.Cast.LocationExists(name.Value)
	c.Fault = c.Fault.Without(exists)
	if exists == state.Never {
		c = explainUnknownLocation(p, c, name)
	}
	p.ReportMissing(check.Need{
		Claim: c, Kind: "location", Setting: "locations",
		Name: name.Value, Written: name, In: p.World.Asset(merge.LocationsAsset), Defined: exists != state.Never,
		Known: p.Used.LocationNames,
	})
}

func checkStopLocation(p *check.Pass, script *npcs.Script, stop *schedule.WrittenStop) {
	name := stop.Location.Text
	if name == "" || stop.Bed || !p.Used.LacksLocation(name) {
		return
	}
	c := p.AboutStop(script, stop, stop.Location.At)
	c = c.Say("%s goes to %s, a location that does not exist", c.ScheduleName(), check.Quote(name)).
		WithEffect("%s stays put at %s, and later walks start from the wrong place", c.NPC, stop.TimeWord.Text)
	stops := script.Parsed.Stops
	elsewhere := func(other *schedule.WrittenStop) bool {
		return other.Location.Text != "" && other.Location.Text != name
	}
	miscased := existsInOtherCase(p, name)
	next := slices.Index(stops, stop) + 1
	switch {
	case miscased && stops[0].Time == 0 && !slices.ContainsFunc(stops, elsewhere):
		// The game ignores case for a start and for a walk within one location.
		c = c.LowerTo(diag.Warning).WithEffect("it works only as long as %s never leaves that location", c.NPC)
	case !miscased && (stop.Time == 0 || next < len(stops) && !elsewhere(stops[next])):
		c = c.WithEffect("%s", p.LostDay(c.NPC))
	}
	needLocation(p, c, script.Slice(stop.Location.At))
}

// checkBed finds a bed stop that takes a number for its location.
func checkBed(p *check.Pass, run *npcs.Run) {
	for _, stop := range run.Day.Stops {
		if !stop.Written.Bed || stop.PlaceKey == "" || !usage.IsNumber(stop.Place.Location) || !usage.AnswersFor(run, run.Last()) {
			continue
		}
		from := run.Script(stop.PlaceKey)
		text := strings.TrimRight(from.Text.Value, "/ \t\r\n")
		c := p.About(from, schedule.Range{Start: strings.LastIndexByte(text, '/') + 1, End: len(text)})
		c.Runs, c.Idle = run.Guard, p.About(run.Last(), stop.Written.At).Idle
		bed := run.Last().Span(stop.Written.Location.At)
		p.Report(c.Say("the last stop of %s names no location, but bed stops take their place from it", c.ScheduleName()).
			WithEffect("the game looks for a location called %s, and %s never goes to bed", check.Quote(stop.Place.Location), c.NPC).
			WithHelp("write the location after the time in this stop").Also(run.Last().Author(bed).Pack(), bed, "bed is used here"))
	}
}

func checkHome(p *check.Pass, npc *npcs.NPC, home npcs.Home) {
	name := home.Place.Location
	if !p.Used.LacksLocation(name) || name == "" {
		return
	}
	c, written := check.AboutHome(npc, home)
	c = c.Say("%s's home is in %s, a location that does not exist", npc.Name, check.Quote(name)).
		WithEffect("%s never appears in a new save, and nothing is logged", npc.Name)
	// The game finds a home in any case, but routes from it need the exact name.
	if existsInOtherCase(p, name) {
		c = c.WithEffect("%s wakes there, but the first walk has no route", npc.Name)
	}
	needLocation(p, c, written)
}

func existsInOtherCase(p *check.Pass, name string) bool {
	return slices.ContainsFunc(p.World.Asset(merge.LocationsAsset).Entries, func(entry *merge.Entry) bool {
		return entry.Key != name && strings.EqualFold(entry.Key, name)
	})
}
