package budget

// An Allowance is a budget for one kind of work that may be left undone. Once it is spent, that work is
// listed as unverified and the run goes on. It is not safe for concurrent use.
type Allowance struct {
	meter *Meter
	left  Units
}

// Allowance gives a kind of work as much as the whole budget, divided by parts. It takes nothing from the meter.
func (m *Meter) Allowance(parts int) *Allowance { return &Allowance{m, m.whole / Units(parts)} }

// Spend pays for count things. It unwinds the stack only if the run is cancelled.
func (a *Allowance) Spend(count int, cost Units) {
	a.left -= Units(count) * cost
	a.meter.Poll()
}

// Spent reports whether no more of this work should be started.
func (a *Allowance) Spent() bool { return a.left < 0 }
