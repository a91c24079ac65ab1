package state

import (
	"math/rand/v2"
	"testing"
)

func TestShortCutsAgreeWithBuildingTheGuard(t *testing.T) {
	s, r := newSpace(t, false), rand.New(rand.NewPCG(1, 2))
	variables := []*Variable{s.Season, s.Day, s.Weather, s.Hearts("Sam"), s.Choice("Option", Free, booleans, "false")}
	for range 500 {
		a, b, c := randomFormula(r, variables, 2).guard, randomFormula(r, variables, 2).guard, randomFormula(r, variables, 2).guard
		overlaps, implies := a.Overlaps(b), a.Implies(c)
		if overlaps != a.And(b).Possible() || implies == a.Without(c).Possible() {
			t.Fatal("Overlaps or Implies disagrees with Possible")
		}
		if All([]Guard{a, b, c}) != a.And(b).And(c) || Any([]Guard{a, b, c}) != a.Or(b).Or(c) {
			t.Fatal("All or Any disagrees with joining one by one")
		}
		season, day := r.IntN(len(Seasons)), r.IntN(DaysInSeason)
		if on := s.DatesOf(a)[season]>>day&1 == 1; on != (a.Given(Assignment{s.Season: season, s.Day: day}) != Never) {
			t.Fatal("DatesOf disagrees with fixing the date")
		}
	}
}
