package calendar

import "schedlint/internal/model/state"

// holds says whether a guard holds in one state.
type holds = func(state.Guard) bool

// A memo keeps a function's values by the answers that it was given about the state, as a tree of questions.
type memo[Value any] struct {
	question state.Guard
	yes, no  *memo[Value]
	value    Value
	known    bool
}

// get runs compute unless an earlier state gave the same answers.
// Questions for which matters is false must have the same answer on every call.
func (m *memo[Value]) get(answer, matters holds, compute func(holds) Value) Value {
	root := m
	for m.yes != nil {
		m = m.branch(answer(m.question))
	}
	if m.known {
		return m.value
	}
	answers := map[state.Guard]bool{state.Always: true, state.Never: false}
	for above := root; above != m; above = above.branch(answers[above.question]) {
		answers[above.question] = answer(above.question)
	}
	value := compute(func(g state.Guard) bool {
		held, asked := answers[g]
		if !asked {
			held = answer(g)
			answers[g] = held
			if matters(g) {
				m.question, m.yes, m.no = g, &memo[Value]{}, &memo[Value]{}
				m = m.branch(held)
			}
		}
		return held
	})
	m.value, m.known = value, true
	return value
}

func (m *memo[Value]) branch(held bool) *memo[Value] {
	if held {
		return m.yes
	}
	return m.no
}

func everyQuestion(state.Guard) bool { return true }

// intern gives the one pointer that stands for all values of an identity.
func intern[Identity comparable, Value any](known map[Identity]*Value, identity Identity, value Value) *Value {
	if known[identity] == nil {
		known[identity] = &value
	}
	return known[identity]
}
