package calendar

import (
	"strings"
	"testing"
)

func TestALineIsShownAsThePlayerReadsIt(t *testing.T) {
	for line, want := range map[string]string{
		"Hello.$0":                             "Hello.",
		"$h Hi, @!#$b#Bye.$12#$e#Again?$s":     "Hi, [player]! + Bye. + Again?",
		"Good day, ${sir^madam}$.":             "Good day, sir / madam.",
		"$c .5#Heads.$h#Tails.":                "Heads. + Tails.",
		"$q 1/2 old#Tea?#$r 1 0 yes#Yes.":      "Tea? + Yes.",
		"$y 'Tea?_Yes_Good._No_Pity.'":         "Tea?",
		"%Wren is asleep.%noturn":              "Wren is asleep.",
		"For %farm Farm.$h[(O)16 (O)18]":       "For [farm] Farm.",
		"It is 50% off, and costs 5$ [or so!]": "It is 50% off, and costs 5$ [or so!]",
	} {
		if got := strings.Join(spoken(line), " + "); got != want {
			t.Errorf("%s: got %q, want %q", line, got, want)
		}
	}
}
