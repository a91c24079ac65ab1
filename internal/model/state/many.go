package state

import (
	"cmp"
	"math"
	"slices"
)

// All holds where every guard does. It builds far fewer nodes than joining them in any order would.
func All(guards []Guard) Guard { return joinAll(opAnd, Always, guards) }

// Any holds where some guard does. See All.
func Any(guards []Guard) Guard { return joinAll(opOr, Never, guards) }

// joinAll starts from the last variables, so that each step adds nodes above those so far and does not copy them.
func joinAll(op operation, joined Guard, guards []Guard) Guard {
	level := func(g Guard) int {
		if g.n.isLeaf() {
			return math.MaxInt
		}
		return g.n.variable.level
	}
	if len(guards) == 1 {
		return guards[0]
	}
	guards = slices.Clone(guards)
	slices.SortStableFunc(guards, func(a, b Guard) int { return cmp.Compare(level(b), level(a)) })
	for _, g := range guards {
		joined = combine(op, joined.n, g.n)
	}
	return joined
}

// probeBoth looks for a possible state in a, and in b or else outside it, without building their intersection.
// It gives up early, so false says nothing.
func probeBoth(a, b *node, outside bool) bool {
	if a.isLeaf() || b.isLeaf() || a == b {
		return false
	}
	d := a.variable.diagram
	other := b
	if outside {
		other = b.negation
	}
	if other != nil && d.remembers(opAnd, a, other) {
		return false
	}
	p := &d.probe
	p.path, p.tries = p.path[:0], probeTries/4
	return p.findsBoth(a, b, When(!outside).n)
}

// findsBoth wants b to end in a certain leaf.
func (p *probe) findsBoth(a, b, wanted *node) bool {
	if b.isLeaf() {
		return p.finds(a)
	}
	top := b.variable
	if !a.isLeaf() && a.variable.level < top.level {
		top = a.variable
	}
	for value := range top.Values {
		kidA, kidB := a.kid(top, value), b.kid(top, value)
		if kidA == nil || kidB.isLeaf() && kidB != wanted {
			continue
		}
		p.path = append(p.path, choice{top, value})
		broken := slices.ContainsFunc(top.ties, func(t *tie) bool { return !p.allows(t.guard.n) })
		if len(p.path) <= freeSteps && !broken && p.findsBoth(kidA, kidB, wanted) {
			return true
		}
		p.path = p.path[:len(p.path)-1]
		if p.tries--; p.tries < 0 {
			break
		}
	}
	return false
}

// InDoubt reports whether a limit has been passed that makes Possible unsure about a guard.
func InDoubt(g Guard) bool {
	return g.TooComplex() || !g.n.isLeaf() && g.n.variable.diagram.exhausted()
}
