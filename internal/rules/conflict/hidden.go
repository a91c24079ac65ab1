package conflict

import (
	"fmt"
	"slices"
	"strings"

	"schedlint/internal/check"
	"schedlint/internal/model/merge"
	"schedlint/internal/model/npcs"
	"schedlint/internal/model/state"
	"schedlint/internal/result"
	"schedlint/internal/result/diag"
)

var HiddenKey = &check.Rule{
	ID:       "conflict-hidden-key",
	Severity: diag.Warning,
	Summary:  "One mod's schedule key is passed over, because another mod adds a key that the game prefers.",
	Doc: "The game takes the first key that fits the day, so one mod's `fall_Wed` hides another's `Wed` all fall, whatever their load order. " +
		"It is a warning if the hidden script is never used, and a note if it keeps some of its days or the other mod knows of it. " +
		"To get the days back, write the preferred key too, and declare an optional dependency so that yours comes last.",
	Bad:  `"Entries": { "Wed": "900 Beach 36 14 2" }`,
	Good: `"Entries": { "Wed": "900 Beach 36 14 2", "fall_Wed": "GOTO Wed" }`,
	Run: func(p *check.Pass) {
		for _, d := range disputes(p, hiddenKeys(p), func(*check.Pass, check.Side, check.Side) reason { return byKeyOrder }) {
			reportHidden(p, d)
		}
	},
}

// hiddenKeys lists the scripts that lose days to keys which other packs add.
func hiddenKeys(p *check.Pass) []loss {
	var losses []loss
	for _, npc := range p.Used.NPCs {
		if !isContested(npc.Asset) {
			continue
		}
		order := npc.Preferences()
		var packs []*merge.Pack
		scripts := map[*merge.Pack][]*npcs.Script{}
		for _, script := range npc.Scripts {
			if pack := authorOf(script).Pack(); pack != nil {
				if scripts[pack] == nil {
					packs = append(packs, pack)
				}
				scripts[pack] = append(scripts[pack], script)
			}
		}
		for _, pack := range packs {
			losses = append(losses, hiddenScripts(npc, viewOf(pack, npc, order), scripts[pack])...)
		}
	}
	return losses
}

// authorOf is the write that set a script, or the last that changed a script of the game's.
func authorOf(script *npcs.Script) *merge.Write {
	if first := script.Variant.Writes[0]; first.By != nil {
		return first
	}
	return script.Variant.Last()
}

// An ownView is an NPC's keys as one pack alone would leave them.
type ownView struct {
	pack *merge.Pack
	// chosen holds where the game would choose a key, and known where the pack or the game has a say in it.
	chosen, known map[*merge.Entry]state.Guard
}

func viewOf(pack *merge.Pack, npc *npcs.NPC, order []npcs.Preference) ownView {
	view := ownView{pack, map[*merge.Entry]state.Guard{}, map[*merge.Entry]state.Guard{}}
	loaded := state.Never
	for _, load := range npc.Asset.Loads {
		if load.Pack == pack {
			loaded = loaded.Or(load.Wins)
		}
	}
	undecided := npc.Active.Without(npc.Clash)
	for _, preference := range order {
		entry, present, known := preference.Entry, state.Never, state.Never
		for _, write := range entry.Writes {
			switch {
			case write.By == nil:
				present = loaded.Not()
			case write.Pack() != pack:
			case write.Action == result.Delete:
				present, known = present.Without(write.Guard), known.Or(write.Guard)
			default:
				present = present.Or(takesEffect(write))
			}
		}
		view.known[entry] = known.Or(present)
		if applies := preference.Due.And(present); applies != state.Never {
			view.chosen[entry], undecided = view.chosen[entry].Or(undecided.And(applies)), undecided.Without(applies)
		}
	}
	return view
}

// hiddenScripts finds what hides each write of one pack.
func hiddenScripts(npc *npcs.NPC, view ownView, scripts []*npcs.Script) []loss {
	var losses []loss
	for len(scripts) > 0 {
		entry, write := scripts[0].Entry, authorOf(scripts[0])
		stands, runs := state.Never, state.Never
		scripts = slices.DeleteFunc(scripts, func(script *npcs.Script) bool {
			if authorOf(script) != write {
				return false
			}
			if stands = stands.Or(script.Variant.Guard); !script.Unused {
				runs = runs.Or(script.Runs)
			}
			return true
		})
		// A preferred key that leads back here by GOTO hides nothing.
		hidden := view.chosen[entry].And(stands).Without(runs).Without(npc.Unexplored)
		if !hidden.Possible() {
			continue
		}
		for _, l := range hiders(npc, view, hidden) {
			l.loser, l.always = sideOf(entry, write), !runs.Overlaps(l.winner.Pack.Present)
			if l.harmless = !l.always; l.harmless {
				l.where = l.where.And(writtenFor(npc, entry.Key))
			}
			if l.where.Possible() {
				losses = append(losses, l)
			}
		}
	}
	return losses
}

// writtenFor leaves out the seasons in which a spring key only fills the days that have no key of their own.
func writtenFor(npc *npcs.NPC, key string) state.Guard {
	if season, _, _ := strings.Cut(key, "_"); strings.EqualFold(season, npcs.SpringKey) {
		return npc.Cast.World.Space.Season.Is(npcs.SpringKey)
	}
	return state.Always
}

// hiders lists the writes of other packs that the game chooses in some states, under keys that the view lacks.
func hiders(npc *npcs.NPC, view ownView, hidden state.Guard) []loss {
	var losses []loss
	for _, choice := range npc.Choices {
		taken := hidden.And(choice.Chosen).Without(view.known[choice.Entry])
		if taken == state.Never {
			continue
		}
		for _, write := range choice.Entry.Writes {
			if !check.AreRivals(write.Pack(), view.pack) {
				continue
			}
			sets := state.Never
			for _, variant := range choice.Entry.Variants {
				if variant.Writes[0] == write {
					sets = sets.Or(variant.Guard)
				}
			}
			if where := taken.And(sets); where.Possible() {
				losses = append(losses, loss{asset: npc.Asset, npc: npc.Name, winner: sideOf(choice.Entry, write), where: where})
			}
		}
	}
	return losses
}

func reportHidden(p *check.Pass, d *dispute) {
	winners, losers := d.sides()
	preferred, hidden := keysOf(winners), keysOf(losers)
	c := d.claim(false,
		func(l loss) string { return fmt.Sprintf("%s adds %s here", d.winner.Name, check.Quote(l.winner.Key)) },
		func(l loss) string {
			return fmt.Sprintf("%s's %s is hidden by %s; it is written here", d.loser.Name, check.Quote(l.loser.Key), check.Quote(l.winner.Key))
		})
	fate := oneOrMany(hidden, "is never used", "are never used")
	if d.harmless {
		fate = oneOrMany(hidden, "loses some of its days", "lose some of their days")
	}
	c = c.Say("%s from %s %s, because %s adds %s, which the game prefers",
		nameKeys(d.asset, d.npc, hidden), d.loser.Name, fate, d.winner.Name, listKeys(preferred)).
		WithEffect("on those days %s follows %s, whatever the mods' priorities and order", d.npc, d.winner.Name)
	if d.loser.Checked {
		first := d.losses[0]
		write := fmt.Sprintf("write %s: %s", check.Quote(first.winner.Key), check.Quote("GOTO "+first.loser.Key))
		if len(d.losses) > 1 {
			write += " and its like"
		}
		c.Suggestion = check.Ways(p.Overrule(d.asset, losers, winners, write+", for the days that you want,"),
			p.GiveWay(losers, d.winner, oneOrMany(hidden, "the key", "the keys")))
	} else {
		c.Suggestion = ownUp(p, d, p.GiveWay(winners, d.loser, oneOrMany(preferred, "the key", "the keys")), func() string { return "" })
	}
	p.Report(c)
}
