package result

import (
	"cmp"
	"slices"
	"strings"

	"schedlint/internal/result/diag"
)

// Rivalry is every conflict between one pair of mods.
type Rivalry struct {
	// First and Second are pack IDs, in load order.
	First, Second string
	// NPCs is sorted.
	NPCs []string
	// Findings holds indexes into the result's findings, worst first.
	Findings []int
}

// IsConflict reports whether a finding is about mods that get in each other's way.
func IsConflict(f *diag.Finding) bool { return strings.HasPrefix(f.Rule, "conflict-") }

// Rivalries groups the conflicts by pair of mods, in load order.
func (r *Result) Rivalries() []Rivalry {
	position := make(map[string]int, len(r.Packs))
	for i, pack := range r.Packs {
		position[pack.ID] = i
	}
	byLoadOrder := func(a, b string) int { return cmp.Or(position[a]-position[b], strings.Compare(a, b)) }

	byPair := map[[2]string][]int{}
	for i := range r.Findings {
		f := &r.Findings[i]
		if !IsConflict(f) {
			continue
		}
		for _, other := range f.Related {
			if other.Pack == "" || other.Pack == f.Pack {
				continue
			}
			pair := [2]string{f.Pack, other.Pack}
			slices.SortFunc(pair[:], byLoadOrder)
			byPair[pair] = append(byPair[pair], i)
		}
	}

	var rivalries []Rivalry
	for pair, findings := range byPair {
		rivalry := Rivalry{First: pair[0], Second: pair[1], Findings: slices.Compact(findings)}
		for _, i := range rivalry.Findings {
			if npc := r.Findings[i].NPC; npc != "" {
				rivalry.NPCs = append(rivalry.NPCs, npc)
			}
		}
		slices.Sort(rivalry.NPCs)
		rivalry.NPCs = slices.Compact(rivalry.NPCs)
		rivalries = append(rivalries, rivalry)
	}
	slices.SortFunc(rivalries, func(a, b Rivalry) int {
		return cmp.Or(byLoadOrder(a.First, b.First), byLoadOrder(a.Second, b.Second))
	})
	return rivalries
}
