package content

import (
	"fmt"
	"slices"

	"schedlint/internal/check"
	"schedlint/internal/model/merge"
	"schedlint/internal/model/npcs"
	"schedlint/internal/model/state"
	"schedlint/internal/result/diag"
	"schedlint/schedule"
)

var LoadDropsKeys = &check.Rule{
	ID:       "load-drops-keys",
	Severity: diag.Warning,
	Summary:  "A Load replaces one of the game's schedules, and leaves days with no key, or loses the keys that game 1.6 added.",
	Doc: "A Load throws away every key of the base game, the marriage keys included. On a day that no key covers, the NPC stays at home. " +
		"A file that was made for game 1.5 also lacks `GreenRain` and the keys of passive festivals, such as `DesertFestival_1`. " +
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
					checkDroppedKeys(p, npc, load)
				}
			}
			if name := merge.LinesFolder + npc.Name; len(p.World.PatchesFor(name)) > 0 && p.World.Asset(name).LosesBaseEntries() {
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

// checkDroppedKeys gives one finding for all that a Load should have kept.
func checkDroppedKeys(p *check.Pass, npc *npcs.NPC, load *merge.Application) {
	c := check.AboutPatch(load, load.FromFile.Text.Span()).WithHelp("add those keys to the file, or use EditData in place of Load")
	c.NPC, c.Asset = npc.Name, npc.Asset.Name
	uncovered, empty := emptyDays(npc, load)
	newer, missed := missedOccasions(npc, load)
	uncovered = slices.DeleteFunc(uncovered, func(key string) bool { return slices.Contains(newer, key) })
	c.Fault = missed
	c = c.Say("this Load drops the %s, which game 1.6 added to %s's schedule", check.SomeOf("key", newer), npc.Name).
		WithEffect("on those days %s follows an ordinary schedule, or none, and is not where the game expects", npc.Name)
	if len(uncovered) > 0 {
		c.Fault = empty
		c = c.Say("this Load drops the game's %s of %s, and no other key covers those days", check.SomeOf("key", uncovered), npc.Name).
			WithEffect("%s has no schedule on those days, and stays at home", npc.Name)
		if len(newer) > 0 {
			c = c.Say("%s; it also drops the %s, which game 1.6 added", c.Message, check.SomeOf("key", newer))
		}
	}
	p.Report(c)
}

// isDropped reports whether the game has a key that a Load's file lacks.
func isDropped(entry *merge.Entry, load *merge.Application) bool {
	return entry != nil && entry.Writes[0].By == nil && !slices.ContainsFunc(entry.Writes, func(write *merge.Write) bool { return write.By == load })
}

// dueIn holds where a key's day has come, within some states.
func dueIn(states state.Guard, npc *npcs.NPC, candidate schedule.Candidate) state.Guard {
	for _, condition := range candidate.When {
		states = states.And(npc.Holds(condition))
	}
	return states
}

// missedOccasions lists the dropped keys for green rain and passive festivals, which a file from game 1.5 cannot have.
// It gives the states in which no key for the occasion takes their place.
func missedOccasions(npc *npcs.NPC, load *merge.Application) (dropped []string, missed state.Guard) {
	occasions := slices.DeleteFunc(slices.Clone(npc.KeyOrder()), func(candidate schedule.Candidate) bool {
		return !slices.ContainsFunc(candidate.When, func(c schedule.Condition) bool {
			return c.Kind == schedule.GreenRain || c.Kind == schedule.FestivalActive || c.Kind == schedule.FestivalDay
		})
	})
	ordinary := withoutUnknownNames(npc, npc.Active.And(load.Wins))
	for _, candidate := range occasions {
		ordinary = ordinary.Without(dueIn(npc.Has(candidate.Key), npc, candidate))
	}
	for _, candidate := range occasions {
		if entry := npc.Asset.Entry(candidate.Key); isDropped(entry, load) {
			if due := dueIn(ordinary, npc, candidate); due.Possible() && !due.TooComplex() {
				dropped, missed = append(dropped, entry.Key), missed.Or(due)
			}
		}
	}
	return dropped, missed
}

func withoutUnknownNames(npc *npcs.NPC, states state.Guard) state.Guard {
	for _, unknownName := range npc.Asset.UnknownNames {
		states = states.Without(unknownName.Guard)
	}
	return states
}

// emptyDays lists the dropped keys whose days no other key covers, and gives those days.
func emptyDays(npc *npcs.NPC, load *merge.Application) (dropped []string, days state.Guard) {
	empty := npc.Active.And(load.Wins)
	for _, choice := range npc.Choices {
		empty = empty.Without(choice.Applies)
	}
	// Game 1.5 crashes on these days, which has a finding of its own.
	for _, lack := range npc.Lacking {
		empty = empty.Without(lack.Guard)
	}
	if empty = withoutUnknownNames(npc, empty); empty.TooComplex() {
		return nil, state.Never
	}
	for _, candidate := range npc.KeyOrder() {
		// Only a spouse has nothing to fall back on in green rain, and a spouse stays in on any rainy day.
		if entry := npc.Asset.Entry(candidate.Key); isDropped(entry, load) && entry.Key != "GreenRain" {
			if due := dueIn(empty.Without(days), npc, candidate); due.Possible() {
				days, dropped = days.Or(due), append(dropped, entry.Key)
			}
		}
	}
	return slices.Compact(dropped), days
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
