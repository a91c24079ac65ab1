package check

import (
	"slices"

	"schedlint/internal/result/diag"
)

// isOutOfFocus reports whether a claim is about NPCs, and about none of those that the report is narrowed to.
func (p *Pass) isOutOfFocus(c Claim) bool {
	return p.Focus != nil && c.NPC != "" && !slices.ContainsFunc(c.NPCs(), p.Focus.Has)
}

// concernsFocus also weighs a claim that names no NPC, such as one about a file that cannot be read.
func (p *Pass) concernsFocus(c Claim) bool {
	return p.Focus == nil || slices.ContainsFunc(c.NPCs(), p.Focus.Has) || c.NPC == "" && p.Focus.MayDependOn(c.Mod, c.Patch, c.Asset, c.Key)
}

// narrow drops the causes that concern nobody in focus. It comes last, since an effect may yet join its cause.
func (p *Pass) narrow() {
	p.verdicts = slices.DeleteFunc(p.verdicts, func(v *verdict) bool {
		return !p.concernsFocus(v.worst) && !slices.ContainsFunc(v.others, p.concernsFocus)
	})
}

// AlsoAbout is Also for a place in another NPC's schedule, whom the claim then concerns too.
func (c Claim) AlsoAbout(other Claim, message string) Claim {
	if other.Mod != nil && !other.Span.IsZero() {
		c.Related = append(slices.Clip(c.Related), diag.Related{NPC: other.NPC, Pack: other.Mod.ID, Span: other.Span, Message: message})
	}
	return c
}
