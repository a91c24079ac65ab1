package check

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"schedlint/contentpatcher"
	"schedlint/internal/model/merge"
	"schedlint/internal/model/state"
	"schedlint/internal/result/diag"
	"schedlint/source"
)

// conflictState is what the conflict rules work out once.
type conflictState struct {
	// blamed holds the removals that already have a finding for what they break.
	blamed map[harm]bool
	// loadsAfter caches, for a mod, all the mods that its dependencies put before it.
	loadsAfter map[*contentpatcher.Mod]map[*contentpatcher.Mod]bool
}

// A harm is what one place in a pack does to another pack.
type harm struct {
	at source.Span
	to *merge.Pack
}

// A side is one mod's part in a conflict.
type side struct {
	*merge.Patch
	at  source.Span
	key string
}

func sideOf(entry *merge.Entry, write *merge.Write) side {
	return side{write.By.Patch, write.Key, entry.Key}
}

func (s side) isLoad() bool { return s.Action == contentpatcher.Load }

// A loss is something that one pack writes and that the game does not get because of another.
type loss struct {
	asset         *merge.Asset
	npc           string
	winner, loser side
	// verb is what the winner does.
	verb string
	// where holds in the states that show the loss.
	where state.Guard
	// always says that there is no state, with both mods installed, in which the loser gets its way.
	always bool
	// harmless says that a note is enough, whether or not the winner means it.
	harmless bool
}

// areRivals reports whether two packs can have a conflict that the user wants to hear of.
func areRivals(a, b *merge.Pack) bool {
	return a != nil && b != nil && a != b && (a.Checked || b.Checked)
}

// isContested reports whether more than one pack writes to an asset, and one of them is checked.
func isContested(asset *merge.Asset) bool {
	// Edits of an asset that an unseen mod may load can meet, but not those of one whose every Load fails.
	if asset.Exists == state.Never && slices.ContainsFunc(asset.Loads, func(load *merge.Application) bool { return load.Guard != state.Never }) {
		return false
	}
	var first *merge.Pack
	for _, patch := range slices.Concat(asset.Loads, asset.Edits) {
		if first = cmp.Or(first, patch.Pack); areRivals(first, patch.Pack) {
			return true
		}
	}
	return false
}

// A dispute is the losses that make one finding: one pack's to another, in one asset, for one reason.
type dispute struct {
	terms
	losses []loss
}

type terms struct {
	asset                *merge.Asset
	npc, verb            string
	winner, loser        *merge.Pack
	reason               reason
	deliberate, harmless bool
}

// disputes groups losses, in the order in which they come. Why says what lets a winner win.
func (p *Pass) disputes(losses []loss, why func(winner, loser side) reason) []*dispute {
	var all []*dispute
	byTerms := map[terms]*dispute{}
	for _, l := range losses {
		if l.where.TooComplex() {
			p.Unverified(l.loser.claim(l.winner), diag.PastLimit, l.loser.key, "its conditions combine in too many ways to compare with another mod's", pinRemedy)
			continue
		}
		t := terms{l.asset, l.npc, l.verb, l.winner.Pack, l.loser.Pack, why(l.winner, l.loser), p.knowsOf(l.winner.Patch, l.loser.Pack), l.harmless}
		if byTerms[t] == nil {
			byTerms[t] = &dispute{terms: t}
			all = append(all, byTerms[t])
		}
		byTerms[t].losses = append(byTerms[t].losses, l)
	}
	return all
}

// claim starts a claim at this side's place, or at the other's if only that one is checked.
func (s side) claim(other side) Claim {
	if !s.Pack.Checked {
		s = other
	}
	return Claim{Finding: diag.Finding{Span: s.at, Key: s.key}, Mod: s.Pack.Mod, Patch: s.Patch, Fault: state.Always}
}

// claim starts the dispute's finding, at the winner's place or the loser's, and relates every other place.
func (d *dispute) claim(atWinner bool, wins, loses func(loss) string) Claim {
	first := d.losses[0]
	c := first.loser.claim(first.winner)
	if atWinner {
		c = first.winner.claim(first.loser)
	}
	c.NPC, c.Asset, c.Runs, c.losses = d.npc, d.asset.Name, first.where, d.losses
	c.Cause = fmt.Sprint(d.asset.Name, d.npc, d.verb, d.winner.ID, d.loser.ID, d.reason, d.deliberate, d.harmless)
	if d.deliberate || d.harmless {
		c = c.atMost(diag.Note)
	}
	seen := map[source.Span]bool{c.Span: true}
	relate := func(s side, what string) {
		if !seen[s.at] {
			seen[s.at] = true
			c.Related = append(c.Related, diag.Related{Pack: s.Pack.ID, Span: s.at, Message: what + prefixed(", when ", conditionWords(s.Patch))})
		}
	}
	for _, l := range d.losses {
		relate(l.loser, loses(l))
		relate(l.winner, wins(l))
	}
	return c
}

// sides gives the winner's and the loser's part in each loss.
func (d *dispute) sides() (winners, losers []side) {
	for _, l := range d.losses {
		winners, losers = append(winners, l.winner), append(losers, l.loser)
	}
	return winners, losers
}

// keysOf lists the sides' keys, each once.
func keysOf(sides []side) []string {
	var keys []string
	seen := map[string]bool{}
	for _, s := range sides {
		if !seen[s.key] {
			seen[s.key], keys = true, append(keys, s.key)
		}
	}
	return keys
}

// listKeys quotes the first few keys, and counts the rest.
func listKeys(keys []string) string {
	const most = 6
	var words []string
	for i, key := range keys {
		if i == most-1 && len(keys) > most {
			words = append(words, fmt.Sprintf("%d more", len(keys)-i))
			break
		}
		words = append(words, quote(key))
	}
	return state.List(words, "and")
}

func oneOrMany(keys []string, one, many string) string {
	if len(keys) == 1 {
		return one
	}
	return many
}

// nameKeys names some keys of an asset as a message does: Abigail's "Tue" and "Wed" schedules.
func nameKeys(asset *merge.Asset, npc string, keys []string) string {
	plural := oneOrMany(keys, "", "s")
	if _, scripts := merge.InFolder(asset.Name, merge.SchedulesFolder); scripts {
		return fmt.Sprintf("%s's %s schedule%s", npc, listKeys(keys), plural)
	}
	whose, noun := "the", "line"
	if npc != "" {
		whose = npc + "'s"
	}
	if strings.EqualFold(asset.Name, merge.AnimationsAsset) {
		noun = "animation"
	}
	return fmt.Sprintf("%s %s%s %s", whose, noun, plural, listKeys(keys))
}

func (l loss) howOften() string {
	if l.always {
		return "always"
	}
	return "sometimes"
}

// fate says which of the loser's keys are always lost, and which only sometimes.
func (d *dispute) fate() string {
	var always, sometimes []side
	for _, l := range d.losses {
		if l.always {
			always = append(always, l.loser)
		} else {
			sometimes = append(sometimes, l.loser)
		}
	}
	if len(always) == 0 || len(sometimes) == 0 {
		return fmt.Sprintf("what %s writes there is %s lost", d.loser.Name, d.losses[0].howOften())
	}
	return fmt.Sprintf("what %s writes is always lost for %s, and sometimes for %s", d.loser.Name, listKeys(keysOf(always)), listKeys(keysOf(sometimes)))
}

// aboutOverride words a dispute in which the winner's patches come after the loser's. What names the thing lost, and whose it is.
func (p *Pass) aboutOverride(d *dispute, what string) Claim {
	c := d.claim(true,
		func(l loss) string { return fmt.Sprintf("%s %s %s here", d.winner.Name, d.verb, quote(l.winner.key)) },
		func(l loss) string {
			return fmt.Sprintf("%s's %s is %s lost; it is written here", d.loser.Name, quote(l.loser.key), l.howOften())
		})
	c = c.say("%s %s %s, and wins %s", d.winner.Name, d.verb, what, d.reason.words(d.loser)).
		effect("%s%s", d.fate(), d.reason.caveat())
	if d.harmless {
		c = c.effect("none yet, as the game uses the key on no day on which both patches apply")
	}
	winners, losers := d.sides()
	it := oneOrMany(keysOf(losers), "the key", "the keys")
	if d.winner.Checked {
		c.Suggestion = p.helpWinner(d, winners, losers, it)
	} else {
		c.Suggestion = ways(p.overrule(losers, winners, "write "+it), p.giveWay(losers, d.winner, it))
	}
	return c
}
