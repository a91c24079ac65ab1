package contentpatcher

import (
	"cmp"
	"path"
	"slices"
	"strings"
	"sync"

	"schedlint/contentpatcher/token"
	"schedlint/internal/format/source"
)

const defaultLocale = "default"

// gameLocales are the locales that the game's languages run in.
var gameLocales = []string{"de-de", "es-es", "fr-fr", "hu-hu", "it-it", "ja-jp", "ko-kr", "pt-br", "ru-ru", "th-th", "tr-tr", "zh-cn"}

// translations reads a pack's i18n folder one locale at a time, when asked.
type translations struct {
	listOnce sync.Once
	files    map[string][]string // by lower-case locale
	locales  memo[map[string]translation]

	mu       sync.Mutex
	problems []Problem
}

type translation struct {
	key  string
	text source.Value
}

func (p *Pack) localeFiles() map[string][]string {
	t := &p.translations
	t.listOnce.Do(func() {
		t.files = map[string][]string{}
		dir, entry := p.locate("i18n")
		if entry == nil {
			return
		}
		for _, name := range p.names(dir) {
			lower := strings.ToLower(name)
			if locale, ok := strings.CutSuffix(lower, ".json"); ok {
				locale = strings.TrimSpace(locale)
				t.files[locale] = append(t.files[locale], path.Join(dir, name))
				continue
			}
			for _, file := range p.names(path.Join(dir, name)) {
				if strings.EqualFold(path.Ext(file), ".json") {
					t.files[lower] = append(t.files[lower], path.Join(dir, name, file))
				}
			}
		}
	})
	return t.files
}

// texts gives one locale's own translations, by lower-case key.
func (p *Pack) texts(locale string) map[string]translation {
	t := &p.translations
	return t.locales.get(locale, func() map[string]translation {
		texts := map[string]translation{}
		for _, file := range p.localeFiles()[locale] {
			root, _, problem := p.readShaped(file, textMap, TranslationUnreadable)
			if problem != nil {
				t.mu.Lock()
				t.problems = append(t.problems, *problem)
				t.mu.Unlock()
			}
			if len(texts) == 0 {
				texts = make(map[string]translation, source.CountMembers(root))
			}
			for key, text := range members(root) {
				name := key.Str()
				texts[strings.ToLower(name)] = translation{name, text}
			}
		}
		return texts
	})
}

// lookUp tries the exact locale, then broader ones, then the default. The first that has the key decides, even with no text.
func (p *Pack) lookUp(locale, key string) source.Text {
	locale, key = strings.ToLower(locale), strings.ToLower(key)
	if i := slices.IndexFunc(gameLocales, func(full string) bool { return full[:2] == locale }); i >= 0 {
		locale = gameLocales[i]
	}
	for {
		if found, ok := p.texts(locale)[key]; ok || locale == defaultLocale {
			return textOf(found.text)
		}
		locale = cmp.Or(locale[:max(0, strings.LastIndexByte(locale, '-'))], defaultLocale)
	}
}

// Translate gives the value of an i18n token in a language such as "en" or "pt", or in a locale such as "pt-BR".
// If neither the key nor a default gives any text, it is the placeholder that the player sees.
func (p *Pack) Translate(locale string, args token.Args) (text source.Text, found bool) {
	key := ""
	if len(args.Positional) > 0 {
		key = args.Positional[0]
	}
	fallbacks, _ := args.Get("defaultKeys")
	for _, candidate := range slices.Concat([]string{key}, fallbacks.Values) {
		if text := p.lookUp(locale, candidate); text.Value != "" {
			return fillPlaceholders(text, args), true
		}
	}
	if fallback, _ := args.Get("default"); len(fallback.Values) > 0 {
		return source.Plain(strings.Join(fallback.Values, ", ")), true
	}
	return source.Plain("(no translation:" + key + ")"), false
}

// fillPlaceholders replaces each {{name}} for which there is an argument.
func fillPlaceholders(text source.Text, args token.Args) source.Text {
	var pieces []source.Text
	copied := 0
	for searched := 0; len(args.Named) > 0; {
		length := strings.Index(text.Value[searched:], "}}")
		if length < 0 {
			break
		}
		end := searched + length + len("}}")
		if open := strings.LastIndex(text.Value[searched:end], "{{"); open >= 0 {
			start := searched + open
			if arg, ok := args.Get(strings.TrimSpace(text.Value[start+len("{{") : end-len("}}")])); ok {
				pieces = append(pieces, text.Slice(copied, start), source.StandingFor(strings.Join(arg.Values, ", "), text.SpanOf(start, end)))
				copied = end
			}
		}
		searched = end
	}
	return source.Concat(append(pieces, text.Slice(copied, len(text.Value)))...)
}

// Locales lists in order the languages that have i18n files, as the Language token names them. The default is not among them.
func (p *Pack) Locales() []string {
	var locales []string
	for locale := range p.localeFiles() {
		if slices.Contains(gameLocales, locale) {
			locale = locale[:2]
		}
		if locale != defaultLocale {
			locales = append(locales, locale)
		}
	}
	slices.Sort(locales)
	return slices.Compact(locales)
}

// TranslationKeys lists in order the keys of the default translations.
func (p *Pack) TranslationKeys() []string {
	var keys []string
	for _, t := range p.texts(defaultLocale) {
		keys = append(keys, t.key)
	}
	slices.Sort(keys)
	return keys
}

// TranslationProblems lists the unreadable files among those that Translate and TranslationKeys have needed so far.
func (p *Pack) TranslationProblems() []Problem {
	t := &p.translations
	t.mu.Lock()
	defer t.mu.Unlock()
	return slices.SortedFunc(slices.Values(t.problems), func(a, b Problem) int { return a.Span.Compare(b.Span) })
}
