package merge

import (
	"fmt"
	"strings"
	"unicode"
	"unicode/utf8"

	"schedlint/internal/near"
)

func (p *Pack) suggestFile(name string) string {
	return didYouMean(name, p.allFiles(), "the path starts at the folder that holds content.json")
}

// asClause fits a sentence into another.
func asClause(sentence string) string {
	first, size := utf8.DecodeRuneInString(sentence)
	return string(unicode.ToLower(first)) + strings.TrimSuffix(sentence[size:], ".")
}

func didYouMean(word string, names []string, otherwise string) string {
	if meant, ok := near.Nearest(word, names); ok {
		return fmt.Sprintf("did you mean %q?", meant)
	}
	return otherwise
}
