package check

import (
	"cmp"
	"slices"
	"strings"
	"unicode"

	"schedlint/contentpatcher"
	"schedlint/internal/format/record"
	"schedlint/internal/model/merge"
	"schedlint/internal/model/state"
	"schedlint/internal/result/diag"
)

// bearsOnSchedules leaves out the faults of patches for other things, even where they share an asset with schedules.
func (p *Pass) bearsOnSchedules(problem merge.Problem) bool {
	patch := problem.Patch
	if patch == nil || patch.Action == contentpatcher.Include {
		return true
	}
	model := record.For(problem.Asset)
	switch {
	case problem.Asset == "":
		return false
	case model != nil && patch.Body == nil && patch.Action == contentpatcher.EditData:
		words := strings.FieldsFunc(patch.Span.Content(), func(r rune) bool { return !unicode.IsLetter(r) })
		return slices.ContainsFunc(words, func(word string) bool { return model.Matters(word) || strings.EqualFold(word, "NPCDispositions") })
	case merge.IsCore(problem.Asset) || strings.EqualFold(problem.Asset, merge.DispositionsAsset) || p.isWalkedOn(problem.Asset):
		return true
	}
	return slices.ContainsFunc(p.lines(), func(l line) bool {
		asset, key := l.asset, l.key
		return strings.EqualFold(contentpatcher.AssetName(asset.Value), problem.Asset) &&
			(patch.Action == contentpatcher.Load || key.Value == problem.Key || problem.Key == "" && strings.Contains(patch.Span.Content(), key.Value))
	})
}

func aboutProblem(problem merge.Problem) Claim {
	c := Claim{
		Finding: diag.Finding{Span: problem.Span, Message: problem.Message, Suggestion: problem.Suggestion, Asset: problem.Asset, Key: problem.Key},
		Mod:     problem.Mod, Patch: problem.Patch, Runs: problem.Runs, Fault: problem.Fault,
	}
	if name, ok := merge.InFolder(problem.Asset, merge.SchedulesFolder); ok {
		c.NPC, c.Asset = name, merge.SchedulesFolder+name
	}
	if c.Suggestion == "" {
		c.Suggestion = "correct it, or remove it"
	}
	return c
}

func (p *Pass) reportRefusal(problem merge.Problem) {
	c := aboutProblem(problem)
	c.Related = p.otherParties(problem)
	c.Effect = map[string]string{
		"mod":      "SMAPI does not load the mod",
		"pack":     "Content Patcher loads nothing from this pack",
		"file":     "Content Patcher skips every patch in this file",
		"include":  "Content Patcher skips every patch in that file",
		"patch":    "Content Patcher skips the whole patch",
		"load":     "Content Patcher logs an error, and the asset is not loaded",
		"edit":     "Content Patcher logs a warning and skips this change",
		"location": "the location is not added",
		"i18n":     "every line from this file shows as \"(no translation)\" or in another language",
		"config":   "patches that use this option may not do what you expect",
		"token":    "patches that use this token are skipped, or get an earlier value",
	}[problem.Kind.Lost()]
	if isPastOurLimit(problem) {
		c = notChecked(c, problem.Kind)
	}
	switch lost := problem.Kind.Lost(); {
	case problem.Kind == contentpatcher.PackNewerFormat:
		c.Effect = "none, if players have a Content Patcher that knows it"
	case problem.Kind == contentpatcher.ConfigUnknownKey:
		c = c.atMost(diag.Note).effect("Content Patcher drops the setting")
	case lost == "config" || lost == "token" || problem.Kind == contentpatcher.IncludeEmpty:
		c = c.atMost(diag.Warning)
	case isPastOurLimit(problem):
	case problem.Key != "" && problem.Patch != nil && slices.Contains([]contentpatcher.ProblemKind{record.MissingEntry, record.BadTargetField, record.BadTextOperation}, problem.Kind):
		if asset := p.World.Asset(problem.Asset); !asset.Has(problem.Key).Overlaps(c.Runs.And(c.Fault)) {
			p.reportMissing(need{
				Claim: c, kind: "entry", setting: "keys", name: problem.Key, asset: asset, known: asset.Keys,
				defined: asset.Has(problem.Key) != state.Never, ours: loadedBy(asset, problem.Patch),
			})
			return
		}
	}
	p.Report(c)
}

// lostToRefusals holds where a patch or file that would define the name is refused, which has a finding of its own.
func (p *Pass) lostToRefusals(n need) state.Guard {
	assetName := cmp.Or(n.assetName(), n.name)
	lost := state.Never
	for _, problem := range p.World.Problems {
		if !p.World.IsChecked(problem.Mod) || problem.Patch == n.Patch && problem.Span == n.Span {
			continue
		}
		inAsset := strings.EqualFold(problem.Asset, assetName)
		var text string
		switch problem.Kind.Lost() {
		case "load":
			if inAsset && problem.Kind != merge.ExclusiveConflict || inAsset && n.asset == nil {
				lost = lost.Or(problem.Runs.And(problem.Fault))
			}
		case "patch":
			if inAsset && problem.Patch.Action == contentpatcher.Load {
				lost = lost.Or(problem.Runs)
			} else if inAsset {
				text = problem.Patch.Span.Content()
			}
		case "edit":
			if inAsset && problem.Key == n.name && problem.Kind == record.WrongValueType {
				text = `"` + n.name + `"`
			}
		case "location":
			if assetName == merge.LocationsAsset && problem.Mod == n.Mod && strings.Contains(problem.Message, n.name) {
				lost = lost.Or(problem.Runs.And(problem.Fault))
			}
		case "include", "file":
			if problem.Mod == n.Mod && problem.Span.File != n.Span.File && problem.Kind != contentpatcher.IncludeMissingFile {
				text = problem.Span.File.Text
				if text == "" && isPastOurLimit(problem) { // too large to read, so it may define any name
					lost = lost.Or(problem.Runs.And(problem.Fault))
				}
			}
		}
		if n.isNamedIn(text, problem.Mod) {
			lost = lost.Or(problem.Runs.And(problem.Fault))
		}
	}
	return lost
}

// isNamedIn reports whether some text of a mod has the name as a key, or an asset's name as a target.
func (n need) isNamedIn(text string, mod *contentpatcher.Mod) bool {
	if text == "" {
		return false
	}
	text = strings.NewReplacer("{{ModId}}", mod.ID, "{{ModID}}", mod.ID, "{{modid}}", mod.ID).Replace(text)
	if n.asset != nil {
		return strings.Contains(text, `"`+n.name+`"`)
	}
	text, name := strings.ToLower(text), strings.ToLower(n.name)
	return strings.Contains(text, `"load"`) && (strings.Contains(text, name+`"`) || strings.Contains(text, name+","))
}
