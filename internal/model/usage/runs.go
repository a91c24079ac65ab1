package usage

import (
	"schedlint/internal/model/npcs"
	"schedlint/schedule"
)

// EachRun visits every way in which a day can go.
func (u *Usage) EachRun(visit func(run *npcs.Run)) {
	for _, npc := range u.NPCs {
		for _, run := range npc.Runs {
			visit(run)
		}
	}
}

// AnswersFor reports whether a run speaks for a script. A hypothetical run speaks only for the script that it starts in.
func AnswersFor(run *npcs.Run, script *npcs.Script) bool {
	return script != nil && (!run.Hypothetical || script == run.Script(run.Day.Key))
}

// EachFailure visits one day for each place at which days end in a kind of failure.
func (u *Usage) EachFailure(kind schedule.FailureKind, visit func(run *npcs.Run, script *npcs.Script, failure *schedule.Failure)) {
	type place struct {
		script *npcs.Script
		at     schedule.Range
		wanted string
	}
	seen := map[place]bool{}
	u.EachRun(func(run *npcs.Run) {
		failure := run.Day.Failure
		if failure == nil || failure.Kind != kind {
			return
		}
		if at := (place{run.Script(failure.Key), failure.At, failure.Wanted}); AnswersFor(run, at.script) && !seen[at] {
			seen[at] = true
			visit(run, at.script, failure)
		}
	})
}

// SameEnd reports whether two days fail at one place in one way.
func SameEnd(a, b *npcs.Run) bool {
	x, y := a.Day.Failure, b.Day.Failure
	return a == b || x != nil && y != nil && x.Kind == y.Kind && x.Key == y.Key && x.At == y.At && x.Wanted == y.Wanted
}
