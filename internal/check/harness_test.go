package check

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"schedlint/internal/game"
	"schedlint/internal/model/merge"
	"schedlint/internal/model/state"
	"schedlint/internal/result"
	"schedlint/internal/result/diag"
	"schedlint/internal/testing/packtest"
	"schedlint/schedule"
)

// A ruleCase is some packs and all that a check says of them.
type ruleCase struct {
	name string
	// schedule is the Entries of the NPC Wren, whom the first pack adds if this is set.
	schedule string
	// changes are more patches of the first pack.
	changes []string
	// first gives the first pack's other parts.
	first        packtest.Pack
	others, with []packtest.Pack
	version      schedule.Version
	installed    bool
	set          []string
	supplied     Supplied
	// want has a line for each finding, "level rule text-at-fault", and each unverified item, "unverified code name".
	want []string
	// only, if set, picks the findings that count.
	only func(*diag.Finding) bool
	// says must each occur in the words of some finding.
	says []string
}

const wrenSchedule, wrenLines = "Characters/schedules/Wren", "Strings/schedules/Wren"

func (c ruleCase) input(t *testing.T) Input {
	t.Helper()
	first := c.first
	if first.ID == "" {
		first.ID = "Test.Wren"
	}
	if c.schedule != "" {
		first.Changes = append(first.Changes, packtest.NPC("Wren"), packtest.Edit(wrenSchedule, c.schedule))
	}
	first.Changes = append(first.Changes, c.changes...)
	pins, err := state.ParsePins(c.set)
	if err != nil {
		t.Fatal(err)
	}
	return Input{Supplied: c.supplied, Input: merge.Input{
		Mods: packtest.Mods(t, append([]packtest.Pack{first}, c.others...)...), With: packtest.Mods(t, c.with...),
		Game: game.Builtin(c.version), Installed: c.installed, Pins: pins,
	}}
}

func summarise(r *result.Result) []string {
	var lines []string
	for _, f := range r.Findings {
		lines = append(lines, fmt.Sprintf("%s %s %s", f.Severity, f.Rule, f.Span.Content()))
	}
	for _, u := range r.Unverified {
		lines = append(lines, fmt.Sprintf("unverified %s %s", u.Code, u.Name))
	}
	slices.Sort(lines)
	return lines
}

func runCases(t *testing.T, cases []ruleCase) {
	t.Helper()
	for _, c := range cases {
		t.Run(c.name, func(t *testing.T) {
			r := Run(c.input(t))
			r.Findings = slices.DeleteFunc(r.Findings, func(f diag.Finding) bool { return c.only != nil && !c.only(&f) })
			var words strings.Builder
			for _, f := range r.Findings {
				fmt.Fprintf(&words, "%s | %s | %s | %s\n", f.Message, f.Effect, f.When, f.Suggestion)
				if f.Message == "" || f.Effect == "" || f.Suggestion == "" || f.Span.IsZero() {
					t.Errorf("a finding lacks its place, message, effect or suggestion: %+v", f)
				}
			}
			if got, want := summarise(r), slices.Sorted(slices.Values(c.want)); !slices.Equal(got, want) {
				t.Errorf("got  %q\nwant %q\n%s", got, want, words.String())
			}
			for _, phrase := range c.says {
				if !strings.Contains(words.String(), phrase) {
					t.Errorf("no finding says %q:\n%s", phrase, words.String())
				}
			}
		})
	}
}
