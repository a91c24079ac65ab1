package conflict

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"schedlint/internal/check"
	"schedlint/internal/format/source"
	"schedlint/internal/model/merge"
	"schedlint/internal/model/state"
	"schedlint/internal/result/diag"
)

func sideOf(entry *merge.Entry, write *merge.Write) check.Side {
	return check.Side{Patch: write.By.Patch, At: write.Key, Key: entry.Key}
}

// A loss is something that one pack writes and that the game does not get because of another.
type loss struct {
	asset         *merge.Asset
	npc           string
	winner, loser check.Side
	// verb is what the winner does.
	verb string
	// where holds in the states that show the loss.
	where state.Guard
	// always says that there is no state, with both mods installed, in which the loser gets its way.
	always bool
	// harmless says that a note is enough, whether or not the winner means it.
	harmless bool
}

// isContested reports whether more than one pack writes to an asset, and one of them is checked.
func isContested(asset *merge.Asset) bool {
	// Edits of an asset that an unseen mod may load can meet, but not those of one whose every Load fails.
	if asset.Exists == state.Never && slices.ContainsFunc(asset.Loads, func(load *merge.Application) bool { return load.Guard != state.Never }) {
		return false
	}
	var first *merge.Pack
	for _, patch := range slices.Concat(asset.Loads, asset.Edits) {
		if first = cmp.Or(first, patch.Pack); check.AreRivals(first, patch.Pack) {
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
func disputes(p *check.Pass, losses []loss, why func(p *check.Pass, winner, loser check.Side) reason) []*dispute {
	var all []*dispute
	byTerms := map[terms]*dispute{}
	for _, l := range losses {
		if l.where.TooComplex() {
			p.Unverified(claim(l.loser, l.winner), diag.PastLimit, l.loser.Key, "its conditions combine in too many ways to compare with another mod's", check.PinRemedy)
			continue
		}
		t := terms{l.asset, l.npc, l.verb, l.winner.Pack, l.loser.Pack, why(p, l.winner, l.loser), p.Mods.KnowsOf(l.winner.Patch, l.loser.Pack), l.harmless}
		if byTerms[t] == nil {
			byTerms[t] = &dispute{terms: t}
			all = append(all, byTerms[t])
		}
		byTerms[t].losses = append(byTerms[t].losses, l)
	}
	return all
}

// claim starts a claim at this side's place, or at the other's if only that one is checked.
func claim(s check.Side, other check.Side) check.Claim {
	if !s.Pack.Checked {
		s = other
	}
	return check.Claim{Finding: diag.Finding{Span: s.At, Key: s.Key}, Mod: s.Pack.Mod, Patch: s.Patch, Fault: state.Always}
}

// claim starts the dispute's finding, at the winner's place or the loser's, and relates every other place.
func (d *dispute) claim(atWinner bool, wins, loses func(loss) string) check.Claim {
	first := d.losses[0]
	c := claim(first.loser, first.winner)
	if atWinner {
		c = claim(first.winner, first.loser)
	}
	c.NPC, c.Asset, c.Runs = d.npc, d.asset.Name, first.where
	c.Cause = fmt.Sprint(d.asset.Name, d.npc, d.verb, d.winner.ID, d.loser.ID, d.reason, d.deliberate, d.harmless)
	if d.deliberate || d.harmless {
		c = c.LowerTo(diag.Note)
	}
	seen := map[source.Span]bool{c.Span: true}
	relate := func(s check.Side, what string) {
		if !seen[s.At] {
			seen[s.At] = true
			c.Related = append(c.Related, diag.Related{Pack: s.Pack.ID, Span: s.At, Message: what + check.Prefixed(", when ", s.ConditionWords())})
		}
	}
	for _, l := range d.losses {
		c.Lost = append(c.Lost, check.LostKey{Key: l.loser.Key, Where: l.where})
		relate(l.loser, loses(l))
		relate(l.winner, wins(l))
	}
	return c
}

// sides gives the winner's and the loser's part in each loss.
func (d *dispute) sides() (winners, losers []check.Side) {
	for _, l := range d.losses {
		winners, losers = append(winners, l.winner), append(losers, l.loser)
	}
	return winners, losers
}

// keysOf lists the sides' keys, each once.
func keysOf(sides []check.Side) []string {
	var keys []string
	seen := map[string]bool{}
	for _, s := range sides {
		if !seen[s.Key] {
			seen[s.Key], keys = true, append(keys, s.Key)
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
		words = append(words, check.Quote(key))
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
	var always, sometimes []check.Side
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
func aboutOverride(p *check.Pass, d *dispute, what string) check.Claim {
	c := d.claim(true,
		func(l loss) string {
			return fmt.Sprintf("%s %s %s here", d.winner.Name, d.verb, check.Quote(l.winner.Key))
		},
		func(l loss) string {
			return fmt.Sprintf("%s's %s is %s lost; it is written here", d.loser.Name, check.Quote(l.loser.Key), l.howOften())
		})
	c = c.Say("%s %s %s, and wins %s", d.winner.Name, d.verb, what, d.reason.words(d.loser)).
		WithEffect("%s%s", d.fate(), d.reason.caveat())
	if d.harmless {
		c = c.WithEffect("none yet, as the game uses the key on no day on which both patches apply")
	}
	winners, losers := d.sides()
	it := oneOrMany(keysOf(losers), "the key", "the keys")
	if d.winner.Checked {
		c.Suggestion = helpWinner(p, d, winners, losers, it)
	} else {
		c.Suggestion = check.Ways(p.Overrule(d.asset, losers, winners, "write "+it), p.GiveWay(losers, d.winner, it))
	}
	return c
}
