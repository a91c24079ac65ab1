package suppress

import (
	"crypto/sha256"
	"fmt"
	"path"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"schedlint/internal/format/source"
	"schedlint/internal/result"
	"schedlint/internal/result/diag"
)

// fingerprint names each finding by what it is about, and never by its line, its wording or the folder
// from which the check ran. Findings that are alike in all of that are numbered in the order written.
func fingerprint(r *result.Result) {
	findings := make([]*diag.Finding, len(r.Findings))
	for i := range findings {
		findings[i] = &r.Findings[i]
	}
	slices.SortStableFunc(findings, func(a, b *diag.Finding) int { return a.Span.Compare(b.Span) })

	ids, seen := newIdentities(r), map[string]int{}
	for _, f := range findings {
		identity := ids.of(f.AsFormer())
		seen[identity]++
		f.Fingerprint = hash(identity, seen[identity])
	}
}

func hash(identity string, number int) string {
	sum := sha256.Sum256([]byte(identity + strconv.Itoa(number)))
	return fmt.Sprintf("%x", sum[:10])
}

// formerFingerprints gives, for each finding's fingerprint, those that its other places would have as findings of their own.
// An earlier release may have reported them so, and what a baseline accepted then stays accepted.
func formerFingerprints(r *result.Result) map[string][]string {
	type place struct {
		diag.Former
		of string
	}
	var places []place
	for _, f := range r.Findings {
		own := map[diag.Former]bool{}
		for _, former := range append([]diag.Former{f.AsFormer()}, f.Formerly...) {
			if !own[former] {
				own[former], places = true, append(places, place{former, f.Fingerprint})
			}
		}
	}
	slices.SortStableFunc(places, func(a, b place) int { return a.Span.Compare(b.Span) })
	ids, seen, formers := newIdentities(r), map[string]int{}, map[string][]string{}
	for _, p := range places {
		identity := ids.of(p.Former)
		seen[identity]++
		formers[p.of] = append(formers[p.of], hash(identity, seen[identity]))
	}
	return formers
}

// identities says what findings are about.
type identities struct {
	result   *result.Result
	comments map[*source.File][]source.Span
}

func newIdentities(r *result.Result) identities {
	return identities{r, map[*source.File][]source.Span{}}
}

func (ids identities) of(f diag.Former) string {
	text := f.Span.Content()
	if strings.Contains(text, "//") || strings.Contains(text, "/*") {
		if _, known := ids.comments[f.Span.File]; !known {
			ids.comments[f.Span.File] = source.Comments(f.Span.File)
		}
		text = blank(f.Span, ids.comments[f.Span.File])
	}
	return fmt.Sprintf("%q", []string{
		f.Rule, strings.ToLower(f.Pack), strings.ToLower(fileInPack(ids.result, f.Pack, f.Span)), strings.ToLower(f.Asset), f.Key, words(text),
	})
}

// fileInPack is the file of a place, named from its pack's folder.
func fileInPack(r *result.Result, packID string, at source.Span) string {
	for _, pack := range r.Packs {
		if pack.ID != packID {
			continue
		}
		if name, inside := strings.CutPrefix(at.Path(), pack.Path+"/"); inside || pack.Path == "." {
			return name
		}
	}
	return path.Base(at.Path())
}

// words keeps of a piece of JSON only what no formatter changes: its letters and digits, however escaped.
func words(text string) string {
	const escapeLength = len(`\u0000`)
	var plain strings.Builder
	for {
		before, after, _ := strings.Cut(text, `\`)
		plain.WriteString(before)
		if after == "" {
			break
		}
		r := ' '
		text = after[1:]
		if after[0] == 'u' && len(after) >= escapeLength-1 {
			if code, err := strconv.ParseUint(after[1:escapeLength-1], 16, 16); err == nil {
				r, text = rune(code), after[escapeLength-1:]
			}
		}
		plain.WriteRune(r)
	}
	return strings.Join(strings.FieldsFunc(plain.String(), func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) }), " ")
}
