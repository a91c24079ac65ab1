package content_test

import (
	"testing"

	"schedlint/internal/testing/packtest"
	"schedlint/internal/testing/ruletest"
)

func gives(c ruletest.Case, name string, want ...string) ruletest.Case {
	c.Name, c.Want = name, want
	return c
}

func TestTokenInLoadedFile(t *testing.T) {
	withLines := func(reference, lines string) ruletest.Case {
		c := ruletest.LoadedWren(`{ "spring": "900 Town 40 66 2 \"Strings\\schedules\\Wren:`+reference+`\"" }`, packtest.Load(ruletest.WrenLines, "lines.json"))
		c.First.Files["lines.json"] = lines
		return c
	}
	animations := ruletest.LoadedWren(`{ "spring": "900 Town 40 66 2 wren_read" }`, packtest.Load("Data/animationDescriptions", "moves.json"))
	animations.First.Files["moves.json"] = `{ "wren_read": "16/{{Frame}}/16" }`
	ruletest.RunCases(t, []ruletest.Case{
		gives(ruletest.LoadedWren(`{ "spring": "900 {{ModId}}_Hut 4 6 2" }`), "location", "error token-in-loaded-file {{ModId}}"),
		gives(ruletest.LoadedWren(`{ "spring": "{{Random: 900, 1000}} Town 40 66 2" }`), "time", "error token-in-loaded-file {{Random: 900, 1000}}"),
		gives(ruletest.LoadedWren(`{ "spring": "900 Town 40 66 2 {{A}}_x", "Mon": "GOTO {{B}}" }`), "one finding for a file", "error token-in-loaded-file {{A}}"),
		gives(ruletest.LoadedWren(`{ "spring": "0 Town 30 66 2 {{A}}_x/900 Town 40 66 2" }`), "never performed", "warning token-in-loaded-file {{A}}"),
		gives(ruletest.LoadedWren(`{ "{{Season}}_Mon": "900 Town 40 66 2" }`), "key", "warning token-in-loaded-file {{Season}}_Mon"),
		gives(withLines("a", `{ "a": "{{i18n:a}}", "unused": "{{i18n:b}}" }`), "line", "error token-in-loaded-file {{i18n:a}}"),
		gives(withLines("a", `{ "a": "Hello.", "unused": "{{i18n:b}}" }`), "line that no stop uses"),
		gives(withLines("{{ModId}}", `{ "{{ModId}}": "Hello." }`), "braces on both sides match", "warning token-in-loaded-file {{ModId}}"),
		gives(animations, "animation", "error token-in-loaded-file {{Frame}}", "unverified base-text Data/animationDescriptions"),
		{Name: "in a patch", Schedule: `"spring": "{{Random: 900, 1000}} Town 40 66 2"`},
	})
}
