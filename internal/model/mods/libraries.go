package mods

import (
	"strings"
	"sync"
)

const contentPatcherID = "Pathoschild.ContentPatcher"

// libraries are common frameworks, and libraries of art or sound. None adds a location, animation, NPC or line
// that a schedule would use, and none opens a way on a map.
var libraries = []string{
	contentPatcherID, "SMAPI.ConsoleCommands", "SMAPI.SaveBackup", "SMAPI.ErrorHandler",
	"spacechase0.SpaceCore", "spacechase0.JsonAssets", "spacechase0.DynamicGameAssets", "spacechase0.CustomNPCFixes",
	"spacechase0.GenericModConfigMenu", "spacechase0.ContentPatcherAnimations",
	"Esca.FarmTypeManager", "Esca.CustomNPCExclusions", "Esca.EMP",
	"PeacefulEnd.CustomCompanions", "PeacefulEnd.AlternativeTextures", "PeacefulEnd.FashionSense",
	"Cherry.ShopTileFramework", "Cherry.ExpandedPreconditionsUtility", "DIGUS.MailFrameworkMod",
	"Digus.ProducerFrameworkMod", "PurrplingCat.QuestFramework", "PurrplingCat.CustomGiftDialogue",
	"TheMightyAmondee.CustomTokens", "TheMightyAmondee.EventLimiter", "Bouhm.NPCMapLocations",
	"Platonymous.Toolkit", "SuperAardvark.AntiSocial", "misscoriel.eventrepeater",
	"Spiderbuttons.CMCT", "Spiderbuttons.BETAS", "Spiderbuttons.SpecialPowerUtilities",
	"mushymato.MMAP", "mushymato.TrinketTinker", "selph.ExtraMachineConfig", "furyx639.CustomBush",
	"leclair.giftdiscovery", "leclair.bettercrafting", "leclair.cloudyskies", "leclair.morenightlyevents",
	"mistyspring.ItemExtensions", "DecidedlyHuman.MappingExtensionsAndExtraProperties", "sophie.Calcifer",
	"jltaylor-us.GMCMOptions", "Datamancer.CustomFixedDialogue",

	// Sound.
	"ZeroMeters.SAAT.Mod", "ZeroMeters.SAAT.API", "Platonymous.CustomMusic",

	// Tilesheets. The doubled letter is in the mod's own ID.
	"DaisyNiko.Tilesheets", "Lumisteria.LumiTilesheetsIndoor", "Lumisteria.TtilesheetsOutdoor", "hxw.tilesheets",
}

var librarySet = sync.OnceValue(func() map[string]bool {
	set := map[string]bool{}
	for _, id := range libraries {
		set[strings.ToLower(id)] = true
	}
	return set
})

func isLibrary(id string) bool { return librarySet()[strings.ToLower(id)] }
