package report

import (
	"slices"
	"strings"
	"testing"

	"schedlint/internal/result/diag"
)

// commands lists the lines that a runner would obey.
func commands(t *testing.T, log string) []string {
	t.Helper()
	var obeyed []string
	resume := ""
	for line := range strings.Lines(log) {
		line = strings.TrimSpace(line)
		token, stops := strings.CutPrefix(line, "::stop-commands::")
		switch {
		case resume != "":
			if line == resume {
				resume = ""
			}
		case stops:
			resume = "::" + token + "::"
		case strings.HasPrefix(line, "::") || strings.Contains(line, "##["):
			obeyed = append(obeyed, line)
		}
	}
	if resume != "" {
		t.Error("commands are never resumed")
	}
	return obeyed
}

func TestAnnotation(t *testing.T) {
	const want = "::warning file=[CP] Wren%2C Deluxe/content.json,line=5,endLine=5,col=10,endColumn=26,title=schedlint conflict-same-key::" +
		"Rival overwrites 100%25 of {{Spot}}%0Aalso: Rival/content.json:1:11: [CP] Rival wins here"
	if got := commands(t, render(t, GitHub, sample(), Options{})); len(got) != 3 || got[2] != want {
		t.Errorf("got %q", got)
	}
}

func TestPackTextIsNeverACommand(t *testing.T) {
	got := commands(t, render(t, GitHub, hostile(), Options{}))
	if len(got) != 1 || !strings.Contains(got[0], ",line=1,endLine=3,title=schedlint conflict-same-key::<img") {
		t.Errorf("got %q", got)
	}
}

func TestAnnotationsKeepToGitHubsLimits(t *testing.T) {
	r := sample()
	r.Findings = slices.Concat(
		slices.Repeat([]diag.Finding{{Severity: diag.Error, Message: strings.Repeat("x", 9000)}}, 12),
		slices.Repeat([]diag.Finding{{Severity: diag.Warning}}, 10),
		slices.Repeat([]diag.Finding{{Severity: diag.Note}}, 10))
	got := commands(t, render(t, GitHub, r, Options{}))
	all := strings.Join(got, "\n")
	for _, level := range []string{"::error ", "::warning ", "::notice "} {
		if n := strings.Count(all, level); n != 10 {
			t.Errorf("%d of %s", n, level)
		}
	}
	if !strings.Contains(got[len(got)-1], "3 findings left out (2 errors, 1 note)") || strings.Count(got[0], "x") > 4096 {
		t.Errorf("got %s", all)
	}
}
