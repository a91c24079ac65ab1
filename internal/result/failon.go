package result

import (
	"slices"

	"schedlint/internal/result/diag"
)

// FailOn says what fails a run. A lower value is stricter.
type FailOn int

// The values of --fail-on.
const (
	// FailOnUnverified fails on a stop that was not checked, as well as on a warning.
	FailOnUnverified FailOn = iota
	FailOnWarning
	FailOnError
	FailNever
)

// Fails reports whether some findings, or the stops left unchecked, fail a run.
func (f FailOn) Fails(findings []diag.Finding, coverage Coverage) bool {
	return f == FailOnUnverified && coverage.Checked < coverage.Stops || slices.ContainsFunc(findings, func(finding diag.Finding) bool {
		return finding.Severity == diag.Error && f <= FailOnError || finding.Severity == diag.Warning && f <= FailOnWarning
	})
}
