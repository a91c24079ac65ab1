package script_test

import (
	"testing"

	"schedlint/internal/testing/ruletest"
)

func TestANoBreakSpaceIsNamed(t *testing.T) {
	ruletest.RunCases(t, []ruletest.Case{
		{Name: "in a stop", Schedule: `"spring": "900 Town 40\u00a066 2"`, Want: []string{`error script-syntax 40\u00a066`}, Says: []string{"U+00A0"}},
		{
			Name: "after GOTO", Schedule: `"spring": "900 Town 40 66", "Mon": "GOTO\u00a0spring"`,
			Want: []string{"error missing-goto-target GOTO"}, Says: []string{"U+00A0"},
		},
		{Name: "in dialogue", Schedule: `"spring": "9:00 Town 40 66 2 \"a\u00a0b\""`, Want: []string{"error script-syntax 9:00"}, Says: []string{"24-hour clock"}},
	})
}
