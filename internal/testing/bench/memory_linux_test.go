package bench

import (
	"os"
	"syscall"
	"testing"

	"golang.org/x/sys/unix"
)

func peakMiB(process *os.ProcessState) float64 {
	return float64(process.SysUsage().(*syscall.Rusage).Maxrss) / 1024
}

// withoutHugePages makes the commands of a benchmark get memory a small page at a time, as they do on Windows.
func withoutHugePages(b *testing.B) {
	b.Helper()
	if err := unix.Prctl(unix.PR_SET_THP_DISABLE, 1, 0, 0, 0); err != nil {
		b.Fatal(err)
	}
	b.Cleanup(func() { _ = unix.Prctl(unix.PR_SET_THP_DISABLE, 0, 0, 0, 0) }) // it has just worked
}
