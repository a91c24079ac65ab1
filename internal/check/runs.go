package check

import (
	"schedlint/internal/model/npcs"
	"schedlint/internal/model/state"
	"schedlint/schedule"
)

// eachRun visits every way in which a day can go.
func (p *Pass) eachRun(visit func(run *npcs.Run)) {
	for _, npc := range p.NPCs {
		for _, run := range npc.Runs {
			visit(run)
		}
	}
}

// answersFor reports whether a run speaks for a script. A hypothetical run speaks only for the script that it starts in.
func answersFor(run *npcs.Run, script *npcs.Script) bool {
	return script != nil && (!run.Hypothetical || script == run.Script(run.Day.Key))
}

// eachFailure visits one day for each place at which days end in a kind of failure.
func (p *Pass) eachFailure(kind schedule.FailureKind, visit func(run *npcs.Run, script *npcs.Script, failure *schedule.Failure)) {
	type place struct {
		script *npcs.Script
		at     schedule.Range
		wanted string
	}
	seen := map[place]bool{}
	p.eachRun(func(run *npcs.Run) {
		failure := run.Day.Failure
		if failure == nil || failure.Kind != kind {
			return
		}
		if at := (place{run.Script(failure.Key), failure.At, failure.Wanted}); answersFor(run, at.script) && !seen[at] {
			seen[at] = true
			visit(run, at.script, failure)
		}
	})
}

// aboutRun starts a claim about a stretch of a script that is at fault in a run, and in all that fail in the same way.
func (p *Pass) aboutRun(run *npcs.Run, script *npcs.Script, at schedule.Range) Claim {
	c, fault := p.about(script, at), state.Never
	for _, other := range run.NPC.Runs {
		if other.Hypothetical == run.Hypothetical && other.Script(script.Entry.Key) == script && sameEnd(run, other) {
			fault = fault.Or(other.Guard)
		}
	}
	c.Fault = fault
	return c
}

func sameEnd(a, b *npcs.Run) bool {
	x, y := a.Day.Failure, b.Day.Failure
	return a == b || x != nil && y != nil && x.Kind == y.Kind && x.Key == y.Key && x.At == y.At && x.Wanted == y.Wanted
}
