package conflict

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"schedlint/internal/check"
)

type toyState struct {
	season      string
	day, hearts int
	flag        bool
	absent      string // the packs that are not installed, a letter each
}

func (s toyState) has(pack *toyPack) bool { return !strings.Contains(s.absent, pack.id) }

func (s toyState) weekday() string {
	return []string{"Sun", "Mon", "Tue", "Wed", "Thu", "Fri", "Sat"}[s.day%7]
}

// keys is the game's order of preference, for an unmarried NPC on a dry day.
func (s toyState) keys() []string {
	return []string{fmt.Sprint(s.season, "_", s.day), fmt.Sprint(s.day), s.season + "_" + s.weekday(), s.weekday(), s.season, "spring"}
}

type toyCondition struct {
	json  string
	holds func(toyState) bool
	mod   string
}

type toyPatch struct {
	name     string
	pack     *toyPack
	load     bool
	priority int
	when     []toyCondition
	// entries has "" for null.
	entries map[string]string
}

type toyPack struct {
	id      string
	checked bool
	needs   []*toyPack
	patches []*toyPatch
}

const toyExclusive, toyToken = 5000, "900 {{Spot}} 2"

func (p *toyPatch) active(s toyState) bool {
	return s.has(p.pack) && !slices.ContainsFunc(p.when, func(c toyCondition) bool { return !c.holds(s) })
}

func (p *toyPatch) value(key string, s toyState) string {
	if p.entries[key] == toyToken {
		return map[bool]string{true: "900 Beach 36 14 2", false: "900 Town 40 66 2"}[s.season == "fall"]
	}
	return p.entries[key]
}

func (p *toyPatch) writes(key string) bool {
	_, ok := p.entries[key]
	return ok
}

func (p *toyPack) after(other *toyPack) bool {
	return slices.ContainsFunc(p.needs, func(need *toyPack) bool { return need == other || need.after(other) })
}

func toyOrder(packs []*toyPack) (patches []*toyPatch) {
	placed := map[*toyPack]bool{}
	var place func([]*toyPack)
	place = func(packs []*toyPack) {
		for _, pack := range packs {
			if !placed[pack] {
				placed[pack] = true
				place(pack.needs)
				patches = append(patches, pack.patches...)
			}
		}
	}
	place(packs)
	slices.SortStableFunc(patches, func(a, b *toyPatch) int { return cmp.Compare(a.priority, b.priority) })
	return patches
}

// A toyDay is one state's merge.
type toyDay struct {
	toyState
	loads []*toyPatch
	// applied is the Load that wins, and then the edits. It is empty if the asset does not exist.
	applied   []*toyPatch
	exclusive []*toyPatch
}

func mergeToys(patches []*toyPatch, s toyState) toyDay {
	day := toyDay{toyState: s}
	var edits []*toyPatch
	for _, patch := range patches {
		switch {
		case !patch.active(s):
		case !patch.load:
			edits = append(edits, patch)
		default:
			if day.loads = append(day.loads, patch); patch.priority == toyExclusive {
				day.exclusive = append(day.exclusive, patch)
			}
		}
	}
	if len(day.exclusive) < 2 {
		day.applied = append([]*toyPatch{day.loads[len(day.loads)-1]}, edits...)
	}
	return day
}

// last is the last patch to write a key: of one pack, or with nil of any.
func (d toyDay) last(key string, pack *toyPack) *toyPatch {
	for _, patch := range slices.Backward(d.applied) {
		if patch.writes(key) && (pack == nil || patch.pack == pack) {
			return patch
		}
	}
	return nil
}

func (d toyDay) value(key string, pack *toyPack) string {
	if patch := d.last(key, pack); patch != nil {
		return patch.value(key, d.toyState)
	}
	return ""
}

func (d toyDay) chosen(pack *toyPack) string {
	for _, key := range d.keys() {
		if d.value(key, pack) != "" {
			return key
		}
	}
	return ""
}

// A toyLoss is a conflict in one state.
type toyLoss struct {
	rule          *check.Rule
	winner, loser *toyPatch
	// key is the loser's, and by the winner's.
	key, by string
}

func (d toyDay) losses(packs []*toyPack, keys []string) (losses []toyLoss) {
	add := func(rule *check.Rule, winner, loser *toyPatch, key, by string) {
		if winner.pack != loser.pack && (winner.pack.checked || loser.pack.checked) {
			losses = append(losses, toyLoss{rule, winner, loser, key, by})
		}
	}
	for i, later := range d.exclusive {
		for _, earlier := range d.exclusive[:i] {
			add(ExclusiveLoad, later, earlier, "", "")
		}
	}
	if len(d.applied) == 0 {
		return losses
	}
	for _, pack := range packs {
		for _, key := range keys {
			if own := d.last(key, pack); own != nil && d.value(key, pack) != d.value(key, nil) {
				add(SameKey, d.last(key, nil), own, key, key)
			}
		}
		if meant, taken := d.chosen(pack), d.chosen(nil); meant != "" && d.last(meant, nil).pack == pack && d.last(taken, pack) == nil {
			add(HiddenKey, d.last(taken, nil), d.last(meant, nil), meant, taken)
		}
	}
	winner := d.applied[0]
	for _, load := range d.loads {
		for key, value := range load.entries {
			rewritten := d.last(key, load.pack) != nil
			if givesWay := load.priority < min(0, winner.priority); !givesWay && !rewritten && value != winner.entries[key] && value != d.value(key, nil) {
				add(DiscardedLoad, winner, load, key, key)
			}
		}
	}
	return losses
}

func toyStates(packs []*toyPack) (states []toyState) {
	absences := []string{""}
	for _, pack := range packs {
		if !pack.checked {
			for _, absent := range slices.Clone(absences) {
				absences = append(absences, absent+pack.id)
			}
		}
	}
	for _, absent := range absences {
		for _, season := range []string{"spring", "summer", "fall", "winter"} {
			for day := 1; day <= 28; day++ {
				// The conditions tell only these levels of hearts apart.
				for _, hearts := range []int{0, 4, 8} {
					states = append(states, toyState{season, day, hearts, false, absent}, toyState{season, day, hearts, true, absent})
				}
			}
		}
	}
	return states
}

// bruteForce describes every conflict that some state has, as describeLoss does.
func bruteForce(packs []*toyPack, keys []string) (described []string) {
	var days []toyDay
	patches, found := toyOrder(packs), map[toyLoss][]toyDay{}
	for _, s := range toyStates(packs) {
		day := mergeToys(patches, s)
		days = append(days, day)
		for _, l := range day.losses(packs, keys) {
			found[l] = append(found[l], day)
		}
	}
	for l, shown := range found {
		always, harmless := l.weigh(days, shown)
		if l.rule == HiddenKey && harmless && l.key == "spring" && !slices.ContainsFunc(shown, func(d toyDay) bool { return d.season == "spring" }) {
			continue
		}
		if l.rule != ExclusiveLoad {
			described = append(described, describeLoss(l.rule, l.winner.name, l.by, l.loser.name, l.key, always, harmless || l.deliberate(), l.reason()))
		} else {
			described = append(described, describeCancelling(l.winner.pack.id, l.loser.pack.id))
		}
	}
	slices.Sort(described)
	return slices.Compact(described)
}

func (l toyLoss) weigh(days, shown []toyDay) (always, harmless bool) {
	none := func(days []toyDay, test func(toyDay) bool) bool {
		return !slices.ContainsFunc(days, func(d toyDay) bool { return d.has(l.winner.pack) && test(d) })
	}
	due := func(d toyDay) bool { return slices.Contains(d.keys(), l.key) }
	switch l.rule {
	case SameKey:
		harmless = none(shown, due)
		return !harmless && none(days, func(d toyDay) bool {
			own := l.loser.pack
			return due(d) && d.last(l.key, own) != nil && (d.last(l.key, nil).pack != l.winner.pack || d.value(l.key, own) == d.value(l.key, nil))
		}), harmless
	case HiddenKey:
		always = none(days, func(d toyDay) bool { return d.chosen(nil) == l.key && d.last(l.key, nil) == l.loser })
		return always, !always
	}
	return none(days, func(d toyDay) bool {
		return l.loser.active(d.toyState) && (len(d.applied) == 0 || d.applied[0] != l.winner)
	}), false
}

func (l toyLoss) deliberate() bool {
	return slices.Contains(l.winner.pack.needs, l.loser.pack) ||
		slices.ContainsFunc(l.winner.when, func(c toyCondition) bool { return c.mod == l.loser.pack.id })
}

func (l toyLoss) reason() reason {
	switch {
	case l.rule == HiddenKey:
		return byKeyOrder
	case l.loser.load != l.winner.load:
		return byAction
	case l.winner.priority != l.loser.priority:
		return byPriority
	case l.winner.pack.after(l.loser.pack):
		return byDependency
	}
	return byFolder
}

func (p *toyPatch) entriesJSON() string {
	var members []string
	for _, key := range slices.Sorted(maps.Keys(p.entries)) {
		members = append(members, strings.Replace(fmt.Sprintf("%q: %q", key, p.entries[key]), `""`, "null", 1))
	}
	return strings.Join(members, ", ")
}
