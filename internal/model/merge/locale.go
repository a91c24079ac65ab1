package merge

import (
	"strings"

	"schedlint/internal/game"
	"schedlint/internal/model/state"
)

// localeOf gives the suffix of the assets that the game asks for in a language. English has none.
func localeOf(language string) string {
	locales := map[string]string{
		"en": "", "de": "de-DE", "es": "es-ES", "fr": "fr-FR", "hu": "hu-HU", "it": "it-IT", "ja": "ja-JP",
		"ko": "ko-KR", "pt": "pt-BR", "ru": "ru-RU", "th": "th-TH", "tr": "tr-TR", "zh": "zh-CN",
	}
	if locale, known := locales[language]; known {
		return locale
	}
	return language
}

// inTargetLocale holds where the game is in the language that the patch names.
func (a *Application) inTargetLocale() state.Guard {
	language := a.Pack.world.Space.Language()
	holds := state.Never
	for _, locale := range a.scope.expand(*a.Body.TargetLocale) {
		holds = holds.Or(locale.Guard.And(language.Where(func(i int) bool {
			own := localeOf(language.Values[i])
			return own != "" && locale.Fits(own)
		})))
	}
	return holds
}

// baseDictionary is the base asset in the language of a single state, and in English otherwise:
// translations have the same keys.
func (w *World) baseDictionary(asset string) (*game.Dictionary, bool) {
	plain, exists := w.Game.Dictionary(asset)
	if language, pinned := w.Space.Pinned("Language"); pinned && localeOf(language) != "" {
		if translated, ok := w.Game.Dictionary(asset + "." + localeOf(language)); ok && exists {
			return &game.Dictionary{Name: plain.Name, Entries: translated.Entries}, true
		}
	}
	return plain, exists
}

// isTranslated reports whether the base game has the asset in other languages.
// The catalogue lists no translations, so the folders that are always translated are named here.
func (w *World) isTranslated(asset string) bool {
	if _, ok := w.Game.Dictionary(asset + ".fr-FR"); ok {
		return true
	}
	lower := strings.ToLower(asset)
	return w.Game.Has(asset) && (strings.HasPrefix(lower, "strings/") || strings.HasPrefix(lower, "characters/dialogue/"))
}
