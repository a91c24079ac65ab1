package editors_test

import (
	"context"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
	"time"

	"schedlint/internal/testing/testenv"
)

// TestNeovim has a headless Neovim edit the example, with the set-up that the docs give.
func TestNeovim(t *testing.T) {
	if _, err := exec.LookPath("nvim"); err != nil {
		t.Skip("skipped: needs Neovim 0.11 or later")
	}
	root, home := testenv.Root(t), t.TempDir()
	page, err := os.ReadFile(filepath.Join(root, "docs", "editors.md"))
	if err != nil {
		t.Fatal(err)
	}
	setUp := regexp.MustCompile("(?s)```lua(.*?)```").FindSubmatch(page)
	if setUp == nil {
		t.Fatal("the page on editors has no Lua")
	}
	testenv.WriteFile(t, filepath.Join(home, "init.lua"), string(setUp[1]))
	if err := os.CopyFS(home, os.DirFS(testenv.Fixture(t, "example/broken"))); err != nil {
		t.Fatal(err)
	}
	programs := filepath.Join(home, "bin") + string(filepath.Separator)
	if out, err := exec.Command("go", "build", "-o", programs, "schedlint/cmd/schedlint").CombinedOutput(); err != nil {
		t.Fatalf("%v\n%s", err, out)
	}

	ctx, cancel := context.WithTimeout(t.Context(), 3*time.Minute)
	defer cancel()
	nvim := exec.CommandContext(ctx, "nvim", "--headless", "-n", "-i", "NONE", "-u", "init.lua", "-l", filepath.Join(root, "editors", "testdata", "session.lua"))
	nvim.Dir = home
	nvim.Env = append(nvim.Environ(), "PATH="+programs+string(filepath.ListSeparator)+os.Getenv("PATH"), "XDG_STATE_HOME="+home, "XDG_CONFIG_HOME="+home)
	if out, err := nvim.CombinedOutput(); err != nil || !strings.Contains(string(out), "the session is over") {
		t.Fatalf("%v\n%s", err, out)
	}
}
