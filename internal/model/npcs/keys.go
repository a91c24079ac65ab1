package npcs

import (
	"slices"
	"strings"

	"schedlint/internal/model/state"
	"schedlint/schedule"
)

// FallbackKeys are looked up by other scripts, without a GOTO.
var FallbackKeys = []string{SpringKey, "default", "JojaMart_Replacement", "Railroad_Replacement"}

// MindsCase reports whether the game tells keys apart by their capitals.
func (n *NPC) MindsCase() bool { return n.Cast.Version == schedule.V15 }

// SameKey reports whether the game takes two spellings for one key.
func (n *NPC) SameKey(a, b string) bool {
	return a == b || !n.MindsCase() && strings.EqualFold(a, b)
}

// KeyOrder lists the keys that the game asks for, best first.
func (n *NPC) KeyOrder() []schedule.Candidate {
	return schedule.KeyOrder(n.Cast.Version, n.Name, n.Cast.Festivals, state.MaxHearts)
}

// AskedAs gives the game's own spelling of a key that it looks up, ignoring case.
func (n *NPC) AskedAs(key string) (string, bool) {
	for _, candidate := range n.KeyOrder() {
		if len(candidate.Key) == len(key) && strings.EqualFold(candidate.Key, key) {
			return candidate.Key, true
		}
	}
	if i := slices.IndexFunc(FallbackKeys, func(fallback string) bool { return strings.EqualFold(fallback, key) }); i >= 0 {
		return FallbackKeys[i], true
	}
	return "", false
}

// SpringKey is the key that the game falls back to.
const SpringKey = "spring"
