package check

import "testing"

func TestANoBreakSpaceIsNamed(t *testing.T) {
	runCases(t, []ruleCase{
		{name: "in a stop", schedule: `"spring": "900 Town 40\u00a066 2"`, want: []string{`error script-syntax 40\u00a066`}, says: []string{"U+00A0"}},
		{
			name: "after GOTO", schedule: `"spring": "900 Town 40 66", "Mon": "GOTO\u00a0spring"`,
			want: []string{"error missing-goto-target GOTO"}, says: []string{"U+00A0"},
		},
		{name: "in dialogue", schedule: `"spring": "9:00 Town 40 66 2 \"a\u00a0b\""`, want: []string{"error script-syntax 9:00"}, says: []string{"24-hour clock"}},
	})
}
