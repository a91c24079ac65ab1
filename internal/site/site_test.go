package site

import (
	"errors"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"schedlint/internal/testing/packtest"
)

// given lists some files, and reads them as the browser does.
func given(texts map[string]string) (files []File, read Reader) {
	for path, text := range texts {
		files = append(files, File{path, int64(len(text))})
	}
	return files, func(index int, offset, length int64) ([]byte, error) {
		text := texts[files[index].Path]
		return []byte(text[offset:min(offset+length, int64(len(text)))]), nil
	}
}

func TestTheVisitorsFilesAreAFileSystem(t *testing.T) {
	files, read := given(map[string]string{"A/b/c.json": "{}", "A/empty": "", "A/d": strings.Repeat("0123456", 100), "../out": "x"})
	if err := fstest.TestFS(newTree(files, []string{"A", "Bare"}, read), "A/b/c.json", "A/empty", "A/d", "Bare"); err != nil {
		t.Error(err)
	}
}

func request(extra map[string]string) (Request, Reader) {
	texts := map[string]string{}
	pack := packtest.Pack{ID: "A", Changes: []string{packtest.Edit("Characters/schedules/Abigail", `"Tue": "GOTO Teu"`)}, Files: extra}
	for path, text := range pack.AllFiles() {
		texts["A/"+path] = text
	}
	files, read := given(texts)
	return Request{Files: files, Mine: []string{"A"}}, read
}

func TestSettingsThatNameAnAbsentModAreNoted(t *testing.T) {
	r, read := request(map[string]string{"schedlint.toml": `with = ["../Other"]`})
	reply := Check(t.Context(), r, read, func(string) {})
	if len(reply.Errors) > 0 || len(reply.Notices) != 1 || !strings.Contains(reply.Notices[0], "Other") || !strings.Contains(reply.Report, "missing-goto-target") {
		t.Errorf("errors %q, notices %q", reply.Errors, reply.Notices)
	}
}

func TestAFileThatTheBrowserCannotReadIsNoFinding(t *testing.T) {
	r, read := request(nil)
	reply := Check(t.Context(), r, func(index int, offset, length int64) ([]byte, error) {
		if r.Files[index].Path == "A/content.json" {
			return nil, errors.New("it has changed")
		}
		return read(index, offset, length)
	}, func(string) {})
	if !slices.Equal(reply.Errors, []string{"it has changed"}) || reply.Report != "" {
		t.Errorf("errors %q, and a report of %d bytes", reply.Errors, len(reply.Report))
	}
}
