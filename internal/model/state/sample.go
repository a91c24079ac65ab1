package state

// Sample is the state of g that Witness would give, without the cost of putting it into words.
func (s *Space) Sample(g Guard) Assignment {
	if tied := g.And(tiesOf(g)); !tied.n.isLeaf() {
		return s.nearest(tied.n)
	}
	return nil
}

// Meets is Guard.Holds as a question about guards, for code that is written for one state.
func (a Assignment) Meets(g Guard) bool { return g.Holds(a) }
