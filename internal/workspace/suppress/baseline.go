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

// GameData says whether a check had the text of the game's own scripts. With it, a check finds more.
type GameData string

// The kinds of game data. A baseline of the first release names neither.
const (
	GameFiles GameData = "files"
	Catalogue GameData = "catalogue"
)

// Baseline is a list of accepted findings.
type Baseline struct {
	Version int `json:"version"`
	// Game is the data with which it was written.
	Game     GameData `json:"game,omitempty"`
	Findings []Entry  `json:"findings"`
}

// Entry is one accepted finding. Only its fingerprint is compared; the rest is for people who read the file.
type Entry struct {
	Fingerprint string `json:"fingerprint"`
	Rule        string `json:"rule"`
	Pack        string `json:"pack"`
	File        string `json:"file"`
	Message     string `json:"message"`
	// Only is set for a finding that the other kind of game data does not give.
	Only GameData `json:"only,omitempty"`
}

// NewBaseline accepts every finding of a result that has been through Apply. For a check with the game's files,
// onCatalogue is the same check without them, so that the baseline holds for both. Otherwise it is nil.
func NewBaseline(r, onCatalogue *result.Result) *Baseline {
	b := &Baseline{Version: baselineVersion, Game: Catalogue, Findings: []Entry{}}
	listed := map[string]int{}
	add := func(r *result.Result, only GameData) {
		for _, f := range r.Findings {
			if i, both := listed[f.Fingerprint]; both {
				b.Findings[i].Only = ""
				continue
			}
			listed[f.Fingerprint] = len(b.Findings)
			b.Findings = append(b.Findings, Entry{f.Fingerprint, f.Rule, f.Pack, fileInPack(r, f.Pack, f.Span), f.Message, only})
		}
	}
	if onCatalogue == nil {
		add(r, "")
	} else {
		b.Game = GameFiles
		add(r, GameFiles)
		add(onCatalogue, Catalogue)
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

// Hide takes the baseline's findings out of the result of a check with some game data.
// It counts the entries of checked packs that such a check can give, and that matched nothing.
func (b *Baseline) Hide(r *result.Result, with GameData) (stale int) {
	matched := map[string]bool{}
	for _, entry := range b.Findings {
		matched[entry.Fingerprint] = false
	}
	formers := formerFingerprints(r)
	hide(r, func(f diag.Finding) (accepted bool) {
		for _, fingerprint := range append(formers[f.Fingerprint], f.Fingerprint) {
			if _, listed := matched[fingerprint]; listed {
				matched[fingerprint], accepted = true, true
			}
		}
		return accepted
	})
	for _, entry := range b.Findings {
		isChecked := slices.ContainsFunc(r.Packs, func(p result.Pack) bool { return p.Checked && p.ID == entry.Pack })
		if !matched[entry.Fingerprint] && isChecked && cmp.Or(entry.Only, with) == with {
			stale++
		}
	}
	return stale
}

// LowerUnlisted makes notes of the findings that only the game's files show. A baseline written without those files
// could not list them, so it cannot say whether they are new.
func LowerUnlisted(r, onCatalogue *result.Result) {
	given := map[source.Span]bool{}
	for _, f := range onCatalogue.Findings {
		given[f.Span] = true
	}
	for i := range r.Findings {
		if f := &r.Findings[i]; !given[f.Span] && f.Severity > diag.Note {
			f.Suggestion += fmt.Sprintf(" (this %s shows only with the game's files, and is a note because the baseline was written without them)", f.Severity)
			f.Severity = diag.Note
		}
	}
	Sort(r.Findings)
}
