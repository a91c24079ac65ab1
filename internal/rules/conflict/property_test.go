package conflict

import (
	"fmt"
	"math/rand/v2"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"schedlint/internal/check"
	"schedlint/internal/format/source"
	"schedlint/internal/game"
	"schedlint/internal/model/merge"
	"schedlint/internal/result/diag"
	"schedlint/internal/testing/packtest"
	"schedlint/schedule"
)

const toySchedule = merge.SchedulesFolder + "Wren"

var toyKeys = []string{"spring", "fall", "Tue", "fall_Tue", "9", "fall_9"}

func pick[T any](random *rand.Rand, items ...T) T { return items[random.IntN(len(items))] }

func randomCondition(random *rand.Rand, other *toyPack) toyCondition {
	return pick(random,
		toyCondition{json: `"Season": "fall"`, holds: func(s toyState) bool { return s.season == "fall" }},
		toyCondition{json: `"Season |contains=fall": false`, holds: func(s toyState) bool { return s.season != "fall" }},
		toyCondition{json: `"Day": "9, 10"`, holds: func(s toyState) bool { return s.day == 9 || s.day == 10 }},
		toyCondition{json: `"DayOfWeek": "Monday"`, holds: func(s toyState) bool { return s.weekday() == "Mon" }},
		toyCondition{json: `"Hearts:Sam": "{{Range: 0, 5}}"`, holds: func(s toyState) bool { return s.hearts <= 5 }},
		toyCondition{json: `"Hearts:Sam": "{{Range: 3, 14}}"`, holds: func(s toyState) bool { return s.hearts >= 3 }},
		toyCondition{json: `"Query: {{Hearts:Sam}} >= 6": true`, holds: func(s toyState) bool { return s.hearts >= 6 }},
		toyCondition{json: `"HasFlag": "x"`, holds: func(s toyState) bool { return s.flag }},
		toyCondition{json: `"HasFlag |contains=x": false`, holds: func(s toyState) bool { return !s.flag }},
		toyCondition{json: `"HasMod": "` + other.id + `"`, holds: func(s toyState) bool { return s.has(other) }, mod: other.id},
		toyCondition{json: `"HasMod |contains=` + other.id + `": false`, holds: func(s toyState) bool { return !s.has(other) }, mod: other.id},
	)
}

func randomPatch(random *rand.Rand, pack, other *toyPack) *toyPatch {
	patch := &toyPatch{name: fmt.Sprint(pack.id, len(pack.patches)), pack: pack, load: random.IntN(4) == 0, entries: map[string]string{}}
	values := []string{"900 Beach 36 14 2", "900 Town 40 66 2", "900 Forest 80 20 3"}
	if patch.priority = pick(random, 0, 0, 0, -1000, 1000); patch.load {
		patch.priority = pick(random, patch.priority, patch.priority, toyExclusive)
	} else {
		values = append(values, "", toyToken)
	}
	for range 1 + random.IntN(2) {
		patch.entries[pick(random, toyKeys...)] = pick(random, values...)
	}
	for range random.IntN(3) {
		condition := randomCondition(random, other)
		key, _, _ := strings.Cut(condition.json, `": `)
		if !slices.ContainsFunc(patch.when, func(c toyCondition) bool { return strings.HasPrefix(c.json, key+`"`) }) {
			patch.when = append(patch.when, condition)
		}
	}
	return patch
}

// randomPacks gives the pack that adds Wren, and two or three that write her schedule.
func randomPacks(random *rand.Rand) []*toyPack {
	owner := &toyPack{id: "O", checked: true}
	owner.patches = []*toyPatch{{name: "O0", pack: owner, load: true, priority: -1001}}
	var packs []*toyPack
	for _, id := range []string{"P", "Q", "R"}[:2+random.IntN(2)] {
		packs = append(packs, &toyPack{id: id, checked: random.IntN(4) > 0})
	}
	rank := random.Perm(len(packs))
	for i, pack := range packs {
		for j, other := range packs {
			if rank[j] < rank[i] && random.IntN(4) == 0 {
				pack.needs = append(pack.needs, other)
			}
		}
		for range 1 + random.IntN(3) {
			pack.patches = append(pack.patches, randomPatch(random, pack, packs[(i+1+random.IntN(len(packs)-1))%len(packs)]))
		}
	}
	return append([]*toyPack{owner}, packs...)
}

func (p *toyPack) written() packtest.Pack {
	pack := packtest.Pack{ID: p.id, Files: map[string]string{}}
	pack.Root = `"DynamicTokens": [{ "Name": "Spot", "Value": "Town 40 66" }, { "Name": "Spot", "Value": "Beach 36 14", "When": { "Season": "fall" } }]`
	var needs []string
	for _, need := range p.needs {
		needs = append(needs, fmt.Sprintf(`{ "UniqueID": %q, "IsRequired": false }`, need.id))
	}
	pack.Manifest = `"Dependencies": [` + strings.Join(needs, ", ") + `]`
	for _, patch := range p.patches {
		var conditions []string
		for _, condition := range patch.when {
			conditions = append(conditions, condition.json)
		}
		names := map[int]string{-1000: "Early", 0: "Default", 1000: "Late"}
		if patch.load {
			names = map[int]string{-1001: "Low - 1", -1000: "Low", 0: "Medium", 1000: "High", toyExclusive: "Exclusive"}
		}
		fields := append(packtest.PatchFields(`"Priority": "`+names[patch.priority]+`"`, strings.Join(conditions, ", ")), `"LogName": "`+patch.name+`"`)
		if patch.load {
			pack.Files[patch.name+".json"] = "{ " + patch.entriesJSON() + " }"
			pack.Changes = append(pack.Changes, packtest.Load(toySchedule, patch.name+".json", fields...))
		} else {
			pack.Changes = append(pack.Changes, packtest.Edit(toySchedule, patch.entriesJSON(), fields...))
		}
	}
	if p.id == "O" {
		pack.Changes = append(pack.Changes, packtest.Edit(merge.CharactersAsset, `"Wren": { "TextureName": "Leah", "Home": [{ "Id": "Default", "Location": "Town", "Tile": { "X": 30, "Y": 66 } }] }`))
	}
	return pack
}

func describeLoss(rule *check.Rule, winner, by, loser, key string, always, note bool, why reason) string {
	return fmt.Sprintf("%s: %s %s over %s %s, always %t, note %t, reason %d", rule.ID, winner, by, loser, key, always, note, why)
}

func describeCancelling(a, b string) string {
	return ExclusiveLoad.ID + ": " + min(a, b) + max(a, b)
}

var logName = regexp.MustCompile(`"LogName": "(\w+)"`)

// foundLosses describes what the rules find, and checks that the findings keep every place and its level.
func foundLosses(t *testing.T, in check.Input) (described []string, findings []diag.Finding) {
	p := check.Run(in, []*check.Rule{SameKey, HiddenKey, DiscardedLoad, ExclusiveLoad})
	findings = p.Findings()
	name := func(s check.Side) string { return logName.FindStringSubmatch(s.Span.Content())[1] }
	for rule, disputes := range map[*check.Rule][]*dispute{
		SameKey:       disputes(p, overwrittenKeys(p), whyLater),
		DiscardedLoad: disputes(p, discardedKeys(p), whyLater),
		HiddenKey:     disputes(p, hiddenKeys(p), func(*check.Pass, check.Side, check.Side) reason { return byKeyOrder }),
	} {
		for _, d := range disputes {
			for _, l := range d.losses {
				i := slices.IndexFunc(findings, func(f diag.Finding) bool {
					return f.Rule == rule.ID && mentions(f, l.winner.At) && mentions(f, l.loser.At) && (f.Severity == diag.Note) == (d.deliberate || d.harmless)
				})
				if i < 0 {
					t.Fatalf("no %s finding has the places and level of %s and %s", rule.ID, name(l.winner), name(l.loser))
				}
				described = append(described, describeLoss(rule, name(l.winner), l.winner.Key, name(l.loser), l.loser.Key, l.always, findings[i].Severity == diag.Note, d.reason))
			}
		}
	}
	for _, f := range findings {
		if f.Rule == ExclusiveLoad.ID {
			described = append(described, describeCancelling(f.Pack, f.Related[0].Pack))
		}
	}
	slices.Sort(described)
	return slices.Compact(described), findings
}

func mentions(f diag.Finding, at source.Span) bool {
	return f.Span == at || slices.ContainsFunc(f.Related, func(related diag.Related) bool { return related.Span == at })
}

// witnessed reads a witness as --set would. A given pack is installed unless the witness says otherwise.
func witnessed(settings []diag.Setting) toyState {
	s := toyState{season: "spring", day: 1}
	for _, setting := range settings {
		number, _ := strconv.Atoi(setting.Value)
		switch id, isMod := strings.CutPrefix(setting.Name, "HasMod:"); {
		case isMod && setting.Value == "false":
			s.absent += id
		case setting.Name == "Season":
			s.season = setting.Value
		case setting.Name == "Day":
			s.day = number
		case setting.Name == "Hearts:Sam":
			s.hearts = number
		case setting.Name == "HasFlag":
			s.flag = true
		}
	}
	return s
}

func TestConflictsAgreeWithBruteForce(t *testing.T) {
	const worlds = 300
	counts := map[string]int{}
	for seed := range uint64(worlds) {
		packs := randomPacks(rand.New(rand.NewPCG(seed, 4)))
		checked, with := []packtest.Pack{packs[0].written()}, []packtest.Pack{}
		var text strings.Builder
		for _, pack := range packs[1:] {
			if fmt.Fprintln(&text, pack.checked, pack.written().AllFiles()); pack.checked {
				checked = append(checked, pack.written())
			} else {
				with = append(with, pack.written())
			}
		}
		got, findings := foundLosses(t, check.Input{Input: merge.Input{Mods: packtest.Mods(t, checked...), With: packtest.Mods(t, with...), Game: game.Builtin(schedule.V16)}})
		want := bruteForce(packs, toyKeys)
		if !slices.Equal(got, want) {
			t.Fatalf("seed %d\ngot\n%s\nwant\n%s\n%s", seed, strings.Join(got, "\n"), strings.Join(want, "\n"), text.String())
		}
		for _, f := range findings {
			shows := func(l toyLoss) bool {
				return l.rule.ID == f.Rule && (l.winner.pack.id == f.Pack && l.by == f.Key || l.loser.pack.id == f.Pack && l.key == f.Key)
			}
			if !slices.ContainsFunc(mergeToys(toyOrder(packs), witnessed(f.Witness)).losses(packs, toyKeys), shows) {
				t.Fatalf("seed %d: the witness %v does not show: %s\n%s", seed, f.Witness, f.Message, text.String())
			}
		}
		for _, line := range want {
			rule, _, _ := strings.Cut(line, ":")
			counts[rule]++
		}
	}
	if t.Log(counts); len(counts) != 4 {
		t.Errorf("the random packs reach only some of the rules: %v", counts)
	}
}
