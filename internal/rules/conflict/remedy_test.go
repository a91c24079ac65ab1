package conflict_test

import (
	"cmp"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"
	"testing"

	"schedlint/internal/result"
	"schedlint/internal/result/diag"
	"schedlint/internal/testing/packtest"
	"schedlint/internal/testing/ruletest"
)

// A draft is the checked pack of a conflict, which a test changes as a suggestion says.
type draft struct {
	format, dependency string
	// target, entries and priority make its patch. With load set, the entries are in a file.
	target, entries, priority, when string
	load, removed                   bool
	// again is what a further patch would write, if not the entries.
	again string
	more  []string
}

func (d draft) pack(id string) packtest.Pack {
	pack := packtest.Pack{ID: id, Format: d.format, Files: map[string]string{"file.json": "{ " + d.entries + " }"}}
	if d.dependency != "" {
		pack.Manifest = `"Dependencies": [` + d.dependency + `]`
	}
	switch fields := packtest.PatchFields(d.priority, d.when); {
	case d.removed:
		pack.Changes = []string{packtest.Edit("Data/Mail", `"x": "y"`)}
	case d.load:
		pack.Changes = []string{packtest.Load(d.target, "file.json", fields...)}
	default:
		pack.Changes = []string{packtest.Edit(d.target, d.entries, fields...)}
	}
	pack.Changes = append(pack.Changes, d.more...)
	return pack
}

// follow does what one way out says, taking every piece of JSON from its words.
func (d draft) follow(way string) draft {
	find := func(pattern string) string { return regexp.MustCompile(pattern).FindString(way) }
	if format := find(`"Format": "[\d.]+"`); format != "" {
		d.format = strings.Split(format, `"`)[3]
	}
	d.dependency = cmp.Or(find(`\{ "UniqueID".*?\}`), d.dependency)
	priority, unless := find(`"Priority": "[^"]+"`), find(`"HasMod[^"]+": false`)
	switch {
	case strings.Contains(way, "further EditData patch"):
		entries := cmp.Or(find(`"\w+": "GOTO \w+"`), d.again, d.entries)
		d.more = []string{packtest.Edit(d.target, entries, packtest.PatchFields(priority, find(`"HasMod": "[^"]+"`))...)}
	case strings.Contains(way, ", remove "):
		d.removed = true
	case strings.Contains(way, "to an EditData patch"), strings.Contains(way, "EditData in place of Load"):
		d.load, d.priority, d.when = false, "", unless
	default:
		d.priority, d.when = cmp.Or(priority, d.priority), strings.Trim(d.when+","+unless, ",")
	}
	return d
}

func TestEveryWayOutEndsItsConflict(t *testing.T) {
	const sandys, late = "Characters/schedules/Sandy", `"Priority": "Late"`
	const desert, nearby = `"fall_15": "900 Desert 20 40 2"`, `"fall_15": "900 Desert 21 40 2"`
	edit := func(entries, priority string) draft {
		return draft{target: ruletest.Abigails, entries: entries, priority: priority}
	}
	load := func(entries, priority string) draft {
		return draft{target: sandys, entries: entries, priority: priority, load: true}
	}
	beach, forest := `"fall_9": `+ruletest.OnBeach, `"fall_9": `+ruletest.InForest
	hidden := draft{target: ruletest.Abigails, entries: `"Tue": ` + ruletest.OnBeach, when: `"Season": "fall"`}
	jumping := draft{target: ruletest.Abigails, entries: `"fall_9": "GOTO market", "market": ` + ruletest.OnBeach, again: `"market": ` + ruletest.OnBeach}
	home := func(x int) draft {
		return draft{target: ruletest.NPCsAsset, entries: fmt.Sprintf(`"Abigail": { "Home": [{ "Id": "Default", "Location": "Town", "Tile": { "X": %d, "Y": 66 } }] }`, x)}
	}
	meetings := map[string][2]draft{
		"same key":        {edit(beach, ""), edit(forest, "")},
		"late":            {edit(beach, ""), edit(forest, late)},
		"later still":     {edit(beach, `"Priority": "Early"`), edit(forest, `"Priority": "Late + 7"`)},
		"edit and load":   {load(desert, ""), {target: sandys, entries: nearby}},
		"exclusive loads": {load(desert, ""), load(nearby, "")},
		"medium loads":    {load(desert, `"Priority": "Medium"`), load(nearby, `"Priority": "Medium"`)},
		"low loads":       {load(desert, `"Priority": "Low"`), load(nearby, `"Priority": "Low"`)},
		"outranked load":  {load(desert, `"Priority": "High"`), load(nearby, "")},
		"hidden key":      {hidden, edit(`"fall_Tue": `+ruletest.InForest, "")},
		"removed target":  {jumping, edit(`"market": null`, late)},
		"home":            {home(40), home(41)},
	}
	followed := 0
	for _, name := range slices.Sorted(maps.Keys(meetings)) {
		for side, own := range meetings[name] {
			other := meetings[name][1-side]
			for _, own.format = range []string{"1.4", "1.30.0", "2.5.0"} {
				if own.format != "2.5.0" && (own.priority != "" || own.target == ruletest.NPCsAsset) {
					continue
				}
				// The checked pack's folder comes before or after the other's, and either may need the other.
				for _, id := range []string{"A", "Z"} {
					for _, needs := range [][2]string{{}, {`{ "UniqueID": "M" }`, ""}, {"", `{ "UniqueID": "` + id + `", "IsRequired": false }`}} {
						own.dependency, other.dependency = needs[0], needs[1]
						t.Run(fmt.Sprint(name, side, own.format, id, needs), func(t *testing.T) { followed += followAll(t, own, id, other.pack("M")) })
					}
				}
			}
		}
	}
	if followed < len(meetings)*10 {
		t.Errorf("only %d ways out were followed", followed)
	}
}

// followAll applies each way out of the worst conflict, and returns how many there were.
func followAll(t *testing.T, own draft, id string, other packtest.Pack) (followed int) {
	conflicts := func(own draft) []diag.Finding {
		r := ruletest.Check(ruletest.Case{First: own.pack(id), With: []packtest.Pack{other}}.Input(t))
		return slices.DeleteFunc(r.Findings, func(f diag.Finding) bool { return !isConflictOrError(&f) })
	}
	before := conflicts(own)
	if len(before) == 0 || !result.IsConflict(&before[0]) || before[0].Pack != id {
		t.Fatalf("want a conflict in the checked pack, got %+v", before)
	}
	for way := range strings.SplitSeq(before[0].Suggestion, "; or, ") {
		if strings.HasPrefix(way, "nothing") {
			continue
		}
		followed++
		for _, f := range conflicts(own.follow(way)) {
			// Winning on purpose leaves a note, and a pack that steps aside leaves nothing.
			overrules := !strings.HasPrefix(way, "to leave") && f.Severity == diag.Note
			if !overrules || f.Rule == "conflict-same-key" && !strings.HasPrefix(f.Message, id) {
				t.Errorf("after %q: %s: %s", way, f.Severity, f.Message)
			}
		}
	}
	return followed
}

func TestAnAdvisedPriorityBeatsAllOfTheOtherModsPatches(t *testing.T) {
	own := draft{target: ruletest.Abigails, entries: `"fall_9": ` + ruletest.OnBeach}
	other := draft{target: ruletest.Abigails, entries: `"fall_9": ` + ruletest.InForest, dependency: `{ "UniqueID": "A", "IsRequired": false }`}
	other.more = []string{packtest.Edit(ruletest.Abigails, `"fall_9": `+ruletest.InTown, `"Priority": "Late + 5"`, packtest.When(`"Year": 2`))}
	if followAll(t, own, "A", other.pack("M")) == 0 {
		t.Error("no way out was followed")
	}
}
