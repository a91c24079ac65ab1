package check

import (
	"slices"
	"strings"

	"schedlint/contentpatcher"
	"schedlint/internal/model/merge"
	"schedlint/internal/model/state"
)

// frameworks are common mods that add no location, animation, NPC or line of their own that a schedule would use.
var frameworks = []string{
	"Pathoschild.ContentPatcher", "SMAPI.ConsoleCommands", "SMAPI.SaveBackup", "SMAPI.ErrorHandler",
	"spacechase0.SpaceCore", "spacechase0.JsonAssets", "spacechase0.DynamicGameAssets", "spacechase0.CustomNPCFixes",
	"spacechase0.GenericModConfigMenu", "Esca.FarmTypeManager", "Esca.CustomNPCExclusions", "Esca.EMP",
	"PeacefulEnd.CustomCompanions", "PeacefulEnd.AlternativeTextures", "PeacefulEnd.FashionSense",
	"Cherry.ShopTileFramework", "Cherry.ExpandedPreconditionsUtility", "DIGUS.MailFrameworkMod",
	"Digus.ProducerFrameworkMod", "PurrplingCat.QuestFramework", "PurrplingCat.CustomGiftDialogue",
	"ZeroMeters.SAAT.Mod", "TheMightyAmondee.CustomTokens", "TheMightyAmondee.EventLimiter", "Bouhm.NPCMapLocations",
	"Platonymous.Toolkit", "Platonymous.CustomMusic", "SuperAardvark.AntiSocial", "misscoriel.eventrepeater",
	"Spiderbuttons.CMCT", "Spiderbuttons.BETAS", "mushymato.MMAP", "leclair.giftdiscovery", "selph.ExtraMachineConfig",
}

func isFramework(id string) bool {
	return slices.ContainsFunc(frameworks, func(known string) bool { return strings.EqualFold(known, id) })
}

// suppliers are the mods that are always installed with a pack and could define names out of our sight.
type suppliers struct {
	// unseen were not given, or are packs for a framework that we cannot read.
	unseen []string
	// code are C# mods whose manifests we have.
	code []string
}

func (p *Pass) suppliersOf(pack *merge.Pack) *suppliers {
	if s := p.suppliers[pack]; s != nil {
		return s
	}
	s := &suppliers{}
	p.suppliers[pack] = s
	for _, id := range p.World.Requirements(pack.Mod) {
		switch mod := p.World.Mod(id); {
		case isUnseen(p.World, id):
			s.unseen = append(s.unseen, id)
		case mod != nil && isCode(mod):
			s.code = append(s.code, mod.ID)
		}
	}
	// A mod's C# half often requires its pack, rather than the other way round.
	for _, mod := range p.codeMods() {
		companion := slices.ContainsFunc(mod.Dependencies, func(d contentpatcher.Dependency) bool { return strings.EqualFold(d.ID, pack.ID) })
		if companion && !slices.Contains(s.code, mod.ID) {
			s.code = append(s.code, mod.ID)
		}
	}
	return s
}

func isCode(mod *contentpatcher.Mod) bool { return mod.EntryDLL != "" && !isFramework(mod.ID) }

// usesCodeMod reports whether a pack names one of the given C# mods as a dependency, even an optional one.
func (p *Pass) usesCodeMod(pack *merge.Pack) bool {
	return slices.ContainsFunc(pack.Dependencies, func(d contentpatcher.Dependency) bool {
		mod := p.World.Mod(d.ID)
		return mod != nil && isCode(mod)
	})
}

func (p *Pass) codeMods() []*contentpatcher.Mod {
	if p.code == nil {
		p.code = slices.DeleteFunc(slices.Clone(p.World.Loaded), func(mod *contentpatcher.Mod) bool { return !isCode(mod) })
	}
	return p.code
}

// isUnseen reports whether a mod could add anything without our knowing.
func isUnseen(w *merge.World, id string) bool {
	mod := w.Mod(id)
	if mod == nil {
		return !isFramework(id) && !w.Installed
	}
	return mod.EntryDLL == "" && !isFramework(mod.ContentPackFor)
}

// UnseenMods lists the installed mods that a patch relies on and that could define names out of our sight.
func UnseenMods(w *merge.World, patch *merge.Patch) []string {
	return slices.DeleteFunc(slices.Concat(w.Requirements(patch.Pack.Mod), patch.ModsAskedAbout()), func(id string) bool {
		return !isUnseen(w, id) || w.HasMod(id) == state.Never
	})
}

// askedFor gives the unseen and C# mods that a patch's conditions ask about, and the states in which one of them is installed.
func (p *Pass) askedFor(patch *merge.Patch) (ids []string, installed state.Guard) {
	for _, asked := range patch.ModsAskedAbout() {
		// A mod brings along those that it requires.
		brought := []string{asked}
		if mod := p.World.Mod(asked); mod != nil {
			brought = append(brought, p.World.Requirements(mod)...)
		}
		for _, id := range brought {
			if mod := p.World.Mod(id); isUnseen(p.World, id) || mod != nil && isCode(mod) {
				if installed = installed.Or(p.World.HasMod(asked)); !slices.Contains(ids, id) {
					ids = append(ids, id)
				}
			}
		}
	}
	return ids, installed
}

// mayBeSupplied reports whether, throughout some states, a mod is installed that could define what a patch relies on.
func (p *Pass) mayBeSupplied(patch *merge.Patch, where state.Guard) bool {
	s := p.suppliersOf(patch.Pack)
	_, installed := p.askedFor(patch)
	return len(s.unseen)+len(s.code) > 0 || installed != state.Never && where.Implies(installed)
}
