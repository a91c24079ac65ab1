package lint_test

import (
	"archive/zip"
	"bytes"
	"context"
	"errors"
	"io/fs"
	"reflect"
	"slices"
	"strings"
	"sync/atomic"
	"testing"
	"testing/fstest"

	"schedlint/internal/testing/testenv"
	"schedlint/lint"
)

func check(t *testing.T, options lint.Options) *lint.Report {
	t.Helper()
	report, err := lint.Check(t.Context(), options)
	if err != nil {
		t.Fatal(err)
	}
	return report
}

func breaksWednesday(report *lint.Report) bool {
	return slices.ContainsFunc(report.Findings, func(f lint.Finding) bool { return f.Rule == "missing-goto-target" })
}

func TestRealFilesAndAnFSAgree(t *testing.T) {
	testenv.InFolder(t, nil)
	for name, file := range myMod() {
		testenv.WriteFile(t, name, string(file.Data))
	}
	want := check(t, lint.Options{Paths: []string{"My Mod"}, Game: "builtin"})
	for _, path := range []string{"My Mod", "./My Mod/", "My Mod/content.json", "."} {
		if got := check(t, lint.Options{FS: myMod(), Paths: []string{path}}); !breaksWednesday(got) || !reflect.DeepEqual(got, want) {
			t.Errorf("%s: got %+v, want %+v", path, got, want)
		}
	}
}

func TestAnFSIsAllThatIsRead(t *testing.T) {
	testenv.InFolder(t, map[string]string{
		"schedlint.toml": "rules.missing-goto-target = 'off'", "Other/manifest.json": testenv.Manifest("Other"), "b.json": `{"version": 1, "findings": []}`,
	})
	report := check(t, lint.Options{FS: myMod()})
	if !breaksWednesday(report) {
		t.Fatal("the computer's own settings were read")
	}
	for _, options := range []lint.Options{{With: []string{"Other"}}, {Paths: []string{".."}}, {Baseline: "b.json"}, {Settings: "schedlint.toml"}, {Game: "."}} {
		options.FS = myMod()
		if _, err := lint.Check(t.Context(), options); err == nil {
			t.Errorf("%+v: no error", options)
		}
	}

	files := myMod()
	files["schedlint.toml"] = &fstest.MapFile{Data: []byte("game = 'D:/Games/Stardew Valley'\nbaseline = 'b.json'")}
	files["b.json"] = &fstest.MapFile{Data: []byte(`{"version": 1, "findings": [{"fingerprint": "` + report.Findings[0].Fingerprint + `"}]}`)}
	if got := check(t, lint.Options{FS: files, Paths: []string{"My Mod"}}); got.Accepted != 1 {
		t.Errorf("the settings and the baseline of the FS accepted %d findings", got.Accepted)
	}
}

func TestZipInAnFS(t *testing.T) {
	var data bytes.Buffer
	archive := zip.NewWriter(&data)
	if err := errors.Join(archive.AddFS(myMod()), archive.Close()); err != nil {
		t.Fatal(err)
	}
	if !breaksWednesday(check(t, lint.Options{FS: fstest.MapFS{"Mod.zip": {Data: data.Bytes()}}, Paths: []string{"Mod.zip"}})) {
		t.Error("the zip was not checked")
	}
}

// A hookedFS calls a function each time that a file is opened.
type hookedFS struct {
	files fs.FS
	hook  func()
}

func (h hookedFS) Open(name string) (fs.File, error) {
	h.hook()
	return h.files.Open(name)
}

// atEachOpen runs Check, Day and Merge once for each file that they open, and calls event at that file.
func atEachOpen(t *testing.T, event func(cancel func()), wanted func(error) bool) {
	t.Helper()
	files := myMod()
	for name, file := range myMod() { // two packs are read on two goroutines
		files["Second "+name] = &fstest.MapFile{Data: bytes.ReplaceAll(file.Data, []byte("MyMod"), []byte("Second"))}
	}
	for name, run := range map[string]func(context.Context, lint.Options) error{
		"Check": func(ctx context.Context, o lint.Options) error { _, err := lint.Check(ctx, o); return err },
		"Day":   func(ctx context.Context, o lint.Options) error { _, err := lint.Day(ctx, "Abigail", o); return err },
		"Merge": func(ctx context.Context, o lint.Options) error { _, err := lint.Merge(ctx, o); return err },
	} {
		for turn := int32(1); ; turn++ {
			ctx, cancel := context.WithCancel(t.Context())
			var opened atomic.Int32
			err := run(ctx, lint.Options{FS: hookedFS{files, func() {
				if opened.Add(1) == turn {
					event(cancel)
				}
			}}})
			cancel()
			if opened.Load() < turn {
				if err != nil || turn == 1 {
					t.Errorf("%s, left alone: opened %d files, and gave %v", name, opened.Load(), err)
				}
				break
			}
			if !wanted(err) {
				t.Errorf("%s, at file %d: got %v", name, turn, err)
			}
		}
	}
}

func TestACancelledRunGivesItsContextsError(t *testing.T) {
	atEachOpen(t, func(cancel func()) { cancel() }, func(err error) bool { return errors.Is(err, context.Canceled) })
}

func TestNoPanicLeavesTheEngine(t *testing.T) {
	atEachOpen(t, func(func()) { panic("bug") }, func(err error) bool { return err != nil && strings.HasSuffix(err.Error(), "bug") })
}
