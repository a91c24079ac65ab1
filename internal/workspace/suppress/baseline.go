package suppress

import (
	"cmp"
	"encoding/json"
	"fmt"
	"io"
	"slices"
	"strings"

	"schedlint/internal/format/source"
	"schedlint/internal/report"
	"schedlint/internal/result"
	"schedlint/internal/result/diag"
)

const baselineVersion = 1

// Baseline is a list of accepted findings.
type Baseline struct {
	Version  int     `json:"version"`
	Findings []Entry `json:"findings"`
}

// Entry is one accepted finding. Only its fingerprint is compared; the rest is for people who read the file.
type Entry struct {
	Fingerprint string `json:"fingerprint"`
	Rule        string `json:"rule"`
	Pack        string `json:"pack"`
	File        string `json:"file"`
	Message     string `json:"message"`
}

// NewBaseline accepts every finding of a result that has been through Apply.
func NewBaseline(r *result.Result) *Baseline {
	b := &Baseline{Version: baselineVersion, Findings: []Entry{}}
	for _, f := range r.Findings {
		b.Findings = append(b.Findings, Entry{f.Fingerprint, f.Rule, f.Pack, fileInPack(r, &f), f.Message})
	}
	slices.SortFunc(b.Findings, func(x, y Entry) int {
		return cmp.Or(cmp.Compare(x.Pack, y.Pack), cmp.Compare(x.File, y.File), cmp.Compare(x.Rule, y.Rule), cmp.Compare(x.Fingerprint, y.Fingerprint))
	})
	return b
}

// ParseBaseline reads what Write wrote, even after someone has added comments or deleted an entry by hand.
func ParseBaseline(file *source.File) (*Baseline, error) {
	root, fault := source.ParseJSON(file)
	if fault != nil {
		at := fault.Span.From()
		return nil, fmt.Errorf("%s:%d:%d: the baseline cannot be read: %s", file.Path, at.Line, at.Column, fault.Message)
	}
	var b Baseline
	err := json.Unmarshal([]byte(root.Raw()), &b)
	switch {
	case b.Version > baselineVersion:
		return nil, fmt.Errorf("%s: this schedlint reads baselines of version %d, not %d; update schedlint", file.Path, baselineVersion, b.Version)
	case err != nil || b.Version != baselineVersion || b.Findings == nil:
		return nil, fmt.Errorf("%s: this is not a baseline; make one with --write-baseline", file.Path)
	}
	return &b, nil
}

// Write gives the baseline as JSON that is safe to show in a terminal or a diff.
func (b *Baseline) Write(w io.Writer) error {
	var encoded strings.Builder
	encoder := json.NewEncoder(&encoded)
	encoder.SetIndent("", "  ")
	encoder.SetEscapeHTML(false)
	if err := encoder.Encode(b); err != nil {
		return err
	}
	_, err := io.WriteString(w, report.PrintableJSON(encoded.String()))
	return err
}

// Hide takes the baseline's findings out of a result. It counts the entries of checked packs that matched nothing.
func (b *Baseline) Hide(r *result.Result) (stale int) {
	matched := map[string]bool{}
	for _, entry := range b.Findings {
		matched[entry.Fingerprint] = false
	}
	hide(r, func(f diag.Finding) bool {
		_, accepted := matched[f.Fingerprint]
		if accepted {
			matched[f.Fingerprint] = true
		}
		return accepted
	})
	for _, entry := range b.Findings {
		if !matched[entry.Fingerprint] && slices.ContainsFunc(r.Packs, func(p result.Pack) bool { return p.Checked && p.ID == entry.Pack }) {
			stale++
		}
	}
	return stale
}
