package check

import (
	"testing"

	"schedlint/internal/testing/packtest"
)

// loadedWren adds Wren with a schedule that comes from a file, and any further patches.
func loadedWren(file string, changes ...string) ruleCase {
	return ruleCase{
		first: packtest.Pack{Files: map[string]string{"wren.json": file}},
		changes: append([]string{
			packtest.Edit("Data/Characters", `"Wren": { "Home": [{ "Id": "Default", "Location": "Town", "Tile": { "X": 30, "Y": 66 } }] }`),
			packtest.Load(wrenSchedule, "wren.json"),
		}, changes...),
	}
}

func (c ruleCase) gives(name string, want ...string) ruleCase {
	c.name, c.want = name, want
	return c
}

func TestTokenInLoadedFile(t *testing.T) {
	withLines := func(reference, lines string) ruleCase {
		c := loadedWren(`{ "spring": "900 Town 40 66 2 \"Strings\\schedules\\Wren:`+reference+`\"" }`, packtest.Load(wrenLines, "lines.json"))
		c.first.Files["lines.json"] = lines
		return c
	}
	animations := loadedWren(`{ "spring": "900 Town 40 66 2 wren_read" }`, packtest.Load("Data/animationDescriptions", "moves.json"))
	animations.first.Files["moves.json"] = `{ "wren_read": "16/{{Frame}}/16" }`
	runCases(t, []ruleCase{
		loadedWren(`{ "spring": "900 {{ModId}}_Hut 4 6 2" }`).gives("location", "error token-in-loaded-file {{ModId}}"),
		loadedWren(`{ "spring": "{{Random: 900, 1000}} Town 40 66 2" }`).gives("time", "error token-in-loaded-file {{Random: 900, 1000}}"),
		loadedWren(`{ "spring": "900 Town 40 66 2 {{A}}_x", "Mon": "GOTO {{B}}" }`).gives("one finding for a file", "error token-in-loaded-file {{A}}"),
		loadedWren(`{ "spring": "0 Town 30 66 2 {{A}}_x/900 Town 40 66 2" }`).gives("never performed", "warning token-in-loaded-file {{A}}"),
		loadedWren(`{ "{{Season}}_Mon": "900 Town 40 66 2" }`).gives("key", "warning token-in-loaded-file {{Season}}_Mon"),
		withLines("a", `{ "a": "{{i18n:a}}", "unused": "{{i18n:b}}" }`).gives("line", "error token-in-loaded-file {{i18n:a}}"),
		withLines("a", `{ "a": "Hello.", "unused": "{{i18n:b}}" }`).gives("line that no stop uses"),
		withLines("{{ModId}}", `{ "{{ModId}}": "Hello." }`).gives("braces on both sides match", "warning token-in-loaded-file {{ModId}}"),
		animations.gives("animation", "error token-in-loaded-file {{Frame}}", "unverified base-text Data/animationDescriptions"),
		{name: "in a patch", schedule: `"spring": "{{Random: 900, 1000}} Town 40 66 2"`},
	})
}
