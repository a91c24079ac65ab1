package patch

import (
	"slices"
	"strings"

	"schedlint/contentpatcher"
	"schedlint/internal/check"
	"schedlint/internal/model/merge"
	"schedlint/internal/model/usage"
	"schedlint/internal/result/diag"
)

var MisspeltTarget = &check.Rule{
	ID:       "misspelt-target",
	Severity: diag.Error,
	Summary:  "A patch's Target is nearly the name of an asset that schedules depend on.",
	Doc: "Content Patcher accepts any Target, and waits for the game to ask for it. A Target has no `Content/` in front, " +
		"no `.json`, and no language such as `.fr-FR`. In a pack of Format 2.0 or later, `Data/NPCDispositions` is not an asset either, and its NPCs are lost. " +
		"It is a warning where a C# mod could read the asset, or the patch may be left over from an older version.",
	Bad:  `"Target": "Characters/schedule/Abigail.json"`,
	Good: `"Target": "Characters/schedules/Abigail"`,
	Run: func(p *check.Pass) {
		for _, slip := range p.Used.TargetSlips() {
			reportTarget(p, slip.Patch, slip.Meant)
		}
	},
}

func reportTarget(p *check.Pass, a *merge.Application, meant string) {
	if a.Action != contentpatcher.Load && a.Action != contentpatcher.EditData {
		return
	}
	c := check.AboutPatch(a, a.Target.Text.Span()).Say("the game has no asset named %s", check.Quote(a.Asset)).
		WithEffect("the patch does nothing, and nothing is logged").WithHelp("did you mean %s?", check.Quote(meant))
	c.NPC, _ = merge.InFolder(meant, merge.SchedulesFolder)
	locale := usage.LocaleSuffix(strings.TrimSuffix(a.Asset, ".json"))
	isLoaded := slices.ContainsFunc(p.World.PatchesFor(a.Asset), func(patch *merge.Patch) bool { return patch.Action == contentpatcher.Load })
	switch {
	case strings.EqualFold(a.Asset, merge.DispositionsAsset):
		c = explainDispositions(p, c, a)
	case locale != "":
		c = c.LowerTo(diag.Warning).WithHelp(`write %s, and put "Language": %s in the patch's When`, check.Quote(meant), check.Quote(strings.ToLower(locale[1:3])))
	case merge.IsCore(usage.BareTarget(a.Asset)):
		c = c.WithFix(a.Target.Text, meant)
	case isLoaded || p.Mods.MayBeSupplied(a.Patch, a.Guard):
		c = c.LowerTo(diag.Warning).WithGuess(a.Target.Text, meant)
	default:
		c = c.WithGuess(a.Target.Text, meant)
	}
	p.Report(c)
}

// explainDispositions words a patch that a raised Format has switched off. It is an error if an NPC is then missing,
// or stays in the old home. It may be left over if the pack writes that NPC in the new way too.
func explainDispositions(p *check.Pass, c check.Claim, a *merge.Application) check.Claim {
	c = c.Say("%s is no longer an asset in a pack of Format 2.0 or later", merge.DispositionsAsset).
		WithHelp(`change the Target to %s, and write each row as a block: "Name": { "DisplayName": ..., "Home": [{ "Id": "Default", "Location": ..., "Tile": { "X": ..., "Y": ... } }] }`, merge.CharactersAsset)
	characters := p.World.Asset(merge.CharactersAsset)
	added := a.Keys()
	asked, _ := p.Mods.AskedFor(a.Patch)
	for i, name := range slices.Concat(added, rehomed(a)) {
		entry := characters.Entry(name)
		hasSchedule := slices.ContainsFunc(p.World.PatchesFor(merge.SchedulesFolder+name), func(patch *merge.Patch) bool { return patch.Pack == a.Pack })
		switch c.NPC = name; {
		case entry == nil && i < len(added) && len(asked) == 0 && (hasSchedule || !p.Mods.MayBeSupplied(a.Patch, a.Guard)):
			return c.WithEffect("the patch does nothing, so %s is not in the game, and nothing is logged", name)
		case entry != nil && len(entry.Writes) == 1 && entry.Writes[0].By == nil:
			return c.WithEffect("the patch does nothing, so %s keeps the game's own home and details, and nothing is logged", name)
		}
	}
	return c.LowerTo(diag.Warning)
}

// rehomed lists the NPCs whose row a patch gives another home, through Fields.
func rehomed(a *merge.Application) []string {
	const homeField = "10"
	var names []string
	for _, row := range a.Body.Data.Fields {
		if slices.ContainsFunc(row.Value.Members, func(field contentpatcher.Member) bool { return field.Key.Text.Value == homeField }) {
			names = append(names, row.Key.Text.Value)
		}
	}
	return names
}
