package main

import (
	"fmt"
	"os"
	"os/exec"
	"runtime/metrics"
	"strings"
	"testing"
	"time"
)

const (
	// cappedProgram is the command, in a process that ends itself before it can take the computer down.
	cappedProgram = "schedlint-capped"
	memoryCap     = 640 << 20
	exitPastCap   = 99
)

func mainUnderCap() {
	go func() {
		samples := []metrics.Sample{{Name: "/memory/classes/total:bytes"}, {Name: "/memory/classes/heap/released:bytes"}}
		for range time.Tick(5 * time.Millisecond) {
			metrics.Read(samples)
			if used := samples[0].Value.Uint64() - samples[1].Value.Uint64(); used > memoryCap {
				fmt.Fprintf(os.Stderr, "ended at %d MiB\n", used>>20)
				os.Exit(exitPastCap)
			}
		}
	}()
	main()
}

// runCapped runs a command line on the built-in catalogue, and gives all that it printed and its exit status.
func runCapped(t *testing.T, commandLine string) (out string, status int) {
	t.Helper()
	command := exec.CommandContext(t.Context(), cappedProgram, strings.Fields(commandLine+" --game builtin")...)
	printed, err := command.CombinedOutput()
	if status = command.ProcessState.ExitCode(); status < 0 || status == exitPastCap {
		t.Fatalf("%s: %v\n%.2000s", commandLine, err, printed)
	}
	return string(printed), status
}
