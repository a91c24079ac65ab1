//go:build !linux

package bench

import "os"

// peakMiB is measured only on Linux.
func peakMiB(*os.ProcessState) float64 { return 0 }
