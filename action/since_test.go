package action_test

import (
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"go.yaml.in/yaml/v3"

	"schedlint/internal/testing/packtest"
	"schedlint/internal/testing/testenv"
)

// example gives the steps of the documented workflow that holds some text.
func example(t *testing.T, text string) []step {
	t.Helper()
	blocks := codeBlocks(t, "github-action.md", "yaml")
	i := slices.IndexFunc(blocks, func(block string) bool { return strings.Contains(block, text) })
	if i < 0 {
		t.Fatalf("no example has %q", text)
	}
	block := blocks[i]
	if _, after, whole := strings.Cut(block, "steps:\n"); whole {
		block = after
	}
	var steps []step
	if err := yaml.Unmarshal([]byte(block), &steps); err != nil {
		t.Fatal(err)
	}
	return steps
}

func TestSinceFailsOnlyOnNewFindings(t *testing.T) {
	const oldFault = `{"spring": "900 Town 40 66 2", "Wed": "GOTO Teu"`
	r := withRelease(t, oldFault+"}")
	testenv.Git(t, r.workspace, "init")
	testenv.Commit(t, r.workspace)
	steps := example(t, "since:")
	since := func(revision string) outcome {
		return r.use(inputs{"since": r.expand(steps[1].With["since"], map[string]string{"github.event.pull_request.base.sha": revision})})
	}

	writePack(t, r.in(pack), "Rowan", oldFault+`, "Fri": "900 Beach 36 14 2"}`)
	got := since("HEAD")
	got.want(t, 0, map[string]string{"errors": "0"})
	got.wantCommands(t)
	wantText(t, "the summary", got.summary, "1 change for 1 NPC", "on Fridays", "900 Beach 36 14")

	writePack(t, r.in(pack), "Rowan", oldFault+`, "Fri": "9:00 Beach 36 14 2"}`)
	got = since("HEAD")
	got.want(t, 1, map[string]string{"errors": "1"})
	got.wantCommands(t, "::error file=[CP] My Mod%2C Deluxe/schedule.json,line=1")
	wantText(t, "the summary", got.summary, "Rowan loses the day", "script-syntax")

	since("").want(t, 1, map[string]string{"errors": "2"})
	got = since("absent")
	got.want(t, 2, nil)
	got.wantCommands(t, cannotRun+`schedlint: git has no revision "absent"`)
}

func TestTheScheduledWorkflowSeesAnotherModsUpdate(t *testing.T) {
	steps := example(t, "cron:")
	with := steps[len(steps)-1].With
	r := withRelease(t, soundSchedule)
	writePack(t, r.in(with["paths"]), "Wren", soundSchedule)
	var folders []string
	for _, checkout := range steps {
		if checkout.With["repository"] != "" {
			folders = append(folders, r.in(checkout.With["path"]))
		}
	}
	// The others' own faults are not this mod's.
	writePack(t, filepath.Join(folders[0], "src", "[CP] Expansion"), "Finch", `{"spring": "900 Beach 36 14 2", "Wed": "GOTO Teu"}`)
	writePack(t, folders[1], "Heron", `{"spring": "900 Beach 38 14 2"}`)
	r.use(with).want(t, 0, map[string]string{"errors": "0"})

	update := packtest.Pack{ID: "Test.Heron", Changes: []string{packtest.Load("Characters/schedules/Wren", "blank.json")}}
	for name, text := range update.AllFiles() {
		testenv.WriteFile(t, filepath.Join(folders[1], name), text)
	}
	got := r.use(with)
	got.want(t, 1, nil)
	wantText(t, "the summary", got.summary, "Test.Heron", "Characters/schedules/Wren")
}
