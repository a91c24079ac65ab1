package check

import (
	"schedlint/internal/result"
	"schedlint/internal/result/diag"
	"schedlint/internal/view/calendar"
)

// calendars marks each NPC's year with every claim behind a finding, since one cause can touch many keys.
func (p *Pass) calendars() []result.Calendar {
	var marks []calendar.Mark
	for _, v := range p.verdicts {
		cause := result.Cause{Rule: v.worst.Rule, Span: v.worst.Span}
		for _, c := range append([]Claim{v.worst}, v.others...) {
			mark := calendar.Mark{Cause: cause, Guard: c.Runs.And(c.Fault), NPC: c.NPC, Asset: c.Asset, Key: c.Key, Serious: v.worst.Severity > diag.Note}
			if c.Idle == "" && c.losses == nil {
				marks = append(marks, mark)
			}
			for _, l := range c.losses {
				mark.Key, mark.Guard = l.loser.key, l.where
				marks = append(marks, mark)
			}
		}
	}
	return calendar.Build(p.NPCs, p.atlas(), marks)
}
