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

// Nearest gives the state of g that is nearest to a new game, and how far that is. It is cheaper than a Witness.
func (s *Space) Nearest(g Guard) (values Assignment, distance int) {
	values = s.nearest(g.And(tiesOf(g)).n)
	for v, value := range values {
		distance += s.distance(v, value)
	}
	return values, distance
}

// Case says how the states of g differ from the rest of among. It leaves out the conditions of among itself.
// Where a Witness gives one example, this gives the conditions, and says so if it leaves some out.
// It is brief if one short clause is the whole of it.
func (s *Space) Case(g, among Guard) (words string, brief bool) {
	var clauses []string
	others, rest := among.Without(g), g.And(among)
	for rest.Possible() && len(clauses) < maxClauses {
		values, _ := s.Nearest(rest)
		covered, conditions := s.widen(rest, among, others, values)
		rest = rest.Without(covered)
		brief = clauses == nil && len(conditions) < maxConditions && !rest.Possible()
		if extra := len(conditions) - maxConditions; extra > 1 {
			conditions = append(conditions[:maxConditions], fmt.Sprintf("and %d more conditions", extra))
		}
		clause := strings.Join(conditions, ", ")
		if slices.Contains(clauses, clause) {
			break
		}
		clauses = append(clauses, clause)
	}
	if rest.Possible() {
		clauses = append(slices.DeleteFunc(clauses, func(clause string) bool { return clause == "" }), "in some other cases")
	}
	return strings.Join(clauses, "; or "), brief
}

// widen starts from one state of g and allows more values, a variable at a time, but none that reach the states in others.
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
		// Hearts and the relationship limit each other, so one must fit what is said of the other.
		allowed := among
		if _, isPerson := v.Person(); isPerson {
			allowed = among.And(covered).And(fixed[i+1])
		}
		var fitting, excluded []int
		for value := range v.Values {
			switch at := v.At(value); {
			case value != values.of(v) && clash.Overlaps(at):
				excluded = append(excluded, value)
			case allowed.Overlaps(at):
				fitting = append(fitting, value)
			}
		}
		covered = covered.And(v.Where(func(value int) bool { return slices.Contains(fitting, value) }))
		switch phrase := s.contrast(v, fitting, excluded); {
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
func (s *Space) contrast(v *Variable, fitting, excluded []int) string {
	names := make([]string, len(fitting))
	for i, value := range fitting {
		names[i] = v.Values[value]
	}
	isRelationship := v.isRelationship()
	switch {
	case len(fitting) == 0: // a guard passed its size limit
		return "in some cases"
	case v == s.Year && len(fitting) > 1 && fitting[0]+len(fitting) < len(v.Values):
		return "in year " + List(names, "or")
	case isRelationship && slices.Equal(excluded, []int{unmet}):
		return relationshipPhrase(v.item, []int{friendly})
	case isRelationship && slices.Equal(fitting, []int{engaged, married}):
		return relationshipPhrase(v.item, fitting)
	case isRelationship && len(fitting) > 1 && (len(excluded) == 1 && excluded[0] != friendly || slices.Equal(excluded, []int{engaged, married})):
		return "not " + relationshipPhrase(v.item, excluded)
	case isRelationship && (len(fitting) > 1 || fitting[0] == friendly):
		return fmt.Sprintf("when %s is %s", v.item, strings.ToLower(List(names, "or")))
	case v.phrase == nil && len(excluded) == 1 && len(fitting) > 1:
		return "unless " + strings.TrimPrefix(v.describe(excluded), "when ")
	case v.phrase == nil && len(fitting) > 1:
		return fmt.Sprintf("when %s is %s", v.Name, List(names, "or"))
	}
	return v.describe(fitting)
}
