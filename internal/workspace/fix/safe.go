package fix

import (
	"schedlint/internal/format/source"
	"schedlint/internal/result/diag"
)

// Safe gives those of some repairs that Apply would make: each changes only its own text, and repeats no key.
func Safe(repairs []diag.Fix) []diag.Fix {
	var files []*source.File
	byFile := map[*source.File][]Change{}
	for _, f := range repairs {
		if byFile[f.Span.File] == nil {
			files = append(files, f.Span.File)
		}
		byFile[f.Span.File] = append(byFile[f.Span.File], Change{Fix: f})
	}
	var safe []diag.Fix
	for _, file := range files {
		_, made, _ := repair(file, byFile[file]) // the error is only about those left out
		for _, change := range made {
			safe = append(safe, change.Fix)
		}
	}
	return safe
}
