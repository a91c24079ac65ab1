package testenv

import (
	"os"
	"os/exec"
	"testing"
)

// Git runs git in a folder, with none of the user's settings. It skips the test where there is no git.
func Git(tb testing.TB, folder string, args ...string) {
	tb.Helper()
	if _, err := exec.LookPath("git"); err != nil {
		tb.Skip("skipped: needs git on PATH")
	}
	command := exec.CommandContext(tb.Context(), "git", append([]string{"-c", "user.name=Test", "-c", "user.email=test@example.com"}, args...)...)
	command.Dir, command.Env = folder, append(command.Environ(), "GIT_CONFIG_GLOBAL="+os.DevNull, "GIT_CONFIG_NOSYSTEM=1")
	if out, err := command.CombinedOutput(); err != nil {
		tb.Fatalf("git %v: %v\n%s", args, err, out)
	}
}

// Commit commits all the files of a repository.
func Commit(tb testing.TB, folder string) {
	tb.Helper()
	Git(tb, folder, "add", "--all")
	Git(tb, folder, "commit", "--message=Test")
}
