package patch_test

import (
	"slices"
	"testing"

	"schedlint/internal/testing/packtest"
	"schedlint/internal/testing/ruletest"
)

func TestDuplicateKey(t *testing.T) {
	ruletest.RunCases(t, []ruletest.Case{
		{Name: "in Entries", Schedule: ruletest.WrenWith("Wed") + `, "Wed": ` + ruletest.AboutTown, Want: []string{"warning duplicate-key Wed"}},
		{Name: "same value", Schedule: ruletest.WrenWith("Wed", "Wed"), Want: []string{"note duplicate-key Wed"}},
		{Name: "in two patches", Schedule: ruletest.WrenWith("Mon"), Changes: []string{mondayWhen(`"Season": "fall"`)}},
		{Name: "in When", Schedule: ruletest.WrenWith(), Changes: []string{mondayWhen(`"HasSeenEvent": "1", "HasSeenEvent": "2"`)}, Want: []string{"warning duplicate-key HasSeenEvent"}},
		{Name: "in When, in another case", Schedule: ruletest.WrenWith(), Changes: []string{mondayWhen(`"HasFlag": "a", "hasflag": "b"`)}, Want: []string{"warning duplicate-key hasflag"}},
		{Name: "two conditions on one token", Schedule: ruletest.WrenWith(), Changes: []string{mondayWhen(`"HasFlag": "a", "HasFlag |contains=b": true`)}},
		{Name: "in an asset of no concern", Changes: []string{packtest.Edit("Data/mail", `"a": "1", "a": "2"`)}},
	})
}

func TestDuplicateKeyGivesBothLines(t *testing.T) {
	loaded := ruletest.LoadedWren("{\n" + ruletest.WrensDay + `, "Wed": ` + ruletest.AboutTown + ",\n\n" + `"Wed": ` + ruletest.AtSaloon + "}")
	for _, c := range []ruletest.Case{loaded, {Schedule: ruletest.WrensDay + `, "Wed": ` + ruletest.AboutTown + ",\n\n" + `"wed": ` + ruletest.AtSaloon}} {
		findings := ruletest.Check(c.Input(t)).Findings
		if len(findings) != 1 || len(findings[0].Related) != 1 {
			t.Fatalf("got %+v", findings)
		}
		lines := []int{findings[0].Related[0].Span.From().Line, findings[0].Span.From().Line}
		if !slices.Equal(lines, []int{lines[0], lines[0] + 2}) {
			t.Errorf("got lines %v, want the first key and then the second", lines)
		}
	}
}
