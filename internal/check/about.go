package check

import (
	"slices"
	"strings"

	"schedlint/internal/format/source"
	"schedlint/internal/model/merge"
	"schedlint/internal/model/npcs"
	"schedlint/internal/model/state"
	"schedlint/internal/model/usage"
	"schedlint/internal/result/diag"
	"schedlint/schedule"
)

// AboutAnimation starts a claim about some text of an animation's entry, in the states in which a stop plays it.
func (p *Pass) AboutAnimation(script *npcs.Script, stop *schedule.WrittenStop, played *usage.Animation, at source.Span) Claim {
	use := p.AboutStop(script, stop, stop.At)
	c := AboutWrite(p.World.Asset(merge.AnimationsAsset), played.Entry, played.Variant.Last())
	if !at.IsZero() {
		c.Span = at
	}
	c.NPC, c.Runs, c.Idle, c.stop = use.NPC, use.Runs.And(played.Variant.Guard), use.Idle, use.stop
	return c
}

// About starts a claim about a stretch of a script, in all the states in which the script runs.
func (p *Pass) About(script *npcs.Script, at schedule.Range) Claim {
	span := script.Span(at)
	c := AboutWrite(script.NPC.Asset, script.Entry, script.Author(span))
	if !span.IsZero() {
		c.Span = span
	}
	c.NPC, c.Runs, c.stop = script.NPC.Name, script.Runs, stopAt(script, at)
	if c.Patch != nil {
		c.Idle = p.whyIdle(script, c.Patch)
	}
	return c
}

// AboutStop is about, in the states in which the stop is part of the day.
func (p *Pass) AboutStop(script *npcs.Script, stop *schedule.WrittenStop, at schedule.Range) Claim {
	c := p.About(script, at)
	if runs := script.StopRuns(stop); runs != state.Never {
		c.Runs = runs
	} else {
		c.Idle = "no day reaches this stop"
	}
	return c
}

// AboutWrite starts a claim about a key as a patch writes it, in all the states in which the write survives.
func AboutWrite(asset *merge.Asset, entry *merge.Entry, write *merge.Write) Claim {
	c := Claim{Finding: diag.Finding{Span: write.Key, Asset: asset.Name, Key: entry.Key}, Runs: write.Survives, Fault: state.Always}
	if write.By != nil {
		c.Mod, c.Patch = write.By.Pack.Mod, write.By.Patch
	}
	return c
}

// AboutPatch starts a claim about some text of a patch, in all the states in which the patch is active.
func AboutPatch(patch *merge.Application, at source.Span) Claim {
	return Claim{
		Finding: diag.Finding{Span: at, Asset: patch.Asset},
		Mod:     patch.Pack.Mod, Patch: patch.Patch, Runs: patch.Guard, Fault: state.Always,
	}
}

// whyIdle says why the game never runs a script, or "" if it does or may.
func (p *Pass) whyIdle(script *npcs.Script, patch *merge.Patch) string {
	npc := script.NPC
	switch {
	case script.Unused:
		return "no day uses this script now"
	case npc.Character != nil && npc.Asset.Exists != state.Never || p.Mods.MayBeSupplied(patch, script.Runs):
		return ""
	case npc.Character == nil:
		return "nothing adds this NPC now"
	}
	return "nothing loads this schedule now"
}

// AboutLine starts a claim about a part of a reference, in the states in which the line is offered.
func (p *Pass) AboutLine(l usage.Line, at source.Text) Claim {
	var c Claim
	if l.Played != nil {
		c = p.AboutAnimation(l.Script, l.Stop, l.Played, at.Span())
	} else if c = p.AboutStop(l.Script, l.Stop, l.Stop.Dialogue.At); !at.Span().IsZero() && at.Value != "" {
		c.Span = at.Span()
	}
	c.Runs = c.Runs.And(l.Runs)
	return c
}

// AboutHome starts a claim about the location of an NPC's home, at the write that names it.
func AboutHome(npc *npcs.NPC, home npcs.Home) (Claim, source.Text) {
	name, write := home.Place.Location, home.Record.Last()
	written := source.Plain(name)
	for _, candidate := range slices.Backward(home.Record.Writes) {
		span := candidate.Value.Span()
		text := span.Content()
		from := max(0, strings.Index(strings.ToLower(text), `"home"`))
		if at := strings.Index(text[min(from, len(text)):], name); at >= 0 {
			span.Start += from + at
			span.End = span.Start + len(name)
			write, written = candidate, source.Literal(span)
			break
		}
	}
	c := AboutWrite(npc.Cast.World.Asset(merge.CharactersAsset), npc.Character, write)
	if span := written.Span(); !span.IsZero() {
		c.Span = span
	}
	c.NPC, c.Runs = npc.Name, npc.Active.And(home.Guard)
	return c, written
}

// AboutText starts a claim about some text of a patch that is wrong whatever the state.
func AboutText(patch *merge.Patch, at source.Span) Claim {
	return AboutPatch(&merge.Application{Patch: patch, Guard: patch.Pack.Present}, at)
}

// AboutProblem starts a claim about something that SMAPI or Content Patcher refuses.
func AboutProblem(problem merge.Problem) Claim {
	c := Claim{
		Finding: diag.Finding{Span: problem.Span, Message: problem.Message, Suggestion: problem.Suggestion, Asset: problem.Asset, Key: problem.Key},
		Mod:     problem.Mod, Patch: problem.Patch, Runs: problem.Runs, Fault: problem.Fault,
	}
	if name, ok := merge.InFolder(problem.Asset, merge.SchedulesFolder); ok {
		c.NPC, c.Asset = name, merge.SchedulesFolder+name
	}
	if c.Suggestion == "" {
		c.Suggestion = "correct it, or remove it"
	}
	return c
}

// AboutRun starts a claim about a stretch of a script that is at fault in a run, and in all that fail in the same way.
func (p *Pass) AboutRun(run *npcs.Run, script *npcs.Script, at schedule.Range) Claim {
	c, fault := p.About(script, at), state.Never
	for _, other := range run.NPC.Runs {
		if other.Hypothetical == run.Hypothetical && other.Script(script.Entry.Key) == script && usage.SameEnd(run, other) {
			fault = fault.Or(other.Guard)
		}
	}
	c.Fault = fault
	return c
}
