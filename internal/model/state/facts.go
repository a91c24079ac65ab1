package state

import (
	"fmt"
	"slices"
	"strings"
)

// Set describes a token whose values cannot be listed in advance. Each value asked about is a yes/no fact.
type Set struct {
	// Token is its name for --set, and Alias another.
	Token, Alias string
	Kind         Kind
	// Initial is its value on a new game.
	Initial []string
	// Single says that it holds at most one value.
	Single bool
}

type family struct {
	Set
	facts []*Variable
}

const (
	hasMod       = "HasMod"
	hasFlag      = "HasFlag"
	hasSeenEvent = "HasSeenEvent"

	hasVisitedLocation = "HasVisitedLocation"
)

// storyList is a token that lists what has happened, or what is installed.
type storyList struct{ token, with, without string }

var storyLists = []storyList{
	{hasMod, "with the mod %s", "without the mod %s"},
	{hasFlag, "with the flag %s", "without the flag %s"},
	{hasSeenEvent, "after event %s", "before event %s"},
	{"HasActiveQuest", "during quest %s", "outside quest %s"},
	{"HasConversationTopic", "during the topic %s", "outside the topic %s"},
	{"HasDialogueAnswer", "after answer %s", "without answer %s"},
	{"HasCaughtFish", "after catching fish %s", "before catching fish %s"},
	{"HasCookingRecipe", "knowing how to cook %s", "not knowing how to cook %s"},
	{"HasCraftingRecipe", "knowing how to craft %s", "not knowing how to craft %s"},
	{"HasProfession", "as %s", "not as %s"},
	{hasVisitedLocation, "after visiting %s", "before visiting %s"},
	{"HasWalletItem", "with %s", "without %s"},
	{"ChildNames", "with a child named %s", "without a child named %s"},
	{"ChildGenders", "with a %s child", "without a %s child"},
	{"Pregnant", "while %s is pregnant", "while %s is not pregnant"},
	{"HavingChild", "while %s expects a child", "while %s expects no child"},
}

const readLetter = "HasReadLetter"

func findStoryList(token string) (storyList, bool) {
	if strings.EqualFold(token, readLetter) {
		token = hasFlag
	}
	i := slices.IndexFunc(storyLists, func(list storyList) bool { return strings.EqualFold(list.token, token) })
	if i < 0 {
		return storyList{}, false
	}
	return storyLists[i], true
}

func isStoryList(token string) bool {
	_, ok := findStoryList(token)
	return ok
}

// StorySet describes a built-in token that lists events, flags and the like. HasReadLetter is HasFlag.
func StorySet(token string) (Set, bool) {
	list, ok := findStoryList(token)
	set := Set{Token: list.token, Kind: Opaque}
	switch list.token {
	case hasFlag:
		set.Alias = readLetter
	case hasMod:
		set.Kind = Free
	}
	return set, ok
}

// Fact holds where a token that StorySet knows lists the item.
func (s *Space) Fact(token, item string) Guard {
	set, _ := StorySet(token)
	return s.Has(set, item)
}

// HasMod holds where an optional mod is installed. A mod that we were given is installed at first.
func (s *Space) HasMod(id string, given bool) Guard {
	set, _ := StorySet(hasMod)
	return s.fact(set, id, given).Is("true")
}

// Has holds where the token's value includes the item, ignoring case.
func (s *Space) Has(set Set, item string) Guard {
	return s.fact(set, item, indexFold(set.Initial, item) >= 0).Is("true")
}

// Items gives the token's whole value, where the user's pins decide it.
func (s *Space) Items(set Set) ([]string, bool) {
	text, pinned := s.Pinned(set.Token, set.Alias)
	if isStoryList(set.Token) && !s.options.OneState {
		return nil, pinned && text == ""
	}
	if pinned {
		return splitList(text), true
	}
	return set.Initial, s.options.OneState && (set.Kind != Uncomputable || set.Initial != nil)
}

// NotEmpty says that a token whose only values are these always has one of them.
func (s *Space) NotEmpty(set Set, items []string) {
	some := Never
	var facts []*Variable
	for _, item := range items {
		some = some.Or(s.Has(set, item))
		facts = append(facts, s.byName[pinKey(set.Token+":"+item)])
	}
	addTie(some, facts...)
}

func (s *Space) fact(set Set, item string, initial bool) *Variable {
	name := set.Token + ":" + item
	if v := s.byName[pinKey(name)]; v != nil {
		return v
	}
	list, isStory := findStoryList(set.Token)
	value, pinned := s.Pinned(name, set.Alias+":"+item)
	if pinned {
		initial = strings.EqualFold(value, "true")
	}
	for _, token := range []string{set.Token, set.Alias} {
		if text, whole := s.Pinned(token); whole && !pinned {
			// Listing some story facts leaves the others open.
			if listed := indexFold(splitList(text), item) >= 0; listed || !isStory || text == "" {
				initial, pinned = listed, true
			}
		}
	}
	v := s.add(name, set.Kind, booleans, fmt.Sprint(initial), pinned)
	f := s.families[pinKey(set.Token)]
	if f == nil {
		f = &family{Set: set}
		s.families[pinKey(set.Token)] = f
	}
	v.family, v.item = f, item
	if !isStory {
		token := strings.ReplaceAll(set.Token, "%", "%%")
		list = storyList{with: "when " + token + " is %s", without: "when " + token + " is not %s"}
	}
	v.phrase = func(values []int) string { return fmt.Sprintf([]string{list.without, list.with}[values[0]], item) }
	if set.Single && len(f.facts) < maxExclusiveFacts {
		for _, other := range f.facts {
			addTie(v.Is("true").And(other.Is("true")).Not(), v, other)
		}
	}
	f.facts = append(f.facts, v)
	return v
}

// Ties between the values of one token grow with the square of their number.
const maxExclusiveFacts = 256
