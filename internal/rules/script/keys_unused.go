package script

import (
	"slices"
	"strings"

	"schedlint/internal/base/budget"
	"schedlint/internal/base/typo"
	"schedlint/internal/check"
	"schedlint/internal/format/source"
	"schedlint/internal/model/merge"
	"schedlint/internal/model/npcs"
	"schedlint/internal/model/state"
	"schedlint/internal/result"
	"schedlint/internal/result/diag"
)

var MisspeltKey = &check.Rule{
	ID:       "misspelt-key",
	Severity: diag.Warning,
	Summary:  "A schedule key looks like one that the game asks for, but is not.",
	Doc: "The game asks for fixed names, such as `Tue`, `summer_4`, `summer_Tue_6` and `marriage_Tue`, and never notices any other. " +
		"There is no key for a season while married, for rain at a heart level, or for a date of one season at a heart level: " +
		"use a `When` for those. Game 1.5 also minds capital letters. A key that a GOTO names may be spelled in any way.",
	Bad:  `"Tuesday": "900 Town 40 66 2"`,
	Good: `"Tue": "900 Town 40 66 2"`,
	Run: func(p *check.Pass) {
		var unfamiliar []check.Claim
		for _, key := range idleKeys(p) {
			if spelling, asked := key.npc.AskedAs(key.entry.Key); asked && key.npc.SameKey(spelling, key.entry.Key) {
				checkReachable(p, key)
			} else if !reportMisspelt(p, key) && key.entry.Writes[0].By != nil && !isForOtherMod(p, key) {
				unfamiliar = append(unfamiliar, key.about())
			}
		}
		reportUnfamiliar(p, unfamiliar)
	},
}

var UnfamiliarKey = &check.Rule{
	ID:       "unfamiliar-key",
	Severity: diag.Note,
	Summary:  "A pack has schedule keys that the game never asks for and no GOTO names.",
	Doc: "They do no harm, and a C# mod or another mod's passive festival may use them. " +
		"List such keys under `keys` in the `[supplied]` table of `schedlint.toml`, and remove those that are left over.",
	Bad:  `"market": "900 Town 40 66 2"`,
	Good: `"market": "900 Town 40 66 2",` + "\n" + `"Sat": "GOTO market"`,
}

var UnreachableKey = &check.Rule{
	ID:       "unreachable-key",
	Severity: diag.Warning,
	Summary:  "A schedule key is spelled rightly, but no day ever uses it.",
	Doc: "The game takes the first key that fits the day: a date, then rain, a weekday, and last the season. " +
		"A key is never used if better ones, the base game's among them, cover all of its days, " +
		"or if its patch applies only on other days. A married NPC uses only the `marriage` keys.",
	Bad:  `"Entries": { "summer_Mon": "900 Town 40 66 2" }, "When": { "Season": "winter" }`,
	Good: `"Entries": { "winter_Mon": "900 Town 40 66 2" }`,
}

// A writtenKey is a key as one patch of a checked pack sets it.
type writtenKey struct {
	npc   *npcs.NPC
	entry *merge.Entry
	write *merge.Write
}

func (k writtenKey) about() check.Claim {
	c := check.AboutWrite(k.npc.Asset, k.entry, k.write)
	c.NPC, c.Runs = k.npc.Name, state.Always
	return c
}

// A keyPlace is one piece of text that gives keys. It may give many: through tokens, or for several NPCs.
type keyPlace struct {
	span source.Span
	key  string
}

func (k writtenKey) place() keyPlace {
	if strings.Contains(k.write.Key.Content(), "{{") {
		return keyPlace{span: k.write.Key}
	}
	// The keys of a compiled file all have one span.
	return keyPlace{k.write.Key, k.entry.Key}
}

// setsScript reports whether a checked pack gives the key its whole value.
func setsScript(write *merge.Write) bool {
	return write.By != nil && write.By.Pack.Checked && write.Action != result.Delete && !write.Partial
}

// idleKeys lists one key for each place none of whose keys the game chooses, falls back on, or jumps to.
func idleKeys(p *check.Pass) []writtenKey {
	var idle []writtenKey
	settled := map[keyPlace]bool{}
	for _, npc := range p.Used.NPCs {
		used := map[*merge.Write]bool{}
		for _, script := range npc.Scripts {
			used[script.Variant.Writes[0]] = used[script.Variant.Writes[0]] || !script.Unused && !endsAtWedding(npc, script.Variant.Writes[0], script.Runs)
		}
		var jumps *jumpTargets
		for _, entry := range npc.Asset.Entries {
			for _, write := range entry.Writes {
				key := writtenKey{npc, entry, write}
				if !setsScript(write) || settled[key.place()] {
					continue
				}
				if !used[write] && jumps == nil {
					jumps = jumpTargetsOf(npc)
				}
				if used[write] || hasOtherUse(p, key, jumps) {
					settled[key.place()] = true
				} else {
					idle = append(idle, key)
				}
			}
		}
	}
	return slices.DeleteFunc(idle, func(key writtenKey) bool {
		done := settled[key.place()]
		settled[key.place()] = true
		return done
	})
}

// hasOtherUse reports whether a key whose script never runs is wanted all the same, or is another rule's matter.
func hasOtherUse(p *check.Pass, key writtenKey, jumps *jumpTargets) bool {
	name := key.entry.Key
	isFallback := slices.ContainsFunc(npcs.FallbackKeys, func(fallback string) bool { return key.npc.SameKey(fallback, name) })
	if isFallback || jumps.mayName(name) || p.Supplied.HasKey(name) || strings.Contains(name, "{{") || strings.TrimSpace(key.write.Value.Value) == "" {
		return true
	}
	// The key has its day, and only a later patch takes its place.
	choice := choiceOf(key.npc, key.entry)
	if choice == nil {
		return false
	}
	chosen := key.write.Guard.And(key.npc.Active).And(choice.Chosen)
	return chosen.Possible() && !endsAtWedding(key.npc, key.write, chosen)
}

func choiceOf(npc *npcs.NPC, entry *merge.Entry) *npcs.Choice {
	if i := slices.IndexFunc(npc.Choices, func(choice *npcs.Choice) bool { return choice.Entry == entry }); i >= 0 {
		return npc.Choices[i]
	}
	return nil
}

// jumpTargets are the keys that an NPC's GOTOs name, whether or not any day gets that far.
type jumpTargets struct {
	// names are in lower case, and prefixes are the starts of those that end in a token.
	names, prefixes []string
	// dangling are the names that are no key.
	dangling []string
	meter    *budget.Meter
}

func jumpTargetsOf(npc *npcs.NPC) *jumpTargets {
	j := &jumpTargets{meter: npc.Cast.World.Budget}
	for _, script := range npc.Scripts {
		if hidden := script.Variant.Hidden; hidden != nil {
			for _, redirect := range hidden.Summary.Redirects {
				j.add(redirect.Target)
			}
		}
		j.scan(script.Variant.String(), true)
	}
	for _, edit := range npc.Asset.Edits {
		for _, member := range edit.Body.Data.Entries {
			j.scan(member.Value.Text.Text.Value, edit.Guard == state.Never)
		}
	}
	for _, name := range j.names {
		if len(npc.Spellings(name)) == 0 {
			j.dangling = append(j.dangling, name)
		}
	}
	return j
}

// scan reads a script's GOTOs. Its tokens count only if they are open, that is, not filled in elsewhere.
func (j *jumpTargets) scan(script string, open bool) {
	for {
		_, rest, found := strings.Cut(script, "GOTO ")
		if !found {
			return
		}
		script = strings.TrimLeft(rest, " ")
		target := script[:strings.IndexAny(script+"/", " /\t\r\n")]
		if prefix, _, computed := strings.Cut(target, "{{"); !computed {
			j.add(target)
		} else if open {
			j.prefixes = append(j.prefixes, strings.ToLower(prefix))
		}
	}
}

func (j *jumpTargets) add(target string) {
	if j.names = append(j.names, strings.ToLower(target)); strings.EqualFold(target, "season") {
		j.names = append(j.names, state.Seasons...)
	}
}

// mayName counts a GOTO that misspells the key, since that has a finding of its own.
func (j *jumpTargets) mayName(key string) bool {
	key = strings.ToLower(key)
	j.meter.Spend(len(j.dangling), budget.Name, source.Span{})
	_, misspelt := typo.Nearest(key, j.dangling)
	return misspelt || slices.Contains(j.names, key) || slices.ContainsFunc(j.prefixes, func(prefix string) bool { return strings.HasPrefix(key, prefix) })
}

func reportMisspelt(p *check.Pass, key writtenKey) bool {
	name, c := key.entry.Key, key.about()
	advice := adviseOnKey(p, key.npc, name)
	if advice == (keyAdvice{}) || advice.othersJob && p.Mods.MayBeSupplied(c.Patch, key.write.Guard) {
		return false
	}
	c = c.Say("the game never asks for %s", c.ScheduleName()).WithEffect("%s never follows this script", c.NPC).WithHelp("%s", advice.help)
	if advice.meant == "" {
		p.Report(c)
		return true
	}
	c = c.WithHelp("did you mean %s?", check.Quote(advice.meant)).WithGuess(source.StandingFor(name, key.write.Key), advice.meant)
	var own *merge.Write
	for _, entry := range key.npc.Spellings(advice.meant) {
		for _, write := range entry.Writes {
			if entry != key.entry && write.By == key.write.By {
				own = write
			}
		}
	}
	if own != nil {
		c = c.WithHelp("did you mean %s? This patch sets that key too, so keep only one of the two", check.Quote(advice.meant)).
			Also(own.Pack(), own.Key, "%s is set here", check.Quote(advice.meant))
	} else if strings.EqualFold(strings.TrimSpace(name), advice.meant) {
		c = c.WithHelp("write exactly %s: keys are not trimmed, and game 1.5 minds capital letters", check.Quote(advice.meant)).
			WithFix(source.StandingFor(name, key.write.Key), advice.meant)
	}
	p.Report(c)
	return true
}

// isForOtherMod reports whether the key's patch waits for a mod that may well read it.
func isForOtherMod(p *check.Pass, key writtenKey) bool {
	_, installed := p.Mods.AskedFor(key.write.By.Patch)
	return installed != state.Never && key.write.Guard.Implies(installed)
}

func reportUnfamiliar(p *check.Pass, claims []check.Claim) {
	names := map[string][]string{}
	seen := map[[2]string]bool{}
	for _, c := range claims {
		if key := [2]string{c.Mod.ID, c.Key}; !seen[key] {
			seen[key], names[c.Mod.ID] = true, append(names[c.Mod.ID], c.Key)
		}
	}
	for _, c := range claims {
		c.As, c.Cause = UnfamiliarKey, "all"
		p.Report(c.Say("the game never asks for the schedule %s, and no GOTO leads there", check.SomeOf("key", names[c.Mod.ID])).
			WithEffect("none; such a script runs only if a C# mod reads it, or another mod adds a passive festival of that name").
			WithHelp("if a mod does, list the name under keys in the [supplied] table of schedlint.toml; if not, remove the key"))
	}
}
