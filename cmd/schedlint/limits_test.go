package main

import (
	"encoding/json"
	"fmt"
	"strings"
	"testing"

	"schedlint/internal/format/source"
	"schedlint/internal/testing/packtest"
	"schedlint/internal/testing/testenv"
)

const wrenSchedule = "Characters/schedules/Wren"

// inPackWith moves the test into a pack that has one more change than a clean one.
func inPackWith(t *testing.T, change string, files map[string]string) {
	t.Helper()
	changes := []string{packtest.NPC("Wren"), packtest.Edit(wrenSchedule, `"spring": "900 Town 40 66 2"`), change}
	testenv.InFolder(t, packtest.Pack{ID: "Test.Wren", Changes: changes, Files: files}.AllFiles())
}

func TestInputPastALimitIsNeverPassedInSilence(t *testing.T) {
	const spent, unverified = "limit for one run", `"code": "limit"`
	check := []string{"check --format json"}
	repeat := func(count int, separator, format string) string {
		items := make([]string, count)
		for i := range items {
			items[i] = strings.ReplaceAll(format, "#", fmt.Sprint(i))
		}
		return strings.Join(items, separator)
	}
	doubling := func(leaf string) map[string]string {
		files := map[string]string{"40.json": `{"Changes": [` + leaf + `]}`}
		for i := range 40 {
			files[fmt.Sprint(i, ".json")] = fmt.Sprintf(`{"Changes": [{"Action": "Include", "FromFile": "%d.json"}, {"Action": "Include", "FromFile": "%[1]d.json"}]}`, i+1)
		}
		return files
	}
	const include = `{"Action": "Include", "FromFile": "0.json"}`
	for _, c := range []struct {
		name, change string
		files        map[string]string
		commands     []string
		status       int
		says         string
	}{
		{"doubling includes", include, doubling(packtest.Edit(wrenSchedule, `"Mon": "GOTO spring"`)), check, exitClean, unverified},
		{
			"doubling includes of a large patch", include, doubling(packtest.Edit(wrenSchedule, repeat(2000, ",", `"k#": "GOTO spring"`))),
			[]string{"check", "merge --out out", "day Wren", "pack --out out"}, exitCannotRun, spent,
		},
		{
			"conditional appends", repeat(60, ",", `{"Action": "EditData", "Target": "`+wrenSchedule+`", "When": {"HasFlag": "f#"}, "TextOperations":
				[{"Operation": "Append", "Target": ["Entries", "spring"], "Value": "/"}]}`), nil, check, exitClean, unverified,
		},
		{"random draws", packtest.Edit(wrenSchedule, `"Mon": "900 Town 40 66 `+repeat(60, "", "{{Random: 1, 2 |key=#}}")+`"`), nil, check, exitClean, unverified},
		{"conditions on one key", repeat(500, ",", packtest.Edit(wrenSchedule, `"Mon": "GOTO spring"`, packtest.When(`"HasFlag": "f#"`))), nil, check, exitClean, unverified},
		{"values in a file", strings.Repeat("null,", 500_000), nil, check, exitFindings, "500,000 values"},
		{
			"a loaded script", packtest.Load("Characters/schedules/Abigail", "long.json"), map[string]string{"long.json": `{"spring": "` + strings.Repeat("a", 40<<20) + `"}`},
			[]string{"check", "day Abigail"}, exitCannotRun, spent,
		},
	} {
		t.Run(c.name, func(t *testing.T) {
			inPackWith(t, c.change, c.files)
			for _, command := range c.commands {
				if out, status := runCapped(t, command); status != c.status || !strings.Contains(out, c.says) || exists("out") {
					t.Errorf("%s: status %d, want %d and %q in:\n%.2000s", command, status, c.status, c.says, out)
				}
			}
		})
	}
}

func TestOurLimitsDoNotBlameTheGame(t *testing.T) {
	include := `{"Action": "Include", "FromFile": "big.json"}`
	big := func(text string) map[string]string { return map[string]string{"big.json": text} }
	values := `{"Changes": [` + strings.Repeat("0,", 500_001) + `0]}`
	nested := strings.Repeat("{{Lowercase: ", 65) + "a" + strings.Repeat("}}", 65)
	var arguments strings.Builder
	for i := range 257 {
		fmt.Fprintf(&arguments, " |a%d=1", i)
	}
	const padding = `{"Operation": "Append", "Target": ["Fields", "%s", "20000"], "Value": "x"}`
	paddedRecord := `{"Action": "EditData", "Target": "Data/Characters", "TargetField": ["Wren"], "Entries": {"UnlockConditions": "TRUE"},
		"TextOperations": [` + fmt.Sprintf(padding, "UnlockConditions") + `]}`
	paddedScript := `{"Action": "EditData", "Target": "` + wrenSchedule + `", "TextOperations": [` + fmt.Sprintf(padding, "spring") + `]}`
	huge := big(strings.Repeat(" ", source.MaxFileSize+1))
	for _, c := range []struct {
		name, change string
		files        map[string]string
		part         string
	}{
		{"size of a load", packtest.Load("Characters/schedules/Abigail", "big.json"), huge, "file"},
		{"size of an include that may define a key", include + "," + packtest.Edit(wrenSchedule, `"Mon": "GOTO market"`), huge, "file"},
		{"padded fields of a script", paddedScript, nil, "change"},
		{"values in an include", include, big(values), "file"},
		{"values in a load", packtest.Load("Characters/schedules/Abigail", "big.json"), big(values), "file"},
		{"non-standard pieces", include, big(`{"Changes": ["` + strings.Repeat("\t", 1<<21+1) + `"]}`), "file"},
		{"token depth", packtest.Edit(wrenSchedule, `"Mon": "`+nested+`"`), nil, "patch"},
		{"named arguments", packtest.Edit(wrenSchedule, `"Mon": "{{Season`+arguments.String()+`}}"`), nil, "patch"},
		{"named arguments with a token", packtest.Edit(wrenSchedule, `"Mon": "{{i18n: a |b={{Season}}`+arguments.String()+`}}"`), nil, "patch"},
		{"padded fields of a record", paddedRecord, nil, "change"},
	} {
		t.Run(c.name, func(t *testing.T) {
			inPackWith(t, c.change, c.files)
			out, _ := runCapped(t, "check --format json")
			var report struct {
				Findings []struct{ Rule, Effect string }
			}
			if err := json.Unmarshal([]byte(out), &report); err != nil || len(report.Findings) != 1 ||
				!strings.HasPrefix(report.Findings[0].Effect, "this "+c.part+" was not checked; the limit is schedlint's") {
				t.Errorf("got %.2000v, %v", report, err)
			}
		})
	}
}
