package check

import (
	"path"
	"slices"
	"strings"

	"schedlint/contentpatcher"
	"schedlint/internal/base/typo"
	"schedlint/internal/format/source"
	"schedlint/internal/model/merge"
	"schedlint/internal/model/npcs"
	"schedlint/internal/model/state"
	"schedlint/internal/result/diag"
	"schedlint/schedule"
)

// A line is a dialogue reference, from a stop or from an animation's entry.
type line struct {
	// claim starts a claim about a part of the reference, in the states in which the line is offered.
	claim func(at source.Text) Claim
	// whose names what holds the reference.
	whose func(Claim) string
	npc   *npcs.NPC
	runs  state.Guard
	text  source.Text
	// asset and key are the text before and after the first colon, if hasColon.
	asset, key source.Text
	hasColon   bool
}

// lines lists every reference that the game looks up.
func (p *Pass) lines() []line {
	if p.allLines != nil {
		return p.allLines
	}
	p.eachPerformedStop(func(script *npcs.Script, stop *schedule.WrittenStop) {
		overridden := state.Never
		for _, played := range p.animationsOf(stop.Animation.Text) {
			if word := played.Dialogue; word.Text != "" {
				overridden = overridden.Or(played.variant.Guard)
				p.addLine(line{
					claim: func(at source.Text) Claim { return p.aboutAnimation(script, stop, played, at.Span()) },
					whose: func(c Claim) string { return "the animation " + quote(c.Key) },
					npc:   script.NPC, runs: played.variant.Guard, text: played.variant.Text.Slice(word.At.Start, word.At.End),
				})
			}
		}
		if stop.HasDialogue {
			p.addLine(line{
				claim: func(at source.Text) Claim {
					c := p.aboutStop(script, stop, stop.Dialogue.At)
					if span := at.Span(); !span.IsZero() && at.Value != "" {
						c.Span = span
					}
					return c
				},
				whose: func(c Claim) string { return "the " + stop.TimeWord.Text + " stop of " + c.schedule() },
				npc:   script.NPC, runs: overridden.Not(), text: source.Concat(slice(script, stop.Dialogue.At).Split(`"`)...),
			})
		}
	})
	return p.allLines
}

func (p *Pass) addLine(l line) {
	if strings.EqualFold(l.text.Value, "silent") || strings.Contains(l.text.Value, "{{") {
		return
	}
	if colon := strings.IndexByte(l.text.Value, ':'); colon >= 0 {
		l.asset, l.key, l.hasColon = l.text.Slice(0, colon), l.text.Slice(colon+1, len(l.text.Value)), true
	}
	if strings.Contains(l.text.Value, "marriage") {
		l.runs = l.runs.And(p.World.Space.Married(l.npc.Name))
	}
	if name := l.asset; l.hasColon && merge.IsPackFile(name.Value) {
		p.Unverified(l.about(name), diag.ComputedValue, name.Value, "this line comes straight from a pack's file, through InternalAssetKey",
			"load the file as an asset with a Load patch, and name that asset")
		return
	}
	p.allLines = append(p.allLines, l)
}

func (l line) about(at source.Text) Claim {
	c := l.claim(at)
	c.Runs = c.Runs.And(l.runs)
	return c
}

// eachPerformedStop visits the stops whose animation and dialogue the game uses, and reads as the author meant.
func (p *Pass) eachPerformedStop(visit func(script *npcs.Script, stop *schedule.WrittenStop)) {
	p.eachStop(func(script *npcs.Script, stop *schedule.WrittenStop) {
		if stop.Time == 0 || stop.Animation.Text == "" && !stop.HasDialogue {
			return
		}
		if how, _ := p.misread(script, stop); how == readRightly {
			visit(script, stop)
		}
	})
}

func (p *Pass) skippedLine(npc string) string {
	if p.Cast.Version == schedule.V15 {
		return "the game hits an error when a player talks to " + npc + " there"
	}
	return "the game logs an error when a player talks to " + npc + " there, and skips the line"
}

var dialogueFormat = &Rule{
	ID:       "dialogue-format",
	Severity: diag.Error,
	Summary:  "A stop's dialogue is not a reference to a line.",
	Doc: "A stop cannot hold the words themselves. It names a text asset and a key in it, with a colon between them, in quotes. " +
		"Game 1.6 logs an error and skips anything else; game 1.5 hits an unhandled error.",
	Bad:  `"spring": "900 Town 40 66 2 \"Nice day!\""`,
	Good: `"spring": "900 Town 40 66 2 \"Strings\\schedules\\Wren:spring.000\""`,
	Run: func(p *Pass) {
		for _, l := range p.lines() {
			if !l.hasColon {
				c := l.about(l.text)
				p.Report(c.say("the dialogue of %s is %s, which is not an asset, a colon and a key", l.whose(c), quote(l.text.Value)).
					effect("%s", p.skippedLine(c.NPC)).
					help(`put the words in Strings/schedules/%[1]s, and write \"Strings\\schedules\\%[1]s:key\" here`, c.NPC))
			}
		}
	},
}

var missingDialogueAsset = &Rule{
	ID:       "missing-dialogue-asset",
	Severity: diag.Error,
	Summary:  "A stop takes its line from an asset that does not exist.",
	Doc: "The part of the reference before the colon must be a text asset of the game, or one that a pack loads. " +
		"In a JSON file each backslash is written twice.",
	Bad:  `"spring": "900 Town 40 66 2 \"Strings\\schedule\\Abigail:Sun.000\""`,
	Good: `"spring": "900 Town 40 66 2 \"Strings\\schedules\\Abigail:Sun.000\""`,
	Run: func(p *Pass) {
		for _, l := range p.lines() {
			name := l.asset
			if !l.hasColon || p.World.Asset(name.Value).Exists == state.Always || p.Supplied.HasAsset(name.Value) {
				continue
			}
			asset, c := p.World.Asset(name.Value), l.about(name)
			c.Fault = asset.Exists.Not()
			c = c.say("%s takes its line from %s, an asset that does not exist", l.whose(c), quote(name.Value)).
				effect("%s", p.skippedLine(c.NPC)).help("add a Load patch with the Target %s", quote(asset.Name))
			if edit := firstEditBy(asset, c.Patch); edit != nil && asset.Exists == state.Never {
				c.As = editWithoutLoad
				p.reportUnloaded(asset, edit, c)
				continue
			}
			p.needAsset(c, asset)
		}
	},
}

// needAsset gives the verdict on an asset that some text relies on.
func (p *Pass) needAsset(c Claim, asset *merge.Asset) {
	// Loads that cancel each other can number thousands, and so can the edits that miss them.
	const shownLoads = 16
	for _, load := range asset.Loads[:min(len(asset.Loads), shownLoads)] {
		c = c.also(load.Pack, load.Target.Text.Span(), "it is loaded here%s", prefixed(", when ", conditionWords(load.Patch)))
	}
	p.reportMissing(need{
		Claim: c, kind: "asset", setting: "assets", name: asset.Name, defined: asset.Exists != state.Never,
		known: func() []string { return p.assetsLike(asset.Name) }, borrowed: p.belongsToUnseenNPC(asset.Name),
		loads: asset.Loads, unlikely: p.isOfOwnNPC(asset.Name, c),
	})
}

// belongsToUnseenNPC reports whether an asset holds the lines of someone who has a schedule here, and whom no given mod adds.
func (p *Pass) belongsToUnseenNPC(asset string) bool {
	folder, npc := path.Split(asset)
	return (strings.EqualFold(folder, merge.LinesFolder) || strings.EqualFold(folder, "Characters/Dialogue/")) &&
		len(p.World.Aimed(merge.SchedulesFolder+npc)) > 0 && p.Cast.NPC(npc).Character == nil
}

// assetsLike lists the assets that exist and could be meant by a name. One NPC's asset is no typo for another's.
func (p *Pass) assetsLike(name string) []string {
	leaf := func(name string) string { return name[strings.LastIndexByte(name, '/')+1:] }
	ofNPC := p.World.Asset(merge.CharactersAsset).Entry(leaf(name)) != nil
	var names []string
	consider := func(other string) bool {
		if ofNPC {
			return strings.EqualFold(leaf(other), leaf(name))
		}
		_, similar := typo.Nearest(leaf(name), []string{leaf(other)})
		return similar || strings.EqualFold(leaf(other), leaf(name))
	}
	for _, other := range p.World.Game.Names() {
		if consider(other) {
			names = append(names, other)
		}
	}
	for _, other := range p.World.Targets() {
		loaded := slices.ContainsFunc(p.World.Aimed(other), func(patch *merge.Patch) bool { return patch.Action == contentpatcher.Load })
		if loaded && !strings.EqualFold(other, name) && consider(other) {
			names = append(names, other)
		}
	}
	return names
}

var missingDialogueKey = &Rule{
	ID:       "missing-dialogue-key",
	Severity: diag.Error,
	Summary:  "A stop names a line that its asset does not have.",
	Doc: "The NPC says the reference itself, such as `Strings\\schedules\\Wren:beach.000`, and nothing is logged. " +
		"Keys mind capital letters, and the key must exist in every state in which the stop runs.",
	Bad:  `"summer": "900 Beach 36 14 2 \"Strings\\schedules\\Wren:beach.00\""`,
	Good: `"summer": "900 Beach 36 14 2 \"Strings\\schedules\\Wren:beach.000\""`,
	Run: func(p *Pass) {
		for _, l := range p.lines() {
			name, key := l.asset, l.key
			if !l.hasColon {
				continue
			}
			asset := p.World.Asset(name.Value)
			present := p.hasLine(asset, key.Value, l.npc.Name)
			if present == state.Always || p.Supplied.HasKey(key.Value) || p.Supplied.HasAsset(name.Value) {
				continue
			}
			c := l.about(key)
			// A former spouse is offered no line.
			c.Runs, c.Fault = c.Runs.Without(p.World.Space.Divorced(l.npc.Name)), asset.Exists.Without(present)
			c = c.say("%s uses the line %s, which %s does not have", l.whose(c), quote(key.Value), asset.Name).
				effect("%s says the path %s in place of a line", c.NPC, quote(l.text.Value)).help("add the key to %s", asset.Name)
			p.reportMissing(need{
				Claim: c, kind: "line", setting: "keys", name: key.Value, written: key, asset: asset, known: asset.Keys,
				defined: present != state.Never, ours: loadedBy(asset, c.Patch), unlikely: asset.InBase,
			})
		}
	},
}

// hasLine holds where the game finds a text for a key, at some time of day.
func (p *Pass) hasLine(asset *merge.Asset, key, npc string) state.Guard {
	present := asset.Has(key)
	if present == state.Always {
		return present
	}
	space := p.World.Space
	if p.Cast.Version != schedule.V15 {
		present = present.Or(asset.Has(key + ".desktop"))
		for _, status := range []string{"Friendly", "Dating", "Engaged", "Married"} {
			if has := asset.Has(key + "_" + status); has != state.Never {
				names, guards := space.Relationships(npc)
				now := guards[slices.Index(names, status)]
				if status == "Friendly" {
					// Talking to an NPC is meeting them.
					now = now.Or(guards[slices.Index(names, "Unmet")])
				}
				present = present.Or(has.And(now))
			}
		}
	}
	// The game falls back to the English asset, which patches for one translation leave alone.
	if slices.ContainsFunc(slices.Concat(asset.Loads, asset.Edits), func(a *merge.Application) bool { return a.Body.TargetLocale != nil }) {
		present = present.Or(present.Given(state.Assignment{space.Language(): 0}))
	}
	return present.ForSome(state.Moment)
}
