package state

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"testing"
)

func newSpace(t *testing.T, oneState bool, settings ...string) *Space {
	t.Helper()
	pins, err := ParsePins(settings)
	if err != nil {
		t.Fatal(err)
	}
	return NewSpace(Options{Pins: pins, OneState: oneState, Festivals: map[string]string{"spring13": "Egg Day"}})
}

type formula struct {
	guard Guard
	holds func(Assignment) bool
}

func randomFormula(r *rand.Rand, variables []*Variable, depth int) formula {
	if depth == 0 {
		v := variables[r.IntN(len(variables))]
		value := r.IntN(len(v.Values))
		return formula{v.At(value), func(a Assignment) bool { return a.of(v) == value }}
	}
	x, y := randomFormula(r, variables, depth-1), randomFormula(r, variables, r.IntN(depth))
	switch r.IntN(3) {
	case 0:
		return formula{x.guard.And(y.guard), func(a Assignment) bool { return x.holds(a) && y.holds(a) }}
	case 1:
		return formula{x.guard.Or(y.guard), func(a Assignment) bool { return x.holds(a) || y.holds(a) }}
	}
	return formula{x.guard.Without(y.guard).Not(), func(a Assignment) bool { return !x.holds(a) || y.holds(a) }}
}

func allAssignments(variables []*Variable) []Assignment {
	if len(variables) == 0 {
		return []Assignment{{}}
	}
	var all []Assignment
	for value := range variables[0].Values {
		for _, rest := range allAssignments(variables[1:]) {
			rest[variables[0]] = value
			all = append(all, rest)
		}
	}
	return all
}

func TestGuardsAgreeWithBruteForce(t *testing.T) {
	s := newSpace(t, false)
	opaque := s.Choice("Secret", Opaque, []string{"a", "b", "c"}, "a")
	two, four := s.Draw("k", numbers(1, 2), "line 1"), s.Draw("k", numbers(1, 4), "line 1")
	variables := []*Variable{s.Season, opaque, two, four}
	all := allAssignments(variables)
	r := rand.New(rand.NewPCG(1, 2))
	for range 500 {
		f := randomFormula(r, variables, 4)
		possible := false
		for _, a := range all {
			if f.guard.Holds(a) != f.holds(a) {
				t.Fatal("a guard disagrees with its formula")
			}
			possible = possible || f.holds(a) && a[four]%2 == a[two]
			some := slices.ContainsFunc([]int{0, 1, 2}, func(value int) bool {
				return f.holds(Assignment{s.Season: a[s.Season], two: a[two], four: a[four], opaque: value})
			})
			if f.guard.ForSome(Opaque).Holds(a) != some {
				t.Fatal("ForSome disagrees with trying each value")
			}
		}
		if f.guard.Possible() != possible {
			t.Fatalf("Possible is %v, want %v", !possible, possible)
		}
		if possible && f.guard != Always && !f.holds(s.Witness(f.guard).Values) {
			t.Fatal("a witness is not in its guard")
		}
	}
}

func TestExploreSplitsStatesWithoutOverlap(t *testing.T) {
	s := newSpace(t, false)
	a, b := s.Fact("HasFlag", "a"), s.Fact("HasFlag", "b")
	ask := func(limit int) (runs int, covered, rest Guard) {
		rest = Explore(Always, limit, func(p *Path) {
			if p.Decide(a) {
				p.Decide(b)
			}
			if covered.Overlaps(p.Guard()) {
				t.Error("two runs share a state")
			}
			runs, covered = runs+1, covered.Or(p.Guard())
		})
		return runs, covered, rest
	}
	if runs, covered, rest := ask(10); runs != 3 || covered != Always || rest != Never {
		t.Errorf("%d runs, want 3 that cover every state", runs)
	}
	if runs, covered, rest := ask(2); runs != 2 || rest != covered.Not() {
		t.Errorf("%d runs, want 2 and the rest handed back", runs)
	}
}

func TestAGuardPastTheLimitIsUndecided(t *testing.T) {
	s := newSpace(t, false)
	const pairs = 40
	// With all the left halves ordered first, the guard must remember every one of them.
	for i := range pairs {
		s.Fact("HasFlag", fmt.Sprint("left", i))
	}
	some := Never
	for i := range pairs {
		some = some.Or(s.Fact("HasFlag", fmt.Sprint("left", i)).And(s.Fact("HasFlag", fmt.Sprint("right", i))))
	}
	if !some.TooComplex() || !s.Overflowed() || Judge(Always, some) != Undecided || some.And(Never) != Never {
		t.Error("the guard should be too complex, and judged undecided")
	}
}

func TestJudge(t *testing.T) {
	s := newSpace(t, false)
	event, other, code := s.Fact("HasSeenEvent", "1"), s.Fact("HasSeenEvent", "2"), s.Flag("Code", Uncomputable)
	for name, c := range map[string]struct {
		runs, fault Guard
		want        Certainty
	}{
		"in one season":                   {Always, s.Season.Is("fall"), Certain},
		"at some hearts":                  {Always, s.Hearts("Sam").Between(8, 14), Certain},
		"whenever the script runs":        {event, Always, Certain},
		"on a new game":                   {Always, event.Not(), Certain},
		"after an event":                  {Always, event, Doubtful},
		"after one event and not another": {event, other.Not(), Doubtful},
		"if some code says no":            {Always, code.Not(), Doubtful},
		"with one spouse":                 {s.Spouse("Sam"), s.Spouse("Leah").Not(), Certain},
		"with two spouses":                {s.Spouse("Sam"), s.Spouse("Leah"), Doubtful},
		"in snow in summer":               {s.Season.Is("summer"), s.Weather.Is("Snow"), Impossible},
	} {
		if got := Judge(c.runs, c.fault); got != c.want {
			t.Errorf("%s: %v, want %v", name, got, c.want)
		}
	}
}
