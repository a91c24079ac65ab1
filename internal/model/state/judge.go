package state

// Certainty says whether a player will meet a fault.
type Certainty int

// The degrees of certainty, in rising order.
const (
	// Impossible faults hold in no state in which the script runs.
	Impossible Certainty = iota
	// Undecided faults have guards that passed a size limit.
	Undecided
	// Doubtful faults need a state that the story may rule out.
	Doubtful
	// Certain faults are met whatever the story is.
	Certain
)

const (
	unknownToUs = Uncomputable | Moment
	hidden      = Opaque | unknownToUs
	notFree     = Progress | hidden
)

// Judge says how sure a fault is, given the states in which the script runs and those in which the fault holds.
func Judge(runs, fault Guard) Certainty {
	bad := runs.And(fault)
	if !bad.Possible() {
		return Impossible
	}
	if bad.TooComplex() {
		return Undecided
	}
	// Several spouses need a mod that allows them, which the player may not have.
	// A late year stands for many, and what is missing in one of them may be there in the one that matters.
	exact := bad.And(inExactYears(bad))
	if !exact.Overlaps(oneSpouseAtMost(bad)) {
		return Doubtful
	}
	// An engagement lasts a few days, which may not include the day of the fault.
	if single := notEngaged(bad); runs.Overlaps(single) && !bad.Overlaps(single) {
		return Doubtful
	}
	ties := tiesOf(runs, bad)
	newGame := func(v *Variable) bool { return v.Kind&(Progress|Opaque) != 0 }
	tests := []func() Guard{
		// In some free state the script can run, and the fault holds in every story in which it does.
		func() Guard { return forAll(ties.And(runs), bad, notFree) },
		// In some free and progress state, both hold whatever the opaque facts are.
		func() Guard { return forAll(ties, exact, hidden) },
		// Both hold on a new game, whatever the uncomputable tokens are.
		func() Guard { return forAll(ties.AtStart(newGame), bad.AtStart(newGame), unknownToUs) },
	}
	for _, test := range tests {
		if states := test(); states != Never && !states.TooComplex() {
			return Certain
		}
	}
	// Past its limits, the diagram counts every guard as possible, even one that ties rule out.
	if !bad.n.isLeaf() && bad.n.variable.diagram.exhausted() {
		return Undecided
	}
	return Doubtful
}

// forAll holds where some values of the variables of these kinds meet the scope, and g holds for all that do.
func forAll(scope, g Guard, kinds Kind) Guard {
	return scope.ForSome(kinds).Without(scope.Without(g).ForSome(kinds))
}
