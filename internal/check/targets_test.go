package check

import (
	"testing"

	"schedlint/internal/testing/packtest"
)

func TestMisspeltTarget(t *testing.T) {
	edit := func(target, level, says string) ruleCase {
		c := ruleCase{name: target, changes: []string{packtest.Edit(target, `"Mon": "900 Town 40 66 2"`)}}
		if level != "" {
			c.want, c.says = []string{level + " misspelt-target " + target}, []string{says}
		}
		return c
	}
	const abigail = `did you mean "Characters/schedules/Abigail"`
	runCases(t, []ruleCase{
		edit("Characters/schedule/Abigail", "error", abigail),
		edit("Charcters/schedules/Abigail", "error", abigail),
		edit("Characters/schedules/Abigail.json", "error", abigail),
		edit("Content/Characters/schedules/Abigail", "error", abigail),
		edit("Strings/schedules/Abigail.fr-FR", "warning", `"Language": "fr"`),
		edit("Data/animationDescription", "error", `"Data/animationDescriptions"`),
		edit("Data/NPCDispositions", "warning", "Data/Characters"),
		edit("characters/Schedules/abigail.xnb", "", ""),
		edit("Characters/Dialogue/Abigail", "", ""),
		edit("Mods/Other/schedules/Abigail", "", ""),
		{name: "a stop uses that very name", schedule: `"spring": "900 Town 40 66 2 \"Strings\\schedule\\Wren:a\""`,
			changes: []string{packtest.Load("Strings/schedule/Wren", "blank.json"), packtest.Edit("Strings/schedule/Wren", `"a": "Hello."`)}},
		{name: "a line that the patch would set", schedule: `"spring": "900 Town 40 66 2 \"Strings\\schedules\\Sam:greeting\""`,
			changes: []string{packtest.Edit("Strings/schedule/Sam", `"greeting": "Hello."`)}, says: []string{`has the Target "Strings/schedule/Sam"`},
			want: []string{"error misspelt-target Strings/schedule/Sam", "error missing-dialogue-key greeting"}},
		{name: "lines that nothing loads or uses", schedule: `"spring": "900 Town 40 66"`, changes: []string{packtest.Edit("Strings/schedules/Finch", `"a": "Hello."`)},
			want: []string{"note edit-without-load Strings/schedules/Finch"}},
		{name: "loaded, so something else may read it", changes: []string{packtest.Load("Strings/schedule/Sam", "blank.json")},
			want: []string{"warning misspelt-target Strings/schedule/Sam"}},
		{name: "supplied", changes: []string{packtest.Edit("Data/Character", `"a": "b"`)}, supplied: Supplied{Assets: []string{"Data/Character"}}},
	})
}
