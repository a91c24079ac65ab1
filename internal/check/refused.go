package check

import (
	"cmp"
	"slices"
	"strings"

	"schedlint/contentpatcher"
	"schedlint/internal/format/record"
	"schedlint/internal/model/merge"
	"schedlint/internal/model/refused"
	"schedlint/internal/model/state"
)

// RefusedFor lists the patches of checked packs that the game refuses, and that are meant for an asset.
func (p *Pass) RefusedFor(asset string) []*refused.Patch {
	patches := Shared(p, newRefusedIndex).For(asset)
	return slices.DeleteFunc(patches, func(patch *refused.Patch) bool { return !p.World.IsChecked(patch.Problem.Mod) })
}

// TargetsLostTo lists, in lower case, the targets of the patches that a problem costs. Each ends at its first token.
func (p *Pass) TargetsLostTo(problem merge.Problem) []string {
	return Shared(p, newRefusedIndex).Targets(problem)
}

func newRefusedIndex(p *Pass) *refused.Index { return refused.New(p.World) }

// lostToRefusals holds where a patch that would define the name is refused or misses its target.
// That has a finding of its own.
func (p *Pass) lostToRefusals(n Need) state.Guard {
	asset := cmp.Or(n.assetName(), n.Name)
	lost := state.Never
	for _, patch := range p.RefusedFor(asset) {
		if patch.Problem.Span != n.Span && (n.In == nil && patch.Loads || n.In != nil && patch.MaySet(n.Name)) {
			lost = lost.Or(patch.Guard)
		}
	}
	for _, problem := range p.World.Problems {
		if p.World.IsChecked(problem.Mod) && problem.Span != n.Span && n.isLostTo(problem, asset) {
			lost = lost.Or(problem.Runs.And(problem.Fault))
		}
	}
	n.Fault = n.Fault.Without(lost)
	return lost.Or(p.lostToTargets(n, asset))
}

// isLostTo covers the problems that are not the refusal of a patch.
func (n Need) isLostTo(problem merge.Problem, asset string) bool {
	switch inAsset := strings.EqualFold(problem.Asset, asset); problem.Kind {
	case merge.ExclusiveConflict:
		return inAsset && n.In == nil
	case record.WrongValueType:
		return inAsset && problem.Key == n.Name
	}
	return problem.Kind.Loss() == contentpatcher.LostLocation && asset == merge.LocationsAsset && problem.Mod == n.Mod && problem.Location == n.Name
}

// lostToTargets blames the patches that would define the name but for their Target, and gives their states.
func (p *Pass) lostToTargets(n Need, asset string) state.Guard {
	lost := state.Never
	for _, slip := range p.Used.TargetSlips() {
		patch := slip.Patch
		if !patch.Pack.Checked || !strings.EqualFold(slip.Meant, asset) {
			continue
		}
		if n.In == nil && patch.Action == contentpatcher.Load || n.In != nil && slices.Contains(patch.Keys(), n.Name) {
			c := n.Claim
			c.Fault, lost = c.Fault.And(patch.Guard), lost.Or(patch.Guard)
			p.ReportAsEffectOf(patch.Target.Text.Span(), c)
		}
	}
	return lost
}
