package testenv

import (
	"os/exec"
	"path/filepath"
	"testing"
)

// Build compiles the command as a release does.
func Build(b *testing.B) string {
	b.Helper()
	binary := filepath.Join(b.TempDir(), "schedlint.exe")
	command := exec.Command("go", "build", "-trimpath", "-o", binary, "./cmd/schedlint")
	command.Dir, command.Env = Root(b), append(command.Environ(), "CGO_ENABLED=0")
	if out, err := command.CombinedOutput(); err != nil {
		b.Fatalf("%v\n%s", err, out)
	}
	return binary
}
