package check

import (
	"cmp"
	"strings"

	"schedlint/contentpatcher"
	"schedlint/internal/format/record"
	"schedlint/internal/model/merge"
	"schedlint/internal/model/state"
)

// lostToRefusals holds where a patch or file that would define the name is refused, which has a finding of its own.
func (p *Pass) lostToRefusals(n Need) state.Guard {
	assetName := cmp.Or(n.assetName(), n.Name)
	lost := state.Never
	for _, problem := range p.World.Problems {
		if !p.World.IsChecked(problem.Mod) || problem.Patch == n.Patch && problem.Span == n.Span {
			continue
		}
		inAsset := strings.EqualFold(problem.Asset, assetName)
		var text string
		switch problem.Kind.Loss() {
		case contentpatcher.LostLoad:
			if inAsset && problem.Kind != merge.ExclusiveConflict || inAsset && n.In == nil {
				lost = lost.Or(problem.Runs.And(problem.Fault))
			}
		case contentpatcher.LostPatch:
			if inAsset && problem.Patch.Action == contentpatcher.Load {
				lost = lost.Or(problem.Runs)
			} else if inAsset {
				text = problem.Patch.Span.Content()
			}
		case contentpatcher.LostEdit:
			if inAsset && problem.Key == n.Name && problem.Kind == record.WrongValueType {
				text = `"` + n.Name + `"`
			}
		case contentpatcher.LostLocation:
			if assetName == merge.LocationsAsset && problem.Mod == n.Mod && problem.Location == n.Name {
				lost = lost.Or(problem.Runs.And(problem.Fault))
			}
		case contentpatcher.LostInclude, contentpatcher.LostFile:
			if problem.Mod == n.Mod && problem.Span.File != n.Span.File && problem.Kind != contentpatcher.IncludeMissingFile {
				text = problem.Span.File.Text
				if text == "" && problem.PastLimit { // too large to read, so it may define any name
					lost = lost.Or(problem.Runs.And(problem.Fault))
				}
			}
		}
		if n.isNamedIn(text, problem.Mod) {
			lost = lost.Or(problem.Runs.And(problem.Fault))
		}
	}
	return lost
}

// isNamedIn reports whether some text of a mod has the name as a key, or an asset's name as a target.
func (n Need) isNamedIn(text string, mod *contentpatcher.Mod) bool {
	if text == "" {
		return false
	}
	text = strings.NewReplacer("{{ModId}}", mod.ID, "{{ModID}}", mod.ID, "{{modid}}", mod.ID).Replace(text)
	if n.In != nil {
		return strings.Contains(text, `"`+n.Name+`"`)
	}
	text, name := strings.ToLower(text), strings.ToLower(n.Name)
	return strings.Contains(text, `"load"`) && (strings.Contains(text, name+`"`) || strings.Contains(text, name+","))
}

// blameTarget points a missing key at the patch that would define it, but for its Target.
func (p *Pass) blameTarget(n Need) Claim {
	for _, slip := range p.Used.TargetSlips() {
		if strings.EqualFold(slip.Meant, n.assetName()) && strings.Contains(slip.Patch.Span.Content(), `"`+n.Name+`"`) {
			return n.WithHelp("a patch sets it, but has the Target %s: write %s there", Quote(slip.Patch.Asset), Quote(slip.Meant)).
				Also(slip.Patch.Pack, slip.Patch.Target.Text.Span(), "that Target is here")
		}
	}
	return n.Claim
}
