package patch

import (
	"slices"
	"strings"

	"schedlint/contentpatcher"
	"schedlint/internal/base/budget"
	"schedlint/internal/check"
	"schedlint/internal/format/source"
	"schedlint/internal/model/merge"
	"schedlint/internal/model/usage"
	"schedlint/internal/result"
)

// isCondition reports whether a field's name is that of a token: Content Patcher's, the pack's own, or another mod's.
func isCondition(pack *merge.Pack, field string) bool {
	name, _, _ := strings.Cut(strings.ReplaceAll(field, "|", ":"), ":")
	name = strings.Trim(name, "{} ")
	mod, _, ofMod := strings.Cut(name, "/")
	return usage.IsTokenName(name) || ofMod && strings.Contains(mod, ".") && !strings.Contains(name, " ") ||
		slices.ContainsFunc(pack.Config, func(option contentpatcher.ConfigField) bool { return strings.EqualFold(option.Name, name) }) ||
		slices.ContainsFunc(pack.DynamicTokens, func(token contentpatcher.DynamicToken) bool { return strings.EqualFold(token.Name, name) })
}

// checkFileConditions finds the conditions that stand beside the Changes of a patch's file, or beside the When of
// a dynamic token that one of the relevant patches uses.
func checkFileConditions(p *check.Pass, patch *merge.Patch, relevant []*merge.Patch) {
	root, err := patch.Pack.ReadJSON(strings.TrimPrefix(patch.Span.Path(), patch.Pack.Path+"/"))
	if err != nil {
		return
	}
	isStray := func(key source.Value) bool {
		return strings.EqualFold(key.Str(), "When") || isCondition(patch.Pack, key.Str())
	}
	for key, value := range root.Members() {
		if isStray(key) {
			p.Report(check.AboutText(patch, key.Text().Span()).Say("%s stands outside any patch, and a file has no conditions of its own", check.Quote(key.Str())).
				WithEffect("the file's patches apply whether or not that condition holds").
				WithHelp(`move the condition into the "When" of each patch, or of an Include that brings the file in`))
		}
		if !strings.EqualFold(key.Str(), "DynamicTokens") {
			continue
		}
		for token := range value.Items() {
			for field := range token.Members() {
				if !slices.Contains([]string{"name", "value", "when"}, strings.ToLower(field.Str())) && isStray(field) && isUsedBy(p, token, relevant) {
					p.Report(check.AboutText(patch, field.Text().Span()).Say("the condition %s stands outside the dynamic token's When", check.Quote(field.Str())).
						WithEffect("the token takes this value whether or not that condition holds").WithHelp(`move it into "When": { ... }`))
				}
			}
		}
	}
}

// isUsedBy reports whether some patch has the name of an item of DynamicTokens in its text.
func isUsedBy(p *check.Pass, token source.Value, patches []*merge.Patch) bool {
	for field, value := range token.Members() {
		if strings.EqualFold(field.Str(), "Name") {
			return slices.ContainsFunc(patches, func(patch *merge.Patch) bool {
				p.World.Budget.Spend(len(patch.Span.Content()), budget.Step, patch.Span)
				return strings.Contains(strings.ToLower(patch.Span.Content()), strings.ToLower(value.Str()))
			})
		}
	}
	return false
}

// checkEntryConditions finds the conditions that stand among a patch's Entries.
func checkEntryConditions(p *check.Pass) {
	report := func(write *merge.Write, key string) {
		if write.By != nil && write.Action == result.Edit {
			p.Report(check.AboutText(write.By.Patch, write.Key).Say("the condition %s stands inside Entries, so it is taken for an entry", check.Quote(key)).
				WithEffect("the patch applies whether or not that condition holds").WithHelp(`move it into "When": { ... }, beside Entries`))
		}
	}
	for _, entry := range p.Used.Relevant().Entries {
		if strings.HasPrefix(entry.Key, "Has") && usage.IsTokenName(entry.Key) {
			for _, write := range entry.Writes {
				report(write, entry.Key)
			}
		}
	}
	for _, script := range p.Used.Scripts {
		if script.Unused && len(script.Parsed.Faults) > 0 && usage.IsTokenName(script.Entry.Key) {
			report(script.Variant.Last(), script.Entry.Key)
		}
	}
}
