package script

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"schedlint/internal/base/typo"
	"schedlint/internal/check"
	"schedlint/internal/model/npcs"
	"schedlint/internal/model/state"
)

// keyAdvice is the key that was meant, or else what to do about a form that the game lacks. It is zero for an unfamiliar key.
type keyAdvice struct {
	meant, help string
	// othersJob marks a key that the game has for other NPCs, and that a C# mod may give to this one.
	othersJob bool
}

// adviseOnKey recognises an attempt at one of the game's keys.
func adviseOnKey(p *check.Pass, npc *npcs.NPC, key string) keyAdvice {
	if meant, ok := npc.AskedAs(strings.TrimSpace(key)); ok {
		return keyAdvice{meant: meant}
	}
	if advice := adviseOnNamedKey(p, npc, key); advice != (keyAdvice{}) {
		return advice
	}
	form, ok := npcs.ReadKeyForm(key)
	if !ok {
		return keyAdvice{}
	}
	if meant, ok := npc.AskedAs(form.String()); ok {
		return keyAdvice{meant: meant}
	}
	return keyAdvice{help: advice(form)}
}

// adviseOnNamedKey covers the keys that are names, and not made of calendar words.
func adviseOnNamedKey(p *check.Pass, npc *npcs.NPC, key string) keyAdvice {
	squashed := strings.Join(npcs.KeyWords(key), "")
	for _, name := range append([]string{"GreenRain", "marriageJob", "rain2", "bus"}, npcs.FallbackKeys[1:]...) {
		own := strings.Join(npcs.KeyWords(name), "")
		if _, typo := typo.Nearest(squashed, []string{own}); !typo && squashed != own {
			continue
		}
		if _, asked := npc.AskedAs(name); asked {
			return keyAdvice{meant: name}
		}
		if who := map[string]string{"marriageJob": "Penny, Maru and Harvey", "bus": "Pam"}[name]; who != "" {
			return keyAdvice{othersJob: true, help: fmt.Sprintf("the game has %s only for %s; use weekday keys, with a When if need be", check.Quote(name), who)}
		}
	}
	return adviseOnFestivalKey(p, npc, key)
}

func adviseOnFestivalKey(p *check.Pass, npc *npcs.NPC, key string) keyAdvice {
	prefix, name, suffix := "", strings.TrimSpace(key), ""
	if first, rest, cut := strings.Cut(name, "_"); cut && npcs.CalendarWord(strings.ToLower(first)) == npcs.MarriedWord {
		prefix, name = npcs.MarriedWord+"_", rest
	}
	if stem := strings.TrimRight(name, "0123456789"); stem != name {
		name, suffix = strings.TrimRight(stem, "_ "), "_"+strings.TrimLeft(name[len(stem):], "0")
	}
	for _, festival := range npc.Cast.Festivals {
		if _, typo := typo.Nearest(name, []string{festival.ID}); npc.MindsCase() || !typo && name != festival.ID {
			continue
		}
		if meant, ok := npc.AskedAs(prefix + festival.ID + suffix); ok {
			return keyAdvice{meant: meant}
		}
		return keyAdvice{help: fmt.Sprintf("the number counts the days of %s, from 1 to %d; it is not the date", festival.ID, festival.Days)}
	}
	squashed := strings.Join(npcs.KeyWords(name), "")
	for _, season := range state.Seasons {
		for day := 1; day <= state.DaysInSeason; day++ {
			if festival := p.World.Space.Festival(season, day); festival != "" && strings.EqualFold(strings.ReplaceAll(festival, " ", ""), squashed) {
				return keyAdvice{meant: fmt.Sprintf("%s%s_%d", prefix, season, day)}
			}
		}
	}
	return keyAdvice{}
}

// advice says how to get the effect of a form that the game does not have.
func advice(f npcs.KeyForm) string {
	outside := slices.ContainsFunc(f.Numbers, func(text string) bool {
		number, _ := strconv.Atoi(text)
		return number < 1 || number > state.DaysInSeason
	})
	switch {
	case f.Married:
		return `a married NPC has only keys such as "marriage_Mon" and "marriage_summer_4"; for anything finer, give the patch a When`
	case f.Rain:
		return `the only keys for rain are "rain" and "rain2"; for anything finer, give the patch a When`
	case outside:
		return fmt.Sprintf("days run from 1 to %d, and hearts from 1 to %d", state.DaysInSeason, state.MaxHearts)
	case len(f.Seasons) > 1 || len(f.Weekdays) > 1:
		return "a key names one season and one weekday at most; write a key for each, and let the others GOTO the first"
	case len(f.Seasons) == 1 && len(f.Weekdays) == 0 && len(f.Numbers) == 2:
		return fmt.Sprintf(`no key has a season, a day and hearts; write "%s", and put "Season": "%s" in the patch's When`, strings.Join(f.Numbers, "_"), f.Seasons[0])
	case len(f.Seasons) == 0 && len(f.Weekdays) == 1 && len(f.Numbers) == 1:
		return fmt.Sprintf(`hearts run from 1 to %d, and game 1.5 needs a season in front, as in "spring_%s_6"`, state.MaxHearts, f.Weekdays[0])
	}
	return fmt.Sprintf(`keys have forms such as "summer_4", "4", "4_6", "summer_Tue_6", "summer_Tue" and "Tue", with hearts from 1 to %d`, state.MaxHearts)
}
