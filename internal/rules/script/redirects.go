package script

import (
	"slices"
	"strings"

	"schedlint/internal/check"
	"schedlint/internal/model/npcs"
	"schedlint/internal/model/state"
	"schedlint/internal/model/usage"
	"schedlint/internal/result/diag"
	"schedlint/schedule"
)

// A deadEnd is a jump to a key that is absent in some states.
type deadEnd struct {
	script *npcs.Script
	at     schedule.Range
	wanted string
	// lost says that the day fails, rather than falling back to spring.
	lost bool
}

var MissingGotoTarget = &check.Rule{
	ID:       "missing-goto-target",
	Severity: diag.Error,
	Summary:  "A GOTO names a schedule key that the NPC does not have.",
	Doc: "After a GOTO at the start of a script, the game logs an error and uses `spring`. After `NOT` or `MAIL`, the day is lost. " +
		"`GOTO NO_SCHEDULE` works only after `NOT` or `MAIL`. The key must exist in every state in which the script runs.",
	Bad:  `"Tue": "1000 Beach 36 14 2",` + "\n" + `"Wed": "GOTO Teu"`,
	Good: `"Tue": "1000 Beach 36 14 2",` + "\n" + `"Wed": "GOTO Tue"`,
	Run: func(p *check.Pass) {
		var ends []deadEnd
		faults := map[deadEnd]state.Guard{}
		p.Used.EachRun(func(run *npcs.Run) {
			for _, end := range deadEndsOf(run) {
				if usage.AnswersFor(run, end.script) && (end.script.Parsed == nil || !end.script.Parsed.Command.Accidental) {
					if faults[end] == state.Never {
						ends = append(ends, end)
					}
					faults[end] = faults[end].Or(run.Guard)
				}
			}
		})
		for _, end := range ends {
			reportDeadEnd(p, end, faults[end])
		}
	},
}

func deadEndsOf(run *npcs.Run) []deadEnd {
	var ends []deadEnd
	for i, visit := range run.Day.Visits {
		if visit.Via == schedule.MissingGoto {
			ends = append(ends, deadEnd{run.Script(run.Day.Visits[i-1].Key), visit.At, visit.Wanted, false})
		}
	}
	switch failure := run.Day.Failure; {
	case failure == nil || failure.Kind != schedule.MissingKey && failure.Kind != schedule.Loop:
	case failure.Via == schedule.MissingGoto:
		ends = append(ends, deadEnd{run.Script(failure.Key), failure.At, failure.Cause, true})
	case failure.Kind == schedule.MissingKey && failure.Via == schedule.ConditionalGoto:
		ends = append(ends, deadEnd{run.Script(failure.Key), failure.At, failure.Wanted, true})
	}
	return ends
}

func reportDeadEnd(p *check.Pass, end deadEnd, fault state.Guard) {
	c := p.About(end.script, end.at)
	c.Fault = fault
	c = c.Say("%s jumps to %s, which does not exist", c.ScheduleName(), check.Quote(end.wanted)).WithHelp("add that key, or jump to one that %s has", c.NPC)
	switch {
	case end.lost:
		c = c.WithEffect("%s", p.LostDay(c.NPC))
	case p.Cast.Version == schedule.V15:
		c = c.WithEffect(`%s follows "spring" instead`, c.NPC)
	default:
		c = c.WithEffect(`the game logs an error and %s follows "spring" instead`, c.NPC)
	}
	switch {
	case end.script.HoldsRawToken(end.at):
	case end.wanted == "":
		p.Report(helpWithFalseSpace(c.Say("%s has a GOTO that names no key", c.ScheduleName()).WithHelp("write GOTO and then the key"), end.script.Text.Value))
	case strings.EqualFold(end.wanted, "NO_SCHEDULE"):
		p.Report(c.Say("%s starts with GOTO NO_SCHEDULE, which the game knows only after NOT or MAIL", c.ScheduleName()).
			WithHelp("write \"MAIL none/GOTO NO_SCHEDULE/GOTO NO_SCHEDULE\" to give %s no schedule", c.NPC))
	default:
		needKey(p, c, end.script, end.wanted, end.at)
	}
}

// needKey gives the verdict on a key that a script needs in its own asset.
func needKey(p *check.Pass, c check.Claim, script *npcs.Script, key string, at schedule.Range) {
	npc := script.NPC
	if p.Supplied.HasKey(key) {
		return
	}
	for _, entry := range npc.Spellings(key) {
		if p.Cast.Version != schedule.V15 && npc.Clash == state.Never {
			key = entry.Key
		}
	}
	_, usual := npc.AskedAs(key)
	p.ReportMissing(check.Need{
		Claim: c, Borrowed: usual && npc.Asset.Exists == state.Never, Kind: "key", Setting: "keys", Name: key, Written: script.Slice(at), In: npc.Asset,
		Defined: npc.Asset.Has(key) != state.Never, Ours: npc.Asset.LoadedBy(c.Patch), Unlikely: npc.Asset.InBase,
		Known: func() []string {
			return slices.DeleteFunc(npc.Asset.Keys(), func(own string) bool { return own == script.Entry.Key })
		},
	})
}

var GotoLoop = &check.Rule{
	ID:       "goto-loop",
	Severity: diag.Error,
	Summary:  "A script's redirects lead back to a key that they came from.",
	Doc: "Game 1.6 logs a warning and the NPC stays at home; game 1.5 dies. Besides two GOTOs that name each other, loops come from " +
		"`GOTO season` in the season's own key, `NOT friendship` in `spring`, and a closed location in `default` or `spring`, " +
		"which are the keys that those fall back to.",
	Bad:  `"Mon": "GOTO Fri",` + "\n" + `"Fri": "GOTO Mon"`,
	Good: `"Mon": "GOTO Fri",` + "\n" + `"Fri": "900 Town 40 66 2"`,
	Run: func(p *check.Pass) {
		p.Used.EachFailure(schedule.Loop, func(run *npcs.Run, script *npcs.Script, failure *schedule.Failure) {
			if failure.Via != schedule.MissingGoto {
				reportLoop(p, run, script, failure)
			}
		})
	},
}

func reportLoop(p *check.Pass, run *npcs.Run, script *npcs.Script, failure *schedule.Failure) {
	visits := run.Day.Visits
	first := max(0, slices.IndexFunc(visits, func(visit schedule.Visit) bool { return strings.EqualFold(visit.Key, failure.Wanted) }))
	if slices.ContainsFunc(visits[first+1:], func(visit schedule.Visit) bool { return visit.Via == schedule.MissingGoto }) {
		return
	}
	var keys []string
	for _, visit := range visits[first:] {
		keys = append(keys, check.Quote(visit.Key))
	}
	c := p.AboutRun(run, script, failure.At)
	c = c.Say("%s leads round in a circle: %s to %s", c.ScheduleName(), strings.Join(keys, " to "), keys[0]).
		WithEffect("the game logs a warning about an infinite loop, and %s stays at home all day", c.NPC).WithHelp("make one of these scripts end in stops")
	switch failure.Via {
	case schedule.Closed:
		if c.Patch != nil && !script.NPC.Asset.LoadedBy(c.Patch) && p.Mods.MayBeSupplied(c.Patch, c.Runs) {
			// That mod may give the NPC a replacement or a default key.
			c = c.LowerTo(diag.Warning)
			if script.NPC.Asset.Exists == state.Never {
				p.Unverified(c, diag.AbsentMod, failure.Cause+"_Replacement",
					c.ScheduleName()+" needs a way round "+failure.Cause+" while it is closed, which the mod that adds "+c.NPC+" may have",
					"pass the mod that adds "+c.NPC+" with --with")
				return
			}
		}
		// A fallback key may run only when the location is closed, so the day's own key says how likely that is.
		for _, other := range run.NPC.Runs {
			if !other.Hypothetical && usage.SameEnd(run, other) {
				c.Runs = c.Runs.Or(other.Script(other.Day.Key).Runs)
			}
		}
		c = c.Say("%s visits %s while it is closed, and the game falls back to %s, which leads here again", c.ScheduleName(), failure.Cause, keys[0]).
			WithHelp("add a \"default\" key whose stops avoid %s", failure.Cause)
	case schedule.Friendship:
		c = c.WithHelp(`a NOT friendship that is met falls back to "spring", so move the test to a key that "spring" does not lead to`)
	}
	if p.Cast.Version == schedule.V15 {
		c = c.WithEffect("the game dies overnight")
	}
	for i, visit := range visits[first+1:] {
		from := run.Script(visits[first+i].Key)
		at := from.Span(visit.At)
		if author := from.Author(at); author.Pack() != nil && author.Pack().Mod == c.Mod {
			c = c.Also(author.Pack(), at, "%s leads on from here", check.Quote(from.Entry.Key))
		} else if !c.Combined && !at.IsZero() {
			c = c.Between(author, at, "jumps on")
		}
	}
	slices.Sort(keys)
	c.Cause = c.Asset + strings.Join(keys, "")
	p.Report(c)
}

var MissingSpring = &check.Rule{
	ID:       "missing-spring",
	Severity: diag.Error,
	Summary:  "A script falls back to the spring key, which the NPC does not have.",
	Doc: "A `NOT friendship` that is met, a `GOTO season` with no key for the season, and a closed location with no `default` key " +
		"all send the game to `spring`. Without that key the day is lost.",
	Bad:  `"Mon": "NOT friendship Sam 6/900 Town 40 66 2"`,
	Good: `"Mon": "NOT friendship Sam 6/900 Town 40 66 2",` + "\n" + `"spring": "1000 Beach 36 14 2"`,
	Run: func(p *check.Pass) {
		p.Used.EachFailure(schedule.MissingKey, func(run *npcs.Run, script *npcs.Script, failure *schedule.Failure) {
			reason := map[schedule.Via]string{
				schedule.Friendship:    "once its NOT friendship is met",
				schedule.MissingSeason: "when the season has no key",
				schedule.Closed:        "while " + failure.Cause + " is closed",
			}[failure.Via]
			if reason != "" {
				c := p.AboutRun(run, script, failure.At)
				needKey(p, c.Say(`%s falls back to "spring" %s, but %s has no such key`, c.ScheduleName(), reason, c.NPC).
					WithEffect("%s", p.LostDay(c.NPC)).WithHelp(`add a "spring" key`), script, npcs.SpringKey, schedule.Range{})
			}
		})
	},
}

var MissingRequiredKey = &check.Rule{
	ID:       "missing-required-key",
	Severity: diag.Error,
	Summary:  "A pack takes away a key that game 1.5 cannot do without.",
	Doc: "Game 1.5 crashes if Pam has no `bus` key once the bus is repaired, or if Penny, Maru or Harvey has no `marriageJob` key " +
		"on a working day. Game 1.6 goes on to the next key.",
	Bad:  `{ "Action": "EditData", "Target": "Characters/schedules/Pam", "Entries": { "bus": null } }`,
	Good: `{ "Action": "EditData", "Target": "Characters/schedules/Pam", "Entries": { "bus": "GOTO spring" } }`,
	Run: func(p *check.Pass) {
		for _, npc := range p.Used.NPCs {
			for _, lack := range npc.Lacking {
				for _, gone := range npc.Asset.Removals(lack.Key) {
					c := check.AboutPatch(gone.By, gone.At)
					c.NPC, c.Key, c.Runs, c.Fault = npc.Name, lack.Key, npc.Active.And(lack.Guard), gone.Guard
					p.Report(c.Say("this patch %s %s, which game 1.5 cannot do without", gone.Verb, c.ScheduleName()).
						WithEffect("%s", p.LostDay(npc.Name)).WithHelp("keep the key %s", check.Quote(lack.Key)))
				}
			}
		}
	},
}
