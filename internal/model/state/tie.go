package state

import "slices"

// A tie rules out states that no save can be in. Ties are applied to each question
// rather than built into guards, which keeps guards small.
type tie struct {
	guard     Guard
	variables []*Variable
	// alone says that the tie can restrict a single variable, as when another of its variables is pinned.
	alone bool
}

func addTie(guard Guard, variables ...*Variable) {
	// Pins that contradict a tie are the user's wish, and stand.
	if guard.n.isLeaf() {
		return
	}
	t := &tie{guard, guard.Variables(), slices.ContainsFunc(variables, func(v *Variable) bool { return v.pinned })}
	for _, v := range t.variables {
		v.ties = append(v.ties, t)
	}
}

// tiesOf joins the ties among the variables of some guards.
func tiesOf(guards ...Guard) Guard {
	var d *diagram
	roots := make([]*node, len(guards))
	for i, g := range guards {
		if roots[i] = g.n; !g.n.isLeaf() {
			d = g.n.variable.diagram
		}
	}
	if d == nil {
		return Always
	}
	var relevant []*tie
	for _, v := range d.support(roots...) {
		for _, t := range v.ties {
			var first *Variable
			count := 0
			for _, member := range t.variables {
				if member.mark == d.mark {
					if count++; first == nil {
						first = member
					}
				}
			}
			if first == v && (count > 1 || t.alone) {
				relevant = append(relevant, t)
			}
		}
	}
	all := Always
	for _, t := range slices.Backward(relevant) {
		all = all.And(t.guard)
	}
	return all
}

type satisfiability uint8

const (
	unasked satisfiability = iota
	satisfiable
	unsatisfiable
)

// Possible reports whether a real save may be in one of the guard's states.
// A guard that is too complex counts as possible.
func (g Guard) Possible() bool {
	if g.n.isLeaf() {
		return g != Never
	}
	if g.n.verdict == unasked {
		g.n.verdict = unsatisfiable
		search := probe{tries: probeTries}
		if search.finds(g.n) || g.And(tiesOf(g)) != Never {
			g.n.verdict = satisfiable
		}
		g.n.variable.diagram.work += max(0, len(search.path)-freeSteps)
	}
	return g.n.verdict == satisfiable
}

// forgetVerdicts is for when a tie is lifted.
func (d *diagram) forgetVerdicts() {
	for _, n := range d.buckets {
		for ; n != nil; n = n.next {
			n.verdict = unasked
		}
	}
}

// Nearly every guard has a possible state among its first few paths, and finding one builds no node.
const probeTries = 64

type choice struct {
	variable *Variable
	value    int
}

type probe struct {
	path  []choice
	tries int
}

func (p *probe) finds(n *node) bool {
	if n.isLeaf() {
		return n == trueNode
	}
	for value, kid := range n.kids {
		if kid == nil {
			continue
		}
		p.path = append(p.path, choice{n.variable, value})
		broken := slices.ContainsFunc(n.variable.ties, func(t *tie) bool { return !p.allows(t.guard.n) })
		if !broken && p.finds(kid) {
			return true
		}
		p.path = p.path[:len(p.path)-1]
		if p.tries--; p.tries < 0 {
			break
		}
	}
	return false
}

// allows reports whether the choices so far leave a way to satisfy n.
func (p *probe) allows(n *node) bool {
	if n.isLeaf() {
		return n == trueNode
	}
	for _, c := range p.path {
		if c.variable == n.variable {
			return p.allows(n.kids[c.value])
		}
	}
	return slices.ContainsFunc(n.kids, p.allows)
}
