package bench

import (
	"errors"
	"os/exec"
	"slices"
	"testing"
	"time"
)

func check(binary string, args ...string) *exec.Cmd {
	return exec.Command(binary, append([]string{"check", "--game", "builtin", "--fail-on", "never"}, args...)...)
}

// samples gathers the runs of one command.
type samples struct {
	times []time.Duration
	// cpu is the processor time of all the runs.
	cpu     time.Duration
	peakMiB float64
}

func (s *samples) run(b *testing.B, command *exec.Cmd) {
	b.Helper()
	start := time.Now()
	if _, err := command.Output(); err != nil {
		var exit *exec.ExitError
		if errors.As(err, &exit) {
			b.Log(string(exit.Stderr))
		}
		b.Fatalf("%v: %v", command.Args, err)
	}
	s.times = append(s.times, time.Since(start))
	s.cpu += command.ProcessState.UserTime() + command.ProcessState.SystemTime()
	s.peakMiB = max(s.peakMiB, peakMiB(command.ProcessState))
}

func (s *samples) medianMilliseconds() float64 {
	sorted := slices.Sorted(slices.Values(s.times))
	return float64(sorted[len(sorted)/2].Microseconds()) / 1000
}

func (s *samples) report(b *testing.B) {
	b.ReportMetric(0, "ns/op")
	b.ReportMetric(s.medianMilliseconds(), "ms")
	b.ReportMetric(float64(s.cpu.Milliseconds())/float64(len(s.times)), "cpu-ms")
	b.ReportMetric(s.peakMiB, "peak-MiB")
}

func (s *samples) reportAgainst(b *testing.B, other samples, unit string) {
	s.report(b)
	b.ReportMetric(other.medianMilliseconds(), unit)
	b.ReportMetric(s.medianMilliseconds()/other.medianMilliseconds(), "ratio")
	b.ReportMetric(s.cpu.Seconds()/other.cpu.Seconds(), "cpu-ratio")
}
