package script

import (
	"slices"
	"strconv"
	"strings"

	"schedlint/internal/check"
	"schedlint/internal/model/merge"
	"schedlint/internal/model/npcs"
	"schedlint/internal/model/state"
	"schedlint/internal/result"
	"schedlint/internal/result/diag"
	"schedlint/schedule"
)

// checkReachable explains a rightly spelled key that the game never chooses.
func checkReachable(p *check.Pass, key writtenKey) {
	npc, choice := key.npc, choiceOf(key.npc, key.entry)
	active := key.write.Guard.And(npc.Active).And(key.entry.Present)
	deleted := slices.ContainsFunc(key.entry.Writes, func(write *merge.Write) bool { return write.Action == result.Delete })
	if choice == nil || deleted || !active.Overlaps(key.write.Survives) || active.Overlaps(npc.Clash) || len(npc.Asset.UnknownNames) > 0 || !p.SeesEveryState(key.write.By) {
		return
	}
	c := key.about()
	c.As = UnreachableKey
	c = c.WithEffect("%s never follows this script", c.NPC)
	repeats := func(other *merge.Write) bool { return other != key.write && other.Value.Value == key.write.Value.Value }
	due := active.And(choice.Applies)
	if !due.Possible() {
		if slices.ContainsFunc(key.entry.Writes, repeats) {
			c = c.LowerTo(diag.Note).WithEffect("none, as another patch gives the key the same script")
		}
		reportNeverDue(p, c, key)
		return
	}
	if endsAtWedding(npc, key.write, due) {
		reportOnlyEngaged(p, c, key)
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
				c = c.LowerTo(diag.Note).WithEffect("little, as a better key has the same script")
			}
			if !slices.Contains(hiders, better.Entry.Key) {
				hiders, c = append(hiders, better.Entry.Key), c.Also(write.Pack(), write.Key, "%s is set here", check.Quote(better.Entry.Key))
			}
		}
	}
	if due.Possible() || !p.SeesEveryState(slices.Concat(npc.Asset.Loads, npc.Asset.Edits)...) {
		return
	}
	c = c.Say("%s is never chosen: on each of its days the game prefers the %s", c.ScheduleName(), check.SomeOf("key", hiders)).
		WithHelp("move the script to a key that the game prefers, or remove it")
	if ofBase {
		c = c.WithHelp("the base game has keys of its own for those days: put the script under them, or set them to null")
	}
	p.Report(c)
}

// reportNeverDue gives one finding for all the keys of a patch whose days lie outside its conditions.
func reportNeverDue(p *check.Pass, c check.Claim, key writtenKey) {
	patch := key.write.By
	when := patch.ConditionWords()
	if when == "" {
		return
	}
	c.Cause = patch.Span.Path() + ":" + strconv.Itoa(patch.Span.Start)
	c = c.Say("%s is never chosen: its day never comes while the patch applies, which is when %s", c.ScheduleName(), when).
		WithHelp("change the key or the patch's When, so that they can meet")
	if !strings.HasPrefix(strings.ToLower(c.Key), "marriage") && key.write.Guard.Implies(p.World.Space.Married(c.NPC)) {
		c = c.Say("%s is never chosen: the patch applies only while %s is married", c.ScheduleName(), c.NPC).
			WithHelp(marriedKeys)
	}
	p.Report(c)
}

const marriedKeys = `a married NPC uses only keys such as "marriage_Mon" and "marriage_spring_4"`

// endsAtWedding reports whether a key is written for a spouse too, but is used only during the engagement.
func endsAtWedding(npc *npcs.NPC, write *merge.Write, used state.Guard) bool {
	space := npc.Cast.World.Space
	return write.Guard != state.Always && used.Implies(space.Engaged(npc.Name)) && write.Guard.Overlaps(space.Married(npc.Name))
}

// reportOnlyEngaged is for an ordinary key under a Spouse condition, which holds from the proposal on.
func reportOnlyEngaged(p *check.Pass, c check.Claim, key writtenKey) {
	patch := key.write.By
	c.Cause = patch.Span.Path() + ":" + strconv.Itoa(patch.Span.Start)
	p.Report(c.Say("%s is chosen only during the engagement: the patch applies only while %s is engaged or married", c.ScheduleName(), c.NPC).
		WithEffect("%s never follows this script after the wedding", c.NPC).WithHelp(marriedKeys))
}

// unmarriedHearts is the most hearts that an NPC has before marriage, after which no heart key is used.
const unmarriedHearts = 10

var HeartKeyGap = &check.Rule{
	ID:       "heart-key-gap",
	Severity: diag.Warning,
	Summary:  "A weekday key with a heart level works only at every second level.",
	Doc: "Game 1.6 counts down two hearts at a time for these keys, so `Wed_6` and `summer_Wed_6` apply at 6, 8 and 10 hearts, " +
		"and not at 7 or 9. Add the key for the next level up. Keys for a day of the month, such as `11_6`, have no such gap.",
	Bad:  `"Wed_6": "900 Town 40 66 2"`,
	Good: `"Wed_6": "900 Town 40 66 2",` + "\n" + `"Wed_7": "GOTO Wed_6"`,
	Run: func(p *check.Pass) {
		if p.Cast.Version == schedule.V15 {
			return
		}
		for _, npc := range p.Used.NPCs {
			for _, choice := range npc.Choices {
				if stem, level, ok := weekdayHearts(choice.Entry.Key); ok && level < unmarriedHearts {
					checkHeartGap(p, npc, choice, stem, level)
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

func checkHeartGap(p *check.Pass, npc *npcs.NPC, choice *npcs.Choice, stem string, level int) {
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
			c = c.LowerTo(diag.Note)
		}
		p.Report(c.Say("%s is used at %d hearts, but not at %d", c.ScheduleName(), level, level+1).
			WithEffect("%s goes back to another schedule at every second heart level", c.NPC).
			WithHelp("add %s: %s", check.Quote(next), check.Quote("GOTO "+c.Key)))
	}
}
