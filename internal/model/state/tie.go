package state

import "slices"

// A tie rules out states that no save can be in. Ties are applied to each question
// rather than built into guards, which keeps guards small.
type tie struct {
	guard     Guard
	variables []*Variable
	// alone says that the tie can restrict a single variable, as when another of its variables is pinned.
	alone bool
	// holders are the variables that list the tie.
	holders []*Variable
}

// newTie gives nil if the pins decide the tie. Pins that contradict a tie are what the user asked for, so they win.
func newTie(guard Guard, variables []*Variable) *tie {
	if guard.n.isLeaf() {
		return nil
	}
	return &tie{guard: guard, variables: guard.Variables(), alone: slices.ContainsFunc(variables, func(v *Variable) bool { return v.pinned })}
}

func (t *tie) addTo(holders ...*Variable) *tie {
	t.holders = holders
	for _, v := range holders {
		v.ties = append(v.ties, t)
	}
	return t
}

func addTie(guard Guard, variables ...*Variable) *tie {
	t := newTie(guard, variables)
	if t == nil {
		return nil
	}
	return t.addTo(t.variables...)
}

// addStoryTie adds a tie that rules nothing out unless its last variable has a value. Only that variable lists it,
// so that questions about the date, or about an event that many others follow, stay quick.
func addStoryTie(guard Guard, variables ...*Variable) {
	if t := newTie(guard, variables); t != nil {
		t.addTo(t.variables[len(t.variables)-1])
	}
}

// remove takes a tie away. It may be nil.
func (t *tie) remove() {
	if t == nil {
		return
	}
	for _, v := range t.holders {
		v.ties = slices.DeleteFunc(v.ties, func(own *tie) bool { return own == t })
	}
	t.holders[0].diagram.forgetAnswers()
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
	asked := func(v *Variable) bool { return v.mark == d.mark }
	for _, v := range d.support(roots...) {
		for _, t := range v.ties {
			count := 0
			for _, member := range t.variables {
				if asked(member) {
					count++
				}
			}
			if first := t.holders[slices.IndexFunc(t.holders, asked)]; first == v && (count > 1 || t.alone) {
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
	if g.n.possible == unasked {
		g.n.possible = unsatisfiable
		search := probe{tries: probeTries}
		if search.finds(g.n) || g.And(tiesOf(g)) != Never {
			g.n.possible = satisfiable
		}
		g.n.variable.diagram.work += max(0, len(search.path)-freeSteps)
	}
	return g.n.possible == satisfiable
}

// forgetAnswers makes Possible ask again, after the ties among known variables have changed.
func (d *diagram) forgetAnswers() {
	for _, n := range d.buckets {
		for ; n != nil; n = n.next {
			n.possible = unasked
		}
	}
}

// Nearly every guard has a possible state among its first few paths, and finding one builds no node.
const probeTries = 64

type choice struct {
	variable *Variable
	value    int
}

// A probe looks for one state of a guard that breaks no tie.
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
