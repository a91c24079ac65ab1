package check

import (
	"strings"
	"testing"

	"schedlint/internal/packtest"
)

func TestAQueryPastOurLimitMayStillHold(t *testing.T) {
	deep := strings.Repeat("(", 200) + "1 = 1" + strings.Repeat(")", 200)
	runCases(t, []ruleCase{{
		name: "no patch-never-applies", schedule: `"spring": "900 Town 40 66 2"`,
		changes: []string{packtest.Edit(wrenSchedule, `"Mon": "9:00 Town 40 66 2"`, packtest.When(`"Query: `+deep+`": true`))},
		want:    []string{"error script-syntax 9:00"},
	}})
}
