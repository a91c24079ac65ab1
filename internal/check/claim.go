package check

import (
	"fmt"
	"strings"

	"schedlint/contentpatcher"
	"schedlint/internal/model/merge"
	"schedlint/internal/model/npcs"
	"schedlint/internal/model/state"
	"schedlint/internal/result/diag"
	"schedlint/schedule"
	"schedlint/source"
)

// Claim is a fault as a rule sees it. Report weighs it and turns it into a finding.
type Claim struct {
	// Finding holds the place and the words. Its Rule, Severity, Pack, When and Witness are filled in.
	diag.Finding
	// Mod holds the text at Span. It is nil for the base game, whose faults are not reported.
	Mod *contentpatcher.Mod
	// Patch wrote that text, if a patch did.
	Patch *merge.Patch
	// Runs holds where the text is in use, and Fault where it is then wrong.
	Runs, Fault state.Guard
	// AtMost lowers the rule's level.
	AtMost diag.Severity
	// Idle says why the game never uses the text, which makes the fault a warning at most.
	Idle string
	// Cause joins the claims of one rule and mod into one finding. Without it, each place is a cause.
	Cause string
	// As reports the claim under another rule than the running one.
	As *Rule
	// losses holds every key of a conflict, since Key and Runs are only the first one's.
	losses []loss
}

// about starts a claim about a stretch of a script, in all the states in which the script runs.
func (p *Pass) about(script *npcs.Script, at schedule.Range) Claim {
	span := script.Span(at)
	c := aboutWrite(script.NPC.Asset, script.Entry, script.Author(span))
	if !span.IsZero() {
		c.Span = span
	}
	c.NPC, c.Runs = script.NPC.Name, script.Runs
	if c.Patch != nil {
		c.Idle = p.whyIdle(script, c.Patch)
	}
	return c
}

// aboutStop is about, in the states in which the stop is part of the day.
func (p *Pass) aboutStop(script *npcs.Script, stop *schedule.WrittenStop, at schedule.Range) Claim {
	c := p.about(script, at)
	if runs := script.StopRuns(stop); runs != state.Never {
		c.Runs = runs
	} else {
		c.Idle = "no day reaches this stop"
	}
	return c
}

// aboutWrite starts a claim about a key as a patch writes it, in all the states in which the write survives.
func aboutWrite(asset *merge.Asset, entry *merge.Entry, write *merge.Write) Claim {
	c := Claim{Finding: diag.Finding{Span: write.Key, Asset: asset.Name, Key: entry.Key}, Runs: write.Survives, Fault: state.Always}
	if write.By != nil {
		c.Mod, c.Patch = write.By.Pack.Mod, write.By.Patch
	}
	return c
}

// aboutPatch starts a claim about some text of a patch, in all the states in which the patch is active.
func aboutPatch(patch *merge.Application, at source.Span) Claim {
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
	case npc.Character != nil && npc.Asset.Exists != state.Never || p.mayBeSupplied(patch, script.Runs):
		return ""
	case npc.Character == nil:
		return "nothing adds this NPC now"
	}
	return "nothing loads this schedule now"
}

// say sets the message.
func (c Claim) say(format string, args ...any) Claim {
	c.Message = fmt.Sprintf(format, args...)
	return c
}

// schedule names the script as a message does: Abigail's "Tue" schedule.
func (c Claim) schedule() string { return fmt.Sprintf("%s's %s schedule", c.NPC, quote(c.Key)) }

// effect sets what the player sees.
func (c Claim) effect(format string, args ...any) Claim {
	c.Effect = fmt.Sprintf(format, args...)
	return c
}

// help sets what to change.
func (c Claim) help(format string, args ...any) Claim {
	c.Suggestion = fmt.Sprintf(format, args...)
	return c
}

// atMost lowers the claim's level.
func (c Claim) atMost(level diag.Severity) Claim {
	if c.AtMost == 0 || level < c.AtMost {
		c.AtMost = level
	}
	return c
}

// also adds a related place.
func (c Claim) also(pack *merge.Pack, at source.Span, format string, args ...any) Claim {
	if pack != nil && !at.IsZero() {
		related := diag.Related{Pack: pack.ID, Span: at, Message: fmt.Sprintf(format, args...)}
		c.Related = append(c.Related[:len(c.Related):len(c.Related)], related)
	}
	return c
}

// fix offers the one right repair of some text, if that text stands in the file as it is, and not as a token.
func (c Claim) fix(wrong source.Text, right string) Claim {
	span := wrong.Span()
	if !span.IsZero() && span.Content() == escapeJSON(wrong.Value) {
		c.Fix = &diag.Fix{Span: span, Replacement: escapeJSON(right)}
	}
	return c
}

func escapeJSON(text string) string {
	return strings.ReplaceAll(strings.ReplaceAll(text, `\`, `\\`), `"`, `\"`)
}

// quote shows a pack's text as the game reads it, with single backslashes, and cuts it short.
func quote(text string) string {
	const longest = 80
	if runes := []rune(text); len(runes) > longest {
		text = string(runes[:longest]) + "..."
	}
	return `"` + lineBreaks.Replace(text) + `"`
}

var lineBreaks = strings.NewReplacer("\n", `\n`, "\r", `\r`, "\t", `\t`)

func slice(script *npcs.Script, at schedule.Range) source.Text {
	return script.Text.Slice(at.Start, at.End)
}

// lostDay is the effect of a script that fails.
func (p *Pass) lostDay(npc string) string {
	if p.Cast.Version == schedule.V15 {
		return "the game crashes overnight, and the day never starts"
	}
	return "the game logs an error, and " + npc + " stays at home all day"
}
