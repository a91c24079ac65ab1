package script

import (
	"strings"
	"unicode"

	"schedlint/internal/check"
)

// helpWithFalseSpace names a character in part of a script that only looks like a space, as text copied from a web page has.
func helpWithFalseSpace(c check.Claim, part string) check.Claim {
	fields, _, _ := strings.Cut(part, `"`) // dialogue may hold any character
	for _, r := range fields {
		if r != ' ' && unicode.Is(unicode.Zs, r) {
			return c.WithHelp("type the spaces here again: one is a special space (%U), which the game takes as part of a word", r)
		}
	}
	return c
}
