// Package suppress takes out of a result the findings that an author has seen and chosen to keep:
// by a comment, by a rule's level, or by a baseline.
package suppress

import (
	"cmp"
	"slices"

	"schedlint/internal/result"
	"schedlint/internal/result/diag"
)

// Apply follows the ignore comments of the checked packs, reports those that match nothing,
// gives rules the levels that are set for them (0 is off), and fingerprints every finding that remains.
func Apply(r *result.Result, levels map[string]diag.Severity) {
	applyIgnores(r)
	for i := range r.Findings {
		if level, set := levels[r.Findings[i].Rule]; set {
			r.Findings[i].Severity = level
		}
	}
	r.Findings = slices.DeleteFunc(r.Findings, func(f diag.Finding) bool { return f.Severity == 0 })
	slices.SortStableFunc(r.Findings, func(a, b diag.Finding) int {
		return cmp.Or(cmp.Compare(b.Severity, a.Severity), a.Span.Compare(b.Span))
	})
	fingerprint(r)
}

// hide moves the findings that match to the count of accepted ones.
func hide(r *result.Result, matches func(diag.Finding) bool) {
	r.Findings = slices.DeleteFunc(r.Findings, func(f diag.Finding) bool {
		accepted := matches(f)
		if accepted {
			r.Accepted, r.AcceptedFindings = r.Accepted+1, append(r.AcceptedFindings, f)
		}
		return accepted
	})
}
