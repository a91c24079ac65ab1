package acceptance

import (
	"cmp"
	"fmt"
	"io/fs"
	"maps"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"schedlint/contentpatcher"
	"schedlint/internal/format/source"
	"schedlint/internal/result"
	"schedlint/internal/result/diag"
	"schedlint/internal/testing/packtest"
)

// Each round plants at most one fault for each NPC of a pack, so that none hides another.
const (
	plantingRounds = 5
	leastFound     = 0.98
)

// A plant is one fault that could be put into a pack. It keeps every line where it was.
type plant struct {
	kind string
	// at is the text that text replaces. Its line is where the fault must be found.
	at   source.Span
	text string
	// blamed is set where that is another line: the key that a new When takes away, or, as in the game's log,
	// the entry after a missing comma.
	blamed source.Span
	// rival is a patch for a second pack to hold, in place of a change to the text.
	rival string
	// npcs are those whose days the fault may disturb. With none, it disturbs the whole pack.
	npcs []string
}

type score struct{ planted, found int }

// TestPlantedFaultsAreFound counts a fault as found if a new error or warning, or one of its related places,
// is on the fault's line. A note or an unverified item is a miss. See sites for where faults go.
func TestPlantedFaultsAreFound(t *testing.T) {
	t.Parallel()
	for name, required := range map[string]string{
		"as published": "", "with a known library absent": "DaisyNiko.Tilesheets", "with an unknown library absent": "Someone.PortraitFrames",
	} {
		t.Run(name, func(t *testing.T) { plantFaults(t, required) })
	}
}

// plantFaults adds a required mod, if one is named, to every manifest.
func plantFaults(t *testing.T, required string) {
	scores := map[string]score{}
	for i, pack := range realPacks(t) {
		r, before := newRand(i), tally(checkPlanted(t, pack, nil, required))
		byKind := sites(pack, r)
		for round := range (plantingRounds + 1) * *effort {
			plants := choosePlants(r, byKind, round%(plantingRounds+1) == plantingRounds)
			if len(plants) == 0 {
				continue
			}
			after := tally(checkPlanted(t, pack, plants, required))
			for _, p := range plants {
				s := scores[p.kind]
				if s.planted++; after.exceeds(before, lineOf(cmp.Or(p.blamed, p.at))) {
					s.found++
				} else {
					t.Logf("missed %s: %s/%s: %.60q for %.60q", p.kind, pack.name, lineOf(p.at), p.text+p.rival, p.at.Content())
				}
				scores[p.kind] = s
			}
		}
	}
	var total score
	for _, kind := range slices.Sorted(maps.Keys(scores)) {
		s := scores[kind]
		t.Logf("%-28s %4d of %4d", kind, s.found, s.planted)
		total = score{total.planted + s.planted, total.found + s.found}
		if s.found*2 <= s.planted {
			t.Errorf("only %d of %d faults of the kind %q were found", s.found, s.planted, kind)
		}
	}
	t.Logf("%-28s %4d of %4d, %.1f%%", fmt.Sprintf("all %d kinds", len(scores)), total.found, total.planted, 100*float64(total.found)/float64(total.planted))
	if total.planted == 0 || float64(total.found) < leastFound*float64(total.planted) {
		t.Errorf("found %d of %d planted faults, want %.0f%%", total.found, total.planted, 100*leastFound)
	}
}

// choosePlants deals the kinds out in turn, so that a rare kind counts as much as a common one.
// With alone set, it gives one fault that disturbs the whole pack.
func choosePlants(r *rand.Rand, byKind map[string][]plant, alone bool) []plant {
	var chosen []plant
	taken := map[string]bool{}
	kinds := slices.DeleteFunc(slices.Sorted(maps.Keys(byKind)), func(kind string) bool { return (byKind[kind][0].npcs == nil) != alone })
	for len(kinds) > 0 {
		r.Shuffle(len(kinds), func(i, j int) { kinds[i], kinds[j] = kinds[j], kinds[i] })
		kinds = slices.DeleteFunc(kinds, func(kind string) bool {
			needs := func(p plant) []string { return append(slices.Clip(p.npcs), lineOf(p.at).String()) }
			list := byKind[kind]
			i := slices.IndexFunc(list, func(p plant) bool {
				return !slices.ContainsFunc(needs(p), func(name string) bool { return taken[name] })
			})
			if i < 0 || alone && len(chosen) > 0 {
				return true
			}
			for _, name := range needs(list[i]) {
				taken[name] = true
			}
			chosen = append(chosen, list[i])
			if byKind[kind] = slices.Delete(list, i, i+1); len(list) == 1 {
				delete(byKind, kind)
			}
			return false
		})
	}
	return chosen
}

// An overlay is a folder with some files replaced in memory.
type overlay struct {
	under   fs.FS
	changed fstest.MapFS
}

func (o overlay) Open(name string) (fs.File, error) {
	if o.changed[name] != nil {
		return o.changed.Open(name)
	}
	return o.under.Open(name)
}

func checkPlanted(t *testing.T, pack *realPack, plants []plant, required string) *result.Result {
	t.Helper()
	changed := fstest.MapFS{}
	var rivals []string
	// From the end backwards, so that each place is still where it was.
	for _, p := range slices.SortedFunc(slices.Values(plants), func(a, b plant) int { return cmp.Compare(b.at.Start, a.at.Start) }) {
		if p.rival != "" {
			rivals = append(rivals, p.rival)
			continue
		}
		name := p.at.Path()
		if changed[name] == nil {
			changed[name] = &fstest.MapFile{Data: []byte(p.at.File.Text)}
		}
		changed[name].Data = slices.Replace(changed[name].Data, p.at.Start, p.at.End, []byte(p.text)...)
		if strings.ContainsAny(p.at.Content()+p.text, "\r\n") {
			t.Fatalf("the %s at %s would move lines", p.kind, lineOf(p.at))
		}
	}
	mods := readMods(t, overlay{pack.folder, changed})
	for _, mod := range mods {
		if required != "" {
			mod.Dependencies = append(mod.Dependencies, contentpatcher.Dependency{ID: required, Required: true})
		}
	}
	if len(rivals) > 0 {
		mods = append(mods, packtest.Mods(t, packtest.Pack{ID: "Zz.Rival", Changes: rivals})...)
	}
	return checkMods(mods)
}

// marks counts, for each line, the places there of each rule's errors and warnings.
type marks map[line]map[string]int

func tally(r *result.Result) marks {
	m := marks{}
	for _, f := range r.Findings {
		for _, span := range placesOf(f) {
			if at := lineOf(span); f.Severity >= diag.Warning {
				if m[at] == nil {
					m[at] = map[string]int{}
				}
				m[at][f.Rule]++
			}
		}
	}
	return m
}

func (m marks) exceeds(before marks, at line) bool {
	for rule, count := range m[at] {
		if count > before[at][rule] {
			return true
		}
	}
	return false
}
