package report

import (
	"bytes"
	"encoding/json"
	"fmt"

	"schedlint/internal/format/source"
	"schedlint/internal/result"
	"schedlint/internal/result/diag"
)

// jsonVersion changes only if a field is removed or changes its meaning.
const jsonVersion = 1

type jsonReport struct {
	Version    int              `json:"version"`
	Tool       string           `json:"tool"`
	Game       jsonGame         `json:"game"`
	Packs      []jsonPack       `json:"packs"`
	Assets     []jsonAsset      `json:"assets"`
	Findings   []jsonFinding    `json:"findings"`
	Unverified []jsonUnverified `json:"unverified"`
	Summary    jsonSummary      `json:"summary"`
	Coverage   jsonCoverage     `json:"coverage"`
}

type jsonCoverage struct {
	Stops   int `json:"stops"`
	Checked int `json:"checked"`
}

type jsonGame struct {
	Version string   `json:"version"`
	Source  string   `json:"source"`
	Notices []string `json:"notices,omitempty"`
}

type jsonPack struct {
	ID      string `json:"id"`
	Name    string `json:"name"`
	Version string `json:"version"`
	Path    string `json:"path"`
	Checked bool   `json:"checked"`
}

type jsonAsset struct {
	Name    string      `json:"name"`
	NPC     string      `json:"npc,omitempty"`
	Entries []jsonEntry `json:"entries"`
}

type jsonEntry struct {
	Key    string        `json:"key"`
	Change result.Change `json:"change"`
	Writes []jsonWrite   `json:"writes"`
}

type jsonWrite struct {
	Pack     string          `json:"pack"`
	Action   result.Action   `json:"action"`
	File     string          `json:"file"`
	Line     int             `json:"line"`
	When     string          `json:"when"`
	Value    string          `json:"value"`
	Survives result.Survival `json:"survives"`
}

type jsonSpan struct {
	File      string `json:"file"`
	Line      int    `json:"line"`
	Column    int    `json:"column"`
	EndLine   int    `json:"endLine"`
	EndColumn int    `json:"endColumn"`
}

type jsonFinding struct {
	Rule       string `json:"rule"`
	Severity   string `json:"severity"`
	Message    string `json:"message"`
	Effect     string `json:"effect"`
	Suggestion string `json:"suggestion"`
	Pack       string `json:"pack"`
	jsonSpan
	NPC         string            `json:"npc"`
	Asset       string            `json:"asset"`
	Key         string            `json:"key"`
	When        string            `json:"when"`
	Witness     map[string]string `json:"witness"`
	Fingerprint string            `json:"fingerprint"`
	Related     []jsonRelated     `json:"related"`
	Fix         *jsonFix          `json:"fix,omitempty"`
}

type jsonRelated struct {
	Pack string `json:"pack"`
	jsonSpan
	Message string `json:"message"`
}

type jsonFix struct {
	jsonSpan
	Replacement string `json:"replacement"`
}

type jsonUnverified struct {
	Code   diag.UnverifiedCode `json:"code"`
	Pack   string              `json:"pack"`
	File   string              `json:"file"`
	Line   int                 `json:"line"`
	Name   string              `json:"name"`
	Reason string              `json:"reason"`
	Remedy string              `json:"remedy"`
}

type jsonSummary struct {
	Errors     int `json:"errors"`
	Warnings   int `json:"warnings"`
	Notes      int `json:"notes"`
	Unverified int `json:"unverified"`
	Accepted   int `json:"accepted,omitempty"`
}

func newJSONReport(r *result.Result) jsonReport {
	return jsonReport{
		Version:    jsonVersion,
		Tool:       r.Tool,
		Game:       jsonGame(r.Game),
		Packs:      Each(r.Packs, func(p result.Pack) jsonPack { return jsonPack(p) }),
		Assets:     Each(r.Assets, func(a result.Asset) jsonAsset { return jsonAsset{a.Name, a.NPC, Each(a.Entries, newJSONEntry)} }),
		Findings:   Each(r.Findings, newJSONFinding),
		Unverified: Each(r.Unverified, newJSONUnverified),
		Summary:    jsonSummary{r.Count(diag.Error), r.Count(diag.Warning), r.Count(diag.Note), len(r.Unverified), r.Accepted},
		Coverage:   jsonCoverage(r.Coverage),
	}
}

func newJSONUnverified(u diag.Unverified) jsonUnverified {
	return jsonUnverified{u.Code, u.Pack, u.Span.Path(), u.Span.From().Line, u.Name, u.Reason, u.Remedy}
}

func newJSONEntry(entry result.Entry) jsonEntry {
	return jsonEntry{entry.Key, entry.Change(), Each(entry.Writes, func(w result.Write) jsonWrite {
		return jsonWrite{w.Pack, w.Action, w.Span.Path(), w.Span.From().Line, w.When, w.Value, w.Survives}
	})}
}

func newJSONFinding(f diag.Finding) jsonFinding {
	out := jsonFinding{
		Rule: f.Rule, Severity: f.Severity.String(), Message: f.Message, Effect: f.Effect, Suggestion: f.Suggestion,
		Pack: f.Pack, jsonSpan: newJSONSpan(f.Span), NPC: f.NPC, Asset: f.Asset, Key: f.Key, When: f.When,
		Witness: WitnessJSON(f.Witness), Fingerprint: f.Fingerprint,
		Related: Each(f.Related, func(r diag.Related) jsonRelated { return jsonRelated{r.Pack, newJSONSpan(r.Span), r.Message} }),
	}
	if f.Fix != nil {
		out.Fix = &jsonFix{newJSONSpan(f.Fix.Span), f.Fix.Replacement}
	}
	return out
}

func newJSONSpan(span source.Span) jsonSpan {
	from, to := span.From(), span.To()
	return jsonSpan{span.Path(), from.Line, from.Column, to.Line, to.Column}
}

// Each converts a list. The result is never nil, so that an empty one is written as [].
func Each[From, To any](items []From, convert func(From) To) []To {
	converted := make([]To, len(items))
	for i, item := range items {
		converted[i] = convert(item)
	}
	return converted
}

// encodeJSON also escapes the invisible characters that JSON allows raw, since it may reach a terminal.
func encodeJSON[Document jsonReport | jsonDiff | sarifLog](out *bytes.Buffer, document Document) error {
	var encoded bytes.Buffer
	encoder := json.NewEncoder(&encoded)
	encoder.SetEscapeHTML(false)
	encoder.SetIndent("", "  ")
	if err := encoder.Encode(document); err != nil {
		return err
	}
	respellInvisible(out, encoded.String(), `\u%04x`)
	return nil
}

// respellInvisible copies encoded JSON, giving each invisible character to a format.
func respellInvisible(out *bytes.Buffer, encoded, format string) {
	out.Grow(len(encoded))
	for _, r := range encoded {
		if r != '\n' && isInvisible(r) {
			fmt.Fprintf(out, format, r)
		} else {
			out.WriteRune(r)
		}
	}
}
