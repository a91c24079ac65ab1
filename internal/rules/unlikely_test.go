package rules_test

import (
	"testing"

	"schedlint/internal/testing/packtest"
	"schedlint/internal/testing/ruletest"
)

// greeting adds Wren's line under some conditions.
func greeting(conditions string) string {
	return packtest.Edit(ruletest.WrenLines, `"hello": "Hi."`, packtest.When(conditions))
}

const (
	lineError   = "error missing-dialogue-key hello"
	lineWarning = "warning missing-dialogue-key hello"
)

func TestFaultsOfLateYears(t *testing.T) {
	inYear := func(year string, more ...string) []string {
		script := packtest.Edit(ruletest.WrenSchedule, ruletest.Saying(ruletest.Hello), packtest.When(`"Year": "`+year+`"`))
		return append([]string{script}, more...)
	}
	const quiet = `"spring": "900 Town 40 66"`
	ruletest.RunCases(t, []ruletest.Case{
		{Name: "a query on a late year", Schedule: quiet, Changes: inYear("25", greeting(`"Query: {{Year}} = 25": true`)), Want: []string{lineWarning}},
		{Name: "two late years with one stand-in", Schedule: quiet, Changes: inYear("25", greeting(`"Year |contains=27": false`)), Want: []string{lineWarning}},
		{Name: "a query that holds in the pinned year", Schedule: quiet, Changes: inYear("25", greeting(`"Query: {{Year}} = 25": true`)), Set: []string{"Year=25"}},
		{Name: "missing in the pinned year", Schedule: quiet, Changes: inYear("25", greeting(`"Query: {{Year}} = 26": true`)), Set: []string{"Year=25"}, Want: []string{lineError}},
		{Name: "missing in an early year", Schedule: quiet, Changes: inYear("20", greeting(`"Query: {{Year}} = 19": true`)), Want: []string{lineError}},
		{Name: "missing in an early year and a late one", Schedule: quiet, Changes: inYear("2, 25"), Want: []string{lineError}},
	})
}

func TestFaultsOfRomance(t *testing.T) {
	asFriend := func(npc string) string { return greeting(`"Relationship:` + npc + `": "Unmet, Friendly"`) }
	datable := `{ "Action": "EditData", "Target": "Data/Characters", "Fields": { "Wren": { "CanBeRomanced": true } } }`
	lineOf := func(name string, want string, changes ...string) ruletest.Case {
		return ruletest.Case{Name: name, Schedule: ruletest.Saying(ruletest.Hello), Changes: changes, Want: []string{want}}
	}
	ruletest.RunCases(t, []ruletest.Case{
		lineOf("with an undatable NPC", lineWarning, asFriend("Wren")),
		lineOf("with a datable NPC", lineError, asFriend("Wren"), datable),
		lineOf("with an undatable NPC of the game", lineWarning, asFriend("Gus")),
		lineOf("with a datable NPC of the game", lineError, asFriend("Leah")),
		lineOf("with a roommate", lineError, asFriend("Krobus")),
		lineOf("that friends meet too", lineError, greeting(`"Relationship:Wren": "Dating"`)),
		{
			Name: "in a script written for it", Schedule: `"spring": "900 Town 40 66"`, Want: []string{lineError},
			Changes: []string{packtest.Edit(ruletest.WrenSchedule, ruletest.Saying(ruletest.Hello), packtest.When(`"Relationship:Wren": "Dating"`)), asFriend("Wren")},
		},
	})
}
