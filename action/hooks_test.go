package action_test

import (
	"encoding/json"
	"fmt"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"schedlint/internal/testing/testenv"
)

// runIn runs a hook's command line, and gives its output and exit status.
func runIn(t *testing.T, folder string, words ...string) (string, int) {
	t.Helper()
	if words[0] != "schedlint" {
		t.Fatalf("%q does not run schedlint", words)
	}
	command := exec.Command(program, append(words[1:], "--game=builtin")...)
	command.Dir = folder
	out, err := command.CombinedOutput()
	if command.ProcessState == nil {
		t.Fatal(err)
	}
	return string(out), command.ProcessState.ExitCode()
}

func TestPreCommitHook(t *testing.T) {
	hook := readYAML[[]struct{ Entry, Files string }](t, ".pre-commit-hooks.yaml")[0]
	files := regexp.MustCompile(hook.Files)
	for name, want := range map[string]bool{
		pack + "/content.json": true, "maps/Hut.TMX": true, "a.tbin": true, "schedlint.toml": true, "mod/schedlint.toml": true,
		"README.md": false, "pyproject.toml": false, "content.json.bak": false,
	} {
		if files.MatchString(name) != want {
			t.Errorf("a change to %s starts the hook: %v, want %v", name, !want, want)
		}
	}
	for schedule, want := range map[string]int{soundSchedule: 0, brokenSchedule: 1} {
		folder := t.TempDir()
		writePack(t, filepath.Join(folder, pack), "Rowan", schedule)
		if out, status := runIn(t, folder, strings.Fields(hook.Entry)...); status != want {
			t.Errorf("exit status %d, want %d:\n%s", status, want, out)
		}
	}
}

// A task is one of VS Code's.
type task struct {
	Command        string
	Args           []string
	ProblemMatcher []struct {
		Severity string
		Pattern  struct {
			Regexp                                      string
			File, Line, Column, Severity, Message, Code int
		}
	}
}

const problemFormat = "%s|%s|%s|%s|%s|%s"

// problems gives what VS Code would list for the task's output.
func (task task) problems(output string) []string {
	var problems []string
	for line := range strings.SplitSeq(output, "\n") {
		for _, matcher := range task.ProblemMatcher {
			p := matcher.Pattern
			if m := regexp.MustCompile(p.Regexp).FindStringSubmatch(line); m != nil {
				severity := matcher.Severity
				if p.Severity > 0 {
					severity = m[p.Severity]
				}
				problems = append(problems, fmt.Sprintf(problemFormat, m[p.File], m[p.Line], m[p.Column], severity, m[p.Message], m[p.Code]))
			}
		}
	}
	return problems
}

func TestProblemMatcherReadsEveryFindingAndNothingElse(t *testing.T) {
	var file struct{ Tasks []task }
	if err := json.Unmarshal([]byte(codeBlocks(t, "hooks.md", "json")[0]), &file); err != nil {
		t.Fatal(err)
	}
	task := file.Tasks[0]

	folder := t.TempDir()
	testenv.WriteFile(t, filepath.Join(folder, "schedlint.toml"), "[rules]\nunknown-location = \"warning\"\nunknown-animation = \"note\"\n")
	writePack(t, filepath.Join(folder, pack), "Rowan", `{"spring": "900 Town 40 66 2",
"Mon": "900 Beech 40 66 2",
"Tue": "900 Town 40 66 2 [dance]",
"Wed": "GOTO Teu" // decoy.json:1:2: error: quoted in the excerpt [not-a-rule]
}`)
	report := filepath.Join(t.TempDir(), "report.json")
	output, _ := runIn(t, folder, slices.Concat([]string{task.Command}, task.Args, []string{"--report", report})...)

	var result struct {
		Findings []struct {
			File, Severity, Message, Rule string
			Line, Column                  json.Number
		}
	}
	if err := json.Unmarshal([]byte(readFile(t, report)), &result); err != nil {
		t.Fatal(err)
	}
	var want []string
	for _, f := range result.Findings {
		want = append(want, fmt.Sprintf(problemFormat, f.File, f.Line, f.Column, strings.Replace(f.Severity, "note", "info", 1), f.Message, f.Rule))
	}
	wantText(t, "the findings", strings.Join(want, "\n"), "|error|", "|warning|", "|info|")
	if got := task.problems(output); !slices.Equal(got, want) {
		t.Errorf("the matcher finds\n%q, want\n%q, in:\n%s", got, want, output)
	}
}
