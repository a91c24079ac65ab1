package check

import (
	"fmt"
	"strings"

	"schedlint/contentpatcher"
	"schedlint/internal/model/merge"
	"schedlint/internal/model/npcs"
	"schedlint/internal/model/state"
	"schedlint/internal/result/diag"
)

const gameRemedy = "pass the game's folder with --game"

// listUnverified records what no rule could look at.
func (p *Pass) listUnverified() {
	for _, problem := range p.World.Problems {
		if problem.Kind.Unverified() && p.bearsOnSchedules(problem) {
			code, remedy := diag.ComputedValue, "use a newer schedlint"
			switch {
			case isPastOurLimit(problem):
				code, remedy = diag.PastLimit, "use fewer keys in one block"
			case problem.Kind == contentpatcher.FileTooManyPatches:
				code, remedy = diag.PastLimit, "split the lists of targets and files"
			case problem.Kind == contentpatcher.ModOtherCopy:
				code, remedy = diag.OtherCopy, "these packs share their ID with another; check each folder on its own"
			}
			p.Unverified(aboutProblem(problem), code, problem.Span.Content(), problem.Message, remedy)
		}
	}
	for _, blind := range p.World.Blinds {
		if mayBeCore(blind.Name) {
			p.unverifiedBlind(blind)
		}
	}
	for _, asset := range p.World.Merged() {
		for _, blind := range asset.Blinds {
			if merge.IsCore(asset.Name) {
				p.unverifiedBlind(blind)
			}
		}
	}
	for _, npc := range p.NPCs {
		p.listUnreadScripts(npc)
	}
	if p.World.Space.Overflowed() {
		for _, pack := range p.World.Packs {
			c := Claim{Finding: diag.Finding{Span: pack.Span}, Mod: pack.Mod}
			p.Unverified(c, diag.PastLimit, pack.Name, "some conditions combine in too many ways to check", pinRemedy)
		}
	}
}

func mayBeCore(target merge.Expansion) bool {
	prefix := strings.ToLower(target.Prefix())
	for _, folder := range []string{merge.SchedulesFolder, merge.LinesFolder} {
		if folder = strings.ToLower(folder); strings.HasPrefix(folder, prefix) || strings.HasPrefix(prefix, folder) {
			return true
		}
	}
	return target.Fits(merge.AnimationsAsset) || target.Fits(merge.CharactersAsset) || target.Fits(merge.LocationsAsset)
}

func (p *Pass) unverifiedBlind(blind merge.Blind) {
	if blind.Guard.Possible() {
		c := Claim{Finding: diag.Finding{Span: blind.Span}, Mod: blind.Patch.Pack.Mod}
		name := blind.Span.Content()
		p.unverifiedGap(c, name, blind.Name.Gap, quote(name)+" depends on")
	}
}

// unverifiedGap records text with a token that has no value. The reason leads up to that token.
func (p *Pass) unverifiedGap(c Claim, name string, gap *merge.Gap, reason string) {
	if gap.PastLimit {
		p.Unverified(c, diag.PastLimit, name, reason+" tokens or includes that multiply past a limit", pinRemedy)
		return
	}
	p.Unverified(c, diag.ComputedValue, name, fmt.Sprintf("%s {{%s}}, whose value is not known", reason, gap.Token),
		"give the token's values with --set, or in the [supplied] table of schedlint.toml")
}

func (p *Pass) listUnreadScripts(npc *npcs.NPC) {
	for _, script := range npc.Scripts {
		variant := script.Variant
		c := aboutWrite(npc.Asset, script.Entry, variant.Last())
		c.NPC = npc.Name
		name := npc.Name + " " + script.Entry.Key
		switch {
		case variant.Gap != nil && variant.Hidden != nil:
			p.Unverified(c, diag.BaseText, name, c.schedule()+" changes part of a script of the game's, whose text is not at hand", gameRemedy)
		case variant.Gap != nil:
			p.unverifiedGap(c, name, variant.Gap, c.schedule()+" depends on")
		case npc.Unexplored != state.Never && variant.Guard.Overlaps(npc.Unexplored):
			p.Unverified(c, diag.PastLimit, name, c.schedule()+" can go in too many ways to check", pinRemedy)
		}
	}
}
