package check

import (
	"slices"
	"strings"

	"schedlint/contentpatcher"
	"schedlint/contentpatcher/token"
	"schedlint/internal/base/typo"
	"schedlint/internal/format/source"
	"schedlint/internal/model/merge"
	"schedlint/internal/model/state"
	"schedlint/internal/result/diag"
)

var missingTranslation = &Rule{
	ID:       "missing-translation",
	Severity: diag.Error,
	Summary:  "A stop's line uses an i18n key that the pack does not have.",
	Doc:      "Content Patcher fills in `(no translation:key)` and applies the patch anyway, so the NPC says that.",
	Bad:      `"beach.000": "{{i18n:shedule.beach}}"`,
	Good:     `"beach.000": "{{i18n:schedule.beach}}"`,
	Run: func(p *Pass) {
		for _, l := range slices.Concat(p.lines(), p.rewrittenBaseLines()) {
			name, key := l.asset, l.key
			if !l.hasColon || p.World.Asset(name.Value).Entry(key.Value) == nil {
				continue
			}
			asset := p.World.Asset(name.Value)
			for _, variant := range asset.Entry(key.Value).Variants {
				if pack := variant.Last().Pack(); pack != nil && pack.Checked {
					p.checkTranslation(l, asset, asset.Entry(key.Value), variant)
				}
			}
		}
	},
}

// rewrittenBaseLines lists the game's schedule lines that packs change. Its own scripts say them, whether or not we have their text.
func (p *Pass) rewrittenBaseLines() []line {
	var lines []line
	for _, entry := range p.bearing().entries {
		npc, ok := merge.InFolder(entry.asset.Name, merge.LinesFolder)
		if ok && entry.Writes[0].By == nil && len(entry.Writes) > 1 {
			use := Claim{Finding: diag.Finding{NPC: npc}, Runs: state.Always, AtMost: diag.Warning}
			lines = append(lines, line{
				claim: func(source.Text) Claim { return use }, runs: state.Always,
				asset: source.Plain(entry.asset.Name), key: source.Plain(entry.Key), hasColon: true,
			})
		}
	}
	return lines
}

func (p *Pass) checkTranslation(l line, asset *merge.Asset, entry *merge.Entry, variant merge.Variant) {
	const opening = "(no translation:"
	for _, text := range variant.Texts() {
		before, rest, found := strings.Cut(text.Text.Value, opening)
		// An unreadable i18n file is the cause of all its missing keys, and has a finding of its own.
		if !found || len(variant.Last().Pack().TranslationProblems()) > 0 {
			continue
		}
		key, _, _ := strings.Cut(rest, ")")
		use, c := l.about(l.text), aboutWrite(asset, entry, variant.Last())
		if span := text.Text.SpanOf(len(before), len(before)+len(opening)); !span.IsZero() {
			c.Span = span
		}
		c.NPC, c.Runs, c.Fault, c.Idle, c.AtMost = use.NPC, use.Runs, text.Guard, use.Idle, use.AtMost
		c = c.say("%s's line %s uses the translation %s, which does not exist", c.NPC, quote(entry.Key), quote(key)).
			effect(`%s says "%s%s)"`, c.NPC, opening, key).help("add the key to i18n/default.json")
		if meant, ok := typo.Nearest(key, c.Patch.Pack.TranslationKeys()); ok {
			c = c.help("did you mean %s? If not, add the key to i18n/default.json", quote(meant))
		}
		if use.Patch != nil {
			c = c.also(use.Patch.Pack, use.Span, "%s uses the line", l.whose(use))
		}
		p.Report(c)
	}
}

// readTranslationsAhead starts reading, on another core, the large i18n files that schedule lines draw on.
func (p *Pass) readTranslationsAhead() {
	var packs []*merge.Pack
	seen := map[*merge.Pack]bool{}
	for _, asset := range p.World.Merged() {
		if _, lines := merge.InFolder(asset.Name, merge.LinesFolder); !lines {
			continue
		}
		for _, edit := range asset.Edits {
			if edit.Pack.Checked && !seen[edit.Pack] && slices.ContainsFunc(edit.Body.Data.Entries, usesTranslation) {
				seen[edit.Pack], packs = true, append(packs, edit.Pack)
			}
		}
	}
	p.translating.Go(func() {
		for _, pack := range packs {
			pack.Translate("default", token.Args{})
		}
	})
}

func usesTranslation(member contentpatcher.Member) bool {
	return slices.ContainsFunc(member.Value.Text.Parts, func(part token.Part) bool {
		return part.Token != nil && strings.EqualFold(part.Token.Name, "i18n")
	})
}
