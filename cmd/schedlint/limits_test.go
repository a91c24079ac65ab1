package main

import (
	"fmt"
	"strings"
	"testing"

	"schedlint/internal/testing/packtest"
	"schedlint/internal/testing/testenv"
)

func TestInputPastALimitIsNeverPassedInSilence(t *testing.T) {
	const schedule, spent, unverified = "Characters/schedules/Wren", "limit for one run", `"code": "limit"`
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
		{"doubling includes", include, doubling(packtest.Edit(schedule, `"Mon": "GOTO spring"`)), check, exitClean, unverified},
		{
			"doubling includes of a large patch", include, doubling(packtest.Edit(schedule, repeat(2000, ",", `"k#": "GOTO spring"`))),
			[]string{"check", "merge --out out", "day Wren", "pack --out out"}, exitCannotRun, spent,
		},
		{
			"conditional appends", repeat(60, ",", `{"Action": "EditData", "Target": "`+schedule+`", "When": {"HasFlag": "f#"}, "TextOperations":
				[{"Operation": "Append", "Target": ["Entries", "spring"], "Value": "/"}]}`), nil, check, exitClean, unverified,
		},
		{"random draws", packtest.Edit(schedule, `"Mon": "900 Town 40 66 `+repeat(60, "", "{{Random: 1, 2 |key=#}}")+`"`), nil, check, exitClean, unverified},
		{"conditions on one key", repeat(500, ",", packtest.Edit(schedule, `"Mon": "GOTO spring"`, packtest.When(`"HasFlag": "f#"`))), nil, check, exitClean, unverified},
		{"values in a file", strings.Repeat("null,", 500_000), nil, check, exitFindings, "500,000 values"},
		{
			"a loaded script", packtest.Load("Characters/schedules/Abigail", "long.json"), map[string]string{"long.json": `{"spring": "` + strings.Repeat("a", 40<<20) + `"}`},
			[]string{"check", "day Abigail"}, exitCannotRun, spent,
		},
	} {
		t.Run(c.name, func(t *testing.T) {
			changes := []string{packtest.NPC("Wren"), packtest.Edit(schedule, `"spring": "900 Town 40 66 2"`), c.change}
			testenv.InFolder(t, packtest.Pack{ID: "Test.Wren", Changes: changes, Files: c.files}.AllFiles())
			for _, command := range c.commands {
				out := &screen{}
				a := &app{ctx: t.Context(), stdout: out, stderr: out, progress: &progress{}}
				if status := a.run(strings.Fields(command + " --game builtin")); status != c.status || !strings.Contains(out.String(), c.says) || exists("out") {
					t.Errorf("%s: status %d, want %d and %q in:\n%.2000s", command, status, c.status, c.says, out)
				}
			}
		})
	}
}
