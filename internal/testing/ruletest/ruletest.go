// Package ruletest checks small packs with every rule, and compares all that is said of them.
package ruletest

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"schedlint/internal/check"
	"schedlint/internal/game"
	"schedlint/internal/model/merge"
	"schedlint/internal/model/mods"
	"schedlint/internal/model/state"
	"schedlint/internal/result"
	"schedlint/internal/result/diag"
	"schedlint/internal/rules"
	"schedlint/internal/testing/packtest"
	"schedlint/internal/view/summary"
	"schedlint/schedule"
)

// A Case is some packs and all that a check says of them.
type Case struct {
	Name string
	// Schedule is the Entries of the NPC Wren, whom the first pack adds if this is set.
	Schedule string
	// Changes are more patches of the first pack.
	Changes []string
	// First gives the first pack's other parts.
	First        packtest.Pack
	Others, With []packtest.Pack
	Version      schedule.Version
	Installed    bool
	Set          []string
	Supplied     mods.Supplied
	// Want has a line for each finding, "level rule text-at-fault", and each unverified item, "unverified code name".
	Want []string
	// Only, if set, picks the findings that count.
	Only func(*diag.Finding) bool
	// Says must each occur in the words of some finding.
	Says []string
}

// The assets of the NPC that a Case adds.
const WrenSchedule, WrenLines = "Characters/schedules/Wren", "Strings/schedules/Wren"

// Input builds the case's packs.
func (c Case) Input(t *testing.T) check.Input {
	t.Helper()
	first := c.First
	if first.ID == "" {
		first.ID = "Test.Wren"
	}
	if c.Schedule != "" {
		first.Changes = append(first.Changes, packtest.NPC("Wren"), packtest.Edit(WrenSchedule, c.Schedule))
	}
	first.Changes = append(first.Changes, c.Changes...)
	pins, err := state.ParsePins(c.Set)
	if err != nil {
		t.Fatal(err)
	}
	return check.Input{Supplied: c.Supplied, Input: merge.Input{
		Mods: packtest.Mods(t, append([]packtest.Pack{first}, c.Others...)...), With: packtest.Mods(t, c.With...),
		Game: game.Builtin(c.Version), Installed: c.Installed, Pins: pins,
	}}
}

// Summarise gives a result in the form of Case.Want.
func Summarise(r *result.Result) []string {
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

// RunCases checks each case in a subtest.
func RunCases(t *testing.T, cases []Case) {
	t.Helper()
	for _, c := range cases {
		t.Run(c.Name, func(t *testing.T) {
			r := Check(c.Input(t))
			r.Findings = slices.DeleteFunc(r.Findings, func(f diag.Finding) bool { return c.Only != nil && !c.Only(&f) })
			var words strings.Builder
			for _, f := range r.Findings {
				fmt.Fprintf(&words, "%s | %s | %s | %s\n", f.Message, f.Effect, f.When, f.Suggestion)
				if f.Message == "" || f.Effect == "" || f.Suggestion == "" || f.Span.IsZero() {
					t.Errorf("a finding lacks its place, message, effect or suggestion: %+v", f)
				}
			}
			if got, want := Summarise(r), slices.Sorted(slices.Values(c.Want)); !slices.Equal(got, want) {
				t.Errorf("got  %q\nwant %q\n%s", got, want, words.String())
			}
			for _, phrase := range c.Says {
				if !strings.Contains(words.String(), phrase) {
					t.Errorf("no finding says %q:\n%s", phrase, words.String())
				}
			}
		})
	}
}

// Check applies every rule.
func Check(in check.Input) *result.Result { return summary.Of(rules.Run(in), false) }
