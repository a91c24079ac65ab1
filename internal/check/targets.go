package check

import (
	"path"
	"slices"
	"strings"

	"github.com/agnivade/levenshtein"

	"schedlint/contentpatcher"
	"schedlint/internal/model/merge"
	"schedlint/internal/result/diag"
	"schedlint/schedule"
)

var misspeltTarget = &Rule{
	ID:       "misspelt-target",
	Severity: diag.Error,
	Summary:  "A patch's Target is nearly the name of an asset that schedules depend on.",
	Doc: "Content Patcher accepts any Target, and waits for the game to ask for it. A Target has no `Content/` in front, " +
		"no `.json`, and no language such as `.fr-FR`. In a pack of Format 2.0 or later, `Data/NPCDispositions` is not an asset either. " +
		"It is a warning where a C# mod could read the asset, or the patch may be left over from an older version.",
	Bad:  `"Target": "Characters/schedule/Abigail.json"`,
	Good: `"Target": "Characters/schedules/Abigail"`,
	Run: func(p *Pass) {
		for _, slip := range p.targetSlips() {
			p.reportTarget(slip.patch, slip.meant)
		}
	},
}

// A targetSlip is a patch with a misspelt Target, and the asset that it is meant for.
type targetSlip struct {
	patch *merge.Application
	meant string
}

func (p *Pass) targetSlips() []targetSlip {
	if p.slips == nil {
		p.slips = []targetSlip{}
		for _, name := range p.World.Targets() {
			if meant := p.meantTarget(name); meant != "" {
				for _, a := range p.World.Applications(name) {
					p.slips = append(p.slips, targetSlip{a, meant})
				}
			}
		}
	}
	return p.slips
}

// blameTarget points a missing key at the patch that would define it, but for its Target.
func (p *Pass) blameTarget(n need) Claim {
	for _, slip := range p.targetSlips() {
		if strings.EqualFold(slip.meant, n.assetName()) && strings.Contains(slip.patch.Span.Content(), `"`+n.name+`"`) {
			return n.help("a patch sets it, but has the Target %s: write %s there", quote(slip.patch.Asset), quote(slip.meant)).
				also(slip.patch.Pack, slip.patch.Target.Text.Span(), "that Target is here")
		}
	}
	return n.Claim
}

// meantTarget gives the core asset that a name is a slip for, or "" if the name is of use as it stands, or like none of them.
func (p *Pass) meantTarget(name string) string {
	if strings.EqualFold(name, merge.DispositionsAsset) && p.Cast.Version != schedule.V15 {
		return merge.CharactersAsset
	}
	meant := nearestCore(bareTarget(name))
	if meant == "" || strings.EqualFold(meant, name) || p.World.Game.Has(name) || p.Supplied.HasAsset(name) || p.bearing().lineAssets[strings.ToLower(name)] {
		return ""
	}
	// An NPC's name may hold dots, and so end like a file's.
	if npc, ok := merge.InFolder(name, merge.SchedulesFolder); ok && p.Cast.NPC(npc).Character != nil {
		return ""
	}
	return meant
}

// bareTarget drops what belongs to a file's path and not to an asset's name.
func bareTarget(name string) string {
	if rest, ok := merge.InFolder(name, "Content/"); ok {
		name = rest
	}
	if extension := path.Ext(name); strings.EqualFold(extension, ".json") || strings.EqualFold(extension, ".yaml") {
		name = strings.TrimSuffix(name, extension)
	}
	return strings.TrimSuffix(name, localeSuffix(name))
}

// localeSuffix gives the end of a name if it is like ".fr-FR".
func localeSuffix(name string) string {
	if suffix := path.Ext(name); len(suffix) == len(".fr-FR") && suffix[3] == '-' {
		return suffix
	}
	return ""
}

func nearestCore(name string) string {
	if merge.IsCore(name) {
		return name
	}
	for _, asset := range []string{merge.AnimationsAsset, merge.CharactersAsset, merge.LocationsAsset, merge.FestivalsAsset} {
		if isSlipFor(name, asset) {
			return asset
		}
	}
	folder, leaf := path.Split(name)
	for _, core := range []string{merge.SchedulesFolder, merge.LinesFolder} {
		if isSlipFor(folder, core) {
			return core + leaf
		}
	}
	if slices.Contains([]string{"schedules/", "data/schedules/", "characters/dialogue/schedules/"}, strings.ToLower(folder)) {
		return merge.SchedulesFolder + leaf
	}
	return ""
}

// isSlipFor allows a typo in each of an asset's two parts, or two swapped letters.
func isSlipFor(name, real string) bool {
	const mostEdits = 2
	if len(name) < len(real)-mostEdits || len(name) > len(real)+mostEdits {
		return false
	}
	return levenshtein.ComputeDistance(strings.ToLower(name), strings.ToLower(real)) <= mostEdits
}

func (p *Pass) reportTarget(a *merge.Application, meant string) {
	if a.Action != contentpatcher.Load && a.Action != contentpatcher.EditData {
		return
	}
	c := aboutPatch(a, a.Target.Text.Span()).say("the game has no asset named %s", quote(a.Asset)).
		effect("the patch does nothing, and nothing is logged").help("did you mean %s?", quote(meant))
	c.NPC, _ = merge.InFolder(meant, merge.SchedulesFolder)
	locale := localeSuffix(strings.TrimSuffix(a.Asset, ".json"))
	isLoaded := slices.ContainsFunc(p.World.Aimed(a.Asset), func(patch *merge.Patch) bool { return patch.Action == contentpatcher.Load })
	switch {
	case strings.EqualFold(a.Asset, merge.DispositionsAsset):
		c = c.atMost(diag.Warning).say("%s is no longer an asset in a pack of Format 2.0 or later", merge.DispositionsAsset).
			help("write the NPC as an entry of %s", merge.CharactersAsset)
	case locale != "":
		c = c.atMost(diag.Warning).help(`write %s, and put "Language": %s in the patch's When`, quote(meant), quote(strings.ToLower(locale[1:3])))
	case merge.IsCore(bareTarget(a.Asset)):
		c = c.fix(a.Target.Text, meant)
	case isLoaded || p.mayBeSupplied(a.Patch, a.Guard):
		c = c.atMost(diag.Warning)
	}
	p.Report(c)
}
