package check

import (
	"slices"
	"testing"

	"schedlint/internal/testing/packtest"
)

func TestDuplicateKey(t *testing.T) {
	runCases(t, []ruleCase{
		{name: "in Entries", schedule: wrenWith("Wed") + `, "Wed": ` + aboutTown, want: []string{"warning duplicate-key Wed"}},
		{name: "same value", schedule: wrenWith("Wed", "Wed"), want: []string{"note duplicate-key Wed"}},
		{name: "in two patches", schedule: wrenWith("Mon"), changes: []string{mondayWhen(`"Season": "fall"`)}},
		{name: "in When", schedule: wrenWith(), changes: []string{mondayWhen(`"HasSeenEvent": "1", "HasSeenEvent": "2"`)}, want: []string{"warning duplicate-key HasSeenEvent"}},
		{name: "in When, in another case", schedule: wrenWith(), changes: []string{mondayWhen(`"HasFlag": "a", "hasflag": "b"`)}, want: []string{"warning duplicate-key hasflag"}},
		{name: "two conditions on one token", schedule: wrenWith(), changes: []string{mondayWhen(`"HasFlag": "a", "HasFlag |contains=b": true`)}},
		{name: "in an asset of no concern", changes: []string{packtest.Edit("Data/mail", `"a": "1", "a": "2"`)}},
	})
}

func TestDuplicateKeyGivesBothLines(t *testing.T) {
	loaded := loadedWren("{\n" + `"Wed": ` + aboutTown + ",\n\n" + `"Wed": ` + atSaloon + "}")
	for _, c := range []ruleCase{loaded, {schedule: `"Wed": ` + aboutTown + ",\n\n" + `"wed": ` + atSaloon}} {
		findings := Run(c.input(t)).Findings
		if len(findings) != 1 || len(findings[0].Related) != 1 {
			t.Fatalf("got %+v", findings)
		}
		lines := []int{findings[0].Related[0].Span.From().Line, findings[0].Span.From().Line}
		if !slices.Equal(lines, []int{lines[0], lines[0] + 2}) {
			t.Errorf("got lines %v, want the first key and then the second", lines)
		}
	}
}
