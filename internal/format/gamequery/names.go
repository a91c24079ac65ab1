package gamequery

import (
	"maps"
	"slices"
	"strconv"
	"strings"
	"sync"
)

// builtin lists the queries of game 1.6.15. The index is the least number of arguments that logs no error.
var builtin = []string{
	`ANY CAN_BUILD_CABIN DAY_OF_MONTH DAY_OF_WEEK EVENT_ID FALSE FOUND_ALL_LOST_BOOKS HAS_TARGET_LOCATION
	IS_COMMUNITY_CENTER_COMPLETE IS_CUSTOM_FARM_TYPE IS_EVENT IS_FESTIVAL_DAY IS_GREEN_RAIN_DAY IS_HOST
	IS_ISLAND_NORTH_BRIDGE_FIXED IS_JOJA_MART_COMPLETE IS_MULTIPLAYER SEASON SEASON_DAY SYNCED_SUMMER_RAIN_RANDOM TRUE`,

	`BUILDINGS_CONSTRUCTED CAN_BUILD_FOR_CABINS DAYS_PLAYED FARM_CAVE FARM_NAME FARM_TYPE IS_PASSIVE_FESTIVAL_OPEN
	IS_PASSIVE_FESTIVAL_TODAY IS_VISITING_ISLAND ITEM_CATEGORY ITEM_CONTEXT_TAG ITEM_EDIBILITY
	ITEM_HAS_EXPLICIT_OBJECT_CATEGORY ITEM_ID ITEM_ID_PREFIX ITEM_OBJECT_TYPE ITEM_TYPE LOCATION_ACCESSIBLE LOCATION_SEASON
	LOCATION_IS_INDOORS LOCATION_IS_MINES LOCATION_IS_OUTDOORS LOCATION_IS_SKULL_CAVE MINE_LOWEST_LEVEL_REACHED
	MUSEUM_DONATIONS PLAYER_HAS_ALL_ACHIEVEMENTS PLAYER_HAS_CHILDREN PLAYER_HAS_PET PLAYER_HAS_TOWN_KEY PLAYER_HAS_TRINKET
	RANDOM TIME WORLD_STATE_ID YEAR`,

	`ITEM_NUMERIC_ID ITEM_PRICE ITEM_QUALITY ITEM_STACK LOCATION_CONTEXT LOCATION_HAS_CUSTOM_FIELD LOCATION_NAME
	LOCATION_UNIQUE_NAME PLAYER_CURRENT_MONEY PLAYER_FARMHOUSE_UPGRADE PLAYER_GENDER PLAYER_KILLED_MONSTERS
	PLAYER_MONEY_EARNED PLAYER_PREFERRED_PET PLAYER_SHIPPED_BASIC_ITEM PLAYER_VISITED_LOCATION PLAYER_HAS_ACHIEVEMENT
	PLAYER_HAS_BUFF PLAYER_HAS_CAUGHT_FISH PLAYER_HAS_CONVERSATION_TOPIC PLAYER_HAS_COOKING_RECIPE
	PLAYER_HAS_CRAFTING_RECIPE PLAYER_HAS_DIALOGUE_ANSWER PLAYER_HAS_HEARD_SONG PLAYER_HAS_ITEM PLAYER_HAS_MAIL
	PLAYER_HAS_MET PLAYER_HAS_PROFESSION PLAYER_HAS_RUN_TRIGGER_ACTION PLAYER_HAS_SECRET_NOTE PLAYER_HAS_SEEN_EVENT
	PLAYER_HAS_TRASH_CAN_LEVEL PLAYER_LOCATION_CONTEXT PLAYER_LOCATION_NAME PLAYER_LOCATION_UNIQUE_NAME
	PLAYER_SPECIAL_ORDER_ACTIVE PLAYER_SPECIAL_ORDER_COMPLETE PLAYER_SPECIAL_ORDER_RULE_ACTIVE WEATHER WORLD_STATE_FIELD`,

	`DATE_RANGE PLAYER_FRIENDSHIP_POINTS PLAYER_HEARTS PLAYER_MOD_DATA PLAYER_NPC_RELATIONSHIP PLAYER_PLAYER_RELATIONSHIP
	PLAYER_STAT SYNCED_RANDOM`,

	`SYNCED_CHOICE`,
}

var leastArguments = sync.OnceValue(func() map[string]int {
	least := map[string]int{}
	for count, list := range builtin {
		for name := range strings.FieldsSeq(list) {
			least[name] = count
		}
	}
	for skill := range strings.FieldsSeq("COMBAT FARMING FISHING FORAGING LUCK MINING") {
		least["PLAYER_"+skill+"_LEVEL"], least["PLAYER_BASE_"+skill+"_LEVEL"] = 2, 2
	}
	return least
})

var names = sync.OnceValue(func() []string { return slices.Sorted(maps.Keys(leastArguments())) })

// queriesOfTokens gives the query that asks what a Content Patcher token does, by the token's name in upper case.
var queriesOfTokens = map[string]string{
	"DAY": "DAY_OF_MONTH", "DAYEVENT": "IS_FESTIVAL_DAY", "FARMHOUSEUPGRADE": "PLAYER_FARMHOUSE_UPGRADE",
	"HASCAUGHTFISH": "PLAYER_HAS_CAUGHT_FISH", "HASCONVERSATIONTOPIC": "PLAYER_HAS_CONVERSATION_TOPIC",
	"HASCOOKINGRECIPE": "PLAYER_HAS_COOKING_RECIPE", "HASCRAFTINGRECIPE": "PLAYER_HAS_CRAFTING_RECIPE",
	"HASDIALOGUEANSWER": "PLAYER_HAS_DIALOGUE_ANSWER", "HASFLAG": "PLAYER_HAS_MAIL", "HASPROFESSION": "PLAYER_HAS_PROFESSION",
	"HASREADLETTER": "PLAYER_HAS_MAIL", "HASSEENEVENT": "PLAYER_HAS_SEEN_EVENT", "HASVISITEDLOCATION": "PLAYER_VISITED_LOCATION",
	"ISMAINPLAYER": "IS_HOST", "RELATIONSHIP": "PLAYER_NPC_RELATIONSHIP", "ROOMMATE": "PLAYER_NPC_RELATIONSHIP",
	"SPOUSE": "PLAYER_NPC_RELATIONSHIP",
}

// An argument is a kind of word that a query takes.
type argument struct {
	wanted string
	fits   func(lower string) bool
}

func isNumber(word string) bool {
	_, err := strconv.ParseInt(word, 10, 32)
	return err == nil
}

func oneOf(words string) func(string) bool {
	return func(word string) bool { return slices.Contains(strings.Fields(words), word) }
}

// Season is the number of the season that a word names, from 0 for spring, or -1. The game takes the number too.
func Season(word string) int {
	return slices.Index([]string{"spring", "summer", "fall", "winter", "0", "1", "2", "3"}, strings.ToLower(word)) % 4
}

// Weekday is the number of the day that a word names, from 0 for Monday, or -1. A number is a day of the month, or 0 for Sunday.
func Weekday(word string) int {
	if day, err := strconv.Atoi(word); err == nil && day >= 0 {
		return (day%7 + 6) % 7
	}
	word = strings.ToLower(word)
	return slices.IndexFunc([]string{"monday", "tuesday", "wednesday", "thursday", "friday", "saturday", "sunday"},
		func(day string) bool { return word == day || word == day[:3] })
}

var (
	anything     = argument{fits: func(string) bool { return true }}
	number       = argument{"a whole number", isNumber}
	season       = argument{"spring, summer, fall or winter", func(word string) bool { return Season(word) >= 0 }}
	weekday      = argument{"a weekday, such as Monday or Mon", func(word string) bool { return Weekday(word) >= 0 }}
	dayOfMonth   = argument{"a whole number, even or odd", func(word string) bool { return isNumber(word) || oneOf("even odd")(word) }}
	relationship = argument{
		"Friendly, Dating, Engaged, Married, Roommate or Divorced", oneOf("friendly dating engaged married roommate divorced"),
	}
)

// argumentAt gives what a query takes at one place, after its player. The game ignores words past the last that it reads.
func argumentAt(keyword string, i int) argument {
	switch keyword {
	case "DAYS_PLAYED", "YEAR", "PLAYER_FARMHOUSE_UPGRADE":
		if i < 2 {
			return number
		}
	case "PLAYER_HEARTS", "PLAYER_FRIENDSHIP_POINTS":
		if i == 1 || i == 2 {
			return number
		}
	case "PLAYER_NPC_RELATIONSHIP":
		if i > 0 {
			return relationship
		}
	case "SEASON":
		return season
	case "SEASON_DAY":
		return []argument{season, number}[i%2]
	case "DAY_OF_WEEK":
		return weekday
	case "DAY_OF_MONTH":
		return dayOfMonth
	}
	return anything
}

func badArgument(c Clause) *Fault {
	for i, arg := range c.Args {
		if kind := argumentAt(c.Keyword, i); !kind.fits(strings.ToLower(arg.Text)) {
			return &Fault{Kind: BadArgument, At: arg, Wanted: kind.wanted}
		}
	}
	return nil
}
