package output

import (
	"context"
	"errors"
	"io"
	"maps"
	"os"
	"runtime"
	"strings"
	"testing"

	"schedlint/internal/testing/testenv"
)

func wantFiles(t *testing.T, want map[string]string) {
	t.Helper()
	if got := testenv.Files(t); !maps.Equal(got, want) {
		t.Errorf("the folder holds %q, want %q", got, want)
	}
}

func TestFileReplacesAndCreates(t *testing.T) {
	testenv.InFolder(t, map[string]string{"old.md": "a longer, older text"})
	for _, name := range []string{"old.md", "new.md"} {
		if err := Bytes(t.Context(), name, []byte("new")); err != nil {
			t.Fatal(err)
		}
	}
	wantFiles(t, map[string]string{"old.md": "new", "new.md": "new"})
	if info, _ := os.Stat("new.md"); runtime.GOOS != "windows" && info.Mode() != fileMode {
		t.Errorf("a new file has the mode %v", info.Mode())
	}
}

func TestFailedWriteLeavesTheOldFile(t *testing.T) {
	old := map[string]string{"report.md": "old"}
	testenv.InFolder(t, old)
	broken := errors.New("broken")
	err := File(t.Context(), "report.md", func(w io.Writer) error {
		_, _ = io.WriteString(w, "half")
		return broken
	})
	if !errors.Is(err, broken) {
		t.Errorf("got %v", err)
	}
	wantFiles(t, old)
}

func TestInterruptedWriteLeavesTheOldFile(t *testing.T) {
	old := map[string]string{"report.md": "old"}
	testenv.InFolder(t, old)
	ctx, interrupt := context.WithCancel(t.Context())
	defer interrupt()
	err := File(ctx, "report.md", func(w io.Writer) error {
		for {
			if _, err := io.WriteString(w, "more"); err != nil {
				return err
			}
			interrupt()
		}
	})
	if err == nil {
		t.Error("no error")
	}
	wantFiles(t, old)
}

func TestWritable(t *testing.T) {
	testenv.InFolder(t, map[string]string{"dir/a": ""})
	for path, want := range map[string]string{"dir": "not a file", "absent/a": "no folder absent", "dir/a/b": "no folder"} {
		if err := Bytes(t.Context(), path, nil); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want %q", path, err, want)
		}
	}
}

func TestAppend(t *testing.T) {
	testenv.InFolder(t, map[string]string{"out": "a=1\n"})
	if err := Append("out", []byte("b=2\n")); err != nil {
		t.Fatal(err)
	}
	wantFiles(t, map[string]string{"out": "a=1\nb=2\n"})
}

func TestTree(t *testing.T) {
	testenv.InFolder(t, map[string]string{"out/A/b.json": "old"})
	if err := Tree(t.Context(), "out", []Entry{{"A/b.json", []byte("1")}, {"C/D/e.json", []byte("2")}}); err != nil {
		t.Fatal(err)
	}
	wantFiles(t, map[string]string{"out/A/b.json": "1", "out/C/D/e.json": "2"})
}

func TestTreeIsWrittenWholeOrNotAtAll(t *testing.T) {
	old := map[string]string{"out/a": "old", "elsewhere/keep": ""}
	testenv.InFolder(t, old)
	testenv.Symlink(t, "../elsewhere", "out/link")
	for _, name := range []string{"../b", "/b", "x/../../b", `..\b`, "C:b", "nul.json", "NUL .json", "COM¹.json", "CONIN$.json", "x./b", "a\x1bb", "link/b", "a/b"} {
		if err := Tree(t.Context(), "out", []Entry{{"a", []byte("new")}, {name, nil}}); err == nil {
			t.Errorf("%q was written", name)
		}
		wantFiles(t, old)
	}
}
