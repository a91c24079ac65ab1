package state

import (
	"fmt"
	"slices"
	"strings"
)

// A case is put as at most maxClauses alternatives, each of at most maxConditions conditions.
const (
	maxClauses    = 2
	maxConditions = 4
)

// Case tells some states apart from the others that they are listed with.
type Case struct {
	// Values is its state nearest to a new game, and Distance how far that is.
	Values   Assignment
	Distance int
	// Words is what sets it apart, and says so where it leaves something out. It is empty if nothing does.
	Words string
	// Brief says that Words is the whole of it, in one short clause.
	Brief bool
}

// Case describes the states of g within those of among, whose own conditions go unsaid.
// Where a Witness gives one example, this gives the conditions.
func (s *Space) Case(g, among Guard) Case {
	var c Case
	var clauses []string
	others := among.Without(g)
	rest := g.And(among)
	for ; rest.Possible() && len(clauses) < maxClauses; rest = rest.And(among) {
		tied := rest.And(tiesOf(rest))
		if tied.n.isLeaf() {
			break
		}
		values := s.nearest(tied.n)
		if clauses == nil {
			c.Values = values
			for v, value := range values {
				c.Distance += s.distance(v, value)
			}
		}
		covered, conditions := s.widen(rest, among, others, values)
		rest = rest.Without(covered)
		c.Brief = clauses == nil && len(conditions) < maxConditions && !rest.Possible()
		if extra := len(conditions) - maxConditions; extra > 1 {
			conditions = append(conditions[:maxConditions], fmt.Sprintf("and %d more conditions", extra))
		}
		if clause := strings.Join(conditions, ", "); !slices.Contains(clauses, clause) {
			clauses = append(clauses, clause)
		} else {
			break
		}
	}
	if len(clauses) > 0 && rest.Possible() {
		clauses = append(clauses, "in some other cases")
	}
	c.Words = strings.Join(clauses, "; or ")
	return c
}

// widen frees one state of g, a variable at a time, as far as it can without meeting others.
// It returns the states so covered, and their conditions: first those that a new game does not meet.
func (s *Space) widen(g, among, others Guard, values Assignment) (covered Guard, conditions []string) {
	deciding := decidingVariables(g, values)
	changed := func(v *Variable) bool { return values.of(v) != v.initial }
	deciding = append(slices.DeleteFunc(slices.Clone(deciding), changed), slices.DeleteFunc(deciding, func(v *Variable) bool { return !changed(v) })...)
	// fixed[i] holds where the variables from the i-th on keep their values.
	fixed := make([]Guard, len(deciding)+1)
	fixed[len(deciding)] = Always
	for i, v := range slices.Backward(deciding) {
		fixed[i] = fixed[i+1].And(v.At(values.of(v)))
	}

	covered = Always
	var met []string
	for i, v := range deciding {
		clash := others.And(covered).And(fixed[i+1])
		if !clash.Possible() {
			continue
		}
		var fitting, barred []int
		for value := range v.Values {
			switch at := v.At(value); {
			case value != values.of(v) && clash.Overlaps(at):
				barred = append(barred, value)
			case among.Overlaps(at):
				fitting = append(fitting, value)
			}
		}
		covered = covered.And(v.Where(func(value int) bool { return slices.Contains(fitting, value) }))
		switch phrase := s.contrast(v, fitting, barred); {
		case slices.Contains(conditions, phrase) || slices.Contains(met, phrase):
		case changed(v):
			conditions = append(conditions, phrase)
		default:
			met = append(met, phrase)
		}
	}
	return covered, append(conditions, met...)
}

// contrast words a choice of values exactly, where describe may name only the first few.
func (s *Space) contrast(v *Variable, fitting, barred []int) string {
	names := make([]string, len(fitting))
	for i, value := range fitting {
		names[i] = v.Values[value]
	}
	isRelationship := v.item != "" && v.family == nil
	switch {
	case len(fitting) == 0:
		return "in some cases"
	case v == s.Year && len(fitting) > 1 && fitting[0]+len(fitting) < len(v.Values):
		return "in year " + List(names, "or")
	case isRelationship && slices.Equal(barred, []int{unmet}):
		return relationshipPhrase(v.item, []int{friendly})
	case isRelationship && len(fitting) > 1 && len(barred) == 1 && barred[0] != friendly:
		return "not " + relationshipPhrase(v.item, barred)
	case isRelationship && (len(fitting) > 1 || fitting[0] == friendly):
		return fmt.Sprintf("when %s is %s", v.item, strings.ToLower(List(names, "or")))
	case v.phrase == nil && len(barred) == 1 && len(fitting) > 1:
		return "unless " + strings.TrimPrefix(v.describe(barred), "when ")
	case v.phrase == nil && len(fitting) > 1:
		return fmt.Sprintf("when %s is %s", v.Name, List(names, "or"))
	}
	return v.describe(fitting)
}
