package acceptance

import (
	"bytes"
	"encoding/json"
	"runtime"
	"testing"

	"schedlint/internal/testing/testenv"
	"schedlint/lint"
)

func TestTheNumberOfCoresChangesNothing(t *testing.T) {
	pack := testenv.Shared(t, "packs/sve")
	reportWith := func(cores int) []byte {
		defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(cores))
		report, err := lint.Check(t.Context(), lint.Options{Paths: []string{pack}, Game: "builtin"})
		if err != nil {
			t.Fatal(err)
		}
		text, err := json.Marshal(report)
		if err != nil || len(report.Findings) == 0 {
			t.Fatalf("%d findings, %v", len(report.Findings), err)
		}
		return text
	}
	if !bytes.Equal(reportWith(1), reportWith(8)) {
		t.Error("the reports differ")
	}
}
