package editor

import (
	"slices"
	"strings"

	"schedlint/internal/model/npcs"
	"schedlint/internal/model/state"
	"schedlint/schedule"
)

// otherKeys are those that the game reads, but never chooses as a day's key.
var otherKeys = []Option{
	option(Key, "default", "in place of a script whose location is closed, and for where bed leads"),
	option(Key, "JojaMart_Replacement", "as the place to go to while JojaMart is closed"),
	option(Key, "Railroad_Replacement", "as the place to go to while Railroad is closed"),
}

func otherKeyUse(key string) string {
	if i := slices.IndexFunc(otherKeys, func(o Option) bool { return strings.EqualFold(o.Label, key) }); i >= 0 {
		return otherKeys[i].Detail
	}
	return ""
}

// completeKey lists the keys that the game looks for and the block lacks, the broadest first.
func (m *Model) completeKey(s site, typed string) Completion {
	taken := map[string]bool{}
	for _, other := range s.in.members {
		if other.start != s.start {
			taken[strings.ToLower(other.key)] = true
		}
	}
	var keys []schedule.Candidate
	places := map[string][]schedule.Candidate{}
	for _, key := range m.keyOrder(s.npc) {
		folded := strings.ToLower(key.Key)
		// There are nearly a thousand keys with hearts, so each waits until its day is typed.
		day := folded[:strings.LastIndexByte(folded, '_')+1]
		if taken[folded] || needsHearts(key) && !strings.HasPrefix(strings.ToLower(typed), day) {
			continue
		}
		if places[key.Key] = append(places[key.Key], key); len(places[key.Key]) == 1 {
			keys = append(keys, key)
		}
	}
	slices.SortStableFunc(keys, func(a, b schedule.Candidate) int { return narrowness(a) - narrowness(b) })
	var options []Option
	for _, key := range keys {
		options = append(options, option(Key, key.Key, keyUseWords(places[key.Key])))
	}
	for _, other := range otherKeys {
		if !taken[strings.ToLower(other.Label)] {
			options = append(options, other)
		}
	}
	for i := range options {
		if !s.quoted {
			options[i].Text = quote(options[i].Text)
		} else if s.unclosed {
			options[i].Text += `"`
		}
	}
	return Completion{Replaces: Range{s.start, s.end}, Options: options, Partial: true}
}

func needsHearts(key schedule.Candidate) bool {
	return slices.ContainsFunc(key.When, func(c schedule.Condition) bool {
		return c.Kind == schedule.HeartsAtLeast || c.Kind == schedule.HeartsEvenAbove
	})
}

var unmarried = schedule.Condition{Kind: schedule.Married, Not: true}

// narrowness puts seasons, weekdays and rain before the keys of rarer days.
func narrowness(key schedule.Candidate) (rank int) {
	for _, condition := range key.When {
		switch kind := condition.Kind; {
		case condition == unmarried:
		case kind == schedule.InSeason || kind == schedule.OnWeekday || kind == schedule.Raining:
			rank++
		default:
			rank += 3
		}
	}
	return rank
}

func (m *Model) keyOrder(npc *npcs.NPC) []schedule.Candidate {
	return schedule.KeyOrder(m.cast.Version, npc.Name, m.cast.Festivals, state.MaxHearts)
}

// keyUse says when the game looks for a key.
func (m *Model) keyUse(npc *npcs.NPC, key string) string {
	var places []schedule.Candidate
	for _, candidate := range m.keyOrder(npc) {
		if strings.EqualFold(candidate.Key, key) {
			places = append(places, candidate)
		}
	}
	return keyUseWords(places)
}

// keyUseWords words a key's places in the game's order. That most keys are only for an unmarried NPC goes unsaid.
func keyUseWords(places []schedule.Candidate) string {
	var cases []string
	first := 0 // a later place with fewer conditions is a fallback
	for _, candidate := range places {
		var conditions []string
		for _, condition := range candidate.When {
			if condition != unmarried {
				conditions = append(conditions, condition.String())
			}
		}
		if len(conditions) == 0 || len(cases) > 0 && len(candidate.When) < first {
			conditions = append(conditions, "no other key applies")
		}
		first = max(first, len(candidate.When))
		cases = append(cases, "when "+state.List(conditions, "and"))
	}
	return strings.Join(cases, ", or ")
}
