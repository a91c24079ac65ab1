// Package summary turns a finished check into the plain data from which every report is drawn.
package summary

import (
	"schedlint/internal/check"
	"schedlint/internal/result"
)

// Of describes a check. The calendars cost more than the check, and only the HTML page shows them.
func Of(p *check.Pass, withCalendars bool) *result.Result {
	out := &result.Result{Rules: check.Describe(p.Rules), Findings: p.Findings(), Unverified: p.UnverifiedItems()}
	out.Coverage = p.Coverage()
	describeMerge(p, out)
	out.UnusedPins = p.World.UnusedPins()
	if withCalendars {
		addCalendars(p, out)
	}
	return out
}
