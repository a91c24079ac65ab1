package check

import (
	"strings"

	"schedlint/contentpatcher"
	"schedlint/internal/model/merge"
	"schedlint/internal/model/npcs"
	"schedlint/internal/model/state"
	"schedlint/internal/result/diag"
)

// listUnread records what no rule could look at.
func (p *Pass) listUnread() {
	for _, problem := range p.World.Problems {
		if problem.Kind.Unverified() && p.Used.AffectsSchedules(problem) {
			code, remedy := diag.ComputedValue, "use a newer schedlint"
			switch {
			case problem.PastLimit:
				code, remedy = diag.PastLimit, "use fewer keys in one block"
			case problem.Kind == contentpatcher.FileTooManyPatches:
				code, remedy = diag.PastLimit, "split the lists of targets and files"
			case problem.Kind == contentpatcher.ModOtherCopy:
				code, remedy = diag.OtherCopy, "these packs share their ID with another; check each folder on its own"
			}
			p.Unverified(AboutProblem(problem), code, problem.Span.Content(), problem.Message, remedy)
		}
	}
	for _, unknownName := range p.World.UnknownNames {
		if mayBeCore(unknownName.Name) {
			p.unverifiedName(unknownName)
		}
	}
	for _, asset := range p.World.Merged() {
		for _, unknownName := range asset.UnknownNames {
			if merge.IsCore(asset.Name) {
				p.unverifiedName(unknownName)
			}
		}
	}
	for _, npc := range p.Used.NPCs {
		p.listUnreadScripts(npc)
	}
	if p.World.Space.Overflowed() {
		for _, pack := range p.World.Packs {
			c := Claim{Finding: diag.Finding{Span: pack.Span}, Mod: pack.Mod}
			p.Unverified(c, diag.PastLimit, pack.Name, "some conditions combine in too many ways to check", PinRemedy)
		}
	}
}

func mayBeCore(target merge.Expansion) bool {
	return mayBeIn(merge.SchedulesFolder, target) || mayBeIn(merge.LinesFolder, target) ||
		target.Fits(merge.AnimationsAsset) || target.Fits(merge.CharactersAsset) || target.Fits(merge.LocationsAsset)
}

func mayBeIn(folder string, target merge.Expansion) bool {
	prefix, folder := strings.ToLower(target.Prefix()), strings.ToLower(folder)
	return strings.HasPrefix(folder, prefix) || strings.HasPrefix(prefix, folder)
}

func (p *Pass) unverifiedName(unknownName merge.UnknownName) {
	if unknownName.Guard.Possible() {
		c := Claim{Finding: diag.Finding{Span: unknownName.Span}, Mod: unknownName.Patch.Pack.Mod}
		name := unknownName.Span.Content()
		p.UnverifiedGap(c, name, unknownName.Name.Gap, Quote(name)+" depends on")
	}
}

func (p *Pass) listUnreadScripts(npc *npcs.NPC) {
	for _, script := range npc.Scripts {
		variant := script.Variant
		c := AboutWrite(npc.Asset, script.Entry, variant.Last())
		c.NPC = npc.Name
		name := npc.Name + " " + script.Entry.Key
		switch {
		case variant.Gap != nil && variant.Hidden != nil:
			p.Unverified(c, diag.BaseText, name, c.ScheduleName()+" changes part of a script of the game's, whose text is not at hand", GameRemedy)
		case variant.Gap != nil:
			p.UnverifiedGap(c, name, variant.Gap, c.ScheduleName()+" depends on")
		case npc.Unexplored != state.Never && variant.Guard.Overlaps(npc.Unexplored):
			p.Unverified(c, diag.PastLimit, name, c.ScheduleName()+" can go in too many ways to check", PinRemedy)
		}
	}
}
