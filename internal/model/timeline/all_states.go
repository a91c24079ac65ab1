package timeline

import (
	"schedlint/internal/format/source"
	"schedlint/internal/model/merge"
	"schedlint/internal/model/npcs"
	"schedlint/internal/model/state"
	"schedlint/schedule"
)

// maxLookUps bounds the ways in which looking up one stop's line may go.
const maxLookUps = 256

// GuardedLine is a stop's line in some states. Line is nil where the stop offers none.
type GuardedLine struct {
	*Line
	Guard state.Guard
}

// Lines gives the line of a run's stop in every state, and the states that it did not come to.
func Lines(run *npcs.Run, stop *schedule.Stop) (lines []GuardedLine, rest state.Guard) {
	return exploreLine(run, func(t *Timeline) *Line { return t.actWithoutText(stop).Line })
}

// LinesOf is Lines for a reference that an NPC may say at any stop.
func LinesOf(npc *npcs.NPC, reference string) (lines []GuardedLine, rest state.Guard) {
	return exploreLine(&npcs.Run{NPC: npc}, func(t *Timeline) *Line { return t.line(reference, source.Span{}) })
}

func exploreLine(run *npcs.Run, lookUp func(*Timeline) *Line) (lines []GuardedLine, rest state.Guard) {
	t := &Timeline{Run: run, parsed: map[*merge.Variant]*Animation{}}
	rest = state.Explore(state.Always, maxLookUps, func(path *state.Path) {
		t.in = Input{NPC: run.NPC, Holds: path.Decide}
		line := lookUp(t)
		if line == nil || line.Outcome != Said {
			lines = append(lines, GuardedLine{line, path.Guard()})
			return
		}
		for _, text := range line.Variant.Texts() {
			if guard := path.Guard().And(text.Guard); guard != state.Never {
				said := *line
				said.Text = text.String()
				lines = append(lines, GuardedLine{&said, guard})
			}
		}
	})
	return lines, rest
}
