package watch

import "schedlint/internal/result/diag"

// Diff gives the findings that are new and those that are gone. One that has only moved is neither.
func Diff(before, after []diag.Finding) (added, gone []diag.Finding) {
	return without(after, before), without(before, after)
}

func without(findings, others []diag.Finding) []diag.Finding {
	levels := map[string]diag.Severity{}
	for _, f := range others {
		levels[f.Fingerprint] = f.Severity
	}
	var rest []diag.Finding
	for _, f := range findings {
		if levels[f.Fingerprint] != f.Severity {
			rest = append(rest, f)
		}
	}
	return rest
}
