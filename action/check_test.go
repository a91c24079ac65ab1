package action_test

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"testing"

	"go.yaml.in/yaml/v3"

	"schedlint/internal/testing/testenv"
)

const (
	brokenAnnotation = "::error file=[CP] My Mod%2C Deluxe/schedule.json,line=3,endLine=3,col=16,endColumn=19,title=schedlint missing-goto-target::"
	cannotRun        = "::error title=schedlint could not run::"
)

// withRelease gives a runner that downloads the real command, and whose repository holds the pack.
func withRelease(t *testing.T, schedule string) *runner {
	t.Helper()
	r := newRunner(t, newRelease(t, runtime.GOOS, runtime.GOARCH, readFile(t, program)).serve(t))
	writePack(t, r.in(pack), "Rowan", schedule)
	return r
}

func TestSoundPackPassesWithNoInputs(t *testing.T) {
	r := withRelease(t, soundSchedule)
	got := r.use(nil)
	got.want(t, 0, map[string]string{"errors": "0", "warnings": "0", "notes": "0", "unverified": "0", "coverage": "100", "reports": ""})
	got.wantCommands(t)
	wantText(t, "the summary", got.summary, "Rowan")
	if slices.Contains(got.ran, buildStep) {
		t.Error("the source was built although there is a release")
	}
	if left, _ := os.ReadDir(r.workspace); len(left) != 1 {
		t.Errorf("the workspace holds %v, want only the pack", left)
	}
	wantVersion(t, filepath.Join(got.path[0], filepath.Base(program)))
}

func TestFailedCheckStillWritesEverything(t *testing.T) {
	r := withRelease(t, brokenSchedule)
	got := r.use(inputs{"paths": pack, "reports": "my report, [1].html\r\n\r\n  report.json \r\n"})
	got.want(t, 1, map[string]string{"errors": "1", "warnings": "0", "reports": "my report, [1].html\nreport.json"})
	got.wantCommands(t, brokenAnnotation)
	wantText(t, "the summary", got.summary, "missing-goto-target", "Teu")
	wantText(t, "the SARIF log", readFile(t, got.outputs["sarif"]), "%5BCP%5D%20My%20Mod", "missing-goto-target")
	for name := range strings.SplitSeq(got.outputs["reports"], "\n") {
		wantText(t, name, readFile(t, r.in(name)), "missing-goto-target")
	}
}

func TestInputsReachTheCommand(t *testing.T) {
	r := withRelease(t, brokenSchedule)
	writePack(t, r.in("-other mod"), "Wren", brokenSchedule)
	// As a glob, the pack's name would match this folder.
	writePack(t, r.in("C My Mod, Deluxe"), "Decoy", soundSchedule)
	testenv.WriteFile(t, r.in("lax settings.toml"), "[rules]\nmissing-goto-target = \"warning\"\n")
	for _, args := range [][]string{{"check", pack, "--game=builtin", "--write-baseline=my baseline.json"}, {"catalog", "--game=builtin", "--out=my.catalog"}} {
		command := exec.Command(program, args...)
		command.Dir = r.workspace
		if out, err := command.CombinedOutput(); err != nil {
			t.Fatalf("%v: %s", err, out)
		}
	}
	for _, test := range []struct {
		name           string
		with           inputs
		status         int
		errors, report string
	}{
		{"every pack by default", inputs{}, 1, "2", "Test.Decoy"},
		{"several paths", inputs{"paths": " -other mod\r\n\n" + pack + "\n"}, 1, "2", "Test.Wren"},
		{"with", inputs{"paths": pack, "with": "-other mod\n"}, 1, "1", "Test.Wren"},
		{"with-optional", inputs{"paths": pack, "with-optional": "absent mod\n-other mod"}, 1, "1", "Test.Wren"},
		{"game", inputs{"paths": pack, "game": "my.catalog"}, 1, "1", `"my.catalog"`},
		{"game-version in which a lone stop is not read", inputs{"paths": pack, "game-version": "1.5"}, 1, "2", `"1.5"`},
		{"set to a day that is not the broken one", inputs{"paths": pack, "set": "Season=fall\nDay=9"}, 0, "0", "Rowan"},
		{"fail-on", inputs{"paths": pack, "fail-on": "never"}, 0, "1", "Teu"},
		{"baseline", inputs{"paths": pack, "baseline": "my baseline.json"}, 0, "0", `"accepted"`},
		{"settings", inputs{"paths": pack, "settings": "lax settings.toml"}, 0, "0", `"warning"`},
	} {
		t.Run(test.name, func(t *testing.T) {
			r.t = t
			test.with["reports"] = "report.json"
			got := r.use(test.with)
			got.want(t, test.status, map[string]string{"errors": test.errors})
			wantText(t, "the report", readFile(t, r.in("report.json")), test.report)
		})
	}
}

func TestSettingsDecideWhatTheWorkflowLeavesOpen(t *testing.T) {
	r := withRelease(t, brokenSchedule)
	testenv.WriteFile(t, r.in("schedlint.toml"), "fail-on = \"never\"\nformat = \"json\"\n")
	got := r.use(nil)
	got.want(t, 0, map[string]string{"errors": "1"})
	got.wantCommands(t, brokenAnnotation)
	r.use(inputs{"fail-on": "error"}).want(t, 1, nil)
}

func TestAnnotationsStayWithinTheLimit(t *testing.T) {
	schedule := `{"spring": "900 Town 40 66 2"`
	for day := 1; day <= 12; day++ {
		schedule += fmt.Sprintf(",\n\"%d\": \"GOTO absent%d\"", day, day)
	}
	got := withRelease(t, schedule+"}").use(nil)
	got.want(t, 1, map[string]string{"errors": "12"})
	got.wantCommands(t, append(slices.Repeat([]string{"::error file="}, 10), "::notice title=schedlint::2 findings left out")...)
}

func TestCannotRunSaysWhy(t *testing.T) {
	got := withRelease(t, soundSchedule).use(inputs{"paths": "100% absent", "reports": "report.html"})
	got.want(t, 2, map[string]string{"errors": "", "sarif": "", "reports": ""})
	got.wantCommands(t, cannotRun)
	wantText(t, "the annotation", got.commands()[0], "100%25 absent")
}

func TestHostileInputsStayText(t *testing.T) {
	r := withRelease(t, soundSchedule)
	hostile := []string{
		"$(touch ran) `touch ran` \"; touch ran; \" '; touch ran; ' ${{ github.token }} * ##[error]forged",
		"--write-baseline=ran",
		"absent\n::error::forged\r::error::forged",
	}
	for name := range readYAML[definition](t, "action.yml").Inputs {
		for _, text := range hostile {
			t.Run(name, func(t *testing.T) {
				r.t = t
				got := r.use(inputs{name: text})
				if _, err := os.Stat(r.in("ran")); err == nil {
					t.Fatalf("%q was obeyed", text)
				}
				if got.status == 0 { // such as a pin on a name that nothing knows
					got.wantCommands(t)
				} else {
					got.wantCommands(t, cannotRun)
				}
			})
		}
	}
}

func TestHostileNamesStayText(t *testing.T) {
	const name = "$(touch ran); `touch ran` ##[error]forged & 'x'"
	r := withRelease(t, soundSchedule)
	writePack(t, r.in(name), "Wren", `{"spring": "900 Town 40 66 2", "Wed": "GOTO ##[error]forged\n::error::forged"}`)
	reports := name + ".txt\nerrors=99.txt"
	got := r.use(inputs{"paths": name, "reports": reports})
	got.want(t, 1, map[string]string{"errors": "1", "reports": reports})
	got.wantCommands(t, "::error file="+name+"/schedule.json,")
	if _, err := os.Stat(r.in("ran")); err == nil {
		t.Error("the folder's name was obeyed")
	}
}

func TestPageMatchesTheAction(t *testing.T) {
	action := readYAML[definition](t, "action.yml")
	page := readFile(t, testenv.Root(t), "docs", "github-action.md")
	for name := range action.Inputs {
		wantText(t, "the page", page, "| `"+name+"` |")
	}
	for name := range action.Outputs {
		wantText(t, "the page", page, "| `"+name+"` |")
	}
	for _, block := range codeBlocks(t, "github-action.md", "yaml") {
		if !strings.HasPrefix(block, "- ") {
			_, block, _ = strings.Cut(block, "steps:\n")
		}
		var steps []step
		if err := yaml.Unmarshal([]byte(block), &steps); err != nil || len(steps) == 0 {
			t.Fatalf("no steps (%v) in:\n%s", err, block)
		}
		for _, s := range steps {
			for name := range s.With {
				if _, known := action.Inputs[name]; !known && strings.HasPrefix(s.Uses, repository) {
					t.Errorf("an example has the unknown input %q", name)
				}
			}
		}
	}
}
