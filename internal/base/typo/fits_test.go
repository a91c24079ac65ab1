package typo

import (
	"strings"
	"testing"
)

func TestFits(t *testing.T) {
	for _, c := range []struct {
		name, pattern string
		want          bool
	}{
		{"ab", "ab", true}, {"abc", "ab", false}, {"Ab", "a*", false}, {"", "*", true},
		{"a1b2c", "a*b*c", true}, {"acb", "a*b*c", false}, {"aba", "ab*ba", false},
	} {
		if got := Fits(c.name, strings.Split(c.pattern, "*")); got != c.want {
			t.Errorf("%q against %q: %v", c.name, c.pattern, got)
		}
	}
}
