package source_test

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"schedlint/internal/format/source"
)

func TestEncodeKeepsTheEncoding(t *testing.T) {
	for original, want := range map[string]string{
		"a":                             "é",
		"\xEF\xBB\xBFa":                 "\xEF\xBB\xBFé",
		"\xFF\xFEa\x00":                 "\xFF\xFE\xE9\x00",
		"\xFE\xFF\x00a":                 "\xFE\xFF\x00\xE9",
		"\xFF\xFE\x00\x00a\x00\x00\x00": "\xFF\xFE\x00\x00\xE9\x00\x00\x00",
		"\x00\x00\xFE\xFF\x00\x00\x00a": "\x00\x00\xFE\xFF\x00\x00\x00\xE9",
	} {
		if got, err := source.Encode([]byte(original), "é"); err != nil || string(got) != want {
			t.Errorf("%q: got %q, %v; want %q", original, got, err, want)
		}
	}
	if got, err := source.Encode([]byte("caf\xE9"), "x"); err == nil {
		t.Errorf("a file with bad bytes was rewritten as %q", got)
	}
}

func TestReadBytes(t *testing.T) {
	dir := t.TempDir()
	small, large := filepath.Join(dir, "small"), filepath.Join(dir, "large")
	err := errors.Join(os.WriteFile(small, []byte("{}"), 0o600), os.WriteFile(large, nil, 0o600), os.Truncate(large, source.MaxFileSize+1))
	if err != nil {
		t.Fatal(err)
	}
	if data, err := source.ReadBytes(os.DirFS(dir), "small"); err != nil || string(data) != "{}" {
		t.Errorf("small: %q, %v", data, err)
	}
	if _, err := source.ReadBytes(os.DirFS(dir), "absent"); !errors.Is(err, fs.ErrNotExist) {
		t.Errorf("absent: %v", err)
	}
	for name, want := range map[string]string{"large": "64 MiB", ".": "not an ordinary file"} {
		if _, err := source.ReadBytes(os.DirFS(dir), name); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: %v, want %q", name, err, want)
		}
	}
}
