package check

import (
	"slices"
	"strings"

	"schedlint/internal/format/source"
	"schedlint/internal/model/merge"
	"schedlint/internal/model/npcs"
	"schedlint/internal/model/state"
	"schedlint/internal/result/diag"
	"schedlint/schedule"
)

var unknownLocation = &Rule{
	ID:       "unknown-location",
	Severity: diag.Error,
	Summary:  "A stop or a home is in a location that does not exist.",
	Doc: "A location's name is its key in `Data/Locations`, with the same capitals; it is not always the map's name. " +
		"The NPC stays put for that stop and strays afterwards, and nothing is logged. " +
		"At time 0, or for two stops running, the whole day is lost. " +
		"`bed` takes its place from the last stop of `default` or `spring`, which must therefore name its location.",
	Bad:  `"Wed": "900 Seedshop 10 20 2"`,
	Good: `"Wed": "900 SeedShop 10 20 2"`,
	Run: func(p *Pass) {
		p.eachStop(p.checkStopLocation)
		p.eachRun(p.checkBed)
		for _, npc := range slices.Concat(p.NPCs, p.rehomedNPCs()) {
			for _, home := range npc.Homes {
				p.checkHome(npc, home)
			}
		}
	},
}

// rehomedNPCs gives those who keep the game's own schedule, and whom a pack gives a home that may not exist.
func (p *Pass) rehomedNPCs() []*npcs.NPC {
	var found []*npcs.NPC
	for _, entry := range p.World.Asset(merge.CharactersAsset).Entries {
		for i := range entry.Variants {
			variant := &entry.Variants[i]
			if variant.Last().By == nil || !p.World.Game.Has(merge.SchedulesFolder+entry.Key) {
				continue
			}
			if slices.ContainsFunc(p.Cast.HomesIn(variant), func(home npcs.Home) bool { return p.lacksLocation(home.Place.Location) }) {
				if npc := p.Cast.NPC(entry.Key); !slices.Contains(p.NPCs, npc) && !slices.Contains(found, npc) {
					found = append(found, npc)
				}
			}
		}
	}
	return found
}

func (p *Pass) lacksLocation(name string) bool {
	return p.Cast.LocationExists(name) != state.Always && !p.Supplied.HasLocation(name) && !strings.Contains(name, "{{")
}

// needLocation gives the verdict on a location that some text names.
func (p *Pass) needLocation(c Claim, name source.Text) {
	exists := p.Cast.LocationExists(name.Value)
	c.Fault = c.Fault.Without(exists)
	p.reportMissing(need{
		Claim: c.help("use a key of Data/Locations, or add the location there"), kind: "location", setting: "locations",
		name: name.Value, written: name, asset: p.World.Asset(merge.LocationsAsset), defined: exists != state.Never,
		known: func() []string {
			if p.locations == nil {
				p.locations = p.Cast.Locations()
			}
			return p.locations
		},
	})
}

func (p *Pass) checkStopLocation(script *npcs.Script, stop *schedule.WrittenStop) {
	name := stop.Location.Text
	if name == "" || stop.Bed || !p.lacksLocation(name) {
		return
	}
	c := p.aboutStop(script, stop, stop.Location.At)
	c = c.say("%s goes to %s, a location that does not exist", c.schedule(), quote(name)).
		effect("%s stays put at %s, and later walks start from the wrong place", c.NPC, stop.TimeWord.Text)
	stops := script.Parsed.Stops
	elsewhere := func(other *schedule.WrittenStop) bool {
		return other.Location.Text != "" && other.Location.Text != name
	}
	miscased := slices.ContainsFunc(p.World.Asset(merge.LocationsAsset).Entries, func(entry *merge.Entry) bool {
		return entry.Key != name && strings.EqualFold(entry.Key, name)
	})
	next := slices.Index(stops, stop) + 1
	switch {
	case miscased && stops[0].Time == 0 && !slices.ContainsFunc(stops, elsewhere):
		// The game ignores case for a start and for a walk within one location.
		c = c.atMost(diag.Warning).effect("it works only as long as %s never leaves that location", c.NPC)
	case !miscased && (stop.Time == 0 || next < len(stops) && !elsewhere(stops[next])):
		c = c.effect("%s", p.lostDay(c.NPC))
	}
	p.needLocation(c, slice(script, stop.Location.At))
}

// checkBed finds a bed stop that takes a number for its location.
func (p *Pass) checkBed(run *npcs.Run) {
	for _, stop := range run.Day.Stops {
		if !stop.Written.Bed || stop.PlaceKey == "" || !isNumber(stop.Place.Location) || !answersFor(run, run.Last()) {
			continue
		}
		from := run.Script(stop.PlaceKey)
		text := strings.TrimRight(from.Text.Value, "/ \t\r\n")
		c := p.about(from, schedule.Range{Start: strings.LastIndexByte(text, '/') + 1, End: len(text)})
		c.Runs, c.Idle = run.Guard, p.about(run.Last(), stop.Written.At).Idle
		bed := run.Last().Span(stop.Written.Location.At)
		p.Report(c.say("the last stop of %s names no location, but bed stops take their place from it", c.schedule()).
			effect("the game looks for a location called %s, and %s never goes to bed", quote(stop.Place.Location), c.NPC).
			help("write the location after the time in this stop").also(run.Last().Author(bed).Pack(), bed, "bed is used here"))
	}
}

func (p *Pass) checkHome(npc *npcs.NPC, home npcs.Home) {
	name := home.Place.Location
	if !p.lacksLocation(name) || name == "" {
		return
	}
	c, written := aboutHome(npc, home)
	// The game finds a home in any case, but routes from it need the exact name.
	p.needLocation(c.say("%s's home is in %s, a location that does not exist", npc.Name, quote(name)).
		effect("%s cannot start the day there, and the first walk has no route", npc.Name), written)
}

// aboutHome starts a claim about the location of an NPC's home, at the write that names it.
func aboutHome(npc *npcs.NPC, home npcs.Home) (Claim, source.Text) {
	name, write := home.Place.Location, home.Record.Last()
	written := source.Plain(name)
	for _, candidate := range slices.Backward(home.Record.Writes) {
		span := candidate.Value.Span()
		text := span.Content()
		from := max(0, strings.Index(strings.ToLower(text), `"home"`))
		if at := strings.Index(text[min(from, len(text)):], name); at >= 0 {
			span.Start += from + at
			span.End = span.Start + len(name)
			write, written = candidate, source.Literal(span)
			break
		}
	}
	c := aboutWrite(npc.Cast.World.Asset(merge.CharactersAsset), npc.Character, write)
	if span := written.Span(); !span.IsZero() {
		c.Span = span
	}
	c.NPC, c.Runs = npc.Name, npc.Active.And(home.Guard)
	return c, written
}

var startAtOrigin = &Rule{
	ID:       "start-at-origin",
	Severity: diag.Error,
	Summary:  "A walk starts at tile 0 0.",
	Doc:      "The game refuses to plan a walk from tile 0 0, whether that is the NPC's home or the stop before, and the day is lost. A home with no `Tile` is at 0 0.",
	Bad:      `"Home": [{ "Id": "Default", "Location": "Town" }]`,
	Good:     `"Home": [{ "Id": "Default", "Location": "Town", "Tile": { "X": 30, "Y": 66 } }]`,
	Run: func(p *Pass) {
		p.eachFailure(schedule.FromOrigin, func(run *npcs.Run, script *npcs.Script, failure *schedule.Failure) {
			c := p.aboutRun(run, script, failure.At)
			c = c.say("a walk in %s starts at tile 0 0", c.schedule())
			stops := script.Parsed.Stops
			if i := slices.Index(stops, failure.Stop.Written); i > 0 && !stops[i-1].Bed {
				c = p.aboutRun(run, script, schedule.Range{Start: stops[i-1].XWord.At.Start, End: stops[i-1].YWord.At.End}).say("%s", c.Message)
			} else if run.Home != nil && run.Home.Place == failure.Stop.From {
				home, _ := aboutHome(run.NPC, *run.Home)
				home.Runs, home.Fault, home.Idle = c.Runs, c.Fault, c.Idle
				c = home.say("%s's home is at tile 0 0, from which no walk can start", c.NPC)
			}
			p.Report(c.effect("%s", p.lostDay(c.NPC)).help("use any other tile"))
		})
	},
}
