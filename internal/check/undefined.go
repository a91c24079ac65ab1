package check

import (
	"slices"
	"strings"

	"schedlint/contentpatcher"
	"schedlint/internal/base/budget"
	"schedlint/internal/base/typo"
	"schedlint/internal/model/merge"
	"schedlint/internal/model/mods"
	"schedlint/internal/model/state"
	"schedlint/internal/result/diag"
)

// An undefined is a name that no state has, with what we can tell about it.
type undefined struct {
	Need
	pack     *merge.Pack
	evidence mods.Evidence
	// isTypo says that the name is a near miss, or a real name without its number.
	isTypo bool
}

// reportUndefined gives the verdict on a name that no state has. An absent mod excuses it only with evidence.
// The cases are the rows of "What an absent mod can excuse" in docs/verdicts.md, and the first that fits decides.
func (p *Pass) reportUndefined(n Need) {
	if p.leaveImageToMods(n) {
		return
	}
	if p.nameWork.Spent() {
		p.LeaveUndone(n.Claim, "nothing adds "+Quote(n.Name)+", and too many names are missing to weigh this one")
		return
	}
	u := p.describeUndefined(n)
	required := p.Mods.SuppliersOf(u.pack)
	switch {
	case u.awaitsCode() && len(p.Mods.CodeWith(u.pack)) > 0:
		u.doubtCode(p.Mods.CodeWith(u.pack))
	case p.isOwn(u):
		if parts := p.Mods.OwnParts(u.pack); len(parts) > 0 && !u.isTypo && !u.Ours {
			u.doubtCode(parts)
		}
		// Two mods may each give lines to one of the game's villagers, whichever of them loads the asset.
		if u.evidence.Sign == mods.AskedFor && !u.isTypo && p.isGamesNPC(u.NPC) && !p.Mods.HasOwnPrefix(u.pack, u.Name) {
			u.Claim = p.DoubtAbsent(u.Claim, u.evidence.IDs, "adds it")
		}
	case strings.EqualFold(u.Name, u.meant):
	case u.evidence.Found() && u.evidence.Sign >= mods.Host && typo.IsKeySlip(u.Name, u.meant):
		u.Claim = p.DoubtAbsent(u.Claim, u.evidence.IDs, "adds it")
	case u.evidence.Found():
		p.leaveToMods(u.Need, u.evidence)
		return
	case p.isForOptionalNPC(u):
		p.leaveToOptionalNPC(u.Need)
		return
	case len(required.Unseen) > 0:
		u.Claim = p.DoubtAbsent(u.Claim, required.Unseen, "adds it")
	case u.isTypo:
	case len(required.Code) > 0:
		u.doubtCode(required.Code)
	default:
		u.Claim = p.doubtUndeclared(u)
	}
	p.reportUnlessComputed(u.Need, u.isTypo)
}

// Guess is typo.Nearest for advice that a finding can do without. It finds nothing once that work is past the budget.
func (p *Pass) Guess(word string, known func() []string) (string, bool) {
	if p.nameWork.Spent() {
		return "", false
	}
	names := known()
	p.nameWork.Spend(len(names), budget.Name)
	return typo.Nearest(word, names)
}

// describeUndefined looks for evidence, and for the name that was meant, which it puts in the help.
func (p *Pass) describeUndefined(n Need) *undefined {
	u := &undefined{Need: n, pack: n.Patch.Pack, evidence: p.Mods.ForName(n.Patch, n.Runs.And(n.Fault), n.Name)}
	if unseen := p.Mods.SuppliersOf(u.pack).Unseen; n.ShowsHost && !u.evidence.Found() && len(unseen) > 0 {
		u.evidence = mods.Evidence{Sign: mods.Host, IDs: unseen}
	}
	known := n.Known()
	p.nameWork.Spend(len(known), budget.Name)
	nearest := typo.Nearest
	if n.assetName() == merge.CharactersAsset {
		nearest = typo.NearestPerson
	}
	u.meant, _ = nearest(n.Name, known)
	// An add-on's names are often like its host's, and numbered after them.
	mayExtend := !n.Ours && !n.OfOwnNPC && (u.evidence.Found() || p.Mods.IsUnknownNPC(n.NPC))
	if u.meant != "" && (mayExtend && n.Borrowed || (mayExtend || len(p.Mods.SuppliersOf(u.pack).Code) > 0 && !n.Ours) && !n.surelyMeans(u.meant)) {
		u.meant = ""
	}
	n.Cause = n.Kind + " " + n.assetName() + ":" + n.Name
	switch series := numberedForms(n.Name, known); {
	case u.meant != "":
		u.Claim, u.isTypo = n.suggest(u.meant, known), true
	case len(series) > 0:
		u.Claim, u.isTypo = n.WithHelp("did you mean %s?", state.List(series, "or")), !mayExtend
	default:
		u.Claim = n.Claim
	}
	return u
}

// awaitsCode reports whether the name is a location that has its entry, but no CreateOnLoad.
func (u *undefined) awaitsCode() bool {
	return u.assetName() == merge.LocationsAsset && u.In.Has(u.Name) != state.Never
}

// isOwn reports whether the name is the pack's own, so that no other author's mod can be expected to have it.
func (p *Pass) isOwn(u *undefined) bool {
	// An add-on may share its host's prefix, so a prefix that is less than the ID counts only with no sign of a host.
	if u.assetName() == merge.LocationsAsset && !u.evidence.Found() && len(p.Mods.SuppliersOf(u.pack).Unseen) > 0 && p.Mods.IsLikeOwnLocations(u.pack, u.Name) {
		return true
	}
	return u.Ours || u.OfOwnNPC || p.Mods.HasOwnPrefix(u.pack, u.Name) || u.meant != "" && p.defines(u.pack, u.In, u.meant)
}

func (p *Pass) isGamesNPC(name string) bool {
	entry := p.World.Asset(merge.CharactersAsset).Entry(name)
	return entry != nil && entry.Writes[0].By == nil
}

// defines reports whether a pack adds a key to an asset, or, with no asset, loads the asset of that name.
func (p *Pass) defines(pack *merge.Pack, in *merge.Asset, name string) bool {
	if in == nil {
		return !p.World.Game.Has(name) && slices.ContainsFunc(p.World.PatchesFor(name), func(patch *merge.Patch) bool {
			return patch.Pack == pack && patch.Action == contentpatcher.Load
		})
	}
	entry := in.Entry(name)
	return entry != nil && entry.Writes[0].Pack() == pack
}

// isForOptionalNPC reports whether the name is in the schedule of an NPC whom some other mod may add.
// A pack that loads the schedule, or puts its ID before the name, means to add the NPC itself.
func (p *Pass) isForOptionalNPC(u *undefined) bool {
	return u.AtMost != diag.Note && p.Mods.IsUnknownNPC(u.NPC) && !p.Cast.NPC(u.NPC).Asset.LoadedBy(u.Patch) && !p.Mods.HasOwnPrefix(u.pack, u.NPC)
}

func (u *undefined) doubtCode(ids []string) {
	u.Claim = u.LowerTo(diag.Warning).WithHelp("%s; if %s adds it, list it under %s in the [supplied] table of schedlint.toml",
		u.Suggestion, "the code of "+state.List(ids, "or"), u.Setting)
}

// doubtUndeclared lowers a claim where the pack may rely on a mod that its manifest does not require.
func (p *Pass) doubtUndeclared(u *undefined) Claim {
	if u.assetName() == merge.LocationsAsset {
		if prefix, names := p.Mods.UndeclaredPrefix(u.pack, u.Name); prefix != "" {
			c := u.LowerTo(diag.Warning).Say("this pack uses the %s, which look like another mod's, but it requires no such mod", SomeOf("location", names)).
				WithEffect("without that mod, NPCs cannot go to these locations or live there").
				WithHelp("add the mod whose names start with %s to Dependencies in manifest.json, or ask for it with HasMod in each patch's When", prefix)
			c.Cause = "prefix " + strings.ToLower(prefix)
			return c
		}
	}
	if ids := p.Mods.GivenAlone(u.pack, u.Name); len(ids) > 0 {
		return u.LowerTo(diag.Warning).WithHelp("%s; if another part of the download of %s adds it, require that part too, and pass it with --with",
			u.Suggestion, state.List(ids, "or"))
	}
	if !u.Unlikely && (p.World.Installed && p.Mods.UsesCodeMod(u.pack) || p.needsUnseenMod(u.pack, u.Runs.And(u.Fault))) {
		return u.LowerTo(diag.Warning)
	}
	return u.Claim
}
