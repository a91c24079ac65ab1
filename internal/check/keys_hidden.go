package check

import (
	"slices"
	"strconv"
	"strings"

	"schedlint/internal/model/merge"
	"schedlint/internal/model/npcs"
	"schedlint/internal/model/state"
	"schedlint/internal/result"
	"schedlint/internal/result/diag"
	"schedlint/schedule"
)

// seesEveryState reports whether "never" is true of some patches for every player, and not just for this run's pins and files.
func (p *Pass) seesEveryState(patches ...*merge.Application) bool {
	return !p.World.Space.HasPins() && !p.World.Space.Overflowed() &&
		!slices.ContainsFunc(patches, func(a *merge.Application) bool { return a.FixedBySetup() || a.Uses(roughTokens...) })
}

// roughTokens can have values in the game that no state of ours has.
var roughTokens = []string{"language", "daysplayed", "ismainplayer", "skilllevel"}

// checkReachable explains a rightly spelled key that the game never chooses.
func (p *Pass) checkReachable(key writtenKey) {
	npc, choice := key.npc, choiceOf(key.npc, key.entry)
	active := key.write.Guard.And(npc.Active).And(key.entry.Present)
	deleted := slices.ContainsFunc(key.entry.Writes, func(write *merge.Write) bool { return write.Action == result.Delete })
	if choice == nil || deleted || !active.Overlaps(key.write.Survives) || active.Overlaps(npc.Clash) || len(npc.Asset.Blinds) > 0 || !p.seesEveryState(key.write.By) {
		return
	}
	c := key.about()
	c.As = unreachableKey
	c = c.effect("%s never follows this script", c.NPC)
	repeats := func(other *merge.Write) bool { return other != key.write && other.Value.Value == key.write.Value.Value }
	due := active.And(choice.Applies)
	if !due.Possible() {
		if slices.ContainsFunc(key.entry.Writes, repeats) {
			c = c.atMost(diag.Note).effect("none, as another patch gives the key the same script")
		}
		p.reportNeverDue(c, key)
		return
	}
	var hiders []string
	var ofBase bool
	for _, better := range npc.Choices {
		for _, variant := range better.Entry.Variants {
			write := variant.Writes[0]
			taken := due.And(better.Chosen).And(variant.Guard)
			if !taken.Possible() || write.By != nil && write.Pack() != key.write.Pack() {
				continue
			}
			due, ofBase = due.Without(taken), ofBase || write.By == nil
			if repeats(write) {
				c = c.atMost(diag.Note).effect("little, as a better key has the same script")
			}
			if !slices.Contains(hiders, better.Entry.Key) {
				hiders, c = append(hiders, better.Entry.Key), c.also(write.Pack(), write.Key, "%s is set here", quote(better.Entry.Key))
			}
		}
	}
	if due.Possible() || !p.seesEveryState(slices.Concat(npc.Asset.Loads, npc.Asset.Edits)...) {
		return
	}
	c = c.say("%s is never chosen: on each of its days the game prefers the %s", c.schedule(), someOf("key", hiders)).
		help("move the script to a key that the game prefers, or remove it")
	if ofBase {
		c = c.help("the base game has keys of its own for those days: put the script under them, or set them to null")
	}
	p.Report(c)
}

// reportNeverDue gives one finding for all the keys of a patch whose days lie outside its conditions.
func (p *Pass) reportNeverDue(c Claim, key writtenKey) {
	patch := key.write.By
	when := conditionWords(patch.Patch)
	if when == "" {
		return
	}
	c.Cause = patch.Span.Path() + ":" + strconv.Itoa(patch.Span.Start)
	c = c.say("%s is never chosen: its day never comes while the patch applies, which is when %s", c.schedule(), when).
		help("change the key or the patch's When, so that they can meet")
	if !strings.HasPrefix(strings.ToLower(c.Key), "marriage") && key.write.Guard.Implies(p.World.Space.Married(c.NPC)) {
		c = c.say("%s is never chosen: the patch applies only while %s is married", c.schedule(), c.NPC).
			help(`a married NPC uses only keys such as "marriage_Mon" and "marriage_spring_4"`)
	}
	p.Report(c)
}

// unmarriedHearts is the most hearts that an NPC has before marriage, after which no heart key is used.
const unmarriedHearts = 10

var heartKeyGap = &Rule{
	ID:       "heart-key-gap",
	Severity: diag.Warning,
	Summary:  "A weekday key with a heart level works only at every second level.",
	Doc: "Game 1.6 counts down two hearts at a time for these keys, so `Wed_6` and `summer_Wed_6` apply at 6, 8 and 10 hearts, " +
		"and not at 7 or 9. Add the key for the next level up. Keys for a day of the month, such as `11_6`, have no such gap.",
	Bad:  `"Wed_6": "900 Town 40 66 2"`,
	Good: `"Wed_6": "900 Town 40 66 2",` + "\n" + `"Wed_7": "GOTO Wed_6"`,
	Run: func(p *Pass) {
		if p.Cast.Version == schedule.V15 {
			return
		}
		for _, npc := range p.NPCs {
			for _, choice := range npc.Choices {
				if stem, level, ok := weekdayHearts(choice.Entry.Key); ok && level < unmarriedHearts {
					p.checkHeartGap(npc, choice, stem, level)
				}
			}
		}
	},
}

// weekdayHearts takes a key such as "summer_Wed_6" apart.
func weekdayHearts(key string) (stem string, level int, ok bool) {
	cut := strings.LastIndexByte(key, '_')
	if cut < 0 {
		return "", 0, false
	}
	stem = key[:cut]
	level, err := strconv.Atoi(key[cut+1:])
	last := stem[strings.LastIndexByte(stem, '_')+1:]
	return stem, level, err == nil && slices.ContainsFunc(state.Weekdays, func(day string) bool { return strings.EqualFold(day[:3], last) })
}

func (p *Pass) checkHeartGap(npc *npcs.NPC, choice *npcs.Choice, stem string, level int) {
	hearts := p.World.Space.Hearts(npc.Name)
	next := stem + "_" + strconv.Itoa(level+1)
	atLevel := state.Assignment{hearts: slices.Index(hearts.Values, strconv.Itoa(level))}
	gap := choice.Chosen.Given(atLevel).And(hearts.Between(level+1, level+1)).Without(npc.Has(next))
	// The key below takes the levels between, which is right if it leads to the same script.
	for _, below := range npc.Spellings(stem + "_" + strconv.Itoa(level-1)) {
		for _, other := range below.Variants {
			for _, own := range choice.Entry.Variants {
				a, b := strings.TrimSpace(own.Text.Value), strings.TrimSpace(other.Text.Value)
				if a == b || other.Hidden != nil || strings.EqualFold(a, "GOTO "+below.Key) || strings.EqualFold(b, "GOTO "+choice.Entry.Key) {
					gap = gap.Without(own.Guard.And(other.Guard))
				}
			}
		}
	}
	for _, write := range choice.Entry.Writes {
		if !setsScript(write) {
			continue
		}
		c := writtenKey{npc, choice.Entry, write}.about()
		c.Runs, c.Fault = npc.Active.And(write.Survives), gap
		if choice.Entry.Writes[0].By == nil {
			// The game's own key has the same gap.
			c = c.atMost(diag.Note)
		}
		p.Report(c.say("%s is used at %d hearts, but not at %d", c.schedule(), level, level+1).
			effect("%s goes back to another schedule at every second heart level", c.NPC).
			help("add %s: %s", quote(next), quote("GOTO "+c.Key)))
	}
}
