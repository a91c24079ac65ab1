package npcs

import (
	"slices"
	"strings"

	"schedlint/internal/model/state"
	"schedlint/schedule"
)

// FallbackKeys are looked up by other scripts, without a GOTO.
var FallbackKeys = []string{SpringKey, "default", "JojaMart_Replacement", "Railroad_Replacement"}

func (npc *NPC) MindsCase() bool { return npc.Cast.Version == schedule.V15 }

func (npc *NPC) SameKey(a, b string) bool {
	return a == b || !npc.MindsCase() && strings.EqualFold(a, b)
}

func (npc *NPC) KeyOrder() []schedule.Candidate {
	return schedule.KeyOrder(npc.Cast.Version, npc.Name, npc.Cast.Festivals, state.MaxHearts)
}

// AskedAs gives the game's own spelling of a key that it looks up, ignoring case.
func (npc *NPC) AskedAs(key string) (string, bool) {
	for _, candidate := range npc.KeyOrder() {
		if len(candidate.Key) == len(key) && strings.EqualFold(candidate.Key, key) {
			return candidate.Key, true
		}
	}
	if i := slices.IndexFunc(FallbackKeys, func(fallback string) bool { return strings.EqualFold(fallback, key) }); i >= 0 {
		return FallbackKeys[i], true
	}
	return "", false
}

const SpringKey = "spring"
