package check

import (
	"slices"

	"schedlint/internal/diag"
	"schedlint/internal/merge"
)

var duplicateLoad = &Rule{
	ID:       "duplicate-load",
	Severity: diag.Error,
	Summary:  "One pack loads an asset twice with no priority.",
	Doc: "A Load with no `Priority` is exclusive. When two are active at once, Content Patcher logs an error and applies no load at all. " +
		"Give them conditions that cannot hold together, or give one a lower priority.",
	Bad: `{ "Action": "Load", "Target": "Characters/schedules/Wren", "FromFile": "usual.json" },` + "\n" +
		`{ "Action": "Load", "Target": "Characters/schedules/Wren", "FromFile": "winter.json", "When": { "Season": "winter" } }`,
	Good: `{ "Action": "Load", "Target": "Characters/schedules/Wren", "FromFile": "usual.json", "Priority": "Low" },` + "\n" +
		`{ "Action": "Load", "Target": "Characters/schedules/Wren", "FromFile": "winter.json", "When": { "Season": "winter" } }`,
	Run: func(p *Pass) {
		p.eachCancelledLoad(func(c Claim, rival *merge.Application) {
			if rival.Pack.Mod == c.Mod {
				p.Report(c.also(rival.Pack, rival.Target.Text.Span(), "it is also loaded here"))
			}
		})
	},
}

var conflictExclusiveLoad = &Rule{
	ID:       "conflict-exclusive-load",
	Severity: diag.Error,
	Summary:  "Two mods load one asset with no priority, and cancel each other.",
	Doc: "Content Patcher logs an error and applies neither, so both mods lose their file. " +
		"With a priority on one Load, the other wins. With EditData in place of Load, both mods keep the keys that the other does not write.",
	Bad:  `{ "Action": "Load", "Target": "Characters/schedules/Sandy", "FromFile": "sandy.json" }`,
	Good: `{ "Action": "Load", "Target": "Characters/schedules/Sandy", "FromFile": "sandy.json", "Priority": "Low" }`,
	Run: func(p *Pass) {
		p.eachCancelledLoad(func(c Claim, rival *merge.Application) {
			if rival.Pack.Mod == c.Mod {
				return
			}
			c.Shared, c.Cause = rival.Pack.Checked, rival.Pack.ID+" "+c.Asset
			c = c.say("%s and %s both load %s with no Priority, so neither load applies", rival.Pack.Name, c.Mod.Name, c.Asset).
				help(`add "Priority": "Low" to this Load, so that %s wins`, rival.Pack.Name)
			if c.Patch.Pack.Format.Before(2, 0) {
				c = c.help(`add "HasMod |contains=%s": false to this Load's When, so that %s wins`, rival.Pack.ID, rival.Pack.Name)
			}
			p.Report(c.also(rival.Pack, rival.Target.Text.Span(), "%s loads it here", rival.Pack.Name))
		})
	},
}

func (p *Pass) eachCancelledLoad(visit func(c Claim, rival *merge.Application)) {
	for _, problem := range slices.Clone(p.World.Problems) {
		if problem.Kind != merge.ExclusiveConflict || !p.bearsOnSchedules(problem) {
			continue
		}
		for _, rival := range problem.Rivals {
			c := aboutProblem(problem).effect("Content Patcher logs an error, and the game uses its own %s, or has none", problem.Asset)
			c.Fault = c.Fault.And(rival.Guard)
			visit(c, rival)
		}
	}
}
