package content

import (
	"path"
	"strings"

	"schedlint/contentpatcher"
	"schedlint/internal/check"
	"schedlint/internal/format/source"
	"schedlint/internal/model/merge"
	"schedlint/internal/model/state"
	"schedlint/internal/model/usage"
)

// inScript spells an asset's name as a script in a JSON file must.
func inScript(asset string) string { return check.EscapeJSON(strings.ReplaceAll(asset, "/", `\`)) }

// adviseOnFileAsAsset words the help for a line that names a file where the game wants an asset. It reports whether it does.
func adviseOnFileAsAsset(p *check.Pass, c check.Claim, name source.Text) (check.Claim, bool) {
	if bare := usage.BareTarget(contentpatcher.AssetName(name.Value)); p.World.Asset(bare).Exists != state.Never {
		return c.WithHelp("an asset's name has no Content in front, and no .json: write %s", inScript(bare)).
			WithFix(name, strings.ReplaceAll(bare, "/", `\`)), true
	}
	if c.Patch == nil {
		return c, false
	}
	pack := c.Patch.Pack
	file, found := pack.Find(name.Value)
	if !found || path.Ext(file) == "" {
		file, found = pack.Find(name.Value + ".json")
	}
	if !found && !strings.EqualFold(name.Value, "i18n") && !strings.EqualFold(path.Ext(name.Value), ".json") {
		return c, false
	}
	for _, target := range p.World.Targets() {
		for _, patch := range p.World.PatchesFor(target) {
			if patch.Pack != pack || patch.Action != contentpatcher.Load {
				continue
			}
			if loaded, _ := pack.Find(patch.FromFile.Text.Value); found && loaded == file {
				return c.WithHelp("the game knows that file only as the asset that it is loaded as: write %s", inScript(target)).
					Also(pack, patch.Target.Text.Span(), "the file is loaded here"), true
			}
		}
	}
	lines := merge.LinesFolder + c.NPC
	return c.WithHelp("the game reads lines from assets, not from files: put the line in %s with a patch, and write %s", lines, inScript(lines)), true
}
