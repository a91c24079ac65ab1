package merge

import (
	"cmp"
	"fmt"
	"maps"
	"math/rand/v2"
	"slices"
	"strconv"
	"strings"
	"testing"
	"testing/fstest"

	"schedlint/internal/game"
	"schedlint/internal/model/state"
	"schedlint/internal/testing/packtest"
)

// The plain merge below knows nothing of guards. Patches are made as data, and both written
// out as JSON for the real merge and applied directly to one state.

const subject = "Characters/schedules/Abigail"

type plainState struct {
	season, option string
	day, hearts    int
	flagA, flagB   bool
	draw           int
}

func (s plainState) settings() []string {
	return []string{
		"Season=" + s.season, "Day=" + strconv.Itoa(s.day), "Hearts:Sam=" + strconv.Itoa(s.hearts), "Option=" + s.option,
		fmt.Sprint("HasFlag:a=", s.flagA), fmt.Sprint("HasFlag:b=", s.flagB), "Random:k=" + strconv.Itoa(s.draw),
	}
}

type plainCondition struct {
	json  string
	holds func(plainState) bool
}

var plainConditions = []plainCondition{
	{`"Season": "summer, fall"`, func(s plainState) bool { return s.season == "summer" || s.season == "fall" }},
	{`"Season |contains=spring": false`, func(s plainState) bool { return s.season != "spring" }},
	{`"DayOfWeek": "Monday"`, func(s plainState) bool { return s.day%7 == 1 }},
	{`"Day": "{{Range:2,9}}"`, func(s plainState) bool { return s.day >= 2 && s.day <= 9 }},
	{`"HasFlag": "a"`, func(s plainState) bool { return s.flagA }},
	{`"HasFlag |contains=a, b": false`, func(s plainState) bool { return !s.flagA && !s.flagB }},
	{`"Query: {{Hearts:Sam}} >= 4 AND ({{Day}} < 15 OR {{HasFlag|contains=b}})": true`, func(s plainState) bool { return s.hearts >= 4 && (s.day < 15 || s.flagB) }},
	{`"Option": "x"`, func(s plainState) bool { return s.option == "x" }},
	{`"Mood": "warm"`, func(s plainState) bool { mood, _ := s.mood(); return mood == "warm" }},
}

const plainRoot = `"ConfigSchema": { "Option": { "AllowValues": "x, y", "Default": "x" } },
"DynamicTokens": [
  { "Name": "Mood", "Value": "warm", "When": { "Season": "spring, summer" } },
  { "Name": "Mood", "Value": "shy", "When": { "HasFlag": "b" } }
]`

func (s plainState) mood() (string, bool) {
	if s.flagB {
		return "shy", true
	}
	if s.season == "spring" || s.season == "summer" {
		return "warm", true
	}
	return "", false
}

// fill gives a text with its tokens replaced, and whether they are all ready.
func (s plainState) fill(text string) (string, bool) {
	mood, ready := s.mood()
	return strings.NewReplacer(
		"{{Season}}", s.season, "{{Option}}", s.option, "{{Mood}}", mood,
		"{{Random:p, q|key=k}}", []string{"p", "q"}[s.draw%2], "{{Random:r, s, t, u|key=k}}", []string{"r", "s", "t", "u"}[s.draw%4],
	).Replace(text), ready || !strings.Contains(text, "{{Mood}}")
}

type plainPatch struct {
	kind, key, value string
	priority         int
	when, outer      []plainCondition
}

func pick[T any](r *rand.Rand, from ...T) T { return from[r.IntN(len(from))] }

func randomConditions(r *rand.Rand, most int) []plainCondition {
	var chosen []plainCondition
	for _, i := range r.Perm(len(plainConditions))[:r.IntN(most+1)] {
		chosen = append(chosen, plainConditions[i])
	}
	return chosen
}

func randomPatch(r *rand.Rand, number int) plainPatch {
	p := plainPatch{
		kind: pick(r, "set", "set", "set", "delete", "append", "field", "remove", "load", "exclusive"),
		key:  pick(r, "spring", "Mon", "rain", "{{Season}}"), priority: r.IntN(3), when: randomConditions(r, 2),
		value: "v" + strconv.Itoa(number) + pick(r, "", "", "{{Season}}", "{{Option}}", "{{Mood}}", "{{Random:p, q|key=k}}", "{{Random:r, s, t, u|key=k}}"),
	}
	if r.IntN(4) == 0 {
		p.outer = randomConditions(r, 1)
	}
	return p
}

func when(conditions []plainCondition) string {
	var written []string
	for _, condition := range conditions {
		written = append(written, condition.json)
	}
	return packtest.When(strings.Join(written, ", "))
}

func (p plainPatch) isLoad() bool { return p.kind == "load" || p.kind == "exclusive" }

func (p plainPatch) write(number int, files map[string]string) string {
	body := map[string]string{
		"set":    fmt.Sprintf(`"Entries": { %q: "%s/end" }`, p.key, p.value),
		"delete": fmt.Sprintf(`"Entries": { %q: null }`, p.key),
		"field":  fmt.Sprintf(`"Fields": { %q: { "1": %q } }`, p.key, p.value),
		"append": fmt.Sprintf(`"TextOperations": [{ "Operation": "Append", "Target": ["Entries", %q], "Value": %q, "Delimiter": "/" }]`, p.key, p.value),
		"remove": fmt.Sprintf(`"TextOperations": [{ "Operation": "RemoveDelimited", "Target": ["Entries", %q], "Search": "end", "Delimiter": "/" }]`, p.key),
	}[p.kind]
	patch := fmt.Sprintf(`{ "Action": "EditData", "Target": %q, "Priority": %q, %s, %s }`, subject, []string{"Early", "Default", "Late"}[p.priority], body, when(p.when))
	if p.isLoad() {
		file := fmt.Sprintf("load%d.json", number)
		files[file] = fmt.Sprintf(`{ %q: %q }`, p.key, p.value)
		priority := map[string]string{"exclusive": "Exclusive", "load": []string{"Low", "Medium", "High"}[p.priority]}[p.kind]
		patch = packtest.Load(subject, file, fmt.Sprintf(`"Priority": %q`, priority), when(p.when))
	}
	if p.outer == nil {
		return patch
	}
	file := fmt.Sprintf("include%d.json", number)
	files[file] = `{ "Changes": [` + patch + `] }`
	return fmt.Sprintf(`{ "Action": "Include", "FromFile": %q, %s }`, file, when(p.outer))
}

func plainMerge(patches []plainPatch, s plainState) map[string]string {
	active := slices.DeleteFunc(slices.Clone(patches), func(p plainPatch) bool {
		return slices.ContainsFunc(slices.Concat(p.when, p.outer), func(c plainCondition) bool { return !c.holds(s) })
	})
	slices.SortStableFunc(active, func(a, b plainPatch) int { return cmp.Compare(a.priority, b.priority) })
	only := func(kind string) []plainPatch {
		return slices.DeleteFunc(slices.Clone(active), func(p plainPatch) bool { return p.kind != kind })
	}
	asset := map[string]string{"spring": "base/end", "rain": "wet"}
	if loads := append(only("load"), only("exclusive")...); len(loads) > 0 && len(only("exclusive")) < 2 {
		asset = map[string]string{loads[len(loads)-1].key: loads[len(loads)-1].value}
	}
	for _, p := range active {
		key, _ := s.fill(p.key)
		value, ready := s.fill(p.value)
		old, exists := asset[key]
		parts := strings.Split(old, "/")
		switch {
		case p.kind == "delete":
			delete(asset, key)
		case p.kind == "remove" && exists:
			asset[key] = strings.Join(slices.DeleteFunc(parts, func(part string) bool { return part == "end" }), "/")
		case !ready:
		case p.kind == "set":
			asset[key] = value + "/end"
		case p.kind == "append":
			asset[key] = strings.TrimPrefix(old+"/", "/") + value
		case p.kind == "field" && len(parts) > 1:
			parts[1] = value
			asset[key] = strings.Join(parts, "/")
		}
	}
	return asset
}

func (s plainState) assignment(t *testing.T, space *state.Space) state.Assignment {
	t.Helper()
	values := state.Assignment{}
	for _, v := range space.Variables() {
		for _, setting := range s.settings() {
			name, value, _ := strings.Cut(setting, "=")
			if name == "Random:k" {
				value = strconv.Itoa(s.draw % len(v.Values))
			}
			if v.Name == name || strings.HasSuffix(v.Name, "/"+name) {
				values[v] = slices.Index(v.Values, value)
			}
		}
	}
	return values
}

func entriesIn(t *testing.T, asset *Asset, values state.Assignment) map[string]string {
	t.Helper()
	entries := map[string]string{}
	for _, entry := range asset.Entries {
		for _, variant := range entry.Variants {
			if !variant.Guard.Holds(values) {
				continue
			}
			if _, twice := entries[entry.Key]; twice {
				t.Errorf("two variants of %s hold at once", entry.Key)
			}
			if entries[entry.Key] = variant.Text.Value; !variant.Last().Survives.Holds(values) {
				t.Errorf("the write behind %s is said not to survive", entry.Key)
			}
		}
		if _, present := entries[entry.Key]; present != entry.Present.Holds(values) {
			t.Errorf("Present of %s disagrees with its variants", entry.Key)
		}
	}
	return entries
}

func TestGuardedMergeEqualsPlainMerge(t *testing.T) {
	base, err := game.FromFS(fstest.MapFS{subject + ".json": {Data: []byte(`{"spring": "base/end", "rain": "wet"}`)}}, "base", game.WithoutCatalog())
	if err != nil {
		t.Fatal(err)
	}
	for seed := range uint64(300) {
		r := rand.New(rand.NewPCG(seed, 0))
		var patches []plainPatch
		var packs []packtest.Pack
		for _, id := range []string{"Test.A", "Test.B"} {
			pack := packtest.Pack{ID: id, Root: plainRoot, Files: map[string]string{}}
			for range 1 + r.IntN(4) {
				patch := randomPatch(r, len(patches))
				pack.Changes, patches = append(pack.Changes, patch.write(len(patches), pack.Files)), append(patches, patch)
			}
			packs = append(packs, pack)
		}
		mods := packtest.Mods(t, packs...)
		all := New(Input{Mods: mods, Game: base})
		guarded := all.Asset(subject)
		for range 8 {
			s := plainState{pick(r, state.Seasons...), pick(r, "x", "y"), 1 + r.IntN(28), r.IntN(9), r.IntN(2) == 0, r.IntN(2) == 0, r.IntN(4)}
			want := plainMerge(patches, s)
			if got := entriesIn(t, guarded, s.assignment(t, all.Space)); !maps.Equal(got, want) {
				t.Fatalf("seed %d, %+v: the guarded merge gives %q, want %q\n%v", seed, s, got, want, packs)
			}
			one := New(Input{Mods: mods, Game: base, OneState: true, Pins: pinned(t, s.settings()...)})
			if got := entriesIn(t, one.Asset(subject), nil); !maps.Equal(got, want) {
				t.Fatalf("seed %d, %+v: the pinned merge gives %q, want %q\n%v", seed, s, got, want, packs)
			}
		}
	}
}
