// Package summary turns a finished check into the plain data from which every report is drawn.
package summary

import (
	"slices"

	"schedlint/internal/check"
	"schedlint/internal/model/merge"
	"schedlint/internal/model/usage"
	"schedlint/internal/result"
)

// Of describes a check. The calendars cost more than the check, and only the HTML page shows them.
func Of(p *check.Pass, withCalendars bool) *result.Result {
	out := &result.Result{Rules: check.Describe(p.Rules), Findings: p.Findings(), Unverified: p.UnverifiedItems()}
	out.Coverage = p.Coverage()
	describeMerge(p, out)
	if p.Focus != nil {
		out.NPCs, out.Assets = p.Focus.Names, assetsInFocus(p, out.Assets)
	}
	out.UnusedPins = p.World.UnusedPins()
	if withCalendars {
		addCalendars(p, out)
	}
	return out
}

// assetsInFocus keeps the assets of the NPCs in focus, and their entries in the assets that all share.
func assetsInFocus(p *check.Pass, assets []result.Asset) []result.Asset {
	for i, asset := range assets {
		assets[i].Entries = slices.DeleteFunc(asset.Entries, func(entry result.Entry) bool {
			if asset.NPC == "" && !merge.IsCore(asset.Name) {
				return !slices.ContainsFunc(p.Used.Lines(), func(l usage.Line) bool { return l.Key.Value == entry.Key && p.Focus.Has(l.NPC.Name) })
			}
			return !p.Focus.MayDependOn(nil, nil, asset.Name, entry.Key)
		})
	}
	return slices.DeleteFunc(assets, func(asset result.Asset) bool { return len(asset.Entries) == 0 })
}
