package conflict

import (
	"slices"

	"schedlint/internal/check"
	"schedlint/internal/model/merge"
	"schedlint/internal/model/state"
	"schedlint/internal/result"
	"schedlint/internal/result/diag"
)

var DuplicateLoad = &check.Rule{
	ID:       "duplicate-load",
	Severity: diag.Error,
	Summary:  "One pack loads an asset twice with no priority.",
	Doc: "A Load with no `Priority` is exclusive. When two are active at once, Content Patcher logs an error and applies no load at all. " +
		"Give them conditions that cannot hold together, or give one a lower priority.",
	Bad: `{ "Action": "Load", "Target": "Characters/schedules/Wren", "FromFile": "usual.json" },` + "\n" +
		`{ "Action": "Load", "Target": "Characters/schedules/Wren", "FromFile": "winter.json", "When": { "Season": "winter" } }`,
	Good: `{ "Action": "Load", "Target": "Characters/schedules/Wren", "FromFile": "usual.json", "Priority": "Low" },` + "\n" +
		`{ "Action": "Load", "Target": "Characters/schedules/Wren", "FromFile": "winter.json", "When": { "Season": "winter" } }`,
	Run: func(p *check.Pass) {
		eachCancelledLoad(p, func(c check.Claim, rival *merge.Application) {
			if rival.Pack.Mod == c.Mod {
				c = c.WithHelp(`keep one Load; or give "Priority": "Low" to the one with the wider conditions, so that it gives way to the other`)
				p.Report(c.Also(rival.Pack, rival.Target.Text.Span(), "it is also loaded here"))
			}
		})
	},
}

var ExclusiveLoad = &check.Rule{
	ID:       "conflict-exclusive-load",
	Severity: diag.Error,
	Summary:  "Two mods load one asset with no priority, and cancel each other.",
	Doc: "Content Patcher logs an error and applies neither, so both mods lose their file. " +
		"With a priority on one Load, the other wins. With EditData in place of Load, both mods keep the keys that the other does not write.",
	Bad:  `{ "Action": "Load", "Target": "Characters/schedules/Sandy", "FromFile": "sandy.json" }`,
	Good: `{ "Action": "Load", "Target": "Characters/schedules/Sandy", "FromFile": "sandy.json", "Priority": "Low" }`,
	Run: func(p *check.Pass) {
		eachCancelledLoad(p, func(c check.Claim, rival *merge.Application) {
			if check.AreRivals(c.Patch.Pack, rival.Pack) {
				reportExclusive(p, c, check.Side{Patch: rival.Patch, At: rival.Target.Text.Span()})
			}
		})
	},
}

func reportExclusive(p *check.Pass, c check.Claim, other check.Side) {
	own := check.Side{Patch: c.Patch, At: c.Span}
	c = c.Say("%s and %s both load %s as Exclusive, which is the default, so neither load applies", other.Pack.Name, own.Pack.Name, c.Asset)
	if !own.Pack.Checked {
		own, other = other, own
	}
	c.Mod, c.Patch, c.Span, c.Cause = own.Pack.Mod, own.Patch, own.At, other.Pack.ID+" "+c.Asset
	p.Report(c.WithHelp("%s", yieldLoad(own, []check.Side{other})).Also(other.Pack, other.At, "%s loads it here", other.Pack.Name))
}

func eachCancelledLoad(p *check.Pass, visit func(c check.Claim, rival *merge.Application)) {
	for _, problem := range slices.Clone(p.World.Problems) {
		if problem.Kind != merge.ExclusiveConflict || !p.Used.AffectsSchedules(problem) {
			continue
		}
		for _, rival := range problem.Rivals {
			c := check.AboutProblem(problem).WithEffect("Content Patcher logs an error, and the game uses its own %s, or has none", problem.Asset)
			c.Fault = c.Fault.And(rival.Guard)
			visit(c, rival)
		}
	}
}

var DiscardedLoad = &check.Rule{
	ID:       "conflict-discarded-load",
	Severity: diag.Warning,
	Summary:  "One mod's Load takes the place of another mod's, whose whole file is lost.",
	Doc: "Only one Load of an asset applies: the highest priority, and among equals the last in load order. Nothing is logged. " +
		"A Load at `Low` priority is meant to give way to a higher one, and is not reported. " +
		"To keep both mods' keys, load `{}` at `Low` priority and write the entries with EditData.",
	Bad: `{ "Action": "Load", "Target": "Characters/schedules/Sandy", "FromFile": "sandy.json", "Priority": "Medium" }`,
	Good: `{ "Action": "Load", "Target": "Characters/schedules/Sandy", "FromFile": "blank.json", "Priority": "Low" },` + "\n" +
		`{ "Action": "EditData", "Target": "Characters/schedules/Sandy", "Entries": { "fall_15": "900 Desert 5 52 2" } }`,
	Run: func(p *check.Pass) {
		for _, d := range disputes(p, discardedKeys(p), whyLater) {
			reportDiscarded(p, d)
		}
		for _, npc := range p.Used.NPCs {
			reportStrandedEdits(p, npc)
		}
	},
}

// givesWay reports whether a Load is only a fallback for when there is no better one.
func givesWay(load, winner *merge.Application) bool {
	return load.Body.Priority < 0 && load.Body.Priority < winner.Body.Priority
}

// discardedKeys lists the entries of loaded files that the game does not get, since it loads another pack's file.
func discardedKeys(p *check.Pass) []loss {
	var losses []loss
	eachContested(p, func(asset *merge.Asset, npc string, usageOf func(*merge.Entry) (keyUse, bool)) {
		winners := slices.DeleteFunc(slices.Clone(asset.Loads), func(load *merge.Application) bool { return load.Wins == state.Never })
		for _, entry := range asset.Entries {
			u, matters := usageOf(entry)
			for _, write := range entry.Writes {
				if !matters || write.Action != result.Load || write.Guard == write.By.Wins {
					continue
				}
				for _, winner := range winners {
					if !check.AreRivals(winner.Pack, write.Pack()) || givesWay(write.By, winner) {
						continue
					}
					if where := discards(p, asset, entry, write, winner); where.Possible() {
						losses = append(losses, loss{
							asset: asset, npc: npc, where: narrow(where, u.due), always: write.Guard.And(winner.Pack.Present).Implies(winner.Wins),
							winner: check.Side{Patch: winner.Patch, At: winner.Target.Text.Span(), Key: entry.Key}, loser: check.Side{Patch: write.By.Patch, At: write.By.Target.Text.Span(), Key: entry.Key},
						})
					}
				}
			}
		}
	})
	return losses
}

// discards holds where the winning Load costs another Load one of its entries.
func discards(p *check.Pass, asset *merge.Asset, entry *merge.Entry, loaded *merge.Write, winner *merge.Application) state.Guard {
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
	for _, unknownName := range asset.UnknownNames {
		if unknownName.Patch == winner.Patch {
			where = where.Without(unknownName.Guard)
		}
	}
	values := comparerOf(p, asset, entry)
	own := merge.Variant{Expansion: merge.Expansion{Guard: where, Text: loaded.Value}}
	same, _ := agree(values.texts([]merge.Variant{own}), values.texts(outcome))
	return where.Without(same)
}

func reportDiscarded(p *check.Pass, d *dispute) {
	winners, losers := d.sides()
	c := d.claim(true,
		func(loss) string { return d.winner.Name + " loads it here" },
		func(l loss) string { return d.loser.Name + "'s file is " + l.howOften() + " lost; it is loaded here" })
	c = c.Say("%s loads %s in place of the file from %s, and wins %s", d.winner.Name, d.asset.Name, d.loser.Name, d.reason.words(d.loser)).
		WithEffect("%s %s loses %s%s", d.loser.Name, d.losses[0].howOften(), nameKeys(d.asset, d.npc, keysOf(losers)), d.reason.caveat())
	if d.winner.Checked {
		c.Suggestion = ownUp(p, d, yieldLoad(winners[0], losers), func() string { return "" })
	} else {
		c.Suggestion = check.Ways(p.Overrule(d.asset, losers, winners, "write the file's entries"), yieldLoad(losers[0], winners))
	}
	p.Report(c)
}
