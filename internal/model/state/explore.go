package state

// Path is one run of a function under Explore: the states that agree with every answer so far.
type Path struct {
	guard   Guard
	pending []Guard
}

// Explore runs a function written for one state on all the states of start. Wherever the function asks
// about a guard that could go either way, the other answer gets a run of its own.
// It returns the states that were left unexplored after limit runs.
func Explore(start Guard, limit int, run func(*Path)) (rest Guard) {
	if !start.Possible() {
		return Never
	}
	path := &Path{pending: []Guard{start}}
	for ; len(path.pending) > 0; limit-- {
		path.guard, path.pending = path.pending[0], path.pending[1:]
		if limit <= 0 || path.guard.TooComplex() {
			rest = rest.Or(path.guard)
			continue
		}
		run(path)
	}
	return rest
}

// Guard holds in the states that this run stands for. It is final when the run ends.
func (p *Path) Guard() Guard { return p.guard }

// Decide says whether g holds on this run.
func (p *Path) Decide(g Guard) bool {
	if g == Always || g == Never {
		return g == Always
	}
	yes := p.guard.And(g)
	if yes == p.guard {
		return true
	}
	if !yes.Possible() {
		return false
	}
	if no := p.guard.Without(g); no.Possible() {
		p.pending = append(p.pending, no)
		p.guard = yes
	}
	return true
}
