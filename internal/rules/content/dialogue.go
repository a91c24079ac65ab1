package content

import (
	"path"
	"slices"
	"strings"

	"schedlint/contentpatcher"
	"schedlint/internal/base/typo"
	"schedlint/internal/check"
	"schedlint/internal/format/source"
	"schedlint/internal/model/merge"
	"schedlint/internal/model/state"
	"schedlint/internal/model/timeline"
	"schedlint/internal/model/usage"
	"schedlint/internal/result/diag"
	"schedlint/schedule"
)

// holderOf names what holds a reference, as a message does.
func holderOf(l usage.Line, c check.Claim) string {
	if l.Played != nil {
		return "the animation " + check.Quote(c.Key)
	}
	return check.StopName(l.Stop, c)
}

// aboutLookUp starts a claim about a reference where the game looks it up, which it does not for a former spouse.
func aboutLookUp(p *check.Pass, l usage.Line, at source.Text) check.Claim {
	c := p.AboutLine(l, at)
	c.Runs = c.Runs.Without(p.World.Space.Divorced(l.NPC.Name))
	return c
}

func skippedLine(p *check.Pass, npc string) string {
	if p.Cast.Version == schedule.V15 {
		return "the game hits an error when a player talks to " + npc + " there"
	}
	return "the game logs an error when a player talks to " + npc + " there, and skips the line"
}

var DialogueFormat = &check.Rule{
	ID:       "dialogue-format",
	Severity: diag.Error,
	Summary:  "A stop's dialogue is not a reference to a line.",
	Doc: "A stop cannot hold the words themselves. It names a text asset and a key in it, with a colon between them, in quotes. " +
		"Game 1.6 logs an error and skips anything else; game 1.5 hits an unhandled error.",
	Bad:  `"spring": "900 Town 40 66 2 \"Nice day!\""`,
	Good: `"spring": "900 Town 40 66 2 \"Strings\\schedules\\Wren:spring.000\""`,
	Run: func(p *check.Pass) {
		for _, l := range p.Used.PackFileLines() {
			p.Unverified(p.AboutLine(l, l.Asset), diag.ComputedValue, l.Asset.Value, "this line comes straight from a pack's file, through InternalAssetKey",
				"load the file as an asset with a Load patch, and name that asset")
		}
		for _, l := range p.Used.Lines() {
			if !l.HasColon {
				c := aboutLookUp(p, l, l.Text)
				p.Report(c.Say("the dialogue of %s is %s, which is not an asset, a colon and a key", holderOf(l, c), check.Quote(l.Text.Value)).
					WithEffect("%s", skippedLine(p, c.NPC)).
					WithHelp(`put the words in Strings/schedules/%[1]s, and write \"Strings\\schedules\\%[1]s:key\" here`, c.NPC))
			}
		}
	},
}

var MissingDialogueAsset = &check.Rule{
	ID:       "missing-dialogue-asset",
	Severity: diag.Error,
	Summary:  "A stop takes its line from an asset that does not exist.",
	Doc: "The part of the reference before the colon must be a text asset of the game, or one that a pack loads. " +
		"In a JSON file each backslash is written twice.",
	Bad:  `"spring": "900 Town 40 66 2 \"Strings\\schedule\\Abigail:Sun.000\""`,
	Good: `"spring": "900 Town 40 66 2 \"Strings\\schedules\\Abigail:Sun.000\""`,
	Run: func(p *check.Pass) {
		for _, l := range p.Used.Lines() {
			name := l.Asset
			if !l.HasColon || p.World.Asset(name.Value).Exists == state.Always || p.Supplied.HasAsset(name.Value) {
				continue
			}
			asset, c := p.World.Asset(name.Value), aboutLookUp(p, l, name)
			c.Fault = asset.Exists.Not()
			c = c.Say("%s takes its line from %s, an asset that does not exist", holderOf(l, c), check.Quote(name.Value)).
				WithEffect("%s", skippedLine(p, c.NPC)).WithHelp("add a Load patch with the Target %s", check.Quote(asset.Name))
			if edit := editBehind(asset, c); edit != nil && asset.Exists == state.Never {
				c.As = EditWithoutLoad
				reportUnloaded(p, asset, edit, c)
				continue
			}
			if asset.Exists == state.Never && p.IsChecked(c) {
				if file, isFile := adviseOnFileAsAsset(p, c, name); isFile {
					// No other mod can supply a file of this pack.
					file.Cause = asset.Name
					p.Report(file)
					continue
				}
			}
			if own := p.World.Asset(merge.LinesFolder + c.NPC); asset.Exists == state.Never && own.Has(l.Key.Value) != state.Never {
				c = c.WithHelp("%s has that line: write %s", own.Name, inScript(own.Name))
			}
			needAsset(p, c, asset)
		}
	},
}

// needAsset gives the verdict on an asset that some text relies on.
func needAsset(p *check.Pass, c check.Claim, asset *merge.Asset) {
	// Loads that cancel each other can number thousands, and so can the edits that miss them.
	const shownLoads = 16
	for _, load := range asset.Loads[:min(len(asset.Loads), shownLoads)] {
		c = c.Also(load.Pack, load.Target.Text.Span(), "it is loaded here%s", check.Prefixed(", when ", load.ConditionWords()))
	}
	p.ReportMissing(check.Need{
		Claim: c, Kind: "asset", Setting: "assets", Name: asset.Name, Defined: asset.Exists != state.Never,
		Known: func() []string { return assetsLike(p, asset.Name) }, Borrowed: belongsToUnseenNPC(p, asset.Name),
		Loads: asset.Loads, OfOwnNPC: p.IsOfOwnNPC(asset.Name, c),
	})
}

// belongsToUnseenNPC reports whether an asset holds the lines of someone who has a schedule here, and whom no given mod adds.
func belongsToUnseenNPC(p *check.Pass, asset string) bool {
	folder, npc := path.Split(asset)
	return (strings.EqualFold(folder, merge.LinesFolder) || strings.EqualFold(folder, "Characters/Dialogue/")) &&
		len(p.World.PatchesFor(merge.SchedulesFolder+npc)) > 0 && p.Cast.NPC(npc).Character == nil
}

// assetsLike lists the assets that exist and could be meant by a name. One NPC's asset is no typo for another's.
func assetsLike(p *check.Pass, name string) []string {
	found := *check.Shared(p, func(*check.Pass) *similarAssets { return &similarAssets{} })
	if _, done := found[name]; !done {
		found[name] = findAssetsLike(p, name)
	}
	return found[name]
}

type similarAssets map[string][]string

func findAssetsLike(p *check.Pass, name string) []string {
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
		loads := func(patch *merge.Patch) bool { return patch.Action == contentpatcher.Load }
		if !strings.EqualFold(other, name) && consider(other) && slices.ContainsFunc(p.World.PatchesFor(other), loads) {
			names = append(names, other)
		}
	}
	return names
}

var MissingDialogueKey = &check.Rule{
	ID:       "missing-dialogue-key",
	Severity: diag.Error,
	Summary:  "A stop names a line that its asset does not have.",
	Doc: "The NPC says the reference itself, such as `Strings\\schedules\\Wren:beach.000`, and nothing is logged. " +
		"Keys mind capital letters, and the key must exist in every state in which the stop runs.",
	Bad:  `"summer": "900 Beach 36 14 2 \"Strings\\schedules\\Wren:beach.00\""`,
	Good: `"summer": "900 Beach 36 14 2 \"Strings\\schedules\\Wren:beach.000\""`,
	Run: func(p *check.Pass) {
		for _, l := range p.Used.Lines() {
			name, key := l.Asset, l.Key
			if !l.HasColon {
				continue
			}
			asset := p.World.Asset(name.Value)
			present := timeline.HasLine(l.NPC, asset, key.Value)
			if present == state.Always || p.Supplied.HasKey(key.Value) || p.Supplied.HasAsset(name.Value) {
				continue
			}
			c := aboutLookUp(p, l, key)
			c.Fault = asset.Exists.Without(present)
			c = c.Say("%s uses the line %s, which %s does not have", holderOf(l, c), check.Quote(key.Value), asset.Name).
				WithEffect("%s says the path %s in place of a line", c.NPC, check.Quote(l.Text.Value)).WithHelp("add the key to %s", asset.Name)
			p.ReportMissing(check.Need{
				Claim: c, Kind: "line", Setting: "keys", Name: key.Value, Written: key, In: asset, Known: asset.Keys,
				Defined: present != state.Never, Ours: asset.LoadedBy(c.Patch), Unlikely: asset.InBase,
			})
		}
	},
}
