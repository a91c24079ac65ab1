package bench

import (
	"fmt"
	"os"
	"os/exec"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	"schedlint/internal/testing/lsptest"
	"schedlint/internal/testing/testenv"
)

// A session is the language server, with one file open.
type session struct {
	*lsptest.Editor
	file, binary string
	server       *exec.Cmd
	edits        int
}

func startSession(b *testing.B, folder, file string) *session {
	b.Helper()
	s := &session{file: file, binary: testenv.Build(b)}
	s.server = exec.Command(s.binary, "lsp", "--game", "builtin")
	to, err := s.server.StdinPipe()
	if err != nil {
		b.Fatal(err)
	}
	from, err := s.server.StdoutPipe()
	if err == nil {
		err = s.server.Start()
	}
	if err != nil {
		b.Fatal(err)
	}
	b.Cleanup(func() { _, _ = to.Close(), s.server.Wait() })
	s.Editor = lsptest.Connect(b, from, to, folder)
	s.OpenAs(file, s.Text(file)+"\n// edit 0\n")
	s.Diagnostics(file)
	return s
}

func smallSession(b *testing.B) *session {
	return startSession(b, testenv.Fixture(b, "example/broken"), "[CP] Wren/assets/schedule.json")
}

func largeSession(b *testing.B) *session {
	return startSession(b, testenv.Shared(b, "packs/sve"), "[CP] Stardew Valley Expanded/code/NPCs/Sophia.json")
}

// edit starts a whole check, as any edit does.
func (s *session) edit() {
	s.Replace(s.file, fmt.Sprint("// edit ", s.edits), fmt.Sprint("// edit ", s.edits+1))
	s.edits++
}

func (s *session) editAndWait() {
	s.edit()
	s.Diagnostics(s.file)
}

func (s *samples) time(work func()) {
	start := time.Now()
	work()
	s.times = append(s.times, time.Since(start))
}

// BenchmarkEditorFindings is from an edit to its findings. The targets are 100 ms for the small pack, and a ratio to a check of at most 1.
func BenchmarkEditorFindings(b *testing.B) {
	for _, pack := range []struct {
		name  string
		start func(*testing.B) *session
	}{{"small", smallSession}, {"sve", largeSession}} {
		b.Run(pack.name, func(b *testing.B) {
			s := pack.start(b)
			var edits, checks samples
			for b.Loop() {
				edits.time(s.editAndWait)
				s.Hints(s.file) // an editor asks for them, and the check below then has the machine to itself
				checks.run(b, check(s.binary, s.Folder))
			}
			b.ReportMetric(0, "ns/op")
			b.ReportMetric(edits.medianMilliseconds(), "ms")
			b.ReportMetric(edits.medianMilliseconds()/checks.medianMilliseconds(), "ratio")
		})
	}
}

// BenchmarkEditorAnswers asks about a different script each time, while a check runs. The target is 30 ms.
func BenchmarkEditorAnswers(b *testing.B) {
	s := largeSession(b)
	var scripts []string
	for line := range strings.Lines(s.Text(s.file)) {
		if key, script, _ := strings.Cut(strings.TrimSpace(line), `": "`); len(script) > 40 && strings.Contains(script[:30], "0 Custom_") {
			scripts = append(scripts, key+`": "`+script[:40])
		}
	}
	if len(scripts) == 0 {
		b.Fatal("the file has no scripts")
	}
	for _, question := range []struct {
		name string
		ask  func(script string) (answered bool)
	}{
		{"complete-key", func(script string) bool { return len(s.Complete(s.file, `"|`+script[1:])) > 0 }},
		{"complete-location", func(script string) bool {
			return len(s.Complete(s.file, strings.Replace(script, "0 Custom_", "0 |Custom_", 1))) > 0
		}},
		{"hover-key", func(script string) bool { return s.Hover(s.file, `"|`+script[1:]) != "" }},
		{"hover-stop", func(script string) bool {
			return s.Hover(s.file, strings.Replace(script, "0 Custom_", "0 |Custom_", 1)) != ""
		}},
	} {
		b.Run(question.name, func(b *testing.B) {
			var answers samples
			for b.Loop() {
				s.edit()
				// Each question meets the check at another stage.
				time.Sleep(time.Duration(s.edits%8) * 15 * time.Millisecond)
				answers.time(func() {
					if script := scripts[s.edits%len(scripts)]; !question.ask(script) {
						b.Fatalf("no answer at %s", script)
					}
				})
				s.Diagnostics(s.file)
			}
			b.ReportMetric(0, "ns/op")
			b.ReportMetric(answers.medianMilliseconds(), "ms")
			b.ReportMetric(slices.Max(answers.times).Seconds()*1000, "slowest-ms")
		})
	}
}

// BenchmarkEditorMemory compares the memory in use in edits 100 to 200 with that in the last 100 of 1,000.
func BenchmarkEditorMemory(b *testing.B) {
	s := smallSession(b)
	var used []float64
	for range 1000 {
		s.editAndWait()
		s.Hints(s.file)
		s.Hover(s.file, "1000 |Beach")
		used = append(used, residentMiB(b, s.server.Process.Pid))
	}
	b.ReportMetric(0, "ns/op")
	b.ReportMetric(slices.Max(used[100:200]), "early-MiB")
	b.ReportMetric(slices.Max(used[900:]), "late-MiB")
}

func residentMiB(b *testing.B, process int) float64 {
	status, err := os.ReadFile(fmt.Sprintf("/proc/%d/statm", process))
	if err != nil {
		b.Skip("skipped: memory is measured only on Linux")
	}
	pages, err := strconv.Atoi(strings.Fields(string(status))[1])
	if err != nil {
		b.Fatal(err)
	}
	return float64(pages*os.Getpagesize()) / (1 << 20)
}
