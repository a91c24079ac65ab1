package npcs

import (
	"maps"
	"slices"
	"strconv"
	"strings"
	"sync"
	"unicode"

	"github.com/agnivade/levenshtein"

	"schedlint/internal/base/typo"
	"schedlint/internal/model/state"
)

// MarriedWord starts the keys of a married NPC.
const MarriedWord = "marriage"

// KeyWords cuts a key into lower-case words and numbers, at punctuation and inside "summerMon6".
func KeyWords(key string) []string {
	var spaced strings.Builder
	last := ' '
	for _, r := range key {
		if unicode.IsDigit(r) != unicode.IsDigit(last) || unicode.IsUpper(r) && unicode.IsLower(last) {
			spaced.WriteByte(' ')
		}
		spaced.WriteRune(unicode.ToLower(r))
		last = r
	}
	return strings.FieldsFunc(spaced.String(), func(r rune) bool { return unicode.IsSpace(r) || strings.ContainsRune("_-.,:", r) })
}

// CalendarWord gives the game's word for a lower-case season, weekday, rain or marriage, however it is misspelt, or "".
func CalendarWord(word string) string {
	meanings := calendarWords()
	if meanings[word] != "" {
		return meanings[word]
	}
	var short []string
	for _, day := range state.Weekdays {
		full := strings.ToLower(day)
		if len(word) >= 2 && strings.HasPrefix(full, word) {
			return day[:3]
		}
		if len(word) >= 2 && word[0] == full[0] && levenshtein.ComputeDistance(word, full[:3]) == 1 {
			short = append(short, day[:3])
		}
	}
	if meant, ok := typo.Nearest(word, slices.Collect(maps.Keys(meanings))); ok {
		return meanings[meant]
	}
	if len(short) == 1 {
		return short[0]
	}
	return ""
}

var calendarWords = sync.OnceValue(func() map[string]string {
	meanings := map[string]string{
		"autumn": "fall", "rain": "rain", "rainy": "rain", "raining": "rain",
		MarriedWord: MarriedWord, "married": MarriedWord, "spouse": MarriedWord,
	}
	for _, season := range state.Seasons {
		meanings[season] = season
	}
	for _, day := range state.Weekdays {
		meanings[strings.ToLower(day)], meanings[strings.ToLower(day[:3])] = day[:3], day[:3]
	}
	return meanings
})

// A KeyForm is a key made only of calendar words and numbers.
type KeyForm struct {
	Married, Rain     bool
	Seasons, Weekdays []string
	Numbers           []string
}

// ReadKeyForm takes a key apart, however its words are spelled.
func ReadKeyForm(key string) (form KeyForm, ok bool) {
	const mostWords = 8
	words := KeyWords(key)
	if len(words) == 0 || len(words) > mostWords {
		return form, false
	}
	for _, word := range words {
		if number, err := strconv.Atoi(word); err == nil {
			form.Numbers = append(form.Numbers, strconv.Itoa(number))
			continue
		}
		switch meant := CalendarWord(word); {
		case meant == "":
			return form, false
		case meant == MarriedWord:
			form.Married = true
		case meant == "rain":
			form.Rain = true
		case slices.Contains(state.Seasons, meant):
			form.Seasons = append(form.Seasons, meant)
		default:
			form.Weekdays = append(form.Weekdays, meant)
		}
	}
	return form, true
}

// String puts the words in the game's order.
func (f KeyForm) String() string {
	words := slices.Concat(f.Seasons, f.Weekdays, f.Numbers)
	if f.Rain {
		words = append([]string{"rain"}, words...)
	}
	if f.Married {
		words = append([]string{MarriedWord}, words...)
	}
	return strings.Join(words, "_")
}
