package bench

import (
	"os"
	"syscall"
)

func peakMiB(process *os.ProcessState) float64 {
	return float64(process.SysUsage().(*syscall.Rusage).Maxrss) / 1024
}
