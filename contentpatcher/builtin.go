package contentpatcher

import (
	"strconv"
	"strings"
	"sync"

	"schedlint/contentpatcher/token"
	"schedlint/internal/format/source"
)

// A builtin is what can be known of one of Content Patcher's own tokens without a game.
type builtin struct {
	name  string
	since Format
	input inputKind
	// named lists the named arguments that it takes beside the reserved ones.
	named []string
	// searchable marks those for which "Token:x" meant "Token |contains=x" before Format 1.15.
	searchable bool
	// fixed marks those that cannot change during a game unless their input does.
	fixed bool
}

type inputKind int

const (
	noInput inputKind = iota
	playerInput
	skillInput
	npcInput
	anyInput
)

var builtinTable = []builtin{
	{name: "Day", searchable: true},
	{name: "DayOfWeek", searchable: true},
	{name: "Season", searchable: true},
	{name: "Year", since: Format{1, 5}, searchable: true},
	{name: "DaysPlayed", searchable: true},
	{name: "DayEvent", since: Format{1, 4}, searchable: true},
	{name: "Weather", input: anyInput, searchable: true},
	{name: "Time", since: Format{1, 19}},
	{name: "DailyLuck", input: playerInput},
	{name: "FarmhouseUpgrade", since: Format{1, 5}, input: playerInput, searchable: true},
	{name: "HasActiveQuest", since: Format{1, 22}, input: playerInput},
	{name: "HasCaughtFish", since: Format{1, 23}, input: playerInput},
	{name: "HasConversationTopic", since: Format{1, 15}, input: playerInput},
	{name: "HasCookingRecipe", since: Format{1, 24}, input: playerInput},
	{name: "HasCraftingRecipe", since: Format{1, 24}, input: playerInput},
	{name: "HasDialogueAnswer", since: Format{1, 10}, input: playerInput, searchable: true},
	{name: "HasFlag", since: Format{1, 4}, input: playerInput, searchable: true},
	{name: "HasReadLetter", since: Format{1, 7}, input: playerInput, searchable: true},
	{name: "HasSeenEvent", since: Format{1, 4}, input: playerInput, searchable: true},
	{name: "HasProfession", since: Format{1, 5}, input: playerInput, searchable: true},
	{name: "HasVisitedLocation", since: Format{2, 2}, input: playerInput},
	{name: "HasWalletItem", since: Format{1, 6}, searchable: true},
	{name: "IsMainPlayer", since: Format{1, 7}, input: playerInput, searchable: true},
	{name: "IsOutdoors", since: Format{1, 8}, input: playerInput, searchable: true},
	{name: "LocationName", since: Format{1, 8}, input: playerInput, searchable: true},
	{name: "LocationContext", since: Format{1, 20}, input: playerInput},
	{name: "LocationUniqueName", since: Format{1, 20}, input: playerInput},
	{name: "LocationOwnerId", since: Format{1, 24}, input: playerInput},
	{name: "PlayerGender", since: Format{1, 5}, input: playerInput, searchable: true},
	{name: "PlayerName", since: Format{1, 5}, input: playerInput, searchable: true},
	{name: "PreferredPet", since: Format{1, 5}, searchable: true},
	{name: "SkillLevel", since: Format{1, 6}, input: skillInput},
	{name: "Hearts", since: Format{1, 4}, input: npcInput},
	{name: "Relationship", since: Format{1, 4}, input: npcInput},
	{name: "Spouse", since: Format{1, 4}, input: playerInput, searchable: true},
	{name: "Roommate", since: Format{1, 24}, input: playerInput},
	{name: "ChildNames", since: Format{1, 23}, input: playerInput},
	{name: "ChildGenders", since: Format{1, 23}, input: playerInput},
	{name: "Pregnant", since: Format{1, 10}, searchable: true},
	{name: "HavingChild", since: Format{1, 10}, searchable: true},
	{name: "FarmCave", since: Format{1, 5}, searchable: true},
	{name: "FarmName", since: Format{1, 5}, searchable: true},
	{name: "FarmType", searchable: true},
	{name: "FarmMapAsset", since: Format{2, 2}},
	{name: "IsCommunityCenterComplete", since: Format{1, 7}, searchable: true},
	{name: "IsJojaMartComplete", since: Format{1, 10}, searchable: true},
	{name: "Language", searchable: true},
	{name: "HasMod", searchable: true, fixed: true},
	{name: "ModId", since: Format{2, 0}, fixed: true},
	{name: "HasFile", since: Format{1, 5}, input: anyInput, fixed: true},
	{name: "FirstValidFile", since: Format{1, 22}, input: anyInput, fixed: true},
	{name: "AbsoluteFilePath", since: Format{1, 25}, input: anyInput, fixed: true},
	{name: "InternalAssetKey", since: Format{1, 25}, input: anyInput, fixed: true},
	{name: "i18n", since: Format{1, 18}, input: anyInput},
	{name: "HasValue", since: Format{1, 7}, input: anyInput, fixed: true},
	{name: "Count", since: Format{1, 23}, input: anyInput, fixed: true},
	{name: "Merge", since: Format{1, 24}, input: anyInput, fixed: true},
	{name: "Range", input: anyInput, named: []string{"step"}, fixed: true},
	{name: "Round", since: Format{1, 14}, input: anyInput, fixed: true},
	{name: "Random", since: Format{1, 10}, input: anyInput, named: []string{"key"}},
	{name: "Query", since: Format{1, 13}, input: anyInput, fixed: true},
	{name: "Lowercase", since: Format{1, 11}, input: anyInput, fixed: true},
	{name: "Uppercase", since: Format{1, 11}, input: anyInput, fixed: true},
	{name: "Render", since: Format{1, 21}, input: anyInput, fixed: true},
	{name: "PathPart", since: Format{1, 24}, input: anyInput, fixed: true},
	{name: "FormatAssetName", since: Format{1, 25}, input: anyInput, named: []string{"separator"}, fixed: true},
	{name: "Target", since: Format{1, 8}},
	{name: "TargetWithoutPath", since: Format{1, 8}},
	{name: "TargetPathOnly", since: Format{1, 17}},
	{name: "FromFile", since: Format{1, 14}},
}

var builtins = sync.OnceValue(func() map[string]*builtin {
	byName := make(map[string]*builtin, len(builtinTable))
	for i := range builtinTable {
		byName[strings.ToLower(builtinTable[i].name)] = &builtinTable[i]
	}
	return byName
})

func findBuiltin(name string) *builtin { return builtins()[strings.ToLower(name)] }

// IsBuiltinToken reports whether Content Patcher itself provides a token, in any letter case.
func IsBuiltinToken(name string) bool { return findBuiltin(name) != nil }

var (
	targetTokens  = []string{"Target", "TargetPathOnly", "TargetWithoutPath"}
	fileTokens    = []string{"FromFile"}
	reservedNames = []string{"contains", "valueAt", "inputSeparator"}
	playerNames   = []string{"currentPlayer", "hostPlayer", "anyPlayer"}
	skillNames    = []string{"Combat", "Farming", "Fishing", "Foraging", "Luck", "Mining"}
	booleans      = []string{"true", "false"}
)

// maxDomain bounds the cost of checking values against a list. A longer list allows any value.
const maxDomain = 1000

// A domain is the values that a token can have. The zero domain allows any.
type domain struct {
	values []string
	// allows and description stand in for values where those are too many to list.
	allows      func(string) bool
	description string
}

func (d domain) contains(value string) bool {
	if d.allows != nil {
		return d.allows(value)
	}
	return len(d.values) == 0 || len(d.values) > maxDomain || containsFold(d.values, value)
}

// firstOutside finds the first item of a comma list that the domain lacks.
func (d domain) firstOutside(list source.Text) (source.Text, bool) {
	for _, item := range list.Split(",") {
		if item = item.TrimSpace(); item.Value != "" && !d.contains(item.Value) {
			return item, true
		}
	}
	return source.Text{}, false
}

func (d domain) String() string {
	if d.allows != nil {
		return d.description
	}
	return "one of " + listOf(d.values)
}

func wholeNumbers(least, most int, description string) domain {
	return domain{description: description, allows: func(value string) bool {
		number, err := strconv.Atoi(value)
		return err == nil && least <= number && number <= most
	}}
}

// domain is open wherever it would depend on arguments that are not constant.
func (b *builtin) domain(modID string, args token.Args, constant bool) domain {
	switch b.name {
	case "Day":
		return wholeNumbers(0, 28, "a day from 1 to 28")
	case "Time":
		return wholeNumbers(600, 2600, "a time from 0600 to 2600")
	case "Count":
		return wholeNumbers(0, 1<<31-1, "a whole number")
	case "Season":
		return domain{values: []string{"spring", "summer", "fall", "winter"}}
	case "DayOfWeek":
		return domain{values: []string{"Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "Saturday", "Sunday"}}
	case "HasWalletItem":
		return domain{values: []string{
			"BearsKnowledge", "ClubCard", "DarkTalisman", "DwarvishTranslationGuide", "KeyToTheTown", "MagicInk",
			"MagnifyingGlass", "RustyKey", "SkullKey", "SpecialCharm", "SpringOnionMastery",
		}}
	case "ModId":
		return domain{values: []string{modID}}
	case "HasFile", "HasValue":
		return domain{values: booleans}
	case "Random", "FirstValidFile":
		if constant {
			return domain{values: args.Positional}
		}
	case "Round", "Lowercase", "Uppercase":
		if values, err := token.Compute(b.name, args); constant && err == nil {
			return domain{values: token.Set(strings.Join(values, ","))}
		}
	}
	return domain{}
}
