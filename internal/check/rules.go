package check

import (
	"slices"
	"strings"

	"schedlint/internal/result"
	"schedlint/internal/result/diag"
)

// Rule is one kind of finding.
type Rule struct {
	// ID is permanent: settings, baselines and SARIF refer to it.
	ID string
	// Severity is the worst level that the rule gives.
	Severity diag.Severity
	Summary  string
	// Doc says what happens in the game and what to do, in Markdown.
	Doc string
	// Bad and Good are an example of the fault and its repair, as they would stand in a pack.
	Bad, Good string
	// Run is nil for a rule whose findings come from another rule's work.
	Run func(*Pass)
}

// rules lists every rule, in the order run.
func rules() []*Rule {
	return []*Rule{
		scriptSyntax,
		accidentalCommand,
		unreadStops,
		unknownFriend,
		swallowedStop,
		misplacedField,
		oddFacing,
		timeNeverReached,
		duplicateTime,
		timeOrder,
		missingGotoTarget,
		gotoLoop,
		missingSpring,
		missingRequiredKey,
		invalidReplacement,
		closedLocation,
		keyCaseClash,
		unknownLocation,
		startAtOrigin,
		dialogueFormat,
		missingDialogueAsset,
		missingDialogueKey,
		missingTranslation,
		unknownAnimation,
		malformedAnimation,
		malformedSquare,
		editWithoutLoad,
		unknownNPC,
		conflictInCombination,

		// Walks.
		noRoute,
		missingWarp,
		missingMap,
		unreachableTile,
		blockedRoute,
		earlyArrival,
		lateStop,
		stopLeavesMap,
		walkThroughWater,
		sharedTile,
		conflictMapEdit,

		// What the game keeps silent about.
		misspeltKey,
		unfamiliarKey,
		unreachableKey,
		heartKeyGap,
		patchNeverApplies,
		overwrittenPatch,
		duplicateKey,
		tokenInLoadedFile,
		misspeltTarget,
		ignoredField,
		misspeltCondition,
		loadDropsKeys,
		frameOffSheet,
		midDaySwap,

		// Conflicts.
		conflictSameKey,
		conflictHiddenKey,
		conflictSameNPC,
		conflictDiscardedLoad,

		// These come last, since the rules above merge more assets and so meet more problems.
		invalidManifest,
		invalidFile,
		missingFile,
		invalidPack,
		newerFormat,
		invalidDefinition,
		invalidPatch,
		skippedEdit,
		duplicateLoad,
		conflictExclusiveLoad,
		conflictDuplicateID,
		conflictDependency,
		unusedIgnore,
	}
}

var unusedIgnore = &Rule{
	ID:       "unused-ignore",
	Severity: diag.Warning,
	Summary:  "A schedlint-ignore comment hides no finding.",
	Doc: "The fault has been mended, the rule's name is misspelt, or the comment is not on or directly above " +
		"the finding's line. Left there, it could hide a new fault. Remove it or correct it.",
}

// Rules describes every rule, sorted by ID.
func Rules() []result.Rule {
	var described []result.Rule
	for _, rule := range rules() {
		doc := rule.Doc
		if rule.Bad != "" {
			doc += "\n\nWrong:\n\n```jsonc\n" + rule.Bad + "\n```\n\nRight:\n\n```jsonc\n" + rule.Good + "\n```"
		}
		described = append(described, result.Rule{ID: rule.ID, Severity: rule.Severity, Summary: rule.Summary, Doc: doc})
	}
	slices.SortFunc(described, func(a, b result.Rule) int { return strings.Compare(a.ID, b.ID) })
	return described
}
