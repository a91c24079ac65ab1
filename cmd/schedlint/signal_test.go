//go:build unix

package main

import (
	"os"
	"os/exec"
	"os/signal"
	"syscall"
	"testing"
	"time"

	"schedlint/internal/testing/testenv"
)

func TestASignalLeavesNoTemporaryFile(t *testing.T) {
	for _, sent := range []syscall.Signal{syscall.SIGHUP, syscall.SIGINT, syscall.SIGTERM} {
		t.Run(sent.String(), func(t *testing.T) {
			if signal.Ignored(sent) {
				t.Skip("skipped: the tests were started with this signal ignored")
			}
			besidePack(t.Context(), t)
			// A file of zeros takes no room, and takes long to put in a zip.
			testenv.WriteFile(t, packFolder+"/music.wav", "")
			if err := os.Truncate(packFolder+"/music.wav", 8<<30); err != nil {
				t.Skipf("skipped: no large file: %v", err)
			}
			command := exec.CommandContext(t.Context(), "schedlint", "pack", packFolder, "--out", "out")
			if err := command.Start(); err != nil {
				t.Fatal(err)
			}
			written := func() []os.DirEntry { entries, _ := os.ReadDir("out"); return entries }
			for deadline := time.Now().Add(time.Minute); len(written()) == 0 && time.Now().Before(deadline); {
				time.Sleep(5 * time.Millisecond)
			}
			_, _ = command.Process.Signal(sent), command.Process.Signal(sent)
			if err := command.Wait(); command.ProcessState.ExitCode() != exitInterrupted || len(written()) > 0 {
				t.Errorf("ended with %v, and left %v", err, written())
			}
		})
	}
}
