package diff

import (
	"fmt"
	"slices"
	"strings"

	"schedlint/internal/result/diag"
)

// Findings gives those that are new or have become worse, and those that are gone.
// One that has only moved, to another file, key or token, is neither.
func Findings(old, new []diag.Finding) (added, fixed []diag.Finding) {
	matched, kept := make([]bool, len(old)), make([]bool, len(new))
	worse := make([]bool, len(new))
	for _, likeness := range []func(diag.Finding) string{
		func(f diag.Finding) string { return f.Fingerprint + f.Message },
		func(f diag.Finding) string { return fmt.Sprintln(f.Rule, f.Pack, f.Message) },
		func(f diag.Finding) string { return f.Fingerprint },
		func(f diag.Finding) string {
			return fmt.Sprintln(f.Rule, f.Pack, f.NPC, strings.ToLower(f.Asset), strings.Fields(f.Span.Content()))
		},
		// The fault is in the key itself, or the key was renamed and its text moved into a token.
		func(f diag.Finding) string {
			return fmt.Sprintln(f.Rule, f.Pack, f.NPC, strings.ReplaceAll(f.Message, `"`+f.Key+`"`, ""), f.When)
		},
	} {
		free := map[string][]int{}
		for i, f := range old {
			if !matched[i] {
				free[likeness(f)] = append(free[likeness(f)], i)
			}
		}
		for i, f := range new {
			if key := likeness(f); !kept[i] && len(free[key]) > 0 {
				twin := free[key][0]
				matched[twin], kept[i], worse[i], free[key] = true, true, f.Severity > old[twin].Severity, free[key][1:]
			}
		}
	}
	for i, f := range new {
		if !kept[i] || worse[i] {
			added = append(added, f)
		}
	}
	for i, f := range old {
		if !matched[i] {
			fixed = append(fixed, f)
		}
	}
	return added, fixed
}

// NewlyUnverified gives the things that only the new version leaves unchecked.
func NewlyUnverified(old, new []diag.Unverified) []diag.Unverified {
	known := map[string]bool{}
	for _, u := range old {
		known[string(u.Code)+" "+u.Name] = true
	}
	return slices.DeleteFunc(slices.Clone(new), func(u diag.Unverified) bool { return known[string(u.Code)+" "+u.Name] })
}
