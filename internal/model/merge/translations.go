package merge

import (
	"slices"
	"strings"

	"schedlint/contentpatcher"
	"schedlint/contentpatcher/token"
	"schedlint/internal/base/parallel"
)

// ReadTranslationsAhead starts reading, on another core, the large i18n files that schedule lines draw on.
func (w *World) ReadTranslationsAhead() (wait func()) {
	var packs []*Pack
	seen := map[*Pack]bool{}
	for _, asset := range w.Merged() {
		if _, lines := InFolder(asset.Name, LinesFolder); !lines {
			continue
		}
		for _, edit := range asset.Edits {
			if edit.Pack.Checked && !seen[edit.Pack] && slices.ContainsFunc(edit.Body.Data.Entries, usesTranslation) {
				seen[edit.Pack], packs = true, append(packs, edit.Pack)
			}
		}
	}
	w.translating.Go(func() {
		for _, pack := range packs {
			for _, locale := range append(pack.Locales(), "default") {
				language, _, _ := strings.Cut(locale, "-")
				parallel.Ahead(func() { pack.Translate(language, token.Args{}) })
			}
		}
	})
	return w.translating.Wait
}

func usesTranslation(member contentpatcher.Member) bool {
	return slices.ContainsFunc(member.Value.Text.Parts, func(part token.Part) bool {
		return part.Token != nil && strings.EqualFold(part.Token.Name, "i18n")
	})
}
