// Package state describes sets of game states: the variables of a save, guards over them,
// and one witness of a guard in plain words.
package state

// Guard is a set of game states, held as a reduced, shared, multi-valued decision diagram,
// so equal sets are == to each other. The zero Guard is empty.
// Guards of one Space must not be combined from several goroutines at once.
type Guard struct{ n *node }

type node struct {
	variable *Variable
	kids     []*node
	id       uint32
	mark     uint32
	next     *node // in the unique table's bucket
	negation *node
	hash     uint32
	// place is where a traversal that has marked the node keeps its result.
	place int32
	// kinds are those of the variables at and below the node.
	kinds    Kind
	possible satisfiability
}

var (
	trueNode     = &node{id: 1}
	overflowNode = &node{id: 2}

	// Never holds in no state.
	Never = Guard{}
	// Always holds in every state.
	Always = Guard{trueNode}
)

const firstNodeID = 3

func (n *node) isLeaf() bool { return n == nil || n.variable == nil }

func (n *node) key() uint32 {
	if n == nil {
		return 0
	}
	return n.id
}

// kid is what is left of n once v, which is at or above n's variable, has a value.
func (n *node) kid(v *Variable, value int) *node {
	if n.variable == v {
		return n.kids[value]
	}
	return n
}

// When is Always or Never.
func When(holds bool) Guard {
	if holds {
		return Always
	}
	return Never
}

// TooComplex reports whether the guard passed a size limit, so that nothing is known of it.
// Whatever is built from such a guard is too complex as well.
func (g Guard) TooComplex() bool { return g.n == overflowNode }

// And holds where both hold.
func (g Guard) And(h Guard) Guard { return combine(opAnd, g.n, h.n) }

// Or holds where either holds.
func (g Guard) Or(h Guard) Guard { return combine(opOr, g.n, h.n) }

// Without holds where g does and h does not.
func (g Guard) Without(h Guard) Guard {
	if g == Never || g == h && !g.TooComplex() {
		return Never
	}
	return g.And(h.Not())
}

// Not holds where g does not.
func (g Guard) Not() Guard {
	if g.n.isLeaf() {
		return Guard{negateLeaf(g.n)}
	}
	d := g.n.variable.diagram
	d.begin()
	return d.end(d.negate(g.n))
}

// Implies reports whether h is known to hold in every possible state in which g does.
func (g Guard) Implies(h Guard) bool { return !probeBoth(g.n, h.n, true) && !g.Without(h).Possible() }

// Overlaps reports whether both can hold in one possible state.
func (g Guard) Overlaps(h Guard) bool { return probeBoth(g.n, h.n, false) || g.And(h).Possible() }

// ForSome holds where some values of the variables of these kinds would make g hold.
func (g Guard) ForSome(kinds Kind) Guard {
	return g.rebuild(func(d *diagram, n *node, visit func(*node) *node) (*node, bool) {
		if n.variable.Kind&kinds == 0 {
			return n, n.kinds&kinds == 0
		}
		if n.kinds&^kinds == 0 {
			return trueNode, true
		}
		var union *node
		for i, kid := range n.kids {
			if union != trueNode && (i == 0 || kid != n.kids[i-1]) {
				union = d.apply(opOr, union, visit(kid))
			}
		}
		return union, true
	})
}

// AtStart is g with the chosen variables as they are on a new game's first morning.
func (g Guard) AtStart(chosen func(*Variable) bool) Guard {
	return g.rebuild(func(_ *diagram, n *node, visit func(*node) *node) (*node, bool) {
		if !chosen(n.variable) {
			return nil, false
		}
		return visit(n.kids[n.variable.initial]), true
	})
}

// Given is g with some variables fixed. Values are indexes into Variable.Values.
func (g Guard) Given(values Assignment) Guard {
	return g.rebuild(func(_ *diagram, n *node, visit func(*node) *node) (*node, bool) {
		value, fixed := values[n.variable]
		if !fixed {
			return nil, false
		}
		return visit(n.kids[value]), true
	})
}

// rebuild copies the diagram, and lets replace give another node for any of them.
func (g Guard) rebuild(replace func(d *diagram, n *node, visit func(*node) *node) (*node, bool)) Guard {
	if g.n.isLeaf() {
		return g
	}
	d := g.n.variable.diagram
	d.begin()
	d.mark, d.rebuilt = d.mark+1, d.rebuilt[:0]
	var visit func(*node) *node
	visit = func(n *node) *node {
		if n.isLeaf() {
			return n
		}
		if n.mark == d.mark {
			return d.rebuilt[n.place]
		}
		out, replaced := replace(d, n, visit)
		if !replaced {
			out = d.build(n.variable, func(value int) *node { return visit(n.kids[value]) })
		}
		n.mark, n.place, d.rebuilt = d.mark, int32(len(d.rebuilt)), append(d.rebuilt, out)
		return out
	}
	return d.end(visit(g.n))
}

// Assignment gives variables their values, as indexes. A variable left out is as on a new game.
type Assignment map[*Variable]int

// Holds reports whether one state is in the set.
func (g Guard) Holds(values Assignment) bool {
	n := g.n
	for !n.isLeaf() {
		value, ok := values[n.variable]
		if !ok {
			value = n.variable.initial
		}
		n = n.kids[value]
	}
	return n == trueNode
}

// Variables lists what the guard depends on, in a fixed order.
func (g Guard) Variables() []*Variable {
	if g.n.isLeaf() {
		return nil
	}
	return g.n.variable.diagram.support(g.n)
}
