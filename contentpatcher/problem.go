package contentpatcher

import (
	"errors"
	"fmt"
	"strings"

	"schedlint/internal/base/limit"
	"schedlint/internal/base/typo"
	"schedlint/internal/format/source"
)

// Problem is a mistake in a mod, mostly one for which SMAPI or Content Patcher drops something.
type Problem struct {
	Kind ProblemKind
	Mod  *Mod
	// Span is the text to change. It is never zero: a missing file is an empty one.
	Span source.Span
	// Message says what is wrong and Suggestion what to change. Neither ends in a full stop.
	Message, Suggestion string
	// PastLimit marks a refusal that is schedlint's own. The game may well accept the text.
	PastLimit bool
	// Cause is the error from reading a file, if that is what failed.
	Cause error
	// Location names the custom location that is not added, if that is what is lost.
	Location string
}

// ProblemKind is what is lost, a colon, and why.
type ProblemKind string

// Mistakes that SMAPI or Content Patcher logs.
const (
	ModDuplicateID       ProblemKind = "mod: duplicate id"
	ModInvalidManifest   ProblemKind = "mod: invalid manifest"
	ModMissingDependency ProblemKind = "mod: missing dependency"
	ModFailedDependency  ProblemKind = "mod: failed dependency"
	ModDependencyTooOld  ProblemKind = "mod: dependency too old"
	ModDependencyCycle   ProblemKind = "mod: dependency cycle"

	PackMissingFormat     ProblemKind = "pack: missing format"
	PackUnsupportedFormat ProblemKind = "pack: unsupported format"
	PackNeedsNewerFormat  ProblemKind = "pack: needs newer format"
	PackUnreadable        ProblemKind = "pack: unreadable"
	PackEmpty             ProblemKind = "pack: no changes"

	FileNeedsNewerFormat ProblemKind = "file: needs newer format"

	ConfigInvalidField ProblemKind = "config: invalid schema field"
	ConfigUnknownKey   ProblemKind = "config: unknown key"

	TokenInvalidDynamic ProblemKind = "token: invalid dynamic token"
	TokenInvalidAlias   ProblemKind = "token: invalid alias"

	LocationInvalid       ProblemKind = "location: invalid"
	LocationDuplicateName ProblemKind = "location: duplicate name"

	PatchUnknownToken     ProblemKind = "patch: unknown token"
	PatchNeedsNewerFormat ProblemKind = "patch: needs newer format"
	PatchInvalidCondition ProblemKind = "patch: invalid condition"
	PatchInvalidAction    ProblemKind = "patch: invalid action"
	PatchInvalidPriority  ProblemKind = "patch: invalid priority"
	PatchSlashInField     ProblemKind = "patch: slash in field value"
	PatchInvalidField     ProblemKind = "patch: invalid field"

	IncludeMissingFile    ProblemKind = "include: missing file"
	IncludeUnreadable     ProblemKind = "include: unreadable file"
	IncludeEmpty          ProblemKind = "include: no changes"
	IncludeForbiddenField ProblemKind = "include: forbidden field"
	// IncludeLoop is for callers of Pack.Include, which alone know the chain of includes.
	IncludeLoop ProblemKind = "include: loop"

	EditMissingFile    ProblemKind = "edit: missing file"
	EditUnreadableFile ProblemKind = "edit: unreadable file"
)

// Mistakes that the game keeps silent about.
const (
	// ModHidden is a mod that SMAPI's scan never reaches.
	ModHidden ProblemKind = "mod: hidden"
	// ConfigValueNotAllowed is a value in config.json that breaks the schema, and is used all the same.
	ConfigValueNotAllowed ProblemKind = "config: value not allowed"
	// TranslationUnreadable is an i18n file whose texts are lost.
	TranslationUnreadable ProblemKind = "i18n: unreadable"
	// PatchNeverReady is a patch that is accepted and never applies, for an unknown token inside another.
	PatchNeverReady ProblemKind = "patch: never ready"
)

// What may be no mistake: see ProblemKind.Unverified.
const (
	// PackNewerFormat is a Format newer than any that this package knows. The pack is still read.
	PackNewerFormat ProblemKind = "pack: newer format"
	// PatchUnverified is a patch in such a pack that uses a token or keyword which may be new, or any patch with too many keys.
	PatchUnverified ProblemKind = "patch: unverified"
	// TokenUnverified is the same for a dynamic token.
	TokenUnverified ProblemKind = "token: unverified"
	// ModOtherCopy is a pack that was not read because an earlier one has its ID, outside a Mods folder.
	ModOtherCopy ProblemKind = "mod: other copy"
	// FileTooManyPatches is a file whose lists of targets and files multiply past the limit.
	FileTooManyPatches ProblemKind = "file: too many patches"
)

// Loss is what the game drops because of a problem.
type Loss string

// What a problem can cost.
const (
	LostMod  Loss = "mod"
	LostPack Loss = "pack"
	// LostFile is every patch in the file that holds the problem, and LostInclude every patch in the file that it names.
	LostFile    Loss = "file"
	LostInclude Loss = "include"
	LostPatch   Loss = "patch"
	// LostLoad is the asset that a patch loads, and LostEdit one change of a patch.
	LostLoad         Loss = "load"
	LostEdit         Loss = "edit"
	LostLocation     Loss = "location"
	LostTranslations Loss = "i18n"
	LostConfig       Loss = "config"
	LostToken        Loss = "token"
)

// Loss is what a problem of this kind costs.
func (k ProblemKind) Loss() Loss {
	lost, _, _ := strings.Cut(string(k), ":")
	return Loss(lost)
}

// Lost is Loss as a plain string.
func (k ProblemKind) Lost() string { return string(k.Loss()) }

// Unverified reports whether something was left out that the game may well accept.
func (k ProblemKind) Unverified() bool {
	return k == PatchUnverified || k == TokenUnverified || k == ModOtherCopy || k == FileTooManyPatches
}

func (m *Mod) problem(kind ProblemKind, at source.Span, format string, args ...any) *Problem {
	return &Problem{Kind: kind, Mod: m, Span: at, Message: fmt.Sprintf(format, args...)}
}

func (p *Problem) suggest(format string, args ...any) *Problem {
	p.Suggestion = fmt.Sprintf(format, args...)
	return p
}

func (p *Problem) causedBy(err error) *Problem {
	p.Cause = err
	return p.pastLimit(errors.Is(err, limit.ErrOurs) || errors.Is(err, limit.ErrLink))
}

func (p *Problem) pastLimit(past bool) *Problem {
	p.PastLimit = past
	return p
}

// suggestNearest replaces the suggestion where the word is a near miss of a real name.
func (p *Problem) suggestNearest(word string, names []string) *Problem {
	if len(names) > maxDomain {
		return p
	}
	if meant, ok := typo.Nearest(word, names); ok {
		p.suggest("did you mean %q?", meant)
	}
	return p
}

// listOf quotes names for a message, and cuts a long list short.
func listOf(names []string) string {
	const most = 12
	quoted := make([]string, 0, most+1)
	for _, name := range names[:min(most, len(names))] {
		quoted = append(quoted, fmt.Sprintf("%q", name))
	}
	if len(names) > most {
		quoted = append(quoted, fmt.Sprintf("and %d more", len(names)-most))
	}
	return strings.Join(quoted, ", ")
}
