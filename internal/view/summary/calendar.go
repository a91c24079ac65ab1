package summary

import (
	"schedlint/internal/check"
	"schedlint/internal/result"
	"schedlint/internal/result/diag"
	"schedlint/internal/view/calendar"
)

// calendars marks each NPC's year with every claim behind a finding, since one cause can touch many keys.
func calendars(p *check.Pass) []result.Calendar {
	var marks []calendar.Mark
	for worst, c := range p.Claims() {
		cause := result.Cause{Rule: worst.Rule, Span: worst.Span}
		mark := calendar.Mark{Cause: cause, Guard: c.Runs.And(c.Fault), NPC: c.NPC, Asset: c.Asset, Key: c.Key, Serious: worst.Severity > diag.Note}
		if c.Idle == "" && c.Lost == nil {
			marks = append(marks, mark)
		}
		for _, lost := range c.Lost {
			mark.Key, mark.Guard = lost.Key, lost.Where
			marks = append(marks, mark)
		}
	}
	return calendar.Build(p.Used.NPCs, p.Maps, marks)
}
