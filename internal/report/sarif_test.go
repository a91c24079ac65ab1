package report

import (
	"slices"
	"strings"
	"testing"

	"github.com/santhosh-tekuri/jsonschema/v6"

	"schedlint/internal/format/source"
	"schedlint/internal/result"
	"schedlint/internal/result/diag"
	"schedlint/internal/testing/testenv"
)

func TestSARIFMatchesTheOfficialSchema(t *testing.T) {
	compiler := jsonschema.NewCompiler()
	compiler.AssertFormat()
	schema, err := compiler.Compile(testenv.Shared(t, "conformance/sarif-schema-2.1.0.json"))
	if err != nil {
		t.Fatal(err)
	}
	placeless := &result.Result{Findings: []diag.Finding{{Rule: "x", Severity: diag.Note, Related: []diag.Related{{Message: "y"}}}}}
	for name, r := range map[string]*result.Result{"sample": sample(), "hostile": hostile(), "empty": {}, "placeless": placeless} {
		log, err := jsonschema.UnmarshalJSON(strings.NewReader(render(t, SARIF, r, Options{})))
		if err == nil {
			err = schema.Validate(log)
		}
		if err != nil {
			t.Errorf("%s: %v", name, err)
		}
	}
}

func TestSARIFPlaces(t *testing.T) {
	for path, want := range map[string]string{
		"[CP] My Mod/a#1.json": "%5BCP%5D%20My%20Mod/a%231.json",
		"a:b/c.json":           "./a:b/c.json",
		"D:/Mods/c.json":       "file:///D:/Mods/c.json",
		"/mods/c.json":         "file:///mods/c.json",
	} {
		got := newSARIFPlace(spanOf(&source.File{Path: path, Text: "\n🐦é bad"}, "bad"))
		if got != (sarifPlace{sarifArtifact{want}, sarifRegion{2, 5, 2, 8}}) {
			t.Errorf("%s: got %+v", path, got)
		}
	}
}

func TestSARIFKeepsToGitHubsLimits(t *testing.T) {
	r := sample()
	r.Rules[0].Doc = strings.Repeat("long ", 500)
	r.Findings = slices.Repeat(r.Findings[:1], sarifResults+3)
	run := newSARIFLog(r).Runs[0]
	if len(run.Results) != sarifResults || !strings.HasPrefix(run.Invocations[0].Notifications[1].Message.Text, "3 findings left out") {
		t.Errorf("%d results, %+v", len(run.Results), run.Invocations)
	}
	if n := len([]rune(run.Tool.Driver.Rules[0].FullDescription.Text)); n > 1024 {
		t.Errorf("a description of %d characters", n)
	}
}
