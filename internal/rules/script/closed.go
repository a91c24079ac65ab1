package script

import (
	"strings"

	"schedlint/internal/check"
	"schedlint/internal/model/npcs"
	"schedlint/internal/model/state"
	"schedlint/internal/model/usage"
	"schedlint/internal/result/diag"
	"schedlint/schedule"
)

var InvalidReplacement = &check.Rule{
	ID:       "invalid-replacement",
	Severity: diag.Error,
	Summary:  "A JojaMart_Replacement or Railroad_Replacement entry is not one place.",
	Doc:      "A replacement is not a script. It is `location x y facing`, with no time and all four words, or the day that needs it is lost.",
	Bad:      `"JojaMart_Replacement": "900 Saloon 12 18 2"`,
	Good:     `"JojaMart_Replacement": "Saloon 12 18 2"`,
	Run: func(p *check.Pass) {
		for _, npc := range p.Used.NPCs {
			for _, script := range npc.Scripts {
				key := strings.ToLower(script.Entry.Key)
				if known := script.Variant.Hidden == nil && script.Variant.Gap == nil; known && (key == "jojamart_replacement" || key == "railroad_replacement") {
					checkReplacement(p, script)
				}
			}
		}
	},
}

func checkReplacement(p *check.Pass, script *npcs.Script) {
	whole := schedule.Range{End: len(script.Text.Value)}
	place, at, ok := schedule.ParseReplacement(p.Cast.Version, script.Text.Value)
	switch {
	case script.HoldsRawToken(whole):
	case !ok || usage.IsNumber(place.Location):
		c := p.About(script, whole)
		p.Report(c.Say("%s's %s is not a location, x, y and facing", c.NPC, check.Quote(c.Key)).
			WithEffect("%s", p.LostDay(c.NPC)).WithHelp("write exactly those four words, with no time"))
	case p.Used.LacksLocation(place.Location):
		c := p.About(script, at)
		c.As = UnknownLocation
		needLocation(p, c.Say("%s's %s leads to %s, a location that does not exist", c.NPC, check.Quote(c.Key), check.Quote(place.Location)).
			WithEffect("%s stays put for the replaced stop, and later walks start from the wrong place", c.NPC), script.Slice(at))
	}
}

var ClosedLocation = &check.Rule{
	ID:       "closed-location",
	Severity: diag.Note,
	Summary:  "A script is dropped while a location in it is closed.",
	Doc: "JojaMart closes and the Community Center opens with the reopening event, and the Railroad opens on summer 4 of year 1. " +
		"If a stop's location is closed and has no `_Replacement` key, the game silently uses `default` or `spring` for the whole day. " +
		"The base game relies on that, so it is only a note. The Community Center takes no replacement.",
	Bad:  `"Tue": "900 JojaMart 10 20 2/1800 Saloon 12 18 2"`,
	Good: `"Tue": "900 JojaMart 10 20 2/1800 Saloon 12 18 2",` + "\n" + `"JojaMart_Replacement": "SeedShop 10 20 2"`,
	Run: func(p *check.Pass) {
		p.Used.EachRun(func(run *npcs.Run) {
			for i, visit := range run.Day.Visits {
				if visit.Via != schedule.Closed || run.Hypothetical || run.Day.Failure != nil || run.DroppedForSpouse() == i {
					continue
				}
				script := run.Script(run.Day.Visits[i-1].Key)
				c := p.About(script, visit.At)
				c.Fault, c.Cause = run.Guard, c.Asset+visit.Wanted
				c = c.Say("%s is dropped while %s is closed", c.ScheduleName(), visit.Wanted).
					WithEffect("%s follows %s for the whole day instead", c.NPC, check.Quote(visit.Key)).
					WithHelp("to keep the other stops, add a \"%s_Replacement\" key", visit.Wanted)
				if visit.Wanted == "CommunityCenter" {
					c = c.WithHelp(`if that is not meant, give this patch "HasSeenEvent": "191393" and write another script for before`)
				}
				// A patch that waits for some story has likely seen to it that the location is open.
				if state.Judge(c.Runs, c.Fault) == state.Certain {
					p.Report(c)
				}
			}
		})
	},
}
