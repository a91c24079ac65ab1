package check

import (
	"strings"

	"schedlint/internal/model/npcs"
	"schedlint/internal/model/state"
	"schedlint/internal/result/diag"
	"schedlint/schedule"
)

var invalidReplacement = &Rule{
	ID:       "invalid-replacement",
	Severity: diag.Error,
	Summary:  "A JojaMart_Replacement or Railroad_Replacement entry is not one place.",
	Doc:      "A replacement is not a script. It is `location x y facing`, with no time and all four words, or the day that needs it is lost.",
	Bad:      `"JojaMart_Replacement": "900 Saloon 12 18 2"`,
	Good:     `"JojaMart_Replacement": "Saloon 12 18 2"`,
	Run: func(p *Pass) {
		for _, npc := range p.NPCs {
			for _, script := range npc.Scripts {
				key := strings.ToLower(script.Entry.Key)
				if known := script.Variant.Hidden == nil && script.Variant.Gap == nil; known && (key == "jojamart_replacement" || key == "railroad_replacement") {
					p.checkReplacement(script)
				}
			}
		}
	},
}

func (p *Pass) checkReplacement(script *npcs.Script) {
	whole := schedule.Range{End: len(script.Text.Value)}
	place, at, ok := schedule.ParseReplacement(p.Cast.Version, script.Text.Value)
	switch {
	case holdsRawToken(script, whole):
	case !ok || isNumber(place.Location):
		c := p.about(script, whole)
		p.Report(c.say("%s's %s is not a location, x, y and facing", c.NPC, quote(c.Key)).
			effect("%s", p.lostDay(c.NPC)).help("write exactly those four words, with no time"))
	case p.lacksLocation(place.Location):
		c := p.about(script, at)
		c.As = unknownLocation
		p.needLocation(c.say("%s's %s leads to %s, a location that does not exist", c.NPC, quote(c.Key), quote(place.Location)).
			effect("%s stays put for the replaced stop, and later walks start from the wrong place", c.NPC), slice(script, at))
	}
}

var closedLocation = &Rule{
	ID:       "closed-location",
	Severity: diag.Note,
	Summary:  "A script is dropped while a location in it is closed.",
	Doc: "JojaMart closes and the Community Center opens with the reopening event, and the Railroad opens on summer 4 of year 1. " +
		"If a stop's location is closed and has no `_Replacement` key, the game silently uses `default` or `spring` for the whole day. " +
		"The base game relies on that, so it is only a note. The Community Center takes no replacement.",
	Bad:  `"Tue": "900 JojaMart 10 20 2/1800 Saloon 12 18 2"`,
	Good: `"Tue": "900 JojaMart 10 20 2/1800 Saloon 12 18 2",` + "\n" + `"JojaMart_Replacement": "SeedShop 10 20 2"`,
	Run: func(p *Pass) {
		p.eachRun(func(run *npcs.Run) {
			for i, visit := range run.Day.Visits {
				if visit.Via != schedule.Closed || run.Hypothetical || run.Day.Failure != nil {
					continue
				}
				script := run.Script(run.Day.Visits[i-1].Key)
				c := p.about(script, visit.At)
				c.Fault, c.Cause = run.Guard, c.Asset+visit.Wanted
				c = c.say("%s is dropped while %s is closed", c.schedule(), visit.Wanted).
					effect("%s follows %s for the whole day instead", c.NPC, quote(visit.Key)).
					help("to keep the other stops, add a \"%s_Replacement\" key", visit.Wanted)
				if visit.Wanted == "CommunityCenter" {
					c = c.help(`if that is not meant, give this patch "HasSeenEvent": "191393" and write another script for before`)
				}
				// A patch that waits for some story has likely seen to it that the location is open.
				if state.Judge(c.Runs, c.Fault) == state.Certain {
					p.Report(c)
				}
			}
		})
	},
}
