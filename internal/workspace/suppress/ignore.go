package suppress

import (
	"fmt"
	"slices"
	"strings"
	"unicode"

	"schedlint/internal/base/typo"
	"schedlint/internal/format/source"
	"schedlint/internal/result"
	"schedlint/internal/result/diag"
)

const (
	marker = "schedlint-ignore"
	// UnusedRule reports a comment that matches nothing.
	UnusedRule = "unused-ignore"
)

// An ignore is one rule named by one comment.
type ignore struct {
	rule string
	// name is the rule as written, or the whole comment if it names none.
	name source.Span
	// first and last are the lines that it covers.
	first, last int
	used        bool
}

func applyIgnores(r *result.Result) {
	ignores := map[*source.File][]*ignore{}
	for _, file := range r.Files {
		onlyMerged := func(p result.Pack) bool { return p.ID == file.Pack && !p.Checked }
		if strings.Contains(file.File.Text, marker) && !slices.ContainsFunc(r.Packs, onlyMerged) {
			ignores[file.File] = readIgnores(file.File)
		}
	}
	covered := func(rule string, span source.Span) (found bool) {
		for _, comment := range ignores[span.File] {
			if comment.rule != rule {
				continue
			}
			if line := span.From().Line; comment.first <= line && line <= comment.last {
				comment.used, found = true, true
			}
		}
		return found
	}
	isIgnored := func(f diag.Finding) bool {
		found := covered(f.Rule, f.Span)
		// Which party of a conflict carries the finding depends on the packs given, so any of its places will do.
		for _, related := range f.Related {
			found = covered(f.Rule, related.Span) || found
		}
		for _, former := range f.Formerly {
			found = covered(former.Rule, former.Span) || found
		}
		return found
	}
	hide(r, isIgnored)
	// What could not be checked here may well be a finding elsewhere, as with another mod given.
	for _, item := range r.Unverified {
		for _, comment := range ignores[item.Span.File] {
			line := item.Span.From().Line
			comment.used = comment.used || comment.first <= line && line <= comment.last && slices.ContainsFunc(r.Rules, func(rule result.Rule) bool { return rule.ID == comment.rule })
		}
	}

	for _, file := range r.Files {
		for _, comment := range ignores[file.File] {
			if !comment.used && comment.rule != UnusedRule {
				r.Findings = append(r.Findings, comment.unused(file.Pack, r.Rules))
			}
		}
	}
	hide(r, isIgnored) // for a comment that some runs need and others do not
}

func (i *ignore) unused(pack string, rules []result.Rule) diag.Finding {
	finding := diag.Finding{
		Rule: UnusedRule, Severity: diag.Warning, Pack: pack, Span: i.name,
		Message:    fmt.Sprintf("this comment ignores %q, but no such finding is on its line", i.rule),
		Effect:     "none in the game, but the comment could hide a later fault",
		Suggestion: "remove the comment, or move it onto or directly above the line of the finding",
	}
	var names []string
	for _, rule := range rules {
		names = append(names, rule.ID)
		if rule.ID == UnusedRule {
			finding.Severity = rule.Severity
		}
	}
	if slices.Contains(names, i.rule) {
		return finding
	}
	finding.Effect = "the comment hides nothing"
	finding.Message = fmt.Sprintf("this comment ignores %q, which is not the name of a rule", i.rule)
	finding.Suggestion = "write // " + marker + " RULE: reason, with the name in [brackets] at the end of the finding"
	if i.rule == "" {
		finding.Message = "this comment does not say which rule to ignore"
	} else if meant, ok := typo.Nearest(i.rule, names); ok {
		finding.Suggestion = fmt.Sprintf("did you mean %q?", meant)
	}
	return finding
}

// readIgnores finds none in a file that does not parse: its comments cannot be told from its text,
// and the findings that they are for have not been looked for.
func readIgnores(file *source.File) []*ignore {
	root, err := source.ParseJSON(file)
	if err != nil {
		return nil
	}
	var ignores []*ignore
	comments := source.Comments(file)
	layout := newLayout(file, root, comments)
	for _, comment := range comments {
		for _, name := range ruleNames(comment) {
			next := &ignore{name: name}
			if name != comment {
				next.rule = strings.ToLower(name.Content())
			}
			next.first, next.last = layout.linesCoveredBy(comment)
			ignores = append(ignores, next)
		}
	}
	return ignores
}

// ruleNames finds RULE and OTHER in "// schedlint-ignore RULE, OTHER: reason".
// An ignore comment that names no rule gives itself.
func ruleNames(comment source.Span) []source.Span {
	text := source.Literal(comment)
	rest, isIgnore := strings.CutPrefix(strings.TrimLeft(text.Value, "/* \t\r\n"), marker)
	if !isIgnore {
		return nil
	}
	rest = strings.TrimLeft(rest, ": \t")
	list := text.Slice(len(text.Value)-len(rest), len(text.Value)).Split(":")[0]

	var names []source.Span
	for _, item := range list.Split(",") {
		item = item.TrimSpace()
		start := len(item.Value) - len(strings.TrimPrefix(item.Value, "["))
		word := item.Value[start:]
		length := strings.IndexFunc(word+" ", func(r rune) bool { return unicode.IsSpace(r) || r == ']' || r == '*' })
		if length > 0 {
			names = append(names, item.SpanOf(start, start+length))
		}
		if strings.Trim(word[length:], "]") != "" {
			break // a reason with no colon before it
		}
	}
	if names == nil {
		return []source.Span{comment}
	}
	return names
}
