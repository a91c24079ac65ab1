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

	comments := map[*source.File][]source.Span{}
	seen := map[string]int{}
	for _, f := range findings {
		text := f.Span.Content()
		if strings.Contains(text, "//") || strings.Contains(text, "/*") {
			if _, known := comments[f.Span.File]; !known {
				comments[f.Span.File] = source.Comments(f.Span.File)
			}
			text = blank(f.Span, comments[f.Span.File])
		}
		identity := fmt.Sprintf("%q", []string{
			f.Rule, strings.ToLower(f.Pack), strings.ToLower(fileInPack(r, f)), strings.ToLower(f.Asset), f.Key, words(text),
		})
		seen[identity]++
		sum := sha256.Sum256([]byte(identity + strconv.Itoa(seen[identity])))
		f.Fingerprint = fmt.Sprintf("%x", sum[:10])
	}
}

// fileInPack is the finding's file, named from its pack's folder.
func fileInPack(r *result.Result, f *diag.Finding) string {
	for _, pack := range r.Packs {
		if pack.ID != f.Pack {
			continue
		}
		if name, inside := strings.CutPrefix(f.Span.Path(), pack.Path+"/"); inside || pack.Path == "." {
			return name
		}
	}
	return path.Base(f.Span.Path())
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
