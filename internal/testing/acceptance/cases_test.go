package acceptance

import (
	"encoding/json"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"schedlint/internal/testing/testenv"
	"schedlint/lint"
)

// A caseRun and a wanted finding are as fixtures/cases/README.md describes them.
type caseRun struct {
	In, Game  string
	Find, May []wanted
}

type wanted struct {
	Level       lint.Severity
	File        string
	Lines       []int
	Says, Never []string
}

func (w wanted) isMetBy(f lint.Finding) bool {
	isThere := func(at lint.Span) bool {
		return strings.HasSuffix(at.File, w.File) && slices.Contains(w.Lines, at.Line)
	}
	isSaid := func(word string) bool { return strings.Contains(f.Message+" "+f.Effect+" "+f.Suggestion, word) }
	return f.Severity == w.Level &&
		(isThere(f.Span) || slices.ContainsFunc(f.Related, func(r lint.Related) bool { return isThere(r.Span) })) &&
		!slices.ContainsFunc(w.Says, func(word string) bool { return !isSaid(word) }) && !slices.ContainsFunc(w.Never, isSaid)
}

func TestCases(t *testing.T) {
	t.Parallel()
	root := testenv.Fixture(t, "cases")
	for _, folder := range subfolders(t, root) {
		for _, name := range subfolders(t, filepath.Join(root, folder)) {
			t.Run(folder+"/"+name, func(t *testing.T) { runCase(t, filepath.Join(root, folder, name)) })
		}
	}
}

func runCase(t *testing.T, folder string) {
	file, err := os.Open(filepath.Join(folder, "expect.json"))
	if err != nil {
		t.Fatal(err)
	}
	defer func() { _ = file.Close() }() // it was only read
	var expect struct {
		What string
		Runs []caseRun
	}
	decoder := json.NewDecoder(file)
	decoder.DisallowUnknownFields()
	if err := decoder.Decode(&expect); err != nil || len(expect.Runs) == 0 {
		t.Fatalf("%d runs: %v", len(expect.Runs), err)
	}
	for _, run := range expect.Runs {
		t.Run(run.In, func(t *testing.T) {
			if run.check(t, filepath.Join(folder, run.In)); t.Failed() {
				t.Log(expect.What)
			}
		})
	}
}

func (r caseRun) check(t *testing.T, folder string) {
	options := lint.Options{FS: os.DirFS(folder)}
	if r.Game == "unpacked" {
		options = lint.Options{Paths: []string{folder}, Game: testenv.Shared(t, "game/1.6/unpacked"), Settings: "none"}
	}
	report, err := lint.Check(t.Context(), options)
	if err != nil {
		t.Fatal(err)
	}
	left := report.Findings
	for i, want := range slices.Concat(r.Find, r.May) {
		if match := slices.IndexFunc(left, want.isMetBy); match >= 0 {
			left = slices.Delete(left, match, match+1)
		} else if i < len(r.Find) {
			t.Errorf("missing: %+v", want)
		}
	}
	for _, f := range left {
		if f.Severity != lint.Note {
			t.Errorf("extra: %s:%d: %s: %s [%s]", f.File, f.Line, f.Severity, f.Message, f.Rule)
		}
	}
}
