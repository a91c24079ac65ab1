package check

import (
	"strings"
	"unicode"
)

// helpWithFalseSpace names a character in part of a script that only looks like a space, as text copied from a web page has.
func (c Claim) helpWithFalseSpace(part string) Claim {
	fields, _, _ := strings.Cut(part, `"`) // dialogue may hold any character
	for _, r := range fields {
		if r != ' ' && unicode.Is(unicode.Zs, r) {
			return c.help("type the spaces here again: one is a special space (%U), which the game takes as part of a word", r)
		}
	}
	return c
}
