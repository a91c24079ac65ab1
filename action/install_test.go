package action_test

import (
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"testing"
)

const buildStep = "Build schedlint"

// marked is a stand-in for a released binary, which says that it was the one that ran.
func marked(mark string) string { return "#!/bin/sh\necho 'this is " + mark + "'\n" }

func needScriptsAsPrograms(t *testing.T) {
	t.Helper()
	if runtime.GOOS == "windows" {
		t.Skip("skipped: a script cannot stand in for an .exe")
	}
}

func wantVersion(t *testing.T, program string) {
	t.Helper()
	got, err := exec.Command(program, "--version").Output()
	if want := "schedlint " + actionVersion(t) + "\n"; string(got) != want {
		t.Errorf("--version gives %q (%v), but action/VERSION makes it %q", got, err, want)
	}
}

func TestVersionFileIsTheCommandsVersion(t *testing.T) { wantVersion(t, program) }

func TestEveryReleasedSystemGetsItsOwnArchive(t *testing.T) {
	needScriptsAsPrograms(t)
	for _, tool := range []string{"unzip", "shasum", "sha256sum"} {
		if _, err := exec.LookPath(tool); err != nil {
			t.Skipf("skipped: needs %s to act as every system", tool)
		}
	}
	build := readYAML[goreleaser](t, ".goreleaser.yaml").Builds[0]
	for goos, system := range map[string]string{"linux": "Linux", "darwin": "macOS", "windows": "Windows"} {
		for goarch, processor := range map[string]string{"amd64": "X64", "arm64": "ARM64"} {
			t.Run(goos+"_"+goarch, func(t *testing.T) {
				if !slices.Contains(build.Goos, goos) || !slices.Contains(build.Goarch, goarch) {
					t.Fatal("no release is built for it")
				}
				r := newRunner(t, newRelease(t, goos, goarch, marked(goos+goarch)).serve(t))
				r.env["RUNNER_OS"], r.env["RUNNER_ARCH"] = system, processor
				got := r.use(nil)
				got.want(t, 0, nil)
				wantText(t, "the log", got.log, "this is "+goos+goarch)
			})
		}
	}
}

func TestBadChecksumStopsTheAction(t *testing.T) {
	for name, spoil := range map[string]func(*release){
		"changed archive": func(r *release) { r.archive += "\x00" },
		"wrong sum":       func(r *release) { r.checksums = checksumLine(r.archiveName, "other") },
		"no line":         func(r *release) { r.checksums = checksumLine("old_"+r.archiveName, r.archive) },
		"two lines":       func(r *release) { r.checksums = checksumLine(r.archiveName, "other") + r.checksums },
		"a web page":      func(r *release) { r.checksums = "<html>Sign in</html>" },
	} {
		t.Run(name, func(t *testing.T) {
			spoilt := newRelease(t, runtime.GOOS, runtime.GOARCH, marked("unchecked"))
			spoil(&spoilt)
			got := newRunner(t, spoilt.serve(t)).use(nil)
			got.want(t, 1, map[string]string{"errors": ""})
			got.wantCommands(t, "::error title=schedlint::")
			wantText(t, "the log", got.log, spoilt.archiveName, "the download was not used")
			if len(got.ran) != 1 {
				t.Errorf("the steps %q ran, want only the download", got.ran)
			}
			if _, err := os.Stat(filepath.Join(got.path[0], filepath.Base(program))); err == nil {
				t.Error("the archive was unpacked")
			}
		})
	}
}

func TestBuildsFromSourceWithoutARelease(t *testing.T) {
	for _, test := range []struct {
		name, reason string
		change       func(*release)
		prepare      func(*runner)
	}{
		{name: "no release", reason: "checksums.txt could not be downloaded", change: func(r *release) { *r = release{} }},
		{name: "no archive", reason: "could not be downloaded", change: func(r *release) { r.archive = "" }},
		{name: "local copy", reason: "local copy", prepare: func(r *runner) { r.context["github.action_repository"] = "" }},
		{name: "other processor", reason: "on X86", prepare: func(r *runner) { r.env["RUNNER_ARCH"] = "X86" }},
	} {
		t.Run(test.name, func(t *testing.T) {
			t.Parallel()
			published := newRelease(t, runtime.GOOS, runtime.GOARCH, marked("released"))
			if test.change != nil {
				test.change(&published)
			}
			r := newRunner(t, published.serve(t))
			if test.prepare != nil {
				test.prepare(r)
			}
			r.env["GOOS"], r.env["GOFLAGS"] = "plan9", "-mod=vendor" // for the job's own Go code
			writePack(t, r.in(pack), "Rowan", brokenSchedule)
			got := r.use(nil)
			got.want(t, 1, map[string]string{"errors": "1"})
			wantText(t, "the log", got.log, "from source", test.reason)
			wantText(t, "the steps", strings.Join(got.ran, ", "), "Set up Go, "+buildStep)
			wantVersion(t, filepath.Join(got.path[0], filepath.Base(program)))
		})
	}
}

func TestCrashIsAnnotated(t *testing.T) {
	needScriptsAsPrograms(t)
	got := newRunner(t, newRelease(t, runtime.GOOS, runtime.GOARCH, "#!/bin/sh\nexit 137\n").serve(t)).use(nil)
	got.want(t, 137, map[string]string{"sarif": ""})
	got.wantCommands(t, "::error title=schedlint could not run::it ended with status 137")
}
