package main

import (
	"errors"
	"flag"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"

	"schedlint/internal/engine"
	"schedlint/internal/testing/testenv"
)

// packFolder holds a clean pack, from testdata/pack, at the start of every script. Scripts call it $PACK.
const packFolder = "[CP] My Mod, Deluxe"

var update = flag.Bool("update", false, "refresh docs/rules.md and the expected output in scripts")

func TestMain(m *testing.M) {
	testscript.Main(m, map[string]func(){"schedlint": main, cappedProgram: mainUnderCap})
}

func TestScripts(t *testing.T) {
	testscript.Run(t, testscript.Params{
		Dir:                 filepath.Join("testdata", "script"),
		UpdateScripts:       *update,
		RequireExplicitExec: true,
		Setup: func(env *testscript.Env) error {
			env.Setenv("PACK", packFolder)
			return os.CopyFS(filepath.Join(env.WorkDir, packFolder), os.DirFS(filepath.Join("testdata", "pack")))
		},
		Cmds: map[string]func(*testscript.TestScript, bool, []string){"status": wantStatus},
	})
}

// wantStatus is "status N PROGRAM ARGS...": exec with an exact exit status. Status 2 must come with one line of explanation.
func wantStatus(ts *testscript.TestScript, _ bool, args []string) {
	got := 0
	err := ts.Exec(args[1], args[2:]...)
	if exit, ok := errors.AsType[*exec.ExitError](err); ok {
		got = exit.ExitCode()
	} else {
		ts.Check(err)
	}
	if strconv.Itoa(got) != args[0] {
		ts.Fatalf("exit status %d, want %s", got, args[0])
	}
	if text := ts.ReadFile("stderr"); got == exitCannotRun && (strings.Count(text, "\n") != 1 || !strings.HasPrefix(text, "schedlint: ")) {
		ts.Fatalf("want one line that starts with the program's name")
	}
}

func TestRulesPage(t *testing.T) {
	path := filepath.Join(testenv.Root(t), "docs", "rules.md")
	want := rulesPage(engine.Rules())
	if *update {
		testenv.WriteFile(t, path, want)
	}
	if got, err := os.ReadFile(path); string(got) != want {
		t.Errorf("docs/rules.md is out of date (%v); run: go test ./cmd/schedlint -run TestRulesPage -update", err)
	}
	for _, rule := range engine.Rules() {
		if !strings.Contains(want, "\n## "+rule.ID+"\n") {
			t.Errorf("the page lacks %s", rule.ID)
		}
	}
}
