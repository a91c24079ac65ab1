package check

import (
	"fmt"
	"strings"
	"testing"

	"schedlint/internal/testing/packtest"
)

func TestRefusals(t *testing.T) {
	const abigail = "Characters/schedules/Abigail"
	include := []string{`{ "Action": "Include", "FromFile": "more.json" }`}
	files := func(name, text string) packtest.Pack { return packtest.Pack{Files: map[string]string{name: text}} }
	runCases(t, []ruleCase{
		{name: "bad ID", first: packtest.Pack{ID: "Test Wren"}, schedule: `"spring": ` + aStop, want: []string{"error invalid-manifest Test Wren"}},
		{name: "newer format is still checked", first: packtest.Pack{Format: "2.99.0"}, schedule: `"spring": "905 Town 40 66"`, want: []string{`warning newer-format "2.99.0"`, "error time-never-reached 905"}},
		{name: "field newer than the format", first: packtest.Pack{Format: "1.30.0"}, changes: []string{packtest.Edit(abigail, `"Mon": `+aStop, `"Priority": "Late"`)}, want: []string{"error invalid-pack Priority"}},
		{name: "missing include", changes: include, want: []string{"error missing-file more.json"}},
		{name: "include loop", first: files("more.json", `{ "Changes": [`+include[0]+`] }`), changes: include, want: []string{"error invalid-patch more.json"}},
		{name: "a file that nothing includes", first: files("broken.json", "{{{"), schedule: `"spring": ` + aStop},
		{name: "missing load", changes: []string{packtest.Load(abigail, "blnak.json")}, want: []string{"error missing-file blnak.json"}, says: []string{`"blank.json"`}},
		{name: "unknown token", changes: []string{packtest.Edit(abigail, `"Mon": "900 {{Plaec}} 40 66"`)}, want: []string{"error invalid-patch Plaec"}},
		{name: "the same on crops", changes: []string{packtest.Edit("Data/Crops", `"1": "{{Plaec}}"`), packtest.Load("Portraits/Wren", "gone.png")}},
		{name: "an outfit of an unknown NPC", changes: []string{`{ "Action": "EditData", "Target": "Data/Characters", "TargetField": ["Nobody", "Appearance"], "Entries": { "a": {} } }`}},
		{name: "a home of an unknown NPC", changes: []string{`{ "Action": "EditData", "Target": "Data/Characters", "TargetField": ["Abigial", "Home"], "Entries": { "a": {} } }`}, want: []string{"error skipped-edit Abigial"}},
		{name: "field past the end", schedule: `"spring": ` + aStop, changes: []string{`{ "Action": "EditData", "Target": "` + wrenSchedule + `", "Fields": { "spring": { "1": "2200 bed" } } }`}, want: []string{"error skipped-edit 1"}},
		{name: "option with no default", first: packtest.Pack{Root: `"ConfigSchema": { "Early": { "AllowValues": "a, b" } }`}, schedule: `"spring": ` + aStop, want: []string{"warning invalid-definition Early"}},
		{
			name: "two exclusive loads", schedule: `"spring": ` + aStop, changes: []string{packtest.Load(wrenSchedule, "blank.json", packtest.When(`"Season": "winter"`))},
			want: []string{"error duplicate-load " + wrenSchedule}, says: []string{"in winter"},
		},
		{name: "a --with pack's faults are its own", schedule: `"spring": ` + aStop, with: []packtest.Pack{{ID: "Other.Mod", Changes: []string{packtest.Edit(abigail, `"Mon": "9x"`), include[0]}}}},
		{name: "the pack's installed copy under --with", schedule: `"spring": "905 Town 40 66"`, with: []packtest.Pack{{ID: "Test.Wren", Changes: include}}, want: []string{"error time-never-reached 905"}},
	})
}

func TestPastLimitsIsUnverified(t *testing.T) {
	var appends, draws, stops []string
	doubling := packtest.Pack{Files: map[string]string{"40.json": `{ "Changes": [` + packtest.Edit(wrenSchedule, `"Mon": `+aStop) + `] }`}}
	for i := range 60 {
		appends = append(appends, fmt.Sprintf(`{ "Action": "EditData", "Target": %q, "When": { "HasFlag": "f%d" }, "TextOperations": [
			{ "Operation": "Append", "Target": ["Entries", "spring"], "Value": "%d Town 40 66", "Delimiter": "/" }] }`, wrenSchedule, i, 1000+i/6*100+i%6*10))
		draws = append(draws, fmt.Sprintf("{{Random:a,b|key=%d}}", i))
	}
	for i := range 40 {
		doubling.Files[fmt.Sprint(i, ".json")] = fmt.Sprintf(`{ "Changes": [{ "Action": "Include", "FromFile": "%d.json" }, { "Action": "Include", "FromFile": "%[1]d.json" }] }`, i+1)
	}
	for i := range 12 {
		stops = append(stops, fmt.Sprintf("%d00 Town {{Random:40,41|key=%[1]d}} 66", 9+i))
	}
	unverified := "unverified limit Wren spring"
	runCases(t, []ruleCase{
		{name: "conditional appends", schedule: `"spring": ` + aStop, changes: appends, want: []string{unverified}},
		{name: "draws in one stop", schedule: playing(strings.Join(draws, "")), want: []string{unverified}},
		{
			name: "each stop's forms are still checked", schedule: `"spring": "` + strings.Join(stops, "/") + `/2200 {{Random:Town,Twon|key=z}} 40 66"`,
			want: []string{"error unknown-location {{Random:Town,Twon|key=z}}", unverified},
		},
		{name: "doubling includes", first: doubling, schedule: `"spring": ` + aStop, changes: []string{`{ "Action": "Include", "FromFile": "0.json" }`}, want: []string{"unverified limit 0.json"}},
	})
}
