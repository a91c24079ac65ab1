package schedule

import (
	"cmp"
	"slices"
)

// usualMaxHearts is a spouse's limit in the unmodded game.
const usualMaxHearts = 14

// Morning holds the unusual circumstances of a selection. The zero value is an ordinary morning.
type Morning struct {
	// NoAsset says that the NPC has no schedule asset at all.
	NoAsset bool
	// KeysClash says that two keys of the asset differ only by case, which 1.6 logs.
	KeysClash bool
	// GeneratedTrip says that the game has already sent the NPC to the island resort or a festival stall today.
	GeneratedTrip bool
	// MaxHearts is the highest heart key to try; 14 if zero.
	MaxHearts int
}

// Resolve chooses today's key and follows it. The Day's Tried lists, in the game's order and ending with the chosen
// key, each key that exists but does not apply and each that applies but does not exist.
func Resolve(v Version, npc string, festivals []Festival, w World, morning Morning) Day {
	if morning.NoAsset {
		return Day{Outcome: NoSchedule}
	}
	order := KeyOrder(v, npc, festivals, cmp.Or(morning.MaxHearts, usualMaxHearts))
	if morning.GeneratedTrip {
		// Only green rain outranks a trip, and it cancels the trip even if there is no key for it.
		if order[0].Key != greenRainKey || firstUnmet(order[0].When, w) >= 0 {
			return morning.logClash(v, Day{Outcome: Generated})
		}
		order = order[:1]
	}
	chosen, tried := choose(order, w)
	day := Day{Outcome: NoSchedule}
	switch {
	case chosen == nil:
	case tried[len(tried)-1].Exists:
		day = Follow(v, npc, chosen.Key, w)
	default:
		day.fail(v, Failure{Kind: MissingRequiredKey, Wanted: chosen.Key})
	}
	day.Tried = tried
	return morning.logClash(v, day)
}

func (m Morning) logClash(v Version, day Day) Day {
	if m.KeysClash && v == V16 {
		day.Messages = slices.Insert(day.Messages, 0, LogFileFailed)
	}
	return day
}

// choose finds the first candidate that applies and either exists or is required.
func choose(order []Candidate, w World) (*Candidate, []Attempt) {
	var tried []Attempt
	for i, candidate := range order {
		attempt := Attempt{Key: candidate.Key}
		if entry, ok := w.Entry(candidate.Key); ok {
			attempt.Key, attempt.Exists = entry.Key, true
		}
		if unmet := firstUnmet(candidate.When, w); unmet >= 0 {
			if !attempt.Exists {
				continue
			}
			attempt.Unmet = new(candidate.When[unmet])
		} else if attempt.Exists || candidate.Required {
			// A key that recurs, such as spring, was not passed over if it wins later.
			tried = slices.DeleteFunc(tried, func(a Attempt) bool { return a.Key == attempt.Key })
			return &order[i], append(tried, attempt)
		}
		if !slices.ContainsFunc(tried, attempt.repeats) {
			tried = append(tried, attempt)
		}
	}
	return nil, tried
}

func (a Attempt) repeats(b Attempt) bool {
	return a.Key == b.Key && (a.Unmet == nil || b.Unmet == nil || *a.Unmet == *b.Unmet)
}
