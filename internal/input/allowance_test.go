package input

import (
	"errors"
	"io/fs"
	"testing"
	"testing/fstest"
)

func TestJSONIsCountedOnceAndThenRefused(t *testing.T) {
	s := &Set{allowance: allowance{read: maxJSONRead - 3, seen: map[openedFile]bool{}}}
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
