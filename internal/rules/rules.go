// Package rules lists every rule. Each family is a package below this one, and none imports another.
package rules

import (
	"schedlint/internal/check"
	"schedlint/internal/result"
	"schedlint/internal/result/diag"
	"schedlint/internal/rules/conflict"
	"schedlint/internal/rules/content"
	"schedlint/internal/rules/festival"
	"schedlint/internal/rules/location"
	"schedlint/internal/rules/patch"
	"schedlint/internal/rules/script"
	"schedlint/internal/rules/villager"
	"schedlint/internal/rules/walk"
)

// All lists every rule, in the order run.
func All() []*check.Rule {
	return []*check.Rule{
		script.Syntax,
		script.AccidentalCommand,
		script.UnreadStops,
		script.UnknownFriend,
		script.SwallowedStop,
		script.MisplacedField,
		script.OddFacing,
		script.TimeNeverReached,
		script.DuplicateTime,
		script.TimeOrder,
		script.MissingGotoTarget,
		script.GotoLoop,
		script.MissingSpring,
		script.MissingRequiredKey,
		script.InvalidReplacement,
		script.ClosedLocation,
		script.KeyCaseClash,
		script.UnknownLocation,
		walk.StartAtOrigin,
		content.DialogueFormat,
		content.MissingDialogueAsset,
		content.MissingDialogueKey,
		content.MissingTranslation,
		content.UnknownAnimation,
		content.MalformedAnimation,
		content.MalformedSquare,
		content.EditWithoutLoad,
		content.UnknownNPC,
		conflict.InCombination,

		// Walks.
		walk.NoRoute,
		walk.MissingWarp,
		walk.MissingMap,
		walk.UnreachableTile,
		walk.BlockedRoute,
		walk.EarlyArrival,
		walk.LateStop,
		walk.StopLeavesMap,
		walk.WalkThroughWater,
		walk.SharedTile,
		walk.ConflictMapEdit,
		walk.StartInWall,
		walk.SolidStop,
		walk.StopInWater,
		walk.LegOnExit,
		walk.UnopenedWay,
		walk.PlannedOvernight,
		walk.NoIslandRoute,
		walk.Reroute,

		// Maps that fail to load. These need to know which maps are walked on.
		location.RefusedTilesheet,
		location.MissingTilesheet,
		location.MissingLayer,
		location.BadType,

		// Festivals.
		festival.MalformedEntry,
		festival.JoinedEntries,
		festival.UnknownActor,
		festival.MisspeltKey,
		festival.YearGap,
		festival.ReplacedList,
		festival.Overlap,
		festival.OffMap,
		festival.Blocked,
		festival.DroppedIndex,
		festival.NoLine,

		// Villagers.
		villager.MissingPortrait,
		villager.MissingSprite,
		villager.ArtLeftOut,
		villager.MissingHome,
		villager.HomeNeverChosen,
		villager.HomeByDate,
		villager.InvalidQuery,
		villager.NoSchedule,
		villager.DaysWithoutKey,
		villager.FestivalShopWithoutSchedule,
		villager.ScheduleLoadedInPlay,
		villager.LocationAddedInPlay,
		villager.SleepAnimationName,
		villager.SleepIntroFrames,
		villager.BedAwayFromHome,
		villager.DroppedAtTimeZero,
		villager.MailIsNoFlag,
		villager.LineOnlyForSpouse,
		villager.MissingSpouseLine,
		villager.SpouseStaysOut,
		villager.SpouseScriptDropped,
		villager.FestivalKeyWithoutTwin,
		villager.MissingSpouseMap,

		// What the game keeps silent about.
		script.MisspeltKey,
		script.UnfamiliarKey,
		script.UnreachableKey,
		script.HeartKeyGap,
		patch.PatchNeverApplies,
		patch.OverwrittenPatch,
		patch.DuplicateKey,
		content.TokenInLoadedFile,
		patch.MisspeltTarget,
		patch.IgnoredField,
		patch.MisspeltCondition,
		content.LoadDropsKeys,
		content.FrameOffSheet,
		patch.MidDaySwap,

		// Conflicts.
		conflict.SameKey,
		conflict.HiddenKey,
		conflict.SameNPC,
		conflict.DiscardedLoad,

		// These come last, since the rules above merge more assets and so meet more problems.
		patch.InvalidManifest,
		patch.InvalidFile,
		patch.MissingFile,
		patch.InvalidPack,
		patch.NewerFormat,
		patch.InvalidDefinition,
		patch.InvalidPatch,
		patch.SkippedEdit,
		patch.GroupedLayers,
		conflict.DuplicateLoad,
		conflict.ExclusiveLoad,
		patch.ConflictDuplicateID,
		patch.ConflictDependency,
		unusedIgnore,
	}
}

// Run applies every rule.
func Run(in check.Input) *check.Pass { return check.Run(in, All()) }

var unusedIgnore = &check.Rule{
	ID:       "unused-ignore",
	Severity: diag.Warning,
	Summary:  "A schedlint-ignore comment hides no finding.",
	Doc: "The fault has been mended, the rule's name is misspelt, or the comment is not on or directly above " +
		"the finding's line. Left there, it could hide a new fault. Remove it or correct it.",
}

// Pages describes every rule, sorted by ID.
func Pages() []result.Rule { return check.Describe(All()) }
