package check

import (
	"fmt"
	"strings"

	"schedlint/contentpatcher"
	"schedlint/internal/format/source"
	"schedlint/internal/model/merge"
	"schedlint/internal/model/state"
	"schedlint/internal/result/diag"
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
	// Combined says that two mods make the fault together, which gives the claim to the rule CombinationID.
	Combined bool
	// LacksImage says that the fault is an image file which the pack does not have. It may become the rule ArtLeftOutID's.
	LacksImage bool
	// Lost holds every key of a conflict, since Key and Runs are only the first one's.
	Lost []LostKey

	// stop is the one that the claim is about, if any, for the count of stops checked.
	stop stopID
	// doubt names the absent mod that keeps the claim from being an error. It ends the help, however that is reworded.
	doubt string
}

// A LostKey is a key that one mod loses to another, and the states in which it does.
type LostKey struct {
	Key   string
	Where state.Guard
}

// Say sets the message.
func (c Claim) Say(format string, args ...any) Claim {
	c.Message = fmt.Sprintf(format, args...)
	return c
}

// ScheduleName names the script as a message does: Abigail's "Tue" schedule.
func (c Claim) ScheduleName() string { return fmt.Sprintf("%s's %s schedule", c.NPC, Quote(c.Key)) }

// WithEffect sets what the player sees.
func (c Claim) WithEffect(format string, args ...any) Claim {
	c.Effect = fmt.Sprintf(format, args...)
	return c
}

// WithHelp sets what to change.
func (c Claim) WithHelp(format string, args ...any) Claim {
	c.Suggestion = strings.Replace(fmt.Sprintf(format, args...), c.doubt, "", 1) + c.doubt
	return c
}

// LowerTo lowers the claim's level.
func (c Claim) LowerTo(level diag.Severity) Claim {
	if c.AtMost == 0 || level < c.AtMost {
		c.AtMost = level
	}
	return c
}

// Also adds a related place.
func (c Claim) Also(pack *merge.Pack, at source.Span, format string, args ...any) Claim {
	if pack != nil && !at.IsZero() {
		related := diag.Related{Pack: pack.ID, Span: at, Message: fmt.Sprintf(format, args...)}
		c.Related = append(c.Related[:len(c.Related):len(c.Related)], related)
	}
	return c
}

// WithFix offers the one right repair of some text, if that text stands in the file as it is, and not as a token.
func (c Claim) WithFix(wrong source.Text, right string) Claim {
	span := wrong.Span()
	if !span.IsZero() && span.Content() == EscapeJSON(wrong.Value) {
		c.Fix = &diag.Fix{Span: span, Replacement: EscapeJSON(right)}
	}
	return c
}
