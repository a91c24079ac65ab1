package check

import (
	"cmp"
	"slices"
	"strings"

	"schedlint/internal/base/typo"
	"schedlint/internal/model/merge"
	"schedlint/internal/model/npcs"
	"schedlint/internal/model/state"
	"schedlint/internal/result/diag"
	"schedlint/schedule"
	"schedlint/source"
)

// An animation is one parsed variant of an entry of Data/animationDescriptions.
type animation struct {
	schedule.Animation
	entry   *merge.Entry
	variant *merge.Variant
}

// animationsOf parses the variants of an animation whose text is at hand.
func (p *Pass) animationsOf(name string) []*animation {
	entry := p.World.Asset(merge.AnimationsAsset).Entry(name)
	if builtin, _ := schedule.BuiltinAnimation(name); entry == nil || builtin {
		return nil
	}
	var parsed []*animation
	for i := range entry.Variants {
		variant := &entry.Variants[i]
		if variant.Hidden != nil || variant.Gap != nil {
			continue
		}
		if p.animations[variant] == nil {
			p.animations[variant] = &animation{schedule.ParseAnimation(p.Cast.Version, variant.Text.Value), entry, variant}
		}
		parsed = append(parsed, p.animations[variant])
	}
	return parsed
}

// breaksBaseAnimation reports whether a pack gives one of the game's animations an entry that cannot be read.
func (p *Pass) breaksBaseAnimation() bool {
	return slices.ContainsFunc(p.World.Asset(merge.AnimationsAsset).Entries, func(entry *merge.Entry) bool {
		return entry.Writes[0].By == nil && len(entry.Writes) > 1 &&
			slices.ContainsFunc(p.animationsOf(entry.Key), func(a *animation) bool { return len(a.Faults) > 0 })
	})
}

// eachPlayedAnimation visits each animation entry with each stop that plays it, the sleep of a bed stop included.
func (p *Pass) eachPlayedAnimation(visit func(script *npcs.Script, stop *schedule.WrittenStop, played *animation)) {
	p.eachStop(func(script *npcs.Script, stop *schedule.WrittenStop) {
		name := stop.Animation.Text
		if name == "" && stop.Bed {
			name = strings.ToLower(script.NPC.Name) + "_sleep"
		}
		if name == "" || stop.Time == 0 {
			return
		}
		for _, played := range p.animationsOf(name) {
			visit(script, stop, played)
		}
	})
}

// aboutAnimation starts a claim about some text of an animation's entry, in the states in which a stop plays it.
func (p *Pass) aboutAnimation(script *npcs.Script, stop *schedule.WrittenStop, played *animation, at source.Span) Claim {
	use := p.aboutStop(script, stop, stop.At)
	c := aboutWrite(p.World.Asset(merge.AnimationsAsset), played.entry, played.variant.Last())
	if !at.IsZero() {
		c.Span = at
	}
	c.NPC, c.Runs, c.Idle = use.NPC, use.Runs.And(played.variant.Guard), use.Idle
	return c
}

var unknownAnimation = &Rule{
	ID:       "unknown-animation",
	Severity: diag.Error,
	Summary:  "A stop names an animation that does not exist.",
	Doc: "The name must be a key of `Data/animationDescriptions`, with the same capitals, or one that the game handles itself: " +
		"`square_W_H`, `change_beach` or `change_normal`. The game ignores any other without a word, and the NPC just stands there.",
	Bad:  `"spring": "2200 SeedShop 1 9 3 Abigail_Sleep"`,
	Good: `"spring": "2200 SeedShop 1 9 3 abigail_sleep"`,
	Run: func(p *Pass) {
		asset := p.World.Asset(merge.AnimationsAsset)
		p.eachPerformedStop(func(script *npcs.Script, stop *schedule.WrittenStop) {
			name := stop.Animation.Text
			builtin, err := schedule.BuiltinAnimation(name)
			if name == "" || builtin || err != nil || asset.Has(name) == state.Always || p.Supplied.HasAnimation(name) || holdsRawToken(script, stop.Animation.At) {
				return
			}
			c := p.aboutStop(script, stop, stop.Animation.At)
			if strings.Contains(name, ":") {
				c.As = dialogueFormat
				p.Report(c.say("the dialogue of the %s stop of %s does not start with a quote", stop.TimeWord.Text, c.schedule()).
					effect("the game takes it for an animation's name, so %s never says the line", c.NPC).help(`put \" before and after it`))
				return
			}
			c.Fault = asset.Has(name).ForSome(state.Moment).Not()
			c = c.say("%s plays the animation %s, which does not exist", c.schedule(), quote(name)).
				effect("%s just stands there from the %s stop on", c.NPC, stop.TimeWord.Text).help("add it to %s", merge.AnimationsAsset)
			character := script.NPC.Character
			p.reportMissing(need{
				Claim: c, kind: "animation", setting: "animations", name: name, written: slice(script, stop.Animation.At), asset: asset,
				defined:  asset.Has(name) != state.Never,
				borrowed: character == nil && script.NPC.Asset.Exists == state.Never && isFirstOfNPC(name, script.NPC.Name, asset),
				unlikely: character == nil && loadedBy(script.NPC.Asset, c.Patch) || character != nil && c.Patch != nil && character.Writes[0].Pack() == c.Patch.Pack,
				known:    func() []string { return append(asset.Keys(), "change_beach", "change_normal") },
			})
		})
	},
}

// isFirstOfNPC reports whether an animation is named after an NPC who has none like it: alec_sleep is no typo for alex_sleep.
func isFirstOfNPC(name, npc string, animations *merge.Asset) bool {
	namesNPC := func(name string) bool { return strings.Contains(strings.ToLower(name), strings.ToLower(npc)) }
	meant, _ := typo.Nearest(name, animations.Keys())
	return namesNPC(name) && !namesNPC(meant)
}

var malformedAnimation = &Rule{
	ID:       "malformed-animation",
	Severity: diag.Error,
	Summary:  "An entry of Data/animationDescriptions cannot be read.",
	Doc: "An entry is `intro/loop/outro`, each a list of frame numbers with single spaces, and then an optional dialogue and options. " +
		"Game 1.6 logs \"failed to apply end-of-route behavior\" and shows wrong frames or errors; game 1.5 hits an unhandled error. " +
		"While no schedule that schedlint can read plays the animation, it is a note, or a warning for one of the game's own.",
	Bad:  `"wren_read": "16/16  17/"`,
	Good: `"wren_read": "16/16 17/16"`,
	Run: func(p *Pass) {
		report := func(played *animation, about func(source.Span) Claim) {
			for _, fault := range played.Faults {
				if !strings.Contains(played.variant.Text.Value, "{{") {
					c := about(played.variant.Text.SpanOf(fault.At.Start, fault.At.End))
					c = c.say("the animation %s cannot be read: %s", quote(c.Key), fault.Message).
						effect("the game logs an error at the stop, and shows the wrong frames or none").
						help("write intro/loop/outro, each as frame numbers with one space between them")
					if fault.InOption {
						c = c.effect("the game hits an error when the NPC arrives at the stop").help("complete the option, or remove it with its /")
					}
					p.Report(c)
				}
			}
		}
		p.eachPlayedAnimation(func(script *npcs.Script, stop *schedule.WrittenStop, played *animation) {
			report(played, func(at source.Span) Claim { return p.aboutAnimation(script, stop, played, at) })
		})
		asset := p.World.Asset(merge.AnimationsAsset)
		for _, entry := range asset.Entries {
			for _, unplayed := range p.animationsOf(entry.Key) {
				report(unplayed, func(at source.Span) Claim {
					c := aboutWrite(asset, entry, unplayed.variant.Last())
					if c.Span = cmp.Or(at, c.Span); entry.Writes[0].By == nil {
						// The game's own scripts play its animations, whether or not we have their text.
						return c.atMost(diag.Warning)
					}
					c.Idle = "no schedule that we can see plays it"
					return c.atMost(diag.Note)
				})
			}
		}
	},
}

var malformedSquare = &Rule{
	ID:       "malformed-square",
	Severity: diag.Error,
	Summary:  "An animation's name contains square_ but is not a size.",
	Doc: "Any name that contains `square_` means \"wander in a box\", and must be `square_W_H` or `square_W_H_F`, with whole numbers. " +
		"Anything else, even the key of a real animation, is an unhandled error when the NPC arrives.",
	Bad:  `"spring": "900 Town 40 66 2 square_3"`,
	Good: `"spring": "900 Town 40 66 2 square_3_3"`,
	Run: func(p *Pass) {
		p.eachPerformedStop(func(script *npcs.Script, stop *schedule.WrittenStop) {
			if _, err := schedule.BuiltinAnimation(stop.Animation.Text); err != nil && !holdsRawToken(script, stop.Animation.At) {
				c := p.aboutStop(script, stop, stop.Animation.At)
				p.Report(c.say("%s has the animation %s: %v", c.schedule(), quote(stop.Animation.Text), err).
					effect("the game hits an error when %s arrives, often again on every frame", c.NPC).
					help("write square_WIDTH_HEIGHT, or rename the animation so that it does not contain square_"))
			}
		})
	},
}
