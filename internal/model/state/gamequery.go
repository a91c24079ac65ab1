package state

import (
	"math"
	"slices"
	"strconv"
	"strings"

	"schedlint/internal/format/gamequery"
)

const pointsPerHeart = 250

// GameQuery holds where one of the game's own conditions does, such as a home's Condition.
// It uses the same variables as Content Patcher's tokens. A query that we do not know is an opaque fact.
func (s *Space) GameQuery(condition string) Guard { return s.ask(question{condition, false}) }

// GameQuerySoFar holds where a condition holds today or may have held on an earlier day.
// That is where an NPC with those UnlockConditions is present, because an NPC who has spawned stays.
func (s *Space) GameQuerySoFar(condition string) Guard { return s.ask(question{condition, true}) }

type question struct {
	condition string
	soFar     bool
}

func (s *Space) ask(q question) Guard {
	if q.condition == "" {
		return Always
	}
	holds, done := s.answers[q]
	if !done {
		holds = queryReader{s, q.soFar}.query(gamequery.Parse(q.condition))
		s.answers[q] = holds
	}
	return holds
}

// A queryReader turns queries into guards, for today or for any day so far.
type queryReader struct {
	*Space
	soFar bool
}

func (r queryReader) query(query gamequery.Query) Guard {
	all := Always
	var dateTests []func(date) bool
	for _, c := range query {
		if c.Fault != nil && c.Fault.Kind == gamequery.MisspeltName {
			return Never
		}
		if test := r.dateTest(c); test != nil {
			dateTests = append(dateTests, func(d date) bool { return test(d) != c.Negated })
		} else {
			all = all.And(r.clause(c))
		}
	}
	if dateTests == nil {
		return all
	}
	fits := func(d date) bool {
		return !slices.ContainsFunc(dateTests, func(test func(date) bool) bool { return !test(d) })
	}
	if r.soFar {
		first := firstDate(fits)
		fits = func(d date) bool { return d.daysPlayed() >= first }
	}
	return all.And(r.onDates(fits))
}

// dateTest gives a clause that only asks about the date as a test of one date, without its "!". Otherwise it is nil.
func (r queryReader) dateTest(c gamequery.Clause) func(date) bool {
	args := c.Texts(0)
	if c.Fault != nil {
		if c.Fault.Kind != gamequery.BadArgument || c.Keyword == "YEAR" || c.Keyword == "DAYS_PLAYED" {
			return nil
		}
		// The game goes through a list until an item matches or cannot be read.
		args = args[:slices.Index(c.Args, c.Fault.At)]
	}
	anyArg := func(matches func(d date, i int) bool) func(date) bool {
		return func(d date) bool {
			for i := range args {
				if matches(d, i) {
					return true
				}
			}
			return false
		}
	}
	isDay := func(d date, word string) bool {
		day, _ := strconv.Atoi(word)
		return day == d.day || strings.EqualFold(word, []string{"even", "odd"}[d.day%2])
	}
	switch c.Keyword {
	case "YEAR":
		low, high := c.Bounds(0)
		return func(d date) bool { return low <= d.year && d.year <= high }
	case "DAYS_PLAYED":
		if _, pinned := r.Pinned("DaysPlayed"); !pinned {
			low, high := c.Bounds(0)
			return func(d date) bool { return low <= d.daysPlayed() && d.daysPlayed() <= high }
		}
	case "SEASON":
		return anyArg(func(d date, i int) bool { return gamequery.Season(args[i]) == d.season })
	case "DAY_OF_MONTH":
		return anyArg(func(d date, i int) bool { return isDay(d, args[i]) })
	case "DAY_OF_WEEK":
		return anyArg(func(d date, i int) bool { return gamequery.Weekday(args[i]) == (d.day-1)%len(Weekdays) })
	case "SEASON_DAY":
		return anyArg(func(d date, i int) bool {
			return i%2 == 1 && gamequery.Season(args[i-1]) == d.season && isDay(d, args[i])
		})
	}
	return nil
}

func (r queryReader) clause(c gamequery.Clause) Guard {
	if c.Fault != nil && c.Fault.Kind != gamequery.UnknownName {
		return When(c.Negated)
	}
	reader := r
	reader.soFar = r.soFar && !c.Negated
	holds, known := reader.knownClause(c)
	if !known {
		holds = r.opaqueClause(c)
	}
	switch {
	case !c.Negated:
		return holds
	case r.soFar && (known || c.Fault == nil) && !holdsOnNewGame(c):
		return Always
	}
	return holds.Not()
}

// holdsOnNewGame reports whether a clause, without its "!", may be true before anything has happened.
func holdsOnNewGame(c gamequery.Clause) bool {
	switch c.Keyword {
	case "PLAYER_HEARTS", "PLAYER_FRIENDSHIP_POINTS":
		low, _ := c.Bounds(1)
		return low <= 0
	case "PLAYER_FARMHOUSE_UPGRADE":
		low, _ := c.Bounds(0)
		return low <= 0
	case "LOCATION_ACCESSIBLE":
		return strings.EqualFold(c.Args[0].Text, "JojaMart")
	}
	return c.Keyword == "TRUE" || c.Keyword == "DAYS_PLAYED" || c.Keyword == "PLAYER_GENDER" || c.Keyword == "ANY"
}

func (r queryReader) opaqueClause(c gamequery.Clause) Guard {
	return r.Flag("GameQuery:"+strings.Join(append([]string{c.Name.Text}, c.Texts(0)...), " "), Opaque)
}

// knownClause leaves the clause's "!" to the caller.
func (r queryReader) knownClause(c gamequery.Clause) (Guard, bool) {
	args := c.Texts(0)
	facts := func(token string, items []string) (Guard, bool) {
		return anyOf(items, func(item string) Guard { return r.Fact(token, item) }), true
	}
	switch c.Keyword {
	case "TRUE", "FALSE":
		return When(c.Keyword == "TRUE"), true
	case "ANY":
		return anyOf(c.Alternatives, r.query), true
	case "DAYS_PLAYED":
		text, _ := r.Pinned("DaysPlayed")
		days, _ := strconv.Atoi(text)
		low, high := r.bounds(c, 0)
		return When(low <= days && days <= high), true
	case "LOCATION_ACCESSIBLE":
		return r.LocationOpen(args[0]).Or(When(r.soFar && holdsOnNewGame(c))), true
	case "IS_COMMUNITY_CENTER_COMPLETE":
		return r.CommunityCenterComplete().Without(r.Fact(hasFlag, jojaMember)), true
	case "IS_JOJA_MART_COMPLETE":
		return r.JojaMartComplete(), true
	case "WEATHER":
		return r.Weather.Is(args[1:]...).Or(When(r.soFar)), isValleyWeather(args[0], args[1:])
	case "PLAYER_HAS_MAIL", "WORLD_STATE_ID":
		return facts(hasFlag, args[:1])
	case "PLAYER_HAS_SEEN_EVENT":
		return facts(hasSeenEvent, args)
	case "PLAYER_VISITED_LOCATION":
		return facts("HasVisitedLocation", args)
	case "PLAYER_HAS_DIALOGUE_ANSWER":
		return facts("HasDialogueAnswer", args[:1])
	case "PLAYER_HAS_CONVERSATION_TOPIC":
		// A topic ends after some days, so today's says nothing about earlier days.
		if !r.soFar {
			return facts("HasConversationTopic", args[:1])
		}
	case "PLAYER_GENDER":
		return r.PlayerGender().Is(args[0]), true
	case "PLAYER_FARMHOUSE_UPGRADE":
		return r.FarmhouseUpgrade().Between(r.bounds(c, 0)), true
	case "PLAYER_HAS_MET":
		return anyOf(args, func(npc string) Guard { return r.relationship(npc).At(unmet).Not() }), true
	case "PLAYER_HEARTS", "PLAYER_FRIENDSHIP_POINTS", "PLAYER_NPC_RELATIONSHIP":
		if !strings.EqualFold(args[0], "Any") && !strings.EqualFold(args[0], "AnyDateable") {
			return r.friendship(c, args[0]), true
		}
	}
	return Never, false
}

func isValleyWeather(location string, wanted []string) bool {
	valley := []string{"Here", "Target", "Farm", "Town", "BusStop", "Forest", "Mountain", "Beach"}
	return indexFold(valley, location) >= 0 && !slices.ContainsFunc(wanted, func(weather string) bool { return indexFold(weathers, weather) < 0 })
}

// bounds reads "min [max]". Numbers grow with play, so one that is past the maximum was once within it.
func (r queryReader) bounds(c gamequery.Clause, from int) (low, high int) {
	if low, high = c.Bounds(from); r.soFar {
		high = math.MaxInt
	}
	return low, high
}

func (r queryReader) friendship(c gamequery.Clause, npc string) Guard {
	if c.Keyword == "PLAYER_NPC_RELATIONSHIP" {
		return anyOf(c.Texts(1), func(name string) Guard { return r.status(npc, indexFold(relationships, name)) })
	}
	hearts := r.Hearts(npc)
	low, high := r.bounds(c, 1)
	if c.Keyword == "PLAYER_HEARTS" {
		return hearts.Between(low, high)
	}
	least := func(i int) int { return hearts.Number(i) * pointsPerHeart }
	most := func(i int) int { return least(i) + pointsPerHeart - 1 }
	wholly := hearts.Where(func(i int) bool { return low <= least(i) && most(i) <= high })
	partly := hearts.Where(func(i int) bool { return low <= most(i) && least(i) <= high })
	if partly == wholly {
		return wholly
	}
	// Within one heart, the points are a fact of their own.
	return wholly.Or(partly.And(r.opaqueClause(c)))
}

// status holds where the relationship has one value or, for any day so far, has passed through it.
func (r queryReader) status(npc string, value int) Guard {
	v := r.relationship(npc)
	switch value {
	case roommate:
		r.Roommate(npc)
	case married:
		r.Spouse(npc)
	}
	if !r.soFar {
		return v.At(value)
	}
	return v.Where(func(i int) bool {
		return i == value || i == divorced || i > value && (i != roommate || value != married && value != divorced)
	})
}

func anyOf[T any](items []T, guard func(T) Guard) Guard {
	some := Never
	for _, item := range items {
		some = some.Or(guard(item))
	}
	return some
}
