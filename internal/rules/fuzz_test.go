package rules_test

import (
	"testing"

	"schedlint/internal/base/budget"
	"schedlint/internal/testing/packtest"
	"schedlint/internal/testing/ruletest"
)

// FuzzRun checks that no patch makes the merge or a rule panic, and that every finding has a place.
func FuzzRun(f *testing.F) {
	for _, seed := range []string{
		packtest.Edit(ruletest.WrenSchedule, `"Mon": "MAIL x/GOTO season/0 Town 4 5/a900 bed wren_x \"A\\b:c\"", "{{Season}}_{{Day}}": "GOTO {{Random:Mon,rain|key=k}}"`),
		packtest.Edit(ruletest.WrenSchedule, `"spring": null`, packtest.When(`"Query: ({{Hearts:Sam}} > 2 OR '{{Spouse}}' IN ('A')) AND {{Year}} % 2 = 0": true, "HasMod": "A.B", "A.B/c": "d"`)),
		packtest.Edit("Data/animationDescriptions", `"wren_sleep": "1/2/3/Strings\\schedules\\Wren:x/offset 1 2"`, `"LocalTokens": { "a": "{{DayEvent}}" }`),
		packtest.Load("Characters/schedules/Leo, Strings/schedules/Leo", "{{TargetWithoutPath}}.json, blank.json", `"Priority": "Low + 1"`),
		`{ "Action": "EditData", "Target": "Data/Characters", "TargetField": ["Wren", "Home"], "Entries": { "b": { "Id": "b", "Location": "{{Weather}}", "Condition": "ANY \"YEAR 2\"" } }, "MoveEntries": [{ "ID": "b", "ToPosition": "Top" }] }`,
		`{ "Action": "EditData", "Target": "Characters/schedules/Wren", "Fields": { "spring": { "0": "900 JojaMart 1 2" } }, "TextOperations": [{ "Operation": "Append", "Target": ["Fields", "spring", "2"], "Value": "x", "Delimiter": " " }] }`,
		`{ "Action": "EditMap", "Target": "Maps/Town", "AddWarps": ["30 67 Beach 1 1"], "MapTiles": [{ "Layer": "Buildings", "Position": { "X": 1, "Y": 2 }, "Remove": true }] }`,
		`{ "Action": "Include", "FromFile": "{{Language}}/content.json" }`,
	} {
		f.Add(seed, false)
		f.Add(seed, true)
	}
	f.Fuzz(func(t *testing.T, patch string, otherPack bool) {
		c := ruletest.Case{Schedule: `"spring": "900 Town 40 66 2/2200 bed"`, Changes: []string{patch}}
		if otherPack {
			c.Changes, c.Others = nil, []packtest.Pack{{ID: "Test.Other", Changes: c.Changes}}
		}
		defer budget.Catch(new(error))
		for _, finding := range ruletest.Check(c.Input(t)).Findings {
			if finding.Span.IsZero() || finding.Span.Start > finding.Span.End || finding.Span.To().Line == 0 {
				t.Errorf("%s has no place", finding.Message)
			}
		}
	})
}
