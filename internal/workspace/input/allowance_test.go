package input

import (
	"errors"
	"io/fs"
	"testing"
	"testing/fstest"

	"schedlint/internal/testing/testenv"
)

func TestJSONIsCountedOnceAndThenRefused(t *testing.T) {
	s := &Set{allowance: allowance{ctx: t.Context(), read: maxJSONRead - 3, seen: map[openedFile]bool{}}}
	file := &fstest.MapFile{Data: []byte("{}")}
	files := &meteredFS{fstest.MapFS{"a.json": file, "b.JSON": file, "c.png": file}, &s.allowance}
	for _, name := range []string{"a.json", "a.json", "c.png"} {
		if _, err := fs.ReadFile(files, name); err != nil || s.Err() != nil {
			t.Errorf("%s: %v, %v", name, err, s.Err())
		}
	}
	if _, err := fs.ReadFile(files, "b.JSON"); !errors.Is(err, errTooMuchJSON) || s.Err() == nil {
		t.Errorf("past the limit: got %v, %v", err, s.Err())
	}
}

func TestReadingThroughAnOriginIsCounted(t *testing.T) {
	testenv.InFolder(t, map[string]string{"mod/manifest.json": testenv.Manifest("A"), "mod/a.json": "{}"})
	s := load(t, []string{"mod"}, nil)
	s.allowance.read = maxJSONRead
	origin, _ := s.Origin(s.Mods[0])
	if _, err := fs.ReadFile(origin.FS, "a.json"); !errors.Is(err, errTooMuchJSON) {
		t.Errorf("got %v", err)
	}
}
