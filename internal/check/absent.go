package check

import (
	"fmt"
	"slices"

	"schedlint/internal/model/gamemap"
	"schedlint/internal/model/mods"
	"schedlint/internal/model/state"
	"schedlint/internal/result/diag"
)

// DoubtAbsent makes a claim a warning because of required mods that we were not given, though nothing points to them.
// Does is what one of them would have to do: "adds it".
func (p *Pass) DoubtAbsent(c Claim, ids []string, does string) Claim {
	if c.AtMost == diag.Note || c.doubt != "" {
		return c
	}
	c.doubt, c.Fix = fmt.Sprintf(" (the one doubt is %s, which was not given: if it %s, pass it with --with)", state.List(ids, "or"), does), nil
	return c.LowerTo(diag.Warning).WithHelp("%s", c.Suggestion)
}

// Because words the evidence for an absent mod, to follow that mod's name.
func Because(e mods.Evidence) string {
	return map[mods.Sign]string{
		mods.AskedFor:  "which a HasMod condition asks about",
		mods.LikeID:    "whose ID is like the name",
		mods.Host:      "to which this pack is an add-on",
		mods.PartGiven: "of whose download only a part was given",
	}[e.Sign]
}

// AbsentRemedy says how to let us see the mods that some evidence points to.
func (p *Pass) AbsentRemedy(e mods.Evidence) string {
	names := state.List(e.IDs, "or")
	switch {
	case e.Sign == mods.PartGiven:
		return "pass the whole download of " + names + " with --with"
	case slices.ContainsFunc(e.IDs, func(id string) bool { return p.World.Mod(id) == nil }):
		return "pass " + names + " with --with"
	}
	return fmt.Sprintf("if %s adds these, list them in the [supplied] table of schedlint.toml", names)
}

func (p *Pass) leaveToMods(n Need, e mods.Evidence) {
	reason := fmt.Sprintf("the %s %s may come from %s, %s", n.Kind, Quote(n.Name), state.List(e.IDs, "or"), Because(e))
	p.Unverified(n.Claim, diag.AbsentMod, n.Name, reason, p.AbsentRemedy(e))
}

// leaveToOptionalNPC lists a name in the schedule of another mod's NPC. In a player's folder that mod is known to be absent,
// and the patch does nothing.
func (p *Pass) leaveToOptionalNPC(n Need) {
	if !p.World.Installed {
		p.Unverified(n.Claim, diag.AbsentMod, n.Name, fmt.Sprintf("the %s %s may come from an optional mod, since no given mod adds %s", n.Kind, Quote(n.Name), n.NPC),
			"pass the mods that add these NPCs with --with; if one is your own, add it to Data/Characters")
	}
}

// DoubtRemedy says how to let us see a map, or other text, that is in doubt.
func DoubtRemedy(doubt gamemap.Doubt) string {
	switch doubt.Code {
	case diag.UnreadableMap:
		return "mend the map, since " + doubt.Reason
	case diag.ComputedValue:
		return "give the token's values with --set, or in the [supplied] table of schedlint.toml"
	}
	return PinRemedy
}
