package check

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"schedlint/internal/model/merge"
)

// The named priorities are this far apart, around the default of 0.
const priorityStep = 1000

// ways joins the ways out that are open.
func ways(options ...string) string {
	return strings.Join(slices.DeleteFunc(options, func(option string) bool { return option == "" }), "; or, ")
}

func hasPriorities(pack *merge.Pack) bool { return !pack.Format.Before(2, 0) }

// priorityField spells a priority by the names of the low, middle and high ones.
func priorityField(priority int64, names [3]string) string {
	step := max(-1, min(priority/priorityStep, 1))
	text := names[step+1]
	if rest := priority - step*priorityStep; rest > 0 {
		text += fmt.Sprintf(" + %d", rest)
	} else if rest < 0 {
		text += fmt.Sprintf(" - %d", -rest)
	}
	return fmt.Sprintf(`"Priority": %q`, text)
}

// unlessInstalled is the step that switches a patch of one pack off where another is installed.
func unlessInstalled(pack, other *merge.Pack, patch string) string {
	condition := fmt.Sprintf(`"HasMod |contains=%s": false`, other.ID)
	if pack.Format.Before(1, 15) {
		condition = fmt.Sprintf(`"HasMod:%s": false`, other.ID)
	}
	step := fmt.Sprintf("add %s to the When of %s", condition, patch)
	if pack.Format.Before(1, 3) {
		step = `set "Format": "1.3.0" and ` + step
	}
	return step
}

// alwaysMeets reports whether a HasMod condition would leave nothing of a patch, or clash with one that it has.
func (p *Pass) alwaysMeets(own []side, other *merge.Pack) bool {
	return p.requires(own[0].Pack, other) || slices.ContainsFunc(own, func(s side) bool { return asksAbout(s.Patch, other) })
}

// giveWay says how one pack can leave some keys to another.
func (p *Pass) giveWay(own []side, other *merge.Pack, keys string) string {
	lead := "to leave it to " + other.Name + ", "
	switch {
	case p.alwaysMeets(own, other):
		return lead + "remove " + keys
	case slices.ContainsFunc(own, side.isLoad):
		return lead + "move " + keys + " to an EditData patch, and " + unlessInstalled(own[0].Pack, other, "that patch")
	}
	return lead + unlessInstalled(own[0].Pack, other, "a patch that holds just "+keys)
}

// yieldLoad says how a pack's Load can give way to others, while it still supplies the asset without them.
func yieldLoad(own side, others []side) string {
	other := others[0].Pack
	lead := "to leave it to " + other.Name + ", "
	priority := int64(-priorityStep)
	for _, s := range others {
		priority = min(priority, int64(s.Body.Priority)-1)
	}
	if !hasPriorities(own.Pack) || priority < math.MinInt32 {
		return lead + unlessInstalled(own.Pack, other, "this Load")
	}
	return lead + "give this Load " + priorityField(priority, [3]string{"Low", "Medium", "High"})
}

func optionalDependency(other *merge.Pack) string {
	return fmt.Sprintf(`add { "UniqueID": %q, "IsRequired": false } to Dependencies in manifest.json`, other.ID)
}

// lastEdit is the highest priority of some edits, and at least the default.
func lastEdit(sides []side) (priority int64) {
	for _, s := range sides {
		if !s.isLoad() {
			priority = max(priority, int64(s.Body.Priority))
		}
	}
	return priority
}

// overrule says how a pack can have the last word over another, on purpose. Write is the edit that must come last.
func (p *Pass) overrule(own, others []side, write string) string {
	pack, other := own[0].Pack, others[0].Pack
	priority := lastEdit(others)
	var steps, fields []string
	switch {
	case p.loadsAfter(other, pack):
		// A dependency in return would be a cycle, and SMAPI would load neither mod.
		priority = max(priority+1, priorityStep, lastEdit(own))
		fields = append(fields, fmt.Sprintf(`"HasMod": %q in its When`, other.ID))
	case !p.dependsOn(pack, other):
		steps = append(steps, optionalDependency(other))
	}
	if priority > 0 {
		fields = append(fields, priorityField(priority, [3]string{"Early", "Default", "Late"}))
		if !hasPriorities(pack) {
			steps = append(steps, `move the pack to "Format": "2.0.0"`)
		}
	}
	inPlace := len(fields) == 0 && own[0].key == others[0].key &&
		!slices.ContainsFunc(own, func(s side) bool { return s.isLoad() || s.Body.Priority < 0 })
	if !inPlace || len(steps) == 0 {
		steps = append(steps, write+" in a further EditData patch"+prefixed(" with ", strings.Join(fields, " and ")))
	}
	return "to overrule " + other.Name + " on purpose, " + strings.Join(steps, ", and ")
}

// helpWinner gives the ways out for the pack that has the last word.
func (p *Pass) helpWinner(d *dispute, winners, losers []side, keys string) string {
	return p.ownUp(d, p.giveWay(winners, d.loser, keys), func() string { return p.overrule(winners, losers, "write "+keys) })
}

// ownUp adds, to a winner's way of giving in, the way to say that it means to win.
func (p *Pass) ownUp(d *dispute, giveWay string, againstDependent func() string) string {
	switch {
	case d.deliberate && d.reason == byFolder && !p.loadsAfter(d.loser, d.winner):
		return ways("to win on every system, "+optionalDependency(d.loser), giveWay)
	case d.deliberate:
		return ways("nothing, if this is meant", giveWay)
	case p.loadsAfter(d.loser, d.winner):
		return ways(giveWay, againstDependent())
	}
	return ways(giveWay, "to overrule "+d.loser.Name+" on purpose, "+optionalDependency(d.loser))
}
