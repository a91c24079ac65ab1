package content

import (
	"fmt"
	"slices"

	"schedlint/internal/check"
	"schedlint/internal/model/merge"
	"schedlint/internal/model/npcs"
	"schedlint/internal/model/state"
	"schedlint/internal/result/diag"
)

var LoadDropsKeys = &check.Rule{
	ID:       "load-drops-keys",
	Severity: diag.Warning,
	Summary:  "A Load replaces one of the game's schedules, and leaves days with no key at all.",
	Doc: "A Load throws away every key of the base game, the marriage keys included. On a day that no key covers, the NPC stays at home. " +
		"EditData changes only the keys that it names. A line or animation that a Load drops is reported at the script that needs it, " +
		"or listed as unverified if the game's scripts are not at hand.",
	Bad:  `{ "Action": "Load", "Target": "Characters/schedules/Abigail", "FromFile": "mondays.json" }`,
	Good: `{ "Action": "EditData", "Target": "Characters/schedules/Abigail", "Entries": { "Mon": "900 Town 40 66 2" } }`,
	Run: func(p *check.Pass) {
		animations, unread := p.World.Asset(merge.AnimationsAsset), state.Never
		losesAnimations := animations.LosesBaseEntries()
		for _, npc := range p.Used.NPCs {
			for _, load := range npc.Asset.Loads {
				if npc.Asset.InBase && load.Pack.Checked && load.Wins != state.Never {
					checkEmptyDays(p, npc, load)
				}
			}
			if name := merge.LinesFolder + npc.Name; len(p.World.Aimed(name)) > 0 && p.World.Asset(name).LosesBaseEntries() {
				doubtDropped(p, p.World.Asset(name), "line", unreadScriptsRun(npc))
			}
			if losesAnimations && unread == state.Never && unreadScriptsRun(npc) != state.Never {
				// Any NPC may play any animation, so some unread script is always about.
				unread = state.Always
			}
		}
		doubtDropped(p, animations, "animation", unread)
	},
}

func checkEmptyDays(p *check.Pass, npc *npcs.NPC, load *merge.Application) {
	empty := npc.Active.And(load.Wins)
	for _, choice := range npc.Choices {
		empty = empty.Without(choice.Applies)
	}
	// Game 1.5 crashes on these days, which has a finding of its own.
	for _, lack := range npc.Lacking {
		empty = empty.Without(lack.Guard)
	}
	for _, blind := range npc.Asset.Blinds {
		empty = empty.Without(blind.Guard)
	}
	if empty.TooComplex() {
		return
	}
	var dropped []string
	fault := state.Never
	for _, candidate := range npc.KeyOrder() {
		entry := npc.Asset.Entry(candidate.Key)
		// Only a spouse has nothing to fall back on in green rain, and a spouse stays in on any rainy day.
		if entry == nil || entry.Key == "GreenRain" || entry.Writes[0].By != nil || slices.ContainsFunc(entry.Writes, func(write *merge.Write) bool { return write.By == load }) {
			continue
		}
		due := empty.Without(fault)
		for _, condition := range candidate.When {
			due = due.And(npc.Holds(condition))
		}
		if due.Possible() {
			fault, dropped = fault.Or(due), append(dropped, entry.Key)
		}
	}
	c := check.AboutPatch(load, load.FromFile.Text.Span())
	c.NPC, c.Asset, c.Fault = npc.Name, npc.Asset.Name, fault
	p.Report(c.Say("this Load drops the game's %s of %s, and no other key covers those days", check.SomeOf("key", slices.Compact(dropped)), npc.Name).
		WithEffect("%s has no schedule on those days, and stays at home", npc.Name).
		WithHelp("add those keys to the file, or use EditData in place of Load"))
}

// unreadScriptsRun holds where the NPC follows a script of the game's whose text the catalogue lacks.
func unreadScriptsRun(npc *npcs.NPC) state.Guard {
	runs := state.Never
	for _, script := range npc.Scripts {
		if script.Variant.Hidden != nil && !script.Unused {
			runs = runs.Or(script.Runs)
		}
	}
	return runs
}

// doubtDropped lists the patches that take base entries out of an asset while scripts that we cannot read may need them.
func doubtDropped(p *check.Pass, asset *merge.Asset, kind string, runs state.Guard) {
	var order []merge.Removal
	dropped := map[*merge.Application][]string{}
	for _, entry := range asset.Entries {
		if entry.Writes[0].By != nil || entry.Present == state.Always {
			continue
		}
		for _, gone := range asset.Removals(entry.Key) {
			if runs.Overlaps(gone.Guard.Without(entry.Present)) {
				if dropped[gone.By] == nil {
					order = append(order, gone)
				}
				dropped[gone.By] = append(dropped[gone.By], entry.Key)
			}
		}
	}
	for _, gone := range order {
		reason := fmt.Sprintf("this patch %s the %s, which the game's own scripts may need", gone.Verb, check.SomeOf(kind, dropped[gone.By]))
		p.Unverified(check.AboutPatch(gone.By, gone.At), diag.BaseText, asset.Name, reason, check.GameRemedy)
	}
}
