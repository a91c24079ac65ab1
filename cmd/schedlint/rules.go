package main

import (
	"fmt"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"schedlint/internal/base/typo"
	"schedlint/internal/engine"
	"schedlint/internal/report"
	"schedlint/internal/result"
)

func (a *app) rulesCommand() *cobra.Command {
	var format string
	command := &cobra.Command{
		Use:   "rules [NAME]",
		Short: "List the rules, or explain one",
		Long:  "List the rules, or explain one. A finding's rule is the name in [brackets] at the end of its first line.",
		Example: `  schedlint rules
  schedlint rules missing-goto-target`,
		Args: atMostOne("NAME"),
		ValidArgsFunction: func(*cobra.Command, []string, string) ([]string, cobra.ShellCompDirective) {
			return engine.RuleNames(), cobra.ShellCompDirectiveNoFileComp
		},
		RunE: func(_ *cobra.Command, names []string) error {
			rules, err := chooseRules(names)
			if err != nil {
				return err
			}
			switch chosen, _ := report.ParseFormat(format); {
			case chosen == report.Markdown:
				return a.print(rulesPage(rules))
			case chosen != report.Text:
				return fmt.Errorf("rules has the formats text and markdown, not %q", format)
			case len(names) == 0:
				return a.print(rulesList(rules))
			}
			rule := rules[0]
			return a.print(fmt.Sprintf("%s (%s)\n\n%s\n\n%s\n", rule.ID, rule.Severity, rule.Summary, strings.TrimSpace(rule.Doc)))
		},
	}
	command.Flags().StringVar(&format, "format", string(report.Text), "`FORMAT`: text, or markdown for the rules in full")
	return command
}

// chooseRules gives the rule that is named, or all of them.
func chooseRules(names []string) ([]result.Rule, error) {
	rules := engine.Rules()
	if len(names) == 0 {
		return rules, nil
	}
	name := strings.ToLower(strings.Trim(names[0], "[]"))
	if at := slices.Index(engine.RuleNames(), name); at >= 0 {
		return rules[at : at+1], nil
	}
	if meant, ok := typo.Nearest(name, engine.RuleNames()); ok {
		return nil, fmt.Errorf("no rule is called %q; did you mean %q?", names[0], meant)
	}
	return nil, fmt.Errorf(`no rule is called %q; "schedlint rules" lists them`, names[0])
}

func rulesList(rules []result.Rule) string {
	width := 0
	for _, rule := range rules {
		width = max(width, len(rule.ID))
	}
	var list strings.Builder
	for _, rule := range rules {
		fmt.Fprintf(&list, "%-*s  %-7s  %s\n", width, rule.ID, rule.Severity, rule.Summary)
	}
	return list.String()
}

// rulesPage is docs/rules.md.
func rulesPage(rules []result.Rule) string {
	var page strings.Builder
	page.WriteString(`# Rules

<!-- Generated from the rules' own text. To refresh: go test ./cmd/schedlint -run TestRulesPage -update -->

Each rule is listed with the worst level that it gives; a finding is milder where the fault may never show.
` + "`schedlint rules NAME`" + ` prints the same text. To change a level or accept a finding, see [settings](settings.md).

| Rule | Level | Finds |
|---|---|---|
`)
	for _, rule := range rules {
		fmt.Fprintf(&page, "| [%s](#%[1]s) | %s | %s |\n", rule.ID, rule.Severity, strings.ReplaceAll(rule.Summary, "|", `\|`))
	}
	for _, rule := range rules {
		fmt.Fprintf(&page, "\n## %s\n\n%s\n\n%s\n", rule.ID, rule.Summary, strings.TrimSpace(rule.Doc))
	}
	return page.String()
}
