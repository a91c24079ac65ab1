package check

import (
	"slices"
	"strings"

	"schedlint/internal/format/source"
	"schedlint/internal/model/merge"
	"schedlint/internal/model/npcs"
	"schedlint/internal/model/state"
	"schedlint/internal/result"
	"schedlint/schedule"
)

// A stopID is one stop as it is written, however many forms its tokens give it and however many NPCs share it.
type stopID struct {
	at source.Span
	// copy tells apart the stops that have no text of their own: those of a compiled file, or of one token's value.
	copy string
}

func idOf(script *npcs.Script, first source.Text) stopID {
	id := stopID{at: first.Span()}
	if content := id.at.Content(); content != first.Value && !strings.HasPrefix(content, "{{") {
		id.copy = script.NPC.Name + " " + script.Entry.Key + " " + first.Value
	}
	return id
}

// stopAt gives the stop in which a stretch of a script starts, or zero.
func stopAt(script *npcs.Script, at schedule.Range) stopID {
	if script.Parsed != nil {
		for _, stop := range script.Parsed.Stops {
			if stop.At.Start <= at.Start && at.Start < stop.At.End {
				return idOf(script, script.Slice(stop.TimeWord.At))
			}
		}
	}
	return stopID{}
}

// MarkUnchecked counts the stop of a claim as not checked. Unverified calls it; call it where one item stands for many stops.
func (p *Pass) MarkUnchecked(c Claim) { p.unchecked[c.stop] = true }

// ForStopOf makes a claim about other text count for the stop that uses that text.
func (c Claim) ForStopOf(use Claim) Claim {
	c.stop = use.stop
	return c
}

// IsLeftToMods reports whether a name is already listed as one that an absent mod or a computed patch may supply.
func (p *Pass) IsLeftToMods(name string) bool { return p.leftToMods[name] }

// Coverage counts the stops that the checked packs write, and those of which nothing is unverified.
func (p *Pass) Coverage() result.Coverage {
	unchecked := map[stopID]bool{}
	for _, npc := range p.Focus.Among(p.Used.NPCs) {
		for _, script := range npc.Scripts {
			whole := p.isWhollyUnchecked(script)
			eachWrittenStop(script, func(id stopID) { unchecked[id] = unchecked[id] || whole || p.unchecked[id] })
		}
		// A file or key that we cannot name holds at least one stop.
		for _, unknownName := range npc.Asset.UnknownNames {
			p.countUnknownName(unchecked, unknownName)
		}
	}
	for _, unknownName := range p.World.UnknownNames {
		if mayBeIn(merge.SchedulesFolder, unknownName.Name) {
			p.countUnknownName(unchecked, unknownName)
		}
	}
	coverage := result.Coverage{Stops: len(unchecked)}
	for _, left := range unchecked {
		if !left {
			coverage.Checked++
		}
	}
	return coverage
}

func (p *Pass) countUnknownName(unchecked map[stopID]bool, unknownName merge.UnknownName) {
	if unknownName.Patch.Pack.Checked && unknownName.Guard.Possible() {
		unchecked[stopID{at: unknownName.Span}] = true
	}
}

// isWhollyUnchecked reports whether none of a script's walks could be tried, or not in every state.
func (p *Pass) isWhollyUnchecked(script *npcs.Script) bool {
	unexplored := script.NPC.Unexplored != state.Never && script.Variant.Guard.Overlaps(script.NPC.Unexplored)
	return script.Parsed == nil || unexplored || p.World.Space.Overflowed()
}

// eachWrittenStop visits the stops of a script that a checked pack wrote.
func eachWrittenStop(script *npcs.Script, visit func(stopID)) {
	visitOwn := func(first source.Text) {
		if pack := script.Author(first.Span()).Pack(); pack != nil && pack.Checked {
			visit(idOf(script, first))
		}
	}
	if script.Parsed != nil {
		for _, stop := range script.Parsed.Stops {
			visitOwn(script.Slice(stop.TimeWord.At))
		}
		return
	}
	parts := script.Variant.Fragments
	if script.Variant.Hidden == nil {
		parts = script.Variant.Text.Split("/")
	}
	for _, part := range parts {
		first := part.TrimSpace().Split(" ")[0]
		if !npcs.IsReplacement(script.Entry.Key) && !merge.StartsInGap(part.Value) && !slices.Contains([]string{"", "GOTO", "NOT", "MAIL"}, first.Value) {
			visitOwn(first)
		}
	}
}
