package conflict

import (
	"reflect"
	"slices"

	"schedlint/internal/check"
	"schedlint/internal/format/record"
	"schedlint/internal/model/merge"
	"schedlint/internal/model/state"
	"schedlint/internal/result"
	"schedlint/internal/result/diag"
)

var SameNPC = &check.Rule{
	ID:       "conflict-same-npc",
	Severity: diag.Warning,
	Summary:  "One mod replaces or removes another mod's NPC, or moves the home that the other gave them.",
	Doc: "An NPC has one entry in `Data/Characters` and one home, from which each day's first walk starts. " +
		"Two mods that add an NPC under one name get a single NPC; start the name with `{{ModId}}_` to keep yours apart. " +
		"An entry in `Entries` replaces the whole NPC, home included, so change single members with `Fields`. " +
		"It is a note if the winner depends on the other mod, or its patch names that mod in `HasMod`.",
	Bad:  `{ "Action": "EditData", "Target": "Data/Characters", "Entries": { "Wren": { "BirthDay": 9 } } }`,
	Good: `{ "Action": "EditData", "Target": "Data/Characters", "Fields": { "Wren": { "BirthDay": 9 } } }`,
	Run: func(p *check.Pass) {
		characters := p.World.Asset(merge.CharactersAsset)
		var losses []loss
		for _, entry := range characters.Entries {
			if len(entry.Writes) > 1 {
				losses = append(losses, weigh(displacedCharacters(p, characters, entry), entry, keyUse{npc: entry.Key})...)
			}
		}
		for _, d := range disputes(p, losses, whyLater) {
			reportDisplaced(p, d)
		}
		for _, npc := range p.Used.NPCs {
			reportAbsentee(p, characters, npc.Name, npc.Asset)
		}
	},
}

const replacesNPC, restoresNPC = "replaces the NPC", "brings back the NPC"

func reportDisplaced(p *check.Pass, d *dispute) {
	does := " sets"
	if d.verb == restoresNPC {
		does = " removes"
	}
	c := aboutOverride(p, d, check.Quote(d.npc)+", which "+d.loser.Name+does)
	if d.verb == replacesNPC && !d.deliberate {
		c.Suggestion = check.Ways("if these are two different NPCs, rename yours to "+check.Quote(c.Mod.ID+"_"+d.npc), c.Suggestion)
	}
	p.Report(c)
}

// displacedCharacters lists the writes of an NPC's entry whose NPC or home another pack takes away.
func displacedCharacters(p *check.Pass, characters *merge.Asset, entry *merge.Entry) []loss {
	first := entry.Writes[len(entry.Writes)-1].Pack()
	if !slices.ContainsFunc(entry.Writes, func(write *merge.Write) bool { return check.AreRivals(first, write.Pack()) }) {
		return nil
	}
	var base []merge.Variant
	var moves []stake
	for _, write := range entry.Writes {
		if write.By == nil {
			base = write.Gives
		} else {
			moves = append(moves, stake{write, settlesHome(p, write), write.Gives})
		}
	}
	var losses []loss
	later := state.Never
	for i, winner := range slices.Backward(moves) {
		last := winner.guard.Without(later)
		if later = later.Or(winner.guard); !last.Possible() {
			continue
		}
		spoken := map[*merge.Pack]state.Guard{}
		for _, loser := range slices.Backward(moves[:i]) {
			pack := loser.write.Pack()
			both := last.And(loser.guard).Without(spoken[pack])
			if spoken[pack] = spoken[pack].Or(loser.guard); !check.AreRivals(pack, winner.write.Pack()) || !both.Possible() {
				continue
			}
			verb, differs := displaces(p, winner.write, loser.write, base)
			if where := both.And(differs); where.Possible() && !p.IsBlamed(winner.write.Key, pack) {
				losses = append(losses, loss{asset: characters, winner: sideOf(entry, winner.write), loser: sideOf(entry, loser.write), verb: verb, where: where})
			}
		}
	}
	return losses
}

// settlesHome holds where a write sets or removes the whole NPC, or changes where they live.
func settlesHome(p *check.Pass, write *merge.Write) state.Guard {
	if !write.Partial {
		return takesEffect(write)
	}
	settles := state.Never
	for _, value := range write.Gives {
		if len(value.Writes) == 1 {
			settles = settles.Or(value.Guard)
		}
		settles = settles.Or(homesDiffer(p, previous(value), []merge.Variant{value}))
	}
	return settles
}

// displaces says what a later write does to an earlier one's NPC, and where.
func displaces(p *check.Pass, later, earlier *merge.Write, base []merge.Variant) (verb string, where state.Guard) {
	switch {
	case later.Action == result.Delete:
		return "removes the NPC", statesOf(earlier.Gives)
	case earlier.Action == result.Delete:
		return restoresNPC, state.Always
	case base != nil:
		// A pack that repeats the game's own home has no stake in it.
		return "overwrites the home of", homesDiffer(p, earlier.Gives, later.Gives).And(homesDiffer(p, earlier.Gives, base))
	case later.Partial || earlier.Partial:
		return "overwrites the home of", homesDiffer(p, earlier.Gives, later.Gives)
	}
	for _, a := range earlier.Gives {
		for _, b := range later.Gives {
			if !reflect.DeepEqual(record.ReadCharacter(a.Text.Value), record.ReadCharacter(b.Text.Value)) {
				where = where.Or(a.Guard.And(b.Guard))
			}
		}
	}
	return replacesNPC, where
}

// homesDiffer holds where two values of an NPC's entry are known to give different homes.
func homesDiffer(p *check.Pass, these, those []merge.Variant) state.Guard {
	differ := state.Never
	for i := range these {
		for _, a := range p.Cast.HomesIn(&these[i]) {
			for j := range those {
				for _, b := range p.Cast.HomesIn(&those[j]) {
					if a.Place != b.Place {
						differ = differ.Or(a.Guard.And(b.Guard))
					}
				}
			}
		}
	}
	return differ
}

// reportAbsentee reports the packs that remove an NPC to whom another pack gives a schedule and nothing else.
func reportAbsentee(p *check.Pass, characters *merge.Asset, name string, schedules *merge.Asset) {
	entry := characters.Entry(name)
	if entry == nil || entry.Present == state.Always {
		return
	}
	var losses []loss
	for _, gone := range characters.Removals(name) {
		for _, patch := range slices.Concat(schedules.Loads, schedules.Edits) {
			writesNPC := slices.ContainsFunc(entry.Writes, func(write *merge.Write) bool { return write.Pack() == patch.Pack })
			where := gone.Guard.And(patch.Guard).Without(entry.Present)
			if check.AreRivals(gone.By.Pack, patch.Pack) && (!writesNPC || check.SideOfRemoval(gone, name).IsLoad()) && !p.IsBlamed(gone.At, patch.Pack) && where.Possible() {
				losses = append(losses, loss{
					asset: characters, npc: name, verb: gone.Verb, winner: check.SideOfRemoval(gone, name), loser: check.Side{Patch: patch.Patch, At: patch.Target.Text.Span(), Key: name},
					where: where, always: patch.Guard.And(gone.By.Pack.Present).Implies(where),
				})
			}
		}
	}
	for _, d := range disputes(p, losses, func(*check.Pass, check.Side, check.Side) reason { return byAction }) {
		c := d.claim(true,
			func(loss) string { return d.winner.Name + " " + d.verb + " the NPC here" },
			func(loss) string { return d.loser.Name + " writes the schedule here" })
		winners, losers := d.sides()
		if c.Suggestion = "to leave it to " + d.winner.Name + ", " + check.UnlessInstalled(d.loser, d.winner, "this patch"); d.winner.Checked {
			c.Suggestion = ownUp(p, d, p.Spare(winners[0], d.loser), func() string { return "" })
		} else if p.AlwaysMeets(losers, d.winner) {
			c.Suggestion = "remove this patch"
		}
		p.Report(c.Say("%s %s the NPC %s, to whom %s gives a schedule", d.winner.Name, d.verb, check.Quote(name), d.loser.Name).
			WithEffect("%s is not in the game, so %s", name, d.fate()))
	}
}
