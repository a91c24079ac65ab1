package check

import (
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"github.com/agnivade/levenshtein"

	"schedlint/internal/base/typo"
	"schedlint/internal/model/npcs"
	"schedlint/internal/model/state"
	"schedlint/schedule"
)

// fallbackKeys are looked up by other scripts, without a GOTO.
var fallbackKeys = []string{springKey, "default", "JojaMart_Replacement", "Railroad_Replacement"}

const marriedWord = "marriage"

func mindsCase(npc *npcs.NPC) bool { return npc.Cast.Version == schedule.V15 }

func sameKey(npc *npcs.NPC, a, b string) bool {
	return a == b || !mindsCase(npc) && strings.EqualFold(a, b)
}

func keyOrderOf(npc *npcs.NPC) []schedule.Candidate {
	return schedule.KeyOrder(npc.Cast.Version, npc.Name, npc.Cast.Festivals, state.MaxHearts)
}

// askedAs gives the game's own spelling of a key that it looks up, ignoring case.
func askedAs(npc *npcs.NPC, key string) (string, bool) {
	for _, candidate := range keyOrderOf(npc) {
		if len(candidate.Key) == len(key) && strings.EqualFold(candidate.Key, key) {
			return candidate.Key, true
		}
	}
	if i := slices.IndexFunc(fallbackKeys, func(fallback string) bool { return strings.EqualFold(fallback, key) }); i >= 0 {
		return fallbackKeys[i], true
	}
	return "", false
}

// keyAdvice is the key that was meant, or else what to do about a form that the game lacks. It is zero for an unfamiliar key.
type keyAdvice struct {
	meant, help string
	// othersJob marks a key that the game has for other NPCs, and that a C# mod may give to this one.
	othersJob bool
}

// adviseOnKey recognises an attempt at one of the game's keys.
func (p *Pass) adviseOnKey(npc *npcs.NPC, key string) keyAdvice {
	if meant, ok := askedAs(npc, strings.TrimSpace(key)); ok {
		return keyAdvice{meant: meant}
	}
	if advice := p.adviseOnNamedKey(npc, key); advice != (keyAdvice{}) {
		return advice
	}
	form, ok := readKeyForm(key)
	if !ok {
		return keyAdvice{}
	}
	if meant, ok := askedAs(npc, form.String()); ok {
		return keyAdvice{meant: meant}
	}
	return keyAdvice{help: form.advice()}
}

// adviseOnNamedKey covers the keys that are names, and not made of calendar words.
func (p *Pass) adviseOnNamedKey(npc *npcs.NPC, key string) keyAdvice {
	squashed := strings.Join(keyWords(key), "")
	for _, name := range append([]string{"GreenRain", "marriageJob", "rain2", "bus"}, fallbackKeys[1:]...) {
		own := strings.Join(keyWords(name), "")
		if _, typo := typo.Nearest(squashed, []string{own}); !typo && squashed != own {
			continue
		}
		if _, asked := askedAs(npc, name); asked {
			return keyAdvice{meant: name}
		}
		if who := map[string]string{"marriageJob": "Penny, Maru and Harvey", "bus": "Pam"}[name]; who != "" {
			return keyAdvice{othersJob: true, help: fmt.Sprintf("the game has %s only for %s; use weekday keys, with a When if need be", quote(name), who)}
		}
	}
	return p.adviseOnFestivalKey(npc, key)
}

func (p *Pass) adviseOnFestivalKey(npc *npcs.NPC, key string) keyAdvice {
	prefix, name, suffix := "", strings.TrimSpace(key), ""
	if first, rest, cut := strings.Cut(name, "_"); cut && calendarWord(strings.ToLower(first)) == marriedWord {
		prefix, name = marriedWord+"_", rest
	}
	if stem := strings.TrimRight(name, "0123456789"); stem != name {
		name, suffix = strings.TrimRight(stem, "_ "), "_"+strings.TrimLeft(name[len(stem):], "0")
	}
	for _, festival := range npc.Cast.Festivals {
		if _, typo := typo.Nearest(name, []string{festival.ID}); mindsCase(npc) || !typo && name != festival.ID {
			continue
		}
		if meant, ok := askedAs(npc, prefix+festival.ID+suffix); ok {
			return keyAdvice{meant: meant}
		}
		return keyAdvice{help: fmt.Sprintf("the number counts the days of %s, from 1 to %d; it is not the date", festival.ID, festival.Days)}
	}
	squashed := strings.Join(keyWords(name), "")
	for _, season := range state.Seasons {
		for day := 1; day <= state.DaysInSeason; day++ {
			if festival := p.World.Space.Festival(season, day); festival != "" && strings.EqualFold(strings.ReplaceAll(festival, " ", ""), squashed) {
				return keyAdvice{meant: fmt.Sprintf("%s%s_%d", prefix, season, day)}
			}
		}
	}
	return keyAdvice{}
}

// keyWords cuts a key into lower-case words and numbers, at punctuation and inside "summerMon6".
func keyWords(key string) []string {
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

// calendarWord gives the game's word for a lower-case season, weekday, rain or marriage, however it is misspelt, or "".
func calendarWord(word string) string {
	meanings := map[string]string{
		"autumn": "fall", "rain": "rain", "rainy": "rain", "raining": "rain",
		marriedWord: marriedWord, "married": marriedWord, "spouse": marriedWord,
	}
	for _, season := range state.Seasons {
		meanings[season] = season
	}
	var short []string
	for _, day := range state.Weekdays {
		full := strings.ToLower(day)
		if len(word) >= 2 && strings.HasPrefix(full, word) {
			return day[:3]
		}
		meanings[full], meanings[full[:3]] = day[:3], day[:3]
		if len(word) >= 2 && word[0] == full[0] && levenshtein.ComputeDistance(word, full[:3]) == 1 {
			short = append(short, day[:3])
		}
	}
	if meanings[word] != "" {
		return meanings[word]
	}
	if meant, ok := typo.Nearest(word, slices.Collect(maps.Keys(meanings))); ok {
		return meanings[meant]
	}
	if len(short) == 1 {
		return short[0]
	}
	return ""
}

// A keyForm is a key made only of calendar words and numbers.
type keyForm struct {
	married, rain     bool
	seasons, weekdays []string
	numbers           []string
}

func readKeyForm(key string) (form keyForm, ok bool) {
	const mostWords = 8
	words := keyWords(key)
	if len(words) == 0 || len(words) > mostWords {
		return form, false
	}
	for _, word := range words {
		if number, err := strconv.Atoi(word); err == nil {
			form.numbers = append(form.numbers, strconv.Itoa(number))
			continue
		}
		switch meant := calendarWord(word); {
		case meant == "":
			return form, false
		case meant == marriedWord:
			form.married = true
		case meant == "rain":
			form.rain = true
		case slices.Contains(state.Seasons, meant):
			form.seasons = append(form.seasons, meant)
		default:
			form.weekdays = append(form.weekdays, meant)
		}
	}
	return form, true
}

// String puts the words in the game's order.
func (f keyForm) String() string {
	words := slices.Concat(f.seasons, f.weekdays, f.numbers)
	if f.rain {
		words = append([]string{"rain"}, words...)
	}
	if f.married {
		words = append([]string{marriedWord}, words...)
	}
	return strings.Join(words, "_")
}

// advice says how to get the effect of a form that the game does not have.
func (f keyForm) advice() string {
	outside := slices.ContainsFunc(f.numbers, func(text string) bool {
		number, _ := strconv.Atoi(text)
		return number < 1 || number > state.DaysInSeason
	})
	switch {
	case f.married:
		return `a married NPC has only keys such as "marriage_Mon" and "marriage_summer_4"; for anything finer, give the patch a When`
	case f.rain:
		return `the only keys for rain are "rain" and "rain2"; for anything finer, give the patch a When`
	case outside:
		return fmt.Sprintf("days run from 1 to %d, and hearts from 1 to %d", state.DaysInSeason, state.MaxHearts)
	case len(f.seasons) > 1 || len(f.weekdays) > 1:
		return "a key names one season and one weekday at most; write a key for each, and let the others GOTO the first"
	case len(f.seasons) == 1 && len(f.weekdays) == 0 && len(f.numbers) == 2:
		return fmt.Sprintf(`no key has a season, a day and hearts; write "%s", and put "Season": "%s" in the patch's When`, strings.Join(f.numbers, "_"), f.seasons[0])
	case len(f.seasons) == 0 && len(f.weekdays) == 1 && len(f.numbers) == 1:
		return fmt.Sprintf(`hearts run from 1 to %d, and game 1.5 needs a season in front, as in "spring_%s_6"`, state.MaxHearts, f.weekdays[0])
	}
	return fmt.Sprintf(`keys have forms such as "summer_4", "4", "4_6", "summer_Tue_6", "summer_Tue" and "Tue", with hearts from 1 to %d`, state.MaxHearts)
}
