//go:build !linux

package bench

import (
	"os"
	"testing"
)

// peakMiB is measured only on Linux.
func peakMiB(*os.ProcessState) float64 { return 0 }

// withoutHugePages has nothing to switch off on this system.
func withoutHugePages(*testing.B) {}
