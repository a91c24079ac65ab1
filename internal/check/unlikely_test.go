package check

import (
	"testing"

	"schedlint/internal/testing/packtest"
)

// greeting adds Wren's line under some conditions.
func greeting(conditions string) string {
	return packtest.Edit(wrenLines, `"hello": "Hi."`, packtest.When(conditions))
}

const (
	lineError   = "error missing-dialogue-key hello"
	lineWarning = "warning missing-dialogue-key hello"
)

func TestFaultsOfLateYears(t *testing.T) {
	inYear := func(year string, more ...string) []string {
		script := packtest.Edit(wrenSchedule, saying(hello), packtest.When(`"Year": "`+year+`"`))
		return append([]string{script}, more...)
	}
	const quiet = `"spring": "900 Town 40 66"`
	runCases(t, []ruleCase{
		{name: "a query on a late year", schedule: quiet, changes: inYear("25", greeting(`"Query: {{Year}} = 25": true`)), want: []string{lineWarning}},
		{name: "two late years with one stand-in", schedule: quiet, changes: inYear("25", greeting(`"Year |contains=27": false`)), want: []string{lineWarning}},
		{name: "a query that holds in the pinned year", schedule: quiet, changes: inYear("25", greeting(`"Query: {{Year}} = 25": true`)), set: []string{"Year=25"}},
		{name: "missing in the pinned year", schedule: quiet, changes: inYear("25", greeting(`"Query: {{Year}} = 26": true`)), set: []string{"Year=25"}, want: []string{lineError}},
		{name: "missing in an early year", schedule: quiet, changes: inYear("20", greeting(`"Query: {{Year}} = 19": true`)), want: []string{lineError}},
		{name: "missing in an early year and a late one", schedule: quiet, changes: inYear("2, 25"), want: []string{lineError}},
	})
}

func TestFaultsOfRomance(t *testing.T) {
	asFriend := func(npc string) string { return greeting(`"Relationship:` + npc + `": "Unmet, Friendly"`) }
	datable := `{ "Action": "EditData", "Target": "Data/Characters", "Fields": { "Wren": { "CanBeRomanced": true } } }`
	lineOf := func(name string, want string, changes ...string) ruleCase {
		return ruleCase{name: name, schedule: saying(hello), changes: changes, want: []string{want}}
	}
	runCases(t, []ruleCase{
		lineOf("with an undatable NPC", lineWarning, asFriend("Wren")),
		lineOf("with a datable NPC", lineError, asFriend("Wren"), datable),
		lineOf("with an undatable NPC of the game", lineWarning, asFriend("Gus")),
		lineOf("with a datable NPC of the game", lineError, asFriend("Leah")),
		lineOf("with a roommate", lineError, asFriend("Krobus")),
		lineOf("that friends meet too", lineError, greeting(`"Relationship:Wren": "Dating"`)),
		{
			name: "in a script written for it", schedule: `"spring": "900 Town 40 66"`, want: []string{lineError},
			changes: []string{packtest.Edit(wrenSchedule, saying(hello), packtest.When(`"Relationship:Wren": "Dating"`)), asFriend("Wren")},
		},
	})
}
