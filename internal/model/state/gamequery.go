package state

import (
	"math"
	"strconv"
	"strings"
)

// GameQuery holds where one of the game's own conditions does, such as an NPC's UnlockConditions:
// a comma list of queries that must all hold. A query that we do not know is an opaque fact.
func (s *Space) GameQuery(condition string) Guard {
	all := Always
	for _, query := range splitOutsideQuotes(condition, ',') {
		all = all.And(s.oneQuery(query))
	}
	return all
}

func (s *Space) oneQuery(query string) Guard {
	query, negated := strings.CutPrefix(query, "!")
	words := splitOutsideQuotes(query, ' ')
	if len(words) == 0 {
		return Always
	}
	for i, word := range words {
		if len(word) > 1 && word[0] == '"' && word[len(word)-1] == '"' {
			words[i] = strings.ReplaceAll(word[1:len(word)-1], `\"`, `"`)
		}
	}
	holds, known := s.knownQuery(strings.ToUpper(words[0]), words[1:])
	if !known {
		holds = s.Flag("GameQuery:"+strings.Join(words, " "), Opaque)
	}
	if negated {
		return holds.Not()
	}
	return holds
}

func (s *Space) knownQuery(keyword string, args []string) (Guard, bool) {
	switch {
	case keyword == "TRUE" || keyword == "FALSE":
		return When(keyword == "TRUE"), true
	case keyword == "ANY":
		return anyOf(args, s.GameQuery), true
	case keyword == "SEASON":
		return s.Season.Is(args...), true
	case keyword == "YEAR":
		low, high, ok := bounds(args)
		return s.Year.Between(low, high), ok
	case keyword == "LOCATION_ACCESSIBLE" && len(args) == 1:
		return s.LocationOpen(args[0]), true
	case keyword == "PLAYER_HAS_MAIL" && len(args) > 1:
		return s.Fact("HasFlag", args[1]), true
	case keyword == "PLAYER_HAS_SEEN_EVENT" && len(args) > 1:
		return anyOf(args[1:], func(id string) Guard { return s.Fact("HasSeenEvent", id) }), true
	case keyword == "PLAYER_HEARTS" && len(args) > 2 && !strings.HasPrefix(strings.ToLower(args[1]), "any"):
		low, high, ok := bounds(args[2:])
		return s.Hearts(args[1]).Between(low, high), ok
	}
	return Never, false
}

func anyOf(items []string, guard func(string) Guard) Guard {
	some := Never
	for _, item := range items {
		some = some.Or(guard(item))
	}
	return some
}

// bounds reads "min [max]".
func bounds(args []string) (low, high int, ok bool) {
	limits := []int{0, math.MaxInt}
	if len(args) == 0 || len(args) > len(limits) {
		return 0, 0, false
	}
	for i, arg := range args {
		number, err := strconv.Atoi(arg)
		if err != nil {
			return 0, 0, false
		}
		limits[i] = number
	}
	return limits[0], limits[1], true
}

// splitOutsideQuotes gives the trimmed, non-empty pieces, with their quotes kept.
func splitOutsideQuotes(text string, separator byte) []string {
	var pieces []string
	start, quoted := 0, false
	for i := 0; i <= len(text); i++ {
		switch {
		case i == len(text) || text[i] == separator && !quoted:
			if piece := strings.TrimSpace(text[start:i]); piece != "" {
				pieces = append(pieces, piece)
			}
			start = i + 1
		case text[i] == '\\' && i+1 < len(text):
			i++
		case text[i] == '"':
			quoted = !quoted
		}
	}
	return pieces
}
