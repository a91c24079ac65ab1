package state

import "testing"

func TestCaseWords(t *testing.T) {
	s := NewSpace(Options{})
	event := func(id string) Guard { return s.Fact("HasSeenEvent", id) }
	mode := s.Choice("Mode", Free, []string{"a", "b", "c", "d", "e", "f"}, "a")
	_, statuses := s.Relationships("Sam")
	for _, c := range []struct {
		g, among Guard
		want     string
	}{
		{Always, Always, ""},
		{event("1"), event("1"), ""},
		{event("1").And(event("2")), event("1"), "after event 2"},
		{event("2").Without(event("1")), Always, "after event 2, before event 1"},
		{event("1").Or(event("2")), Always, "after event 2; or after event 1"},
		{event("1").Or(event("2")).Or(event("3")), Always, "after event 3; or after event 2; or in some other cases"},
		{mode.Is("c").Not(), Always, "unless Mode is c"},
		{mode.Is("b", "c", "d", "e"), Always, "when Mode is b, c, d or e"},
		{s.Year.Between(2, 3), Always, "in year 2 or 3"},
		{s.Year.Between(1, 1).Not(), Always, "from year 2"},
		{s.Married("Sam").Not(), Always, "not married to Sam"},
		{statuses[unmet].Not(), Always, "after meeting Sam"},
		{statuses[dating].Or(statuses[engaged]), s.Married("Sam").Not(), "when Sam is dating or engaged"},
	} {
		got, _ := s.Case(c.g, c.among)
		if values, _ := s.Nearest(c.g); got != c.want || !c.g.Holds(values) {
			t.Errorf("got %q in %v, want %q", got, s.Settings(values), c.want)
		}
	}
}
