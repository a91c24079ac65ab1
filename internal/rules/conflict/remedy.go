package conflict

import (
	"math"

	"schedlint/internal/check"
)

// yieldLoad says how a pack's Load can give way to others, while it still supplies the asset without them.
func yieldLoad(own check.Side, others []check.Side) string {
	other := others[0].Pack
	lead := "to leave it to " + other.Name + ", "
	priority := int64(-check.PriorityStep)
	for _, s := range others {
		priority = min(priority, int64(s.Body.Priority)-1)
	}
	if !check.HasPriorities(own.Pack) || priority < math.MinInt32 {
		return lead + check.UnlessInstalled(own.Pack, other, "this Load")
	}
	return lead + "give this Load " + check.PriorityField(priority, [3]string{"Low", "Medium", "High"})
}

// helpWinner gives the ways out for the pack that has the last word.
func helpWinner(p *check.Pass, d *dispute, winners, losers []check.Side, keys string) string {
	return ownUp(p, d, p.GiveWay(winners, d.loser, keys), func() string { return p.Overrule(d.asset, winners, losers, "write "+keys) })
}

// ownUp adds, to a winner's way of giving in, the way to say that it means to win.
func ownUp(p *check.Pass, d *dispute, giveWay string, againstDependent func() string) string {
	switch {
	case d.deliberate && d.reason == byFolder && !p.Mods.LoadsAfter(d.loser, d.winner):
		return check.Ways("to win on every system, "+check.OptionalDependency(d.loser), giveWay)
	case d.deliberate:
		return check.Ways("nothing, if this is meant", giveWay)
	case p.Mods.LoadsAfter(d.loser, d.winner):
		return check.Ways(giveWay, againstDependent())
	}
	return check.Ways(giveWay, "to overrule "+d.loser.Name+" on purpose, "+check.OptionalDependency(d.loser))
}
