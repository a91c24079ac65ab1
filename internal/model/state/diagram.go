package state

import (
	"cmp"
	"slices"
)

// Limits are counts, never times, so that equal input gives equal results.
const (
	// MaxSteps bounds the nodes that one operation on guards may build.
	MaxSteps = 100_000
	// MaxNodes bounds the nodes of one run.
	MaxNodes = 1_500_000
	// MaxWork bounds the steps of one run, whether or not they lead to new nodes. Only those past
	// an operation's first freeSteps count, so that a large run of ordinary guards never meets it.
	MaxWork   = 1_000_000
	freeSteps = 64
	// Each mod adds perMod to both limits, up to maxMore in all.
	perMod, maxMore = 10_000, 3_000_000
	// After this many overflows the input is too complex for us, so each operation gets only reducedSteps.
	manyOverflows = 20
	reducedSteps  = 1_000
	// maxMemos keeps the table of results small enough for the processor's caches.
	maxMemos = 1 << 18
)

type operation uint8

const (
	opAnd operation = iota + 1
	opOr
)

type memo struct {
	op     operation
	a, b   uint32
	result *node
}

// diagram owns the nodes of one Space.
type diagram struct {
	buckets    []*node
	memos      []memo // a cache: a new result may overwrite another
	count      int
	scratch    []*node
	spareNodes []node
	spareKids  []*node
	steps      int // left for the operation under way
	free       int // of those, the steps that do not count as work
	overflows  int
	work       int
	more       int // than MaxNodes and MaxWork
	mark       uint32
	// rebuilt holds what the rebuild under way has made of each node that it has marked.
	rebuilt []*node
	probe   probe
}

func newDiagram(mods int) *diagram {
	const initialSize = 1 << 10
	return &diagram{more: min(mods*perMod, maxMore), buckets: make([]*node, initialSize), memos: make([]memo, initialSize)}
}

func (d *diagram) begin() {
	d.steps, d.free = MaxSteps, freeSteps
	if d.overflows >= manyOverflows {
		d.steps = reducedSteps
	}
}

func (d *diagram) exhausted() bool { return d.count >= MaxNodes+d.more || d.work >= MaxWork+d.more }

func (d *diagram) end(n *node) Guard {
	if n == overflowNode {
		d.overflows++
	}
	return Guard{n}
}

func combine(op operation, a, b *node) Guard {
	if out, answered := shortcut(op, a, b); answered {
		return Guard{out}
	}
	d := a.variable.diagram
	d.begin()
	return d.end(d.apply(op, a, b))
}

// shortcut answers every operation that involves a leaf.
func shortcut(op operation, a, b *node) (*node, bool) {
	var absorbing, neutral *node = nil, trueNode
	if op == opOr {
		absorbing, neutral = neutral, absorbing
	}
	switch {
	case a == absorbing || b == absorbing:
		return absorbing, true
	case a == neutral || a == b:
		return b, true
	case b == neutral:
		return a, true
	case a == overflowNode || b == overflowNode:
		return overflowNode, true
	case a.negation == b:
		return absorbing, true
	}
	return nil, false
}

func (d *diagram) apply(op operation, a, b *node) *node {
	if out, answered := shortcut(op, a, b); answered {
		return out
	}
	if a.id > b.id {
		a, b = b, a
	}
	hash := mix(mix(uint64(op), a.id), b.id)
	if m := &d.memos[hash&uint64(len(d.memos)-1)]; m.op == op && m.a == a.id && m.b == b.id {
		return m.result
	}
	top := a.variable
	if b.variable.level < top.level {
		top = b.variable
	}
	if !d.step() {
		return overflowNode
	}
	// Most days of a season, and most hearts, lead to the same kids as the one before.
	base := len(d.scratch)
	var lastA, lastB, last *node
	for value := range top.Values {
		if kidA, kidB := a.kid(top, value), b.kid(top, value); value == 0 || kidA != lastA || kidB != lastB {
			if lastA, lastB, last = kidA, kidB, d.apply(op, kidA, kidB); last == overflowNode {
				break
			}
		}
		d.scratch = append(d.scratch, last)
	}
	out := d.finish(top, base)
	if out != overflowNode {
		d.memos[hash&uint64(len(d.memos)-1)] = memo{op, a.id, b.id, out}
	}
	return out
}

// remembers reports whether apply would have its result at once.
func (d *diagram) remembers(op operation, a, b *node) bool {
	first, second := min(a.id, b.id), max(a.id, b.id)
	m := &d.memos[mix(mix(uint64(op), first), second)&uint64(len(d.memos)-1)]
	return m.op == op && m.a == first && m.b == second
}

func negateLeaf(n *node) *node {
	switch n {
	case nil:
		return trueNode
	case trueNode:
		return nil
	}
	return n
}

func (d *diagram) negate(n *node) *node {
	if n.isLeaf() {
		return negateLeaf(n)
	}
	if n.negation == nil {
		out := d.build(n.variable, func(value int) *node { return d.negate(n.kids[value]) })
		if out == overflowNode {
			return out
		}
		n.negation, out.negation = out, n
	}
	return n.negation
}

// step pays for one node, and reports whether the limits allow it.
func (d *diagram) step() bool {
	if d.steps--; d.steps < 0 || d.exhausted() {
		return false
	}
	if d.free--; d.free < 0 {
		d.work++
	}
	return true
}

// build gives the one node that branches on v to these kids.
func (d *diagram) build(v *Variable, kid func(value int) *node) *node {
	if !d.step() {
		return overflowNode
	}
	base := len(d.scratch)
	for value := range v.Values {
		next := kid(value)
		if next == overflowNode {
			break
		}
		d.scratch = append(d.scratch, next)
	}
	return d.finish(v, base)
}

// finish takes the kids from base on off the scratch list. Too few of them mean an overflow.
func (d *diagram) finish(v *Variable, base int) *node {
	out := overflowNode
	if kids := d.scratch[base:]; len(kids) == len(v.Values) {
		out = d.intern(v, kids)
	}
	d.scratch = d.scratch[:base]
	return out
}

func (d *diagram) intern(v *Variable, kids []*node) *node {
	// A run of equal kids is hashed once.
	hash, kinds, runs := uint64(v.level), v.Kind, 0
	for i, kid := range kids {
		if i == 0 || kid != kids[i-1] {
			if hash, runs = mix(hash+uint64(i), kid.key()), runs+1; kid != nil {
				kinds |= kid.kinds
			}
		}
	}
	if runs == 1 {
		return kids[0]
	}
	bucket := &d.buckets[hash&uint64(len(d.buckets)-1)]
	for n := *bucket; n != nil; n = n.next {
		if n.hash == uint32(hash) && n.variable == v && slices.Equal(n.kids, kids) {
			return n
		}
	}
	n := d.allocate(kids)
	n.variable, n.id, n.hash, n.kinds, n.next = v, uint32(d.count+firstNodeID), uint32(hash), kinds, *bucket
	*bucket = n
	if d.count++; d.count > len(d.buckets) && 2*d.count < MaxNodes+d.more {
		d.grow()
	}
	return n
}

// allocate takes nodes from a block of many, since no node is freed before its diagram is.
func (d *diagram) allocate(kids []*node) *node {
	const block = 256
	if len(d.spareNodes) == 0 {
		d.spareNodes = make([]node, block)
	}
	if len(d.spareKids) < len(kids) {
		d.spareKids = make([]*node, max(8*block, len(kids)))
	}
	n := &d.spareNodes[0]
	n.kids = d.spareKids[:copy(d.spareKids, kids)]
	d.spareNodes, d.spareKids = d.spareNodes[1:], d.spareKids[len(kids):]
	return n
}

func (d *diagram) grow() {
	old := d.buckets
	d.buckets = make([]*node, 4*len(old))
	d.memos = make([]memo, min(len(d.buckets), maxMemos))
	for _, n := range old {
		for n != nil {
			next := n.next
			bucket := &d.buckets[int(n.hash)&(len(d.buckets)-1)]
			n.next, *bucket = *bucket, n
			n = next
		}
	}
}

func mix(hash uint64, id uint32) uint64 {
	hash = (hash ^ uint64(id)) * 0x9E3779B97F4A7C15
	return hash ^ hash>>29
}

// support lists the variables below the roots by level, and leaves each of them marked.
func (d *diagram) support(roots ...*node) []*Variable {
	d.mark++
	var found []*Variable
	var visit func(*node)
	visit = func(n *node) {
		n.mark = d.mark
		if n.variable.mark != d.mark {
			n.variable.mark = d.mark
			found = append(found, n.variable)
		}
		for _, kid := range n.kids {
			if !kid.isLeaf() && kid.mark != d.mark {
				visit(kid)
			}
		}
	}
	for _, root := range roots {
		if !root.isLeaf() {
			visit(root)
		}
	}
	slices.SortFunc(found, func(a, b *Variable) int { return cmp.Compare(a.level, b.level) })
	return found
}
