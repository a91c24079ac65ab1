package acceptance

import (
	"encoding/json"
	"os"
	"path/filepath"
	"slices"
	"testing"

	"schedlint/internal/result/diag"
	"schedlint/internal/testing/testenv"
)

func TestBugsAreFlaggedAndTheirFixesAreClean(t *testing.T) {
	t.Parallel()
	root := testenv.Fixture(t, "bugs")
	for _, name := range subfolders(t, root) {
		t.Run(name, func(t *testing.T) {
			serious := func(twin string) []diag.Finding {
				findings := checkMods(readMods(t, os.DirFS(filepath.Join(root, name, twin)))).Findings
				return slices.DeleteFunc(findings, func(f diag.Finding) bool { return f.Severity < diag.Warning })
			}
			var expect struct {
				File string
				Line int
			}
			data, err := os.ReadFile(filepath.Join(root, name, "expect.json"))
			if err == nil {
				err = json.Unmarshal(data, &expect)
			}
			if err != nil {
				t.Fatal(err)
			}
			want, broken := line{expect.File, expect.Line}, serious("broken")
			if !slices.ContainsFunc(broken, func(f diag.Finding) bool { return lineOf(f.Span) == want }) {
				t.Errorf("no error or warning at %s", want)
				for _, f := range broken {
					t.Log(describe(f))
				}
			}
			for _, f := range serious("fixed") {
				t.Errorf("the fixed pack has %s", describe(f))
			}
		})
	}
}
