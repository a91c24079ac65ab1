package rules_test

import (
	"fmt"
	"strings"
	"testing"

	"schedlint/internal/testing/packtest"
	"schedlint/internal/testing/ruletest"
)

func TestAQueryPastOurLimitMayStillHold(t *testing.T) {
	deep := strings.Repeat("(", 200) + "1 = 1" + strings.Repeat(")", 200)
	ruletest.RunCases(t, []ruletest.Case{{
		Name: "no patch-never-applies", Schedule: `"spring": "900 Town 40 66 2"`,
		Changes: []string{packtest.Edit(ruletest.WrenSchedule, `"Mon": "9:00 Town 40 66 2"`, packtest.When(`"Query: `+deep+`": true`))},
		Want:    []string{"error script-syntax 9:00"},
	}})
}

func TestTheGamesOwnLimitIsItsRefusal(t *testing.T) {
	ruletest.RunCases(t, []ruletest.Case{{
		Name: "brackets", Changes: []string{`{"Action": "Include", "FromFile": "deep.json"}`},
		First: packtest.Pack{Files: map[string]string{"deep.json": strings.Repeat("[", 65)}},
		Want:  []string{"error invalid-file ["}, Says: []string{"Content Patcher skips every patch"},
	}})
}

func TestTooManyKeysAreUnverifiedAsALimit(t *testing.T) {
	var keys strings.Builder
	for i := range 1001 {
		fmt.Fprintf(&keys, `"HasFlag |contains=f%d": true,`, i)
	}
	ruletest.RunCases(t, []ruletest.Case{{
		Name: "in a When", Schedule: `"spring": "900 Town 40 66 2"`,
		Changes: []string{packtest.Edit(ruletest.WrenSchedule, `"Mon": "GOTO spring"`, packtest.When(keys.String()))},
		Want:    []string{"unverified limit HasFlag |contains=f1000"},
	}})
}

func TestTooManyArgumentsFromATokensValueAreUnverified(t *testing.T) {
	var arguments strings.Builder
	for i := range 300 {
		fmt.Fprintf(&arguments, "|a%d=1", i)
	}
	ruletest.RunCases(t, []ruletest.Case{{
		Name: "in a script", First: packtest.Pack{Root: `"DynamicTokens": [{ "Name": "Many", "Value": "` + arguments.String() + `" }]`},
		Schedule: `"spring": "900 {{i18n:place{{Many}}}} 40 66"`, Want: []string{"unverified limit Wren spring"},
	}})
}
