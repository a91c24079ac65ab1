package content

import (
	"strings"

	"schedlint/internal/check"
	"schedlint/internal/model/merge"
	"schedlint/internal/model/state"
	"schedlint/internal/result/diag"
)

var MissingTranslation = &check.Rule{
	ID:       "missing-translation",
	Severity: diag.Error,
	Summary:  "A stop's line uses an i18n key that the pack does not have.",
	Doc:      "Content Patcher fills in `(no translation:key)` and applies the patch anyway, so the NPC says that.",
	Bad:      `"beach.000": "{{i18n:shedule.beach}}"`,
	Good:     `"beach.000": "{{i18n:schedule.beach}}"`,
	Run: func(p *check.Pass) {
		for _, l := range p.Used.Lines() {
			if asset := l.Asset; l.HasColon && p.World.Asset(asset.Value).Entry(l.Key.Value) != nil {
				checkTranslations(p, p.World.Asset(asset.Value), l.Key.Value, func() (check.Claim, string) {
					use := p.AboutLine(l, l.Text)
					return use, holderOf(l, use)
				})
			}
		}
		// The game's own scripts say its lines, whether or not we have their text.
		for _, entry := range p.Used.Relevant().Entries {
			npc, ok := merge.InFolder(entry.Asset.Name, merge.LinesFolder)
			if ok && entry.Writes[0].By == nil && len(entry.Writes) > 1 {
				checkTranslations(p, entry.Asset, entry.Key, func() (check.Claim, string) {
					return check.Claim{Finding: diag.Finding{NPC: npc}, Runs: state.Always, AtMost: diag.Warning}, ""
				})
			}
		}
	},
}

// A lineUse gives the claim about a use of a line, and the name of what uses it.
type lineUse func() (use check.Claim, user string)

func checkTranslations(p *check.Pass, asset *merge.Asset, key string, used lineUse) {
	for _, variant := range asset.Entry(key).Variants {
		if pack := variant.Last().Pack(); pack != nil && pack.Checked {
			checkTranslation(p, used, asset, asset.Entry(key), variant)
		}
	}
}

func checkTranslation(p *check.Pass, used lineUse, asset *merge.Asset, entry *merge.Entry, variant merge.Variant) {
	const opening = "(no translation:"
	for _, text := range variant.Texts() {
		before, rest, found := strings.Cut(text.Text.Value, opening)
		// An unreadable i18n file is the cause of all its missing keys, and has a finding of its own.
		if !found || len(variant.Last().Pack().TranslationProblems()) > 0 {
			continue
		}
		key, _, _ := strings.Cut(rest, ")")
		use, user := used()
		c := check.AboutWrite(asset, entry, variant.Last())
		if span := text.Text.SpanOf(len(before), len(before)+len(opening)); !span.IsZero() {
			c.Span = span
		}
		c.NPC, c.Runs, c.Fault, c.Idle, c.AtMost = use.NPC, use.Runs, text.Guard, use.Idle, use.AtMost
		c = c.Say("%s's line %s uses the translation %s, which does not exist", c.NPC, check.Quote(entry.Key), check.Quote(key)).
			WithEffect(`%s says "%s%s)"`, c.NPC, opening, key).WithHelp("add the key to i18n/default.json")
		if meant, ok := p.Guess(key, c.Patch.Pack.TranslationKeys); ok {
			c = c.WithHelp("did you mean %s? If not, add the key to i18n/default.json", check.Quote(meant))
		}
		if use.Patch != nil {
			c = c.Also(use.Patch.Pack, use.Span, "%s uses the line", user)
		}
		p.Report(c)
	}
}
