package summary

import (
	"schedlint/internal/check"
	"schedlint/internal/result"
	"schedlint/internal/result/diag"
	"schedlint/internal/view/calendar"
)

// addCalendars marks each NPC's year with every claim behind a finding, since one cause can touch many keys.
func addCalendars(p *check.Pass, out *result.Result) {
	var marks []calendar.Mark
	for worst, c := range p.Claims() {
		cause := result.Cause{Rule: worst.Rule, Span: worst.Span}
		mark := calendar.Mark{Cause: cause, Guard: c.Runs.And(c.Fault), NPC: c.NPC, Asset: c.Asset, Key: c.Key, Serious: worst.Severity > diag.Note}
		mark.Places = append(mark.Places, c.Span)
		for _, related := range c.Related {
			mark.Places = append(mark.Places, related.Span)
		}
		if c.Idle == "" && c.Lost == nil {
			marks = append(marks, mark)
		}
		for _, lost := range c.Lost {
			mark.Key, mark.Guard = lost.Key, lost.Where
			marks = append(marks, mark)
		}
	}
	calendar.Build(out, p.Cast, p.Focus, p.Used.NPCs, p.Maps, p.Festivals, marks)
}
