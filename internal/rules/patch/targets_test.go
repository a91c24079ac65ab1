package patch_test

import (
	"strings"
	"testing"

	"schedlint/internal/model/mods"
	"schedlint/internal/testing/packtest"
	"schedlint/internal/testing/ruletest"
)

func TestMisspeltTarget(t *testing.T) {
	edit := func(target, level, says string) ruletest.Case {
		c := ruletest.Case{Name: target, Changes: []string{packtest.Edit(target, `"Mon": "900 Town 40 66 2"`)}}
		if level != "" {
			c.Want, c.Says = []string{level + " misspelt-target " + target}, []string{says}
		}
		return c
	}
	const abigail = `did you mean "Characters/schedules/Abigail"`
	ruletest.RunCases(t, []ruletest.Case{
		edit("Characters/schedule/Abigail", "error", abigail),
		edit("Charcters/schedules/Abigail", "error", abigail),
		edit("Characters/schedules/Abigail.json", "error", abigail),
		edit("Content/Characters/schedules/Abigail", "error", abigail),
		edit("Strings/schedules/Abigail.fr-FR", "warning", `"Language": "fr"`),
		edit("Data/animationDescription", "error", `"Data/animationDescriptions"`),
		edit("Data/NPCDispositions", "error", "Data/Characters"),
		edit("characters/Schedules/abigail.xnb", "", ""),
		edit("Characters/Dialogue/Abigail", "", ""),
		edit("Mods/Other/schedules/Abigail", "", ""),
		{Name: "a stop uses that very name", Schedule: `"spring": "900 Town 40 66 2 \"Strings\\schedule\\Wren:a\""`,
			Changes: []string{packtest.Load("Strings/schedule/Wren", "blank.json"), packtest.Edit("Strings/schedule/Wren", `"a": "Hello."`)}},
		{Name: "a line that the patch would set", Schedule: `"spring": "900 Town 40 66 2 \"Strings\\schedules\\Sam:greeting\""`,
			Changes: []string{packtest.Edit("Strings/schedule/Sam", `"greeting": "Hello."`)},
			Want:    []string{"error misspelt-target Strings/schedule/Sam"}},
		{Name: "lines that nothing loads or uses", Schedule: `"spring": "900 Town 40 66"`, Changes: []string{packtest.Edit("Strings/schedules/Finch", `"a": "Hello."`)},
			Want: []string{"note edit-without-load Strings/schedules/Finch"}},
		{Name: "loaded, so something else may read it", Changes: []string{packtest.Load("Strings/schedule/Sam", "blank.json")},
			Want: []string{"warning misspelt-target Strings/schedule/Sam"}},
		{Name: "supplied", Changes: []string{packtest.Edit("Data/Character", `"a": "b"`)}, Supplied: mods.Supplied{Assets: []string{"Data/Character"}}},
	})
}

func TestDispositionsAfterARaisedFormat(t *testing.T) {
	const old, row = "Data/NPCDispositions", `"Finch": "adult/neutral/neutral/neutral/male/not-datable/null/Town/fall 3//Town 30 66/Finch"`
	field := func(index string) []string {
		return []string{`{ "Action": "EditData", "Target": "` + old + `", "Fields": { "Abigail": { "` + index + `": "Town 30 66" } } }`}
	}
	ruletest.RunCases(t, []ruletest.Case{
		{Name: "a new NPC", Changes: []string{packtest.Edit(old, row)}, Want: []string{"error misspelt-target " + old}},
		{Name: "another mod's NPC", Changes: []string{packtest.Edit(old, row, packtest.When(`"HasMod": "Other.Finch"`))}, Want: []string{"warning misspelt-target " + old}},
		{Name: "a new home", Changes: field("10"), Want: []string{"error misspelt-target " + old}},
		{Name: "another field", Changes: field("9"), Want: []string{"warning misspelt-target " + old}},
		{Name: "left over", Schedule: ruletest.WrensDay, Changes: []string{packtest.Edit(old, strings.ReplaceAll(row, "Finch", "Wren"))}, Want: []string{"warning misspelt-target " + old}},
	})
}
