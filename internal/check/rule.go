package check

import (
	"slices"
	"strings"

	"schedlint/internal/result"
	"schedlint/internal/result/diag"
)

// Rule is one kind of finding.
type Rule struct {
	// ID is permanent: settings, baselines and SARIF refer to it.
	ID string
	// Severity is the worst level that the rule gives.
	Severity diag.Severity
	Summary  string
	// Doc says what happens in the game and what to do, in Markdown.
	Doc string
	// Bad and Good are an example of the fault and its repair, as they would stand in a pack.
	Bad, Good string
	// Run is nil for a rule whose findings come from another rule's work.
	Run func(*Pass)
}

// CombinationID is the rule that takes any fault which two mods make together.
const CombinationID = "conflict-in-combination"

// Describe gives the pages of some rules, sorted by ID.
func Describe(rules []*Rule) []result.Rule {
	var described []result.Rule
	for _, rule := range rules {
		doc := rule.Doc
		if rule.Bad != "" {
			doc += "\n\nWrong:\n\n```jsonc\n" + rule.Bad + "\n```\n\nRight:\n\n```jsonc\n" + rule.Good + "\n```"
		}
		described = append(described, result.Rule{ID: rule.ID, Severity: rule.Severity, Summary: rule.Summary, Doc: doc})
	}
	slices.SortFunc(described, func(a, b result.Rule) int { return strings.Compare(a.ID, b.ID) })
	return described
}
