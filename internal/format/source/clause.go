package source

import "strings"

// AsClause fits a sentence of an Error into a longer message.
func AsClause(sentence string) string {
	if first, _, _ := strings.Cut(sentence, " "); len(first) > 0 && first[1:] == strings.ToLower(first[1:]) {
		sentence = strings.ToLower(first) + sentence[len(first):]
	}
	return strings.TrimSuffix(sentence, ".")
}
