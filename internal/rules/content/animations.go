package content

import (
	"cmp"
	"strings"

	"schedlint/internal/base/typo"
	"schedlint/internal/check"
	"schedlint/internal/format/source"
	"schedlint/internal/model/merge"
	"schedlint/internal/model/npcs"
	"schedlint/internal/model/state"
	"schedlint/internal/model/usage"
	"schedlint/internal/result/diag"
	"schedlint/schedule"
)

var UnknownAnimation = &check.Rule{
	ID:       "unknown-animation",
	Severity: diag.Error,
	Summary:  "A stop names an animation that does not exist.",
	Doc: "The name must be a key of `Data/animationDescriptions`, with the same capitals, or one that the game handles itself: " +
		"`square_W_H`, `change_beach` or `change_normal`. The game ignores any other without a word, and the NPC just stands there.",
	Bad:  `"spring": "2200 SeedShop 1 9 3 Abigail_Sleep"`,
	Good: `"spring": "2200 SeedShop 1 9 3 abigail_sleep"`,
	Run: func(p *check.Pass) {
		asset := p.World.Asset(merge.AnimationsAsset)
		p.Used.EachPerformedStop(func(script *npcs.Script, stop *schedule.WrittenStop) {
			name := stop.Animation.Text
			builtin, err := schedule.BuiltinAnimation(name)
			if name == "" || builtin || err != nil || asset.Has(name) == state.Always || p.Supplied.HasAnimation(name) || script.HoldsRawToken(stop.Animation.At) {
				return
			}
			c := p.AboutStop(script, stop, stop.Animation.At)
			if strings.Contains(name, ":") {
				c.As = DialogueFormat
				p.Report(c.Say("the dialogue of the %s stop of %s does not start with a quote", stop.TimeWord.Text, c.ScheduleName()).
					WithEffect("the game takes it for an animation's name, so %s never says the line", c.NPC).WithHelp(`put \" before and after it`))
				return
			}
			c.Fault = asset.Has(name).ForSome(state.Moment).Not()
			c = c.Say("%s plays the animation %s, which does not exist", c.ScheduleName(), check.Quote(name)).
				WithEffect("%s just stands there from the %s stop on", c.NPC, stop.TimeWord.Text).WithHelp("add it to %s", merge.AnimationsAsset)
			character := script.NPC.Character
			p.ReportMissing(check.Need{
				Claim: c, Kind: "animation", Setting: "animations", Name: name, Written: script.Slice(stop.Animation.At), In: asset,
				Defined:  asset.Has(name) != state.Never,
				Borrowed: character == nil && script.NPC.Asset.Exists == state.Never && isFirstOfNPC(name, script.NPC.Name, asset),
				Unlikely: character == nil && script.NPC.Asset.LoadedBy(c.Patch),
				OfOwnNPC: character != nil && c.Patch != nil && character.Writes[0].Pack() == c.Patch.Pack,
				Known:    func() []string { return append(asset.Keys(), "change_beach", "change_normal") },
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

var MalformedAnimation = &check.Rule{
	ID:       "malformed-animation",
	Severity: diag.Error,
	Summary:  "An entry of Data/animationDescriptions cannot be read.",
	Doc: "An entry is `intro/loop/outro`, each a list of frame numbers with single spaces, and then an optional dialogue and options. " +
		"Game 1.6 logs \"failed to apply end-of-route behavior\" and shows wrong frames or errors; game 1.5 hits an unhandled error. " +
		"While no schedule that schedlint can read plays the animation, it is a note, or a warning for one of the game's own.",
	Bad:  `"wren_read": "16/16  17/"`,
	Good: `"wren_read": "16/16 17/16"`,
	Run: func(p *check.Pass) {
		report := func(played *usage.Animation, about func(source.Span) check.Claim) {
			for _, fault := range played.Faults {
				if !strings.Contains(played.Variant.Text.Value, "{{") {
					c := about(played.Variant.Text.SpanOf(fault.At.Start, fault.At.End))
					c = c.Say("the animation %s cannot be read: %s", check.Quote(c.Key), fault.Message).
						WithEffect("the game logs an error at the stop, and shows the wrong frames or none").
						WithHelp("write intro/loop/outro, each as frame numbers with one space between them")
					if fault.InOption {
						c = c.WithEffect("the game hits an error when the NPC arrives at the stop").WithHelp("complete the option, or remove it with its /")
					}
					p.Report(c)
				}
			}
		}
		p.Used.EachPlayedAnimation(func(script *npcs.Script, stop *schedule.WrittenStop, played *usage.Animation) {
			report(played, func(at source.Span) check.Claim { return p.AboutAnimation(script, stop, played, at) })
		})
		asset := p.World.Asset(merge.AnimationsAsset)
		for _, entry := range asset.Entries {
			for _, unplayed := range p.Used.AnimationsOf(entry.Key) {
				report(unplayed, func(at source.Span) check.Claim {
					c := check.AboutWrite(asset, entry, unplayed.Variant.Last())
					if c.Span = cmp.Or(at, c.Span); entry.Writes[0].By == nil {
						// The game's own scripts play its animations, whether or not we have their text.
						return c.LowerTo(diag.Warning)
					}
					c.Idle = "no schedule that we can see plays it"
					return c.LowerTo(diag.Note)
				})
			}
		}
	},
}

var MalformedSquare = &check.Rule{
	ID:       "malformed-square",
	Severity: diag.Error,
	Summary:  "An animation's name contains square_ but is not a size.",
	Doc: "Any name that contains `square_` means \"wander in a box\", and must be `square_W_H` or `square_W_H_F`, with whole numbers. " +
		"Anything else, even the key of a real animation, is an unhandled error when the NPC arrives.",
	Bad:  `"spring": "900 Town 40 66 2 square_3"`,
	Good: `"spring": "900 Town 40 66 2 square_3_3"`,
	Run: func(p *check.Pass) {
		p.Used.EachPerformedStop(func(script *npcs.Script, stop *schedule.WrittenStop) {
			if _, err := schedule.BuiltinAnimation(stop.Animation.Text); err != nil && !script.HoldsRawToken(stop.Animation.At) {
				c := p.AboutStop(script, stop, stop.Animation.At)
				p.Report(c.Say("%s has the animation %s: %v", c.ScheduleName(), check.Quote(stop.Animation.Text), err).
					WithEffect("the game hits an error when %s arrives, often again on every frame", c.NPC).
					WithHelp("write square_WIDTH_HEIGHT, or rename the animation so that it does not contain square_"))
			}
		})
	},
}
