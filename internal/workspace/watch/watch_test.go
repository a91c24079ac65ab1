package watch

import (
	"context"
	"os"
	"testing"
	"time"

	"github.com/fsnotify/fsnotify"

	"schedlint/internal/result/diag"
	"schedlint/internal/testing/testenv"
)

func watching(t *testing.T) *Watcher {
	t.Helper()
	testenv.InFolder(t, map[string]string{"pack/content.json": "", "pack/data/a.json": "", "pack/.git/b.json": "", "schedlint.toml": ""})
	w, err := New()
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = w.Close() })
	return w
}

func TestEveryKindOfSaveWakesTheWatch(t *testing.T) {
	w := watching(t)
	write := func(name string) func() error {
		return func() error { return os.WriteFile(name, []byte("{}"), 0o644) }
	}
	for i, step := range []func() error{
		write("pack/data/a.json"),
		func() error {
			testenv.WriteFile(t, "pack/content.json.tmp", "{}")
			return os.Rename("pack/content.json.tmp", "pack/content.json")
		},
		write("pack/content.json"),
		func() error { return os.MkdirAll("pack/new/deep", 0o755) },
		write("pack/new/deep/b.json"),
		func() error { return os.Remove("pack/data/a.json") },
		write("schedlint.toml"),
		func() error { return os.RemoveAll("pack") },
		func() error { return os.Mkdir("pack", 0o755) },
		write("pack/content.json"),
	} {
		if err := w.Add("pack", "schedlint.toml"); err != nil {
			t.Fatal(err)
		}
		if err := step(); err != nil {
			t.Fatal(err)
		}
		ctx, cancel := context.WithTimeout(t.Context(), time.Minute)
		err := w.Wait(ctx)
		cancel()
		if err != nil {
			t.Fatalf("step %d went unseen", i)
		}
	}
}

func TestWhatDoesNotWakeTheWatch(t *testing.T) {
	w := watching(t)
	w.Ignore("pack/report.json")
	if err := w.Add("pack"); err != nil {
		t.Fatal(err)
	}
	for name, want := range map[string]bool{
		"pack/report.json": false, "pack/report.json123": false, "pack/log.txt": false, "pack/.content.json.swp": false,
		"pack/.git/b.json": false, "beside.json": false, "pack/DATA.JSON": true,
	} {
		if got := w.matters(fsnotify.Event{Name: resolve(name), Op: fsnotify.Write}); got != want {
			t.Errorf("%s: got %v", name, got)
		}
	}
}

func TestDiff(t *testing.T) {
	finding := func(name string, level diag.Severity) diag.Finding {
		return diag.Finding{Fingerprint: name, Severity: level}
	}
	added, gone := Diff(
		[]diag.Finding{finding("same", diag.Error), finding("mended", diag.Error), finding("worse", diag.Note)},
		[]diag.Finding{finding("worse", diag.Error), finding("same", diag.Error)},
	)
	if len(added) != 1 || added[0].Fingerprint != "worse" || len(gone) != 2 || gone[0].Fingerprint != "mended" {
		t.Errorf("added %v, gone %v", added, gone)
	}
}
