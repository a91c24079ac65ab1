package check

import (
	"slices"

	"schedlint/internal/model/merge"
	"schedlint/internal/model/state"
	"schedlint/internal/result"
	"schedlint/internal/result/diag"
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
			if areRivals(c.Patch.Pack, rival.Pack) {
				p.reportExclusive(c, side{Patch: rival.Patch, at: rival.Target.Text.Span()})
			}
		})
	},
}

func (p *Pass) reportExclusive(c Claim, other side) {
	own := side{Patch: c.Patch, at: c.Span}
	c = c.say("%s and %s both load %s as Exclusive, which is the default, so neither load applies", other.Pack.Name, own.Pack.Name, c.Asset)
	if !own.Pack.Checked {
		own, other = other, own
	}
	c.Mod, c.Patch, c.Span, c.Cause = own.Pack.Mod, own.Patch, own.at, other.Pack.ID+" "+c.Asset
	p.Report(c.help("%s", yieldLoad(own, []side{other})).also(other.Pack, other.at, "%s loads it here", other.Pack.Name))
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

var conflictDiscardedLoad = &Rule{
	ID:       "conflict-discarded-load",
	Severity: diag.Warning,
	Summary:  "One mod's Load takes the place of another mod's, whose whole file is lost.",
	Doc: "Only one Load of an asset applies: the highest priority, and among equals the last in load order. Nothing is logged. " +
		"A Load at `Low` priority is meant to give way to a higher one, and is not reported. " +
		"To keep both mods' keys, load `{}` at `Low` priority and write the entries with EditData.",
	Bad: `{ "Action": "Load", "Target": "Characters/schedules/Sandy", "FromFile": "sandy.json", "Priority": "Medium" }`,
	Good: `{ "Action": "Load", "Target": "Characters/schedules/Sandy", "FromFile": "blank.json", "Priority": "Low" },` + "\n" +
		`{ "Action": "EditData", "Target": "Characters/schedules/Sandy", "Entries": { "fall_15": "900 Desert 5 52 2" } }`,
	Run: func(p *Pass) {
		for _, d := range p.disputes(p.discardedKeys(), p.whyLater) {
			p.reportDiscarded(d)
		}
		for _, npc := range p.NPCs {
			p.reportStrandedEdits(npc)
		}
	},
}

// givesWay reports whether a Load is only a fallback for when there is no better one.
func givesWay(load, winner *merge.Application) bool {
	return load.Body.Priority < 0 && load.Body.Priority < winner.Body.Priority
}

// discardedKeys lists the entries of loaded files that the game does not get, since it loads another pack's file.
func (p *Pass) discardedKeys() []loss {
	var losses []loss
	p.eachContested(func(asset *merge.Asset, npc string, usageOf func(*merge.Entry) (usage, bool)) {
		winners := slices.DeleteFunc(slices.Clone(asset.Loads), func(load *merge.Application) bool { return load.Wins == state.Never })
		for _, entry := range asset.Entries {
			u, matters := usageOf(entry)
			for _, write := range entry.Writes {
				if !matters || write.Action != result.Load || write.Guard == write.By.Wins {
					continue
				}
				for _, winner := range winners {
					if !areRivals(winner.Pack, write.Pack()) || givesWay(write.By, winner) {
						continue
					}
					if where := p.discards(asset, entry, write, winner); where.Possible() {
						losses = append(losses, loss{
							asset: asset, npc: npc, where: narrow(where, u.due), always: write.Guard.And(winner.Pack.Present).Implies(winner.Wins),
							winner: side{winner.Patch, winner.Target.Text.Span(), entry.Key}, loser: side{write.By.Patch, write.By.Target.Text.Span(), entry.Key},
						})
					}
				}
			}
		}
	})
	return losses
}

// discards holds where the winning Load costs another Load one of its entries.
func (p *Pass) discards(asset *merge.Asset, entry *merge.Entry, loaded *merge.Write, winner *merge.Application) state.Guard {
	where, outcome := loaded.Guard.And(winner.Wins), slices.Clip(entry.Variants)
	for _, write := range entry.Writes {
		switch {
		case write.By == winner:
			outcome = append(outcome, write.Gives...)
		case write.Pack() == loaded.Pack() && write.Action != result.Load && !write.Partial:
			where = where.Without(write.Guard)
		}
	}
	// A file that we cannot name may hold anything.
	for _, blind := range asset.Blinds {
		if blind.Patch == winner.Patch {
			where = where.Without(blind.Guard)
		}
	}
	values := p.comparer(asset, entry)
	own := merge.Variant{Expansion: merge.Expansion{Guard: where, Text: loaded.Value}}
	same, _ := agree(values.texts([]merge.Variant{own}), values.texts(outcome))
	return where.Without(same)
}

func (p *Pass) reportDiscarded(d *dispute) {
	winners, losers := d.sides()
	c := d.claim(true,
		func(loss) string { return d.winner.Name + " loads it here" },
		func(l loss) string { return d.loser.Name + "'s file is " + l.howOften() + " lost; it is loaded here" })
	c = c.say("%s loads %s in place of the file from %s, and wins %s", d.winner.Name, d.asset.Name, d.loser.Name, d.reason.words(d.loser)).
		effect("%s %s loses %s%s", d.loser.Name, d.losses[0].howOften(), nameKeys(d.asset, d.npc, keysOf(losers)), d.reason.caveat())
	if d.winner.Checked {
		c.Suggestion = p.ownUp(d, yieldLoad(winners[0], losers), func() string { return "" })
	} else {
		c.Suggestion = ways(p.overrule(losers, winners, "write the file's entries"), yieldLoad(losers[0], winners))
	}
	p.Report(c)
}
