package conflict

import (
	"cmp"

	"schedlint/internal/base/budget"
	"schedlint/internal/check"
	"schedlint/internal/format/record"
	"schedlint/internal/model/merge"
	"schedlint/internal/model/npcs"
	"schedlint/internal/model/state"
	"schedlint/internal/model/usage"
	"schedlint/internal/result"
	"schedlint/internal/result/diag"
	"schedlint/schedule"
)

var SameKey = &check.Rule{
	ID:       "conflict-same-key",
	Severity: diag.Warning,
	Summary:  "Two mods write one schedule key, line or animation differently.",
	Doc: "The last patch wins and nothing is logged. Patches run by priority, then in the mods' load order, " +
		"which without a dependency is only the order of their folders. " +
		"It is a note if the winner depends on the other mod, or its patch names that mod in `HasMod`. " +
		"Step aside with a `HasMod` condition, or declare an optional dependency to win on purpose.",
	Bad:  `{ "Action": "EditData", "Target": "Characters/schedules/Abigail", "Entries": { "fall_9": "900 Beach 36 14 2" } }`,
	Good: `{ "Action": "EditData", "Target": "Characters/schedules/Abigail", "Entries": { "fall_9": "900 Beach 36 14 2" },` + "\n" + `  "When": { "HasMod |contains=Other.Mod": false } }`,
	Run: func(p *check.Pass) {
		for _, d := range disputes(p, overwrittenKeys(p), whyLater) {
			_, losers := d.sides()
			p.Report(aboutOverride(p, d, nameKeys(d.asset, d.npc, keysOf(losers))+" from "+d.loser.Name))
		}
	},
}

// A keyUse is what the game does with one key.
type keyUse struct {
	npc string
	// used holds where we see the game use the key.
	used state.Guard
	// due holds where it is used or its day has come, though a better key may be chosen.
	// It is Never for a key with no days of its own, which the game's stops or a C# mod may use at any time.
	due state.Guard
}

// eachContested visits the assets that several packs write to, with the usage of each key that affects schedules.
func eachContested(p *check.Pass, visit func(asset *merge.Asset, npc string, usageOf func(*merge.Entry) (keyUse, bool))) {
	var stops map[*merge.Entry]keyUse
	for _, asset := range p.World.Merged() {
		if record.For(asset.Name) != nil || !isContested(asset) {
			continue
		}
		if name, scripts := merge.InFolder(asset.Name, merge.SchedulesFolder); scripts {
			npc := p.Cast.NPC(name)
			keys := keyUsage(npc)
			visit(asset, npc.Name, func(entry *merge.Entry) (keyUse, bool) {
				return keyUse{npc.Name, keys[entry].used, keys[entry].due}, true
			})
			continue
		}
		if stops == nil {
			stops = stopUsage(p)
		}
		owner, _ := merge.InFolder(asset.Name, merge.LinesFolder)
		visit(asset, owner, func(entry *merge.Entry) (keyUse, bool) {
			u, used := stops[entry]
			u.npc = cmp.Or(owner, u.npc)
			return u, used || merge.IsCore(asset.Name)
		})
	}
}

func keyUsage(npc *npcs.NPC) map[*merge.Entry]keyUse {
	keys := map[*merge.Entry]keyUse{}
	for _, preference := range npc.Preferences() {
		keys[preference.Entry] = keyUse{due: keys[preference.Entry].due.Or(preference.Due)}
	}
	for _, script := range npc.Scripts {
		if u := keys[script.Entry]; !script.Unused {
			if u.used = u.used.Or(script.Runs); u.due != state.Never {
				u.due = u.due.Or(script.Runs)
			}
			keys[script.Entry] = u
		}
	}
	return keys
}

// stopUsage finds the lines and animations that stops use.
func stopUsage(p *check.Pass) map[*merge.Entry]keyUse {
	stops := map[*merge.Entry]keyUse{}
	add := func(entry *merge.Entry, npc string, runs state.Guard) {
		// The first NPC to use it names the finding.
		if u, known := stops[entry]; entry != nil && (!known || u.npc == npc) {
			stops[entry] = keyUse{npc: npc, used: u.used.Or(runs)}
		}
	}
	for _, l := range p.Used.Lines() {
		if asset, key := l.Asset, l.Key; l.HasColon && isContestedKey(p.World.Asset(asset.Value).Entry(key.Value)) {
			add(p.World.Asset(asset.Value).Entry(key.Value), l.NPC.Name, p.AboutLine(l, key).Runs)
		}
	}
	p.Used.EachPlayedAnimation(func(script *npcs.Script, stop *schedule.WrittenStop, played *usage.Animation) {
		if isContestedKey(played.Entry) {
			add(played.Entry, script.NPC.Name, script.StopRuns(stop))
		}
	})
	return stops
}

func isContestedKey(entry *merge.Entry) bool {
	return entry != nil && (len(entry.Writes) > 1 || entry.Present != state.Always)
}

// A stake is a pack's write, in the states in which that pack does not itself replace it.
type stake struct {
	write *merge.Write
	guard state.Guard
	// values are what the write gives, and what the pack's own later changes make of that.
	values []merge.Variant
}

// takesEffect holds where a write is made. A Load's is made only where its file is the one that the game uses.
func takesEffect(write *merge.Write) state.Guard {
	if write.Action == result.Load {
		return statesOf(write.Gives)
	}
	return write.Guard
}

func statesOf(variants []merge.Variant) state.Guard {
	states := state.Never
	for _, variant := range variants {
		states = states.Or(variant.Guard)
	}
	return states
}

// overwrittenKeys lists every write that another pack's later write undoes.
func overwrittenKeys(p *check.Pass) []loss {
	var losses []loss
	work := p.World.Budget.Allowance(1)
	eachContested(p, func(asset *merge.Asset, _ string, usageOf func(*merge.Entry) (keyUse, bool)) {
		for _, entry := range asset.Entries {
			if u, matters := usageOf(entry); matters && len(entry.Writes) > 1 {
				losses = append(losses, weigh(overwrites(p, asset, entry, work), entry, u)...)
			}
		}
	})
	return losses
}

func overwrites(p *check.Pass, asset *merge.Asset, entry *merge.Entry, work *budget.Allowance) []loss {
	var losses []loss
	var stakes []*stake
	values := comparerOf(p, asset, entry)
	for _, write := range entry.Writes {
		if write.By == nil {
			continue
		}
		wins := write.Action != result.Load && write.Survives.Possible() && !write.Survives.TooComplex()
		if work.Spend(len(stakes), 10*budget.Step); work.Spent() && len(stakes) > 0 {
			p.LeaveUndone(check.AboutWrite(asset, entry, write), "too many patches write the same keys to compare this one with those before it")
			continue
		}
		for _, s := range stakes {
			switch {
			case s.write.Pack() == write.Pack() && write.Partial:
				s.values = append(s.values[:len(s.values):len(s.values)], write.Gives...)
			case s.write.Pack() == write.Pack():
				s.guard = s.guard.Without(takesEffect(write))
			case p.IsBlamed(write.Key, s.write.Pack()):
			case wins && check.AreRivals(s.write.Pack(), write.Pack()) && s.guard.Overlaps(write.Survives):
				l := loss{asset: asset, winner: sideOf(entry, write), loser: sideOf(entry, s.write), verb: verbOf(write)}
				work.Spend(1, budget.Finding)
				lost, unknown := values.undoes(write, s)
				if l.where = lost; lost.Possible() {
					losses = append(losses, l)
				} else if unknown.Possible() {
					p.Unverified(claim(l.winner, l.loser), diag.ComputedValue, entry.Key,
						l.winner.Pack.Name+" and "+l.loser.Pack.Name+" both write "+check.Quote(entry.Key)+" with tokens whose values are not known",
						"give the token's values with --set, or in the [supplied] table of schedlint.toml")
				}
			}
		}
		stakes = append(stakes, &stake{write, takesEffect(write), write.Gives})
	}
	return losses
}

func verbOf(write *merge.Write) string {
	switch {
	case write.Action == result.Delete:
		return "removes"
	case write.Partial:
		return "changes part of"
	}
	return "overwrites"
}

// weigh says of one key's losses whether each pack always loses, and narrows each to the days that show it.
func weigh(losses []loss, entry *merge.Entry, u keyUse) []loss {
	if len(losses) == 0 {
		return nil
	}
	written := map[*merge.Pack]state.Guard{}
	for _, write := range entry.Writes {
		written[write.Pack()] = written[write.Pack()].Or(takesEffect(write))
	}
	lost := map[[2]*merge.Pack]state.Guard{}
	for _, l := range losses {
		pair := [2]*merge.Pack{l.winner.Pack, l.loser.Pack}
		lost[pair] = lost[pair].Or(l.where)
	}
	due := cmp.Or(u.due, state.Always)
	for i := range losses {
		l := &losses[i]
		l.npc, l.harmless = u.npc, !l.where.Overlaps(due)
		wanted := written[l.loser.Pack].And(l.winner.Pack.Present).And(due)
		l.always = !l.harmless && wanted.Implies(lost[[2]*merge.Pack{l.winner.Pack, l.loser.Pack}])
		l.where = narrow(l.where, u.used, due)
	}
	return losses
}

// narrow keeps the states that lie in the first of some guards that they meet at all.
func narrow(states state.Guard, preferred ...state.Guard) state.Guard {
	for _, guard := range preferred {
		if both := states.And(guard); both.Possible() && !both.TooComplex() {
			return both
		}
	}
	return states
}

// comparerOf compares the values of one key.
func comparerOf(p *check.Pass, asset *merge.Asset, entry *merge.Entry) comparer {
	_, script := merge.InFolder(asset.Name, merge.SchedulesFolder)
	return comparer{entry, script && p.Cast.Version != schedule.V15 && !npcs.IsReplacement(entry.Key)}
}
