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
		r.Findings[i].Severity = levelOf(&r.Findings[i], levels)
	}
	r.Findings = slices.DeleteFunc(r.Findings, func(f diag.Finding) bool { return f.Severity == 0 })
	Sort(r.Findings)
	fingerprint(r)
}

// Sort puts findings in the order of a result: worst first, then by place.
func Sort(findings []diag.Finding) {
	slices.SortStableFunc(findings, func(a, b diag.Finding) int {
		return cmp.Or(cmp.Compare(b.Severity, a.Severity), a.Span.Compare(b.Span))
	})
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

// levelOf is the level that is set for a finding's rule. A finding that stands for those of other rules,
// and points at their cause, is no worse than the levels set for them.
func levelOf(f *diag.Finding, levels map[string]diag.Severity) diag.Severity {
	if level, set := levels[f.Rule]; set {
		return level
	}
	if len(f.Formerly) == 0 {
		return f.Severity
	}
	var worst diag.Severity
	for _, former := range f.Formerly {
		level, set := levels[former.Rule]
		if !set {
			return f.Severity
		}
		worst = max(worst, level)
	}
	return min(worst, f.Severity)
}
