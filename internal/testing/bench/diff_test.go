package bench

import (
	"os/exec"
	"path/filepath"
	"testing"

	"schedlint/internal/testing/testenv"
)

// BenchmarkDiff compares SVE with itself, in turns with its check. The target is a ratio of at most 3.
func BenchmarkDiff(b *testing.B) {
	binary, folder := testenv.Build(b), filepath.Dir(testenv.Shared(b, sve))
	var diffs, checks samples
	for b.Loop() {
		diffs.run(b, exec.CommandContext(b.Context(), binary, "diff", "--game", "builtin", folder, folder))
		checks.run(b, check(binary, folder))
	}
	diffs.reportAgainst(b, checks, "check-ms")
}
