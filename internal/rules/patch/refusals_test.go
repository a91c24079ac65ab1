package patch_test

import (
	"fmt"
	"strings"
	"testing"

	"schedlint/internal/testing/packtest"
	"schedlint/internal/testing/ruletest"
)

func TestRefusals(t *testing.T) {
	const abigail = "Characters/schedules/Abigail"
	including := func(file string) []string { return []string{`{ "Action": "Include", "FromFile": "` + file + `" }`} }
	include := including("more.json")
	changes := func(patch string) string { return `{ "Changes": [` + patch + `] }` }
	files := func(name, text string) packtest.Pack { return packtest.Pack{Files: map[string]string{name: text}} }
	ruletest.RunCases(t, []ruletest.Case{
		{Name: "bad ID", First: packtest.Pack{ID: "Test Wren"}, Schedule: `"spring": ` + ruletest.AStop, Want: []string{"error invalid-manifest Test Wren"}},
		{Name: "newer format is still checked", First: packtest.Pack{Format: "2.99.0"}, Schedule: `"spring": "905 Town 40 66"`, Want: []string{`warning newer-format "2.99.0"`, "error time-never-reached 905"}},
		{Name: "field newer than the format", First: packtest.Pack{Format: "1.30.0"}, Changes: []string{packtest.Edit(abigail, `"Mon": `+ruletest.AStop, `"Priority": "Late"`)}, Want: []string{"error invalid-pack Priority"}},
		{Name: "missing include", Changes: include, Want: []string{"warning missing-file more.json"}},
		{Name: "missing include of schedules", Changes: including("data/Schedules.json"), Want: []string{"error missing-file data/Schedules.json"}},
		{Name: "missing include of a villager", Schedule: ruletest.WrensDay, Changes: including("data/wren.json"), Want: []string{"error missing-file data/wren.json"}},
		{Name: "a slip for a file of schedules", First: files("data/more.json", changes(packtest.Edit(abigail, `"Mon": `+ruletest.AStop))), Changes: include,
			Want: []string{"error missing-file more.json"}},
		{Name: "a slip for a file of crops", First: files("data/more.json", changes(packtest.Edit("Data/Crops", `"1": null`))), Changes: include,
			Want: []string{"warning missing-file more.json"}},
		{Name: "include loop", First: files("more.json", `{ "Changes": [`+include[0]+`] }`), Changes: include, Want: []string{"error invalid-patch more.json"}},
		{Name: "a file that nothing includes", First: files("broken.json", "{{{"), Schedule: `"spring": ` + ruletest.AStop},
		{Name: "missing load", Changes: []string{packtest.Load(abigail, "blnak.json")}, Want: []string{"error missing-file blnak.json"}, Says: []string{`"blank.json"`}},
		{Name: "unknown token", Changes: []string{packtest.Edit(abigail, `"Mon": "900 {{Plaec}} 40 66"`)}, Want: []string{"error invalid-patch Plaec"}},
		{Name: "the same on crops", Changes: []string{packtest.Edit("Data/Crops", `"1": "{{Plaec}}"`), packtest.Load("Portraits/Wren", "gone.png")}},
		{Name: "an outfit of an unknown NPC", Changes: []string{`{ "Action": "EditData", "Target": "Data/Characters", "TargetField": ["Nobody", "Appearance"], "Entries": { "a": {} } }`}},
		{Name: "a home of an unknown NPC", Changes: []string{`{ "Action": "EditData", "Target": "Data/Characters", "TargetField": ["Abigial", "Home"], "Entries": { "a": {} } }`}, Want: []string{"error skipped-edit Abigial"}},
		{Name: "field past the end", Schedule: `"spring": ` + ruletest.AStop, Changes: []string{`{ "Action": "EditData", "Target": "` + ruletest.WrenSchedule + `", "Fields": { "spring": { "1": "2200 bed" } } }`}, Want: []string{"error skipped-edit 1"}},
		{Name: "option with no default", First: packtest.Pack{Root: `"ConfigSchema": { "Early": { "AllowValues": "a, b" } }`}, Schedule: `"spring": ` + ruletest.AStop, Want: []string{"warning invalid-definition Early"}},
		{
			Name: "two exclusive loads", Schedule: `"spring": ` + ruletest.AStop, Changes: []string{packtest.Load(ruletest.WrenSchedule, "blank.json", packtest.When(`"Season": "winter"`))},
			Want: []string{"error duplicate-load " + ruletest.WrenSchedule}, Says: []string{"in winter"},
		},
		{Name: "a --with pack's faults are its own", Schedule: `"spring": ` + ruletest.AStop, With: []packtest.Pack{{ID: "Other.Mod", Changes: []string{packtest.Edit(abigail, `"Mon": "9x"`), include[0]}}}},
		{Name: "the pack's installed copy under --with", Schedule: `"spring": "905 Town 40 66"`, With: []packtest.Pack{{ID: "Test.Wren", Changes: include}}, Want: []string{"error time-never-reached 905"}},
	})
}

func TestPastLimitsIsUnverified(t *testing.T) {
	var appends, draws, stops []string
	doubling := packtest.Pack{Files: map[string]string{"40.json": `{ "Changes": [` + packtest.Edit(ruletest.WrenSchedule, `"Mon": `+ruletest.AStop) + `] }`}}
	for i := range 60 {
		appends = append(appends, fmt.Sprintf(`{ "Action": "EditData", "Target": %q, "When": { "HasFlag": "f%d" }, "TextOperations": [
			{ "Operation": "Append", "Target": ["Entries", "spring"], "Value": "%d Town 40 66", "Delimiter": "/" }] }`, ruletest.WrenSchedule, i, 1000+i/6*100+i%6*10))
		draws = append(draws, fmt.Sprintf("{{Random:a,b|key=%d}}", i))
	}
	for i := range 40 {
		doubling.Files[fmt.Sprint(i, ".json")] = fmt.Sprintf(`{ "Changes": [{ "Action": "Include", "FromFile": "%d.json" }, { "Action": "Include", "FromFile": "%[1]d.json" }] }`, i+1)
	}
	for i := range 12 {
		stops = append(stops, fmt.Sprintf("%d00 Town {{Random:40,41|key=%[1]d}} 66", 9+i))
	}
	unverified := "unverified limit Wren spring"
	ruletest.RunCases(t, []ruletest.Case{
		{Name: "conditional appends", Schedule: `"spring": ` + ruletest.AStop, Changes: appends, Want: []string{unverified}},
		{Name: "draws in one stop", Schedule: ruletest.Playing(strings.Join(draws, "")), Want: []string{unverified}},
		{
			Name: "each stop's forms are still checked", Schedule: `"spring": "` + strings.Join(stops, "/") + `/2200 {{Random:Town,Twon|key=z}} 40 66"`,
			Want: []string{"error unknown-location {{Random:Town,Twon|key=z}}", unverified},
		},
		{Name: "doubling includes", First: doubling, Schedule: `"spring": ` + ruletest.AStop, Changes: []string{`{ "Action": "Include", "FromFile": "0.json" }`}, Want: []string{"unverified limit 0.json"}},
	})
}
