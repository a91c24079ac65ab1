package report

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"schedlint/internal/format/source"
	"schedlint/internal/result"
	"schedlint/internal/result/diag"
)

// baseGame is the pack index of the game itself, and of a mod that is not listed.
const baseGame = -1

// packList finds a pack's place in the load order.
type packList []result.Pack

func (packs packList) byID(id string) int { return packs.holding(id, source.Span{}) }

// holding tells packs that share an ID apart by their folders.
func (packs packList) holding(id string, span source.Span) int {
	found := baseGame
	for i, pack := range packs {
		if id != "" && pack.ID == id && (found == baseGame || strings.HasPrefix(span.Path(), pack.Path+"/")) {
			found = i
		}
	}
	return found
}

// pagePair is everything in which two mods meet, whether or not a finding says so.
type pagePair struct {
	Packs    [2]int   `json:"packs"`
	NPCs     []string `json:"npcs"`
	Findings []int    `json:"findings"`
	Accepted []int    `json:"accepted"`
	Keys     []string `json:"keys"`
	Status   string   `json:"status"`
	Note     string   `json:"note"`
}

type pairSet map[[2]int]*pagePair

// between gives nil unless a and b are two mods.
func (pairs pairSet) between(a, b int) *pagePair {
	key := [2]int{min(a, b), max(a, b)}
	if a != b && key[0] != baseGame && pairs[key] == nil {
		pairs[key] = &pagePair{Packs: key, NPCs: []string{}, Findings: []int{}, Accepted: []int{}, Keys: []string{}}
	}
	return pairs[key]
}

func (p *pageData) addPairs(r *result.Result) {
	pairs := pairSet{}
	p.addConflicts(pairs, r.Findings, func(pair *pagePair) *[]int { return &pair.Findings })
	p.addConflicts(pairs, r.AcceptedFindings, func(pair *pagePair) *[]int { return &pair.Accepted })
	p.addSharedKeys(pairs, r.Assets)
	for a, pack := range r.Packs {
		for b, earlier := range r.Packs[:a] {
			if sameID(pack, earlier) {
				pairs.between(a, b)
			}
		}
	}
	p.Pairs = append([]*pagePair{}, slices.SortedFunc(maps.Values(pairs), func(a, b *pagePair) int {
		return cmp.Or(cmp.Compare(min(len(b.Findings), 1), min(len(a.Findings), 1)), slices.Compare(a.Packs[:], b.Packs[:]))
	})...)
	for _, pair := range p.Pairs {
		slices.Sort(pair.NPCs)
		pair.NPCs = slices.DeleteFunc(slices.Compact(pair.NPCs), func(npc string) bool { return npc == "" })
		pair.Status, pair.Note = pair.standing(r.Packs[pair.Packs[0]], r.Packs[pair.Packs[1]])
	}
	p.PairNotes = pairNotes(r, len(p.Pairs) > 0 || slices.ContainsFunc(slices.Concat(p.Findings, p.Accepted), func(f pageFinding) bool { return f.Conflict }))
}

func sameID(a, b result.Pack) bool { return a.ID != "" && strings.EqualFold(a.ID, b.ID) }

func (p *pageData) addConflicts(pairs pairSet, findings []diag.Finding, list func(*pagePair) *[]int) {
	for i := range findings {
		f := &findings[i]
		if !result.IsConflict(f) {
			continue
		}
		for _, other := range f.Related {
			pair := pairs.between(p.packs.holding(f.Pack, f.Span), p.packs.holding(other.Pack, other.Span))
			if pair != nil && !slices.Contains(*list(pair), i) {
				*list(pair), pair.NPCs = append(*list(pair), i), append(pair.NPCs, f.NPC)
			}
		}
	}
}

// addSharedKeys notes each key that one mod writes and another then replaces or removes, in whatever states.
func (p *pageData) addSharedKeys(pairs pairSet, assets []result.Asset) {
	for _, asset := range assets {
		for _, entry := range asset.Entries {
			name := asset.Name + ": " + entry.Key
			var earlier []int
			for _, write := range entry.Writes {
				pack := p.packs.holding(write.Pack, write.Span)
				for _, other := range earlier {
					if write.Partial {
						break
					}
					if pair := pairs.between(other, pack); pair != nil && (len(pair.Keys) == 0 || pair.Keys[len(pair.Keys)-1] != name) {
						pair.Keys, pair.NPCs = append(pair.Keys, name), append(pair.NPCs, asset.NPC)
					}
				}
				if !slices.Contains(earlier, pack) {
					earlier = append(earlier, pack)
				}
			}
		}
	}
}

// standing says what the pair's findings do not.
func (pair *pagePair) standing(first, second result.Pack) (status, note string) {
	switch {
	case sameID(first, second):
		return "same ID", "These two have the same ID. The game loads neither if both are installed, so they were not merged with each other."
	case len(pair.Accepted) > 0:
		return fmt.Sprintf("%d accepted", len(pair.Accepted)), "A baseline or an ignore comment accepts a conflict here. It still happens in the game."
	case len(pair.Findings) > 0:
		return "", ""
	case !first.Checked && !second.Checked:
		return "not checked", "Both write these keys, but neither mod was checked, so no conflict between them is reported."
	}
	return "both write " + Count(len(pair.Keys), "key"),
		"Both write these keys, and no conflict is reported: the values agree, they apply at different times, the order is declared, or the rule is off."
}

// pairNotes says how far the search for conflicts went.
func pairNotes(r *result.Result, met bool) []string {
	notes := []string{}
	others := 0
	for _, pack := range r.Packs {
		if !pack.Checked {
			others++
		}
	}
	switch {
	case met:
	case len(r.Packs) > 1:
		notes = append(notes, "No conflict was found between the checked mods and the others here.")
	case len(r.LeftOut) == 0:
		notes = append(notes, "There is only one pack here. Check it together with others to find conflicts.")
	}
	if others > 1 {
		notes = append(notes, fmt.Sprintf("%d mods were only merged with. Conflicts among those were not looked for.", others))
	}
	for _, pack := range r.LeftOut {
		why := "the game would not load it"
		if slices.ContainsFunc(r.Packs, func(own result.Pack) bool { return sameID(own, pack) }) {
			why = "it has the same ID as a mod here, and the game loads neither if both are installed"
		}
		notes = append(notes, fmt.Sprintf("%s (%s) was left out, so its conflicts are not known: %s.", cmp.Or(pack.Name, pack.ID), pack.Path, why))
	}
	return notes
}
