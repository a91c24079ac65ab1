package walk

import (
	"slices"

	"schedlint/internal/check"
	"schedlint/internal/model/npcs"
	"schedlint/internal/result/diag"
	"schedlint/schedule"
)

var StartAtOrigin = &check.Rule{
	ID:       "start-at-origin",
	Severity: diag.Error,
	Summary:  "A walk starts at tile 0 0.",
	Doc:      "The game refuses to plan a walk from tile 0 0, whether that is the NPC's home or the stop before, and the day is lost. A home with no `Tile` is at 0 0.",
	Bad:      `"Home": [{ "Id": "Default", "Location": "Town" }]`,
	Good:     `"Home": [{ "Id": "Default", "Location": "Town", "Tile": { "X": 30, "Y": 66 } }]`,
	Run: func(p *check.Pass) {
		p.Used.EachFailure(schedule.FromOrigin, func(run *npcs.Run, script *npcs.Script, failure *schedule.Failure) {
			c := p.AboutRun(run, script, failure.At)
			c = c.Say("a walk in %s starts at tile 0 0", c.ScheduleName())
			stops := script.Parsed.Stops
			if i := slices.Index(stops, failure.Stop.Written); i > 0 && !stops[i-1].Bed {
				c = p.AboutRun(run, script, schedule.Range{Start: stops[i-1].XWord.At.Start, End: stops[i-1].YWord.At.End}).Say("%s", c.Message)
			} else if run.Home != nil && run.Home.Place == failure.Stop.From {
				home, _ := check.AboutHome(run.NPC, *run.Home)
				home.Runs, home.Fault, home.Idle = c.Runs, c.Fault, c.Idle
				c = home.Say("%s's home is at tile 0 0, from which no walk can start", c.NPC)
			}
			p.Report(c.WithEffect("%s", p.LostDay(c.NPC)).WithHelp("use any other tile"))
		})
	},
}
