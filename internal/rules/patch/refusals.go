package patch

import (
	"slices"

	"schedlint/contentpatcher"
	"schedlint/internal/check"
	"schedlint/internal/format/record"
	"schedlint/internal/model/gamemap"
	"schedlint/internal/model/merge"
	"schedlint/internal/model/state"
	"schedlint/internal/result/diag"
)

// refusals makes the Run of a rule that reports some kinds of problem as Content Patcher or SMAPI would meet them.
func refusals(kinds ...contentpatcher.ProblemKind) func(*check.Pass) {
	return func(p *check.Pass) {
		for _, problem := range p.World.Problems {
			if slices.Contains(kinds, problem.Kind) && p.Used.AffectsSchedules(problem) {
				reportRefusal(p, problem)
			}
		}
	}
}

var InvalidManifest = &check.Rule{
	ID:       "invalid-manifest",
	Severity: diag.Error,
	Summary:  "SMAPI does not load a mod, because of its manifest or its place.",
	Doc: "A mod's folder needs a `manifest.json` with `Name`, `UniqueID`, `Version`, and either `ContentPackFor` or `EntryDll`. " +
		"SMAPI does not look inside another mod, or below a folder that holds other files.",
	Bad:  `"UniqueID": "Example Wren"`,
	Good: `"UniqueID": "Example.Wren"`,
	Run:  refusals(contentpatcher.ModInvalidManifest, contentpatcher.ModHidden),
}

var InvalidFile = &check.Rule{
	ID:       "invalid-file",
	Severity: diag.Error,
	Summary:  "The game cannot read one of the pack's files.",
	Doc: "The game forgives comments, trailing commas and unquoted keys. It does not forgive a missing comma, a single backslash, " +
		"or a value of the wrong shape, and then nothing in that file is used. An included file must have `Changes` and no other root field.",
	Bad:  `"spring": "900 Town 40 66 2"` + "\n" + `"summer": "900 Beach 36 14 2"`,
	Good: `"spring": "900 Town 40 66 2",` + "\n" + `"summer": "900 Beach 36 14 2"`,
	Run: func(p *check.Pass) {
		refusals(contentpatcher.PackUnreadable, contentpatcher.IncludeUnreadable, contentpatcher.IncludeEmpty,
			contentpatcher.IncludeForbiddenField, merge.LoadUnreadableFile)(p)
		for _, pack := range p.World.Packs {
			for _, problem := range pack.TranslationProblems() {
				reportRefusal(p, merge.Problem{Problem: problem, Runs: pack.Present, Fault: state.Always})
			}
		}
	},
}

var MissingFile = &check.Rule{
	ID:       "missing-file",
	Severity: diag.Error,
	Summary:  "A patch's FromFile does not exist.",
	Doc: "The path always starts at the folder that holds `content.json`, even in an included file. Capital letters and the kind of slash do not matter. " +
		"A missing `Include` is an error if its name, or the file that it is a slip for, shows that it is for a villager, and otherwise a warning.",
	Bad:  `{ "Action": "Include", "FromFile": "schedule.json" }`,
	Good: `{ "Action": "Include", "FromFile": "data/schedule.json" }`,
	Run:  refusals(contentpatcher.IncludeMissingFile, merge.LoadMissingFile, contentpatcher.EditMissingFile),
}

var InvalidPack = &check.Rule{
	ID:       "invalid-pack",
	Severity: diag.Error,
	Summary:  "Content Patcher drops a whole pack or file, because of its Format or because it is empty.",
	Doc: "`content.json` needs a `Format` that Content Patcher knows, and some `Changes`. " +
		"A field that is newer than the declared Format drops the pack, or every patch in its file.",
	Bad:  `"Format": "1.30.0", "Changes": [{ "Action": "Load", "Priority": "Low", ... }]`,
	Good: `"Format": "2.0.0", "Changes": [{ "Action": "Load", "Priority": "Low", ... }]`,
	Run: refusals(contentpatcher.PackMissingFormat, contentpatcher.PackUnsupportedFormat, contentpatcher.PackNeedsNewerFormat,
		contentpatcher.PackEmpty, contentpatcher.FileNeedsNewerFormat),
}

var NewerFormat = &check.Rule{
	ID:       "newer-format",
	Severity: diag.Warning,
	Summary:  "A pack's Format is newer than any that schedlint knows.",
	Doc:      "The check goes on as for the newest known Format. Patches that use an unknown token or keyword are listed as unverified.",
	Run:      refusals(contentpatcher.PackNewerFormat),
}

var InvalidDefinition = &check.Rule{
	ID:       "invalid-definition",
	Severity: diag.Error,
	Summary:  "Content Patcher ignores a config option, dynamic token, alias or custom location.",
	Doc: "The item is dropped with a warning in the log, and every patch that uses it is lost or goes wrong. " +
		"A custom location is an error; the others are warnings, since each patch that they cost is reported itself.",
	Bad:  `"ConfigSchema": { "EarlyRiser": { "AllowValues": "true, false" } }`,
	Good: `"ConfigSchema": { "EarlyRiser": { "AllowValues": "true, false", "Default": "false" } }`,
	Run: refusals(contentpatcher.ConfigInvalidField, contentpatcher.ConfigUnknownKey, contentpatcher.ConfigValueNotAllowed,
		contentpatcher.TokenInvalidDynamic, contentpatcher.TokenInvalidAlias, contentpatcher.LocationInvalid, contentpatcher.LocationDuplicateName),
}

var InvalidPatch = &check.Rule{
	ID:       "invalid-patch",
	Severity: diag.Error,
	Summary:  "Content Patcher rejects a patch that bears on schedules.",
	Doc: "An unknown token or action, a condition with a value that the token cannot have, a bad priority or a missing field " +
		"costs the whole patch, whatever its other conditions say.",
	Bad:  `"When": { "Season": "spring, autumn" }`,
	Good: `"When": { "Season": "spring, fall" }`,
	Run: refusals(contentpatcher.PatchUnknownToken, contentpatcher.PatchNeedsNewerFormat, contentpatcher.PatchInvalidCondition,
		contentpatcher.PatchInvalidAction, contentpatcher.PatchInvalidPriority, contentpatcher.PatchSlashInField,
		contentpatcher.PatchInvalidField, contentpatcher.PatchNeverReady, contentpatcher.IncludeLoop),
}

var SkippedEdit = &check.Rule{
	ID:       "skipped-edit",
	Severity: diag.Error,
	Summary:  "Content Patcher skips one item of an edit.",
	Doc: "`Fields`, `TargetField` and text operations need their entry to exist already, `Fields` cannot add a stop, " +
		"and each value must have the type that the asset holds. The other items of the patch still apply.",
	Bad:  `"Fields": { "spring": { "7": "2200 bed" } }`,
	Good: `"TextOperations": [{ "Operation": "Append", "Target": ["Entries", "spring"], "Value": "2200 bed", "Delimiter": "/" }]`,
	Run: refusals(record.WrongValueType, record.UnknownMember, record.MissingEntry, record.BadFieldIndex,
		record.BadTargetField, record.BadTextOperation, record.NotAList, gamemap.BadWarp, gamemap.BadArea),
}

var ConflictDuplicateID = &check.Rule{
	ID:       "conflict-duplicate-id",
	Severity: diag.Error,
	Summary:  "Two mod folders have the same UniqueID.",
	Doc:      "SMAPI loads neither. It is usually one mod installed twice: delete the older folder.",
	Run:      refusals(contentpatcher.ModDuplicateID),
}

var ConflictDependency = &check.Rule{
	ID:       "conflict-dependency",
	Severity: diag.Error,
	Summary:  "A mod needs another that is missing, too old, broken, or needs it in turn.",
	Doc:      "SMAPI does not load the mod. A dependency that is absent counts only with `--installed`, since a repository does not hold its frameworks.",
	Run: refusals(contentpatcher.ModMissingDependency, contentpatcher.ModFailedDependency,
		contentpatcher.ModDependencyTooOld, contentpatcher.ModDependencyCycle),
}

var GroupedLayers = &check.Rule{
	ID:       "grouped-layers",
	Severity: diag.Error,
	Summary:  "A map has its Back, Buildings or Paths layer inside a Tiled group.",
	Doc: "The game reads only the layers at the top of Tiled's list. Those in a group are dropped without a word, " +
		"with their walls, doors and tile properties. It is an error where a walk fails for it, and otherwise a warning.",
	Run: refusals(gamemap.GroupedLayers),
}
