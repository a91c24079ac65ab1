package editor

import (
	"iter"
	"strings"
)

var (
	randomHead     = pattern(`(?i)^\{\{\s*Random\s*:`)
	inputSeparator = pattern(`(?i)\|\s*inputSeparator\s*=\s*([^\s|}]+)`)
)

// tokenDepths gives each offset of a text, its end too, with the starts of the tokens that are open there.
// The text may be half written, which Content Patcher's own parser would refuse.
func tokenDepths(text string) iter.Seq2[int, []int] {
	return func(yield func(int, []int) bool) {
		var open []int
		for i := 0; yield(i, open) && i < len(text); i++ {
			switch {
			case strings.HasPrefix(text[i:], "{{"):
				open, i = append(open, i), i+1
			case len(open) > 0 && strings.HasPrefix(text[i:], "}}"):
				open, i = open[:len(open)-1], i+1
			}
		}
	}
}

// openTokens lists where the tokens start that a text does not close, the outermost first.
func openTokens(text string) (starts []int) {
	for _, open := range tokenDepths(text) {
		starts = open
	}
	return starts
}

// lastOutsideTokens gives the offset after the last of some marks that no token holds, or -1.
func lastOutsideTokens(text string, marks ...string) int {
	last := -1
	for i, open := range tokenDepths(text) {
		for _, mark := range marks {
			if len(open) == 0 && strings.HasPrefix(text[i:], mark) {
				last = i + len(mark)
			}
		}
	}
	return last
}

// separatorOf finds what parts the choices of the token with which a text starts.
func separatorOf(text string) string {
	for i, open := range tokenDepths(text) {
		if i > 0 && len(open) == 0 {
			text = text[:i]
			break
		}
	}
	if found := inputSeparator().FindStringSubmatch(text); found != nil {
		return found[1]
	}
	return ","
}
