package state

import (
	"math/rand/v2"
	"strconv"
	"strings"
	"testing"
)

func after(lists ...string) EventKey {
	var key EventKey
	for _, list := range lists {
		key.After = append(key.After, strings.Fields(list))
	}
	return key
}

func TestEventsKeepTheirOrder(t *testing.T) {
	s := newSpace(t, false)
	event := func(id string) Guard { return s.Fact(hasSeenEvent, id) }
	askedEarly := event("third").Without(event("first"))
	if !askedEarly.Possible() {
		t.Fatal("with no precondition in sight there is no order")
	}
	s.OrderEvents(map[string][]EventKey{
		"second": {after("First")}, "third": {after("second")}, "either": {after("first other")}, "twoways": {after("first"), after("other")},
		"optional": {after("first"), {}}, "joined": {after("second third")}, "egg": {after("hen")}, "hen": {after("egg")},
		"train": {{Location: "Railroad"}}, "later": {after("train")}, "sand": {{Location: "SandyHouse"}},
		"ruins": {{Location: "CommunityCenter"}}, "party": {after(reopeningEvent)},
	})
	firstSpring := s.Season.Is("spring").And(s.Year.Between(1, 1))
	for name, g := range map[string]Guard{
		"two steps back":               askedEarly,
		"none of a list":               event("either").Without(event("first")).Without(event("other")),
		"none of two keys":             event("twoways").Without(event("first")).Without(event("other")),
		"what all of a list need":      event("joined").Without(event("first")),
		"a closed location":            event("later").And(firstSpring),
		"the desert with no bus":       event("sand").Without(s.LocationOpen("Desert")),
		"a member at the reopening":    event("party").And(s.Fact(hasFlag, jojaMember)),
		"a warehouse that reopens":     event(warehouseEvent).And(event(reopeningEvent)),
		"Joja's end without its start": s.JojaMartComplete().Without(s.Fact(hasFlag, jojaMember)),
	} {
		if g.Possible() {
			t.Errorf("%s should be impossible", name)
		}
	}
	for name, g := range map[string]Guard{
		"one of a list":               event("either").Without(event("first")),
		"a key with no precondition":  event("optional").Without(event("first")),
		"only the earlier event":      event("first").Without(event("second")),
		"events that need each other": event("egg"),
		"a later spring":              event("train").And(s.Season.Is("spring")),
		"an event in the ruins":       event("ruins").Without(event(reopeningEvent)),
		"a member with the bundles":   s.CommunityCenterComplete().And(s.Fact(hasFlag, jojaMember)),
	} {
		if !g.Possible() {
			t.Errorf("%s should be possible", name)
		}
	}
}

func TestAPinnedEventBringsEarlierOnes(t *testing.T) {
	s := newSpace(t, false, "HasSeenEvent=second")
	s.OrderEvents(map[string][]EventKey{"second": {after("first")}})
	if s.Fact(hasSeenEvent, "second").Without(s.Fact(hasSeenEvent, "first")).Possible() {
		t.Error("the first event must have been seen")
	}
}

// Ties must never rule out a save that play can reach.
func TestEveryPlayedStoryStaysPossible(t *testing.T) {
	const events = 10
	for seed := range uint64(200) {
		r := rand.New(rand.NewPCG(seed, 1))
		pick := func() string { return strconv.Itoa(r.IntN(events)) }
		keys := map[string][]EventKey{}
		for range 2 * events {
			id := pick()
			keys[id] = append(keys[id], after([]string{pick(), pick() + " " + pick()}[r.IntN(3):]...))
		}
		s, saw := newSpace(t, false), map[string]bool{}
		s.OrderEvents(keys)
		for range 3 * events {
			id := pick()
			saw[id] = saw[id] || len(keys[id]) == 0 || canStart(keys[id][r.IntN(len(keys[id]))], saw)
			save := Always
			for _, i := range r.Perm(events) {
				save = save.And(s.fact(Set{Token: hasSeenEvent, Kind: Opaque}, strconv.Itoa(i), false).Is(strconv.FormatBool(saw[strconv.Itoa(i)])))
			}
			if !save.Possible() {
				t.Fatalf("seed %d: %v is ruled out by %v", seed, saw, keys)
			}
		}
	}
}

func canStart(key EventKey, saw map[string]bool) bool {
	for _, list := range key.After {
		some := false
		for _, id := range list {
			some = some || saw[id]
		}
		if !some {
			return false
		}
	}
	return true
}
