package rules_test

import (
	"fmt"
	"strings"
	"testing"

	"schedlint/internal/format/source"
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

func TestOurLimitsDoNotBlameTheGame(t *testing.T) {
	const spring = `"spring": "900 Town 40 66 2"`
	include := `{"Action": "Include", "FromFile": "big.json"}`
	big := func(text string) packtest.Pack { return packtest.Pack{Files: map[string]string{"big.json": text}} }
	values := `{"Changes": [` + strings.Repeat("0,", 500_001) + `0]}`
	nested := strings.Repeat("{{Lowercase: ", 65) + "a" + strings.Repeat("}}", 65)
	var arguments strings.Builder
	for i := range 257 {
		fmt.Fprintf(&arguments, " |a%d=1", i)
	}
	const padding = `{"Operation": "Append", "Target": ["Fields", "%s", "20000"], "Value": "x"}`
	paddedRecord := `{"Action": "EditData", "Target": "Data/Characters", "TargetField": ["Wren"], "Entries": {"UnlockConditions": "TRUE"},
		"TextOperations": [` + fmt.Sprintf(padding, "UnlockConditions") + `]}`
	paddedScript := `{"Action": "EditData", "Target": "` + ruletest.WrenSchedule + `", "TextOperations": [` + fmt.Sprintf(padding, "spring") + `]}`
	huge := big(strings.Repeat(" ", source.MaxFileSize+1))
	for _, c := range []struct {
		name, change string
		pack         packtest.Pack
		part         string
	}{
		{"size of a load", packtest.Load("Characters/schedules/Abigail", "big.json"), huge, "file"},
		{"size of an include that may define a key", include + "," + packtest.Edit(ruletest.WrenSchedule, `"Mon": "GOTO market"`), huge, "file"},
		{"padded fields of a script", paddedScript, packtest.Pack{}, "change"},
		{"values in an include", include, big(values), "file"},
		{"values in a load", packtest.Load("Characters/schedules/Abigail", "big.json"), big(values), "file"},
		{"non-standard pieces", include, big(`{"Changes": ["` + strings.Repeat("\t", 1<<21+1) + `"]}`), "file"},
		{"token depth", packtest.Edit(ruletest.WrenSchedule, `"Mon": "`+nested+`"`), packtest.Pack{}, "patch"},
		{"named arguments", packtest.Edit(ruletest.WrenSchedule, `"Mon": "{{Season`+arguments.String()+`}}"`), packtest.Pack{}, "patch"},
		{"named arguments with a token", packtest.Edit(ruletest.WrenSchedule, `"Mon": "{{i18n: a |b={{Season}}`+arguments.String()+`}}"`), packtest.Pack{}, "patch"},
		{"padded fields of a record", paddedRecord, packtest.Pack{}, "change"},
	} {
		t.Run(c.name, func(t *testing.T) {
			findings := ruletest.Check(ruletest.Case{Schedule: spring, Changes: []string{c.change}, First: c.pack}.Input(t)).Findings
			if len(findings) != 1 {
				t.Fatalf("got %d findings, want 1", len(findings))
			}
			if f := findings[0]; !strings.HasPrefix(f.Effect, "this "+c.part+" was not checked; the limit is schedlint's") {
				t.Errorf("%s | %s", f.Message, f.Effect)
			}
		})
	}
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
