package patch

import (
	"path"
	"slices"
	"strings"

	"schedlint/contentpatcher"
	"schedlint/internal/check"
	"schedlint/internal/game"
	"schedlint/internal/model/merge"
	"schedlint/internal/model/npcs"
)

// villagerWords are parts of the names that authors give to the files that make a villager.
var villagerWords = []string{"schedul", "disposition", "character", "villager", "npc.", "npcs.", "npcdata"}

// isMeantForVillagers reports whether an Include whose file is missing is known to cost a villager something:
// by the patches of the file that it is a slip for or, with no such file, by its own words.
func isMeantForVillagers(p *check.Pass, problem merge.Problem) bool {
	if targets := p.TargetsLostTo(problem); len(targets) > 0 {
		return slices.ContainsFunc(targets, func(target string) bool { return bearsOnVillagers(p, target) })
	}
	if problem.Patch == nil {
		return false
	}
	text := strings.ToLower(problem.Patch.Span.Content())
	if slices.ContainsFunc(villagerWords, func(word string) bool { return strings.Contains(text, word) }) {
		return true
	}
	file := path.Base(contentpatcher.AssetName(problem.Span.Content()))
	stem := strings.TrimSuffix(file, path.Ext(file))
	return slices.ContainsFunc(p.Cast.Touched(), func(npc *npcs.NPC) bool {
		return strings.EqualFold(stem, npc.Name[strings.LastIndexAny(npc.Name, "_.")+1:])
	})
}

// bearsOnVillagers takes a target in lower case, which may be only the start of a name.
func bearsOnVillagers(p *check.Pass, target string) bool {
	folders := []string{merge.SpritesFolder, merge.PortraitsFolder, game.FestivalsFolder}
	holdsTarget := func(folder string) bool { return strings.HasPrefix(target, strings.ToLower(folder)) }
	return merge.IsCore(target) || p.Used.IsWalkedOn(target) || slices.ContainsFunc(folders, holdsTarget)
}
