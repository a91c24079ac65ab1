package patch

import (
	"errors"
	"slices"
	"strings"

	"schedlint/contentpatcher"
	"schedlint/internal/base/limit"
	"schedlint/internal/check"
	"schedlint/internal/format/record"
	"schedlint/internal/model/gamemap"
	"schedlint/internal/model/merge"
	"schedlint/internal/model/state"
	"schedlint/internal/result/diag"
)

// otherParties gives the manifests of the mods over which SMAPI refuses another.
func otherParties(p *check.Pass, problem merge.Problem) []diag.Related {
	var id, message string
	switch problem.Kind {
	case contentpatcher.ModDuplicateID:
		id, message = problem.Mod.ID, "this mod has the same ID"
	case contentpatcher.ModDependencyTooOld, contentpatcher.ModDependencyCycle:
		for _, dependency := range problem.Mod.Dependencies {
			if dependency.Span == problem.Span {
				id, message = dependency.ID, "this is the mod that it needs"
			}
		}
	}
	if id == "" {
		return nil
	}
	var parties []diag.Related
	for _, mod := range slices.Concat(p.World.Mods, p.World.With) {
		if mod != problem.Mod && strings.EqualFold(mod.ID, id) {
			parties = append(parties, diag.Related{Pack: mod.ID, Span: mod.Span, Message: message})
		}
	}
	return parties
}

// notChecked rewords a refusal that is ours, so that it does not blame the game.
func notChecked(c check.Claim, kind contentpatcher.ProblemKind) check.Claim {
	var part string
	switch kind.Loss() {
	case contentpatcher.LostMod, contentpatcher.LostPack, contentpatcher.LostPatch, contentpatcher.LostToken, contentpatcher.LostLocation:
		part = "this " + string(kind.Loss())
	case contentpatcher.LostEdit:
		part = "this change"
	default:
		part = "this file"
	}
	return c.WithEffect("%s was not checked; the limit is schedlint's own, and the game may well read it", part).
		WithHelp("make it smaller or simpler so that it can be checked, or accept this finding")
}

func reportRefusal(p *check.Pass, problem merge.Problem) {
	if errors.Is(problem.Cause, limit.ErrLink) {
		return // the link is listed as unverified
	}
	c := check.AboutProblem(problem)
	c.Related = otherParties(p, problem)
	c.Effect = map[contentpatcher.Loss]string{
		contentpatcher.LostMod:          "SMAPI does not load the mod",
		contentpatcher.LostPack:         "Content Patcher loads nothing from this pack",
		contentpatcher.LostFile:         "Content Patcher skips every patch in this file",
		contentpatcher.LostInclude:      "Content Patcher skips every patch in that file",
		contentpatcher.LostPatch:        "Content Patcher skips the whole patch",
		contentpatcher.LostLoad:         "Content Patcher logs an error, and the asset is not loaded",
		contentpatcher.LostEdit:         "Content Patcher logs a warning and skips this change",
		contentpatcher.LostLocation:     "the location is not added",
		contentpatcher.LostTranslations: "every line from this file shows as \"(no translation)\" or in another language",
		contentpatcher.LostConfig:       "patches that use this option may not do what you expect",
		contentpatcher.LostToken:        "patches that use this token are skipped, or get an earlier value",
	}[problem.Kind.Loss()]
	if problem.PastLimit {
		c = notChecked(c, problem.Kind)
	}
	switch lost := problem.Kind.Loss(); {
	case problem.Kind == contentpatcher.PackNewerFormat:
		c.Effect = "none, if players have a Content Patcher that knows it"
	case problem.Kind == contentpatcher.ConfigUnknownKey:
		c = c.LowerTo(diag.Note).WithEffect("Content Patcher drops the setting")
	case lost == contentpatcher.LostConfig || lost == contentpatcher.LostToken || problem.Kind == contentpatcher.IncludeEmpty:
		c = c.LowerTo(diag.Warning)
	case problem.PastLimit:
	case problem.Kind == contentpatcher.IncludeMissingFile && !isMeantForVillagers(p, problem):
		c = c.LowerTo(diag.Warning).WithEffect("%s; nothing shows whether a villager needs them", c.Effect)
	case problem.Kind == record.WrongValueType && strings.EqualFold(problem.Key, "When"):
		c = c.Say("When stands inside Entries, so it is taken for an entry").
			WithEffect("Content Patcher logs a warning, and applies the patch whether or not those conditions hold").WithHelp("move it out of Entries, and put it beside Target")
	case problem.Kind == gamemap.GroupedLayers:
		c = c.LowerTo(diag.Warning).WithEffect("the game leaves out those layers' tiles and properties")
	case problem.Patch != nil && problem.Patch.Action == contentpatcher.EditMap:
		// A walk that needs the patch makes it an error again.
		if c = c.LowerTo(diag.Warning); problem.Kind == contentpatcher.EditMissingFile {
			c.Effect = "Content Patcher skips the whole patch"
		}
	case problem.Key != "" && problem.Patch != nil && slices.Contains([]contentpatcher.ProblemKind{record.MissingEntry, record.BadTargetField, record.BadTextOperation}, problem.Kind):
		if asset := p.World.Asset(problem.Asset); !asset.Has(problem.Key).Overlaps(c.Runs.And(c.Fault)) {
			// The NPC may be an optional mod's, and without that mod nobody is the worse for it.
			if asset.Name == merge.CharactersAsset && p.Mods.IsUnknownNPC(problem.Key) && !p.Mods.HasOwnPrefix(problem.Patch.Pack, problem.Key) {
				c = c.LowerTo(diag.Warning).WithHelp(`%s; for another mod's NPC, add "HasMod" to the patch's When`, c.Suggestion)
			}
			p.ReportMissing(check.Need{
				Claim: c, Kind: "entry", Setting: "keys", Name: problem.Key, In: asset, Known: asset.Keys,
				Defined: asset.Has(problem.Key) != state.Never, Ours: asset.LoadedBy(problem.Patch),
			})
			return
		}
	}
	p.Report(c)
}
