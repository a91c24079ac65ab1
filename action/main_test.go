// Package action_test runs schedlint as other tools do: the GitHub Action, pre-commit and VS Code.
package action_test

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"
	"testing"

	"go.yaml.in/yaml/v3"

	"schedlint/internal/testing/testenv"
)

// pack is a folder name with every character that has tripped a script or a report format.
const pack = "[CP] My Mod, Deluxe"

// Schedules for the pack.
const (
	soundSchedule  = `{"spring": "900 Town 40 66 2"}`
	brokenSchedule = "{\n  \"spring\": \"900 Town 40 66 2\",\n  \"Wed\": \"GOTO Teu\"\n}"
)

// program is the command, built once from this source.
var program string

func TestMain(m *testing.M) {
	folder, err := os.MkdirTemp("", "schedlint")
	if err != nil {
		fmt.Println(err)
		os.Exit(1)
	}
	defer func() { _ = os.RemoveAll(folder) }()
	program = filepath.Join(folder, "schedlint")
	if runtime.GOOS == "windows" {
		program += ".exe"
	}
	build := exec.Command("go", "build", "-buildvcs=false", "-o", program, "../cmd/schedlint")
	build.Env = append(os.Environ(), "CGO_ENABLED=0", "GOPROXY=off")
	if out, err := build.CombinedOutput(); err != nil {
		fmt.Printf("cannot build the command; if modules are missing, run go mod download: %v\n%s", err, out)
		os.Exit(1)
	}
	m.Run()
}

func readFile(t *testing.T, path ...string) string {
	t.Helper()
	data, err := os.ReadFile(filepath.Join(path...))
	if err != nil {
		t.Fatal(err)
	}
	return string(data)
}

// readYAML decodes a file at the repository's root.
func readYAML[T any](t *testing.T, name string) T {
	t.Helper()
	var value T
	if err := yaml.Unmarshal([]byte(readFile(t, testenv.Root(t), name)), &value); err != nil {
		t.Fatal(err)
	}
	return value
}

// codeBlocks gives the fenced blocks in one language from a page of the docs.
func codeBlocks(t *testing.T, page, language string) []string {
	t.Helper()
	blocks := strings.Split(readFile(t, testenv.Root(t), "docs", page), "```"+language+"\n")[1:]
	if len(blocks) == 0 {
		t.Fatalf("%s has no %s block", page, language)
	}
	for i := range blocks {
		blocks[i], _, _ = strings.Cut(blocks[i], "```")
	}
	return blocks
}

// writePack writes a pack that adds one NPC with the given schedule file.
func writePack(t *testing.T, folder, npc, schedule string) {
	t.Helper()
	testenv.WriteFile(t, filepath.Join(folder, "manifest.json"), testenv.Manifest("Test."+npc))
	testenv.WriteFile(t, filepath.Join(folder, "schedule.json"), schedule)
	testenv.WriteFile(t, filepath.Join(folder, "content.json"), fmt.Sprintf(`{"Format": "2.3.0", "Changes": [
  {"Action": "Load", "Target": "Characters/schedules/%[1]s", "FromFile": "schedule.json"},
  {"Action": "EditData", "Target": "Data/Characters", "Entries": {
    "%[1]s": {"TextureName": "Leah", "Home": [{"Id": "Default", "Location": "Town", "Tile": {"X": 30, "Y": 66}}]}}}]}`, npc))
}

func wantText(t *testing.T, what, text string, parts ...string) {
	t.Helper()
	for _, part := range parts {
		if !strings.Contains(text, part) {
			t.Errorf("%s lacks %q:\n%s", what, part, text)
		}
	}
}
