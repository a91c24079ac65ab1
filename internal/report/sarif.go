package report

import (
	"cmp"
	"fmt"
	"net/url"
	"path"
	"strings"

	"schedlint/internal/format/source"
	"schedlint/internal/result"
	"schedlint/internal/result/diag"
)

// GitHub rejects a log with more results or longer descriptions, and keeps only so many related places.
const (
	sarifResults     = 25_000
	sarifDescription = 1024
	sarifRelated     = 100
)

const sarifSchema = "https://docs.oasis-open.org/sarif/sarif/v2.1.0/errata01/os/schemas/sarif-schema-2.1.0.json"

func newSARIFLog(r *result.Result) sarifLog {
	rules := Each(r.Rules, newSARIFRule)
	ruleIndex := map[string]int{}
	for i, rule := range rules {
		ruleIndex[rule.ID] = i
	}
	findings := r.Findings[:min(len(r.Findings), sarifResults)]
	results := Each(findings, func(f diag.Finding) sarifResult {
		if _, listed := ruleIndex[f.Rule]; !listed {
			ruleIndex[f.Rule] = len(rules)
			rules = append(rules, newSARIFRule(result.Rule{ID: f.Rule, Severity: f.Severity}))
		}
		return newSARIFResult(r, &f, ruleIndex[f.Rule])
	})

	notices := []string{GameData(r.Game)}
	if leftOut := len(r.Findings) - len(findings); leftOut > 0 {
		notices = append(notices, Count(leftOut, "finding")+" left out, to stay within GitHub's limit.")
	}
	for _, group := range groupUnverified(r.Unverified) {
		notices = append(notices, "Unverified: "+shortList(group.names, shownUnverified, Printable)+". "+group.remedy)
	}
	notifications := Each(append(notices, coverage(r)), func(text string) sarifNotification {
		return sarifNotification{"note", sarifMessage{Text: sarifText(text)}}
	})
	return sarifLog{sarifSchema, "2.1.0", []sarifRun{{
		Tool:        sarifTool{sarifDriver{"schedlint", r.Tool, rules}},
		Invocations: []sarifInvocation{{true, notifications}},
		ColumnKind:  "utf16CodeUnits",
		Results:     results,
	}}}
}

func newSARIFRule(rule result.Rule) sarifRule {
	summary := cmp.Or(rule.Summary, rule.ID)
	doc := cmp.Or(strings.TrimSpace(rule.Doc), summary)
	opening, _, _ := strings.Cut(doc, "\n\n")
	return sarifRule{
		ID:                   rule.ID,
		ShortDescription:     sarifMessage{Text: shorten(summary, sarifDescription)},
		FullDescription:      sarifMessage{Text: shorten(strings.Join(strings.Fields(opening), " "), sarifDescription)},
		Help:                 sarifMessage{doc, doc},
		DefaultConfiguration: sarifConfiguration{rule.Severity.String()},
	}
}

func newSARIFResult(r *result.Result, f *diag.Finding, ruleIndex int) sarifResult {
	out := sarifResult{
		RuleID: f.Rule, RuleIndex: ruleIndex, Level: f.Severity.String(),
		Locations:           []sarifLocation{{Physical: newSARIFPlace(placeOrManifest(r, f))}},
		PartialFingerprints: map[string]string{},
	}
	// primaryLocationLineHash is left to GitHub's upload action, which warns about any value but its own.
	if f.Fingerprint != "" {
		out.PartialFingerprints["schedlint/v1"] = f.Fingerprint
	}

	// A short view shows only the first sentence.
	lines := []string{sarifText(strings.TrimSuffix(f.Message, ".")) + "."}
	for _, line := range advice(f) {
		lines = append(lines, line.label+": "+sarifText(line.text))
	}
	for _, related := range f.Related[:min(len(f.Related), sarifRelated)] {
		if related.Span.IsZero() {
			lines = append(lines, "also: "+sarifText(related.Message))
			continue
		}
		// GitHub shows a related place only if the message links to it.
		id, label := len(out.RelatedLocations)+1, cmp.Or(related.Message, Place(related.Span))
		lines = append(lines, fmt.Sprintf("also: [%s](%d)", escapeBrackets(doubleBraces(Printable(label))), id))
		out.RelatedLocations = append(out.RelatedLocations, sarifLocation{id, newSARIFPlace(related.Span), &sarifMessage{Text: sarifText(label)}})
	}
	out.Message.Text = strings.Join(lines, "\n")

	if f.Fix != nil {
		where := newSARIFPlace(f.Fix.Span)
		out.Fixes = []sarifFix{{
			Description: sarifMessage{Text: sarifText(cmp.Or(f.Suggestion, f.Message))},
			Changes:     []sarifChange{{where.Artifact, []sarifReplacement{{where.Region, sarifMessage{Text: f.Fix.Replacement}}}}},
		}}
	}
	return out
}

// placeOrManifest gives every finding a place, since GitHub rejects a result without one.
func placeOrManifest(r *result.Result, f *diag.Finding) source.Span {
	if !f.Span.IsZero() {
		return f.Span
	}
	folder := ""
	for _, pack := range r.Packs {
		if pack.ID == f.Pack {
			folder = pack.Path
		}
	}
	return source.Span{File: &source.File{Path: path.Join(folder, "manifest.json")}}
}

func newSARIFPlace(span source.Span) sarifPlace {
	uri := url.URL{Path: span.Path()}
	if path.IsAbs(uri.Path) || strings.Index(uri.Path, ":/") == len("C") {
		uri = url.URL{Scheme: "file", Path: path.Join("/", uri.Path)}
	}
	column := span.File.UTF16Column
	first, last := span.From().Line, span.To().Line
	return sarifPlace{sarifArtifact{uri.String()}, sarifRegion{first, column(span.Start), last, column(span.End)}}
}

// sarifText keeps text from being read as a placeholder or a link.
func sarifText(text string) string {
	text = doubleBraces(Printable(text))
	if strings.Contains(text, "](") {
		return escapeBrackets(text)
	}
	return text
}

func doubleBraces(text string) string {
	return strings.ReplaceAll(strings.ReplaceAll(text, "{", "{{"), "}", "}}")
}

func escapeBrackets(text string) string {
	return strings.NewReplacer(`\`, `\\`, "[", `\[`, "]", `\]`).Replace(text)
}
