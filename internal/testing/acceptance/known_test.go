package acceptance

import (
	"os"
	"slices"
	"strings"
	"testing"

	"schedlint/contentpatcher"
	"schedlint/internal/format/source"
	"schedlint/internal/result"
	"schedlint/internal/result/diag"
	"schedlint/internal/testing/testenv"
)

// The places in this file are model-labelled: each was read in the pack and traced through the game's rules.

// findingsAt lists the findings with a place in a range of lines of the file whose path ends so.
func findingsAt(r *result.Result, file string, first, last int) []diag.Finding {
	return slices.DeleteFunc(slices.Clone(r.Findings), func(f diag.Finding) bool {
		return !slices.ContainsFunc(placesOf(f), func(span source.Span) bool {
			at := lineOf(span)
			return strings.HasSuffix(at.file, "/"+file) && first <= at.number && at.number <= last
		})
	})
}

func TestKnownFaultsOfSVE(t *testing.T) {
	t.Parallel()
	sve := realPackNamed(t, "sve")
	for _, known := range []struct {
		file  string
		lines []int
		// word is part of what the finding must say.
		word string
	}{
		{"code/NPCs/Sophia.json", []int{732, 733, 734}, "its time again"},
		{"assets/CharacterFiles/Schedules/Susan/Schedule.json", []int{61, 75}, "its time again"},
		{"code/Festivals/jojaday.json", []int{861}, "16000"},
		{"code/NPCs/Victor.json", []int{1136}, "Custom_JenkinsHouse"},
		{"code/NPCs/Leah.json", []int{118}, "LeahHouse"},
		{"code/Other/CompatPatches.json", []int{44}, "1800"},
		{"assets/CharacterFiles/Schedules/Scarlett/Schedule.json", []int{21}, "scarlett_farm"},
		{"code/NPCs/Sophia.json", []int{755}, "Haley_Sleep"},
		{"code/NPCs/Sophia.json", []int{799}, "Emily_Sleep"},
		{"assets/CharacterFiles/Schedules/Victor/Schedule.json", []int{48}, "spring_1_2"},
		{"code/NPCs/Victor.json", []int{795}, "spring_1_2"},
		{"code/NPCs/Caroline.json", []int{63, 65}, "Wed"},
		{"code/NPCs/Linus.json", []int{51, 52}, "fall"},
		{"code/NPCs/Leo.json", []int{70, 71, 72, 75, 76, 82, 92, 93, 94, 97, 98, 104}, "Leo"},
	} {
		for _, number := range known.lines {
			if !slices.ContainsFunc(findingsAt(sve.result, known.file, number, number), func(f diag.Finding) bool {
				return f.Severity >= diag.Warning && strings.Contains(f.Message, known.word)
			}) {
				t.Errorf("%s:%d has no error or warning about %q", known.file, number, known.word)
			}
		}
	}
}

func TestKnownConflicts(t *testing.T) {
	t.Parallel()
	both := checkMods(slices.Concat(realPackNamed(t, "pj").mods, realPackNamed(t, "sve").mods))
	for _, known := range []struct {
		pjLine  int
		sveFile string
		sveLine int
	}{
		{168, "code/Festivals/communityday.json", 2449},
		{206, "code/NPCs/Harvey.json", 60},
		{215, "code/NPCs/Harvey.json", 59},
		{243, "code/NPCs/Marnie.json", 58},
		{262, "code/NPCs/Jas.json", 69},
		{274, "code/NPCs/Pierre.json", 61},
	} {
		atPJ := &result.Result{Findings: findingsAt(both, "assets/Characters/Schedules.json", known.pjLine, known.pjLine)}
		if !slices.ContainsFunc(findingsAt(atPJ, known.sveFile, known.sveLine, known.sveLine), isConflict) {
			t.Errorf("no conflict joins line %d of pj and %s:%d", known.pjLine, known.sveFile, known.sveLine)
		}
	}
}

func isConflict(f diag.Finding) bool { return strings.HasPrefix(f.Rule, "conflict-") }

func TestWhatOnlyLooksWrongIsNoError(t *testing.T) {
	t.Parallel()
	at := func(file string, first, last int) func(diag.Finding) bool {
		return func(f diag.Finding) bool {
			return len(findingsAt(&result.Result{Findings: []diag.Finding{f}}, file, first, last)) > 0
		}
	}
	const anyLine = 1 << 30
	isMissingName := func(f diag.Finding) bool {
		return strings.HasPrefix(f.Rule, "unknown-") || strings.HasPrefix(f.Rule, "missing-") || f.Rule == "edit-without-load"
	}
	compat, school := at("code/Other/CompatPatches.json", 42, 60), at("Data/InterModCompat/TownSchool.json", 1, anyLine)
	for _, fine := range []struct {
		what, packs string
		matches     func(diag.Finding) bool
	}{
		{"names from a mod that HasMod asks for", "sve rsv", func(f diag.Finding) bool {
			return isMissingName(f) && (compat(f) || school(f)) || at("code/Other/CompatPatches.json", 115, 115)(f)
		}},
		{"lines loaded from .xnb files", "sve", func(f diag.Finding) bool {
			return isMissingName(f) && (f.NPC == "Kent" || f.NPC == "Marlon") && f.Rule != "unknown-location"
		}},
		{"a tile of the larger trailer", "pam-tries", func(f diag.Finding) bool { return f.Span.Content() == "25 17" }},
		{"keys of a pack's festival or of a C# mod", "sve gima pam-tries", func(f diag.Finding) bool {
			return f.Span.Content() == f.Key || strings.HasPrefix(f.Key, "GIRemainder")
		}},
		{"an empty end marker", "lacey", at("data/schedule.json", 107, 107)},
		{"a replacement with no time", "", func(f diag.Finding) bool {
			return strings.HasSuffix(f.Key, "_Replacement") && f.Rule == "script-syntax"
		}},
		{"facing 11 and time 600", "sve rsv", func(f diag.Finding) bool { return f.Span.Content() == "11" || f.Span.Content() == "600" }},
		{"a missing closing quote", "pj", at("assets/Characters/Schedules.json", 209, 209)},
		{"loose scripts, and Fields on a schedule", "lacey", func(f diag.Finding) bool {
			return slices.Contains([]string{"script-syntax", "misplaced-field", "skipped-edit", "invalid-patch"}, f.Rule)
		}},
		{"a pack that overwrites its own keys", "", isConflict},
		{"a Target or path in another case", "sve", func(f diag.Finding) bool { return f.Rule == "missing-file" || f.Rule == "unknown-npc" }},
		{"a broken file that nothing includes", "sve", at("code/Other/CutContent.json", 1, anyLine)},
		{"the game's template", "", func(f diag.Finding) bool { return strings.HasSuffix(f.Asset, "/template") }},
	} {
		for _, pack := range realPacks(t) {
			for _, f := range pack.result.Findings {
				if f.Severity == diag.Error && (fine.packs == "" || slices.Contains(strings.Fields(fine.packs), pack.name)) && fine.matches(f) {
					t.Errorf("%s, %s: %s", pack.name, fine.what, describe(f))
				}
			}
		}
	}
	for _, f := range checkMods(slices.Concat(realPackNamed(t, "looking-for-love").mods, realPackNamed(t, "sve").mods)).Findings {
		if f.Rule == "conflict-exclusive-load" && (f.NPC == "Sandy" || f.NPC == "Wizard") {
			t.Errorf("a Load at Low priority gives way, yet: %s", describe(f))
		}
	}
}

func TestRealPacksAreCheckedToTheEnd(t *testing.T) {
	t.Parallel()
	complete := func(name string, mods []*contentpatcher.Mod, r *result.Result) {
		for _, mod := range mods {
			if mod.IsPack() && !slices.ContainsFunc(r.Files, func(file result.PackFile) bool { return file.File.Path == mod.Path+"/content.json" }) {
				t.Errorf("%s: the content.json of %s was not read", name, mod.Path)
			}
		}
		for _, item := range r.Unverified {
			if item.Code == diag.PastLimit {
				t.Errorf("%s: %s passed a limit: %s", name, lineOf(item.Span), item.Reason)
			}
		}
		for _, f := range r.Findings {
			if f.Span.IsZero() || f.Message == "" || f.Effect == "" || f.Suggestion == "" {
				t.Errorf("%s: a finding lacks its place, message, effect or suggestion: %s", name, describe(f))
			}
		}
		t.Logf("%-24s %3d errors, %3d warnings, %3d notes, %3d unverified", name, r.Count(diag.Error), r.Count(diag.Warning), r.Count(diag.Note), len(r.Unverified))
	}
	for _, pack := range realPacks(t) {
		complete(pack.name, pack.mods, pack.result)
	}
	all := readMods(t, os.DirFS(testenv.Shared(t, "packs")))
	together := checkMods(all)
	complete("together", all, together)
	if len(together.Packs) < len(realPacks(t)) {
		t.Errorf("only %d packs were checked together", len(together.Packs))
	}
}
